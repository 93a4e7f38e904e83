import numpy as np
from scipy import stats

from course_tools.exercise import Code


def compute_gaussian_log_likelihood(x, mu, sigma):
    """Return the log-likelihood of the mean mu and the standard deviation sigma."""
    squared_deviations = (x - mu) ** 2
    log_densities = -np.log(2 * np.pi) / 2 - np.log(sigma) - squared_deviations / (2 * sigma**2)
    return np.sum(log_densities)


def add_to_each_term(compute_offset):
    """Return a solution with compute_offset(x, mu, sigma) added to each log-density."""

    def compute_log_likelihood(x, mu, sigma):
        return np.sum(stats.norm.logpdf(x, mu, sigma) + compute_offset(x, mu, sigma))

    return compute_log_likelihood


def count_constants_once(x, mu, sigma):
    return -np.log(np.sqrt(2 * np.pi) * sigma) - np.sum((x - mu) ** 2) / (2 * sigma**2)


exercise = Code(
    title="The Gaussian log-likelihood",
    slot="normal",
    category="implementation",
    from_scratch=True,
    points=2,
    statement=r"""
        Return $L(\mu, \sigma)$ for the array of observations `x`, with all its constants. `mu` and
        `sigma` are numbers, and `sigma` is the standard deviation.
    """,
    skeleton="""
        squared_deviations = ...  # an array, with (x_t - mu) squared for each observation
        log_densities = ...  # an array, with the three terms for each observation; π is np.pi
        return ...
    """,
    solution=compute_gaussian_log_likelihood,
    alternative=lambda x, mu, sigma: stats.norm.logpdf(x, mu, sigma).sum(),
    inputs=lambda rng: {
        "x": rng.normal(6, 2, rng.integers(4, 7)).round(1),
        "mu": rng.choice([3.5, 5.0, 8.0]),
        "sigma": rng.choice([1.5, 2.0, 3.0]),
    },
    mistakes={
        "This lacks the constant −½ ln 2π for each observation.": add_to_each_term(
            lambda x, mu, sigma: np.log(2 * np.pi) / 2
        ),
        "This lacks the term −ln σ for each observation.": add_to_each_term(
            lambda x, mu, sigma: np.log(sigma)
        ),
        "This lacks the 2 in the denominator 2σ².": add_to_each_term(
            lambda x, mu, sigma: -((x - mu) ** 2) / (2 * sigma**2)
        ),
        "This multiplies by σ². Put the denominator in parentheses: / (2 * sigma**2).": (
            add_to_each_term(lambda x, mu, sigma: (x - mu) ** 2 / 2 * (sigma**-2 - sigma**2))
        ),
        "This has −½ ln 2π − ln σ once. L has it once for each observation.": count_constants_once,
        "This treats sigma as the variance. It is the standard deviation.": (
            lambda x, mu, sigma: compute_gaussian_log_likelihood(x, mu, np.sqrt(sigma))
        ),
        "This is the mean of the log-densities. L is their sum.": (
            lambda x, mu, sigma: stats.norm.logpdf(x, mu, sigma).mean()
        ),
        "This is the negative log-likelihood. Return L itself.": (
            lambda x, mu, sigma: -compute_gaussian_log_likelihood(x, mu, sigma)
        ),
    },
    hints=[
        "`(x - mu) ** 2` is an array with one entry for each observation.",
        r"Write the formula for $\ln p(x_t \mid \mu, \sigma)$ with that array, and then sum.",
    ],
    explanation="""
        This computes each log-density directly. The logarithm of a computed density is less safe,
        because the density underflows to 0 at about 39 standard deviations from the mean.
    """,
)
