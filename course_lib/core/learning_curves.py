"""Learning curves: the error of a classifier against the size of its training set."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.special

from .alignment import align_rows
from .linear_learners import Learner, LogisticLearner, NaiveBayesLearner
from .logistic import Logistic
from .preprocessing import detect_categorical_columns, fit_table_encoder
from .sampling import create_generator
from .validation import Array, check_integer, check_integers, check_two_classes, encode_labels

MAX_BATCH_ELEMENTS = 500_000
MAX_ENCODED_ELEMENTS = 200_000_000
TIE_TOLERANCE = 1e-10  # log-odds that are exactly 0 are computed with rounding error


@dataclass(frozen=True)
class LearningCurves:
    """The mean error rate at each size: on the unused rows, and on the training rows."""

    naive_bayes: Array
    logistic: Array
    naive_bayes_training: Array
    logistic_training: Array


@align_rows("X", "y")
def learning_curves(
    X: ArrayLike, y: ArrayLike, sizes: ArrayLike, splits: int = 200, lam: float = 1.0, seed: int = 0
) -> LearningCurves:
    """Compare naive Bayes with logistic regression on random training sets of several sizes.

    Naive Bayes uses shared-variance normal densities for numeric columns, and add-one smoothing
    for categorical ones, which are one-hot encoded for logistic regression. X is not rescaled.

    Parameters
    ----------
    X : array or DataFrame of shape (N, d)
        Text and pandas categories are categorical. So are booleans, in a table that has those.
    y : array of shape (N,)
        Labels of any type, with exactly two distinct values.
    sizes : sequence of int
        The training set sizes, each from 2 to N - 1. Every training set has both classes.
    splits : int
        The number of training sets of each size.
    lam : float
        The L2 penalty of logistic regression.
    seed : int

    Returns
    -------
    LearningCurves
        .naive_bayes and .logistic, the mean error rates on the rows not used for training, and
        .naive_bayes_training and .logistic_training. Each has shape (len(sizes),).

    Raises
    ------
    NoAnswer
        If lam is 0 and a training set is linearly separable.
    """
    encoder = fit_table_encoder(X, detect_categorical_columns(X))
    if np.size(y) * encoder.encoded_width > MAX_ENCODED_ELEMENTS:
        raise ValueError(
            f"X has {encoder.encoded_width:,} columns once encoded: drop any identifier"
        )
    encoded = encoder.encode(X)
    learners: list[Learner] = [NaiveBayesLearner(encoder), LogisticLearner(lam)]
    errors = evaluate_learners(learners, encoded, y, sizes, splits, seed)
    return LearningCurves(*errors.test.mean(axis=-1), *errors.training.mean(axis=-1))


@dataclass(frozen=True)
class ErrorRates:
    """test is on the rows outside each training set. A tie counts as half an error."""

    test: Array
    training: Array


def evaluate_learners(
    learners: Sequence[Learner], X: Array, y: ArrayLike, sizes: ArrayLike, splits: int, seed: int
) -> ErrorRates:
    """Return errors of shape (learners, sizes, splits). All learners get the same training sets."""
    if X.ndim != 2:
        raise ValueError(f"X must be one table, of shape (N, d), got {X.shape}")
    X = np.ascontiguousarray(X)  # row-major, as a training set is a selection of rows
    classes, y = encode_labels(y, X)
    check_two_classes(classes)
    sizes = check_integers("sizes", sizes, 2)
    splits = check_integer("splits", splits, 1)
    if max(sizes) >= len(y):
        raise ValueError(f"sizes must be less than the {len(y)} rows, to leave some for testing")
    shape = (len(learners), len(sizes), splits)
    errors = ErrorRates(np.empty(shape), np.empty(shape))
    for size_index, m in enumerate(sizes):
        training_sets = draw_training_sets(y, m, splits, create_generator(seed, stream=m))
        batch_size = max(1, MAX_BATCH_ELEMENTS // max(m * X.shape[1], len(y) // 4))
        for start in range(0, splits, batch_size):
            batch = slice(start, start + batch_size)
            rows = training_sets[batch]
            training = X[rows], y[rows]
            for index, fit in enumerate(learners):
                rates = compute_error_rates(fit(*training), X, y, rows)
                errors.test[index, size_index, batch] = rates.test
                errors.training[index, size_index, batch] = rates.training
    return errors


def draw_training_sets(y: Array, m: int, splits: int, rng: np.random.Generator) -> Array:
    """Return row indices of shape (splits, m). Each set is uniform among those with both classes.

    Drawing the number of ones first is equivalent to redrawing every set that lacks a class, and
    takes no longer when a class is rare.
    """
    zeros = np.flatnonzero(y == 0)
    ones = np.flatnonzero(y == 1)
    k = np.arange(max(1, m - len(zeros)), min(m - 1, len(ones)) + 1)
    factorial_arguments = np.array([k, len(ones) - k, m - k, len(zeros) - m + k])
    hypergeometric = scipy.special.softmax(
        -scipy.special.gammaln(factorial_arguments + 1).sum(axis=0)
    )
    training_sets = np.empty((splits, m), dtype=int)
    for rows, count in zip(training_sets, rng.choice(k, splits, p=hypergeometric), strict=True):
        rows[:count] = ones[rng.choice(len(ones), count, replace=False)]
        rows[count:] = zeros[rng.choice(len(zeros), m - count, replace=False)]
    return training_sets


def compute_error_rates(models: Logistic, X: Array, y: Array, training_rows: Array) -> ErrorRates:
    """Evaluate each of a batch of models, whose training rows have shape (models, m)."""
    margins = models.w @ X.T
    margins += models.w0[:, None]
    margins *= 2.0 * y - 1
    m = training_rows.shape[-1]
    training_count = _count_errors(np.take_along_axis(margins, training_rows, axis=-1))
    return ErrorRates((_count_errors(margins) - training_count) / (len(y) - m), training_count / m)


def _count_errors(margins: Array) -> Array:
    wrong_count = np.count_nonzero(margins < -TIE_TOLERANCE, axis=-1)
    return (wrong_count + np.count_nonzero(margins <= TIE_TOLERANCE, axis=-1)) / 2


def find_overtaking_size(sizes: Array, errors: Array, rival_errors: Array) -> int | None:
    """Return the size from which errors stay below rival_errors, or None if they end no lower."""
    stays_lower = np.logical_and.accumulate((errors < rival_errors)[::-1])[::-1]
    return int(sizes[stays_lower][0]) if stays_lower.any() else None


def interpolate_required_size(sizes: Sequence[int], errors: Array, target: float) -> float:
    """Return the size at which errors last fall below target, interpolated on log-log axes."""
    last = int(np.flatnonzero(errors >= target).max(initial=0))
    pair = slice(last, last + 2)
    return float(np.exp(np.interp(-np.log(target), -np.log(errors[pair]), np.log(sizes[pair]))))
