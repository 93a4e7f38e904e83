"""Copy the lessons into a student's directory, never over a file, and open JupyterLab there."""

import glob
import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

lazy from jupyterlab import labapp

from course_lib.checks.notebook import Notebook, read_notebook
lazy from course_lib.checks.check_data import CheckData, read_check_data

from .errors import WorkbookError
from .files import iterate_visible_files, write_atomically
from .pages.export import format_server_options
from .paths import GLOSSARY_NAME, NOTEBOOK_DIRECTORY, list_lessons

# A server silently drops a larger message, and lab 08's upload button sends a whole file.
UPLOAD_OPTION = '--ServerApp.tornado_settings={"websocket_max_message_size": 200000000}'


@dataclass
class CopyReport:
    """notebook_paths has the student's copy of each lesson, in the version that was started."""

    notebook_paths: list[Path] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)


def copy_lessons(directory: Path) -> CopyReport:
    """Add the missing files. Another version of a lesson is added beside the student's."""
    if not list_lessons():
        raise WorkbookError(f"No lessons are in {NOTEBOOK_DIRECTORY}. In a handout, use run.py.")
    report = CopyReport()
    for source in list(iterate_visible_files(NOTEBOOK_DIRECTORY)):
        name = source.relative_to(NOTEBOOK_DIRECTORY)
        target = directory / name
        if source.suffix == ".ipynb" or _copy_if_missing(source, target):
            continue
        if name.parts[0] != "checks" and target.read_bytes() != source.read_bytes():
            report.messages.append(
                f"Your {name} differs from the lesson's. To get that one, rename yours and start "
                "again."
            )
    if (glossary := NOTEBOOK_DIRECTORY / GLOSSARY_NAME).is_file():
        _copy_if_missing(glossary, directory / GLOSSARY_NAME)
    for source in list_lessons():
        report.notebook_paths.append(_copy_lesson(source, directory, report.messages))
    return report


def open_jupyterlab(notebook_path: Path, options: list[str]) -> None:
    # Otherwise a "python3" kernel that the user installed elsewhere would take precedence.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.chdir(notebook_path.parent)
    default_url = f"--LabApp.default_url=/lab/tree/{quote(notebook_path.name)}"
    labapp.main([default_url, UPLOAD_OPTION, *format_server_options(), *options])


def _copy_lesson(source: Path, directory: Path, messages: list[str]) -> Path:
    """Return the student's copy of this version of the lesson, after creating it if necessary."""
    target = directory / source.name
    if _copy_if_missing(source, target):
        messages.append(f"Added {source.name}")
        return target
    version = _read_notebook_or_empty(source).version
    for path in [target, *sorted(directory.glob(f"{glob.escape(source.stem)}?*.ipynb"))]:
        if _read_notebook_or_empty(path).version == version:
            return path
    new_target = directory / f"{source.stem}_version_{version}.ipynb"
    if _copy_if_missing(source, new_target):
        messages.append(
            f"{source.name} has another version. It is now beside yours, as {new_target.name}. "
            f"Your own file is unchanged. {_describe_hand_in(target, new_target)}".strip()
        )
    return new_target


def _describe_hand_in(old_path: Path, new_path: Path) -> str:
    old_checks = _find_check_data(old_path)
    new_checks = _find_check_data(new_path)
    if not new_checks or not new_checks.is_handout:
        return ""
    if old_checks and old_checks.is_same_assignment(new_checks):
        return "You may hand in either."
    return f"It is not the assignment: hand in {new_path.name}."


def _find_check_data(notebook_path: Path) -> CheckData | None:
    edition = _read_notebook_or_empty(notebook_path).edition
    path = notebook_path.parent / "checks" / f"{edition}.json"
    return read_check_data(path) if path.is_file() else None


def _copy_if_missing(source: Path, target: Path) -> bool:
    if target.exists(follow_symlinks=False):
        return False
    write_atomically(target, source.read_bytes())
    return True


def _read_notebook_or_empty(path: Path) -> Notebook:
    try:
        return read_notebook(path.read_bytes())
    except OSError, ValueError:
        return Notebook([])
