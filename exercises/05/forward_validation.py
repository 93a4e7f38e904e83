import numpy as np

import course_lib as cl
from course_tools.exercise import Code


def forward_validation(x, y, order, first):
    """Mean squared error of predicting each point from the points before it."""
    residuals = [
        y[t] - cl.fit_polynomial(x[:t], y[:t], order).predict(x[t]) for t in range(first, len(x))
    ]
    return np.mean(np.square(residuals))


def solve_with_polyfit(x, y, order, first):
    total = 0
    for t in range(first, len(x)):
        total += (np.polyval(np.polyfit(x[:t], y[:t], order), x[t]) - y[t]) ** 2
    return total / (len(x) - first)


def return_training_error(x, y, order, first):
    return np.mean((y - cl.fit_polynomial(x, y, order).predict(x))[first:] ** 2)


def include_test_point(x, y, order, first):
    fits = {t: cl.fit_polynomial(x[: t + 1], y[: t + 1], order) for t in range(first, len(x))}
    return np.mean([(y[t] - fit.predict(x[t])) ** 2 for t, fit in fits.items()])


def omit_division(x, y, order, first):
    return forward_validation(x, y, order, first) * (len(x) - first)


def take_square_root(x, y, order, first):
    return np.sqrt(forward_validation(x, y, order, first))


exercise = Code(
    title="Validation for forecasts",
    slot="validation",
    section="5.8",
    points=3,
    statement="""
        When `x` is time, ordinary cross-validation is optimistic: it trains on future values.
        Instead, for each index `t` from `first` to the end, fit a polynomial of the given order to
        the points before `t`, and predict point `t`. Return the mean of the squared errors. You may
        use `cl.fit_polynomial`.
    """,
    solution=forward_validation,
    alternative=solve_with_polyfit,
    inputs=lambda rng: {
        "x": np.arange(1.0, 10),
        "y": rng.normal(1, 2, 9).cumsum().round(1),
        "order": rng.integers(1, 3),
        "first": rng.integers(4, 7),
    },
    mistakes={
        "This is a training error: one fit to all the points, scored on them.": (
            return_training_error
        ),
        "This includes point t in the fit that predicts it. Stop the slice at t.": (
            include_test_point
        ),
        "This is the sum of the squared errors, not their mean.": omit_division,
        "This is the root of the mean squared error. Leave the root off.": take_square_root,
    },
    hints=[
        "Loop over `t`, as cross-validation loops over folds. Each step needs a new fit.",
        "The points before index `t` are `x[:t]` and `y[:t]`.",
    ],
    explanation="""
        Each prediction uses only what was known at the time, as a real forecast must. Every one is
        an extrapolation, so high orders usually do worse here than in leave-one-out.
    """,
)
