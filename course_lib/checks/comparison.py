"""Compare an answer's value with the expected value."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from .values import JsonValue

# The rounding error of a difference such as 1 - p, relative to its terms.
CANCELLATION_ERROR = 1e-15
# An expected 0 has no magnitude, so its absolute tolerance is this multiple of the relative one.
ZERO_TOLERANCE_FACTOR = 0.01
MAX_INTEGER = 10**300


@dataclass(frozen=True)
class Tolerance:
    """scale is the largest magnitude that the exercise expects, or 1 if that is smaller."""

    relative: float
    scale: float = 1.0

    @classmethod
    def from_expected(cls, expected: JsonValue, relative: float) -> Self:
        magnitudes = [abs(number) for number in iterate_numbers(expected) if math.isfinite(number)]
        return cls(relative, min(max(magnitudes, default=0) or 1, 1))

    def compute_range(self, expected: float) -> tuple[float, float]:
        """Return the ends of the interval that `accepts` tests, apart from cancellation error."""
        if expected == 0:
            margin = self.relative * ZERO_TOLERANCE_FACTOR * self.scale
            return -margin, margin
        ends = expected * (1 - self.relative), expected / (1 - self.relative)
        return min(ends), max(ends)

    def accepts(self, actual: float, expected: float) -> bool:
        if expected == 0:
            return abs(actual) <= self.relative * ZERO_TOLERANCE_FACTOR * self.scale
        absolute = CANCELLATION_ERROR * self.scale
        return math.isclose(actual, expected, rel_tol=self.relative, abs_tol=absolute)


def iterate_numbers(value: JsonValue) -> Iterator[float]:
    if isinstance(value, list):
        for item in value:
            yield from iterate_numbers(item)
    elif isinstance(value, int | float):
        yield value


def compare_values(actual: JsonValue, expected: JsonValue, tolerance: Tolerance) -> bool:
    """Return whether they are equal up to tolerance, letter case and axes of length 1."""
    actual = _squeeze(actual)
    expected = _squeeze(expected)
    if isinstance(expected, list):
        if not isinstance(actual, list) or len(actual) != len(expected):
            return False
        return all(compare_values(a, b, tolerance) for a, b in zip(actual, expected, strict=True))
    if isinstance(expected, str):
        return isinstance(actual, str) and _normalize_text(actual) == _normalize_text(expected)
    if expected is None or not isinstance(actual, int | float):
        return False
    if isinstance(actual, int) and abs(actual) > MAX_INTEGER:  # float(actual) would overflow
        return False
    return tolerance.accepts(actual, expected)


def _squeeze(value: JsonValue) -> JsonValue:
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    return value


def _normalize_text(text: str) -> str:
    return text.strip(" ().").lower()
