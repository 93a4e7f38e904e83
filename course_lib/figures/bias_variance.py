"""Lesson 05: polynomials fitted to noisy observations of sin(pi x), over many training sets.

The explorers of the lesson's second part are in cross_validation and model_complexity.
"""

import numpy as np

import course_lib as cl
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
    decades,
    explorer,
    format_number,
    steps,
    style,
)

from .cross_validation import cars, choosing_a_model
from .model_complexity import description_length, shattering
from .sine_data import (
    ERROR_AXIS,
    FIXED,
    GRID,
    MAX_POINT_COUNT,
    ORDER_AXIS,
    ORDERS,
    RANDOM,
    SET_COUNT,
    SIGMA,
    X_AXIS,
    Y_AXIS,
    compute_exact_decomposition,
    create_order_slider,
    decompose_at_unit_noise,
    decompose_orders,
    draw_one_fit,
    f,
    format_error,
    report_unidentifiable,
    sample_training_sets,
    select_feedback,
    select_sets,
    simulate_decomposition,
)

__all__ = [
    "against_lambda",
    "against_order",
    "at_one_input",
    "cars",
    "choosing_a_model",
    "description_length",
    "families",
    "four_targets",
    "shattering",
    "simulation",
]

DRAWN_SET_COUNT = 20
RIDGE_ORDER = 12
# Above this variance, the error of a simulated bias² is visible on ERROR_AXIS.
MAX_RELIABLE_VARIANCE = 1
LAMBDAS = decades(-7, 2, zero=True)
# The λ axis is the index of the slider's stop, so that it can include 0.
LAMBDA_TICKS = {LAMBDAS.index(lam): format_number(lam) for lam in (0, 1e-6, 1e-4, 0.01, 1, 100)}
LAMBDA_AXIS = Axis("penalty λ", -0.5, len(LAMBDAS) - 0.5, ticks=LAMBDA_TICKS)

# Each N halves the spacing of the one before, so more points extend the same sample.
SIZE_SLIDER = Slider("points N", [9, 17, 33, 65, 129, MAX_POINT_COUNT], start=17)
NOISE_SLIDER = Slider("noise σ", steps(0, 0.5, 0.05), start=SIGMA)
INPUT_CHOICE = Choice("training inputs", [FIXED, RANDOM])


def _draw_many_fits(
    N: int,
    sigma: float,
    order: int,
    seed: int,
    lam: float = 0.0,
    line_style: style.Style = style.FIT,
    inputs: str = FIXED,
) -> Panel:
    panel = Panel(f"The fits to {DRAWN_SET_COUNT} training sets", X_AXIS, Y_AXIS)
    if order < N:
        x, y = select_sets(*sample_training_sets(N, sigma, seed, inputs), DRAWN_SET_COUNT)
        fits = cl.fit_polynomial(x, y, order, lam).predict(GRID)
        if inputs == FIXED:
            mean_fit = decompose_at_unit_noise(N, order, lam).mean_fit
        else:
            simulated = simulate_decomposition(N, sigma, seed, inputs)
            is_reliable = simulated.variance[order] < MAX_RELIABLE_VARIANCE
            mean_fit = simulated.mean_fit[order] if is_reliable else np.empty((0, len(GRID)))
        panel.line(GRID, fits, style.MANY_FITS, "fits h")
        panel.line(GRID, mean_fit, line_style, "mean fit")
    else:  # empty marks keep the legend unchanged
        panel.line([], [], style.MANY_FITS, "fits h")
        panel.line([], [], line_style, "mean fit")
    panel.line(GRID, f(GRID), style.TRUTH, "truth f")
    return panel


def _draw_error_curves(
    panel: Panel,
    positions: Array,
    sigma: float,
    bias2: Array,
    variance: Array,
    is_exact: bool = True,
) -> None:
    panel.hline(sigma**2, style.NOISE, "noise σ²")
    is_drawn = is_exact | (np.maximum.accumulate(variance) < MAX_RELIABLE_VARIANCE)
    panel.line(positions[is_drawn], bias2[is_drawn], style.BIAS, "bias²")
    panel.line(positions, variance, style.VARIANCE, "variance")
    panel.line(positions, sigma**2 + bias2 + variance, style.ERROR, "total")


def _format_decomposition(sigma: float, bias2: float, variance: float) -> str:
    total = sigma**2 + bias2 + variance
    return f"noise {sigma**2:.3f} + bias² {bias2:.3f} + variance {variance:.3f} = {total:.3f}"


