"""Skeletons, forbidden libraries, function arguments, and advice on a mistyped answer."""

from dataclasses import replace

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import course_lib as cl
from course_lib.checks.grader import grade_notebook
from course_lib.checks.key import DECIMAL_COMMA_ADVICE, UNQUOTED_LETTER_ADVICE, Key, Kind
from course_lib.checks.notebook import read_notebook
from course_lib.checks.values import evaluate_answer
from course_tools.assignment import load_assignment
from course_tools.exercise import Code, FunctionArgument
from course_tools.paths import NOTEBOOK_DIRECTORY

KEYS = {key.name: key for key in load_assignment("04").create_keys()}


def grade(key, source):
    notebook = read_notebook(nbformat.writes(new_notebook(cells=[new_code_cell(source)])).encode())
    return grade_notebook(notebook, [key]).verdicts[key.name]


@pytest.mark.parametrize(
    ("body", "library"),
    [
        ("return np.linalg.lstsq(D, y)[0]", None),
        ("np.random.default_rng(); return scipy.linalg.lstsq(D, y)[0]", None),
        ("m = cl.fit_linear(D[:, 1:], y); return [m.w0, *m.w]", "course_lib"),
        ("m = alias(D[:, 1:], y); return [m.w0, *m.w]", "course_lib"),
        ("return Model(fit_intercept=False).fit(D, y).coef_", "sklearn"),
    ],
)
def test_the_check_and_the_grader_refuse_a_forbidden_library(body, library):
    key = KEYS["least_squares"]
    source = "import scipy.linalg\nalias = cl.fit_linear\n"
    source += "from sklearn.linear_model import LinearRegression as Model\n" * (
        library == "sklearn"
    )
    source += f"def least_squares(D, y):\n    {body}"
    exec(source, namespace := {"np": np, "cl": cl})
    outcomes = evaluate_answer(namespace[key.name], key.cases, forbidden=key.forbidden)
    for verdict in (key.evaluate_outcomes(outcomes), grade(key, source)):
        assert verdict.status == ("wrong" if library else "right")
        assert not library or f"without {library}" in verdict.message
    assert grade(replace(key, forbidden=[]), source).status == "right"


def apply(estimator, x):
    return estimator(x)


def test_a_function_can_be_an_argument():
    exercise = Code(
        title="",
        slot="",
        points=1,
        statement="",
        hints=[],
        explanation="",
        solution=apply,
        inputs=lambda rng: {
            "estimator": FunctionArgument("lambda x: np.max(x)"),
            "x": rng.random(3),
        },
    )
    key = exercise.create_key("apply", np.random.default_rng(0))
    assert grade(key, "apply = lambda f, x: f(x)").status == "right"
    assert "estimator = lambda x: np.max(x)" in grade(key, "apply = lambda f, x: 0").message


@pytest.mark.parametrize(
    ("name", "text", "phrase"),
    [
        ("how_much_likelier", "2,05", "SyntaxError"),
        ("how_much_likelier", "2,12", DECIMAL_COMMA_ADVICE),
        ("best_slope", "1.2", "too few digits"),
        ("how_much_likelier", "3", "is not right"),
        ("can_be_trapped", "d", UNQUOTED_LETTER_ADVICE),
    ],
)
def test_the_grader_explains_a_mistyped_answer(name, text, phrase):
    assert phrase in grade(KEYS[name], f"{name} = {text}").message


def test_a_cell_that_fails_before_its_check_is_explained():
    sources = [
        "import course_lib as cl\nhomework = cl.Homework('none')\nhomework = cl.Homework('none')",
        'size = 1,05\n\nhomework.check("size", size)',
        'pick = b  # one letter, in quotes\n\nhomework.check("pick", pick)',
        "other = b",
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, sources)))
    NotebookClient(notebook, kernel_name="python3", allow_errors=True).execute(
        cwd=NOTEBOOK_DIRECTORY
    )
    printed = [
        "".join(output.get("text", "") for output in cell.outputs) for cell in notebook.cells
    ]
    assert printed[1:] == [f"✗ {DECIMAL_COMMA_ADVICE}\n", f"✗ {UNQUOTED_LETTER_ADVICE}\n", ""]


def test_a_percentage_in_place_of_a_proportion_is_explained():
    key = Key("recall", "Recall", Kind.NUMBER, 1, [], [None], [0.75], tolerance=1e-3)
    assert "percentage" in grade(key, "recall = 75").message
    assert "percentage" not in grade(key, "recall = 7.5").message
