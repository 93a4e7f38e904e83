"""An estimator is a random variable: its sampling distribution, bias, variance and MSE."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.special

from .alignment import align_elements
from .validation import (
    Array,
    NoAnswer,
    check_finite_array,
    check_integer,
    check_paired_samples,
    check_positive,
    check_range,
    check_sample,
)


@dataclass(frozen=True)
class Quality:
    """An estimator's bias and variance, and its mean squared error, mse = bias^2 + variance."""

    bias: Array
    variance: Array

    @property
    def mse(self) -> Array:
        return self.bias**2 + self.variance


def sampling_distribution(estimator: Callable[[Array], float], samples: ArrayLike) -> Array:
    """Apply an estimator to each of M samples.

    Parameters
    ----------
    estimator : callable
        Takes one sample of shape (N,) and returns a number.
    samples : array of shape (M, N)

    Returns
    -------
    array of shape (M,)
    """
    estimates = np.apply_along_axis(estimator, -1, check_sample("samples", samples))
    return check_finite_array("the estimate", estimates)


def simulated_quality(estimates: ArrayLike, truth: float) -> Quality:
    """Estimate bias = mean of the estimates - truth, and their variance, by Monte Carlo.

    Parameters
    ----------
    estimates : array of shape (..., M)
    truth : float

    Returns
    -------
    Quality
        .bias, .variance and .mse. The divisor is M, so mse is the estimates' mean squared error.

    Raises
    ------
    NoAnswer
        If M is 1.
    """
    estimates = check_sample("estimates", estimates)
    if estimates.shape[-1] < 2:
        raise NoAnswer("estimates has one value, which has no variance: simulate at least two")
    bias = estimates.mean(axis=-1) - check_finite_array("truth", truth)
    return Quality(bias, estimates.var(axis=-1))


@align_elements("n", "sigma")
def mean_quality(n: ArrayLike, sigma: float) -> Quality:
    """Compute the exact quality of the sample mean: bias 0 and variance sigma^2 / n.

    Parameters
    ----------
    n : int or array
        The number of independent observations.
    sigma : float
        The standard deviation of each.

    Returns
    -------
    Quality
        .bias, .variance and .mse, of the shape of n.
    """
    variance = check_range("sigma", sigma, 0) ** 2 / check_range("n", n, 1)
    return Quality(0 * variance, variance)


@align_elements("n", "sigma", "rho")
def correlated_mean_quality(n: ArrayLike, sigma: float, rho: float) -> Quality:
    """Compute the exact quality of a mean of correlated data: variance sigma^2 (1 + (n-1) rho) / n.

    Parameters
    ----------
    n : int or array
        The number of observations.
    sigma : float
        The standard deviation of each.
    rho : float
        The correlation of every pair, from 0 to 1.

    Returns
    -------
    Quality
        .bias, .variance and .mse, of the shape of n.
    """
    inflation = 1 + (check_range("n", n, 1) - 1) * check_range("rho", rho, 0, 1)
    independent = mean_quality(n, sigma)
    return Quality(independent.bias, independent.variance * inflation)


