"""The player in real JupyterLab: its controls, and what happens on the second day."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from course_lib.figures import regression
from course_tools.refresh import KERNEL_SPEC
from tests.browser import (
    execute_command,
    open_gate,
    open_notebook,
    run_all,
    start_jupyterlab,
    wait_until_idle,
)

SETUP = "from course_lib.figures import regression as explore"
STILL_NOTICE = "To move it: Run ▸ Run All Cells."
START_EXPORT = """() => {
    window.open = url => location.assign(url);
    jupyterapp.commands.execute("notebook:export-to-format", { format: "html" });
}"""
COUNT_REQUESTS = """() => {
    window.requests = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
        const text = typeof data === "string" ? data : new TextDecoder().decode(data);
        requests.push(...(text.match(/(?<="purpose":")\\w+/) ?? []));
        send.call(this, data);
    };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    directory = tmp_path_factory.mktemp("mes cours é")
    with start_jupyterlab(directory) as url:
        yield directory, url


def run_notebook(browser, directory, url, name, *sources, **page_options):
    cells = [new_markdown_cell("## Heading\n\nThe mean is $\\frac{1}{N} \\sum x_t$.")]
    cells += map(new_code_cell, [SETUP, *sources])
    nbformat.write(
        new_notebook(cells=cells, metadata={"kernelspec": KERNEL_SPEC}), directory / name
    )
    page = open_notebook(browser, url, name, **page_options)
    run_all(page)
    return page, page.locator(".workbook-explorer").first


@pytest.fixture
def show(browser, server, request):
    pages = []

    def run(*sources, **page_options):
        name = re.sub(r"\W", "", request.node.name) + ".ipynb"
        page, explorer = run_notebook(browser, *server, name, *sources, **page_options)
        pages.append(page)
        return page, explorer

    yield run
    for page in pages:
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.close()


def expect_state(explorer, definition, **values):
    expect(explorer.get_by_role("status")).to_have_text(definition.picture(**values).readout)


def wait_until_sharp(explorer):
    expect(explorer.locator("canvas").first).to_have_js_property("width", 840)


def drag(page, element, dx, dy):
    element.hover()
    box = element.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy, steps=5)
    page.mouse.up()


def test_the_gate_presets_typed_values_play_and_save(show):
    page, explorer = show('explore.polynomial.show(presets=[{"order": 2, "N": 33}])')
    expect(explorer.get_by_role("button", name="Order 3")).to_be_visible()
    expect(explorer.locator("canvas").first).to_be_hidden()
    explorer.get_by_role("button", name="Order 3").click()
    expect(explorer).to_contain_text(regression.polynomial.question.choices["Order 3"])
    explorer.get_by_role("button", name="Step 1").click()
    expect_state(explorer, regression.polynomial, order=2, N=33)

    field = explorer.get_by_label("Type noise σ")
    for text, sigma in [("0.44", 0.4), ("0,2", 0.2), ("abc", 0.2), ("", 0.2), ("99", 0.6)]:
        field.fill(text)
        field.press("Enter")
        expect(field).to_have_value(str(sigma))
        expect_state(explorer, regression.polynomial, order=2, N=33, sigma=sigma)

    explorer.get_by_role("button", name="Play points N").click()
    expect_state(explorer, regression.polynomial, order=2, N=129, sigma=0.6)
    with page.expect_download() as download:
        explorer.get_by_role("button", name="Save picture").click()
    assert download.value.suggested_filename == "polynomial.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    explorer.get_by_role("button", name="New sample").click()
    expect_state(explorer, regression.polynomial, order=2, N=129, sigma=0.6, seed=1)
    explorer.get_by_role("button", name="Reset").click()
    expect_state(explorer, regression.polynomial)


def test_a_handle_follows_the_mouse_and_a_finger(show):
    page, explorer = show("explore.by_hand.show()", has_touch=True)
    open_gate(explorer)
    height = explorer.locator(".axes").first.bounding_box()["height"]
    drag(page, explorer.locator(".handle").first, 0, height / 6.1)  # the axis spans 6.1
    expect_state(explorer, regression.by_hand, w0=1)

    box = explorer.locator(".handle").last.bounding_box()
    touch = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    moved = touch | {"y": touch["y"] - 3 * height / 6.1}
    session = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [touch]), ("touchMove", [moved]), ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect_state(explorer, regression.by_hand, w0=1, w1=1)


def test_an_arrow_key_reaches_the_slider_and_the_save_shortcut_reaches_jupyter(show):
    page, explorer = show("explore.by_hand.show()")
    open_gate(explorer)
    # Notebook 7 looks for shortcuts in the capture phase, before the slider gets the key.
    page.evaluate("""document.addEventListener(
        "keydown", event => jupyterapp.commands.processKeydownEvent(event), true)""")
    slider = explorer.get_by_role("slider").first
    slider.press("ArrowRight")
    expect_state(explorer, regression.by_hand, w1=0.05)
    page.evaluate("""() => jupyterapp.commands.commandExecuted.connect(
        (_, { id }) => { window.hasSaved ||= id === "docmanager:save" })""")
    slider.press("ControlOrMeta+s")
    page.wait_for_function("window.hasSaved", timeout=20_000)


def test_points_are_added_moved_and_deleted_and_read_back(show):
    page, explorer = show(
        "explore.edit_regression.show()",
        "print(*(values.round(1) + 0 for values in explore.edit_regression.data))",
    )
    open_gate(explorer)
    explorer.get_by_role("button", name="Clear").click()
    axes = explorer.locator(".axes")
    box = axes.bounding_box()
    for fraction in (0.25, 0.5, 0.75):
        axes.click(position={"x": fraction * box["width"], "y": box["height"] / 2})
    explorer.locator(".point").first.click()
    drag(page, explorer.locator(".point").first, 0, -box["height"] / 3)
    for _ in range(5):
        explorer.locator(".point").last.press("ArrowDown")
    expect(explorer).to_have_attribute("aria-busy", "false")
    expect(explorer.get_by_role("status")).to_contain_text("on 2 points")
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 3")
    execute_command(page, "notebook:run-cell")
    expect(page.get_by_text("[0.  0.5] [ 2.  -0.6]")).to_be_visible()


def test_prefetching_ends_and_a_cached_move_needs_no_kernel(show):
    page, explorer = show("explore.by_hand.show()")
    open_gate(explorer)
    page.evaluate(COUNT_REQUESTS)
    slider = explorer.get_by_role("slider").first
    slider.press("ArrowRight")
    expect_state(explorer, regression.by_hand, w1=0.05)
    wait_until_sharp(explorer)
    while page.evaluate("requests.splice(0).length"):
        page.wait_for_timeout(2000)
    slider.press("ArrowRight")
    expect_state(explorer, regression.by_hand, w1=0.1)
    wait_until_sharp(explorer)
    requests = page.evaluate("requests")
    assert "idle" in requests and "move" not in requests


@pytest.mark.parametrize("width", [390, 1920])
def test_the_figure_fills_the_screen_and_stays_legible(show, width):
    page, explorer = show("explore.by_hand.show()")
    open_gate(explorer)
    page.set_viewport_size({"width": width, "height": 1080})
    explorer.get_by_role("button", name="Full screen").dispatch_event("click")
    page.wait_for_function("document.fullscreenElement")
    first, second = (canvas.bounding_box() for canvas in explorer.locator("canvas").all())
    assert first["width"] >= 350
    assert second["x"] + second["width"] - first["x"] > 0.9 * width


def test_a_reload_stays_live_and_a_kernel_restart_disables_the_controls(show):
    page, explorer = show("explore.by_hand.show()")
    open_gate(explorer)
    explorer.get_by_role("slider").first.press("End")
    expect_state(explorer, regression.by_hand, w1=1.5)
    wait_until_sharp(explorer)
    execute_command(page, "docmanager:save")
    page.reload()
    expect_state(explorer, regression.by_hand, w1=1.5)
    explorer.get_by_role("slider").first.press("Home")
    expect_state(explorer, regression.by_hand, w1=-0.2)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(explorer.get_by_role("alert")).to_contain_text("The kernel stopped")
    expect(explorer.get_by_role("slider").first).to_be_disabled()
    execute_command(page, "docmanager:save")
    page.reload()
    expect(page.get_by_text(STILL_NOTICE)).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_the_next_day_a_trusted_notebook_shows_and_exports_the_students_picture(browser, tmp_path):
    readout = regression.by_hand.picture(w1=1.5).readout
    with start_jupyterlab(tmp_path) as url:
        page, explorer = run_notebook(browser, tmp_path, url, "a.ipynb", "explore.by_hand.show()")
        open_gate(explorer)
        explorer.get_by_role("slider").first.press("End")
        expect_state(explorer, regression.by_hand, w1=1.5)
        wait_until_sharp(explorer)
        execute_command(page, "docmanager:save")
        page.close()
    with start_jupyterlab(tmp_path) as url:
        page = open_notebook(browser, url, "a.ipynb")
        assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(2).trusted")
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
        expect(page.get_by_text(readout)).to_be_visible()
        expect(page.get_by_text(STILL_NOTICE)).to_have_count(1)
        expect(page.get_by_text("model not found")).to_have_count(0)

        page.evaluate(START_EXPORT)
        with page.expect_download() as download:
            page.get_by_role("button", name="Ok", exact=True).click()  # the default is to sanitise
        download.value.save_as(tmp_path / "a.html")
        run_all(page)
        wait_until_idle(page)
        open_gate(page.locator(".workbook-explorer"))
        page.goto((tmp_path / "a.html").as_uri())
        expect(page.get_by_role("heading", name="Heading")).to_be_visible()
        expect(page.locator("math mfrac")).to_be_visible()
        expect(page.get_by_text(readout)).to_be_visible()
        expect(page.get_by_text(STILL_NOTICE)).to_have_count(0)
        page.close()
