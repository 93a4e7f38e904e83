"""From key press to picture, and frames in a drag, in real JupyterLab and Chromium."""

import math
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from course_lib.explorer import Slider
from course_tools.paths import list_lessons
from course_tools.refresh import KERNEL_SPEC
from tests.browser import (
    launch_chromium,
    open_gate,
    open_notebook,
    run_all,
    scroll_to_explorer,
    start_jupyterlab,
    wait_until_idle,
)
from tests.support import ROOT, find_explorers, list_shown_explorers

from .timing import format_comparison

KEY_PRESS_COUNT = 4
DRAG_SECONDS = 2.0
SECONDS_IN_VIEW = 1.0
HUB_DELAY_MS = 100
SLIDER = ".noUi-handle, input[type=range]"
# A picture has arrived when its image has loaded, or is drawn on a canvas, and a frame begins.
INSTALL_TIMER_SCRIPT = """() => {
    window.pictures = [];
    const arrived = () => requestAnimationFrame(() => pictures.push(performance.now()));
    document.addEventListener("keydown", event => { window.pressed = event.timeStamp }, true);
    let last;
    document.addEventListener("load", ({ target }) => {
        if (target.offsetParent && target.src !== last) arrived();
        last = target.src;
    }, true);
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (image, left, top, ...rest) {
        draw.call(this, image, left, top, ...rest);
        // Neither a second panel nor the workbook's sharp copy is a new picture.
        const isOurs = this.canvas.closest(".workbook-explorer");
        if (!isOurs || (!left && !top && image.width <= 840)) arrived();
    };
}"""
DELAY_MESSAGES_SCRIPT = """delay => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), delay) };
}"""
FRAME_LATENCY_SCRIPT = """async () => {
    const late = performance.now() + 2000;
    while (!pictures.some(time => time > pressed) && performance.now() < late)
        await new Promise(resolve => setTimeout(resolve, 20));
    return pictures.find(time => time > pressed) - pressed;
}"""


def list_lesson_explorers():
    """The names of each lesson's explorers."""
    for path in list_lessons():
        if names := list(filter(get_sliders, list_shown_explorers(path.name[:2]))):
            yield path.stem, names


def get_sliders(name):
    return {n: c for n, c in find_explorers()[name].controls.items() if isinstance(c, Slider)}


def open_explorers(browser, url, directory, method, names):
    setup = (
        f"import sys; sys.path.append({str(ROOT)!r})\nfrom tests.support import find_explorers\n"
    )
    setup += "from benchmarks import peers"
    sources = [setup, *(f"peers.show_with_{method}(find_explorers()[{name!r}])" for name in names)]
    file = f"{method}_{names[0]}_{time.time_ns()}.ipynb"
    notebook = new_notebook(
        cells=list(map(new_code_cell, sources)), metadata={"kernelspec": KERNEL_SPEC}
    )
    nbformat.write(notebook, directory / file)
    page = open_notebook(browser, url, file)
    run_all(page)
    page.wait_for_function(
        f"jupyterapp.shell.currentWidget.model.cells.get({len(names)}).executionCount"
    )
    wait_until_idle(page)
    page.evaluate(INSTALL_TIMER_SCRIPT)
    return page


def press_key(page, key):
    # A realistic key-down duration, during which Playwright sends no messages.
    page.keyboard.press(key, delay=80)
    return page.evaluate(FRAME_LATENCY_SCRIPT) / 1000


def measure_key_presses(page, handle, control):
    """Return the median seconds of a few presses, each to a stop that is not yet visited."""
    index = control.stops.index(control.start)
    remaining = {"ArrowRight": len(control.stops) - 1 - index, "ArrowLeft": index}
    key = max(remaining, key=remaining.get)
    handle.focus()
    times = []
    for _ in range(min(KEY_PRESS_COUNT, remaining[key])):
        time.sleep(0.12)
        times.append(press_key(page, key))
    return median([seconds for seconds in times if not math.isnan(seconds)] or [math.nan])


