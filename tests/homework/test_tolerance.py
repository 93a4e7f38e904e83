import numpy as np
import pytest

from course_lib.checks.comparison import Tolerance, compare_values
from course_lib.checks.key import Status
from course_lib.checks.values import evaluate_answer
from course_tools.exercise import Code, Number

TEXT = {"title": "", "slot": "", "points": 1, "statement": "", "hints": [], "explanation": ""}


def is_right(exercise, answer):
    key = exercise.create_key("solution", np.random.default_rng(0))
    return key.evaluate_outcomes(evaluate_answer(answer, key.cases)).status == Status.RIGHT


def create_function_exercise(solution, scale=1):
    return Code(solution=solution, inputs=lambda rng: {"x": scale * rng.random(7)}, **TEXT)


@pytest.mark.parametrize("expected", [1e-30, 1e-12, 0.5**15, -0.3, 7, 1e6])
def test_tolerance_is_relative_at_every_magnitude(expected):
    exercise = Number(answer=expected, **TEXT)
    assert all(is_right(exercise, expected * factor) for factor in (0.996, 1, 1.004))
    assert not any(is_right(exercise, expected * factor) for factor in (0, -1, 0.994, 1.006, 2))


def test_an_expected_zero_accepts_a_rounding_error_only():
    exercise = Number(answer=0, **TEXT)
    assert is_right(exercise, 0) and is_right(exercise, 0.1 + 0.2 - 0.3)
    assert not is_right(exercise, 0.001)


def test_a_tiny_entry_beside_a_large_one_is_still_checked():
    def solution(x):
        return 1e-12 * x[0], 1e6 * x[1]

    exercise = create_function_exercise(solution)
    assert is_right(exercise, lambda x: (x[0] / 1e12, x[1] / 1e-6))
    assert not is_right(exercise, lambda x: (0, 1e6 * x[1]))


@pytest.mark.parametrize("scale", [1e-12, 1, 1e6])
def test_a_rounding_error_in_the_model_answer_counts_as_zero(scale):
    def solution(x):
        return (x - x.mean()).sum(), x.mean()

    exercise = create_function_exercise(solution, scale)
    assert is_right(exercise, lambda x: (0, x.mean()))
    assert is_right(exercise, lambda x: (sum(x[::-1] - sum(x) / 7), x.mean()))
    assert not is_right(exercise, lambda x: (x[0], x.mean()))


def test_a_tiny_probability_may_be_computed_as_a_complement():
    def solution(x):
        return 1 / (1 + np.exp(40 * x)), x

    complement = lambda x: (1 - 1 / (1 + np.exp(-40 * x)), x)  # noqa: E731
    assert is_right(create_function_exercise(solution), complement)


def test_shapes_must_match_apart_from_axes_of_length_one():
    tolerance = Tolerance(1e-4)
    assert compare_values([[1], [2]], [1, 2], tolerance)
    for actual in (1, [1], [1, 1, 1], [[1, 1], [1, 1]]):
        assert not compare_values(actual, [1, 1], tolerance)
