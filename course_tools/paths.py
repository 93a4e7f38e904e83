"""The locations of the lessons, the exercises and the launcher."""

import os
from pathlib import Path

from .errors import WorkbookError

PACKAGE_DIRECTORY = Path(__file__).parent
# A wheel has these files inside the package, and a checkout has them beside it.
_WHEEL_ROOT = PACKAGE_DIRECTORY / "shipped"
_ROOT = _WHEEL_ROOT if _WHEEL_ROOT.is_dir() else PACKAGE_DIRECTORY.parent

NOTEBOOK_DIRECTORY = Path(os.environ.get("WORKBOOK_LESSONS", _ROOT / "notebooks"))
GLOSSARY_NAME = "glossary.ipynb"
EXERCISE_DIRECTORY = _ROOT / "exercises"
LAUNCHER_PATH = _ROOT / "run.py"
REQUIREMENTS_PATH = _ROOT / "requirements" / "student.txt"
STUDENT_DIRECTORY = Path.home() / "parametric-workbook"


def list_lessons() -> list[Path]:
    return sorted(NOTEBOOK_DIRECTORY.glob("[0-9][0-9]_*.ipynb"))


def find_lesson(lesson: str) -> Path:
    """Return the notebook for "04", "4" or "04_regression"."""
    for path in list_lessons():
        if lesson.zfill(2) in (path.name[:2], path.stem, path.name):
            return path
    numbers = ", ".join(path.name[:2] for path in list_lessons())
    raise WorkbookError(f"There is no lesson {lesson}. The lessons are {numbers}.")
