"""Lesson 05: model selection by cross-validation, on the noisy sine and on real cars."""

from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.model_selection import iterate_folds
from course_lib.core.preprocessing import range_scaling
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Panel,
    Picture,
    Question,
    Slider,
    StudentFunction,
    explorer,
    steps,
    style,
)

from .sine_data import (
    ORDER_AXIS,
    ORDERS,
    SIGMA,
    create_order_slider,
    draw_one_fit,
    format_error,
    report_unidentifiable,
    sample_examples,
    select_feedback,
)

# Every N is a multiple of its fold count, so the mean of the folds' errors is the pooled error.
SINE_FOLD_COUNT = 10
CAR_FOLD_COUNT = 8
VALIDATION_SIZE = 1000
CAR_ORDERS = np.arange(11)
HORSEPOWERS = np.linspace(46, 230, 200)
LOG_ERROR_AXIS = Axis(
    "mean squared error (log scale)", 0.01, 2, log=True, ticks=[0.01, 0.03, 0.1, 0.3, 1]
)
TRAINING_STYLE = style.DATA.but(width=1.5)


def _assign_folds(N: int, fold_count: int, seed: int) -> Array:
    """Return each example's fold, as cl.cross_validation_error assigns it."""
    return np.argmax(list(iterate_folds(N, fold_count, seed)), axis=0)


@lru_cache(maxsize=8)
def _compute_sine_errors(N: int, sigma: float, seed: int) -> tuple[Array, Array, Array]:
    """Return the training, validation and cross-validation error of each order."""
    x, y = sample_examples(N, sigma, seed)
    validation_set = sample_examples(VALIDATION_SIZE, sigma, seed, stream=2)
    return (
        cl.held_out_error(x, y, x, y, ORDERS),
        cl.held_out_error(x, y, *validation_set, ORDERS),
        cl.cross_validation_error(x, y, ORDERS, folds=SINE_FOLD_COUNT, seed=seed),
    )


@explorer(
    Question(
        "Cross-validation never sees the 1,000 validation examples. Which order will it select?",
        {
            "Order 12, as training error does": "It scores each fit on examples that the fit did "
            "not use, so fitting the noise does not help.",
            "One with a low validation error": "Yes. Both estimate the generalisation error.",
        },
    ),
    order=create_order_slider(3),
    N=Slider("points N", [20, 40, 80, 160, 320], start=80),
    sigma=Slider("noise σ", steps(0.2, 0.5, 0.1), start=SIGMA),
)
def choosing_a_model(
    order: int, N: int, sigma: float, seed: int, yours: StudentFunction
) -> Picture:
    """Which error, measured without knowing f, selects a good order?"""
    x, y = sample_examples(N, sigma, seed)
    training, validation, cross_validation = _compute_sine_errors(N, sigma, seed)
    curves = Panel("Errors that we can measure", ORDER_AXIS, LOG_ERROR_AXIS)
    curves.vline(order, style.GUIDE)
    curves.hline(sigma**2, style.NOISE.but(width=1.2), "noise σ²")
    curves.curve(ORDERS, training, TRAINING_STYLE, "training")
    curves.line(ORDERS, validation, style.TRUTH, "validation")
    curves.curve(ORDERS, cross_validation, style.RIVAL, "cross-validation")
    curves.handle("order", 1.4)
    fold = _assign_folds(N, SINE_FOLD_COUNT, seed)
    attempts = [
        yours.evaluate(x, y, fold, k, expected=error, tolerance=0.01)
        for k, error in enumerate(cross_validation)
    ]
    if all(attempt.value is not None for attempt in attempts):
        curves.line(ORDERS, [attempt.value for attempt in attempts], style.YOURS_OVERLAY, "yours")
    return Picture(
        [draw_one_fit(x, y, order), curves],
        f"Order {order}: training {training[order]:.3f}, "
        f"validation {format_error(validation[order])}, "
        f"cross-validation {format_error(cross_validation[order])}\n"
        f"Training error selects order {training.argmin()}, "
        f"validation {validation.argmin()} and cross-validation {cross_validation.argmin()}.",
        select_feedback(attempts),
    )


