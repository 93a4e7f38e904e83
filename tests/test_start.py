import json
import shutil

import pytest

import course_lib as cl
from course_lib.checks.notebook import read_notebook
from course_tools import paths, start
from course_tools.assignment import load_assignment
from course_tools.notebook_builder import Audience, build_lesson_files
from tests.homework.classroom import PRIVATE, run_workbook

LESSON = "05_bias_variance.ipynb"
HANDOUT_FILES = build_lesson_files(
    paths.find_lesson("05"), load_assignment("05", PRIVATE), Audience.HANDOUT
)


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    directory = shutil.copytree(paths.NOTEBOOK_DIRECTORY, tmp_path / "shipped")
    for module in (paths, start):
        monkeypatch.setattr(module, "NOTEBOOK_DIRECTORY", directory)
    return directory


def replace_with_handout(directory):
    shutil.rmtree(directory)
    (directory / "checks").mkdir(parents=True)
    for name, content in HANDOUT_FILES.items():
        (directory / name).write_bytes(content)


def test_only_missing_files_are_copied(shipped, tmp_path):
    directory = tmp_path / "mes cours [été]"
    assert len(start.copy_lessons(directory).messages) == len(list(shipped.glob("0*.ipynb")))
    assert (directory / "glossary.ipynb").exists()
    assert len(list(directory.glob("checks/*"))) == len(list(shipped.glob("checks/*")))
    work = (directory / LESSON).read_bytes().replace(b"best_shrinkage = ...", b"best_shrinkage = 1")
    (directory / LESSON).write_bytes(work)
    (directory / "04_regression.ipynb").unlink()
    assert start.copy_lessons(directory).messages == ["Added 04_regression.ipynb"]
    assert (directory / LESSON).read_bytes() == work


def test_a_corrected_handout_goes_beside_the_students_once(shipped, tmp_path):
    replace_with_handout(shipped)
    start.copy_lessons(directory := tmp_path / "work")
    corrected = json.loads(HANDOUT_FILES[LESSON])
    corrected["metadata"]["workbook"]["version"] = "abc123"
    (shipped / LESSON).write_text(json.dumps(corrected), encoding="utf-8")
    (message,) = start.copy_lessons(directory).messages
    assert "05_bias_variance_version_abc123.ipynb" in message and "hand in either" in message
    assert (directory / LESSON).read_bytes() == HANDOUT_FILES[LESSON]
    assert start.copy_lessons(directory).messages == []


def test_a_handout_opens_its_own_notebook_beside_a_self_study_one(
    shipped, tmp_path, monkeypatch, capsys
):
    start.copy_lessons(directory := tmp_path / "work")
    replace_with_handout(shipped)
    monkeypatch.chdir(directory)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    monkeypatch.setattr("jupyterlab.labapp.main", print)
    first, second = (run_workbook("start", directory).output for _ in range(2))
    (handout,) = directory.glob("05_*_version_*")
    assert f"It is not the assignment: hand in {handout.name}" in first
    assert f"/lab/tree/{handout.name}" in first and f"/lab/tree/{handout.name}" in second
    for path in (directory / LESSON, handout):
        monkeypatch.setenv("JPY_SESSION_NAME", path.name)
        cl.Homework(read_notebook(path.read_bytes()).edition).finish()
        output = capsys.readouterr().out
        assert ("not the assignment" in output) == (path != handout)
        assert ("file to hand in" in output) == (path == handout)


def test_data_files_are_copied_and_never_replace_the_students(shipped, tmp_path):
    (shipped / "rain.csv").write_bytes(b"1")
    start.copy_lessons(directory := tmp_path / "work")
    (shipped / "rain.csv").write_bytes(b"2")
    (message,) = start.copy_lessons(directory).messages
    assert "rain.csv differs" in message and (directory / "rain.csv").read_bytes() == b"1"


def test_a_file_that_is_no_notebook_is_left_alone(shipped, tmp_path):
    (path := tmp_path / "00_start_here.ipynb").write_bytes(b"notes")
    start.copy_lessons(tmp_path)
    assert path.read_bytes() == b"notes" and list(tmp_path.glob("00_start_here_version_*"))
