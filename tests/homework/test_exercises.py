"""The shipped exercises, and what an instructor is told about an error in their own."""

import json
import shutil

import nbformat
import pytest

from course_lib.checks.grader import grade_notebook
from course_lib.checks.notebook import read_notebook
from course_lib.checks.values import Outcome, evaluate_answer
from course_tools.assignment import load_assignment
from course_tools.exercise import Code, Number
from course_tools.notebook_builder import Audience, build_lesson_files, build_notebook
from course_tools.paths import NOTEBOOK_DIRECTORY, find_lesson, list_lessons
from tests.homework.classroom import PRIVATE, run_workbook

LESSONS = ["01", "02", "03", "04", "05", "06"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_has_six_exercises_of_every_kind(lesson):
    exercises = load_assignment(lesson).exercises.values()
    assert len(exercises) >= 6
    assert {exercise.kind for exercise in exercises} == {"code", "number", "choice", "written"}
    assert all(len(exercise.hints) >= 2 and exercise.explanation for exercise in exercises)


@pytest.mark.parametrize("lesson", LESSONS)
def test_on_unseen_inputs_a_second_solution_passes_and_mistakes_and_constants_fail(lesson):
    assignment = load_assignment(lesson)
    for key in (key for seed in range(1, 9) for key in assignment.create_keys(seed)):
        exercise = assignment.exercises[key.name]
        if isinstance(exercise, Code | Number):
            assert (
                key.evaluate_outcomes(evaluate_answer(exercise.alternative, key.cases)).status
                == "right"
            ), key.name
            for text, wrong in exercise.mistakes.items():
                verdict = key.evaluate_outcomes(evaluate_answer(wrong, key.cases))
                assert (verdict.status, verdict.mistake) == ("wrong", text), key.name
        if isinstance(exercise, Code):
            for constant in (0, key.expected[0]):
                assert key.evaluate_outcomes([Outcome(constant)] * len(key.cases)).status == "wrong"


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_solutions_get_full_marks_and_the_untouched_lesson_none(lesson):
    assignment = load_assignment(lesson)
    keys = assignment.create_keys(seed=99)
    for audience, statuses in (
        (Audience.SOLUTIONS, {"right", "pending"}),
        (Audience.HANDOUT, {"blank"}),
    ):
        text = nbformat.writes(build_notebook(find_lesson(lesson), assignment, audience))
        graded = grade_notebook(read_notebook(text.encode()), keys)
        assert {verdict.status for verdict in graded.verdicts.values()} == statuses
        assert not graded.flags


@pytest.mark.parametrize("path", list_lessons(), ids=lambda path: path.stem)
def test_shipped_exercises_and_check_data_are_current(path):
    """If this fails, run `workbook refresh`."""
    files = build_lesson_files(path, load_assignment(path.name[:2]), Audience.SELF_STUDY)
    fresh, stored = (read_notebook(n) for n in (files.pop(path.name), path.read_bytes()))
    assert [(c.id, c.source) for c in fresh.cells] == [(c.id, c.source) for c in stored.cells]
    assert fresh.version == stored.version
    assert set(NOTEBOOK_DIRECTORY.glob(f"checks/{path.name[:2]}-*")) == {
        NOTEBOOK_DIRECTORY / name for name in files
    }
    for name, text in files.items():
        texts = text, (NOTEBOOK_DIRECTORY / name).read_text(encoding="utf-8")
        numbers = [], []
        shapes = [json.loads(t, parse_float=n.append) for t, n in zip(texts, numbers, strict=True)]
        assert shapes[0] == shapes[1]
        assert list(map(float, numbers[0])) == pytest.approx(
            list(map(float, numbers[1])), nan_ok=True
        )


def test_an_assignment_file_picks_exercises_and_sets_points(tmp_path):
    directory = shutil.copytree(PRIVATE, tmp_path / "set")
    text = "[5]\r\nspread = 10\r\nbest_shrinkage = 0.5\r\n"
    (directory / "assignment.toml").write_bytes(text.encode("utf-8-sig"))
    selected = load_assignment("05", directory).exercises
    assert {name: e.points for name, e in selected.items()} == {"spread": 10, "best_shrinkage": 0.5}


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("05/spread.py", '"targets"', '"target"', "no slot 'target'. Its slots are: targets"),
        ("05/spread.py", "points=2,", "points=2", "SyntaxError"),
        ("05/spread.py", "points=2", "points=-2", "points must be a positive number"),
        ("05/spread.py", "exercise =", "exercice =", "set `exercise`"),
        ("05/spread.py", "ddof=1", "ddof=0", "do not tell this mistake"),
        ("05/spread.py", '{"x":', '{"z":', "arguments of solution"),
        ("05/spread.py", "x.mean()", "x.meen()", "spread raised AttributeError"),
        ("05/middle.py", "np.median(x)", "3", "a constant passes"),
        ("05/middle.py", "np.median(x)", "Code and x[0]", "the solution does not pass"),
        ("05/pick.py", 'answer="b"', 'answer="a"', "each of a, b, c once"),
        ("05/grid.py", "", (PRIVATE / "05/ratio.py").read_text("utf-8"), "uses the name grid"),
        ("assignment.toml", "", "[05]\nspred = 1", "picks spred"),
        ("assignment.toml", "", '[05]\nspread = "1"', "spread must be a positive number"),
        ("assignment.toml", "", "spread = 1", "under a lesson's number"),
    ],
)
def test_an_error_in_a_private_set_is_reported_at_handout_time(tmp_path, file, old, new, message):
    path = shutil.copytree(PRIVATE, tmp_path / "set") / file
    path.write_text(path.read_text("utf-8").replace(old, new) if old else new, encoding="utf-8")
    result = run_workbook(
        "handout", "05", "--exercises", tmp_path / "set", "--out", tmp_path / "h.zip"
    )
    assert result.exit_code == 1 and message in result.output and path.name in result.output
    assert not (tmp_path / "h.zip").exists()
