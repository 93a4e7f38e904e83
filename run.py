"""Set up the workbook on first use, then run it.

python run.py            open the lessons in JupyterLab
python run.py test       lint, type check, test, and re-run every notebook
python run.py hub        on a JupyterHub: install a handout into this Python, and copy its lessons
python run.py ARGS...    the same as `workbook ARGS...`
"""

# An older Python 3 must reach the version message, so this file uses no recent syntax.
from __future__ import annotations

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

MIN_PYTHON_VERSION = (3, 15)
LOCK_TIMEOUT_SECONDS = 3600
ROOT = Path(__file__).resolve().parent
PROGRESS_LINE = re.compile(r"(Collecting|Installing|Building) .{0,50}")
SCRIPTS = [
    "course_lib/explorer/player.js",
    "course_tools/marking/marking.js",
    "course_tools/site/warm_ups.js",
]
CHECKS = [
    ["-m", "ruff", "check"],
    ["-m", "ruff", "format", "--check"],
    ["-m", "deno", "lint", *SCRIPTS],
    ["-m", "deno", "fmt", "--check", "--line-width=100", *SCRIPTS],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command as main; main(['--no-logo'])"],
]


class InstallStep(NamedTuple):
    """The step is skipped while its stamp file in the environment holds stamp_content."""

    stamp_name: str
    stamp_content: bytes
    pip_arguments: list[str]


def main(arguments: list[str]) -> int:
    check_python_version()
    command = arguments[0]
    requirements = ROOT / "requirements" / ("test.txt" if command == "test" else "student.txt")
    if not requirements.exists():
        sys.exit(
            f"{requirements} is missing. Unzip the whole folder, and run the run.py inside it."
        )
    wheel = max(ROOT.glob("*.whl"), default=None)  # only a handout has one
    environment = Path.home() / ".parametric-workbook" if wheel else ROOT / ".venv"
    if wheel:
        os.environ["WORKBOOK_LESSONS"] = str(ROOT / "notebooks")
    else:
        os.environ["PYTHONPATH"] = str(ROOT)  # Windows can misread accents in pip's link to it
    if command == "hub":
        return install_on_hub(wheel)
    with lock_environment(environment):
        create_environment(environment)
        for step in list_install_steps(environment, requirements, wheel):
            run_install_step(environment, step)
    if command == "test":
        return run_tests(environment, arguments[1:])
    return run_workbook(environment, arguments)


def install_on_hub(wheel: Path | None) -> int:
    """A hub starts JupyterLab itself, so the handout goes into the Python that is running."""
    if not wheel:
        sys.exit("Run this in an unzipped handout. A full copy of the workbook has the solutions.")
    installed = [d.version for d in metadata.distributions(name="parametric-workbook")]
    if max(map(parse_version, installed), default=[]) < parse_version(wheel.name.split("-")[1]):
        if subprocess.call([sys.executable, "-m", "pip", "install", "--quiet", str(wheel)]):
            sys.exit("pip could not install it. Ask the hub's administrator to run this command.")
        if not installed:
            print("Restart your server once: File > Hub Control Panel > Stop My Server.")
    return subprocess.call([sys.executable, "-P", "-m", "course_tools", "copy"])


def check_python_version() -> None:
    if sys.version_info < MIN_PYTHON_VERSION:
        sys.exit(
            f"The workbook needs Python 3.15 or newer, and this is {sys.version.split()[0]}.\n"
            "Install one from https://www.python.org/downloads/, open a new terminal, and run\n"
            "`python3 run.py` (on Windows, `py run.py`)."
        )


def get_python(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@contextmanager
def lock_environment(environment: Path) -> Iterator[None]:
    """Wait for any other install. SQLite has the standard library's only portable file lock."""
    with closing(sqlite3.connect(f"{environment}.lock", timeout=0)) as connection:
        try:
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            print("Waiting for the install in another terminal to finish.", flush=True)
            connection.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_SECONDS * 1000}")
            connection.execute("BEGIN EXCLUSIVE")
        yield


def create_environment(environment: Path) -> None:
    """Create the environment, unless a complete one exists."""
    if get_python(environment).exists() and not (environment / "unfinished").exists():
        return
    print("Making a Python environment in", environment, flush=True)
    shutil.rmtree(environment, ignore_errors=True)
    environment.mkdir(exist_ok=True)
    (environment / "unfinished").touch()
    if subprocess.call([sys.executable, "-m", "venv", str(environment)]):
        sys.exit("That failed. On Debian or Ubuntu, first run: sudo apt install python3-venv")


def list_install_steps(
    environment: Path, requirements: Path, wheel: Path | None
) -> list[InstallStep]:
    libraries = InstallStep(requirements.name, requirements.read_bytes(), ["-r", str(requirements)])
    if not wheel:
        project = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
        return [libraries, InstallStep("project", project, ["--no-deps", "--editable", str(ROOT)])]
    # All handouts share one environment, and the newest also runs the older ones' notebooks.
    if parse_version(read_stamp(environment / "wheel").decode()) > parse_version(wheel.name):
        return []
    return [
        libraries,
        InstallStep("wheel", wheel.name.encode(), ["--no-deps", "--no-index", str(wheel)]),
    ]


def parse_version(wheel_name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", wheel_name)]


def read_stamp(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def run_install_step(environment: Path, step: InstallStep) -> None:
    if read_stamp(environment / step.stamp_name) == step.stamp_content:
        return
    (environment / "unfinished").touch()
    exit_code, log = run_pip(environment, step.pip_arguments)
    if exit_code < 0:
        sys.exit("The install was interrupted. Run this again to start it afresh.")
    (environment / "unfinished").unlink()
    if exit_code:
        sys.exit(
            f"{log}\nThe install failed, as pip says above. Check your connection and try again."
        )
    (environment / step.stamp_name).write_bytes(step.stamp_content)


def run_pip(environment: Path, arguments: list[str]) -> tuple[int, str]:
    """Run `pip install` behind one progress line. Return its exit code and its output."""
    print("Installing. The first time, this takes a few minutes and the internet.", flush=True)
    python = str(get_python(environment))
    command = [python, "-u", "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    lines = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        for encoded_line in process.stdout or []:
            lines.append(encoded_line.decode(errors="replace"))
            progress = PROGRESS_LINE.match(lines[-1].partition(" (from")[0].strip())
            if progress and sys.stdout.isatty():
                print(f"{progress[0]:70}", end="\r", flush=True)
    if sys.stdout.isatty():
        print(" " * 70, end="\r", flush=True)
    return process.returncode, "".join(lines)


def run_tests(environment: Path, pytest_arguments: list[str]) -> int:
    pytest = ["-m", "pytest", "-n", "2", "--dist", "loadscope", *pytest_arguments]
    for command in [*CHECKS, pytest]:
        if subprocess.call([str(get_python(environment)), *command], cwd=ROOT):
            return 1
    return 0


def run_workbook(environment: Path, arguments: list[str]) -> int:
    python = get_python(environment)
    command = [str(python), "-P", "-m", "course_tools", *arguments]
    if os.name != "nt":
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # JupyterLab handles Ctrl+C
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["start"]))
