"""The guards, tried with harmless answers against this test's own files and listener."""

import os
import shutil
import socket
import textwrap

import pytest

from course_lib.checks.key import Status
from course_lib.checks.runner_process import RUNNER_COMMAND
from course_lib.datasets import DATA_DIRECTORY
from course_tools.errors import WorkbookError
from course_tools.grading.sandbox import create_sandbox_command
from course_tools.paths import EXERCISE_DIRECTORY, NOTEBOOK_DIRECTORY
from tests.homework.classroom import (
    PRIVATE,
    RIGHT_ANSWERS,
    create_notebook,
    grade_cells,
    read_grades,
    run_workbook,
    save_notebook,
)

WITHOUT_SIZE_OPTION = """
for argument; do
    [ "$argument" = --size ] && echo "bwrap: Unknown option --size" >&2 && exit 1
done
exec {bwrap} "$@"
"""


def install_fake_bwrap(script, directory, monkeypatch):
    path = directory / "bwrap"
    path.write_text(f"#!/bin/sh\n{script.format(bwrap=shutil.which('bwrap'))}", encoding="utf-8")
    path.chmod(0o755)
    monkeypatch.setenv("PATH", f"{directory}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture(params=["current", "without --size"])
def command(request, sandbox, tmp_path, monkeypatch):
    if request.param == "current":
        return sandbox
    install_fake_bwrap(WITHOUT_SIZE_OPTION, tmp_path, monkeypatch)
    return create_sandbox_command([])


def is_allowed(action, command):
    """Grade an answer that is right provided that action raises no error."""
    answer = f"import os\ndef spread(x):\n{textwrap.indent(action, '    ')}\n    return x.var()"
    verdicts = grade_cells(create_notebook(spread=answer), command=command).verdicts
    return verdicts["spread"].status == Status.RIGHT


def test_ordinary_answers_and_their_libraries_work(command):
    action = """from sklearn import linear_model, model_selection
model_selection.cross_val_score(linear_model.Ridge(), x[:, None], x, cv=2, n_jobs=2)
cl.dataset('penguins').to_csv('scratch')"""
    assert is_allowed(action, command)


def test_there_is_no_network(command):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        action = f"import socket\nsocket.create_connection({listener.getsockname()}, 2).close()"
        assert is_allowed(action, RUNNER_COMMAND) and not is_allowed(action, command)


def test_solutions_other_work_and_the_environment_are_hidden(command, tmp_path, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_SETTING", "1")
    paths = [save_notebook(tmp_path / "other.ipynb", {}), PRIVATE / "05/spread.py"]
    paths += [next(EXERCISE_DIRECTORY.glob("05/*.py")), next(NOTEBOOK_DIRECTORY.glob("checks/*"))]
    actions = [f"open({str(path)!r}).close()" for path in paths]
    for action in [*actions, "os.environ['INSTRUCTORS_SETTING']"]:
        assert is_allowed(action, RUNNER_COMMAND) and not is_allowed(action, command), action


def test_a_private_path_among_visible_files_is_masked(sandbox):
    for path in (DATA_DIRECTORY / "lessons", DATA_DIRECTORY / "lessons/faithful.csv"):
        assert not is_allowed("cl.dataset('faithful')", create_sandbox_command([path]))


def test_no_write_lasts(command, tmp_path):
    trace = tmp_path / "trace"
    is_allowed(f"os.makedirs({str(tmp_path)!r}, exist_ok=True)\nopen({str(trace)!r}, 'w')", command)
    assert not trace.exists()
    assert is_allowed("open('/tmp/shared', 'w')", command)
    assert not is_allowed("open('/tmp/shared')", command)
    assert not is_allowed("assert os.access(os.path.dirname(cl.__file__), os.W_OK)", command)


@pytest.mark.parametrize(
    "action",
    [
        "np.empty(3 * 1024**3, dtype='uint8')",
        "[open(str(i), 'wb').write(bytes(10 * 1024**2)) for i in range(4)]",
        "os.fork() or os._exit(0)",
    ],
)
def test_memory_scratch_space_and_processes_are_limited(command, action):
    assert not is_allowed(action, command)


def test_grading_is_sandboxed_by_default(sandbox, tmp_path):
    trace = tmp_path / "trace"
    notebook = create_notebook(before=[f"open({str(trace)!r}, 'w')"], **RIGHT_ANSWERS)
    path = save_notebook(tmp_path / "in/a.ipynb", notebook)
    run_workbook("grade", path, "--lesson", "05", "--exercises", PRIVATE, "--out", tmp_path / "out")
    assert read_grades(tmp_path / "out")["a"]["score"] == "5" and not trace.exists()


def test_an_apparmor_refusal_gives_the_command_that_cures_it(sandbox, tmp_path, monkeypatch):
    refusal = "echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1"
    install_fake_bwrap(refusal, tmp_path, monkeypatch)
    with pytest.raises(WorkbookError, match="apparmor_parser -r /etc/apparmor.d/bwrap-userns"):
        create_sandbox_command([])


def test_without_a_sandbox_grade_refuses_and_handout_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    path = save_notebook(tmp_path / "a.ipynb", create_notebook())
    result = run_workbook("grade", path, "--lesson", "05", "--out", tmp_path / "out")
    assert (
        result.exit_code == 1 and "bubblewrap" in result.output and "--no-sandbox" in result.output
    )
    result = run_workbook("handout", "05", "--out", tmp_path / "h.zip")
    assert result.exit_code == 0 and "cannot grade" in result.output
