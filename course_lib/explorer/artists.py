"""Turn the marks of a panel into matplotlib artists."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from numpy.typing import NDArray

from .panel import Axis, Kind, Mark, Panel
from .style import Style

MAX_OUT_OF_RANGE_MARKERS = 12
CENTRED_TEXT: dict[str, Any] = {"ha": "center", "va": "center", "size": 9, "parse_math": False}


def create_legend_handle(kind: Kind, style: Style) -> Artist:
    if kind in ("area", "image"):
        return Patch(facecolor=style.colour, alpha=style.alpha, linewidth=0)
    return _create_line(np.empty((0, 2)), kind, style.but(alpha=max(style.alpha, 0.7)))


def create_artists(panel: Panel, ax: Axes) -> Iterator[Artist]:
    """The panel's marks, ready to be drawn on ax but not added to it."""
    for mark in panel.marks:
        if mark.kind == "note":
            yield _create_note(mark.content, ax)
        elif mark.segments.size:
            artist = _create_artist(mark, _clip_to_drawable_range(mark, panel))
            artist.set_transform(ax.transData)
            artist.set_clip_box(ax.bbox.padded(1))
            yield artist
    for mark in panel.marks:
        if mark.marks_out_of_range and mark.segments.size:
            yield from _create_out_of_range_markers(mark, panel, ax)


def _create_artist(mark: Mark, segments: NDArray[np.float64]) -> Artist:
    style = mark.style
    if mark.kind == "text":
        x, y = segments[0, 0]
        return Text(x, y, mark.content, color=style.colour, **CENTRED_TEXT)
    if mark.kind == "image":
        return _create_image(segments, mark.content.ravel(), style)
    if mark.kind == "area":
        codes = mark.content  # path codes, for a region with holes or several parts
        combine_polygons = Path.make_compound_path_from_polys
        path = combine_polygons(segments) if codes is None else Path(segments[0], codes)
        return PathPatch(path, facecolor=style.colour, alpha=style.alpha, linewidth=0)
    if mark.kind == "line" and len(segments) > 1:
        return LineCollection(
            list(segments),
            colors=style.colour,
            linewidths=style.width,
            linestyles=style.dash,
            alpha=style.alpha,
        )
    separators = np.full((len(segments), 1, 2), np.nan)  # NaN separates line segments
    return _create_line(
        np.concatenate([segments, separators], axis=1).reshape(-1, 2)[:-1], mark.kind, style
    )


def _create_image(
    squares: NDArray[np.float64], opacity: NDArray[np.float64], style: Style
) -> PathCollection:
    """Pixels of equal opacity form one path, so that antialiasing leaves no seam between them."""
    levels = np.unique(opacity)
    paths = [Path.make_compound_path_from_polys(squares[opacity == level]) for level in levels]
    return PathCollection(
        paths, facecolors=style.colour, alpha=style.alpha * levels, linewidths=0, snap=False
    )


def _create_line(points: NDArray[np.float64], kind: Kind, style: Style) -> Line2D:
    return Line2D(
        points[:, 0],
        points[:, 1],
        color=style.colour,
        alpha=style.alpha,
        linewidth=style.width,
        linestyle="none" if kind == "points" else style.dash,
        marker="none" if kind == "line" else style.marker,
        markersize=style.size,
        markeredgewidth=1.5 if style.marker in "x+|_" else 0,
    )


def _create_note(text: str, ax: Axes) -> Text:
    box = {"facecolor": "white", "edgecolor": "#999999", "boxstyle": "round,pad=0.6"}
    wrapped = textwrap.fill(text, 36)
    return Text(0.5, 0.5, wrapped, bbox=box, transform=ax.transAxes, **CENTRED_TEXT)


def _clip_to_drawable_range(mark: Mark, panel: Panel) -> NDArray[np.float64]:
    """Clip infinite and huge values to what the renderer's integers can represent."""
    # matplotlib clips lines itself, so they may extend far enough to keep their slope.
    spans = 1e9 if mark.kind in ("line", "curve") else 300

    def get_limits(axis: Axis) -> tuple[float, float]:
        if axis.log:
            return axis.low * 1e-30, axis.high * 1e30
        return axis.low - spans * (axis.high - axis.low), axis.high + spans * (axis.high - axis.low)

    low, high = np.transpose([get_limits(panel.x), get_limits(panel.y)])
    return np.clip(mark.segments, low, high)


def _create_out_of_range_markers(mark: Mark, panel: Panel, ax: Axes) -> Iterator[Artist]:
    """Arrowheads on the edge: for a point outside, or where a line crosses or lies beyond it."""
    low = [panel.x.low, panel.y.low]
    high = [panel.x.high, panel.y.high]
    if ((low <= mark.segments) & (mark.segments <= high)).all():
        return
    to_unit_square = ax.transScale + ax.transLimits
    drawable = _clip_to_drawable_range(mark, panel)
    unit = to_unit_square.transform(drawable.reshape(-1, 2)).reshape(drawable.shape)
    outside = (np.abs(unit - 0.5) > 0.502).any(axis=-1)
    is_marked = outside
    if mark.kind == "line":
        is_next_to_inside = np.zeros_like(outside)
        is_next_to_inside[:, 1:] |= ~outside[:, :-1]
        is_next_to_inside[:, :-1] |= ~outside[:, 1:]
        is_next_to_inside[:, outside.shape[1] // 2] |= outside.all(axis=1)
        is_marked = outside & is_next_to_inside
    elif mark.kind == "area":  # bars: one marker over the middle of each top
        unit = unit[:, 1:3].mean(axis=1)
        is_marked = outside[:, 1:3].all(axis=1)
    positions = unit[is_marked]
    x, y = positions.T
    sides = {"^": y > 1, "v": y < 0, ">": (x > 1) & (abs(y - 0.5) <= 0.5)}
    sides["<"] = (x < 0) & (abs(y - 0.5) <= 0.5)
    for marker, on_side in sides.items():
        if count := int(on_side.sum()):
            edge = np.clip(
                positions[on_side][:: -(-count // MAX_OUT_OF_RANGE_MARKERS)], 0.012, 0.988
            )
            line = _create_line(edge, "points", Style(mark.style.colour, marker=marker, size=6.5))
            line.set(transform=ax.transAxes, markerfacecolor="white", markeredgewidth=1.1)
            yield line
