import numpy as np

from course_tools.exercise import Code


def fit_from_tally(values, counts0, counts1):
    """Return the mean of class 0, the mean of class 1, and the pooled variance."""
    m0, m1 = counts0 @ values / counts0.sum(), counts1 @ values / counts1.sum()
    squares = counts0 @ (values - m0) ** 2 + counts1 @ (values - m1) ** 2
    return m0, m1, squares / (counts0.sum() + counts1.sum())


def solve_by_expanding(values, counts0, counts1):
    x0, x1 = np.repeat(values, counts0), np.repeat(values, counts1)
    return [x0.mean(), x1.mean(), np.var(np.r_[x0 - x0.mean(), x1 - x1.mean()])]


def pool_means(values, counts0, counts1):
    N = counts0.sum() + counts1.sum()
    m0, m1 = counts0 @ values / N, counts1 @ values / N
    return m0, m1, (counts0 @ (values - m0) ** 2 + counts1 @ (values - m1) ** 2) / N


def centre_on_grand_mean(values, counts0, counts1):
    m0, m1, _ = fit_from_tally(values, counts0, counts1)
    return m0, m1, np.repeat(values, counts0 + counts1).var()


def omit_weights(values, counts0, counts1):
    x0, x1 = np.repeat(values, counts0), np.repeat(values, counts1)
    return x0.mean(), x1.mean(), (x0.var() + x1.var()) / 2


def pool_variances(values, counts0, counts1):
    x0, x1 = np.repeat(values, counts0), np.repeat(values, counts1)
    proportion = len(x1) / (len(x0) + len(x1))
    return x0.mean(), x1.mean(), (1 - proportion) ** 2 * x0.var() + proportion**2 * x1.var()


def use_unbiased_divisor(values, counts0, counts1):
    m0, m1, variance = fit_from_tally(values, counts0, counts1)
    N = counts0.sum() + counts1.sum()
    return m0, m1, variance * N / (N - 2)


def take_square_root(values, counts0, counts1):
    m0, m1, variance = fit_from_tally(values, counts0, counts1)
    return m0, m1, np.sqrt(variance)


exercise = Code(
    title="Estimates from a frequency table",
    slot="learning",
    section="3.4",
    points=2,
    statement="""
        The data are given as a frequency table: the measurement `values[j]` occurred
        `counts0[j]` times in class 0 and `counts1[j]` times in class 1. From these three arrays,
        return three MLEs: the mean of class 0, the mean of class 1, and the pooled variance.
    """,
    solution=fit_from_tally,
    alternative=solve_by_expanding,
    inputs=lambda rng: {
        "values": rng.integers(1, 6) + rng.integers(2, 5, 5).cumsum(),
        "counts0": np.array([6, 9, 4, 1, 0]) + rng.integers(0, 3, 5),
        "counts1": np.array([0, 0, 1, 3, 4]) + rng.integers(0, 2, 5),
    },
    mistakes={
        "This divides each class's sum by N. A class mean divides by that class's own count.": (
            pool_means
        ),
        "This divides each class variance by N, not by its own count, before pooling them.": (
            pool_variances
        ),
        "This subtracts the mean of all the examples. Subtract each class's own mean.": (
            centre_on_grand_mean
        ),
        "This averages the two variances equally. The larger class needs more weight.": (
            omit_weights
        ),
        "This divides by N − 2, which removes the bias. The MLE divides by N.": (
            use_unbiased_divisor
        ),
        "This is the pooled standard deviation. The question asks for the variance.": (
            take_square_root
        ),
    },
    hints=[
        "A value that occurred five times appears five times in every sum over the examples.",
        "Find the two means first. Then sum the squared deviations from each class's own mean.",
    ],
    explanation=r"""
        The counts replace the indicators: $m_k$ is the sum of count × value, divided by
        that class's total count. The pooled variance adds count × $(\text{value} - m_k)^2$ over
        both classes, and only this sum is divided by $N$.
    """,
)