def measure_drag(page, cell):
    """Return the frames a second while the first slider oscillates."""
    track = cell.locator(".noUi-base, input[type=range]").first
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    cell.locator(SLIDER).first.hover()
    page.mouse.down()
    start = time.perf_counter()
    start_ms = page.evaluate("performance.now()")
    while (elapsed := time.perf_counter() - start) < DRAG_SECONDS:
        position = abs(elapsed * 3 % 2 - 1)
        page.mouse.move(box["x"] + box["width"] * position, box["y"] + box["height"] / 2)
    page.mouse.up()
    end_ms, arrivals = page.evaluate("[performance.now(), pictures]")
    return sum(start_ms < arrival <= end_ms for arrival in arrivals) / (end_ms - start_ms) * 1000


def scroll_into_view(page, position, method):
    cell = scroll_to_explorer(page, position)
    if method == "workbook":
        open_gate(cell)
    time.sleep(SECONDS_IN_VIEW)
    return cell


def measure_explorers(browser, url, directory, method, names):
    """Return a dict of results for each kind of measurement."""
    page = open_explorers(browser, url, directory, method, names)
    results = {"press": {}, "cold": {}, "drag": {}, "hub": {}}
    for position, name in enumerate(names):
        cell = scroll_into_view(page, position, method)
        for index, (label, control) in enumerate(get_sliders(name).items()):
            handle = cell.locator(SLIDER).nth(index)
            results["press"][name, label] = measure_key_presses(page, handle, control)
        # The first slider was not the last to move, so its ends are not prefetched.
        if len(get_sliders(name)) > 1:
            time.sleep(SECONDS_IN_VIEW)
            cell.locator(SLIDER).first.focus()
            results["cold"][name] = press_key(page, "Home")
    results["drag"][names[0]] = measure_drag(page, scroll_into_view(page, 0, method))
    close_page(page)
    page = open_explorers(browser, url, directory, method, names[:1])
    page.evaluate(DELAY_MESSAGES_SCRIPT, HUB_DELAY_MS)
    cell = scroll_into_view(page, 0, method)
    for index, (label, control) in enumerate(get_sliders(names[0]).items()):
        handle = cell.locator(SLIDER).nth(index)
        results["hub"][names[0], label] = measure_key_presses(page, handle, control)
    close_page(page)
    return results


def close_page(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()


def rank_pairs(results, kind):
    """Return (workbook, peer) pairs, in increasing order of peer / workbook."""
    workbook, peer = results["workbook"][kind], results["interact"][kind]
    pairs = [(workbook[key], peer[key]) for key in peer if workbook[key] + peer[key] > 0]
    return sorted(pairs, key=lambda pair: pair[1] / pair[0])


def generate_rows():
    yield "What", "Workbook", "Peer", "Speed-up"
    results = {"workbook": defaultdict(dict), "interact": defaultdict(dict)}
    with (
        tempfile.TemporaryDirectory() as directory,
        start_jupyterlab(directory) as url,
        launch_chromium() as browser,
    ):
        for lesson, names in list_lesson_explorers():
            for method, totals in results.items():
                measured = measure_explorers(browser, url, Path(directory), method, names)
                print(lesson, method, measured, file=sys.stderr, flush=True)
                for kind, values in measured.items():
                    totals[kind] |= values
    for kind, title, quantiles in (
        ("press", "Key press to picture", {"median": 0.5, "10th percentile": 0.1, "lowest": 0}),
        ("cold", "A move with nothing prefetched", {"median": 0.5}),
        ("hub", f"Key press with {HUB_DELAY_MS} ms added to each request", {"median": 0.5}),
    ):
        pairs = rank_pairs(results, kind)
        for rank, quantile in quantiles.items():
            seconds = pairs[int(quantile * len(pairs))]
            yield format_comparison(
                f"{title}: {rank} speed-up of {len(pairs)}", *seconds, "`interact`"
            )
    pairs = rank_pairs(results, "drag")
    rate, peer_rate = pairs[len(pairs) // 2]
    title = f"Frames a second in a drag: median speed-up of {len(pairs)}"
    yield title, f"{rate:.0f}", f"`interact`: {peer_rate:.1f}", f"{rate / peer_rate:.1f}×"
