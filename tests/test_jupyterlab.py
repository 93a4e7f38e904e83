"""A student's evening, in real JupyterLab."""

import re

from playwright.sync_api import expect

from course_lib.figures import bias_variance
from tests.browser import (
    execute_command,
    open_gate,
    open_notebook,
    run_all,
    scroll_to_explorer,
    start_jupyterlab,
)


def test_run_a_lesson_move_a_slider_answer_and_check_the_saved_file(browser, tmp_path):
    directory = tmp_path / "mes cours é"
    with start_jupyterlab(directory) as url:
        assert "00_start_here.ipynb" in url
        page = open_notebook(browser, url, "05_bias_variance.ipynb")
        page.evaluate(
            """() => [...jupyterapp.shell.currentWidget.content.model.cells]
                .find(cell => cell.id === "answer-best_shrinkage")
                .sharedModel.setSource("best_shrinkage = 4 / 7")"""
        )
        execute_command(page, "docmanager:save")
        run_all(page)
        expect(page.get_by_text("Score so far: 1 of")).to_contain_text(str(directory))

        cell = scroll_to_explorer(page, 1)
        open_gate(cell)
        for _ in range(2):
            cell.get_by_role("slider").first.press("ArrowRight")
        readout = bias_variance.families.picture(order=3).readout
        expect(cell.get_by_role("status")).to_have_text(readout)
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        page.close()


def test_upload_a_table_larger_than_jupyters_usual_limit(browser, tmp_path):
    table = tmp_path / "mine.csv"
    rows = (f"{i % 97},{'ab'[i % 2]},{'x' * 3000}" for i in range(4000))
    table.write_text("\n".join(["<b>size</b>,kind,note", *rows]), encoding="utf-8")
    with start_jupyterlab(tmp_path / "work") as url:
        page = open_notebook(browser, url, "08_your_own_data.ipynb")
        run_all(page)
        cell = scroll_to_explorer(page, 0)
        with page.expect_file_chooser() as chooser:
            cell.get_by_role("button", name="Upload").click()
        chooser.value.set_files(table)
        cell.get_by_label("target").select_option("<b>size</b>")
        expect(cell.locator("canvas").first).to_have_accessible_name(re.compile("<b>size</b>"))
        page.close()
