"""Start a private exercise from a template, and check a private set before it is handed out."""

import json
from collections.abc import Iterator
from keyword import iskeyword
from pathlib import Path

import nbformat

from course_lib.checks.grader import grade_notebook
from course_lib.checks.key import Status
from course_lib.checks.notebook import read_notebook
from course_lib.checks.runner_process import RunnerOptions

from .assignment import get_slots, load_assignment
from .errors import WorkbookError
from .files import create_private_directory
from .notebook_builder import Audience, build_notebook
from .paths import PACKAGE_DIRECTORY, find_lesson, list_lessons

CHECKED_SEEDS = range(1, 4)


def create_exercise_file(
    kind: str, name: str, lesson: str, slot: str | None, directory: Path
) -> Path:
    """Without a slot, the exercise goes with the lesson's problems."""
    if not name.isidentifier() or iskeyword(name):
        raise WorkbookError(f"{name} is what the student defines, so it must be a Python name.")
    lesson_path = find_lesson(lesson)
    cells = json.loads(lesson_path.read_bytes())["cells"]
    slots = [*get_slots(cell) for cell in cells]
    problem_slots = [
        *get_slots(c) for c in cells if "part:problems" in c["metadata"].get("tags", [])
    ]
    slot = slot or next(iter(problem_slots or slots), "")
    if slot not in slots:
        raise WorkbookError(
            f"--slot must be one of this lesson's: {', '.join(slots) or 'it has none'}."
        )
    path = directory / lesson_path.name[:2] / f"{name}.py"
    if path.exists():
        raise WorkbookError(f"{path} exists. Choose another name.")
    template = (PACKAGE_DIRECTORY / "exercise_templates" / f"{kind}.py").read_text(encoding="utf-8")
    create_private_directory(directory)
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        template.replace("slot_name", slot).replace("exercise_name", name), encoding="utf-8"
    )
    return path


def check_exercise_set(directory: Path) -> Iterator[str]:
    """Grade each lesson's model answers on unseen inputs. Yield a line for each lesson."""
    assignments = {path: load_assignment(path.name[:2], directory) for path in list_lessons()}
    if not any(assignment.exercises for assignment in assignments.values()):
        raise WorkbookError(f"{directory} has no exercises. They go in a folder such as 04.")
    for path, assignment in assignments.items():
        if not assignment.exercises:
            continue
        assignment.create_check_data(is_handout=True)  # which draws every variant
        text = nbformat.writes(build_notebook(path, assignment, Audience.SOLUTIONS))
        for seed in CHECKED_SEEDS:
            options = RunnerOptions(data_files=assignment.data_files)
            graded = grade_notebook(
                read_notebook(text.encode()), assignment.create_keys(seed), options
            )
            for name, verdict in graded.verdicts.items():
                if verdict.status not in (Status.RIGHT, Status.PENDING):
                    raise WorkbookError(
                        f"{assignment.paths[name]}: its model answer fails. {verdict.message}"
                    )
        yield f"Lesson {assignment.lesson}: the model answers pass."
