"""Estimate the error on new data, by a hold-out set or by k-fold cross-validation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .alignment import align_rows, is_pandas
from .polynomial import fit_every_order, fit_polynomial, leverages
from .sampling import create_generator
from .validation import (
    Array,
    NoAnswer,
    check_categories,
    check_dense,
    check_integer,
    check_integers,
    check_paired_samples,
)

MAX_LEVERAGE = 1 - 1e-12  # at 1, the fit passes through y_t whatever its value


def iterate_folds(N: int, folds: int, seed: int) -> Iterator[Array]:
    """Yield, for each fold, a boolean array that is true for the examples that it holds out."""
    fold_count = check_integer("folds", folds, 2)
    if fold_count > N:
        raise ValueError(f"folds must be at most the number of points, {N}, got {folds}")
    assignments = create_generator(seed).permutation(N) % fold_count
    return (assignments == fold for fold in range(fold_count))


@dataclass(frozen=True)
class CrossValidation:
    """predictions[t] is from the model that held out example t. error is the mean loss."""

    error: float
    fold_errors: Array
    predictions: Array


@align_rows("X", "y")
def cross_validate(
    fit: Callable[[Any, Any], Any], X: ArrayLike, y: ArrayLike, folds: int = 5, seed: int = 0
) -> CrossValidation:
    """Estimate any model's error on new data by k-fold cross-validation.

    The loss is 0 or 1 for a classifier, which is a model with .classes, and otherwise (y - h)^2.

    Parameters
    ----------
    fit : callable
        fit(X, y) returns a model with .predict(X). For example fit_gaussian_nb, or
        lambda X, y: fit_logistic(X, y, lam=1).
    X : array or DataFrame with N rows
    y : array of shape (N,)
    folds : int
        k, from 2 to N. N gives leave-one-out.
    seed : int
        Determines the random assignment of examples to folds.

    Returns
    -------
    CrossValidation
        .error, .fold_errors of shape (folds,), and .predictions of shape (N,).

    Raises
    ------
    NoAnswer
        If fit has no answer on some fold.
    """
    if not callable(fit):
        raise ValueError(f"fit must be a function of X and y, got {type(fit).__name__}")
    check_dense("X", X)
    table: Any = X if is_pandas(X) else _convert_to_array(X)
    y = check_categories("y", y)
    if y.shape != table.shape[:1] or not y.ndim:
        raise ValueError(
            f"y must have shape {table.shape[:1]}, one value per row of X, got {y.shape}"
        )
    predictions = np.empty(len(y), dtype=object)
    losses = np.empty(len(y))
    fold_errors = []
    for number, is_held_out in enumerate(iterate_folds(len(y), folds, seed), start=1):
        try:
            model = fit(table[~is_held_out], y[~is_held_out])
            h = model.predict(table[is_held_out])
        except NoAnswer as error:
            raise NoAnswer(f"in fold {number}: {error}") from error
        predictions[is_held_out] = h
        losses[is_held_out] = _compute_losses(model, y[is_held_out], h)
        fold_errors.append(losses[is_held_out].mean())
    return CrossValidation(
        float(losses.mean()), np.array(fold_errors), np.array(predictions.tolist())
    )


def _convert_to_array(X: ArrayLike) -> Array:
    array = np.asarray(X)
    return np.asarray(X, dtype=object) if array.dtype.kind == "U" else array  # keep numbers numeric


def _compute_losses(model: object, y: Array, h: Array) -> Array:
    if np.shape(h) != y.shape:
        raise ValueError(f"predict must return shape {y.shape}, got {np.shape(h)}")
    is_classifier = hasattr(model, "classes") or hasattr(model, "classes_") or y.dtype.kind in "OU"
    return y != h if is_classifier else (y.astype(float) - h) ** 2


@align_rows("x", "y")
def hold_out(x: ArrayLike, y: ArrayLike, seed: int = 0) -> tuple[Array, Array, Array, Array]:
    """Split a data set at random into four fifths for training and one fifth for testing.

    Parameters
    ----------
    x, y : arrays of shape (N,)
    seed : int

    Returns
    -------
    x, y, x_test, y_test : arrays
    """
    x, y = check_paired_samples(x, y)
    test, train = np.split(create_generator(seed, stream=1).permutation(len(x)), [len(x) // 5])
    return x[train], y[train], x[test], y[test]


@align_rows("x", "y")
@align_rows("x_new", "y_new")
def held_out_error(
    x: ArrayLike,
    y: ArrayLike,
    x_new: ArrayLike,
    y_new: ArrayLike,
    orders: ArrayLike,
    lam: float = 0.0,
) -> Array:
    """Fit a polynomial of each order, and compute its mean squared error on other points.

    Parameters
    ----------
    x, y : arrays of shape (..., N)
        The training set.
    x_new, y_new : arrays of shape (..., N_new)
        The held-out set. Passing the training set again gives the training error.
    orders : sequence of int
    lam : float
        The L2 penalty.

    Returns
    -------
    array of shape (..., len(orders))
        Infinity for an order that the training set does not determine, so argmin never selects it.
    """
    x, y = check_paired_samples(x, y)
    x_new, y_new = check_paired_samples(x_new, y_new, ("x_new", "y_new"))
    orders = np.array(check_integers("orders", orders))
    basis, weights = fit_every_order(x, y, int(orders.max()), lam)
    errors = ((y_new[..., None] - basis.evaluate(x_new) @ weights) ** 2).mean(axis=-2)
    return np.where(orders <= basis.order, errors[..., np.minimum(orders, basis.order)], np.inf)


@align_rows("x", "y")
def cross_validation_error(
    x: ArrayLike, y: ArrayLike, orders: ArrayLike, lam: float = 0.0, folds: int = 5, seed: int = 0
) -> Array:
    """Compute the k-fold cross-validation mean squared error of a polynomial of each order.

    Parameters
    ----------
    x, y : arrays of shape (..., N)
    orders : sequence of int
    lam : float
        The L2 penalty.
    folds : int
        k, from 2 to N.
    seed : int
        Determines the random assignment of points to folds.

    Returns
    -------
    array of shape (..., len(orders))
        Infinity for an order that some fold's training points do not determine.
    """
    x, y = check_paired_samples(x, y)
    return average_over_folds(partial(held_out_error, orders=orders, lam=lam), x, y, folds, seed)


def average_over_folds(
    compute_error: Callable[[Array, Array, Array, Array], Array],
    x: Array,
    y: Array,
    folds: int,
    seed: int,
) -> Array:
    """Average compute_error(x, y, x_new, y_new) over the folds, weighted by their sizes."""
    total = np.zeros(())
    for is_held_out in iterate_folds(x.shape[-1], folds, seed):
        training = x[..., ~is_held_out], y[..., ~is_held_out]
        error = compute_error(*training, x[..., is_held_out], y[..., is_held_out])
        total = total + is_held_out.mean() * error
    return total


@align_rows("x", "y")
def leave_one_out_error(x: ArrayLike, y: ArrayLike, orders: ArrayLike, lam: float = 0.0) -> Array:
    """Compute the mean of (residual_t / (1 - H_tt))^2, the N-fold error, from one fit per order.

    Parameters
    ----------
    x : array of shape (N,)
    y : array of shape (..., N)
    orders : sequence of int
    lam : float
        The L2 penalty.

    Returns
    -------
    array of shape (..., len(orders))
        Infinity for an order that some N - 1 of the points do not determine.
    """
    x, y = check_paired_samples(x, y)

    def compute_error(order: int) -> Array:
        try:
            H = leverages(x, order, lam)
        except NoAnswer:
            H = np.ones(1)
        if H.max() > MAX_LEVERAGE:
            return np.full(y.shape[:-1], np.inf)
        residuals = y - fit_polynomial(x, y, order, lam).predict(x)
        return ((residuals / (1 - H)) ** 2).mean(axis=-1)

    return np.stack([compute_error(order) for order in check_integers("orders", orders)], axis=-1)
