"""An assignment stays gradable after its files change."""

import zipfile

import pytest

from tests.homework.classroom import (
    RIGHT_ANSWERS,
    GradeRun,
    copy_exercises,
    create_notebook,
    replace_text,
    run_workbook,
    save_notebook,
)


@pytest.fixture
def exercises(tmp_path):
    return copy_exercises(tmp_path)


def hand_out(exercises):
    path = exercises.with_name("hw.zip")
    assert run_workbook("handout", "05", "--exercises", exercises, "--out", path).exit_code == 0
    with zipfile.ZipFile(path) as archive:
        return archive.read("hw/notebooks/05_bias_variance.ipynb")


def hand_in(exercises, name, handout, **answers):
    notebook = create_notebook(handout=handout, **RIGHT_ANSWERS | answers)
    return save_notebook(exercises.with_name("in") / f"{name}.ipynb", notebook).parent


def test_edited_removed_and_added_exercises_do_not_change_an_issued_assignment(exercises):
    submissions = hand_in(exercises, "a", hand_out(exercises))
    (exercises / "05/pick.py").rename(exercises / "05/choose.py")
    replace_text(exercises / "05/ratio.py", "8 / 7", "9 / 7")
    replace_text(exercises / "05/middle.py", '"families"', '"a slot that the lesson has lost"')
    run = GradeRun(submissions, exercises=exercises)
    assert (run.rows["a"]["score"], run.rows["a"]["max_score"]) == ("5", "8")
    assert "since: pick, ratio" in run.output and "not handed out: choose" in run.output
    assert GradeRun(submissions, "--current-exercises", exercises=exercises).scores == {"a": "3"}
    assert GradeRun(submissions, exercises=exercises).scores == {"a": "3"}


def test_a_corrected_model_answer_regrades_everyone_and_is_remembered(exercises):
    replace_text(exercises / "05/ratio.py", "answer=8 / 7", "answer=2")
    handout = hand_out(exercises)
    submissions = hand_in(exercises, "a", handout)
    hand_in(exercises, "b", handout, ratio="ratio = 2", pick="pick = 'a'")
    assert GradeRun(submissions, exercises=exercises).scores == {"a": "4", "b": "4"}
    resent = (submissions / "a.ipynb").copy(exercises.with_name("resent.ipynb"))
    assert GradeRun(resent, "--student", "b", exercises=exercises).scores["b"] == "4"
    resent.unlink()
    replace_text(exercises / "05/ratio.py", "answer=2", "answer=8 / 7")
    assert GradeRun(submissions, exercises=exercises).scores == {"a": "5", "b": "5"}
    (exercises / "05/ratio.py").unlink()
    assert GradeRun(submissions, exercises=exercises).scores == {"a": "5", "b": "5"}


def test_each_student_is_graded_on_the_handout_that_they_worked_on(exercises):
    hand_in(exercises, "early", hand_out(exercises))
    replace_text(exercises / "05/ratio.py", "8 / 7", "9 / 7")
    handout = hand_out(exercises)
    hand_in(exercises, "right", handout, ratio="ratio = 9 / 7")
    run = GradeRun(hand_in(exercises, "wrong", handout), exercises=exercises)
    assert run.scores == {"early": "5", "right": "5", "wrong": "4"}
    assert [name for name, row in run.rows.items() if "questions differ" in row["notes"]] == [
        "early"
    ]


def test_points_can_change_and_the_directory_can_move(exercises):
    submissions = hand_in(exercises, "a", hand_out(exercises))
    assert GradeRun(submissions, exercises=exercises).scores == {"a": "5"}
    replace_text(exercises / "05/spread.py", "points=2", "points=4")
    moved = exercises.move(exercises.with_name("moved"))
    assert GradeRun(submissions, exercises=moved).scores == {"a": "7"}
