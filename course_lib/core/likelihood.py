"""Log-likelihoods of the Bernoulli, categorical and normal models, and their MLE and MAP fits.

Each is a sum of logarithms, because the product underflows to 0 within a few hundred points.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.special

from .alignment import align_elements
from .distributions import normal_log_density
from .validation import (
    Array,
    NoAnswer,
    check_binary,
    check_finite_array,
    check_paired_samples,
    check_positive,
    check_range,
    check_sample,
)


def bernoulli_log_likelihood(x: ArrayLike, p: ArrayLike) -> Array:
    """Compute L(p) = heads ln p + tails ln(1 - p), with 0 ln 0 = 0.

    Parameters
    ----------
    x : array of shape (N,)
        1 for heads and 0 for tails.
    p : float or array
        One or more probabilities of heads.

    Returns
    -------
    array of the shape of p
    """
    heads, tails = _count_heads_and_tails(x)
    p = check_range("p", p, 0, 1)
    return scipy.special.xlogy(heads, p) + scipy.special.xlog1py(tails, -p)


def fit_bernoulli(x: ArrayLike, extra_heads: float = 0.0, extra_tails: float = 0.0) -> Array:
    """Estimate p = (heads + extra_heads) / (N + extra_heads + extra_tails).

    Parameters
    ----------
    x : array of shape (..., N)
        1 for heads and 0 for tails.
    extra_heads, extra_tails : float
        Pseudo-counts. 0 gives the MLE, and more the MAP estimate under the prior
        Beta(1 + extra_heads, 1 + extra_tails).

    Returns
    -------
    array of shape (...)
    """
    heads, tails = _count_heads_and_tails(x)
    heads = heads + check_range("extra_heads", extra_heads, 0)
    tails = tails + check_range("extra_tails", extra_tails, 0)
    return heads / (heads + tails)


def _count_heads_and_tails(x: ArrayLike) -> tuple[Array, Array]:
    x = check_binary("x", check_sample("x", x))
    return x.sum(axis=-1), (1 - x).sum(axis=-1)


@align_elements("counts", "p")
def categorical_log_likelihood(counts: ArrayLike, p: ArrayLike) -> Array:
    """Compute L(p) = sum of N_i ln p_i, with 0 ln 0 = 0.

    Parameters
    ----------
    counts : array of shape (K,)
        N_i, the number of observations of each category.
    p : array of shape (..., K)
        One or more distributions over the categories. Each must sum to 1.

    Returns
    -------
    array of shape (...)
    """
    counts, p = check_paired_samples(counts, p, ("counts", "p"))
    if not np.allclose(check_range("p", p, 0, 1).sum(axis=-1), 1):
        raise ValueError("p must sum to 1")
    return scipy.special.xlogy(check_range("counts", counts, 0), p).sum(axis=-1)


@align_elements("counts", "smoothing")
def fit_categorical(counts: ArrayLike, smoothing: float = 0.0) -> Array:
    """Estimate p_i = (N_i + a) / (N + K a).

    Parameters
    ----------
    counts : array of shape (..., K)
        N_i, the number of observations of each category.
    smoothing : float
        The pseudo-count a. 0 gives the MLE, and more the MAP estimate under a Dirichlet prior.

    Returns
    -------
    array of shape (..., K)

    Raises
    ------
    NoAnswer
        If the counts and smoothing are all 0.
    """
    counts = check_range("counts", check_sample("counts", counts), 0)
    smoothed = counts + check_range("smoothing", smoothing, 0)
    total = smoothed.sum(axis=-1, keepdims=True)
    if (total == 0).any():
        raise NoAnswer("counts are all 0, so every p fits equally well: use smoothing > 0")
    return smoothed / total


@dataclass(frozen=True)
class Normal:
    """The distribution N(mean, variance), whose standard deviation is sd."""

    mean: Array
    variance: Array

    @property
    def sd(self) -> Array:
        return np.sqrt(self.variance)


def fit_normal(x: ArrayLike) -> Normal:
    """Estimate m = mean of x and s^2 = mean of (x - m)^2, by maximum likelihood.

    Parameters
    ----------
    x : array of shape (..., N)

    Returns
    -------
    Normal
        .mean, .variance (with divisor N) and .sd, of shape (...). Identical values give 0 variance.
    """
    x = check_sample("x", x)
    # Relative to the first value, so that identical values give exactly that mean.
    m = x[..., 0] + (x - x[..., :1]).mean(axis=-1)
    # The shortcut mean(x^2) - m^2 would cancel all its digits when m is large.
    return Normal(m, ((x - m[..., None]) ** 2).mean(axis=-1))


@align_elements("mu", "sigma")
def normal_log_likelihood(x: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> Array:
    """Compute L(mu, sigma) = sum of ln N(x_t; mu, sigma^2).

    Parameters
    ----------
    x : array of shape (N,)
    mu, sigma : arrays that broadcast together
        A grid of values gives the log-likelihood surface.

    Returns
    -------
    array of the broadcast shape of mu and sigma
    """
    x = check_sample("x", x)
    sigma = check_positive("sigma", sigma)
    fit = fit_normal(x)
    # The sum of (x - mu)^2 is N (m - mu)^2 + N s^2, so m and s^2 are sufficient.
    return x.shape[-1] * (normal_log_density(fit.mean, mu, sigma) - fit.variance / (2 * sigma**2))


def normal_mean_map(x: ArrayLike, sigma: float, prior_mean: float, tau: float) -> Array:
    """Estimate mu = (sum of x + a prior_mean) / (N + a), where a = sigma^2 / tau^2.

    Parameters
    ----------
    x : array of shape (..., N)
    sigma : float
        The known standard deviation of each observation.
    prior_mean, tau : float
        The prior on mu is N(prior_mean, tau^2).

    Returns
    -------
    array of shape (...)
        The MAP estimate of mu.
    """
    x = check_sample("x", x)
    pseudo_count = (check_range("sigma", sigma, 0) / check_positive("tau", tau)) ** 2
    total = x.sum(axis=-1) + pseudo_count * check_finite_array("prior_mean", prior_mean)
    return total / (x.shape[-1] + pseudo_count)
