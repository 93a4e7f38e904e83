import numpy as np

from course_tools.exercise import Code


def median_of_three(values, chances):
    """Return the exact bias and variance of the median of three observations."""
    from itertools import product

    samples = np.array(list(product(range(len(values)), repeat=3)))
    medians, weights = np.median(values[samples], axis=1), chances[samples].prod(axis=1)
    expected = np.sum(weights * medians)
    return expected - np.sum(chances * values), np.sum(weights * (medians - expected) ** 2)


def solve_from_cdf(values, chances):
    """The median is at most v when two or three of the observations are."""
    below = np.cumsum(chances)
    weights = np.diff(3 * below**2 - 2 * below**3, prepend=0)
    return [(weights - chances) @ values, weights @ values**2 - (weights @ values) ** 2]


def transform_solution(transform):
    return lambda values, chances: transform(*median_of_three(values, chances))


def assume_uniform_values(values, chances):
    return median_of_three(values, np.full(len(values), 1 / len(values)))


def assume_uniform_samples(values, chances):
    bias, variance = assume_uniform_values(values, chances)
    return bias + values.mean() - chances @ values, variance


def generate_inputs(rng):
    # The last value is a rare outlier, so the median is always too low.
    values = np.cumsum([*rng.uniform(0.5, 2, 3), rng.uniform(12, 20)]).round(1)
    return {"values": values, "chances": np.append(rng.permutation([0.2, 0.3, 0.4]), 0.1)}


exercise = Code(
    title="Over all possible samples",
    slot="efficiency",
    section="2.3",
    points=3,
    statement=r"""
        A faulty sensor reports `values[i]` with probability `chances[i]`. Both are short arrays,
        and `values` increases. You estimate $\mu$, the expectation of one observation, by the
        median of three independent observations. Return the bias and the variance of this
        estimator. They must be exact, so do not simulate.
    """,
    solution=median_of_three,
    alternative=solve_from_cdf,
    inputs=generate_inputs,
    mistakes={
        "The sign of the bias is reversed or dropped. It is E[median] − μ, and may be negative.": (
            transform_solution(lambda bias, variance: (-bias, variance))
        ),
        "The first number is the squared bias. Do not square it.": (
            transform_solution(lambda bias, variance: (bias**2, variance))
        ),
        "The second number is the standard deviation. The variance is its square.": (
            transform_solution(lambda bias, variance: (bias, np.sqrt(variance)))
        ),
        "The second number is the MSE. Measure the variance from E[median], not from μ.": (
            transform_solution(lambda bias, variance: (bias, variance + bias**2))
        ),
        "This treats all the values as equally likely.": assume_uniform_values,
        "This treats all the samples as equally likely. Weight each by its probability.": (
            assume_uniform_samples
        ),
    },
    hints=[
        "List every possible sample, as in section 2.5. You can use three nested loops.",
        "The probability of a sample is the product of the probabilities of its three values.",
        r"Both $\mu$ and the expected median are sums of values times their probabilities.",
    ],
    explanation=r"""
        The medians of all the samples, with their probabilities, are the sampling distribution. Its
        mean minus $\mu$ is the bias, and its variance is that of the estimator. The rare large
        value is seldom the median, which keeps the variance low. But that value contributes to
        $\mu$, so on skewed data the median is usually a biased estimator of the mean.
    """,
)
