import numpy as np

from course_tools.exercise import Code


def forecast_skill(y, h):
    """Return the forecaster's SSE, and its ratio to the naive forecast's SSE."""
    y = np.ravel(y)
    sse = np.sum((y[1:] - h[1:]) ** 2)
    return sse, sse / np.sum((y[1:] - y[:-1]) ** 2)


def solve_in_loop(y, h):
    days = range(1, len(h))
    sse = sum((y[t, 0] - h[t]) ** 2 for t in days)
    return [sse, sse / sum((y[t, 0] - y[t - 1, 0]) ** 2 for t in days)]


def broadcast_all_pairs(y, h):
    sse = np.sum((y[1:] - h[1:]) ** 2)
    return sse, sse / np.sum((y[1:] - y[:-1]) ** 2)


def halve_error(y, h):
    sse, ratio = forecast_skill(y, h)
    return sse / 2, ratio


def average_over_examples(y, h):
    sse, ratio = forecast_skill(y, h)
    return sse / (len(h) - 1), ratio


def take_square_root(y, h):
    return np.sqrt(forecast_skill(y, h))


def use_mean_baseline(y, h):
    sse, _ = forecast_skill(y, h)
    return sse, sse / np.sum((y[1:] - y[1:].mean()) ** 2)


def include_first_day(y, h):
    sse = np.sum((y[:, 0] - h) ** 2)
    return sse, sse / np.sum((y[1:] - y[:-1]) ** 2)


def generate_inputs(rng):
    y = 12 + np.cumsum(rng.uniform(1, 3, 6) * rng.permutation([-1, -1, 1, 1, 1, 1]))
    residuals = rng.uniform(0.7, 2, 6) * rng.choice([-1, 1], 6)
    return {"y": y.round(1)[:, None], "h": (y + residuals).round(1)}


exercise = Code(
    title="Better than yesterday?",
    slot="errors",
    section="4.6",
    points=2,
    statement="""
        The mean is a weak baseline for a weather forecast. A better one is the naive forecast, that
        each day will be as warm as the day before. `y` holds the temperatures of $N$ days as a
        column of shape `(N, 1)`, and `h` holds a forecaster's predictions for the same days, with
        shape `(N,)`. Score both on every day but the first. Return the forecaster's SSE, and that
        SSE divided by the naive forecast's.
    """,
    solution=forecast_skill,
    alternative=solve_in_loop,
    inputs=generate_inputs,
    mistakes={
        "This subtracts shape (N,) from shape (N, 1), which numpy broadcasts to a matrix of "
        "all pairs. Flatten y first.": broadcast_all_pairs,
        "This is half the SSE. The SSE has no factor ½.": halve_error,
        "This is the mean of the squared errors, but the SSE is their sum.": average_over_examples,
        "This takes the square root of each SSE. Leave the root off.": take_square_root,
        "This compares with the mean temperature, not with the day before.": use_mean_baseline,
        "This scores the forecaster on the first day too, when the baseline has none.": (
            include_first_day
        ),
    },
    hints=[
        "Print the shape of your residuals. There should be one for each day that is scored.",
        "The days that are scored are `y[1:]`. Which slice holds the day before each of them?",
    ],
    explanation="""
        The naive forecast of `y[1:]` is `y[:-1]`. A ratio below 1 means that the forecaster adds
        something. Without `np.ravel`, every temperature is compared with every prediction, and the
        sum comes out too large with no error message.
    """,
)
