"""Numbers of one's own, and the commands that start and check a private exercise."""

import json
import re
import sys
import zipfile

import numpy as np
import pytest

import course_lib as cl
from course_lib.checks.notebook import Cell, Notebook
from course_tools.assignment import load_assignment
from course_tools.exercise import Number
from course_tools.paths import NOTEBOOK_DIRECTORY
from tests.homework.classroom import (
    GradeRun,
    create_notebook,
    replace_text,
    run_workbook,
    save_notebook,
)


@pytest.fixture
def exercises(tmp_path):
    directory = tmp_path / "private"
    run_workbook("new-exercise", "number", "sem", "--lesson", "5", "--exercises", directory)
    return directory


@pytest.fixture
def handout(exercises, tmp_path, monkeypatch):
    """Return the handout's notebook as text, from inside its directory."""
    run_workbook("handout", "5", "--exercises", exercises, "--out", tmp_path / "hw.zip")
    with zipfile.ZipFile(tmp_path / "hw.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path / "hw/notebooks")
    monkeypatch.setattr("course_lib.checks.homework.display", lambda markdown: print(markdown.data))
    return (tmp_path / "hw/notebooks/05_bias_variance.ipynb").read_text(encoding="utf-8")


def solve(handout, student_id, capsys):
    """Work from the question that this student sees."""
    capsys.readouterr()
    cl.Homework(re.search(r"05-\w{6}", handout)[0], student=student_id).question("sem")
    N, sigma = re.search(r"(\d+) independent .* deviation (\d+)", capsys.readouterr().out).groups()
    return int(sigma) / np.sqrt(int(N))


def hand_in(handout, student_id, answer):
    return create_notebook(
        handout=handout.replace("student=None", f"student={student_id!r}"), sem=f"sem = {answer}"
    )


def test_an_id_selects_the_numbers_and_the_handout_has_no_answer(handout, tmp_path, capsys):
    assert solve(handout, None, capsys) == 0.4
    assert len({solve(handout, f"S{i}", capsys) for i in range(30)}) > 15
    assert solve(handout, " s7 ", capsys) == solve(handout, "S7", capsys)
    assert solve(handout, "0123", capsys) == solve(handout, 123, capsys)
    (key,) = json.loads(next(tmp_path.glob("hw/notebooks/checks/*")).read_bytes())["keys"]
    assert not any(part["expected"] or part["mistakes"] for part in [key, *key["variants"]])


def test_the_grader_uses_the_typed_id_and_flags_each_doubt(handout, exercises, tmp_path, capsys):
    typed_ids = {"right": "s1", "missing": None, "mistyped": "S33", "owner": "S4", "sharer": "S4"}
    for name, student_id in typed_ids.items():
        notebook = hand_in(handout, student_id, solve(handout, student_id, capsys))
        save_notebook(tmp_path / f"work/{name}.ipynb", notebook)
    save_notebook(tmp_path / "work/late.ipynb", hand_in(handout, "S6", 0.4))
    roster = tmp_path / "roster.csv"
    roster.write_text(
        "name,id\n" + "".join(f"{n},S{i}\n" for i, n in enumerate([*typed_ids, "late"], 1)),
        encoding="utf-8",
    )
    run = GradeRun(tmp_path / "work", "--roster", roster, exercises=exercises)
    assert run.scores == dict.fromkeys(typed_ids, "1") | {"late": "0"}
    notes = {name: row["notes"] for name, row in run.rows.items()}
    assert notes["right"] == "" and "no student id" in notes["missing"]
    assert "'S33' is not on their roster row" in notes["mistyped"]
    assert "also in the work of sharer" in notes["owner"]
    assert "right for the default numbers" in notes["late"]

    replace_text(exercises / "05/sem.py", "integers(10, 100)", "integers(100, 999)")
    assert GradeRun(tmp_path / "work", exercises=exercises).scores == run.scores


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('cl.Homework("05-a")', None),
        ('cl.Homework("05-a", student=None)  # replace (None)', ""),
        ("h = cl.Homework(\"05-a\", student = 'ab 1' )", "ab 1"),
        ('cl.Homework("05-a", 123)', "123"),
        ('me = "x9"  # mine\ncl.Homework("05-a",\n  student=me,\n)', "x9"),
    ],
)
def test_the_id_is_read_as_students_type_it(source, expected):
    assert Notebook([Cell("code", source)]).student_id == expected


def test_the_last_cell_finds_the_file_as_vs_code_names_it(handout, tmp_path, monkeypatch, capsys):
    path = save_notebook(tmp_path / "hw/notebooks/mine.ipynb", hand_in(handout, None, 0.4))
    monkeypatch.setattr(sys.modules["__main__"], "__vsc_ipynb_file__", str(path), raising=False)
    cl.Homework(re.search(r"05-\w{6}", handout)[0]).finish()
    output = capsys.readouterr().out
    assert "0.4 is noted" in output and "no student id" in output and str(path) in output


@pytest.mark.parametrize("lesson", ["00", "01", "02", "03", "04", "05", "06"])
def test_every_shipped_number_has_distinct_variants_with_their_own_solutions(lesson):
    assignment = load_assignment(lesson)
    for key in assignment.create_keys(has_variants=True):
        if isinstance(exercise := assignment.exercises[key.name], Number):
            assert len({variant.question for variant in key.variants}) >= 16, key.name
            assert len({round(variant.expected[0], 9) for variant in key.variants}) >= 10, key.name
            fields = exercise.variants(np.random.default_rng(0))
            assert {"alternative", "mistakes", "explanation"} <= fields.keys(), key.name


def test_practice_gives_new_numbers_with_a_check_and_a_solution(monkeypatch, capsys):
    monkeypatch.chdir(NOTEBOOK_DIRECTORY)
    for module in ("homework", "practice"):
        monkeypatch.setattr(f"course_lib.checks.{module}.display", lambda text: print(text.data))
    homework = cl.Homework(load_assignment("04").compute_edition(is_handout=False))
    problem = homework.practice("penalty_from_prior")
    sigma, tau = map(float, re.findall(r"deviation\s+(\d+(?:\.\d+)?)", capsys.readouterr().out))
    problem.check(sigma**2 / tau**2)
    problem.check(sigma / tau)
    problem.solution()
    homework.check("penalty_from_prior", 2.25)
    output = capsys.readouterr().out
    assert output.count("✓") == 2 and "ratio of variances" in output and f"{sigma**2:g}/" in output
    with pytest.raises(ValueError, match="no other numbers"):
        homework.practice("least_squares")


def test_each_new_exercise_works_and_overwrites_nothing(exercises):
    options = "--lesson", "5", "--exercises", exercises
    for kind in ("code", "choice", "written"):
        assert run_workbook("new-exercise", kind, f"my_{kind}", *options).exit_code == 0
    assert "Lesson 05: the model answers pass" in run_workbook("check-exercises", exercises).output
    assert "exists" in run_workbook("new-exercise", "code", "sem", *options).output
    assert "Python name" in run_workbook("new-exercise", "code", "../a", *options).output
    assert "targets" in run_workbook("new-exercise", "code", "b", "--slot", "c", *options).output
    replace_text(exercises / "05/sem.py", "rng.integers(2, 10), N=rng.integers(10, 100)", "2, N=25")
    assert "variants must vary the answer" in run_workbook("check-exercises", exercises).output
