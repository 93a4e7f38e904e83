"""Match pandas objects by their labels, before they become arrays and lose them."""

import functools
import inspect
from collections.abc import Callable, Hashable
from typing import Any, cast

type FeatureNames = tuple[Hashable, ...] | None


def is_pandas(value: object) -> bool:
    return hasattr(value, "iloc")  # isinstance would need pandas to be imported


def get_feature_names(X: Any) -> FeatureNames:
    return tuple(X.columns) if hasattr(X, "columns") else None


def select_features(X: Any, names: FeatureNames) -> Any:
    """Return the columns of a DataFrame in training order. An array has no names to match."""
    actual = get_feature_names(X)
    if names is None or actual is None or actual == names:
        return X
    if missing := [name for name in names if name not in actual]:
        raise ValueError(
            f"X lacks the training column {missing[0]!r}: its columns are {list(actual)}. "
            "To match columns by position, pass X.to_numpy()"
        )
    if len(set(names)) < len(names) or any(actual.count(name) > 1 for name in names):
        raise ValueError("X has duplicate column names, so they cannot be matched with training")
    return X[list(names)]


def reorder_axis(value: Any, axis: int, labels: Any, description: str) -> Any:
    """Return a pandas object with one axis in the order of labels, which must be the same set."""
    actual = value.axes[axis]
    if actual.equals(labels):
        return value
    is_comparable = len(actual) == len(labels) and actual.is_unique and labels.is_unique
    if not is_comparable or (positions := actual.get_indexer(labels)).min() < 0:
        raise ValueError(
            f"{description} have different pandas labels, so their values cannot be paired. "
            "Take both from one table, or pass .to_numpy() to pair them by position"
        )
    return value.take(positions, axis=axis % value.ndim)


def align_rows[F: Callable[..., Any]](*names: str) -> Callable[[F], F]:
    """Decorate a function whose arguments of these names have one row for each example."""
    return _align_arguments(names, lambda value: [0])


def align_elements[F: Callable[..., Any]](*names: str) -> Callable[[F], F]:
    """Decorate a function that broadcasts its arguments of these names against each other."""
    return _align_arguments(names, lambda value: range(-value.ndim, 0))


def _align_arguments[F: Callable[..., Any]](
    names: tuple[str, ...], get_axes: Callable[[Any], Any]
) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def call_aligned(*args: Any, **kwargs: Any) -> Any:
            if sum(map(is_pandas, (*args, *kwargs.values()))) < 2:
                return function(*args, **kwargs)
            arguments = signature.bind(*args, **kwargs).arguments
            references: dict[int, tuple[str, Any]] = {}  # the first labels seen on each axis
            for name in names:
                for axis in get_axes(arguments[name]) if is_pandas(arguments.get(name)) else ():
                    first, labels = references.setdefault(axis, (name, arguments[name].axes[axis]))
                    arguments[name] = reorder_axis(
                        arguments[name], axis, labels, f"{first} and {name}"
                    )
            return function(**arguments)

        return cast(F, call_aligned)

    return decorate
