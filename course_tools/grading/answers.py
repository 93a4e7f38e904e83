"""Typeset a student's answers, once, for the feedback page and the marking view."""

import html
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from course_lib.checks.key import Kind
from course_lib.checks.notebook import Cell, Notebook, compute_digest
from course_lib.checks.written import find_written_cells

from ..editions import IssuedExercise
from ..files import BlobStore
lazy from ..pages.markdown import render_markdown, render_untrusted_markdown

MAX_TYPESET_LENGTH = 20_000  # longer text is shown as it was typed
MIN_LONG_ANSWER_LENGTH = 200


@dataclass(frozen=True)
class Answer:
    """question and body are HTML. digest identifies a long answer, and is "" for a short one."""

    question: str
    body: str
    digest: str


def store_answers(
    notebook: Notebook, exercises: Mapping[str, IssuedExercise], blobs: BlobStore
) -> str:
    answers = {name: _render_answer(notebook, exercise) for name, exercise in exercises.items()}
    return blobs.add(msgspec.json.encode(answers))


def load_answers(blobs: BlobStore, name: str) -> dict[str, Answer]:
    """A result that an earlier release graded has none."""
    if not (name and blobs.contains([name])):
        return {}
    return msgspec.json.decode(blobs.read(name), type=dict[str, Answer])


@lru_cache(maxsize=2048)
def render_question(statement: str) -> str:
    return render_markdown(statement)


def _render_answer(notebook: Notebook, exercise: IssuedExercise) -> Answer:
    key = exercise.key.select_variant(notebook.student_id)
    is_written = key.kind == Kind.WRITTEN
    cells = (
        find_written_cells(notebook, key.name)
        if is_written
        else _find_code_cells(notebook, key.name)
    )
    starter_lines = {line.strip() for line in exercise.starter.splitlines()}
    own_lines = [
        line for c in cells for line in c.source.splitlines() if line.strip() not in starter_lines
    ]
    own_text = " ".join(" ".join(own_lines).split())
    return Answer(
        question=render_question(key.question or exercise.statement),
        body="".join(map(_render_cell, cells)),
        digest=compute_digest(own_text, 16) if len(own_text) >= MIN_LONG_ANSWER_LENGTH else "",
    )


def _find_code_cells(notebook: Notebook, name: str) -> list[Cell]:
    definition = re.compile(rf"(?m)^(def {name}\(|{name} *=)")
    check = re.compile(rf'(?m)^homework\.check\("{name}", {name}\)$')
    return [
        Cell("code", check.sub("", cell.source).strip())
        for cell in notebook.cells
        if cell.id == f"answer-{name}" or (cell.kind == "code" and definition.search(cell.source))
    ]


def _render_cell(cell: Cell) -> str:
    if cell.kind == "markdown" and len(cell.source) <= MAX_TYPESET_LENGTH:
        with suppress(RecursionError):
            return render_untrusted_markdown(cell.source, cell.images)
    plots = (f'<img src="{url}" alt="An image in the answer">' for url in cell.images.values())
    return f"<pre>{html.escape(cell.source)}</pre>{''.join(plots)}"
