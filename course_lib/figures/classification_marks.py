"""Lesson 03: the marks and readouts that several classification explorers share."""

from collections.abc import Sequence

import numpy as np

from course_lib.core.discriminants import NormalClasses
from course_lib.core.validation import Array
from course_lib.explorer import Axis, Panel, format_number, style

CORRECT_STYLE = style.Style(style.SKY, alpha=0.5)
MISCLASSIFIED_STYLE = style.Style(style.GREY, alpha=0.35)
MIN_CHARACTER_WIDTH = 0.025  # as a fraction of the panel's width
MAX_SQUARE_SIDE = 0.9


def format_product(*factors: float) -> str:
    """Write out a multiplication, to four significant figures."""
    *terms, result = (
        format_number(float(f"{value:.4g}")) for value in (*factors, np.prod(factors))
    )
    return f"{' × '.join(terms)} = {result}"


def compute_joint(classes: NormalClasses, x: Array | float) -> Array:
    """Return prior times density, with one row for each class."""
    return np.exp(classes.discriminants(x)).T


def draw_class_lines(panel: Panel, x: Array, rows: Array, names: Sequence[str]) -> None:
    for row, line_style, name in zip(rows, style.CLASSES, names, strict=False):
        panel.line(x, row, line_style, name, marks_out_of_range=row.max() > panel.y.high)


def draw_decision_strip(panel: Panel, rule: NormalClasses, names: Sequence[str] = "012") -> None:
    """Draw the class that rule predicts at each x, between the panel's lower limit and y = 0."""
    boundaries, predictions = rule.find_decision_regions()
    edges = np.clip(np.r_[-np.inf, boundaries, np.inf], panel.x.low, panel.x.high)
    character_width = MIN_CHARACTER_WIDTH * (panel.x.high - panel.x.low)
    for low, high, k in zip(edges[:-1], edges[1:], predictions, strict=True):
        panel.band([low, high], panel.y.low, 0.1 * panel.y.low, style.CLASSES[k].but(alpha=0.45))
        if high - low > character_width * (len(names[k]) + 0.7):
            panel.text((low + high) / 2, 0.6 * panel.y.low, names[k])


def create_confusion_panel(
    counts: Array, names: Sequence[str], student_counts: Array | None = None
) -> Panel:
    """Draw each count as a square of proportional area, and student_counts as outlines."""
    last_index = len(names) - 1
    panel = Panel(
        "Confusion matrix of the test set",
        Axis("predicted class", -0.5, last_index + 0.5, ticks=dict(enumerate(names))),
        Axis("true class", -0.5, last_index + 0.5, ticks=dict(enumerate(reversed(names)))),
        square=True,
    )
    rows, columns = np.indices(counts.shape).reshape(2, -1)
    max_count = counts.sum(axis=1).max()

    def compute_corners(matrix: Array) -> tuple[Array, Array]:
        half_sides = MAX_SQUARE_SIDE / 2 * np.sqrt(np.clip(matrix / max_count, 0, 1)).reshape(-1, 1)
        x = columns[:, None] + half_sides * [-1, 1, 1, -1, -1]
        y = last_index - rows[:, None] + half_sides * [-1, -1, 1, 1, -1]
        return x, y

    cell_edges = np.arange(last_index) + 0.5
    panel.vline(cell_edges, style.GUIDE)
    panel.hline(cell_edges, style.GUIDE)
    x, y = compute_corners(counts)
    is_diagonal = rows == columns
    panel.polygon(x[is_diagonal], y[is_diagonal], CORRECT_STYLE, "correct")
    panel.polygon(x[~is_diagonal], y[~is_diagonal], MISCLASSIFIED_STYLE, "misclassified")
    if student_counts is not None:
        panel.line(*compute_corners(student_counts), style.YOURS_OVERLAY.but(width=3), "yours")
    for j, k in np.ndindex(counts.shape):
        panel.text(k, last_index - j, str(counts[j, k]))
        if student_counts is not None and student_counts[j, k] != counts[j, k]:
            panel.text(k, last_index - j - 0.25, f"yours: {student_counts[j, k]:.3g}", style.YOURS)
    return panel
