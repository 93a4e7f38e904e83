"""run.py's decisions, with venv, pip and the final command replaced by a recorder."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.support import ROOT


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Return a function that runs directory/run.py, and returns its steps and any error message."""
    steps = []

    def record_call(command, **_):
        steps.append("venv" if "venv" in command else "workbook")
        if "venv" in command:
            python = Path(command[-1], "Scripts/python.exe" if os.name == "nt" else "bin/python")
            python.parent.mkdir()
            python.touch()
        return 0

    def run(directory, pip=lambda: 0):
        def record_pip(_, arguments):
            steps.append(Path(arguments[-1]).name)
            return pip(), "pip's log"

        main = runpy.run_path(str(directory / "run.py"))["main"]
        main.__globals__["run_pip"] = record_pip
        first_step = len(steps)
        try:
            main(["start"])
        except SystemExit as error:
            steps.append(error.code)
        return steps[first_step:]

    monkeypatch.setattr(subprocess, "call", record_call)
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return run


def create_download(directory, extra_file="pyproject.toml"):
    (directory / "requirements").mkdir(parents=True)
    (directory / "requirements/student.txt").write_bytes(b"numpy==2")
    (directory / extra_file).touch()
    shutil.copy(ROOT / "run.py", directory)
    return directory


def test_it_installs_once_and_again_when_the_pins_change(launch, tmp_path):
    directory = create_download(tmp_path / "é b")
    assert launch(directory) == ["venv", "student.txt", "é b", "workbook"]
    assert launch(directory) == ["workbook"]
    (directory / "requirements/student.txt").write_bytes(b"numpy==3")
    assert launch(directory) == ["student.txt", "workbook"]


def test_an_interrupted_install_starts_afresh_and_a_failed_one_resumes(launch, tmp_path):
    directory = create_download(tmp_path / "a")
    assert "interrupted" in launch(directory, pip=lambda: -9)[-1]
    *steps, message = launch(directory, pip=lambda: 1)
    assert steps == ["venv", "student.txt"] and message.startswith("pip's log")
    assert launch(directory) == ["student.txt", "a", "workbook"]


def test_a_second_launch_waits_for_the_first_install(launch, tmp_path, capsys):
    directory = create_download(tmp_path / "a")
    second_steps = []
    second = threading.Thread(target=lambda: second_steps.extend(launch(directory)))

    def start_second_launch():
        if not second.ident:
            second.start()
            while second.is_alive() and "Waiting" not in capsys.readouterr().out:
                second.join(0.05)
        return 0

    launch(directory, pip=start_second_launch)
    second.join()
    assert "workbook" in second_steps and not {"venv", "student.txt"} & set(second_steps)


def test_handouts_proportion_one_install_and_an_older_one_never_downgrades_it(launch, tmp_path):
    old, new = (f"parametric_workbook-1.{n}.0.post1-py3-none-any.whl" for n in (9, 10))
    first = create_download(tmp_path / "1", old)
    second = create_download(tmp_path / "2", new)
    assert launch(first) == ["venv", "student.txt", old, "workbook"]
    assert launch(second) == [new, "workbook"]
    assert launch(first) == ["workbook"]
    assert os.environ["WORKBOOK_LESSONS"] == str(first / "notebooks")


def test_pip_is_quiet_and_its_log_is_returned(capsys):
    run_pip = runpy.run_path(str(ROOT / "run.py"))["run_pip"]
    run_pip.__globals__["get_python"] = lambda _: sys.executable
    exit_code, log = run_pip(None, ["--no-index", "./missing.whl"])
    assert exit_code and "missing.whl" in log and "missing" not in capsys.readouterr().out


def test_old_python_error_has_instructions(launch, tmp_path, monkeypatch):
    ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 9))
    monkeypatch.setattr(sys, "version_info", (3, 14, 8))
    (message,) = launch(create_download(tmp_path / "a"))
    assert "3.15 or newer" in message and "python.org" in message
