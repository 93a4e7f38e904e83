"""Scale numeric features, and one-hot encode categorical ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .alignment import FeatureNames, get_feature_names, select_features
from .validation import Array, check_categories, check_dense, check_finite_array, check_matrix

# With more distinct values than this, numeric strings are measurements rather than codes.
MAX_NUMERIC_STRING_COUNT = 10


@dataclass(frozen=True)
class Scaling:
    """The map x -> (x - centre) / spread, learned from some rows and applied to any."""

    centre: Array
    spread: Array
    feature_names: FeatureNames = None

    def __call__(self, x: ArrayLike) -> Array:
        x = check_finite_array("x", select_features(x, self.feature_names))
        return (x - self.centre) / self.spread


def range_scaling(x: ArrayLike) -> Scaling:
    """Learn the scaling that maps the range of a sample to [-1, 1].

    Parameters
    ----------
    x : array of shape (N,)

    Returns
    -------
    Scaling
        Call it on any values to scale them.
    """
    x = check_finite_array("x", x)
    return Scaling((x.max() + x.min()) / 2, np.ptp(x) / 2 or np.ones(()))


def standard_scaling(X: ArrayLike) -> Scaling:
    """Learn the scaling that gives each column mean 0 and standard deviation 1.

    Parameters
    ----------
    X : array of shape (..., N, d)
        A constant column is only centred.

    Returns
    -------
    Scaling
        Call it on any rows to scale them.
    """
    names = get_feature_names(X)
    X = check_finite_array("X", X)
    axis = -2 if X.ndim > 1 else -1
    is_constant = np.ptp(X, axis=axis, keepdims=True) == 0
    sd = np.where(is_constant, 1, X.std(axis=axis, keepdims=True))
    return Scaling(X.mean(axis=axis, keepdims=True), sd, names)


def scale_to_unit_interval(X: Array) -> Array:
    """Map each column of X, of shape (N, d), to [0, 1]. A constant column becomes 0."""
    spread = np.ptp(X, axis=0)
    return (X - X.min(axis=0)) / np.where(spread > 0, spread, 1)


def choose_origin(X: Array) -> Array:
    """Return a typical value of each column, with shape (..., 1, d).

    Subtracting it prevents cancellation, and makes a constant column exactly 0. It is the median
    of the first three rows, because one outlier can move a mean arbitrarily far.
    """
    first_rows = np.sort(X[..., :3, :], axis=-2)
    return first_rows[..., first_rows.shape[-2] // 2, None, :]


def compute_typical_magnitude(deviations: Array) -> Array:
    """Return each column's median magnitude or, where that is 0, its largest, or else 1."""
    median = np.median(np.abs(deviations), axis=0)
    largest = np.abs(deviations).max(axis=0)
    return np.select([median > 0, largest > 0], [median, largest], default=1.0)


@dataclass(frozen=True)
class TableEncoder:
    """Encodes a table as its numeric columns, then one 0/1 column for each category.

    categories maps the index of each categorical column to its sorted distinct values.
    """

    column_count: int
    categories: dict[int, Array]
    feature_names: FeatureNames

    @property
    def numeric_count(self) -> int:
        return self.column_count - len(self.categories)

    @property
    def category_counts(self) -> list[int]:
        return [len(values) for values in self.categories.values()]

    @property
    def encoded_width(self) -> int:
        return self.numeric_count + sum(self.category_counts)

    def encode(self, X: ArrayLike) -> Array:
        """Return shape (..., N, encoded_width). An unknown category sets no column to 1."""
        columns = split_columns(select_features(X, self.feature_names), self.column_count)
        numeric = [
            check_finite_array("X", column)[None]
            for index, column in enumerate(columns)
            if index not in self.categories
        ]
        one_hot = [_encode_one_hot(columns[i], values) for i, values in self.categories.items()]
        return np.moveaxis(np.concatenate([*numeric, *one_hot], dtype=float), 0, -1)


def fit_table_encoder(X: ArrayLike, is_categorical: bool | Sequence[bool]) -> TableEncoder:
    """Learn the categories of all columns, of none, or of those where is_categorical is true."""
    columns = split_columns(X)
    indices = np.flatnonzero(np.broadcast_to(is_categorical, len(columns))).tolist()
    categories = {index: _list_categories(columns[index]) for index in indices}
    return TableEncoder(len(columns), categories, get_feature_names(X))


def split_columns(X: Any, d: int | None = None) -> list[Array]:
    """Return each column with its own type. One array would turn numbers into strings."""
    check_dense("X", X)
    if hasattr(X, "columns"):
        check_matrix(np.empty((0, len(X.columns))), d)
        return [check_categories("X", column) for _, column in X.items()]
    matrix = check_categories("X", X)
    if matrix.dtype.kind == "U" and not isinstance(X, np.ndarray):
        matrix = np.asarray(X, dtype=object)
    return list(np.moveaxis(check_matrix(matrix, d), -1, 0))


def detect_categorical_columns(X: Any) -> list[bool]:
    """Text and pandas categories are categorical. So are booleans, in a table that has those."""
    columns = split_columns(X)
    dtypes = list(X.dtypes) if hasattr(X, "columns") else [getattr(X, "dtype", None)] * len(columns)
    is_categorical = []
    is_boolean = []
    for index, (column, dtype) in enumerate(zip(columns, dtypes, strict=True)):
        values = set(column.flat) if column.dtype.kind in "OUT" else {column.flat[0]}
        is_text = any(isinstance(value, str) for value in values)
        is_declared = str(dtype) == "category"
        is_numeric_text = is_text and all(isinstance(_normalize_category(v), float) for v in values)
        if is_numeric_text and not is_declared and len(values) > MAX_NUMERIC_STRING_COUNT:
            raise ValueError(
                f"X has {len(values)} different numbers stored as text in column {index}: convert "
                'them to numbers or, if they are codes, use a DataFrame and .astype("category")'
            )
        is_categorical.append(is_text or is_declared)
        is_boolean.append(all(isinstance(value, bool | np.bool_) for value in values))
    return list(np.logical_or(is_categorical, np.logical_and(is_boolean, any(is_categorical))))


def _list_categories(column: Array) -> Array:
    if column.dtype != object:
        return np.unique(column, return_counts=True)[0]  # sorts, which is faster than hashing
    values = set(column.flat)
    has_text = any(isinstance(value, str) for value in values)
    return np.array(sorted(values, key=str if has_text else None), dtype=object)


def _encode_one_hot(column: Array, categories: Array) -> Array:
    """Return booleans of shape (categories, ..., N)."""
    if column.dtype == categories.dtype and column.dtype.kind in "biuf":
        return np.equal.outer(categories, np.ascontiguousarray(column))
    exact = {value: index for index, value in enumerate(categories)}
    equivalent = {_normalize_category(value): index for index, value in enumerate(categories)}
    index_of = {
        v: exact.get(v, equivalent.get(_normalize_category(v), -1)) for v in set(column.flat)
    }
    indices = np.fromiter(map(index_of.get, column.flat), int, column.size).reshape(column.shape)
    return np.equal.outer(np.arange(len(categories)), indices)


def _normalize_category(value: object) -> float | str:
    """A table's dtype can turn 2 into 2.0, "2" or "2.0", and True into "True"."""
    try:
        return float(str(value))
    except ValueError:
        return str(value)