def _format_large_variance(variance: float) -> str:
    return f"variance {format_error(variance, 1)}, too large to estimate the mean fit or bias²"


def _draw_target(panel: Panel, centre: tuple[float, float], size: float, estimates: Array) -> None:
    angle = np.linspace(0, 2 * np.pi, 60)
    radii = size * np.array([[1], [2], [3]])
    circle_style = style.GUIDE.but(dash="-", width=0.7)
    panel.line(centre[0] + radii * np.cos(angle), centre[1] + radii * np.sin(angle), circle_style)
    x, y = np.reshape(centre, (2, 1)) + size * estimates
    panel.points(x, y, style.FIT.but(size=3.5, alpha=0.7))


@explorer(
    Question(
        "Which has the lower mean squared error: bias 0 and spread 1.5, or bias 1 and spread 0.5?",
        {
            "The unbiased estimator": "Its estimates are centred on the truth, but most are far "
            "from it.",
            "The biased estimator": "Yes. Its lower variance more than makes up for its bias².",
        },
    ),
    bias=Slider("bias", steps(0, 2.5, 0.1), start=1),
    spread=Slider("spread (sd)", steps(0, 2, 0.1), start=0.5),
)
def four_targets(bias: float, spread: float, seed: int) -> Picture:
    """Can a biased estimator have a lower squared error than an unbiased one?"""
    # Each coordinate carries half of the squared bias and half of the variance.
    noise = cl.normal_draws(seed, 40, sets=2) / np.sqrt(2)
    extremes_panel = Panel(
        "The four extremes",
        Axis("variance", 0, 2, ticks={0.5: "low", 1.5: "high"}),
        Axis("bias", 0, 2, ticks={0.5: "low", 1.5: "high"}),
        square=True,
    )
    for x, sd in ((0.5, 0.35), (1.5, 1.2)):
        for y, offset in ((0.5, 0.0), (1.5, 1.8)):
            _draw_target(extremes_panel, (x, y), 0.12, offset / np.sqrt(2) + sd * noise[:, :15])
    selected_panel = Panel(
        "Your estimator",
        Axis("horizontal error", -4, 4),
        Axis("vertical error", -4, 4),
        square=True,
    )
    estimates = bias / np.sqrt(2) + spread * noise
    _draw_target(selected_panel, (0, 0), 1, estimates)
    selected_panel.points(0, 0, style.TRUTH, "truth")
    selected_panel.points(
        bias / np.sqrt(2), bias / np.sqrt(2), style.BIAS.but(size=7), "mean estimate"
    )
    selected_panel.handle(Drag("bias", lambda stop: stop / np.sqrt(2)), bias / np.sqrt(2))
    return Picture(
        [extremes_panel, selected_panel],
        f"Mean squared error: bias² {bias**2:.2f} + variance {spread**2:.2f} = "
        f"{bias**2 + spread**2:.2f}\nThe squared errors of these 40 estimates average "
        f"{(estimates**2).sum(axis=0).mean():.2f}.",
    )


@explorer(
    Question(
        "Twenty people each fit a polynomial to their own training set. Whose fits agree more?",
        {
            "Those who fit lines": "Yes. The lines agree with each other, but not with the truth.",
            "Those who fit order 12": "Each of those fits follows its own noise, so they differ "
            "more.",
        },
    ),
    order=create_order_slider(1),
    N=SIZE_SLIDER,
    sigma=NOISE_SLIDER,
    inputs=INPUT_CHOICE,
)
def families(
    order: int, N: int, sigma: float, inputs: str, seed: int, yours: StudentFunction
) -> Picture:
    """How does the fit change from one training set to another?"""
    x, y = select_sets(*sample_training_sets(N, sigma, seed, inputs), DRAWN_SET_COUNT)
    single_panel = draw_one_fit(x[0], y[0], order)
    many_panel = _draw_many_fits(N, sigma, order, seed, inputs=inputs)
    if order >= N:
        return Picture([single_panel, many_panel], report_unidentifiable(N, order, many_panel))
    fits = cl.fit_polynomial(x, y, order).predict(GRID)
    attempt = yours.evaluate(f, x, y - f(x), order, GRID, expected=fits, tolerance=0.01)
    if attempt.value is not None:
        single_panel.line(GRID, attempt.value[0], style.YOURS_OVERLAY, "yours")
        many_panel.line(GRID, attempt.value, style.YOURS_OVERLAY.but(width=4, alpha=0.2), "yours")
        many_panel.marks.insert(0, many_panel.marks.pop())  # on top, they would hide the mean fit
    bias2, variance = np.array(decompose_orders(N, sigma, seed, inputs))[:, order]
    source = "Exact" if inputs == FIXED else f"Estimated from {SET_COUNT} training sets"
    if inputs == RANDOM and variance >= MAX_RELIABLE_VARIANCE:
        result = _format_large_variance(variance)
    else:
        result = f"bias² = {bias2:.3f}, variance = {variance:.3f}"
    return Picture([single_panel, many_panel], f"{source}: {result}", attempt.feedback)


