"""One pair of axes as plain data: its marks and its drag handles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from contourpy import contour_generator

from .style import BLACK, Style

Kind = Literal["line", "curve", "points", "area", "image", "text", "note"]


@dataclass(frozen=True)
class Axis:
    """ticks lists the positions to label, or maps each position to its text."""

    label: str
    low: float
    high: float
    log: bool = False
    ticks: Sequence[float] | Mapping[Any, str] | None = None

    def __hash__(self) -> int:
        return hash((self.label, self.low, self.high))

    def to_fraction(self, coordinate: float) -> float:
        """Map low to 0 and high to 1."""
        scale = np.log if self.log else float
        return float((scale(coordinate) - scale(self.low)) / (scale(self.high) - scale(self.low)))

    def to_coordinate(self, fraction: float) -> float:
        if self.log:
            return self.low * (self.high / self.low) ** fraction
        return self.low + fraction * (self.high - self.low)


@dataclass(frozen=True)
class Mark:
    """segments has shape (segments, points, 2): one mark may be several lines or polygons."""

    kind: Kind
    segments: NDArray[np.float64]
    style: Style
    label: str = ""
    content: Any = None
    marks_out_of_range: bool = False


@dataclass(frozen=True)
class Drag:
    """A handle's coordinate that sets a slider. to_coordinate maps each stop to the axis."""

    control: str
    to_coordinate: Callable[[Any], float] = float


@dataclass
class Panel:
    """One pair of axes. Marks are drawn in the order given, and a label adds a legend entry.

    Where a line or point leaves the axes, a small arrowhead on the edge says so. Pass
    marks_out_of_range=False for what is unbounded, such as a boundary or a tail on a log axis.
    """

    title: str
    x: Axis
    y: Axis
    square: bool = False
    marks: list[Mark] = field(default_factory=list)
    handles: list[tuple[Drag | float, Drag | float]] = field(default_factory=list)

    @property
    def summary(self) -> str:
        axes = f": {self.y.label} against {self.x.label}" if self.x.label and self.y.label else ""
        return f"{self.title}{axes}."

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        style: Style,
        label: str = "",
        marks_out_of_range: bool = True,
    ) -> None:
        """One line, or one for each row of x and y."""
        self.marks.append(
            Mark("line", _stack_segments(x, y), style, label, marks_out_of_range=marks_out_of_range)
        )

    def curve(self, x: ArrayLike, y: ArrayLike, style: Style, label: str = "") -> None:
        """A line with a marker at each point."""
        self.marks.append(
            Mark("curve", _stack_segments(x, y), style, label, marks_out_of_range=True)
        )

    def points(self, x: ArrayLike, y: ArrayLike, style: Style, label: str = "") -> None:
        self.marks.append(
            Mark("points", _stack_segments(x, y), style, label, marks_out_of_range=True)
        )

    def vline(self, x: ArrayLike, style: Style, label: str = "") -> None:
        """A vertical line at each x."""
        self.line(np.reshape(x, (-1, 1)), [self.y.low, self.y.high], style, label)

    def hline(self, y: ArrayLike, style: Style, label: str = "") -> None:
        self.line([self.x.low, self.x.high], np.reshape(y, (-1, 1)), style, label)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style, label: str = ""
    ) -> None:
        """Fill between two curves. A style with alpha near 0.3 lets what is behind show."""
        x, low, high = np.broadcast_arrays(x, low, high)
        self.polygon(np.r_[x, x[::-1]], np.r_[low, high[::-1]], style, label)

    def polygon(self, x: ArrayLike, y: ArrayLike, style: Style, label: str = "") -> None:
        self.marks.append(Mark("area", _stack_segments(x, y), style, label))

    def bars(
        self,
        x: ArrayLike,
        top: ArrayLike,
        width: ArrayLike,
        style: Style,
        label: str = "",
        bottom: ArrayLike = 0.0,
    ) -> None:
        """Bars centred on x, from bottom to top. Touching bars make a histogram."""
        x, top, half, bottom = np.broadcast_arrays(x, top, np.divide(width, 2), bottom)
        corners_x = np.stack([x - half, x - half, x + half, x + half], axis=-1)
        corners_y = np.stack([bottom, top, top, bottom], axis=-1)
        self.marks.append(
            Mark("area", _stack_segments(corners_x, corners_y), style, label, None, True)
        )

    def contours(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        levels: ArrayLike,
        style: Style,
        label: str = "",
    ) -> None:
        """The lines on which z, of shape (len(y), len(x)), equals each level."""
        generator = contour_generator(x, y, z, line_type="Separate")
        lines: list[Any] = [line for level in np.ravel(levels) for line in generator.lines(level)]
        longest = max(map(len, lines), default=0)
        segments = [line[np.minimum(np.arange(longest), len(line) - 1)] for line in lines]
        self.marks.append(
            Mark("line", np.reshape(segments, (len(lines), longest, 2)), style, label)
        )

    def regions(
        self, x: ArrayLike, y: ArrayLike, scores: ArrayLike, styles: Sequence[Style]
    ) -> None:
        """Tint each point by the class whose score, of shape (len(y), len(x), K), is highest."""
        scores = np.asarray(scores)
        for k, style in enumerate(styles):
            margin = scores[..., k] - np.delete(scores, k, axis=-1).max(axis=-1)
            generator = contour_generator(x, y, margin, fill_type="ChunkCombinedCode")
            (points,), (codes,) = cast(Any, generator.filled(0, np.inf))
            if points is not None:
                self.marks.append(Mark("area", points[None], style.but(alpha=0.15), content=codes))

    def image(
        self,
        x: tuple[float, float],
        y: tuple[float, float],
        values: ArrayLike,
        style: Style,
        label: str = "",
    ) -> None:
        """A small grid of pixels, from x = (left, right) and y = (bottom, top). Row 0 is on top.

        values has shape (rows, columns), and is clipped to run from 0, which is transparent, to 1,
        which is the style's colour. So signed values are two images, one for each sign.
        """
        opacity = np.clip(np.asarray(values, dtype=float), 0, 1)
        if opacity.ndim != 2 or np.isnan(opacity).any():
            raise ValueError(f"values must be a 2-D array without NaN, got shape {opacity.shape}")
        rows, columns = np.indices(opacity.shape).reshape(2, -1, 1)
        x_edges = np.linspace(x[0], x[1], opacity.shape[1] + 1)
        y_edges = np.linspace(y[1], y[0], opacity.shape[0] + 1)
        corners = _stack_segments(x_edges[columns + [0, 0, 1, 1]], y_edges[rows + [0, 1, 1, 0]])
        self.marks.append(Mark("image", corners, style, label, opacity))

    def text(self, x: float, y: float, text: str, style: Style | None = None) -> None:
        """A short fixed label, centred on (x, y). Numbers that change belong in the readout."""
        self.marks.append(Mark("text", _stack_segments(x, y), style or Style(BLACK), content=text))

    def handle(self, x: str | Drag | float, y: str | Drag | float) -> None:
        """Add a drag handle. A coordinate is a slider's name, a Drag, or a fixed number."""
        x, y = (Drag(value) if isinstance(value, str) else value for value in (x, y))
        self.handles.append((x, y))

    def note(self, text: str) -> None:
        """Say, in the middle of the panel, why there is nothing to draw."""
        self.marks.append(Mark("note", _stack_segments([], []), Style(BLACK), content=text))


def _stack_segments(x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
    segments = np.stack(np.broadcast_arrays(np.atleast_2d(x), y), axis=-1).astype(float)
    if np.isnan(segments).any():
        raise ValueError("a mark holds NaN: leave those points out, or say why with panel.note")
    return segments
