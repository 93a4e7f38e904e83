import numpy as np

from course_tools.exercise import Code


def fit_gaussian(x):
    """Return the maximum likelihood estimates of the mean and the variance."""
    m = np.sum(x) / len(x)
    s2 = np.sum((x - m) ** 2) / len(x)
    return m, s2


def solve_from_pairwise_differences(x):
    return [x.mean(), np.mean((x[:, None] - x) ** 2) / 2]


exercise = Code(
    title="The Gaussian MLE",
    slot="gaussian_fit",
    category="implementation",
    from_scratch=True,
    points=2,
    statement=r"""
        `x` is an array of observations. Return two numbers: the MLE of $\mu$, and then the MLE of
        the variance $\sigma^2$.
    """,
    skeleton="""
        m = ...  # the sample mean
        s2 = ...  # the MLE of the variance
        return ...  # both, separated by a comma
    """,
    solution=fit_gaussian,
    alternative=solve_from_pairwise_differences,
    inputs=lambda rng: {"x": rng.normal(10, 3, rng.integers(5, 8)).round(1)},
    mistakes={
        "The second value is the standard deviation. Return the variance.": (
            lambda x: (x.mean(), x.std())
        ),
        "The variance is divided by N − 1. The MLE divides by N.": (
            lambda x: (x.mean(), x.var(ddof=1))
        ),
        "The second value is the sum of the squared deviations. Divide it by N.": (
            lambda x: (x.mean(), len(x) * x.var())
        ),
        "The second value is the mean of x². Subtract m before you square.": (
            lambda x: (x.mean(), np.mean(x**2))
        ),
        "The order is reversed. Return the mean first.": lambda x: (x.var(), x.mean()),
    },
    hints=["$N$ is `len(x)`.", "`x - m` is the array of deviations. Square it, and then average."],
    explanation="""
        `x.mean()` and `x.var()` give the same two numbers, since numpy divides by $N$ by default.
        The `var` method of pandas divides by $N - 1$.
    """,
)
