"""The controls of an explorer. All but Points have few stops, so every state can be tested."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .formatting import format_number
from .panel import Axis

MAX_POINT_COUNT = 200

type Point = tuple[float, float, int]  # the two coordinates, and the index of the class


class Control:
    """A labelled list of values, called stops. start is the initial one, by default the first."""

    def __init__(self, label: str, stops: Iterable[Any], start: Any = None) -> None:
        self.label = label
        self.stops = tuple(stops)
        self.start = self.find_stop(self.stops[0] if start is None else start)

    def find_stop(self, value: Any) -> Any:
        if value not in self.stops:
            raise ValueError(f"{self.label} has no stop at {value!r}: choose from {self.stops}")
        return self.stops[self.stops.index(value)]

    @staticmethod
    def format_stop(stop: Any) -> str:
        return format_number(stop) if isinstance(stop, float) else str(stop)


class Slider(Control):
    """Ordered stops. The axes should not change while it moves.

    It has a play button if playable is true, or if its argument is named N.
    """

    def __init__(
        self, label: str, stops: Iterable[Any], start: Any = None, playable: bool = False
    ) -> None:
        super().__init__(label, stops, start)
        self.playable = playable


class Choice(Control):
    """Named alternatives in a dropdown. Each may have its own axes."""


class Points(Control):
    """Points that the student adds, moves and deletes in the first panel, whose axes are x and y.

    The value is a tuple of (x, y, class index). Without classes, every index is 0.
    """

    def __init__(
        self, x: Axis, y: Axis, start: Iterable[Sequence[float]], classes: Sequence[str] = ()
    ) -> None:
        self.x = x
        self.y = y
        self.classes = classes
        super().__init__("points", [self.find_stop(start)])

    def find_stop(self, value: Any) -> tuple[Point, ...]:
        points = tuple((float(x), float(y), int(rest[0]) if rest else 0) for x, y, *rest in value)
        if len(points) > MAX_POINT_COUNT:
            raise ValueError(f"points may have at most {MAX_POINT_COUNT} rows, got {len(points)}")
        return points

    def to_arrays(self, points: Sequence[Point]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return x and y or, if there are classes, X of shape (N, 2) and the class indices."""
        table = np.reshape(self.find_stop(points), (-1, 3))
        if self.classes:
            return table[:, :2], table[:, 2].astype(int)
        return table[:, 0], table[:, 1]


def steps(first: float, last: float, step: float) -> list[float]:
    """List evenly spaced stops.

    Parameters
    ----------
    first, last : float
        Both are included.
    step : float

    Returns
    -------
    list of float
    """
    return [round(first + i * step, 10) + 0.0 for i in range(round((last - first) / step) + 1)]


def decades(first: int, last: int, zero: bool = False) -> list[float]:
    """List the stops 1, 3, 10, 30, ... of a logarithmic slider.

    Parameters
    ----------
    first, last : int
        The stops run from 10^first to 10^last.
    zero : bool
        Whether a stop at 0 comes first.

    Returns
    -------
    list of float
    """
    stops = [float(f"{digit}e{power}") for power in range(first, last + 1) for digit in (1, 3)]
    return [0.0, *stops[:-1]] if zero else stops[:-1]
