import numpy as np

from course_tools.exercise import Code


def expected_error(outcomes, chances, truth, sigma):
    """Return bias², variance and the expected squared error on a new y."""
    mean = np.sum(chances * outcomes)
    bias2 = (mean - truth) ** 2
    variance = np.sum(chances * (outcomes - mean) ** 2)
    return bias2, variance, sigma**2 + bias2 + variance


def solve_from_moments(outcomes, chances, truth, sigma):
    mean, square = chances @ outcomes, chances @ outcomes**2
    return [(mean - truth) ** 2, square - mean**2, chances @ (outcomes - truth) ** 2 + sigma**2]


def use_error_as_bias(outcomes, chances, truth, sigma):
    bias2, variance, total = expected_error(outcomes, chances, truth, sigma)
    return bias2 + variance, variance, total + variance


def omit_noise(outcomes, chances, truth, sigma):
    return expected_error(outcomes, chances, truth, 0)


def use_sd_as_variance(outcomes, chances, truth, sigma):
    return expected_error(outcomes, chances, truth, np.sqrt(sigma))


def assume_uniform_values(outcomes, chances, truth, sigma):
    return expected_error(outcomes, 1 / len(outcomes), truth, sigma)


exercise = Code(
    title="An exact decomposition",
    slot="decomposition",
    section="5.3",
    points=2,
    statement=r"""
        At one input, a learner can make only a few predictions: it predicts `outcomes[i]` with
        probability `chances[i]` (both are arrays). The true value is `truth`, and the noise has
        standard deviation `sigma`. Return three numbers: bias², variance, and the expected squared
        error on a new observation.
    """,
    solution=expected_error,
    alternative=solve_from_moments,
    inputs=lambda rng: {
        "outcomes": rng.normal(3, 2, 5).round(1),
        "chances": rng.permutation([0.05, 0.1, 0.15, 0.3, 0.4]),
        "truth": round(rng.uniform(0, 2), 1),
        "sigma": round(rng.uniform(1.3, 2.5), 1),
    },
    mistakes={
        "This takes the mean of the squared errors as bias². Average first, then square.": (
            use_error_as_bias
        ),
        "This leaves the noise σ² out of the total.": omit_noise,
        "This adds the standard deviation σ where the variance σ² belongs.": use_sd_as_variance,
        "This treats all the outcomes as equally likely.": assume_uniform_values,
    },
    hints=[
        "An expectation is a sum of values times their probabilities. Start with the mean.",
        "Bias compares that mean with the truth. Variance compares each outcome with that mean.",
    ],
    explanation=r"""
        The mean prediction is $\bar h = \sum_i p_i h_i$. Bias² is $(\bar h - f)^2$, the variance is
        $\sum_i p_i (h_i - \bar h)^2$, and the new observation adds $\sigma^2$.
    """,
)
