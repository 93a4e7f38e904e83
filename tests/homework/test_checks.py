"""What a student sees of the homework."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_tools.assignment import load_assignment
from tests.homework.classroom import PRIVATE, RIGHT_ANSWERS, create_notebook, save_notebook


@pytest.fixture
def create_homework(tmp_path, monkeypatch):
    def create(is_handout):
        assignment = load_assignment("05", PRIVATE)
        (tmp_path / "checks").mkdir()
        path = tmp_path / "checks" / f"{assignment.compute_edition(is_handout)}.json"
        path.write_text(assignment.create_check_data(is_handout).to_json(), encoding="utf-8")
        return cl.Homework(path.stem)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("course_lib.checks.homework.display", lambda markdown: print(markdown.data))
    return create


@pytest.mark.parametrize(
    ("name", "answer", "phrases"),
    [
        ("spread", np.var, ["✓"]),
        ("spread", lambda x: [round(float(x.var()), 6)], ["✓"]),
        (
            "spread",
            lambda x: pd.Series(x).var(),
            ["divides by N - 1", "x = [", "expected", "but got"],
        ),
        ("spread", lambda x: x.var() * 1.001, ["✗ With"]),
        ("spread", lambda x: 1 / 0, ["ZeroDivisionError"]),
        ("spread", lambda x: None, ["○"]),
        ("ratio", 1.14, ["✓"]),
        ("ratio", 1.1, ["✗"]),
        ("ratio", 0.875, ["upside down"]),
        ("ratio", "1.14", ["without quotes"]),
        ("pick", " (B)", ["✓"]),
        ("pick", "a", ["the least"]),
        ("pick", ["a", "b"], ["one of a, b, c"]),
        ("pick", ..., ["○"]),
    ],
)
def test_a_check_says_what_is_wrong(create_homework, capsys, name, answer, phrases):
    create_homework(is_handout=False).check(name, answer)
    output = capsys.readouterr().out
    assert all(phrase in output for phrase in phrases), output


def test_a_function_that_is_right_on_only_some_inputs_fails(create_homework, capsys):
    calls = iter(range(6))
    create_homework(is_handout=False).check("spread", lambda x: x.var() + (next(calls) == 5))
    assert "✗" in capsys.readouterr().out


def test_hints_come_one_at_a_time_and_the_solution_on_request(create_homework, capsys):
    homework = create_homework(is_handout=False)
    homework.hint("spread")
    assert "Then square" not in capsys.readouterr().out
    homework.hint("spread")
    homework.solution("spread")
    assert "Hint 2 of 2.** Then square" in (output := capsys.readouterr().out)
    assert "secret_of_spread" in output


def test_a_handout_treats_every_letter_and_number_alike_and_shows_no_solution(
    create_homework, capsys
):
    homework = create_homework(is_handout=True)
    for letter in "abc":
        homework.check("pick", letter)
    for number in (8 / 7, 7 / 8):
        homework.check("ratio", number)
    homework.solution("spread")
    output = capsys.readouterr().out
    assert output.count("marked after you hand in") == 5 and "secret" not in output.lower()


def test_the_closing_cell_grades_the_saved_file(create_homework, tmp_path, monkeypatch, capsys):
    homework = create_homework(is_handout=True)
    answers = RIGHT_ANSWERS | {
        "middle": "def middle(x):\n    return deleted(x)",
        "essay": "Because.",
    }
    path = save_notebook(tmp_path / "my work é.ipynb", create_notebook(**answers))
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))
    homework.finish()
    output = capsys.readouterr().out
    assert "Score so far: 2 of 8, with 5 more" in output and "'deleted' is not defined" in output
    assert output.endswith(f"{path}\n")
    path.rename(tmp_path / "renamed.ipynb")
    homework.finish()
    assert "renamed or moved" in capsys.readouterr().out
