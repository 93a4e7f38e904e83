"""The expected squared error of a polynomial fit: noise + bias^2 + variance."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .polynomial import check_identifiable, fit_every_order, fit_influence
from .polynomial_basis import fit_basis
from .validation import (
    Array,
    NoAnswer,
    check_finite_array,
    check_integers,
    check_paired_samples,
    check_range,
    check_sample,
)

MAX_BATCH_ELEMENTS = 30_000  # a design matrix is many times larger than its y

type TrueFunction = Callable[[Array], ArrayLike]


@dataclass(frozen=True)
class Decomposition:
    """Row i is for orders[i] and column j for grid[j]. bias2 and variance average over the grid."""

    mean_fit: Array
    bias2_at: Array
    variance_at: Array

    @property
    def bias2(self) -> Array:
        return self.bias2_at.mean(axis=-1)

    @property
    def variance(self) -> Array:
        return self.variance_at.mean(axis=-1)


def bias_variance(
    x: ArrayLike,
    y: ArrayLike,
    f: TrueFunction,
    grid: ArrayLike,
    orders: ArrayLike,
    lam: float = 0.0,
) -> Decomposition:
    """Estimate bias^2 = (E[h] - f)^2 and variance = E[(h - E[h])^2] from M training sets.

    The mean of M fits is itself random, which adds variance / M to its squared distance from f.
    That is subtracted, so both estimates are unbiased, and bias^2 can be slightly negative.

    Parameters
    ----------
    x : array of shape (M, N), or (N,) if all sets share their inputs
    y : array of shape (M, N)
    f : callable
        The true function, which takes an array.
    grid : array of shape (G,)
        The inputs at which the fits are compared.
    orders : sequence of int
        The polynomial degrees to fit.
    lam : float
        The L2 penalty.

    Returns
    -------
    Decomposition
        .bias2 and .variance, of shape (len(orders),), and .mean_fit, .bias2_at and .variance_at,
        of shape (len(orders), G).

    Raises
    ------
    NoAnswer
        If M is less than 2, or if lam is 0 and a set has too few distinct inputs for an order.
    """
    x, y = check_paired_samples(x, y)
    grid = check_sample("grid", grid).ravel()
    orders = check_integers("orders", orders)
    if y.ndim != 2 or x.ndim > 2 or len(y) < 2:
        raise NoAnswer(f"y must contain M >= 2 training sets, in shape (M, N), got {y.shape}")
    M = len(y)
    # A few values determine a polynomial, so each fit is evaluated at those nodes only.
    nodes, interpolation = _build_interpolation(grid, max(orders))
    batches = []
    for sets in np.array_split(np.arange(M), min(M, y.size // MAX_BATCH_ELEMENTS + 1)):
        basis, weights = fit_every_order(x[sets] if x.ndim > 1 else x, y[sets], max(orders), lam)
        check_identifiable(basis, max(orders), lam)
        batches.append(basis.evaluate(nodes) @ weights[..., orders])
    h = np.concatenate(batches).transpose(2, 0, 1)
    mean_h = h.mean(axis=1)
    mean_fit = mean_h @ interpolation.T
    variance = _compute_sum_of_squares(h - mean_h[:, None], interpolation) / (M - 1)
    bias2 = (mean_fit - _evaluate_true_function(f, grid)) ** 2 - variance / M
    return Decomposition(mean_fit, bias2, variance)


def exact_bias_variance(
    x: ArrayLike,
    f: TrueFunction,
    sigma: float,
    grid: ArrayLike,
    orders: ArrayLike,
    lam: float = 0.0,
) -> Decomposition:
    """Compute bias^2 and variance exactly, when all training sets have the same inputs.

    The fit is h = sum y_t S_t, so its mean is sum f(x_t) S_t and its variance sigma^2 sum S_t^2.

    Parameters
    ----------
    x : array of shape (N,)
    f : callable
        The true function, which takes an array.
    sigma : float
        The standard deviation of the noise.
    grid : array of shape (G,)
        The inputs at which the fit is evaluated.
    orders : sequence of int
        The polynomial degrees.
    lam : float
        The L2 penalty.

    Returns
    -------
    Decomposition
        As bias_variance returns.

    Raises
    ------
    NoAnswer
        If lam is 0 and x has too few distinct values for an order.
    """
    x = check_sample("x", x)
    grid = check_sample("grid", grid).ravel()
    noise_variance = check_range("sigma", sigma, 0) ** 2
    mean_fits = []
    variances = []
    for order in check_integers("orders", orders):
        S = fit_influence(x, order, lam)
        B = S.basis.evaluate(grid)
        mean_fits.append(B @ (_evaluate_true_function(f, x) @ S.weights))
        variances.append(noise_variance * _compute_sum_of_squares(S.weights, B))
    mean_fit = np.array(mean_fits)
    bias2 = (mean_fit - _evaluate_true_function(f, grid)) ** 2
    return Decomposition(mean_fit, bias2, np.array(variances))


def _evaluate_true_function(f: TrueFunction, x: Array) -> Array:
    values = check_finite_array("f(x)", f(x))
    if values.shape not in (x.shape, ()):
        raise ValueError(f"f must return one value for each x: shape {x.shape}, got {values.shape}")
    return np.broadcast_to(values, x.shape)


def _build_interpolation(grid: Array, order: int) -> tuple[Array, Array]:
    """Return nodes, and the matrix that maps a polynomial's values there to those on the grid."""
    basis, B = fit_basis(grid, order)
    B = B[:, : basis.max_identifiable_order + 1]
    indices = np.abs(B).argmax(axis=0)
    indices[0] = np.abs(B[:, 1:]).sum(axis=1).argmin()  # the first node, where only B_0 is not 0
    return grid[indices], np.linalg.solve(B[indices].T, B.T).T


def _compute_sum_of_squares(weights: Array, B: Array) -> Array:
    """For each row b of B, sum (b.c)^2 over the rows c of weights, without forming each b.c."""
    return ((np.linalg.qr(weights, mode="r") @ B.T) ** 2).sum(axis=-2)
