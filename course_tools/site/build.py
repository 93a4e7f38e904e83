"""`workbook site`: the pages, their frames, and a zip of the workbook for self-study."""

import base64
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from course_lib.explorer.player import SCRIPT, STYLE_SHEET

from ..errors import WorkbookError
from ..files import write_atomically
from ..handout import write_self_study_zip
from ..pages.styles import build_style_sheet
from ..paths import GLOSSARY_NAME, NOTEBOOK_DIRECTORY
from ..workers import count_default_workers, start_worker_pool
from .frames import draw_frames
from .pages import (
    find_explorers,
    list_headings,
    prepare_for_web,
    render_index_page,
    render_lesson_page,
)
from .states import MAX_OPTIONAL_COUNT
from .warm_ups import describe_warm_ups

DOWNLOAD_NAME = "workbook.zip"
SCRIPTS = [SCRIPT, Path(__file__).with_name("warm_ups.js").read_text(encoding="utf-8")]


def build_site(
    paths: list[Path], directory: Path, max_optional_count: int = MAX_OPTIONAL_COUNT
) -> None:
    style_sheet_path = directory / "static" / "site.css"
    if directory.exists() and any(directory.iterdir()) and not style_sheet_path.exists():
        raise WorkbookError(f"{directory} has other files in it. Choose an empty or new folder.")
    write_atomically(style_sheet_path, b"")  # it marks the directory as a web edition
    shutil.rmtree(directory / "frames", ignore_errors=True)
    (directory / "frames").mkdir()
    write_self_study_zip(paths, directory / DOWNLOAD_NAME)
    notebooks = {path.stem: _read_for_web(path) for path in paths}
    preview, *_ = _draw_explorers(notebooks, directory / "frames", max_optional_count)
    _save_stills(notebooks, directory / "frames")
    pages = _render_pages(notebooks, preview)
    for name, page in pages.items():
        (directory / f"{name}.html").write_text(page, encoding="utf-8")
    style_sheet = build_style_sheet("".join(pages.values())) + STYLE_SHEET
    write_atomically(style_sheet_path, style_sheet.encode())


def _read_for_web(path: Path) -> NotebookNode:
    return prepare_for_web(nbformat.read(path, as_version=4))


def _draw_explorers(
    notebooks: dict[str, NotebookNode], directory: Path, max_optional_count: int
) -> list[dict[str, Any]]:
    """Give each explorer's output its frames, and return them."""
    outputs, explorers = zip(
        *[*find_explorers(notebook) for notebook in notebooks.values()], strict=True
    )
    draw = partial(draw_frames, directory=directory, max_optional_count=max_optional_count)
    with start_worker_pool(count_default_workers()) as pool:
        drawn = list(tqdm(pool.map(draw, explorers), "Drawing", len(explorers), unit="explorer"))
    for output, frames in zip(outputs, drawn, strict=True):
        output.metadata.frames = frames
    return drawn


def _save_stills(notebooks: dict[str, NotebookNode], directory: Path) -> None:
    for name, notebook in notebooks.items():
        for cell in notebook.cells:
            for index, output in enumerate(cell.get("outputs", [])):
                if "image/png" in output.get("data", {}) and "frames" not in output.metadata:
                    output.metadata.still = f"{name}-{cell.id}-{index}.png"
                    image = base64.b64decode(output.data["image/png"])
                    (directory / output.metadata.still).write_bytes(image)


def _render_pages(notebooks: dict[str, NotebookNode], preview: dict[str, Any]) -> dict[str, str]:
    lessons = [_describe_lesson(name, notebook) for name, notebook in notebooks.items()]
    glossary = _read_for_web(NOTEBOOK_DIRECTORY / GLOSSARY_NAME)
    pages = {
        "index": render_index_page(
            title="Parametric machine learning",
            lessons=lessons,
            preview=preview,
            download=DOWNLOAD_NAME,
            scripts=SCRIPTS,
        ),
        "glossary": render_lesson_page(glossary, title="Glossary", scripts=[]),
    }
    for index, (name, notebook) in enumerate(notebooks.items()):
        pages[name] = render_lesson_page(
            notebook,
            title=lessons[index]["title"],
            scripts=SCRIPTS,
            contents=list_headings(notebook, level=2),
            warm_ups=describe_warm_ups(name[:2]),
            previous=lessons[index - 1] if index else None,
            next=lessons[index + 1] if index + 1 < len(lessons) else None,
        )
    return pages


def _describe_lesson(name: str, notebook: NotebookNode) -> dict[str, Any]:
    sections = list_headings(notebook, level=2)
    return {
        "name": name,
        "title": list_headings(notebook, level=1)[0][1],
        "topics": [(anchor, heading) for anchor, heading in sections if heading[0].isdigit()],
    }
