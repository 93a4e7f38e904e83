"""Lesson 05: training sets from a noisy sine, and what several explorers compute or draw."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.decomposition import Decomposition
from course_lib.core.validation import Array
from course_lib.explorer import Axis, Panel, Slider, style
from course_lib.explorer.student_function import Attempt

GRID = np.linspace(-1, 1, 101)
ORDERS = np.arange(13)
SIGMA = 0.3
RANDOM = "drawn from p(x)"
FIXED = "fixed grid"
MAX_POINT_COUNT = 257
SET_COUNT = 200

X_AXIS = Axis("input x", -1.05, 1.05)
Y_AXIS = Axis("target y", -2.2, 2.2)
ORDER_AXIS = Axis("polynomial order k", -0.6, 12.6, ticks=range(0, 13, 2))
ERROR_AXIS = Axis("mean squared error", -0.01, 0.8)


def create_order_slider(start: int) -> Slider:
    return Slider("order k", ORDERS.tolist(), start)


def f(x: Array) -> Array:
    return np.sin(np.pi * x)


def sample_examples(
    N: int, sigma: float, seed: int, sets: int | None = None, stream: int = 0
) -> tuple[Array, Array]:
    """Draw N independent examples from p(x, y), or that many for each of several sets."""
    x = 2 * cl.uniform_draws(seed, N, sets, stream + 1) - 1
    return x, f(x) + sigma * cl.normal_draws(seed, N, sets, stream)


@lru_cache(maxsize=4)
def _draw_unit_noise(seed: int) -> Array:
    return cl.normal_draws(seed, MAX_POINT_COUNT, SET_COUNT)


@lru_cache(maxsize=4)
def sample_training_sets(
    N: int, sigma: float, seed: int, inputs: str = FIXED
) -> tuple[Array, Array]:
    """Return x and y, with one row for each of SET_COUNT sets. Fixed inputs have shape (N,)."""
    if inputs == RANDOM:
        return sample_examples(N, sigma, seed, SET_COUNT)
    x = np.linspace(-1, 1, N)
    return x, f(x) + sigma * _draw_unit_noise(seed)[:, :: (MAX_POINT_COUNT - 1) // (N - 1)]


def select_sets(x: Array, y: Array, set_count: int) -> tuple[Array, Array]:
    """Return the first set_count training sets, with one row of inputs for each."""
    return np.broadcast_to(x, y.shape)[:set_count], y[:set_count]


@lru_cache(maxsize=16)
def simulate_decomposition(N: int, sigma: float, seed: int, inputs: str) -> Decomposition:
    return cl.bias_variance(*sample_training_sets(N, sigma, seed, inputs), f, GRID, ORDERS[:N])


@lru_cache(maxsize=256)
def decompose_at_unit_noise(N: int, order: int, lam: float) -> Decomposition:
    return cl.exact_bias_variance(np.linspace(-1, 1, N), f, 1.0, GRID, [order], lam)


def compute_exact_decomposition(
    N: int, sigma: float, models: list[tuple[int, float]]
) -> tuple[Array, Array]:
    """Bias^2 and variance of each (order, lam). The noise scales only the second."""
    decompositions = [decompose_at_unit_noise(N, order, lam) for order, lam in models]
    bias2, variance = np.array(
        [(decomposition.bias2[0], decomposition.variance[0]) for decomposition in decompositions]
    ).T
    return bias2, sigma**2 * variance


def decompose_orders(N: int, sigma: float, seed: int, inputs: str) -> tuple[Array, Array]:
    """Return bias^2 and variance of each order below N: exact for fixed inputs, else simulated."""
    if inputs == FIXED:
        return compute_exact_decomposition(N, sigma, [(int(k), 0.0) for k in ORDERS[:N]])
    simulated = simulate_decomposition(N, sigma, seed, inputs)
    return simulated.bias2.clip(0), simulated.variance


def draw_one_fit(x: Array, y: Array, order: int) -> Panel:
    panel = Panel("One training set and its fit", X_AXIS, Y_AXIS)
    panel.points(x, y, style.DATA, "data")
    if order < len(x):
        panel.line(GRID, cl.fit_polynomial(x, y, order).predict(GRID), style.FIT, "fit h")
    else:
        panel.line([], [], style.FIT, "fit h")
    panel.line(GRID, f(GRID), style.TRUTH, "truth f")
    return panel


def report_unidentifiable(N: int, order: int, panel: Panel) -> str:
    panel.note(f"No single fit: order {order} has more weights than the {N} points can determine.")
    return f"Order {order} needs at least {order + 1} points. Lower the order or raise N."


def format_error(error: float, decimals: int = 3) -> str:
    return f"{error:.{decimals}f}" if error < 1000 else "over 1,000"


def select_feedback(attempts: Sequence[Attempt]) -> str:
    """Return the feedback of the first attempt that disagrees with its reference, if any does."""
    messages = [attempt.feedback for attempt in attempts]
    return next((message for message in messages if "agrees" not in message), messages[0])
