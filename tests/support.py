"""Helpers that tests and benchmarks share."""

import importlib
import io
import json
import pkgutil
from pathlib import Path

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import course_lib.figures
from course_lib.checks.notebook import read_notebook
from course_lib.explorer import Explorer, style
from course_lib.explorer.layout import DPI, draw_on_figure
from course_tools.paths import find_lesson

ROOT = Path(__file__).parent.parent


def find_explorers():
    found = {}
    for info in pkgutil.iter_modules(course_lib.figures.__path__):
        module = importlib.import_module(f"course_lib.figures.{info.name}")
        for name, value in vars(module).items():
            if isinstance(value, Explorer) and value.draw.__module__ == module.__name__:
                found[f"{info.name}.{name}"] = value
    return found


def list_shown_explorers(lesson):
    """Return the explorers of course_lib.figures that a lesson shows, by name and in order."""
    cells = json.loads(find_lesson(lesson).read_bytes())["cells"]
    metadata = [output.get("metadata", {}) for cell in cells for output in cell.get("outputs", [])]
    origins = [item["explorer"] for item in metadata if "explorer" in item]
    return {
        f"{origin['module'].rpartition('.')[2]}.{origin['name']}": getattr(
            importlib.import_module(origin["module"]), origin["name"]
        )
        for origin in origins
        if origin["module"].startswith("course_lib.figures")
    }


def request_frame(player, purpose="idle", **values):
    """Change some controls as the browser does. Return the frame and its decoded image."""
    state = player.protocol.encode_state(player.state | values)
    frame, images = player.handle_request({"purpose": purpose, "state": state})
    assert images, frame["readout"]
    return frame, Image.open(io.BytesIO(images[0]))


def estimate_proportion(claim, seeds=40):
    """How often claim(seed) holds. A lesson may say "usually" only of what holds in most."""
    return sum(bool(claim(seed)) for seed in range(seeds)) / seeds


def get_drawn_data(panel, label):
    """The x and y of the mark with this legend label, each of shape (pieces, points)."""
    (mark,) = [mark for mark in panel.marks if mark.label == label]
    return mark.segments[..., 0], mark.segments[..., 1]


def read_prose(lesson):
    """Return the lesson's own Markdown, without its exercises, on one line."""
    cells = read_notebook(find_lesson(lesson).read_bytes()).cells
    sources = [c.source for c in cells if c.kind == "markdown" and c.id.startswith("cell-")]
    return " ".join(" ".join(sources).split())


def draw_full_figure(picture):
    with matplotlib.style.context(["default", style.RC_PARAMS]):
        figure = Figure(dpi=DPI)
        draw_on_figure(picture.panels, figure)
        FigureCanvasAgg(figure).draw()
    return figure
