"""Convert an argument to an array, or raise a ValueError that names it and the cause."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .alignment import FeatureNames, select_features

type Array = NDArray[Any]

MISSING_VALUE_STRINGS = {"None", "nan", "<NA>", "NaT"}


class NoAnswer(ValueError):
    """The input is valid, but the mathematics has no answer for it."""


def check_dense(name: str, values: object) -> None:
    """np.asarray would wrap a sparse matrix in a scalar, and would discard a mask."""
    if hasattr(values, "toarray"):
        raise ValueError(
            f"{name} must be dense, got {type(values).__name__}: pass {name}.toarray()"
        )
    if hasattr(values, "compressed") and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values: drop or fill them first")


def check_finite_array(name: str, values: ArrayLike) -> Array:
    """Return values as a non-empty array of finite floats."""
    check_dense(name, values)
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"its dtype is {array.dtype}")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must be a rectangular array of real numbers, got {type(values).__name__} "
            f"({error})"
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity: drop or fill those values first")
    return array


def check_range(name: str, values: ArrayLike, low: float, high: float = np.inf) -> Array:
    array = check_finite_array(name, values)
    if array.min() < low or array.max() > high:
        allowed = f"at least {low}" if high == np.inf else f"between {low} and {high}"
        raise ValueError(f"{name} must be {allowed}, got {array}")
    return array


def check_positive(name: str, values: ArrayLike) -> Array:
    array = check_finite_array(name, values)
    if array.min() <= 0:
        raise ValueError(f"{name} must be positive, got {array}")
    return array


def check_penalty(lam: float) -> float:
    array = check_range("lam", lam, 0)
    if array.size > 1:
        raise ValueError(f"lam must be one number, got shape {array.shape}")
    return float(array.item())


def check_integer(name: str, value: float, low: int = 0) -> int:
    array = check_range(name, value, low)
    if array.ndim or array % 1:
        raise ValueError(f"{name} must be one integer, got {value}")
    return int(array)


def check_integers(name: str, values: ArrayLike, low: int = 0) -> list[int]:
    array = check_range(name, values, low).ravel()
    if (array % 1).any():
        raise ValueError(f"{name} must be integers, got {array}")
    return list(map(int, array))


def check_binary(name: str, array: Array) -> Array:
    if ((array != 0) & (array != 1)).any():
        raise ValueError(f"{name} must contain only 0 and 1")
    return array


def check_sample(name: str, values: ArrayLike) -> Array:
    """Return shape (..., N). A column is refused, as it would be N samples of size 1."""
    array = check_finite_array(name, values)
    if array.ndim == 0:
        raise ValueError(f"{name} must be a sequence of numbers, got the scalar {array}")
    if hasattr(values, "columns") or (array.ndim == 2 and array.shape[1] == 1 < len(array)):
        raise ValueError(
            f"{name} is a column or table of shape {array.shape}: "
            f'pass a vector, such as {name}.ravel() or table["column"]'
        )
    return array


def check_paired_samples(
    x: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> tuple[Array, Array]:
    """Return two samples of one length. Either may be shared by a batch of the other."""
    x = check_sample(names[0], x)
    y = check_sample(names[1], y)
    axis_count = min(x.ndim, y.ndim)
    if x.shape[-axis_count:] != y.shape[-axis_count:]:
        raise ValueError(f"{' and '.join(names)} differ in length: shapes {x.shape} and {y.shape}")
    return x, y


def check_matrix(X: Array, d: int | None = None) -> Array:
    """Return shape (..., N, d). A vector is N values of one feature."""
    matrix = np.atleast_1d(X)[:, None] if X.ndim < 2 else X
    if d is not None and matrix.shape[-1] != d:
        raise ValueError(f"X must have shape (rows, {d}), as in training, got {X.shape}")
    return matrix


def check_features(X: ArrayLike, d: int | None = None, names: FeatureNames = None) -> Array:
    """Return a numeric feature matrix. d and names are those of the training set, if any."""
    return check_matrix(check_finite_array("X", select_features(X, names)), d)


def check_categories(name: str, values: ArrayLike) -> Array:
    """Return values of any type as an array. None of them may be missing."""
    check_dense(name, values)
    array = np.asarray(values)
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if array.dtype.kind == "f":
        check_finite_array(name, array)
    # numpy converts a NaN in a list of strings to "nan", so inspect the original objects.
    may_hide_nan = array.dtype.kind == "U" and not isinstance(values, np.ndarray)
    if array.dtype == object or may_hide_nan:
        distinct = set(np.asarray(values, dtype=object).flat)
        if any(not isinstance(v, str) and str(v) in MISSING_VALUE_STRINGS for v in distinct):
            raise ValueError(f"{name} has missing values: drop or fill those rows first")
    return array


def check_one_target_per_row(X: Array, y: Array) -> None:
    if y.shape != X.shape[:-1]:
        raise ValueError(f"y must have shape {X.shape[:-1]}, one value per row of X, got {y.shape}")


def encode_labels(y: ArrayLike, X: Array) -> tuple[Array, Array]:
    """Return the sorted classes, and for each row of X the index of its class."""
    y = check_categories("y", y)
    check_one_target_per_row(X, y)
    try:
        classes = np.unique(y, return_counts=True)[0]  # sorts, which is faster than hashing
    except TypeError:
        raise ValueError("y mixes text and numbers: use one type of label") from None
    if len(classes) < 2:
        raise NoAnswer(f"y contains only the class {classes[0]}: classification needs at least two")
    if len(classes) == 2:  # one comparison is faster than a search
        return classes, (y == classes[1]).astype(int)
    return classes, np.searchsorted(classes, y)


def check_two_classes(classes: Array) -> None:
    if len(classes) != 2:
        raise ValueError(f"y has {len(classes)} classes, but a logistic model has exactly two")
