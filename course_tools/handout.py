"""What an instructor gives out: a zip with no solutions, and later a notebook with them."""

import io
import zipfile
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from course_lib.checks.environment import DISTRIBUTION

from .assignment import Assignment, load_assignment
from .editions import Archive
from .errors import WorkbookError
from .files import create_private_directory, write_atomically
from .lesson_data import check_data_paths
from .notebook_builder import Audience, build_lesson_files
from .paths import (
    GLOSSARY_NAME,
    LAUNCHER_PATH,
    NOTEBOOK_DIRECTORY,
    REQUIREMENTS_PATH,
)
from .student_wheel import build_student_wheel

ZIP_COMMENT = b"parametric-workbook handout"
INSTRUCTIONS = """Parametric machine learning workbook, version {version}

1. Unzip this folder, and open a terminal in it.
2. Run:  python run.py      (Python 3.15 or newer; on a Mac it may be python3, on Windows py)

The first run needs the internet for a few minutes. JupyterLab then opens on your own copy of the
lessons, in the folder parametric-workbook in your home folder. Later handouts join that folder.

On a JupyterHub, run `python run.py hub` in a terminal instead, then open that folder.

The last cell of a lesson checks your saved work, and names the file to hand in.
"""


def write_handout(
    lesson_paths: list[Path], exercise_directory: Path | None, path: Path
) -> list[str]:
    """Write the zip and archive its answer keys. Return the names of its data files."""
    assignments = [load_assignment(p.name[:2], exercise_directory) for p in lesson_paths]
    content = _build_zip(lesson_paths, assignments, Audience.HANDOUT, path)
    for assignment in assignments:
        Archive(exercise_directory).add(assignment)
    write_atomically(path, content)
    return sorted({*assignment.data_files for assignment in assignments})


def write_self_study_zip(lesson_paths: list[Path], path: Path) -> None:
    """Write a zip like a handout, but with the shipped solutions and the practice generators."""
    assignments = [load_assignment(lesson_path.name[:2]) for lesson_path in lesson_paths]
    write_atomically(path, _build_zip(lesson_paths, assignments, Audience.SELF_STUDY, path))


def _build_zip(
    lesson_paths: list[Path], assignments: list[Assignment], audience: Audience, path: Path
) -> bytes:
    if path.exists() and not path.read_bytes().endswith(ZIP_COMMENT):
        raise WorkbookError(f"{path} exists and is not a handout. Choose another name.")
    # The time in the version lets a student's run.py tell which of two zips is newer.
    version = f"{metadata.version(DISTRIBUTION)}.post{datetime.now(UTC):%Y%m%d%H%M%S}"
    files = {
        "README.txt": INSTRUCTIONS.format(version=version).encode(),
        "run.py": LAUNCHER_PATH.read_bytes(),
        "requirements/student.txt": REQUIREMENTS_PATH.read_bytes(),
    }
    if (glossary := NOTEBOOK_DIRECTORY / GLOSSARY_NAME).is_file():
        files[f"notebooks/{GLOSSARY_NAME}"] = glossary.read_bytes()
    for lesson_path, assignment in zip(lesson_paths, assignments, strict=True):
        check_data_paths(lesson_path)
        for name, content in build_lesson_files(lesson_path, assignment, audience).items():
            if files.setdefault(f"notebooks/{name}", content) != content:
                raise WorkbookError(f"Two lessons have different files named {name}. Rename one.")
    files |= build_student_wheel(version, has_exercises=audience == Audience.SELF_STUDY)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = ZIP_COMMENT
        for name, content in files.items():
            archive.writestr(f"{path.stem}/{name}", content)
    return buffer.getvalue()


def write_solutions(lesson_path: Path, exercise_directory: Path | None, directory: Path) -> Path:
    assignment = load_assignment(lesson_path.name[:2], exercise_directory)
    files = build_lesson_files(lesson_path, assignment, Audience.SOLUTIONS)
    for name in [lesson_path.name, *assignment.data_files]:
        path = directory / name
        if path.exists() and path.read_bytes() != files[name]:
            raise WorkbookError(f"{path} exists and differs. Move it, or choose another --out.")
    create_private_directory(directory)
    for name, content in files.items():
        write_atomically(directory / name, content)
    return directory / lesson_path.name
