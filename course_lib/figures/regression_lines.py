"""Lesson 04, first half: straight lines, on simulated data and on Galton's families."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import course_lib as cl
from course_lib.core.regression import LinearModel
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Drag,
    Panel,
    Picture,
    Question,
    Slider,
    StudentFunction,
    explorer,
    format_fixed,
    steps,
    style,
)

W0 = 1.0
W1 = 0.8
SIGMA = 0.5
POINT_COUNT = 9
MAX_POINT_COUNT = 129
X_LIMITS = np.array([-0.2, 3.2])
X_AXIS = Axis("input x", *X_LIMITS)
HISTOGRAM_STYLE = style.DATA.but(alpha=0.35)
CONTOUR_STYLE = style.GUIDE.but(dash="-", width=0.7)


def draw_unit_noise(N: int, seed: int) -> Array:
    """Noise for 5, 9, 17, ... evenly spaced inputs. Each N keeps the points of the one before."""
    return cl.normal_draws(seed, MAX_POINT_COUNT)[:: (MAX_POINT_COUNT - 1) // (N - 1)]


def sample_data(N: int, seed: int) -> tuple[Array, Array]:
    x = np.linspace(0, 3, N)
    return x, W0 + W1 * x + SIGMA * draw_unit_noise(N, seed)


def _draw_histogram(panel: Panel, values: Array, width: float, label: str) -> None:
    """Bars whose areas add up to 1, so that a density can be laid over them."""
    bins, counts = np.unique(np.floor(values / width), return_counts=True)
    panel.bars((bins + 0.5) * width, counts / (len(values) * width), width, HISTOGRAM_STYLE, label)


@explorer(
    Question(
        "f is a rising line. As x grows, what happens to p(y | x)?",
        {
            "Only its mean rises": "Yes. Its variance is that of the noise, which is the same at "
            "every x.",
            "Its mean and its variance rise": "The mean does, but this model's noise has the same "
            "variance at every x.",
        },
    ),
    x0=Slider("input x", steps(0, 3, 0.25), start=1),
    sigma=Slider("noise σ", steps(0.3, 0.8, 0.1), start=SIGMA),
    slope=Slider("slope", steps(0, 1.2, 0.4), start=W1),
)
def around_the_line(x0: float, sigma: float, slope: float, seed: int) -> Picture:
    """What does the model say about y, once x is known?"""
    x = np.linspace(0, 3, MAX_POINT_COUNT)
    mean = W0 + slope * x0
    y = W0 + slope * x + sigma * draw_unit_noise(MAX_POINT_COUNT, seed)
    heights = mean + sigma * np.linspace(-3, 3, 61)
    density = cl.normal_density(heights, mean, sigma)
    target = Axis("target y", -2, 6.5)
    scatter_panel = Panel("Targets around a line", Axis("input x", -0.2, 4), target)
    scatter_panel.points(x, y, style.DATA.but(size=3, alpha=0.5), "data")
    scatter_panel.line(X_LIMITS, W0 + slope * X_LIMITS, style.TRUTH, "true f")
    scatter_panel.polygon(
        x0 + 0.7 * density, heights, style.YOURS.but(alpha=0.45), "p(y | x), sideways"
    )
    scatter_panel.vline(x0, style.GUIDE)
    repeated_targets = mean + sigma * cl.normal_draws(seed, 500, stream=2)
    slice_panel = Panel("The slice at your x", target, Axis("density", 0, 1.6))
    _draw_histogram(slice_panel, repeated_targets, 0.2, "500 targets there")
    slice_panel.line(heights, density, style.YOURS, "p(y | x)")
    slice_panel.vline(mean, style.TRUTH, "f(x)")
    scatter_panel.handle("x0", mean)
    return Picture(
        [scatter_panel, slice_panel],
        f"At x = {x0:g} the model gives y the mean {format_fixed(mean)} and the sd {sigma:.2f}.\n"
        f"500 targets there have mean {format_fixed(repeated_targets.mean())} and sd "
        f"{repeated_targets.std():.2f}.",
    )


@explorer(
    Question(
        "If you assume the wrong σ, does maximum likelihood choose another line?",
        {
            "Yes": "It does not: σ scales and shifts L, but its maximum is always at the least "
            "SSE.",
            "No": "Right. The weights enter L only through the SSE, whatever σ is.",
        },
    ),
    w1=Slider("slope w₁", steps(-0.2, 1.5, 0.05), start=0),
    w0=Slider("intercept w₀", steps(0.2, 2, 0.2), start=2),
    sigma=Slider("assumed σ", [0.3, 0.5, 1.0, 2.0], start=SIGMA),
)
def by_hand(w1: float, w0: float, sigma: float, seed: int) -> Picture:
    """Is the line with the least squared error also the most likely one?"""
    x, y = sample_data(POINT_COUNT, seed)
    h = w0 + w1 * x
    best = cl.fit_linear(x, y)
    data_panel = Panel("Your line and its residuals", X_AXIS, Axis("target y", -0.6, 5.5))
    data_panel.line(x[:, None], np.column_stack([y, h]), style.GUIDE.but(width=1.6), "residuals")
    data_panel.line(X_LIMITS, w0 + w1 * X_LIMITS, style.YOURS, "your line h")
    data_panel.points(x, y, style.DATA.but(size=6), "data")

    def compute_scores(predictions: Array) -> tuple[Array, Array]:
        L = cl.normal_log_density(y, predictions, sigma).sum(axis=-1)
        return cl.squared_error(y, predictions), L

    slopes = np.linspace(-0.3, 1.6, 96)
    (all_sse, all_L) = compute_scores(w0 + slopes[:, None] * x)
    (sse, L) = compute_scores(h)
    score_panel = Panel(
        "Every slope, at your intercept", Axis("slope w₁", -0.3, 1.6), Axis("SSE and L", -70, 50)
    )
    score_panel.hline(0, CONTOUR_STYLE)
    score_panel.line(slopes, all_sse, style.DATA, "squared error SSE", marks_out_of_range=False)
    score_panel.line(
        slopes, all_L, style.FIT.but(dash="--"), "log-likelihood L", marks_out_of_range=False
    )
    min_index = all_sse.argmin()
    max_index = all_L.argmax()
    ends = [all_sse[min_index], all_L[max_index]]
    score_panel.points(
        slopes[[min_index, max_index]], ends, style.FIT.but(size=7), "minimum and maximum"
    )
    score_panel.vline(w1, style.GUIDE)
    score_panel.points(w1, [sse, L], style.YOURS, "your line")
    min_sse, max_L = compute_scores(best.predict(x))
    data_panel.handle(0, "w0")
    data_panel.handle(3, Drag("w1", lambda stop: w0 + 3 * stop))
    return Picture(
        [data_panel, score_panel],
        f"Your line: SSE = {sse:.2f} and L = {format_fixed(float(L))}\n"
        f"The best of all lines: SSE = {min_sse:.2f} and L = {format_fixed(float(max_L))}",
    )


STEP_COUNT = 40
COMPARED_STEP_COUNTS = (1, 2, 3, 4, 5, 6, 10, 20, STEP_COUNT)
START = (-1.5, 0.0)
MAX_DRAWN_SSE = 10_000
INTERCEPTS = np.linspace(-2, 4, 61)
SLOPES = np.linspace(-2.2, 3.8, 61)


@lru_cache(maxsize=16)
def _compute_sse_grid(N: int, shift: float, seed: int) -> Array:
    """The SSE of every line on the grid, one row for each slope."""
    x, y = sample_data(N, seed)
    return cl.squared_error(y, INTERCEPTS[:, None] + SLOPES[:, None, None] * (x - shift))


@explorer(
    Question(
        "Does a larger learning rate always reach the minimum in fewer steps?",
        {
            "Yes": "Only up to a point. Raise η, and the steps overshoot until the SSE grows.",
            "No": "Right. Raise η to find where the SSE starts to grow.",
        },
    ),
    eta=Slider("learning rate η", steps(0.002, 0.034, 0.002), start=0.004),
    N=Slider("points N", [POINT_COUNT, 17, 33]),
    inputs=Choice("inputs", ["as measured", "centred"]),
    w0=Slider("initial w₀", steps(-1.5, 3.5, 0.5), start=START[0]),
    w1=Slider("initial w₁", steps(-1.5, 3.5, 0.5), start=START[1]),
)
def descent(
    eta: float, N: int, inputs: str, w0: float, w1: float, seed: int, yours: StudentFunction
) -> Picture:
    """How large a step can gradient descent take?"""
    x, y = sample_data(N, seed)
    shift = x.mean() if inputs == "centred" else 0.0
    D = np.vander(x - shift, 2, increasing=True)
    best = cl.fit_linear(x - shift, y)
    trajectory = cl.gradient_descent(
        lambda D, w: D @ w, lambda D, w: D, D, y, [w0, w1], eta, STEP_COUNT
    )
    min_sse = cl.squared_error(y, best.predict(x - shift))
    limit = cl.largest_stable_step(D)
    axes = Axis("intercept w₀", -2, 4), Axis("slope w₁", -2.2, 3.8)
    contour_panel = Panel("Contours of the SSE", *axes, square=True)
    levels = min_sse + N * (0.5 * np.arange(1, 7) ** 1.4) ** 2
    contour_panel.contours(
        INTERCEPTS, SLOPES, _compute_sse_grid(N, shift, seed), list(levels), CONTOUR_STYLE
    )
    visible_path = trajectory.path[
        trajectory.sse < MAX_DRAWN_SSE
    ]  # later steps would hide the contours
    contour_panel.curve(
        visible_path[:, 0], visible_path[:, 1], style.DATA.but(width=1, size=3), "descent"
    )
    attempts = [
        yours.evaluate(D, y, trajectory.path[0], eta, 0.0, count, expected=trajectory.path[count])
        for count in COMPARED_STEP_COUNTS
        if count < max(len(visible_path), 2)
    ]
    if all(attempt.value is not None for attempt in attempts):
        your_w0, your_w1 = np.transpose([trajectory.path[0], *(a.value for a in attempts)])
        contour_panel.curve(your_w0, your_w1, style.YOURS_OVERLAY, "yours")
    contour_panel.points(w0, w1, style.DATA.but(marker="s", size=7), "start")
    contour_panel.points(best.w0, best.w, style.FIT.but(size=7), "least squares")
    progress = Panel(
        "Step by step", Axis("step", -1, STEP_COUNT + 1), Axis("SSE", 0.2, MAX_DRAWN_SSE, log=True)
    )
    progress.hline(min_sse, style.FIT, "minimum")
    progress.line(np.arange(len(trajectory.sse)), trajectory.sse, style.DATA, "descent")
    if trajectory.diverged:
        outcome = f"The SSE diverged, so descent was stopped after {len(trajectory.sse) - 1} steps."
    else:
        sse = (
            f"{trajectory.sse[-1]:,.2f}"
            if trajectory.sse[-1] < MAX_DRAWN_SSE
            else f"over {MAX_DRAWN_SSE:,}"
        )
        outcome = f"After {STEP_COUNT} steps the SSE is {sse}. The minimum is {min_sse:.2f}."
    conclusion = "below" if eta < limit else "above"
    effect = "descent converges" if eta < limit else "each step overshoots by more than the last"
    contour_panel.handle("w0", "w1")
    return Picture(
        [contour_panel, progress],
        f"{outcome}\nη = {eta:g} is {conclusion} the limit of {limit:.4f}: {effect}.",
        attempts[-1].feedback,
    )


class ErrorMeasure(NamedTuple):
    compute_error: Callable[..., Array]
    fit_constant: Callable[..., Array]
    fit_line: Callable[..., LinearModel]
    axis_limit: float


MEASURES = {
    "squared": ErrorMeasure(cl.squared_error, np.mean, cl.fit_linear, 70),
    "relative squared": ErrorMeasure(cl.relative_squared_error, np.mean, cl.fit_linear, 2),
    "absolute": ErrorMeasure(cl.absolute_error, np.median, cl.fit_least_absolute, 25),
}


@lru_cache(maxsize=8)
def _fit_without_outlier(measure: str, seed: int) -> LinearModel:
    return MEASURES[measure].fit_line(*sample_data(17, seed))


@explorer(
    Question(
        "One target is recorded wrongly. Which loss lets it move the line further?",
        {
            "Squared error": "Yes. Its effect grows with its residual.",
            "Absolute error": "It is squared error, under which a residual twice as large costs "
            "four times as much.",
        },
    ),
    shift=Slider("moved by", steps(-6, 2, 0.5), start=-4),
    measure=Choice("error", MEASURES),
    x0=Slider("the point at x", [0, 0.75, 1.5, 2.25, 3], start=3),
)
def outlier(shift: float, measure: str, x0: float, seed: int) -> Picture:
    """How far can one outlier move the line, under each error?"""
    error, best_constant, best_line, top = MEASURES[measure]
    x, clean = sample_data(17, seed)
    is_outlier = x == x0
    y = clean + shift * is_outlier
    before = _fit_without_outlier(measure, seed)
    after = best_line(x, y)
    data_panel = Panel(f"The line of least {measure} error", X_AXIS, Axis("target y", -6, 6.5))
    data_panel.line(x0, np.r_[clean[is_outlier], y[is_outlier]], style.GUIDE)
    data_panel.points(x[~is_outlier], y[~is_outlier], style.DATA, "data")
    data_panel.line(X_LIMITS, before.predict(X_LIMITS), style.RIVAL, "before")
    data_panel.line(X_LIMITS, after.predict(X_LIMITS), style.FIT, "after")
    data_panel.points(x0, y[is_outlier], style.YOURS.but(size=7), "moved point")
    slopes = np.linspace(-1, 2.5, 71)
    curves = Panel(
        "Every slope, with its best intercept",
        Axis("slope w₁", -1, 2.5),
        Axis(f"{measure} error", 0, top),
    )
    for targets, fit, line_style, label in (
        (clean, before, style.RIVAL, "before"),
        (y, after, style.FIT, "after"),
    ):
        slope_terms = slopes[:, None] * x
        lines = slope_terms + best_constant(targets - slope_terms, axis=1, keepdims=True)
        curves.line(slopes, error(targets, lines), line_style, label, marks_out_of_range=False)
        curves.points(fit.w, error(targets, fit.predict(x)), line_style.but(size=7))
    h = after.predict(x)
    data_panel.handle("x0", Drag("shift", lambda stop: clean[is_outlier][0] + stop))
    return Picture(
        [data_panel, curves],
        f"The move takes the slope from {format_fixed(before.w[0])} to {format_fixed(after.w[0])}, "
        f"and the intercept from {format_fixed(float(before.w0))} to "
        f"{format_fixed(float(after.w0))}.\n"
        f"Errors of the new line: squared {cl.squared_error(y, h):.1f}, relative squared "
        f"{cl.relative_squared_error(y, h):.2f}, absolute {cl.absolute_error(y, h):.1f}",
    )


@lru_cache(maxsize=1)
def _load_heights() -> tuple[Array, Array]:
    """Parents and children, with every woman's height scaled by Galton's 1.08."""
    table = cl.dataset("galton")
    scale = np.where(table["gender"] == "female", 1.08, 1)
    return table["midparentHeight"].to_numpy(), table["childHeight"].to_numpy() * scale


@explorer(
    Question(
        "Parents of 72 inches are well above average. On average, their children are:",
        {
            "Taller still": "They are above average too, but about an inch shorter than their "
            "parents.",
            "Equally tall": "That is the dotted line y = x. The fitted line has a smaller slope.",
            "Shorter": "Yes, by about an inch, though they are still above average.",
        },
    ),
    x0=Slider("parents' height", range(65, 74), start=72),
)
def galton(x0: int) -> Picture:
    """Are real heights normally distributed about a line?"""
    x, y = _load_heights()
    fit = cl.fit_linear(x, y)
    is_in_slice = np.abs(x - x0) <= 1
    ends = np.array([63, 76.5])
    mean = fit.predict(x0)[0]
    sd = np.sqrt(cl.squared_error(y, fit.predict(x)) / len(y))
    child = Axis("child's height (inches)", 59, 80)
    scatter_panel = Panel("Galton's families", Axis("parents' height (inches)", *ends), child)
    scatter_panel.band(
        [x0 - 1, x0 + 1], child.low, child.high, style.YOURS.but(alpha=0.15), "slice"
    )
    scatter_panel.points(x, y, style.DATA.but(size=2.5, alpha=0.4), "children")
    scatter_panel.line(ends, ends, style.RIVAL, "y = x")
    scatter_panel.line(ends, fit.predict(ends), style.FIT, "fit h")
    slice_panel = Panel("Your slice", child, Axis("density", 0, 0.32))
    heights = np.linspace(59, 80, 85)
    _draw_histogram(slice_panel, y[is_in_slice], 1.5, "children")
    slice_panel.line(heights, cl.normal_density(heights, mean, sd), style.FIT, "fitted p(y | x)")
    slice_panel.vline(x0, style.RIVAL, "parents")
    scatter_panel.handle("x0", 78)
    return Picture(
        [scatter_panel, slice_panel],
        f"For parents of {x0} inches the model gives mean {mean:.1f} and sd {sd:.1f}.\n"
        f"The {is_in_slice.sum()} children in the slice have mean {y[is_in_slice].mean():.1f} "
        f"and sd {y[is_in_slice].std():.1f}.",
    )
