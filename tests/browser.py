"""Drive a real JupyterLab in Chromium."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=120_000)  # global to the process, so it is set only here
MISSING_CHROMIUM_MESSAGE = (
    "No Chromium was found. Install it (`apt install chromium`, or `python -m playwright install "
    "chromium`), or set CHROMIUM to the path of Chrome."
)
WORKBOOK = (sys.executable, "-m", "course_tools")
SERVER_URL = re.compile(rb"http://127\.0\.0\.1:\d+\S*token=\w+\s")


def find_chromium():
    for name in (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"):
        if name and shutil.which(name):
            return shutil.which(name)
    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


@contextmanager
def launch_chromium():
    path = find_chromium() or sys.exit(MISSING_CHROMIUM_MESSAGE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@contextmanager
def start_jupyterlab(directory, command=(*WORKBOOK, "start")):
    """Start the workbook in directory as a student would, and yield the URL that it prints."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as settings:
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        options = ["--no-browser", "--allow-root", "--expose-app-in-browser"]
        options.append(f"--LabApp.user_settings_dir={settings}")
        log = Path(settings, "log")
        with log.open("wb") as output:
            server = subprocess.Popen(
                [*command, str(directory), *options],
                env=os.environ | dict.fromkeys(private, settings),
                stdout=output,
                stderr=output,
            )
        try:
            while not (url := SERVER_URL.search(log.read_bytes())):
                assert server.poll() is None, log.read_text(encoding="utf-8")
                time.sleep(0.02)
            yield url[0].decode().strip()
        finally:
            server.terminate()
            server.wait()


def open_notebook(browser, url, name, **page_options):
    page = browser.new_page(**{"viewport": {"width": 1280, "height": 900}} | page_options)
    page.set_default_timeout(120_000)
    address, token = re.match(r"(http://[^/]+).*token=(\w+)", url).groups()
    page.goto(f"{address}/lab/tree/{name}?reset&token={token}")
    wait_until_idle(page)
    return page


def wait_until_idle(page):
    page.wait_for_function(
        """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                     ?.kernelDisplayStatus === "idle" """
    )


def execute_command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def run_all(page):
    execute_command(page, "notebook:run-all-cells")


def scroll_to_explorer(page, number):
    """The cell of the notebook's explorer with this number, from 0, scrolled into view."""
    index = page.evaluate(
        """async number => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const hasExplorer = cell => cell.model.outputs?.toJSON().some(output =>
                "application/vnd.jupyter.widget-view+json" in (output.data ?? {}));
            const index = notebook.widgets.indexOf(notebook.widgets.filter(hasExplorer)[number]);
            await notebook.scrollToItem(index, "center");
            return index;
        }""",
        number,
    )
    cell = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
    expect(cell.locator("canvas:visible, img:visible, .gate").first).to_be_visible(timeout=60_000)
    return cell


def open_gate(explorer):
    """Scroll an explorer into view, skip its question if it has one, and wait for its picture."""
    explorer.scroll_into_view_if_needed()
    if explorer.locator(".gate").count():
        explorer.get_by_role("button", name="Skip").click()
    expect(explorer.locator("canvas").first).to_be_visible(timeout=60_000)
