"""Measures of how far predictions are from the targets."""

import numpy as np
from numpy.typing import ArrayLike

from .alignment import align_rows
from .validation import Array, NoAnswer, check_categories, check_paired_samples, check_sample


@align_rows("y", "h")
def compute_residuals(y: ArrayLike, h: ArrayLike) -> Array:
    y, h = check_paired_samples(y, h, ("y", "h"))
    return y - h


def squared_error(y: ArrayLike, h: ArrayLike) -> Array:
    """Compute SSE = sum of (y - h)^2, with no factor 1/2.

    Parameters
    ----------
    y, h : arrays of shape (..., N)
        The targets and the predictions.

    Returns
    -------
    array of shape (...)
    """
    return (compute_residuals(y, h) ** 2).sum(axis=-1)


def absolute_error(y: ArrayLike, h: ArrayLike) -> Array:
    """Compute the sum of |y - h|.

    Parameters
    ----------
    y, h : arrays of shape (..., N)
        The targets and the predictions.

    Returns
    -------
    array of shape (...)
    """
    return np.abs(compute_residuals(y, h)).sum(axis=-1)


def relative_squared_error(y: ArrayLike, h: ArrayLike) -> Array:
    """Compute SSE / sum of (y - mean of y)^2, which equals 1 - R^2.

    Parameters
    ----------
    y, h : arrays of shape (..., N)
        The targets and the predictions.

    Returns
    -------
    array of shape (...)

    Raises
    ------
    NoAnswer
        If y is constant.
    """
    targets = check_sample("y", y)
    if (np.ptp(targets, axis=-1) == 0).any():
        raise NoAnswer(
            "y is constant, so the relative squared error is undefined (it divides by 0)"
        )
    return squared_error(y, h) / (targets.shape[-1] * targets.var(axis=-1))


@align_rows("y", "h")
def confusion_matrix(y: ArrayLike, h: ArrayLike, classes: ArrayLike | None = None) -> Array:
    """Count the examples of each true class that received each predicted class.

    Parameters
    ----------
    y, h : arrays of shape (N,)
        The true and the predicted labels.
    classes : array of shape (K,), optional
        The order of the rows and columns. The default is the sorted labels of y and h.

    Returns
    -------
    integer array of shape (K, K)
        Entry [j, k] counts the examples of class j that were predicted as class k.

    Raises
    ------
    ValueError
        If y and h differ in shape or in type of label, or a label is not in classes.
    """
    y = check_categories("y", y)
    h = check_categories("h", h)
    if y.ndim != 1 or y.shape != h.shape:
        raise ValueError(f"y and h must both have shape (N,), got {y.shape} and {h.shape}")
    labels = {*y.tolist(), *h.tolist()}
    if len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError("y and h mix text and numbers: use one type of label")
    if classes is None and any(isinstance(label, float) and label % 1 for label in h.tolist()):
        raise ValueError("h must contain predicted labels, not probabilities or scores")
    order = sorted(labels) if classes is None else check_categories("classes", classes).tolist()
    index_of = {label: index for index, label in enumerate(order)}
    if len(index_of) < len(order) or not labels <= index_of.keys():
        raise ValueError(f"classes must list each of {sorted(labels)} once, got {order}")
    rows, columns = ([index_of[label] for label in array.tolist()] for array in (y, h))
    counts = np.zeros((len(order), len(order)), dtype=int)
    np.add.at(counts, (rows, columns), 1)
    return counts
