"""A handout on a real JupyterHub, on loopback, with two users."""

import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser import execute_command, open_gate, run_all, scroll_to_explorer, wait_until_idle
from tests.conftest import skip_or_fail
from tests.homework.classroom import run_workbook

USERS = ["first", "second"]
STARTUP_TIMEOUT_SECONDS = 120
CONFIGURATION = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/course/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.data_files_path = {share!r} + "hub"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.cmd = [{python!r}, "-m", "jupyterhub.singleuser"]
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.http_timeout = c.Spawner.start_timeout = {timeout}
c.Spawner.environment = dict(
    JUPYTER_PATH={share!r}, JUPYTERLAB_DIR={share!r} + "/lab", JUPYTER_CONFIG_PATH={etc!r}
)
"""


def create_hub_python(directory):
    """Return a Python that has the libraries, as a hub's image would, but not the workbook."""
    venv.create(directory)
    libraries = Path(sysconfig.get_path("purelib", vars={"base": directory}))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not re.search(r"^course_|parametric_workbook|\.pth$", path.name):
            (libraries / path.name).symlink_to(path)
    return directory / "bin/python"


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def start_hub(directory, python):
    ports = [find_free_port() for _ in range(3)]
    share, etc = (f"{sys.prefix}/{name}/jupyter" for name in ("share", "etc"))
    settings = {"homes": str(directory), "python": str(python), "share": share, "etc": etc}
    configuration = CONFIGURATION.format(ports=ports, timeout=STARTUP_TIMEOUT_SECONDS, **settings)
    (directory / "jupyterhub_config.py").write_text(configuration, encoding="utf-8")
    url = f"http://127.0.0.1:{ports[0]}/course"
    with (directory / "hub.log").open("wb") as log:
        hub = subprocess.Popen([python, "-m", "jupyterhub"], cwd=directory, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + STARTUP_TIMEOUT_SECONDS
        while not is_serving(f"{url}/hub/login"):
            assert hub.poll() is None and time.monotonic() < deadline, (
                directory / "hub.log"
            ).read_text(encoding="utf-8")
            time.sleep(0.2)
        yield url
    finally:
        hub.terminate()
        hub.wait()


def is_serving(url):
    with suppress(OSError), urlopen(url, timeout=5):
        return True
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="JupyterHub's local spawner needs Linux")
def test_two_students_install_a_handout_move_a_slider_and_run_the_last_cell(browser, tmp_path):
    if not shutil.which("configurable-http-proxy"):
        skip_or_fail("JupyterHub needs `npm install --global configurable-http-proxy`.")
    run_workbook("handout", "00", "--out", tmp_path / "week1.zip")
    python = create_hub_python(tmp_path / "environment")
    for user in USERS:
        with zipfile.ZipFile(tmp_path / "week1.zip") as archive:
            archive.extractall(tmp_path / user)
        environment = os.environ | {
            "HOME": str(tmp_path / user),
            "PIP_NO_INDEX": "1",
            "PYTHONPATH": "",
        }
        subprocess.run(
            [python, "run.py", "hub"], cwd=tmp_path / user / "week1", env=environment, check=True
        )
    installed = [
        path.name for path in tmp_path.glob("environment/lib/*/site-packages/course_*/**/*")
    ]
    assert "player.js" in installed and not {"exercises", "practice_number.py"} & set(installed)

    with start_hub(tmp_path, python) as url:
        for count, user in enumerate(USERS, start=1):
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            page.set_default_timeout(1000 * STARTUP_TIMEOUT_SECONDS)
            page.goto(f"{url}/hub/user-redirect/lab/tree/parametric-workbook/00_start_here.ipynb")
            page.get_by_label("Username").fill(user)
            page.get_by_label("Username").press("Enter")
            page.wait_for_url(f"{url}/user/{user}/**")
            wait_until_idle(page)
            execute_command(page, "docmanager:save")
            run_all(page)
            expect(page.get_by_text("Score so far:")).to_contain_text(
                str(tmp_path / user), timeout=120_000
            )
            cell = scroll_to_explorer(page, 0)
            open_gate(cell)
            before = cell.get_by_role("status").inner_text()
            for _ in range(count + 1):
                cell.get_by_role("slider").first.press("ArrowRight")
            expect(cell.get_by_role("status")).not_to_have_text(before, timeout=60_000)
            page.close()
