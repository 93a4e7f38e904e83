"""Polynomial regression: y = w0 + w1 x + ... + wk x^k + noise, by least squares or ridge.

The textbook's w = (D'D)^-1 D'y loses every digit at high orders. Here the same polynomials are
written in a well-conditioned basis B. With B = QR, the normal equations are R c = Q'y.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .alignment import align_rows
from .linalg import split_into_blocks, triangularize
from .polynomial_basis import NewtonBasis, fit_basis
from .validation import (
    Array,
    NoAnswer,
    check_finite_array,
    check_paired_samples,
    check_penalty,
    check_sample,
)


@dataclass(frozen=True)
class Polynomial:
    """h(x) = sum of weights[j] B_j(x). .coef has the usual coefficients."""

    basis: NewtonBasis
    weights: Array

    @property
    def coef(self) -> Array:
        """w0, ..., wk, the coefficients of the powers of x."""
        return (self.basis.convert_to_powers() @ self.weights[..., None])[..., 0]

    def predict(self, x: ArrayLike) -> Array:
        """Return h at each x. A batch of fits adds its axes in front."""
        x = check_finite_array("x", x)
        blocks = split_into_blocks(np.atleast_1d(x))
        h = np.concatenate([self.basis.combine(self.weights, block) for block in blocks], axis=-1)
        return h if x.ndim else h[..., 0][()]


@align_rows("x", "y")
def fit_polynomial(x: ArrayLike, y: ArrayLike, order: int, lam: float = 0.0) -> Polynomial:
    """Minimise SSE + lam (w1^2 + ... + wk^2) for h(x) = w0 + w1 x + ... + wk x^k.

    Parameters
    ----------
    x, y : arrays of shape (..., N)
        One x may be shared by a batch of y.
    order : int
        The degree k, at most 100.
    lam : float
        The L2 penalty. 0 gives least squares, and more gives ridge regression.

    Returns
    -------
    Polynomial
        .coef of shape (..., order + 1), with w0 first, and .predict(x).

    Raises
    ------
    NoAnswer
        If x has fewer than order + 1 distinct values, and lam is 0.
    """
    x, y = check_paired_samples(x, y)
    lam = check_penalty(lam)
    basis, R, Qy = _build_triangular_system(x, y, order)
    check_identifiable(basis, order, lam)
    return Polynomial(basis, _solve(basis, R, Qy, lam)[..., 0])


def fit_every_order(x: Array, y: Array, order: int, lam: float) -> tuple[NewtonBasis, Array]:
    """Return the basis, and weights whose column j is the fit of order j.

    One QR factorisation serves all orders. With lam = 0 they end at the highest identifiable one.
    """
    basis, R, Qy = _build_triangular_system(x, y, order)
    if check_penalty(lam) == 0:
        size = basis.max_identifiable_order + 1
        right_sides = Qy[..., :size, :] * np.tri(size).T  # order j uses the first j + 1 rows
        return basis.truncate(size - 1), np.linalg.solve(R[..., :size, :size], right_sides)
    powers = basis.convert_to_powers()
    weights = np.zeros((*Qy.shape[:-2], order + 1, order + 1))
    for size in range(1, order + 2):
        system = R[..., :size, :size], Qy[..., :size, :], powers[..., :size, :size]
        weights[..., :size, size - 1] = _solve_ridge(*system, lam)[..., 0]
    return basis, weights


def fit_influence(x: ArrayLike, order: int, lam: float = 0.0) -> Polynomial:
    """Return N polynomials S_t, one for each x_t, such that the fit to any y is sum y_t S_t."""
    x = check_sample("x", x)
    lam = check_penalty(lam)
    if x.ndim > 1:
        raise ValueError(f"x must be one set of inputs, of shape (N,), got {x.shape}")
    basis, B = fit_basis(x, order)
    check_identifiable(basis, order, lam)
    Q, R = np.linalg.qr(B)
    return Polynomial(basis, _solve(basis, R, Q.T, lam).T)


def leverages(x: ArrayLike, order: int, lam: float = 0.0) -> Array:
    """Compute the diagonal of the hat matrix H, where the fitted values are H y.

    Parameters
    ----------
    x : array of shape (N,)
    order : int
        The polynomial's degree.
    lam : float
        The L2 penalty.

    Returns
    -------
    array of shape (N,)
        The derivative of the fit at x_t with respect to y_t. With lam = 0 they sum to order + 1.

    Raises
    ------
    NoAnswer
        If x has fewer than order + 1 distinct values, and lam is 0.
    """
    S = fit_influence(x, order, lam)
    return np.vecdot(S.basis.evaluate(check_sample("x", x)), S.weights)


def check_identifiable(basis: NewtonBasis, order: int, lam: float) -> None:
    if lam == 0 and order > basis.max_identifiable_order:
        raise NoAnswer(
            f"order {order} is not identifiable from {basis.max_identifiable_order + 1} distinct x "
            "values: many polynomials fit equally well. Lower the order, add points or use lam > 0"
        )


def _build_triangular_system(x: Array, y: Array, order: int) -> tuple[NewtonBasis, Array, Array]:
    """Return the basis, R and Q'y. Their first j rows and columns give the fit with j weights."""
    if x.shape != y.shape:  # one factorisation serves every y that shares an x
        basis, B = fit_basis(x, order)
        Q, R = np.linalg.qr(B)
        return basis, R, Q.mT @ y[..., None]
    basis, augmented = fit_basis(x, order, spare_column_count=1)
    augmented[..., -1] = y
    return basis, *triangularize(augmented)


def _solve(basis: NewtonBasis, R: Array, Qy: Array, lam: float) -> Array:
    return _solve_ridge(R, Qy, basis.convert_to_powers(), lam) if lam else np.linalg.solve(R, Qy)


def _solve_ridge(R: Array, Qy: Array, powers: Array, lam: float) -> Array:
    """Ridge is least squares with k more rows, each the equation sqrt(lam) w_j = 0."""
    k = R.shape[-1] - 1
    rows = np.concatenate([np.sqrt(lam) * powers[..., 1:, :], R], axis=-2)
    # When x is far from 0, as years are, the penalty on the highest order is huge. It must come
    # first, in both rows and columns, or its rounding errors exceed the data.
    Q, T = np.linalg.qr(rows[..., ::-1])
    return np.linalg.solve(T, Q[..., k:, :].mT @ Qy)[..., ::-1, :]
