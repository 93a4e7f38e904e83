import numpy as np
from scipy import stats

import course_lib as cl
from course_lib.figures import estimator_bias as explore
from tests.lessons.prose import read_number

GIVENS = [
    "does this for $p = 0.3$",
    r"$\rho = 0.5$",
    r"$\delta = 0.1$",
    "probability under 5%",
    "The factor 0.9",
    "A 95% confidence interval should contain the true value in 95% of samples",
    "a 95% confidence interval for",
    "whose coverage is exactly 95%",
    "Does a 95% interval have",
]


def format_interval_results():
    z = stats.norm.ppf(0.975)
    level = f"{cl.interval_coverage(10**6):.0%}"
    yield f"within {z:.2f} standard deviations of its mean with probability {level}."
    yield rf"in about {level} of samples, $m$ is within ${z:.2f}\,"
    yield f"is {z:.2f} for a {level} interval"
    low, high = stats.norm.interval(0.95, 50, 20 / 10)
    yield rf"The {level} interval is $50 \pm {z:.2f} \times 2$"
    yield f"which is from {low:.2f} to {high:.2f}."
    yield f"$z = {stats.t.ppf(0.975, 4):.2f}$"
    yield f"coverage is only {1 - 2 * stats.t.sf(z, 4):.0%},"
    yield f"$N = 100$ it is {1 - 2 * stats.t.sf(z, 99):.1%}."
    yield f"and gives {1 - 2 * stats.t.sf(2.78, 4):.0%} at"
    yield f"approaches {level} as"
    yield rf"If 930 of 1,000 simulated intervals contain $\mu$, the estimate is {930 / 1000}."


def format_michelson_results():
    yield f"modern value, {explore.TRUE_SPEED} in"
    series_means = cl.dataset("michelson").groupby("Expt")["Speed"].mean()
    error = series_means.mean() - explore.TRUE_SPEED
    yield f"is still {error / stats.sem(series_means):.1f} standard errors"
    yield f"only {error / (299_000 + explore.TRUE_SPEED):.2%} of"


def format_results():
    yield from format_interval_results()
    yield from format_michelson_results()
    yield f"it says {cl.fit_normal([1, 2, 6]).variance:.2f}."
    sds = np.sqrt(cl.mean_quality([16, 64], 2).variance)
    yield f"standard deviation {sds[0]:g}, and then {sds[1]:g}."
    variances = [cl.correlated_mean_quality(20, 1, rho).variance for rho in (0.5, 0)]
    yield f"that is {variances[0]:g} instead of {variances[1]:g}."
    p = np.linspace(0, 1, 1001)
    improved = p[cl.coin_quality(10, p, 1).mse < cl.coin_quality(10, p).mse]
    yield f"from about {improved[0]:.2f} to {improved[-1]:.2f},"
    yield "from {:.3f} to {:.3f}.".format(*np.sqrt(cl.coin_quality([10, 40], 0.3).variance))
    yield "MSEs of {:.2f}, {:.2f} and {:.2f}.".format(*cl.variance_quality(5, 1, [4, 5, 6]).mse)
    yield f"in about {cl.variance_cdf(1, 5, 1, 4):.0%} of"
    grid = np.linspace(-1, 1, 4001)
    ratio = 1001 * cl.median_variance(1001, grid, stats.norm.cdf(grid))
    yield f"about {ratio:.2f} times the variance, so it needs {ratio - 1:.0%} more"
    gaussian, laplace = (
        read_number(explore.mean_or_median, r"\(", N=101, noise=noise)
        for noise in ("Gaussian", "Laplace")
    )
    yield f"has {gaussian} times"
    yield f"with {laplace} times"
    yield f"$E[S] = {cl.expected_sd(5, 1):.3f}"
    yield f"such observations is {cl.best_divisor(5, kurtosis=9):.1f}."
