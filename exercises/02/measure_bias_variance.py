import numpy as np

from course_tools.exercise import Code


def measure_bias_variance(estimates, truth):
    """Return the bias and the variance of the estimates."""
    average = np.mean(estimates)
    bias = average - truth
    variance = np.mean((estimates - average) ** 2)
    return bias, variance


def solve_from_pairs(estimates, truth):
    """The mean squared difference over all pairs is twice the variance."""
    differences = np.subtract.outer(estimates, estimates)
    return [np.sum(estimates - truth) / len(estimates), np.mean(differences**2) / 2]


def transform_solution(transform):
    return lambda estimates, truth: transform(*measure_bias_variance(estimates, truth))


def generate_inputs(rng):
    # The errors have both signs and a negative mean, which separates the mistakes in the bias.
    truth = round(rng.uniform(5, 9), 1)
    errors = rng.permutation([rng.uniform(0.5, 1), *rng.uniform(-5, -2, rng.integers(3, 6))])
    return {"estimates": (truth + errors).round(1), "truth": truth}


exercise = Code(
    title="Bias and variance, Monte Carlo step 2",
    slot="moments",
    category="implementation",
    from_scratch=True,
    points=2,
    statement=r"""
        `estimates` is an array of $M$ estimates of the number `truth`, which is $\theta$. Return
        the Monte Carlo estimates of the bias and the variance, in that order. For the variance,
        divide by $M$.
    """,
    skeleton="""
        average = ...  # the mean of the estimates
        bias = ...
        variance = ...
        return ...  # two numbers, separated by a comma
    """,
    solution=measure_bias_variance,
    alternative=solve_from_pairs,
    inputs=generate_inputs,
    mistakes={
        "The bias has the wrong sign. It is the average minus truth, and may be negative.": (
            transform_solution(lambda bias, variance: (-bias, variance))
        ),
        "The first number is the squared bias. Do not square it.": (
            transform_solution(lambda bias, variance: (bias**2, variance))
        ),
        "The first number is the mean absolute error. Keep the sign of each error.": (
            lambda estimates, truth: (np.abs(estimates - truth).mean(), estimates.var())
        ),
        "The second number is the MSE. Measure the variance from the average, not from truth.": (
            transform_solution(lambda bias, variance: (bias, variance + bias**2))
        ),
        "The second number is the standard deviation. The variance is its square.": (
            transform_solution(lambda bias, variance: (bias, np.sqrt(variance)))
        ),
        "The variance is divided by M − 1. Divide by M.": (
            lambda estimates, truth: (estimates.mean() - truth, estimates.var(ddof=1))
        ),
        "The second number is the sum of the squared deviations. Divide it by M.": (
            lambda estimates, truth: (estimates.mean() - truth, len(estimates) * estimates.var())
        ),
        "The two numbers are in the wrong order. Return the bias first.": (
            transform_solution(lambda bias, variance: (variance, bias))
        ),
    },
    hints=[
        "`np.mean` gives the average. Only the bias uses `truth`.",
        "`(estimates - average) ** 2` is the array of squared deviations. Take its mean.",
    ],
    explanation="""
        Each expectation in the definitions becomes an average over the estimates. The variance
        does not use `truth`, so repeated real experiments can measure it, but not the bias.
    """,
)
