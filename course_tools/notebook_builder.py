"""Insert an assignment's exercises into a lesson: for self-study, a handout or the solutions."""

import inspect
import re
from enum import Enum, auto
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from course_lib.checks.key import Kind
from course_lib.checks.notebook import EDITION_PATTERN, compute_cell_ids, compute_digest
from course_lib.checks.runner.analysis import analyze_cell
from course_lib.checks.variants import format_variant_question

from .assignment import Assignment, get_slots
from .errors import WorkbookError
from .exercise import Exercise, Number, Written

CLOSING_TEXT = """## Check your work

Save the notebook (Ctrl+S, or ⌘S on a Mac), then run the cell below. It runs the saved file as the
grader does, so it also finds an answer that is unsaved or depends on a cell that you deleted."""

HOMEWORK_CALL = re.compile(r'(cl\.Homework\("[\w-]*")\)')
STUDENT_ARGUMENT = "student=None)  # replace None with your student id, in quotes"


class Audience(Enum):
    SELF_STUDY = auto()
    HANDOUT = auto()
    SOLUTIONS = auto()


def build_notebook(path: Path, assignment: Assignment, audience: Audience) -> NotebookNode:
    """Return the lesson at path, with each exercise after the cell tagged slot:<its slot>."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    lesson_cells = [c for c in notebook.cells if "exercise" not in c.metadata.get("tags", [])]
    _check_exercises_fit(lesson_cells, assignment)
    edition = assignment.compute_edition(audience == Audience.HANDOUT)
    has_variants = audience == Audience.HANDOUT and any(
        map(_has_variants, assignment.exercises.values())
    )
    cells = []
    for cell in lesson_cells:
        cell.source = EDITION_PATTERN.sub(f'cl.Homework("{edition}"', cell.source)
        if has_variants:
            cell.source = HOMEWORK_CALL.sub(rf"\1, {STUDENT_ARGUMENT}", cell.source)
        cells.append(cell)
        for number, (name, exercise) in enumerate(assignment.exercises.items(), start=1):
            if exercise.slot in get_slots(cell):
                cells += _create_exercise_cells(number, name, exercise, audience)
    cell_ids = compute_cell_ids([cell.source for cell in lesson_cells])
    for cell, cell_id in zip(lesson_cells, cell_ids, strict=True):
        cell.id = cell_id
    if assignment.exercises:
        closing_cells = [new_markdown_cell(CLOSING_TEXT), new_code_cell("homework.finish()")]
        cells += _tag_cells(closing_cells, "closing", ["text", "cell"])
    notebook.cells = cells
    version = compute_digest([cell.source for cell in cells])
    notebook.metadata.workbook = {"lesson": assignment.lesson, "version": version}
    return notebook


def build_lesson_files(path: Path, assignment: Assignment, audience: Audience) -> dict[str, bytes]:
    """Return the notebook, its check data and its data files, by their paths for a student."""
    notebook = build_notebook(path, assignment, audience)
    files = {path.name: (nbformat.writes(notebook) + "\n").encode()}
    if assignment.exercises:
        is_handout = audience == Audience.HANDOUT
        check_data = assignment.create_check_data(is_handout).to_json()
        files[f"checks/{assignment.compute_edition(is_handout)}.json"] = check_data.encode()
    return files | assignment.data_files


def _has_variants(exercise: Exercise) -> bool:
    return isinstance(exercise, Number) and exercise.variants is not None


def _check_exercises_fit(lesson_cells: list[NotebookNode], assignment: Assignment) -> None:
    slots = [slot for cell in lesson_cells for slot in get_slots(cell)]
    variables = {*analyze_cell(c.source).bound for c in lesson_cells if c.cell_type == "code"}
    for name, exercise in assignment.exercises.items():
        path = assignment.paths[name]
        if name in variables:
            raise WorkbookError(f"{path}: the lesson uses the name {name}. Rename the file.")
        if exercise.slot not in slots:
            raise WorkbookError(
                f"{path}: lesson {assignment.lesson} has no slot {exercise.slot!r}. "
                f"Its slots are: {', '.join(slots) or 'none'}."
            )


def _create_exercise_cells(
    number: int, name: str, exercise: Exercise, audience: Audience
) -> list[NotebookNode]:
    points = f"{exercise.points:g} point{'' if exercise.points == 1 else 's'}"
    help_line = f'Stuck? Run `homework.hint("{name}")` in a new cell'
    if audience == Audience.SELF_STUDY:
        help_line += f', or `homework.solution("{name}")` once you have tried'
    heading = f"### Exercise {number}: {exercise.title} ({exercise.category}, {points})"
    if audience == Audience.SELF_STUDY and _has_variants(exercise):
        help_line += f'. For new numbers, run `problem = homework.practice("{name}")`'
        help_line += ", then `problem.check(...)`"
    question = exercise.format_question()
    roles = ["question", "answer", "why"]
    if audience == Audience.HANDOUT and _has_variants(exercise):
        output = new_output(
            "display_data", {"text/markdown": format_variant_question(question, "")}
        )
        cells = [
            new_markdown_cell(f"{heading}\n\nThe next cell shows your question.\n\n{help_line}."),
            new_code_cell(f'homework.question("{name}")', outputs=[output]),
        ]
        roles.insert(1, "text")
    else:
        cells = [new_markdown_cell(f"{heading}\n\n{question}\n\n{help_line}.")]
    is_solved = audience == Audience.SOLUTIONS
    answer = exercise.format_model_answer(name) if is_solved else exercise.format_starter(name)
    if isinstance(exercise, Written):
        cells.append(new_markdown_cell(answer))
        explanation = f"**Points**\n\n{exercise.format_rubric()}"
    else:
        separator = "\n\n\n" if exercise.kind == Kind.CODE else "\n\n"
        cells.append(new_code_cell(f'{answer}{separator}homework.check("{name}", {name})'))
        explanation = f"**Why.** {inspect.cleandoc(exercise.explanation)}"
    if is_solved:
        cells.append(new_markdown_cell(explanation))
    return _tag_cells(cells, name, roles, exercise.category)


def _tag_cells(
    cells: list[NotebookNode], name: str, roles: list[str], *tags: str
) -> list[NotebookNode]:
    for cell, role in zip(cells, roles, strict=False):
        cell.id = f"{role}-{name}"[:64]
        cell.metadata.tags = ["exercise", *tags]
    return cells
