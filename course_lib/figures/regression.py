"""Lesson 04: polynomials, ridge and a wave. The straight lines are in regression_lines."""

from functools import lru_cache

import numpy as np
from numpy.polynomial.polynomial import polyval

import course_lib as cl
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Panel,
    Picture,
    Question,
    Slider,
    StudentFunction,
    decades,
    explorer,
    format_fixed,
    format_number,
    steps,
    style,
)

from .editable_data import MOVED_POINTS, edit_regression
from .regression_lines import around_the_line, by_hand, descent, draw_unit_noise, galton, outlier

__all__ = [
    "MOVED_POINTS",
    "around_the_line",
    "by_hand",
    "descent",
    "edit_regression",
    "galton",
    "local_optimum",
    "outlier",
    "polynomial",
    "ridge",
]

GRID = np.linspace(-1, 1, 151)
SIGMA = 0.3
RIDGE_ORDER = 8
X_AXIS = Axis("input x", -1.05, 1.05)
Y_AXIS = Axis("target y", -1.8, 3)
LAMBDAS = decades(-5, 3, zero=True)


def evaluate_cubic(x: Array) -> Array:
    return -2 * x + x**2 + 3 * x**3


def sample_data(N: int, sigma: float, seed: int) -> tuple[Array, Array]:
    x = np.linspace(-1, 1, N)
    return x, evaluate_cubic(x) + sigma * draw_unit_noise(N, seed)


@explorer(
    Question(
        "Nine noisy points come from a cubic. Which order has the least SSE on those points?",
        {
            "Order 3": "Order 3 is usually nearest the truth, but higher orders have a lower SSE.",
            "Order 8": "Yes. Its nine weights fit all nine points exactly, noise included.",
        },
    ),
    order=Slider("order k", range(11), start=1),
    N=Slider("points N", [5, 9, 17, 33, 65, 129], start=9),
    sigma=Slider("noise σ", steps(0, 0.6, 0.1), start=SIGMA),
)
def polynomial(order: int, N: int, sigma: float, seed: int, yours: StudentFunction) -> Picture:
    """What does each further power of x change?"""
    x, y = sample_data(N, sigma, seed)
    data_panel = Panel("A polynomial fitted to a noisy cubic", X_AXIS, Y_AXIS)
    residual_panel = Panel("The residuals", X_AXIS, Axis("residual y − h(x)", -2.2, 2.2))
    residual_panel.band(
        [X_AXIS.low, X_AXIS.high], -2 * sigma, 2 * sigma, style.NOISE.but(alpha=0.2), "noise ±2σ"
    )
    residual_panel.hline(0, style.GUIDE)
    feedback = ""
    if order >= N:
        data_panel.line([], [], style.FIT, "fit h")
        residual_panel.points([], [], style.DATA, "residuals")
        residual_panel.note(
            f"No single fit: many curves of order {order} pass through all {N} points."
        )
        readout = f"Order {order} has {order + 1} weights, so it needs {order + 1} distinct inputs."
    else:
        fit = cl.fit_polynomial(x, y, order)
        h = fit.predict(x)
        curve = fit.predict(GRID)
        attempt = yours.evaluate(np.vander(x, order + 1, increasing=True), y, expected=fit.coef)
        feedback = attempt.feedback
        if attempt.value is not None:
            data_panel.line(GRID, polyval(GRID, attempt.value), style.YOURS_OVERLAY, "yours")
        data_panel.line(GRID, curve, style.FIT, "fit h")
        residual_panel.points(x, y - h, style.DATA, "residuals")
        readout = (
            f"Order {order}: SSE = {cl.squared_error(y, h):.3f}, and the largest weight has size "
            f"{np.abs(fit.coef).max():.1f}.\n"
            f"At most, the fit is {np.abs(curve - evaluate_cubic(GRID)).max():.2f} from the "
            "true function."
        )
    data_panel.line(GRID, evaluate_cubic(GRID), style.TRUTH, "true f")
    data_panel.points(x, y, style.DATA, "data")
    return Picture([data_panel, residual_panel], readout, feedback)


def compress_weights(w: Array) -> Array:
    """Apply a scale that is linear near 0 and logarithmic far from it, for either sign."""
    return np.arcsinh(2 * w)


WEIGHT_TICKS = {
    float(compress_weights(np.array(w))): format_number(w) for w in (-100, -10, -1, 0, 1, 10, 100)
}
WEIGHT_AXIS = Axis("weight (compressed scale)", -6.6, 6.6, ticks=WEIGHT_TICKS)
# The λ axis is the index of the slider's stop, so that it can include 0.
LAMBDA_TICKS = {LAMBDAS.index(lam): format_number(lam) for lam in (0, 1e-4, 0.01, 1, 100)}
LAMBDA_AXIS = Axis("penalty λ", -0.5, len(LAMBDAS) - 0.5, ticks=LAMBDA_TICKS)


@lru_cache(maxsize=16)
def _compute_weight_paths(N: int, seed: int) -> Array:
    """Row j holds w_j at each stop of λ."""
    x, y = sample_data(N, SIGMA, seed)
    powers = x[:, None] ** np.arange(1, RIDGE_ORDER + 1)
    fits = [cl.fit_linear(powers, y, lam) for lam in LAMBDAS]
    return np.array([[fit.w0, *fit.w] for fit in fits]).T


