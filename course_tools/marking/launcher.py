"""Open the marking view in a temporary notebook, so that two assistants never share one."""

import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..refresh import KERNEL_SPEC
from ..start import open_jupyterlab
from .session import MarkingSession

INSTRUCTIONS = (
    "Choose **Run ▸ Run All Cells** to start. Each mark is saved in the marks sheet at once. When "
    "you have finished, run `workbook grade` again to update the grades and the feedback."
)


def open_marking_view(directory: Path, options: list[str]) -> None:
    MarkingSession(directory)  # any error belongs in the terminal
    source = "from course_tools.marking.view import MarkingView\n\n"
    source += f"MarkingView({str(directory.resolve())!r})"
    cells = [new_markdown_cell(INSTRUCTIONS), new_code_cell(source)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary_directory:
        path = Path(temporary_directory, "marking.ipynb")
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL_SPEC}), path)
        open_jupyterlab(path, options)
