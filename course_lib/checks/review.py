"""Find signs that a verdict does not reflect the student's work."""

import re

from .key import RIGHT_MESSAGE, STATUS_SYMBOLS, Status, Verdict
from .notebook import Notebook

CHECK_CALL = re.compile(r"""^[^#\n]*homework\.check\(\s*["'](\w+)["']""", re.MULTILINE)
CHECK_OUTPUT = re.compile(rf"^[{''.join(STATUS_SYMBOLS.values())}] .*", re.MULTILINE)
RIGHT_OUTPUT = f"{STATUS_SYMBOLS[Status.RIGHT]} {RIGHT_MESSAGE}"


def find_review_flags(notebook: Notebook, verdicts: dict[str, Verdict]) -> list[str]:
    """Return a sentence for each answer that earned nothing although it may be right."""
    saved_as_right = _find_answers_saved_as_right(notebook)
    flags = []
    for name, verdict in verdicts.items():
        if verdict.status not in (Status.WRONG, Status.BLANK):
            continue
        if name in saved_as_right:
            flags.append(f'the saved check of {name} says "Right", but a fresh run disagrees')
        if _is_defined_in_text_cell(notebook, name):
            flags.append(f"{name} is in a Markdown or raw cell, which does not run")
    return flags


def _find_answers_saved_as_right(notebook: Notebook) -> set[str]:
    right_names = set()
    for cell in notebook.code_cells:
        names = CHECK_CALL.findall(cell.source)
        outputs = CHECK_OUTPUT.findall(cell.printed_text)
        if len(names) == len(outputs):
            pairs = zip(names, outputs, strict=True)
            right_names |= {name for name, output in pairs if output == RIGHT_OUTPUT}
        elif RIGHT_OUTPUT in outputs:
            right_names |= set(names)
    return right_names


def _is_defined_in_text_cell(notebook: Notebook, name: str) -> bool:
    definition = re.compile(rf"\bdef {name}\(|\b{name} *=(?! *\.\.\.)")
    return any(
        cell.id == f"answer-{name}" or definition.search(cell.source)
        for cell in notebook.cells
        if cell.kind != "code" and not cell.id.startswith(("question-", "why-"))
    )
