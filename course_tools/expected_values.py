"""Compute what a function exercise expects, and recognise a rounding error in place of 0."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from course_lib.checks.comparison import iterate_numbers
from course_lib.checks.values import Argument, Case, JsonValue, evaluate_answer

MAX_ROUNDING_ERROR = 1e-6
INPUT_PERTURBATION = 1e-13
PERTURBATION_COUNT = 8
MAX_STABLE_CHANGE = 0.01


def compute_expected_values(function: Callable[..., Any], cases: Sequence[Case]) -> list[JsonValue]:
    """Return function's result on each case.

    A tiny result such as a sum of residuals may be a rounding error, which no other method would
    repeat. It becomes 0 if it is unstable when the last digits of the inputs change.
    """
    rng = np.random.default_rng(0)
    values = []
    for case, outcome in zip(cases, evaluate_answer(function, cases), strict=True):
        if outcome.error:
            raise ValueError(f"{function.__name__} raised {outcome.error}")
        value = outcome.value
        if case and any(0 < abs(number) < MAX_ROUNDING_ERROR for number in iterate_numbers(value)):
            perturbed_cases: list[Case] = [
                {name: _perturb(argument, rng) for name, argument in case.items()}
                for _ in range(PERTURBATION_COUNT)
            ]
            for perturbed in evaluate_answer(function, perturbed_cases):
                value = _zero_unstable_values(value, perturbed.value)
        values.append(value)
    return values


def _perturb(value: Argument, rng: np.random.Generator) -> Argument:
    if isinstance(value, list):
        return [_perturb(item, rng) for item in value]
    if isinstance(value, float) and not value.is_integer():  # an integer may be a label
        return value * (1 + INPUT_PERTURBATION * rng.uniform(-1, 1))
    return value


def _zero_unstable_values(value: JsonValue, perturbed: JsonValue) -> JsonValue:
    if isinstance(value, list) and isinstance(perturbed, list) and len(value) == len(perturbed):
        return list(map(_zero_unstable_values, value, perturbed, strict=True))
    if isinstance(value, float) and isinstance(perturbed, float):
        is_tiny = max(abs(value), abs(perturbed)) < MAX_ROUNDING_ERROR
        if is_tiny and abs(value - perturbed) > MAX_STABLE_CHANGE * abs(value):
            return 0.0
    return value
