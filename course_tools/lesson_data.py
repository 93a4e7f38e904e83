"""Find the data files that must travel with a lesson."""

import math
import re
from pathlib import Path, PurePath

from course_lib.checks.notebook import Cell, Notebook, read_notebook
lazy from course_lib.checks.runner_process import RunnerOptions, StepFailedError, start_runner

from .errors import WorkbookError
from .files import iterate_visible_files

MAX_DATA_BYTES = 50_000_000
LESSON_CELL_TIMEOUT_SECONDS = 300
FILE_NAME = re.compile(r"""(?<=["'`])[^"'`\n]{1,200}\.\w+(?=["'`])|[\w./-]{1,200}\.\w+""")

# These two cells enclose the lesson, and record the files that it reads but did not write.
START_TRACING = """
import os as _os, sys as _sys
_os.chdir({directory!r})
_sys.dont_write_bytecode = True
_is_read = {{}}
def _trace(event, arguments):
    if event == "open" and not isinstance(arguments[0], int):
        is_read = not arguments[2] & (_os.O_TRUNC | _os.O_EXCL)
        _is_read.setdefault(_os.path.abspath(_os.fsdecode(arguments[0])), is_read)
_sys.addaudithook(_trace)
"""
STOP_TRACING = """
read_paths = [path for path, is_read in _is_read.items() if is_read]
read_paths += [str(vars(module).get("__file__")) for module in list(_sys.modules.values())]
"""


def collect_data_files(
    lesson_path: Path, questions: list[str], exercise_directories: list[Path]
) -> dict[str, bytes]:
    """Return the files that the lesson reads, or that its text or a question names.

    A file is looked up beside the lesson, then in exercise_directories.
    """
    directory = lesson_path.parent.resolve()
    notebook = _read_lesson_cells(lesson_path)
    names = set(FILE_NAME.findall("\n".join([*(c.source for c in notebook.cells), *questions])))
    relative_paths = (path.relative_to(directory) for path in iterate_visible_files(directory))
    if any(map(_is_data_file, relative_paths)):
        names.update(_trace_read_files(notebook, directory))
    paths = {}
    for name in filter(_is_data_file, map(PurePath, sorted(names))):
        is_exercise_source = name.suffix == ".py" or name.name == "assignment.toml"
        roots = [directory] if is_exercise_source else [directory, *exercise_directories]
        if path := next((root / name for root in roots if (root / name).is_file()), None):
            paths[name.as_posix()] = path
    if sum(path.stat().st_size for path in paths.values()) > MAX_DATA_BYTES:
        limit = f"{MAX_DATA_BYTES // 1_000_000} MB"
        raise WorkbookError(f"The data files {', '.join(paths)} exceed {limit}. Use a sample.")
    return {name: path.read_bytes() for name, path in paths.items()}


def check_data_paths(lesson_path: Path) -> None:
    """Refuse a lesson whose code names a file outside its directory, which students will lack."""
    code = "\n".join(cell.source for cell in _read_lesson_cells(lesson_path).code_cells)
    for name in map(PurePath, FILE_NAME.findall(code)):
        if _is_outside(name) and (lesson_path.parent / name).is_file():
            raise WorkbookError(
                f"{lesson_path.name} reads {name}, which a handout cannot include. Move the file "
                f"into {lesson_path.parent}, and read it by its relative path."
            )


def _read_lesson_cells(lesson_path: Path) -> Notebook:
    """Omit the ids, so that the runner skips no cell, and the cells of the shipped exercises."""
    cells = read_notebook(lesson_path.read_bytes()).cells
    is_exercise = re.compile(r"(question|answer|text)-").match
    return Notebook([Cell(cell.kind, cell.source) for cell in cells if not is_exercise(cell.id)])


def _is_outside(name: PurePath) -> bool:
    return bool(name.anchor) or ".." in name.parts


def _is_data_file(name: PurePath) -> bool:
    is_hidden = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    is_generated = name.suffix == ".ipynb" or name.parts[:1] == ("checks",)
    return not (is_hidden or is_generated or _is_outside(name))


def _trace_read_files(lesson: Notebook, directory: Path) -> list[str]:
    """Run the lesson, because it may compute a file's name. Return paths relative to directory."""
    start = Cell("code", START_TRACING.format(directory=str(directory)))
    notebook = Notebook([start, *lesson.code_cells, Cell("code", STOP_TRACING)])
    options = RunnerOptions(step_timeout_seconds=LESSON_CELL_TIMEOUT_SECONDS)
    try:
        with start_runner(notebook, {"read_paths": [None]}, options, math.inf) as runner:
            for index in runner.cell_indices:
                runner.run_cell(index)
            ((_, (outcome,)),) = runner.evaluate("read_paths").answers
    except StepFailedError:
        raise WorkbookError(f"A cell of the lesson in {directory} hangs or crashes.") from None
    assert isinstance(outcome.value, list)
    paths = [Path(str(path)) for path in outcome.value]
    return [str(path.relative_to(directory)) for path in paths if path.is_relative_to(directory)]
