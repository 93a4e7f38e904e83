"""Turn a notebook into a page, with nbconvert."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from ..pages.markdown import render_markdown
from .frames import WebExplorer

TEMPLATE_DIRECTORY = Path(__file__).parent / "templates"
NOTEBOOK_ONLY = "notebook-only"
NOTEBOOK_ONLY_TEXT = re.compile(rf'(?s) ?<span class="{NOTEBOOK_ONLY}">.*?</span>')


def list_headings(notebook: NotebookNode, level: int) -> list[tuple[str, str]]:
    """The anchor and the HTML of each heading."""
    text = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    lines = re.findall(rf"^{'#' * level} .*", re.sub(r"(?s)```.*?```", "", text), re.MULTILINE)
    return re.findall(r'<h\d id="(.*?)">(.*?)</h\d>', render_markdown("\n".join(lines)))


def prepare_for_web(notebook: NotebookNode) -> NotebookNode:
    """Remove what is true only in JupyterLab. An exercise keeps its question."""
    is_dropped = re.compile(r"answer-|text-closing|cell-closing").match
    notebook.cells = [
        cell
        for cell in notebook.cells
        if not is_dropped(cell.id) and NOTEBOOK_ONLY not in cell.metadata.get("tags", [])
    ]
    for cell in notebook.cells:
        cell.source = NOTEBOOK_ONLY_TEXT.sub("", cell.source)
        if cell.id.startswith("question-"):
            cell.source = cell.source.rpartition("\n\n")[0]
    return notebook


def find_explorers(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, WebExplorer]]:
    """Yield each explorer's output, with what the cells around it say about it."""
    for index, cell in enumerate(notebook.cells):
        for output in cell.get("outputs", []):
            if origin := output.get("metadata", {}).get("explorer"):
                text = "".join(following.source for following in notebook.cells[index + 1 :][:1])
                steps = re.findall(r"(?m)^\d\. .*", text.partition("<details")[0])
                resampled = [
                    i for i, step in enumerate(steps[: len(origin.presets)]) if "New sample" in step
                ]
                yield (
                    output,
                    WebExplorer(
                        origin.module,
                        origin.name,
                        origin.start,
                        origin.presets,
                        origin.ask,
                        resampled,
                        cell.source,
                    ),
                )


def render_lesson_page(notebook: NotebookNode, **resources: Any) -> str:
    exporter = HTMLExporter(
        template_file="lesson.html",
        extra_template_paths=[str(TEMPLATE_DIRECTORY)],
        filters={"markdown": render_markdown},
    )
    return exporter.from_notebook_node(notebook, resources)[0]


def render_index_page(**resources: Any) -> str:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATE_DIRECTORY))
    return templates.get_template("index.html").render(resources=resources)