@align_elements("grid", "cdf")
def median_variance(n: int, grid: ArrayLike, cdf: ArrayLike) -> Array:
    """Compute the variance of the sample median by numerical integration.

    Parameters
    ----------
    n : int
        The sample size, which must be odd.
    grid : array of shape (G,)
        Closely spaced, increasing values of x that cover the distribution.
    cdf : array of shape (G,)
        P(observation <= x) at each.

    Returns
    -------
    float
    """
    n = check_integer("n", n, 1)
    if n % 2 == 0:
        raise ValueError(f"n must be odd, so that the median is one observation, got {n}")
    grid, cdf = check_paired_samples(grid, check_range("cdf", cdf, 0, 1), ("grid", "cdf"))
    # The median is at most x when more than half of the observations are: a binomial tail.
    probabilities = np.diff(scipy.special.bdtrc(n // 2, n, cdf))
    x = (grid[:-1] + grid[1:]) / 2
    return probabilities @ (x - probabilities @ x) ** 2


@align_elements("n", "sigma", "divisor", "kurtosis")
def variance_quality(
    n: ArrayLike, sigma: float, divisor: ArrayLike, kurtosis: float = 3.0
) -> Quality:
    """Compute the exact quality of sum (x - m)^2 / divisor as an estimator of sigma^2.

    Parameters
    ----------
    n, divisor : numbers, or arrays that broadcast together
        The sample size and the divisor. n - 1 is unbiased, and n is the MLE.
    sigma : float
        The standard deviation of the data.
    kurtosis : float
        E[(x - mu)^4] / sigma^4, which is 3 for normal data.

    Returns
    -------
    Quality
        .bias, .variance and .mse, of the broadcast shape.
    """
    n = check_range("n", n, 1)
    sigma2 = check_range("sigma", sigma, 0) ** 2
    divisor = check_positive("divisor", divisor)
    kappa = check_range("kurtosis", kurtosis, 1)
    variance_of_sum = sigma2**2 * (n - 1) * (kappa * (n - 1) - (n - 3)) / n
    return Quality(sigma2 * (n - 1) / divisor - sigma2, variance_of_sum / divisor**2)


def best_divisor(n: int, kurtosis: float = 3.0) -> Array:
    """Compute the divisor of sum (x - m)^2 that minimises the MSE: n + 1 for normal data.

    Parameters
    ----------
    n : int
        The sample size, at least 2.
    kurtosis : float
        E[(x - mu)^4] / sigma^4, which is 3 for normal data.

    Returns
    -------
    float
    """
    n = check_integer("n", n, 2)
    return (n - 1) * (1 + variance_quality(n, 1.0, n - 1, kurtosis).variance)


@align_elements("n", "p", "smoothing")
def coin_quality(n: ArrayLike, p: ArrayLike, smoothing: float = 0.0) -> Quality:
    """Compute the exact quality of (heads + a) / (n + 2a) as an estimator of p.

    Parameters
    ----------
    n, p : numbers, or arrays that broadcast together
        The number of tosses, and the true probability of heads.
    smoothing : float
        The pseudo-count a. 0 is the MLE.

    Returns
    -------
    Quality
        .bias, .variance and .mse, of the broadcast shape.
    """
    n = check_range("n", n, 1)
    p = check_range("p", p, 0, 1)
    a = check_range("smoothing", smoothing, 0)
    return Quality(a * (1 - 2 * p) / (n + 2 * a), n * p * (1 - p) / (n + 2 * a) ** 2)


@align_elements("n", "sigma")
def expected_sd(n: ArrayLike, sigma: float) -> Array:
    """Compute E[S] = sigma sqrt(2 / (n - 1)) Gamma(n / 2) / Gamma((n - 1) / 2) for normal data.

    Parameters
    ----------
    n : int or array
        The sample size, at least 2. S^2 has divisor n - 1.
    sigma : float
        The standard deviation of the data.

    Returns
    -------
    array of the shape of n
        It is less than sigma.
    """
    n = check_range("n", n, 2)
    gamma_ratio = scipy.special.poch((n - 1) / 2, 0.5)
    return check_range("sigma", sigma, 0) * np.sqrt(2 / (n - 1)) * gamma_ratio


@align_elements("n", "z")
def interval_coverage(n: ArrayLike, z: float = 1.96) -> Array:
    """Compute the probability that m +- z s / sqrt(n) contains mu, for normal data.

    Parameters
    ----------
    n : int or array
        The sample size, at least 2. s^2 has divisor n.
    z : float
        The half-width of the interval, in standard errors.

    Returns
    -------
    array of the shape of n
    """
    n = check_range("n", n, 2)
    t = check_range("z", z, 0) * np.sqrt((n - 1) / n)
    return 1 - 2 * scipy.special.stdtr(n - 1, -t)


@align_elements("value", "sigma", "divisor")
def variance_cdf(value: ArrayLike, n: int, sigma: float, divisor: float) -> Array:
    """Compute P(sum (x - m)^2 / divisor <= value) for normal data, by the chi-squared distribution.

    Parameters
    ----------
    value : float or array
    n : int
        The sample size.
    sigma : float
        The standard deviation of the data.
    divisor : float

    Returns
    -------
    array of the shape of value

    Raises
    ------
    NoAnswer
        If n is 1.
    """
    if check_integer("n", n, 1) == 1:
        raise NoAnswer("n is 1: a single point is its own mean, so its variance is always 0")
    sum_of_squares = check_finite_array("value", value) * check_positive("divisor", divisor)
    chi_squared = sum_of_squares / check_positive("sigma", sigma) ** 2
    return scipy.special.chdtr(n - 1, np.maximum(chi_squared, 0))