@explorer(
    Question(
        "As λ grows very large, what does the ridge fit become?",
        {
            "The constant 0": "That would need w₀ = 0, but the intercept is not penalised.",
            "The mean of y": "Yes. Only the intercept remains, and the best constant is the mean.",
            "The true function": "A small λ brings it nearer, but a large one removes the signal "
            "too.",
        },
    ),
    lam=Slider("penalty λ", LAMBDAS, start=0),
    N=Slider("points N", [9, 17, 33, 65, 129]),
)
def ridge(lam: float, N: int, seed: int, yours: StudentFunction) -> Picture:
    """What does a prior on the weights do to the fit?"""
    x, y = sample_data(N, SIGMA, seed)
    paths = _compute_weight_paths(N, seed)
    selected_index = LAMBDAS.index(lam)
    stops = np.arange(len(LAMBDAS))
    w = paths[:, selected_index]
    least_squares, curve = polyval(GRID, paths[:, [0, selected_index]])
    data_panel = Panel(f"Order {RIDGE_ORDER}, with and without the prior", X_AXIS, Y_AXIS)
    data_panel.line(GRID, least_squares, style.FIT.but(width=1.2), "least squares")
    data_panel.line(GRID, evaluate_cubic(GRID), style.TRUTH, "true f")
    attempt = yours.evaluate(np.vander(x, RIDGE_ORDER + 1, increasing=True), y, lam, expected=w)
    if attempt.value is not None:
        data_panel.line(GRID, polyval(GRID, attempt.value), style.YOURS_OVERLAY, "yours")
    data_panel.line(GRID, curve, style.PENALISED.but(width=2.4), "ridge")
    data_panel.points(x, y, style.DATA, "data")
    weights = Panel("The path of each weight", LAMBDA_AXIS, WEIGHT_AXIS)
    taus = np.r_[1e6, SIGMA / np.sqrt(LAMBDAS[1:])]  # no penalty is an infinitely wide prior
    prior = compress_weights(2 * taus)
    weights.band(stops, -prior, prior, style.PENALISED.but(alpha=0.15), "prior ±2τ")
    weights.line(
        stops, compress_weights(paths[1:]), style.PENALISED.but(dash="-", width=1), "w₁ to w₈"
    )
    weights.line(stops, compress_weights(paths[0]), style.RIVAL, "w₀")
    weights.vline(selected_index, style.GUIDE)
    weights.points(selected_index, compress_weights(w[1:]), style.PENALISED.but(size=4))
    prior_text = (
        f"a prior with τ = σ/√λ = {taus[selected_index]:.3g}"
        if lam
        else "no prior: plain least squares"
    )
    sse = cl.squared_error(y, polyval(x, w))
    return Picture(
        [data_panel, weights],
        f"λ = {format_number(lam)} stands for {prior_text}.\n"
        f"SSE = {sse:.3f}, and w₁² + … + w₈² = {w[1:] @ w[1:]:,.2f}. "
        f"At most, the fit is {np.abs(curve - evaluate_cubic(GRID)).max():.2f} from the "
        "true function.",
        attempt.feedback,
    )


FREQUENCY = 3.0
STEP_COUNT = 100
FREQUENCIES = np.linspace(-0.5, 9.5, 201)
TIMES = np.linspace(0, 4, 201)


def evaluate_sinusoid(x: Array, w: Array) -> Array:
    return np.sin(w * x)


def differentiate_sinusoid(x: Array, w: Array) -> Array:
    return (x * np.cos(w * x))[:, None]


@explorer(
    Question(
        "The data follow sin 3x. Will gradient descent from w = 6 reach w = 3?",
        {
            "Yes": "It stops at a local minimum near 6, where the gradient is 0.",
            "No": "Right. It converges to a local minimum near its initial value.",
        },
    ),
    start=Slider("initial w", steps(0.5, 9, 0.5), start=6),
    N=Slider("points N", [17, 33, 65, 129], start=33),
)
def local_optimum(start: float, N: int, seed: int) -> Picture:
    """Does it matter where descent starts?"""
    x = np.linspace(0, 4, N)
    y = np.sin(FREQUENCY * x) + SIGMA * draw_unit_noise(N, seed)
    trajectory = cl.gradient_descent(
        evaluate_sinusoid, differentiate_sinusoid, x, y, [start], 0.1 / N, STEP_COUNT
    )
    path = trajectory.path[:, 0]
    errors = trajectory.sse / N
    data_panel = Panel(
        "The fit where gradient descent ends", Axis("input x", -0.1, 4.1), Axis("target y", -2, 2)
    )
    data_panel.line(TIMES, np.sin(FREQUENCY * TIMES), style.TRUTH, "true sin 3x")
    data_panel.line(TIMES, evaluate_sinusoid(TIMES, path[-1]), style.YOURS, "fit sin wx")
    data_panel.points(x, y, style.DATA, "data")
    error_curve = cl.squared_error(y, evaluate_sinusoid(x, FREQUENCIES[:, None])) / N
    error_panel = Panel(
        "The loss against the weight", Axis("weight w", -0.5, 9.5), Axis("SSE / N", 0, 1.8)
    )
    error_panel.line(FREQUENCIES, error_curve, style.DATA.but(width=1.5), "error")
    error_panel.line(path, errors, style.YOURS.but(width=3))
    error_panel.points(start, errors[0], style.YOURS.but(marker="x", size=8), "start")
    error_panel.points(path[-1], errors[-1], style.YOURS.but(size=7), "end")
    error_panel.handle("start", errors[0])
    return Picture(
        [data_panel, error_panel],
        f"From w = {start:g}, {STEP_COUNT} steps lead to w = {format_fixed(path[-1])}, "
        f"where SSE / N = {errors[-1]:.2f}.\nThe global minimum is near "
        f"w = {FREQUENCIES[error_curve.argmin()]:.1f}, where SSE / N = {error_curve.min():.2f}.",
    )
