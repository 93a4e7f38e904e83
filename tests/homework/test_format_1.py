"""Files that release 1.0.0 stored still open whole."""

import shutil

import pytest

import course_lib as cl
from tests.homework.classroom import GradeRun, read_grades, replace_text
from tests.support import ROOT


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "tests/data/format_1", tmp_path / "course")


def grade_stored(stored, *options, path="submissions"):
    return GradeRun(stored / path, *options, out=stored / "grades", exercises=stored / "private")


@pytest.mark.parametrize("has_roster", [False, True])
def test_a_gradebook_keeps_all_but_the_score_that_was_wrong(stored, has_roster):
    expected = {student: row["score"] for student, row in read_grades(stored / "grades").items()}
    expected["two (102)"] = "4.05"  # 0 no longer passes for 0.5**15
    kept = {name: (stored / name).read_bytes() for name in ("marks-05.xlsx", "marks-05.seed")}
    for _ in range(2):
        run = grade_stored(stored, *["--roster", stored / "roster.csv"] if has_roster else [])
        assert run.scores == expected
        assert "not used" not in run.output and "kept as a resubmission's" in run.output
    assert kept == {name: (stored / name).read_bytes() for name in kept}
    assert "Say why." in next(run.directory.glob("feedback/one*")).read_text(encoding="utf-8")
    assert grade_stored(stored, "--student", "103").scores["three (103)"] == "1"


def test_the_first_run_may_be_a_resubmission(stored):
    run = grade_stored(stored, "--student", "105", path="student/05_bias_variance.ipynb")
    assert (run.scores["Five (105)"], run.scores["one (101)"]) == ("6", "8")
    assert grade_stored(stored).scores == run.scores | {"two (102)": "4.05"}


def test_a_corrected_model_answer_applies_to_a_migrated_gradebook(stored):
    replace_text(stored / "private/05/ratio.py", "answer=8 / 7", "answer=2")
    assert grade_stored(stored).scores["one (101)"] == "7"


def test_a_sheet_and_a_seed_alone_rebuild_the_gradebook(stored):
    shutil.rmtree(stored / "grades")
    assert grade_stored(stored).scores["one (101)"] == "8"


def test_forgetting_the_private_set_is_refused(stored):
    run = GradeRun(stored / "submissions", out=stored / "grades", exercises=None)
    assert "--exercises" in run.error


def test_a_gradebook_of_the_shipped_set_keeps_its_exercises_and_scores(stored):
    expected = read_grades(stored / "shipped/grades")
    run = GradeRun(stored / "shipped/submissions", out=stored / "shipped/grades", exercises=None)
    assert run.rows == expected


def test_a_worked_notebook_is_checked_with_its_own_check_data(stored, monkeypatch, capsys):
    monkeypatch.chdir(stored / "student")
    monkeypatch.setenv("JPY_SESSION_NAME", "05_bias_variance.ipynb")
    homework = cl.Homework("05-d8b00e")
    homework.check("ratio", 7 / 8)
    homework.finish()
    output = capsys.readouterr().out
    assert "upside down" in output and "Score so far: 3 of 9, with 6 more" in output
