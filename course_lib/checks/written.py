"""Find a written answer in a notebook."""

import re
from dataclasses import replace

from .notebook import Cell, Notebook

# A double-click can leave JupyterLab in command mode, where typing "x" cuts the cell.
WRITTEN_PROMPT = "*Click this cell, press Enter, and replace this line with your answer.*"
FORMAT_1_PROMPT = "*Double-click this cell, keep the line above, and write your answer here.*"
GENERATED_CELL_ID = re.compile(r"(cell|question|answer|why|text)-")
LESSON_HEADING = re.compile(
    r"## (\d+\.\d|Summary|Problems|Exam-style|Check your work)|### Exercise \d"
)


def format_answer_heading(name: str) -> str:
    return f"**Your answer to `{name}`**"


def find_written_answer(notebook: Notebook, name: str) -> str:
    return "\n\n".join(dict.fromkeys(cell.source for cell in find_written_cells(notebook, name)))


def find_written_cells(notebook: Notebook, name: str) -> list[Cell]:
    """Return the answer's cell without its heading, and those that the student added after it."""
    heading = re.compile(rf"\**Your answer to `?{name}\b`?\**", re.IGNORECASE)
    # Without cell ids only the headings show where the lesson resumes, so this may include too
    # much text. It never omits any.
    cells = []
    is_answer = False
    for cell in notebook.cells:
        is_question = f'homework.hint("{name}")` in a new cell' in cell.source
        if is_question or cell.id == f"answer-{name}" or heading.search(cell.source):
            is_answer = True
        elif GENERATED_CELL_ID.match(cell.id) or LESSON_HEADING.match(cell.source):
            is_answer = False
        if is_answer and not is_question and not cell.source.startswith("homework."):
            text = cell.source.replace(WRITTEN_PROMPT, "").replace(FORMAT_1_PROMPT, "")
            cells.append(replace(cell, source=heading.sub("", text).strip()))
    return [cell for cell in cells if cell.source]
