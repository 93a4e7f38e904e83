import numpy as np

from course_tools.exercise import Code


def forecast_score(rained, forecast):
    """The log-likelihood of the forecasts, given the observed weather."""
    return np.sum(rained * np.log(forecast) + (1 - rained) * np.log(1 - forecast))


def solve_in_loop(rained, forecast):
    return np.log(np.prod([p if wet else 1 - p for wet, p in zip(rained, forecast, strict=True)]))


def omit_dry_days(rained, forecast):
    return np.sum(rained * np.log(forecast))


def swap_outcomes(rained, forecast):
    return forecast_score(1 - rained, forecast)


def transform_solution(transform):
    """Return a function that applies transform to the correct log-likelihood."""
    return lambda rained, forecast: transform(forecast_score(rained, forecast))


DAY_COUNT = 7

exercise = Code(
    title="The log-likelihood of a weather forecast",
    slot="coin",
    section="1.3",
    points=2,
    statement="""
        Each day's weather is a Bernoulli variable with its own parameter. A forecaster gave day `t`
        the probability of rain `forecast[t]`, strictly between 0 and 1. `rained[t]` is 1 if it did
        rain, and 0 if not. Both are arrays. Treat the days as independent, and return the
        log-likelihood of her forecasts.
    """,
    solution=forecast_score,
    alternative=solve_in_loop,
    inputs=lambda rng: {
        "rained": rng.permutation([1, 1, 1, 0, 0, 0, 0]),
        "forecast": rng.uniform(0.05, 0.9, DAY_COUNT).round(2),
    },
    mistakes={
        "This includes only the rainy days. Each dry day adds ln(1 − p) too.": omit_dry_days,
        "This swaps the two outcomes: p is the probability of rain, which is coded "
        "1.": swap_outcomes,
        "This is the likelihood itself. Return its logarithm.": transform_solution(np.exp),
        "This is the negative log-likelihood. Return L itself.": transform_solution(np.negative),
        "This uses logarithms to base 10. Use the natural logarithm, np.log.": transform_solution(
            lambda L: L / np.log(10)
        ),
        "This uses logarithms to base 2. Use the natural logarithm, np.log.": transform_solution(
            lambda L: L / np.log(2)
        ),
        "This is the mean over the days. A log-likelihood is their sum.": transform_solution(
            lambda L: L / DAY_COUNT
        ),
    },
    hints=[
        "On a dry day, what probability did she give to what actually happened?",
        "The Bernoulli mass function still holds for each day. But you cannot use counts, "
        "because $p$ changes from day to day.",
    ],
    explanation=r"""
        Independence still turns the product into a sum, though the days are not identically
        distributed: $L = \sum_t [x_t \ln p_t + (1 - x_t) \ln(1 - p_t)]$. Logistic regression, in
        lesson 6, is trained by maximising exactly this sum.
    """,
)
