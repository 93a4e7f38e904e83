"""What nbval cannot see in the stored notebooks."""

import base64
import io
import re
import sys

import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from course_lib.explorer.canvas import render
from course_lib.explorer.layout import Layout
from course_tools.paths import NOTEBOOK_DIRECTORY, list_lessons
from tests.support import find_explorers

STORED = {path.stem: nbformat.read(path, as_version=4) for path in list_lessons()}
each_notebook = pytest.mark.parametrize("notebook", STORED.values(), ids=STORED)


def extract_stored_images(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return [output for output in outputs if "explorer" in output.get("metadata", {})]


@each_notebook
def test_every_cell_is_compared_and_no_widget_is_stored(notebook):
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not re.search(r"(?i)nbval|jupyter\.widget|\"stderr\"", nbformat.writes(notebook))


@each_notebook
def test_stored_images_match_the_current_figures(notebook):
    """If this fails after a change that you meant, run `workbook refresh`."""
    for output in extract_stored_images(notebook):
        reference = output.metadata.explorer
        explorer = find_explorers().get(f"{reference.module.rpartition('.')[2]}.{reference.name}")
        if explorer:
            stored = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
            picture = explorer.picture(**reference.start)
            rendered = render(picture, scale=2)
            assert stored.size == rendered.size, reference.name
            # Only the insides of the axes, in blocks: each FreeType shapes letters differently.
            for ax in Layout.from_panels(picture.panels).build(Figure(dpi=200)):
                left, bottom, right, top = map(int, ax.bbox.extents)
                box = left, rendered.height - top, right, rendered.height - bottom
                a, b = (np.array(i.convert("RGB").reduce(12, box), int) for i in (stored, rendered))
                assert (np.abs(a - b).max(axis=-1) > 24).mean() < 0.01, reference.name


@each_notebook
def test_wrong_kernel_error_has_instructions(notebook, monkeypatch):
    monkeypatch.setitem(sys.modules, "course_lib", None)
    setup = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    with pytest.raises(SystemExit, match="workbook start"):
        exec(setup)


@each_notebook
def test_links_between_lessons_have_targets(notebook):
    for target in re.findall(
        r"\]\((\w+\.ipynb)", "\n".join(cell.source for cell in notebook.cells)
    ):
        assert (NOTEBOOK_DIRECTORY / target).exists()


def test_every_explorer_is_in_a_lesson():
    references = [
        output.metadata.explorer for n in STORED.values() for output in extract_stored_images(n)
    ]
    shown = {(reference.module, reference.name) for reference in references}
    assert {(e.draw.__module__, e.draw.__name__) for e in find_explorers().values()} <= shown
