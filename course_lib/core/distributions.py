"""Densities and cumulative distribution functions."""

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.special

from .alignment import align_elements
from .validation import Array, check_finite_array, check_positive


@align_elements("x", "mu", "sigma")
def normal_log_density(x: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> Array:
    """Compute ln N(x; mu, sigma^2) = -ln(sqrt(2 pi) sigma) - (x - mu)^2 / (2 sigma^2).

    Parameters
    ----------
    x, mu, sigma : arrays that broadcast together
        sigma is the standard deviation, and must be positive.

    Returns
    -------
    array of the broadcast shape
    """
    x = check_finite_array("x", x)
    mu = check_finite_array("mu", mu)
    sigma = check_positive("sigma", sigma)
    return -0.5 * np.log(2 * np.pi) - np.log(sigma) - 0.5 * ((x - mu) / sigma) ** 2


def normal_density(x: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> Array:
    """Compute N(x; mu, sigma^2) = exp(-(x - mu)^2 / (2 sigma^2)) / (sqrt(2 pi) sigma).

    Parameters
    ----------
    x, mu, sigma : arrays that broadcast together
        sigma is the standard deviation, and must be positive.

    Returns
    -------
    array of the broadcast shape
    """
    return np.exp(normal_log_density(x, mu, sigma))


def compute_normal_cdf(x: ArrayLike, mu: Array | float = 0, sigma: Array | float = 1) -> Array:
    return scipy.special.ndtr((np.asarray(x, dtype=float) - mu) / sigma)


def compute_laplace_cdf(x: Array) -> Array:
    """The Laplace distribution with mean 0 and variance 1."""
    return 0.5 - 0.5 * np.sign(x) * np.expm1(-np.sqrt(2) * np.abs(x))


def compute_cauchy_cdf(x: float) -> float:
    return 0.5 + np.arctan(x) / np.pi


def compute_binomial_pmf(n: int, p: float) -> Array:
    """Return the probabilities of 0, 1, ..., n successes."""
    return np.diff(scipy.special.bdtr(np.arange(n + 1), n, p), prepend=0)
