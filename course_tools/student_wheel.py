"""The wheel in a student's zip: the library, and only the commands that a student uses."""

import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import course_lib
from course_lib.checks.environment import DISTRIBUTION
from course_lib.datasets import DATA_DIRECTORY

from .files import iterate_visible_files
from .paths import EXERCISE_DIRECTORY, PACKAGE_DIRECTORY

STUDENT_MODULES = [
    "__init__",
    "__main__",
    "cli",
    "errors",
    "files",
    "paths",
    "server_extension",
    "start",
]
PRACTICE_MODULES = [
    "assignment",
    "exercise",
    "expected_values",
    "lesson_data",
    "practice",
    "variants",
]


def build_student_wheel(version: str, has_exercises: bool) -> dict[str, bytes]:
    """Pack the library, its data sets, `start` and `export`. Return the wheel by its file name."""
    directories = {
        "course_lib": Path(course_lib.__file__).parent,
        "course_lib/data": DATA_DIRECTORY,
        "course_tools/pages": PACKAGE_DIRECTORY / "pages",
        f"parametric_workbook-{version}.data/data": PACKAGE_DIRECTORY / "jupyter_files",
    }
    if has_exercises:
        directories["course_tools/shipped/exercises"] = EXERCISE_DIRECTORY
    modules = STUDENT_MODULES + PRACTICE_MODULES if has_exercises else STUDENT_MODULES
    sources = {Path(f"course_tools/{m}.py"): PACKAGE_DIRECTORY / f"{m}.py" for m in modules}
    for target, source in directories.items():
        sources |= {Path(target, p.relative_to(source)): p for p in iterate_visible_files(source)}
    headers = ["Metadata-Version: 2.1", f"Name: {DISTRIBUTION}", f"Version: {version}"]
    headers += [
        f"Requires-Dist: {r}" for r in metadata.requires(DISTRIBUTION) or [] if "extra" not in r
    ]
    wheel_metadata = {
        "METADATA": headers,
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": ["[console_scripts]", "workbook = course_tools.cli:main"],
    }
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory, "content")
        for name, source in sources.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            source.copy(root / name)
        dist_info = root / f"parametric_workbook-{version}.dist-info"
        dist_info.mkdir()
        for file_name, lines in wheel_metadata.items():
            (dist_info / file_name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        command = [sys.executable, "-m", "wheel", "pack", str(root), "--dest-dir", directory]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return {path.name: path.read_bytes() for path in Path(directory).glob("*.whl")}
