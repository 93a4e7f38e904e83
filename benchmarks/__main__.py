"""Measure the workbook beside its peers, and print the tables of docs/performance.md.

python -m benchmarks [sliders numerics startup growth checks grading]
"""

import importlib
import sys

for name in sys.argv[1:] or ["sliders", "numerics", "startup", "growth", "checks", "grading"]:
    rows = importlib.import_module(f"benchmarks.{name}").generate_rows()
    header = next(rows)
    print("\n|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