@explorer(
    Question(
        "Where is the variance of an order-12 fit largest?",
        {
            "In the middle": "There, examples on both sides constrain the fit. Try order 12.",
            "Near the ends": "Yes. Few examples constrain the fit there.",
            "It is the same at every x": "The noise is, but the variance is not. Try order 12.",
        },
    ),
    x0=Slider("input x", steps(-1, 1, 0.1), start=0.5),
    order=create_order_slider(1),
    sigma=NOISE_SLIDER,
)
def at_one_input(x0: float, order: int, sigma: float, seed: int) -> Picture:
    """How large is each component of the error at each x?"""
    N = SIZE_SLIDER.start
    fits_panel = _draw_many_fits(N, sigma, order, seed)
    fits_panel.vline(x0, style.GUIDE)
    exact = decompose_at_unit_noise(N, order, 0.0)
    j = np.abs(GRID - x0).argmin()
    bias2 = exact.bias2_at[0]
    variance = sigma**2 * exact.variance_at[0]
    error_panel = Panel(
        "The expected error at each x", X_AXIS, Axis("expected squared error", 0, 1.4)
    )
    cumulative_errors = np.cumsum([0 * GRID, sigma**2 + 0 * GRID, bias2, variance], axis=0)
    layers = {"noise σ²": style.NOISE, "bias²": style.BIAS, "variance": style.VARIANCE}
    for i, (label, line_style) in enumerate(layers.items()):
        error_panel.band(
            GRID,
            cumulative_errors[i],
            cumulative_errors[i + 1],
            line_style.but(alpha=0.3 + 0.25 * i),
            label,
        )
    error_panel.line(GRID, cumulative_errors[-1], style.ERROR, "total")
    error_panel.vline(x0, style.GUIDE)
    x, y = sample_training_sets(N, sigma, seed)
    y_new = f(np.array(x0)) + sigma * cl.normal_draws(seed, SET_COUNT, stream=2)
    simulated = cl.squared_error(y_new, cl.fit_polynomial(x, y, order).predict(x0)) / SET_COUNT
    error_panel.points(x0, simulated, style.DATA.but(size=6), "simulated")
    error_panel.handle("x0", 1.25)
    return Picture(
        [fits_panel, error_panel],
        f"At x = {x0:g}: {_format_decomposition(sigma, bias2[j], variance[j])}\n"
        f"{SET_COUNT} simulated fits, each tested on a new y there, average {simulated:.3f}.",
    )


@explorer(
    Question(
        "With many more training examples, what happens to the best order?",
        {
            "It goes down": "More examples lower the variance, so a further weight costs less.",
            "It stays the same": "It depends on N too, because more examples lower the variance.",
            "It goes up": "Yes. The variance falls, so removing a small bias becomes worthwhile.",
        },
    ),
    order=create_order_slider(3),
    N=SIZE_SLIDER,
    sigma=NOISE_SLIDER,
    inputs=INPUT_CHOICE,
)
def against_order(order: int, N: int, sigma: float, inputs: str, seed: int) -> Picture:
    """Which order has the least expected error, and what changes it?"""
    fits_panel = _draw_many_fits(N, sigma, order, seed, inputs=inputs)
    bias2, variance = decompose_orders(N, sigma, seed, inputs)
    is_exact = inputs == FIXED
    title = "The exact expected error" if is_exact else f"Estimated from {SET_COUNT} training sets"
    curves = Panel(title, ORDER_AXIS, ERROR_AXIS)
    curves.vline(order, style.GUIDE)
    _draw_error_curves(curves, ORDERS[:N], sigma, bias2, variance, is_exact)
    curves.handle("order", 0.72)
    if order >= N:
        return Picture([fits_panel, curves], report_unidentifiable(N, order, fits_panel))
    if is_exact or variance[order] < MAX_RELIABLE_VARIANCE:
        result = _format_decomposition(sigma, bias2[order], variance[order])
    else:
        result = _format_large_variance(variance[order])
    best = (bias2 + variance).round(9).argmin()
    return Picture(
        [fits_panel, curves],
        f"Order {order}: {result}\n"
        f"The least total is {sigma**2 + bias2[best] + variance[best]:.3f}, at order {best}.",
    )