@lru_cache(maxsize=1)
def _load_cars() -> Array:
    return cl.dataset("auto_mpg").dropna()[["horsepower", "mpg"]].to_numpy()


def _shuffle_cars(seed: int) -> Array:
    return _load_cars()[cl.uniform_draws(seed, len(_load_cars())).argsort()]


@lru_cache(maxsize=8)
def _compute_car_errors(N: int, seed: int) -> tuple[Array, Array]:
    """Return the training and cross-validation error of each order."""
    x, y = _shuffle_cars(seed)[:N].T
    return (
        cl.held_out_error(x, y, x, y, CAR_ORDERS),
        cl.cross_validation_error(x, y, CAR_ORDERS, folds=CAR_FOLD_COUNT, seed=seed),
    )


@explorer(
    Question(
        "With 24 cars in place of 392, which order will cross-validation usually select?",
        {
            "A lower one": "Yes. With few examples, the variance of a high order is very large.",
            "The same one": "The true function is the same, but the best order also depends on N.",
            "A higher one": "A high order fits few cars closely, but predicts other cars badly.",
        },
    ),
    order=Slider("order k", CAR_ORDERS.tolist(), start=2),
    N=Slider("training cars N", [24, 40, 80, 160, 392], start=392),
)
def cars(order: int, N: int, seed: int, yours: StudentFunction) -> Picture:
    """Which order does cross-validation select on real data?"""
    shuffled = _shuffle_cars(seed)
    x, y = shuffled[:N].T
    unused_x, unused_y = shuffled[N:].T
    training, cross_validation = _compute_car_errors(N, seed)
    selected_order = int(cross_validation.argmin())
    selected_fit = cl.fit_polynomial(x, y, selected_order).predict(HORSEPOWERS)
    panel = Panel("Fuel economy", Axis("horsepower", 40, 235), Axis("miles per gallon", 0, 50))
    panel.points(unused_x, unused_y, style.GUIDE.but(size=2.5, alpha=0.2), "unused cars")
    panel.points(x, y, style.DATA.but(size=3.5, alpha=0.8), "training cars")
    if order < len(set(x)):
        fit = cl.fit_polynomial(x, y, order).predict(HORSEPOWERS)
        panel.line(HORSEPOWERS, fit, style.FIT, "order k")
        readout = (
            f"Order {order} on {N} cars: training error {training[order]:.1f}, "
            f"cross-validation error {format_error(cross_validation[order], 1)}"
        )
    else:
        panel.line([], [], style.FIT, "order k")
        readout = report_unidentifiable(len(set(x)), order, panel)
    panel.line(HORSEPOWERS, selected_fit, style.RIVAL, "selected order")
    scale = range_scaling(x)  # high powers of unscaled horsepower are ill-conditioned
    attempt = yours.evaluate(
        scale(x),
        y,
        _assign_folds(N, CAR_FOLD_COUNT, seed),
        CAR_ORDERS,
        scale(HORSEPOWERS),
        expected=(selected_order, selected_fit),
    )
    if attempt.value is not None:
        panel.line(HORSEPOWERS, attempt.value[1], style.YOURS_OVERLAY, "yours")
    curves = Panel(
        f"Training and {CAR_FOLD_COUNT}-fold error",
        Axis("polynomial order k", -0.5, 10.5, ticks=range(0, 11, 2)),
        Axis("mean squared error", 0, 70),
    )
    curves.vline(order, style.GUIDE)
    curves.curve(CAR_ORDERS, training, TRAINING_STYLE, "training")
    curves.curve(CAR_ORDERS, cross_validation, style.RIVAL, "cross-validation")
    curves.handle("order", 5)
    return Picture(
        [panel, curves],
        f"{readout}\nCross-validation selects order {selected_order}, "
        f"with an error of {cross_validation[selected_order]:.1f}.",
        attempt.feedback,
    )
