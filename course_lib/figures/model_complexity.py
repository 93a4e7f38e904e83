"""Lesson 05: VC dimension and minimum description length."""

import math

import numpy as np

from course_lib.core.complexity import (
    Shattering,
    compute_description_length,
    separate_labellings,
)
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Panel,
    Picture,
    Question,
    Slider,
    explorer,
    steps,
    style,
)

from .sine_data import ORDER_AXIS, ORDERS, SIGMA, create_order_slider, draw_one_fit, sample_examples

# No fixed point is at a stop of the sliders, but the first two are collinear with a row of stops.
FIXED_POINTS = np.array([[-0.75, -0.5], [0.75, -0.5], [-0.25, 0.75]])
COORDINATES = steps(-1, 1, 0.5)
PLANE_RADIUS = 1.35
THUMBNAIL_RADIUS = 0.46
PRECISION = 0.1


def _clip_line(w0: float, w: Array) -> Array:
    """Return the two ends of w0 + w.x = 0 within the plane's square. w has length 1."""
    nearest = -w0 * w
    direction = np.array([-w[1], w[0]])
    varies = np.abs(direction) > 1e-9
    limits = (PLANE_RADIUS * np.array([[-1], [1]]) - nearest[varies]) / direction[varies]
    distances = [limits.min(axis=0).max(), limits.max(axis=0).min()]
    return np.clip(nearest + np.outer(distances, direction), -PLANE_RADIUS, PLANE_RADIUS)


def _draw_labellings(X: Array, result: Shattering) -> Panel:
    """Draw a thumbnail of the plane for each labelling, in rows from the top left."""
    column_count = math.ceil(math.sqrt(len(result.labellings)))
    axis = Axis("", 0, column_count, ticks=[])
    panel = Panel("Every labelling of these points", axis, axis, square=True)
    rows, columns = np.divmod(np.arange(len(result.labellings)), column_count)
    centres = np.column_stack([columns + 0.5, column_count - rows - 0.5])[:, None]
    scale = THUMBNAIL_RADIUS / PLANE_RADIUS
    frames = centres + THUMBNAIL_RADIUS * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    panel.line(frames[..., 0], frames[..., 1], style.GUIDE.but(dash="-", width=0.5))
    shaded = frames[~result.is_separable]
    panel.polygon(shaded[..., 0], shaded[..., 1], style.ERROR.but(alpha=0.3), "no line")
    ends = np.array(
        [_clip_line(result.w0[i], result.w[i]) for i in np.flatnonzero(result.is_separable)]
    )
    lines = centres[result.is_separable] + scale * ends
    panel.line(lines[..., 0], lines[..., 1], style.TRUTH.but(dash="-", width=1), "separating line")
    for label in (0, 1):
        x, y = (centres + scale * X)[result.labellings == label].T
        panel.points(x, y, style.CLASSES[label].but(size=4.5), f"class {label}")
    return panel


@explorer(
    Question(
        "Can you place four points so that a line separates the classes for all 16 labellings?",
        {
            "Yes": "Try it. Wherever the points are, at least two labellings have no such line.",
            "No": "Right. It is possible for three points, but never for four.",
        },
    ),
    x2=Slider("last point's x₂", COORDINATES, start=0.5),
    x1=Slider("last point's x₁", COORDINATES, start=0.5),
    point_count=Choice("points", [3, 4]),
)
def shattering(x2: float, x1: float, point_count: int) -> Picture:
    """How many points can lines shatter?"""
    X = np.vstack([FIXED_POINTS[: point_count - 1], [x1, x2]])
    result = separate_labellings(X)
    plane = Panel(
        "Drag the last point",
        Axis("feature x₁", -PLANE_RADIUS, PLANE_RADIUS),
        Axis("feature x₂", -PLANE_RADIUS, PLANE_RADIUS),
        square=True,
    )
    plane.points(X[:, 0], X[:, 1], style.DATA.but(size=8))
    plane.handle("x1", "x2")
    verb = "shatter" if result.is_separable.all() else "do not shatter"
    return Picture(
        [plane, _draw_labellings(X, result)],
        f"A line separates the classes in {result.is_separable.sum()} of the "
        f"{len(result.labellings)} labellings.\nLines {verb} these {point_count} points.",
    )


@explorer(order=create_order_slider(1), N=Slider("points N", [40, 80, 160, 320]))
def description_length(order: int, N: int, seed: int) -> Picture:
    """Which order describes the training set in the fewest bits?"""
    x, y = sample_examples(N, SIGMA, seed)
    length = compute_description_length(x, y, ORDERS, PRECISION)
    total = length.total_bits
    panel = Panel("Description length", ORDER_AXIS, Axis("bits per example", 0, 6))
    panel.bars(ORDERS, length.data_bits / N, 0.8, style.BIAS.but(alpha=0.45), "residuals")
    panel.bars(ORDERS, total / N, 0.8, style.FIT, "weights", bottom=length.data_bits / N)
    panel.hline(total.min() / N, style.TRUTH.but(width=1), "least total")
    panel.vline(order, style.GUIDE)
    panel.handle("order", 5.6)
    return Picture(
        [draw_one_fit(x, y, order), panel],
        f"Order {order}: {length.model_bits[order]:.1f} bits for the weights and "
        f"{length.data_bits[order]:.1f} for the residuals, {total[order]:.1f} in total.\n"
        f"The least total is {total.min():.1f} bits, at order {total.argmin()}.",
    )
