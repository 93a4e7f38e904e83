"""Lessons 04 and 06: explorers in which the student adds, moves and deletes the examples."""

from collections.abc import Sequence

import numpy as np

import course_lib as cl
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Panel,
    Picture,
    Points,
    Question,
    Slider,
    decades,
    explorer,
    format_fixed,
    style,
)
from course_lib.explorer.controls import Point

CURVE_POINTS = Points(
    Axis("input x", -1.05, 1.05),
    Axis("target y", -3, 3),
    start=[
        (-0.9, -0.6),
        (-0.65, 0.8),
        (-0.35, 0.5),
        (-0.1, 0.4),
        (0.2, -0.6),
        (0.5, -0.2),
        (0.7, -0.1),
        (0.9, 1.4),
    ],
)
MOVED_POINTS = [(x, y + 0.5 * (x == -0.1)) for x, y, _ in CURVE_POINTS.start]
CURVE_GRID = np.linspace(-1.05, 1.05, 211)


@explorer(
    order=Slider("order k", range(11), start=3),
    lam=Slider("penalty λ", decades(-5, 2), start=0.01),
    points=CURVE_POINTS,
)
def edit_regression(order: int, lam: float, points: Sequence[Point]) -> Picture:
    """How much does one example change least squares, and ridge regression?"""
    x, y = CURVE_POINTS.to_arrays(points)
    panel = Panel("The points and the fitted polynomial", CURVE_POINTS.x, CURVE_POINTS.y)
    lines = []
    for name, penalty, line_style in (
        ("least squares", 0, style.FIT),
        ("ridge", lam, style.PENALISED),
    ):
        required_count = 1 if penalty else order + 1
        if len(set(x)) < required_count:
            panel.line([], [], line_style, name)
            lines.append(
                f"{name.capitalize()} needs more distinct inputs: at least {required_count}."
            )
            continue
        fit = cl.fit_polynomial(x, y, order, penalty)
        panel.line(CURVE_GRID, fit.predict(CURVE_GRID), line_style, name)
        lines.append(
            f"{name.capitalize()}: SSE = {cl.squared_error(y, fit.predict(x)):.3f} on {len(x)} "
            f"points, and the largest |w| is {np.abs(fit.coef).max():,.1f}."
        )
    panel.points(x, y, style.DATA.but(size=7), "your data")
    return Picture([panel], "\n".join(lines))


CLASS_POINTS = Points(
    Axis("feature x₁", -4, 4),
    Axis("feature x₂", -3, 3),
    start=[
        *[
            (x1, x2, 0)
            for x1, x2 in [
                (-2.6, -1.2),
                (-2, 0.1),
                (-1.5, -0.7),
                (-1, 0.9),
                (-0.4, 0.5),
                (0.6, 1.6),
            ]
        ],
        *[
            (x1, x2, 1)
            for x1, x2 in [
                (-0.8, -1.7),
                (0.2, -0.5),
                (0.7, -1.1),
                (1.3, 0.3),
                (2, -0.1),
                (2.6, 1.2),
            ]
        ],
    ],
    classes=["class 0", "class 1"],
)
X1_GRID = np.linspace(-4, 4, 81)
X2_GRID = np.linspace(-3, 3, 61)
PLANE = np.stack(np.meshgrid(X1_GRID, X2_GRID), axis=-1)
MIN_CLASS_SIZE = 2  # one example has no variance


@explorer(
    Question(
        "You add examples far from both decision boundaries, on their correct side. "
        "Which boundary moves more?",
        {
            "That of naive Bayes": "Yes. Every example counts equally in its class's mean.",
            "That of logistic regression": "Their residuals y − p are almost 0, so they hardly "
            "change its gradient.",
        },
    ),
    lam=Slider("penalty λ of LR", decades(-2, 2), start=0.1),
    variances=Choice("variances of NB", ["shared", "one per class"]),
    points=CLASS_POINTS,
)
def edit_classes(lam: float, variances: str, points: Sequence[Point]) -> Picture:
    """Which examples move the boundary of naive Bayes, and which that of logistic regression?"""
    X, y = CLASS_POINTS.to_arrays(points)
    panel = Panel("Two classes and their decision boundaries", CLASS_POINTS.x, CLASS_POINTS.y)
    for k, name in enumerate(CLASS_POINTS.classes):
        panel.points(X[y == k, 0], X[y == k, 1], style.CLASSES[k].but(size=8), name)
    if np.bincount(y, minlength=2).min() < MIN_CLASS_SIZE:
        return Picture([panel], f"Add at least {MIN_CLASS_SIZE} examples of each class.")
    naive_bayes = cl.fit_gaussian_nb(X, y, shared_variance=variances == "shared")
    logistic = cl.fit_logistic(X, y, lam)

    def draw_boundary(log_odds: Array, line_style: style.Style, label: str) -> None:
        panel.contours(X1_GRID, X2_GRID, log_odds, [0], line_style, label)

    draw_boundary(naive_bayes.discriminants(PLANE) @ [-1, 1], style.NAIVE_BAYES, "naive Bayes")
    draw_boundary(logistic.log_odds(PLANE), style.LOGISTIC, "logistic regression")
    error_counts = [np.sum(model.predict(X) != y) for model in (naive_bayes, logistic)]
    weights = {"logistic regression": logistic.w}
    if variances == "shared":
        weights = {"naive Bayes": naive_bayes.to_logistic().w} | weights
    weight_text = ", ".join(
        f"{name} ({format_fixed(w1)}, {format_fixed(w2)})" for name, (w1, w2) in weights.items()
    )
    return Picture(
        [panel],
        f"Misclassified, of {len(y)} training examples: naive Bayes "
        f"{error_counts[0]}, logistic regression {error_counts[1]}.\n"
        f"Weights (w₁, w₂): {weight_text}.",
    )
