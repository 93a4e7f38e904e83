"""`workbook export`."""

import base64
import io
import shutil

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from course_tools.cli import main
from course_tools.paths import find_lesson


def export(path):
    return CliRunner().invoke(main, ["export", str(path)])


def test_an_exported_lesson_has_every_picture_and_formula_and_requests_nothing(browser, tmp_path):
    path = shutil.copy(find_lesson("04"), tmp_path / "ma leçon.ipynb")
    assert export(path).exit_code == 0
    page, requests = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.with_suffix(".html").as_uri())
    assert requests == [page.url]
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) == path.read_text(encoding="utf-8").count('"image/png": "') and min(widths)
    assert page.locator("math").count() > 100 and "$" not in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.close()


def test_a_students_images_are_embedded_and_their_scripts_do_not_run(browser, tmp_path):
    file = io.BytesIO()
    Image.new("RGB", (7, 7)).save(file, "png")
    (tmp_path / "scan.png").write_bytes(file.getvalue())
    attachments = {"a.png": {"image/png": base64.b64encode(file.getvalue()).decode()}}
    text = "![a](attachment:a.png) ![b](scan.png) ![c](attachment:lost.png) $x^$ $a < b$"
    cells = [
        new_markdown_cell(text, attachments=attachments),
        new_markdown_cell("<script>document.title = 'changed'</script>"),
        new_code_cell("print()", outputs=[new_output("stream", text="<b>printed</b>")]),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert export(tmp_path / "mine.ipynb").exit_code == 0
    page = browser.new_page()
    page.goto((tmp_path / "mine.html").as_uri())
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [7, 7]
    assert page.title() == "mine"
    for phrase in ("<b>printed</b>", "[missing image: c]", "x^"):
        assert phrase in page.inner_text("main")
    page.close()


def test_only_an_earlier_export_is_replaced(tmp_path):
    nbformat.write(new_notebook(), tmp_path / "a.ipynb")
    assert [export(tmp_path / "a.ipynb").exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "a.html").write_bytes(b"my report")
    assert "is not an export" in export(tmp_path / "a.ipynb").output
    assert (tmp_path / "a.html").read_bytes() == b"my report"


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff", b'{"nbformat": 4, "cells": 3}'])
def test_a_file_that_is_no_notebook_is_refused(tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert "is not a readable notebook" in export(tmp_path / "a.ipynb").output
