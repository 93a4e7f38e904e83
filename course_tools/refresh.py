"""For maintainers: refill a shipped lesson's exercises, run it, and store its outputs."""

import base64
import io
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from course_lib.explorer.canvas import encode_image, quantize_image
from course_lib.saved_outputs import has_explorer, remove_widget_views

from .assignment import load_assignment
from .files import write_if_changed
from .notebook_builder import Audience, build_lesson_files

KERNEL_SPEC = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def refresh_lesson(path: Path) -> None:
    assignment = load_assignment(path.name[:2])
    files = build_lesson_files(path, assignment, Audience.SELF_STUDY)
    notebook = nbformat.reads(files.pop(path.name).decode(), as_version=4)
    for outdated_path in path.parent.glob(f"checks/{assignment.lesson}-*.json"):
        outdated_path.unlink()
    for name, content in files.items():
        write_if_changed(path.parent / name, content)
    workbook = notebook.metadata.workbook
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = {
        "kernelspec": KERNEL_SPEC,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "workbook": workbook,
    }
    _clean_cells(notebook.cells)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def _clean_cells(cells: list[NotebookNode]) -> None:
    """Keep only tags, compress the stills, and drop widget views, whose models are not saved."""
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        cell.metadata = {"tags": tags} if tags else {}
        if has_explorer(cell):
            remove_widget_views(cell)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "image/png" in data:
                still = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB")
                data["image/png"] = base64.b64encode(
                    encode_image(quantize_image(still), "png")
                ).decode()
