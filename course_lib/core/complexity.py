"""Two measures of a model's complexity: shattering by lines, and description length."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .model_selection import held_out_error
from .validation import (
    Array,
    NoAnswer,
    check_features,
    check_integers,
    check_paired_samples,
    check_positive,
)

MAX_POINT_COUNT = 12  # N points have 2^N labellings
MARGIN_TOLERANCE = 1e-9  # relative to the extent of the points, so rounding separates none


@dataclass(frozen=True)
class Shattering:
    """Row i is for one labelling. Its line predicts class 1 where w0[i] + w[i].x > 0.

    w0 and w are 0 where no line separates the classes.
    """

    labellings: Array
    is_separable: Array
    w0: Array
    w: Array


def separate_labellings(X: ArrayLike) -> Shattering:
    """Find the line of widest margin for each binary labelling of a few points in the plane.

    Lines shatter the points if every labelling is separable. The shortest segment between two
    convex polygons joins two vertices, or is perpendicular to an edge. So it is enough to try
    each difference of two points, and its perpendicular, as w.

    Parameters
    ----------
    X : array of shape (N, 2)
        At most 12 points.

    Returns
    -------
    Shattering
        .labellings of shape (2^N, N), .is_separable and .w0 of shape (2^N,), and .w of shape
        (2^N, 2). If a labelling has one class only, its line passes beside all the points.
    """
    X = check_features(X)
    if X.shape[1:] != (2,) or len(X) > MAX_POINT_COUNT:
        raise ValueError(f"X must have shape (N, 2) with N <= {MAX_POINT_COUNT}, got {X.shape}")
    labellings = np.array(list(itertools.product([0, 1], repeat=len(X))))
    differences = (X[:, None] - X).reshape(-1, 2)
    directions = np.vstack([[0, 1], differences, differences[:, ::-1] * [-1, 1]])
    directions = directions[directions.any(axis=1)]
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    projections = directions @ X.T
    is_positive = labellings[:, None] == 1
    lowest_positive = np.where(is_positive, projections, np.inf).min(axis=-1)
    highest_negative = np.where(is_positive, -np.inf, projections).max(axis=-1)
    best = np.arange(len(labellings)), (lowest_positive - highest_negative).argmax(axis=-1)
    upper = lowest_positive[best]
    lower = highest_negative[best]
    extent = np.ptp(X, axis=0).max() or 1.0
    # The first labelling has no class 1, and the last has no class 0.
    upper[0] = lower[0] + extent / 3
    lower[-1] = upper[-1] - extent / 3
    is_separable = upper - lower > MARGIN_TOLERANCE * extent
    w0 = -(upper + lower) / 2 * is_separable
    return Shattering(labellings, is_separable, w0, directions[best[1]] * is_separable[:, None])


@dataclass(frozen=True)
class DescriptionLength:
    """The two parts of a code, in bits. Entry i is for orders[i]."""

    model_bits: Array
    data_bits: Array

    @property
    def total_bits(self) -> Array:
        return self.model_bits + self.data_bits


def compute_description_length(
    x: ArrayLike, y: ArrayLike, orders: ArrayLike, precision: float
) -> DescriptionLength:
    """Compute the length of a two-part code for y given x, by least-squares polynomials.

    Each weight costs (1/2) log2 N bits. Each residual costs -log2(precision * density) bits, with
    the Gaussian density of variance SSE / N. The cost of that variance is the same for every
    order, and is left out.

    Parameters
    ----------
    x, y : arrays of shape (N,)
    orders : sequence of int
    precision : float
        The step to which y is rounded. The formula needs it to be small beside the residuals.

    Returns
    -------
    DescriptionLength
        .model_bits, .data_bits and .total_bits, of shape (len(orders),). The last two are
        infinite for an order that x does not determine.

    Raises
    ------
    NoAnswer
        If some order's root mean square residual is less than precision.
    """
    x, y = check_paired_samples(x, y)
    weight_counts = np.array(check_integers("orders", orders)) + 1
    step = check_positive("precision", precision)
    N = x.shape[-1]
    variances = held_out_error(x, y, x, y, orders)
    if (variances < step**2).any():
        raise NoAnswer(
            f"precision must be at most the root mean square residual, "
            f"{np.sqrt(variances.min()):.3g}, got {precision}"
        )
    data_bits = N / 2 * np.log2(2 * np.pi * np.e * variances / step**2)
    return DescriptionLength(weight_counts / 2 * np.log2(N), data_bits)
