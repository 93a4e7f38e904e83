"""Linear regression, h(x) = w0 + w.x, by least squares, ridge or least absolute error."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.optimize

from .alignment import FeatureNames, align_rows, get_feature_names
from .linalg import add_intercept_column, split_into_blocks, triangularize
from .preprocessing import choose_origin, compute_typical_magnitude
from .validation import (
    Array,
    NoAnswer,
    check_features,
    check_one_target_per_row,
    check_penalty,
    check_sample,
)

RANK_TOLERANCE = 1e-12  # a column this close to the span of the others is collinear with them


@dataclass(frozen=True)
class LinearModel:
    """h(x) = w0 + w.x. feature_names are the training columns, if X was a DataFrame."""

    w0: Array
    w: Array
    feature_names: FeatureNames = None

    def predict(self, X: ArrayLike) -> Array:
        """Return h at each row of X, with shape (..., N)."""
        X = check_features(X, self.w.shape[-1], self.feature_names)
        return self.w0[..., None] + (X @ self.w[..., None])[..., 0]


@align_rows("X", "y")
def fit_linear(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> LinearModel:
    """Minimise SSE + lam |w|^2, where the intercept w0 is not penalised.

    Parameters
    ----------
    X : array or DataFrame of shape (..., N, d), or (N,) for one feature
    y : array of shape (..., N)
    lam : float
        The L2 penalty. 0 gives least squares, and more gives ridge regression.

    Returns
    -------
    LinearModel
        .w0, .w of shape (..., d), and .predict(X).

    Raises
    ------
    NoAnswer
        If a column of X is constant or a linear combination of the others, and lam is 0.
    """
    names = get_feature_names(X)
    X, y = _check_training_set(X, y)
    origin = choose_origin(X)
    R, Qy = triangularize(_build_ridge_rows(X, origin, y, check_penalty(lam)))
    if (np.abs(np.linalg.diagonal(R)) <= RANK_TOLERANCE * np.linalg.norm(R, axis=-2)).any():
        raise NoAnswer(
            "w is not identifiable: a column of X is constant or a combination of the others. "
            "Drop it, add rows or use a larger lam"
        )
    weights = np.linalg.solve(R, Qy)[..., 0]
    w = weights[..., 1:]
    return LinearModel(weights[..., 0] - np.vecdot(w, origin[..., 0, :]), w, names)


def _build_ridge_rows(X: Array, origin: Array, y: Array, lam: float) -> Array:
    """Ridge is least squares on [1, X, y] with d more rows, each the equation sqrt(lam) w_j = 0."""
    *batch, N, d = X.shape
    rows = np.zeros((*batch, d + 2, N + d)).mT  # column-major, as LAPACK requires
    rows[..., :N, 0] = 1
    feature_blocks = split_into_blocks(rows[..., :N, 1:-1], axis=-2)
    for target, source in zip(feature_blocks, split_into_blocks(X, axis=-2), strict=True):
        np.subtract(source.mT, origin.mT, out=target.mT)
    rows[..., :N, -1] = y
    rows[..., N:, 1:-1] = np.sqrt(lam) * np.eye(d)
    return rows


@align_rows("X", "y")
def fit_least_absolute(X: ArrayLike, y: ArrayLike) -> LinearModel:
    """Minimise the sum of |y - w0 - w.x|, by linear programming.

    Parameters
    ----------
    X : array or DataFrame of shape (N, d), or (N,) for one feature
    y : array of shape (N,)

    Returns
    -------
    LinearModel
        .w0, .w of shape (d,), and .predict(X). If several fits are optimal, it is one of them.

    Raises
    ------
    NoAnswer
        If a column of X is constant or a linear combination of the others.
    """
    names = get_feature_names(X)
    X, y = _check_training_set(X, y)
    if y.ndim > 1:
        raise ValueError(f"y must be one set of targets, of shape (N,), got {y.shape}")
    fit_linear(X, y)  # raises if w is not identifiable
    # The solver's tolerances are absolute, so scale the data to magnitudes near 1.
    x_centre = np.median(X, axis=0)
    x_scale = compute_typical_magnitude(X - x_centre)
    y_centre = np.median(y)
    y_scale = compute_typical_magnitude(y - y_centre)
    D = add_intercept_column((X - x_centre) / x_scale)
    # The dual program has one variable per example, and its multipliers are the weights.
    dual = scipy.optimize.linprog((y_centre - y) / y_scale, A_eq=D.T, b_eq=0 * D[0], bounds=(-1, 1))
    if not dual.success:
        raise NoAnswer(f"the values of X or y span too many orders of magnitude ({dual.message})")
    weights = -y_scale * dual.eqlin.marginals
    w = weights[1:] / x_scale
    return LinearModel(y_centre + weights[0] - w @ x_centre, w, names)


def _check_training_set(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X = check_features(X)
    y = check_sample("y", y)
    check_one_target_per_row(X, y)
    return X, y
