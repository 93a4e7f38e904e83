import numpy as np

from course_tools.exercise import Code


def repeatability(readings):
    """An unbiased estimate of the scale's σ², from all the rows."""
    return readings.var(axis=1, ddof=1).mean()


def solve_from_pairs(readings):
    stones, n = readings.shape
    differences = readings[:, :, None] - readings[:, None, :]
    return np.sum(differences**2) / (2 * stones * n * (n - 1))


def divide_by_n(readings):
    return readings.var(axis=1).mean()


def correct_divisor_once(readings):
    return divide_by_n(readings) * readings.size / (readings.size - 1)


def generate_inputs(rng):
    weights = rng.permutation([12, 19, 31])[:, None]
    return {"readings": rng.normal(weights, 2.5, (3, rng.integers(5, 7))).round(1)}


exercise = Code(
    title="One scale, many stones",
    slot="variance",
    section="2.7",
    points=2,
    statement=r"""
        Several stones, of different and unknown weights, are each weighed the same number of times
        on one scale. Each row of `readings` holds the independent measurements of one stone. Return
        an estimate of the scale's noise variance $\sigma^2$ that is unbiased for any distribution
        of noise. Use the unbiased sample variance of every stone, with equal weights.
    """,
    solution=repeatability,
    alternative=solve_from_pairs,
    inputs=generate_inputs,
    mistakes={
        "This divides by N in each row. Each row's mean was fitted, so it needs N − 1.": (
            divide_by_n
        ),
        "This corrects for one fitted mean in all, but every row has its own.": (
            correct_divisor_once
        ),
        "This takes the variance along the wrong axis, across stones. Each stone is a row.": (
            lambda readings: repeatability(readings.T)
        ),
        "This takes the variance along the wrong axis, and also divides by N, not N − 1.": (
            lambda readings: divide_by_n(readings.T)
        ),
        "This measures from one overall mean, so it counts the stones' differences as noise.": (
            lambda readings: readings.var(ddof=1)
        ),
        "This is a standard deviation. The variance is its square.": (
            lambda readings: np.sqrt(repeatability(readings))
        ),
        "This averages standard deviations. Average the variances.": (
            lambda readings: readings.std(axis=1, ddof=1).mean()
        ),
    },
    hints=[
        r"How would you estimate $\sigma^2$ without bias from the first stone alone?",
        "Every row gives such an estimate. What is the expectation of their average?",
    ],
    explanation=r"""
        Each row's $S^2$ is unbiased, and so is their average. Here the divisor matters. With two
        measurements of each stone, the average of $s^2$ converges to $\sigma^2/2$ as you add
        stones. Averaging reduces the variance, but not a bias that all the estimates have.
    """,
)
