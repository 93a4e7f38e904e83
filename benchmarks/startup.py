"""Run All against a notebook of imports, and `python run.py` against `jupyter lab`."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import nbformat
import psutil
from jupyter_client.manager import start_new_kernel

from course_tools.paths import NOTEBOOK_DIRECTORY, list_lessons
from tests.browser import start_jupyterlab
from tests.support import ROOT

from .timing import format_duration


def run_cells(sources):
    """Seconds from starting a kernel to its last output, and its megabytes then."""
    start = time.perf_counter()
    manager, client = start_new_kernel(cwd=NOTEBOOK_DIRECTORY, stderr=subprocess.DEVNULL)
    try:
        for source in sources:
            reply = client.execute_interactive(source, output_hook=lambda _: None)
            assert reply["content"]["status"] == "ok", reply["content"]
        seconds = time.perf_counter() - start
        return seconds, psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def measure_server_startup(command):
    with tempfile.TemporaryDirectory() as directory:
        start = time.perf_counter()
        with start_jupyterlab(directory, command):
            return time.perf_counter() - start


def generate_rows():
    yield "What", "Workbook", "Peer", "Ratio"
    imports = ["import numpy, matplotlib.pyplot, ipywidgets"]
    for path in list_lessons():
        sources = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        runs = [(*run_cells(sources), run_cells(imports)[0]) for _ in range(3)]
        seconds, megabytes, peer = map(median, zip(*runs, strict=True))
        workbook = f"{format_duration(seconds)}, {megabytes:.0f} MB"
        yield (
            f"Run All, {path.stem}",
            workbook,
            f"imports only: {format_duration(peer)}",
            f"{seconds / peer:.1f}",
        )
    subprocess.run([sys.executable, ROOT / "run.py", "--version"], check=True, capture_output=True)
    jupyter = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "jupyter"
    commands = [sys.executable, str(ROOT / "run.py"), "start"], [str(jupyter), "lab"]
    runs = [[measure_server_startup(command) for command in commands] for _ in range(5)]
    workbook, peer = map(median, zip(*runs, strict=True))
    yield (
        "`python run.py`",
        format_duration(workbook),
        f"`jupyter lab`: {format_duration(peer)}",
        f"{workbook / peer:.1f}",
    )
