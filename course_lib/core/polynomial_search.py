"""Select a polynomial's order and penalty by a cross-validated grid search."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .alignment import align_rows
from .model_selection import average_over_folds, held_out_error
from .polynomial import Polynomial, fit_every_order
from .preprocessing import Scaling, range_scaling
from .validation import Array, NoAnswer, check_paired_samples

ORDERS = range(11)
LAMBDAS = (0.0, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0)
FOLD_COUNT = 5
NEAR_BEST_FACTOR = 1.01
TIE_TOLERANCE = 1e-12  # relative to the error of a constant, so rounding decides no tie


@align_rows("x", "y")
def polynomial_errors(x: ArrayLike, y: ArrayLike) -> Array:
    """Compute the 5-fold cross-validation error of each penalty in LAMBDAS and order in ORDERS.

    Parameters
    ----------
    x, y : arrays of shape (N,)
        In each fold, x is scaled to [-1, 1] on the training points alone.

    Returns
    -------
    array of shape (len(LAMBDAS), len(ORDERS))

    Raises
    ------
    NoAnswer
        If N is less than 5.
    """
    x, y = check_paired_samples(x, y)
    if len(x) < FOLD_COUNT:
        raise NoAnswer(f"{FOLD_COUNT} folds need at least {FOLD_COUNT} rows, got {len(x)}")
    with np.errstate(over="ignore", invalid="ignore"):  # a distant outlier, to the power 20
        errors = average_over_folds(_compute_grid_errors, x, y, FOLD_COUNT, seed=0)
    return np.where(np.isnan(errors), np.inf, errors)


def _compute_grid_errors(x: Array, y: Array, x_new: Array, y_new: Array) -> Array:
    scale = range_scaling(x)
    return np.array(
        [held_out_error(scale(x), y, scale(x_new), y_new, ORDERS, lam) for lam in LAMBDAS]
    )


def best_polynomial(errors: Array) -> tuple[int, float]:
    """Select the lowest order within 1% of the least error, and the best penalty for that order.

    Parameters
    ----------
    errors : array of shape (len(LAMBDAS), len(ORDERS))
        The result of polynomial_errors.

    Returns
    -------
    order : int
    lam : float
    """
    tolerance = TIE_TOLERANCE * errors[0, 0]
    order = np.argmax(errors.min(axis=0) <= NEAR_BEST_FACTOR * errors.min() + tolerance)
    return ORDERS[order], LAMBDAS[np.argmax(errors[:, order] <= errors[:, order].min() + tolerance)]


@dataclass(frozen=True)
class PolynomialSearch:
    """Every fit and error of one search. fits is by (order, lam), and takes scale(x)."""

    scale: Scaling
    fits: dict[tuple[int, float], Polynomial]
    training_errors: Array
    validation_errors: Array
    order: int
    lam: float
    test_error: float


def search_polynomials(x: Array, y: Array, x_test: Array, y_test: Array) -> PolynomialSearch:
    """Select a model on (x, y), and evaluate only that one on the test set."""
    scale = range_scaling(x)
    validation_errors = polynomial_errors(x, y)
    order, lam = best_polynomial(validation_errors)
    (test_error,) = held_out_error(scale(x), y, scale(x_test), y_test, [order], lam)
    fits: dict[tuple[int, float], Polynomial] = {}
    for penalty in LAMBDAS:
        basis, weights = fit_every_order(scale(x), y, ORDERS[-1], penalty)
        fits |= {(k, penalty): Polynomial(basis, column) for k, column in enumerate(weights.T)}
    training_errors = _compute_grid_errors(x, y, x, y)
    return PolynomialSearch(scale, fits, training_errors, validation_errors, order, lam, test_error)
