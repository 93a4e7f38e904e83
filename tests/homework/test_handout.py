import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from course_tools.assignment import load_assignment
from course_tools.exercise import Code
from course_tools.paths import find_lesson
from tests.homework.classroom import (
    GradeRun,
    copy_exercises,
    create_notebook,
    read_grades,
    replace_text,
    run_workbook,
    save_notebook,
)
from tests.support import ROOT


def read_members(archive):
    with zipfile.ZipFile(archive) as files:
        for name in files.namelist():
            if name.endswith(".whl"):
                yield from read_members(io.BytesIO(files.read(name)))
            else:
                yield name, files.read(name).decode()


def test_a_handout_holds_no_solution_in_any_form(tmp_path):
    run_workbook(
        "handout", "05", "--exercises", copy_exercises(tmp_path), "--out", tmp_path / "hw.zip"
    )
    files = dict(read_members(tmp_path / "hw.zip"))
    expected = {
        "hw/run.py",
        "hw/notebooks/05_bias_variance.ipynb",
        "course_lib/data/lessons/galton.csv",
    }
    assert expected <= set(files)
    all_text = "\n".join(files.values())
    assert not any(secret in all_text for secret in ("SECRET", "secret_of_spread", "upside down"))
    lesson_text = "".join(text for name, text in files.items() if name.startswith("hw/"))
    assert "1.1428" not in lesson_text and "0.875" not in lesson_text


@pytest.mark.parametrize("lesson", ["01", "02", "03", "04", "05", "06"])
def test_shipped_solutions_are_in_neither_the_check_data_nor_the_library(lesson):
    assignment = load_assignment(lesson)
    library = "".join(p.read_text("utf-8") for p in (ROOT / "course_lib").rglob("*.py"))
    for name, key in assignment.create_check_data(is_handout=True).keys.items():
        if isinstance(assignment.exercises[name], Code):
            assert not key.solution and f"def {name}(" not in library
        else:
            assert not (key.solution or key.expected or key.mistakes)


def test_the_solutions_notebook_gets_full_marks(tmp_path):
    exercises = copy_exercises(tmp_path)
    run_workbook("solutions", "5", "--exercises", exercises, "--out", tmp_path / "model")
    (row,) = GradeRun(tmp_path / "model/05_bias_variance.ipynb", out=tmp_path / "out").rows.values()
    assert (row["score"], row["pending"]) == ("5", "3")


def test_an_instructors_own_files_are_not_replaced(tmp_path):
    for name, command in (("hw.zip", "handout"), ("05_bias_variance.ipynb", "solutions")):
        (tmp_path / name).write_bytes(b"mine")
        output = tmp_path / name if command == "handout" else tmp_path
        assert run_workbook(command, "05", "--out", output).exit_code == 1
        assert (tmp_path / name).read_bytes() == b"mine"


def test_the_teaching_guide_leaves_nothing_for_git_to_stage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / ".gitignore", tmp_path)
    copy_exercises(tmp_path)
    resent = save_notebook(tmp_path / "resent.ipynb", create_notebook(essay="Because."))
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        archive.write(resent, "12345.ipynb")
    (tmp_path / "sheet.csv").write_text("id\n12345\n", encoding="utf-8")
    monkeypatch.setattr("jupyterlab.labapp.main", lambda _arguments: None)
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    commands = [
        shlex.split(line, comments=True)[1:]
        for line in guide.splitlines()
        if line.startswith("workbook ")
    ]
    assert {command[0] for command in commands} >= {"new-exercise", "handout", "grade", "mark"}
    for command in commands:
        result = run_workbook(*command, *["--no-sandbox"] if command[0] == "grade" else [])
        assert result.exit_code == 0, result.output
    monkeypatch.chdir(tmp_path)  # `mark` leaves it
    subprocess.run(["git", "init", "--quiet"], check=True)
    assert subprocess.check_output(["git", "add", "--dry-run", "."]).split() == [
        b"add",
        b"'.gitignore'",
    ]


class EditedLesson:
    """An instructor's copy of lesson 05, with one more cell."""

    def __init__(self, directory, source):
        self.directory = directory
        self.exercises = copy_exercises(directory)
        notebook = nbformat.read(find_lesson("05"), as_version=4)
        notebook.cells.insert(2, nbformat.v4.new_code_cell(source))
        save_notebook(directory / "lessons/05_bias_variance.ipynb", notebook)

    def write(self, name, text):
        (self.directory / name).parent.mkdir(exist_ok=True)
        (self.directory / name).write_text(text, encoding="utf-8")

    def run(self, *arguments):
        command = [sys.executable, "-m", "course_tools", *arguments, "--exercises", "private"]
        environment = os.environ | {"WORKBOOK_LESSONS": str(self.directory / "lessons")}
        return subprocess.run(
            command, cwd=self.directory, env=environment, capture_output=True, text=True
        )


def test_data_files_travel_in_the_handout_and_are_graded_as_handed_out(tmp_path, sandbox):
    source = "import scale\ncity = 'é'\ntop = np.loadtxt(f'data/{city}.txt') * scale.FACTOR"
    lesson = EditedLesson(tmp_path, source)
    lesson.write("lessons/data/é.txt", "4")
    lesson.write("lessons/data/answers.txt", "unread")
    lesson.write("lessons/scale.py", "FACTOR = 2")
    lesson.write("private/05/the bottom.txt", "7")
    replace_text(lesson.exercises / "05/ratio.py", "8 / 7?", "`top` over `the bottom.txt`?")
    assert (
        "data/é.txt, scale.py, the bottom.txt."
        in lesson.run("handout", "5", "--out", "hw.zip").stdout
    )
    files = dict(read_members(tmp_path / "hw.zip"))
    assert files["hw/notebooks/data/é.txt"] == "4" and "unread" not in files.values()
    (check_data,) = [
        json.loads(text) for name, text in files.items() if "notebooks/checks/" in name
    ]
    assert len(check_data["data_files"]) == 3
    handout = files["hw/notebooks/05_bias_variance.ipynb"]
    answer = "ratio = top / np.loadtxt('the bottom.txt')"
    save_notebook(tmp_path / "in/a.ipynb", create_notebook(handout=handout, ratio=answer))
    lesson.write("lessons/data/é.txt", "5")
    result = lesson.run("grade", "in", "--lesson", "5", "--out", "out")
    assert result.returncode == 0, result.stderr
    assert read_grades(tmp_path / "out")["a"]["score"] == "1"


def test_a_lesson_that_reads_outside_its_directory_is_refused(tmp_path):
    lesson = EditedLesson(tmp_path, "np.loadtxt('../rain.txt')")
    lesson.write("rain.txt", "1")
    assert "cannot include" in lesson.run("handout", "5", "--out", "hw.zip").stderr
