"""Record the README's animation from real explorers: python -m benchmarks.animation"""

import io
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image, ImageOps

from course_tools.refresh import KERNEL_SPEC
from tests.browser import (
    launch_chromium,
    open_gate,
    open_notebook,
    run_all,
    scroll_to_explorer,
    start_jupyterlab,
)
from tests.support import ROOT

SOURCES = [
    "import numpy as np\nfrom course_lib.figures import regression as explore",
    "explore.by_hand.show(ask=False)",
    """def least_squares(D, y):
    return np.linalg.solve(D.T @ D, D.T @ y)

explore.polynomial.show(least_squares, ask=False, order=0)""",
]
SHARP_FRAME_DELAY_MS = 700


def capture_frame(cell):
    cell.page.wait_for_timeout(SHARP_FRAME_DELAY_MS)
    return Image.open(io.BytesIO(cell.screenshot())).convert("RGB")


def record_drag(cell, handle, distance, step_count):
    """Drag a handle upwards by distance, a fraction of the height of its axes."""
    height = cell.locator(".axes").first.bounding_box()["height"]
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    handle.hover()
    cell.page.mouse.down()
    for step in range(1, step_count + 1):
        cell.page.mouse.move(x, y - distance * height * step / step_count)
        yield capture_frame(cell)
    cell.page.mouse.up()


def record_frames(page):
    open_gate(cell := scroll_to_explorer(page, 0))
    yield capture_frame(cell)
    yield from record_drag(cell, cell.locator(".handle").first, 0.16, 4)
    yield from record_drag(cell, cell.locator(".handle").last, 0.4, 6)
    open_gate(cell := scroll_to_explorer(page, 1))
    for _ in range(9):
        yield capture_frame(cell)
        cell.get_by_role("slider").first.press("ArrowRight")


with tempfile.TemporaryDirectory() as directory:
    cells = list(map(new_code_cell, SOURCES))
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL_SPEC})
    nbformat.write(notebook, Path(directory, "animation.ipynb"))
    with start_jupyterlab(directory) as url, launch_chromium() as browser:
        page = open_notebook(browser, url, "animation.ipynb")
        run_all(page)
        page.wait_for_function("jupyterapp.shell.currentWidget.model.cells.get(2).executionCount")
        frames = list(record_frames(page))

size = max(frame.width for frame in frames), max(frame.height for frame in frames)
first, *others = [ImageOps.pad(frame, size, color="white") for frame in frames]
first.save(ROOT / "docs/explorer.gif", append_images=others, duration=450, loop=0)