@explorer(M=Slider("training sets M", [2, 3, 5, 10, 20, 50, 100, SET_COUNT], start=SET_COUNT))
def simulation(M: int, seed: int, yours: StudentFunction) -> Picture:
    """How many training sets does a simulation need?"""
    N = SIZE_SLIDER.start
    x, y = sample_training_sets(N, SIGMA, seed)
    corrected = cl.bias_variance(x, y[:M], f, GRID, ORDERS)
    # The lesson's plain formulas lack the two corrections that cl.bias_variance makes.
    estimates = corrected.bias2 + corrected.variance / M, corrected.variance * (M - 1) / M
    exact = decompose_orders(N, SIGMA, seed, FIXED)
    attempts = [
        yours.evaluate(
            cl.fit_polynomial(x, y[:M], k).predict(GRID), f(GRID), expected=(bias2, variance)
        )
        for k, (bias2, variance) in enumerate(np.transpose(estimates))
    ]
    panels = [
        Panel("Bias²", ORDER_AXIS, Axis("bias²", -0.02, 0.55)),
        Panel("Variance", ORDER_AXIS, Axis("variance", -0.008, 0.22)),
    ]
    for i, line_style in enumerate([style.BIAS, style.VARIANCE]):
        panels[i].line(ORDERS, exact[i], style.TRUTH, "exact")
        panels[i].points(ORDERS, estimates[i], line_style.but(size=6.5), "simulated")
        if all(attempt.value is not None for attempt in attempts):
            values = [attempt.value[i] for attempt in attempts]
            panels[i].line(ORDERS, values, style.YOURS_OVERLAY, "yours")
    return Picture(
        panels,
        f"Order 12, from {M} training sets: bias² {estimates[0][-1]:.3f}, "
        f"variance {estimates[1][-1]:.3f}\n"
        f"Order 12, exact: bias² {exact[0][-1]:.3f}, variance {exact[1][-1]:.3f}",
        select_feedback(attempts),
    )


@explorer(
    Question(
        "The order stays at 12. What does a large λ do, compared with λ = 0?",
        {
            "More bias, less variance": "Yes. The fits agree more, but not with the truth.",
            "Less bias, more variance": "The penalty restricts the fit, as a lower order does.",
            "Less of both": "The variance falls, but the penalty moves the mean fit away from f.",
        },
    ),
    lam=Slider("penalty λ", LAMBDAS, start=0),
    N=Slider("points N", SIZE_SLIDER.stops[1:], start=17),
    sigma=NOISE_SLIDER,
)
def against_lambda(lam: float, N: int, sigma: float, seed: int) -> Picture:
    """Can a penalty correct a model whose order is far too high?"""
    bias2, variance = compute_exact_decomposition(
        N, sigma, [(RIDGE_ORDER, stop) for stop in LAMBDAS]
    )
    curves = Panel(f"Exact error of order {RIDGE_ORDER} with ridge", LAMBDA_AXIS, ERROR_AXIS)
    selected_index = LAMBDAS.index(lam)
    best = (bias2 + variance).round(9).argmin()
    curves.vline(selected_index, style.GUIDE)
    _draw_error_curves(curves, np.arange(len(LAMBDAS)), sigma, bias2, variance)
    curves.handle(Drag("lam", LAMBDAS.index), 0.72)
    # Solid and wide, so that the mean fit still shows where the truth lies on it.
    line_style = style.PENALISED.but(dash="-", width=3)
    return Picture(
        [_draw_many_fits(N, sigma, RIDGE_ORDER, seed, lam, line_style), curves],
        f"λ = {format_number(lam)}: "
        f"{_format_decomposition(sigma, bias2[selected_index], variance[selected_index])}\n"
        f"The least total is {sigma**2 + bias2[best] + variance[best]:.3f}, "
        f"at λ = {format_number(LAMBDAS[best])}.",
    )
