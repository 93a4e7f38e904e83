"""Gradient descent on the squared error of any model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .alignment import align_rows
from .metrics import compute_residuals
from .validation import (
    Array,
    check_finite_array,
    check_integer,
    check_matrix,
    check_positive,
    check_sample,
)

DIVERGENCE_FACTOR = 1e12  # an error this many times its initial size has diverged

type ModelFunction = Callable[[Array, Array], Array]


@dataclass(frozen=True)
class Descent:
    """Row s of path has the weights after s steps, and sse[s] is their squared error."""

    path: Array
    sse: Array
    diverged: bool


@align_rows("x", "y")
def gradient_descent(
    f: ModelFunction,
    df_dw: ModelFunction,
    x: ArrayLike,
    y: ArrayLike,
    start: ArrayLike,
    eta: float,
    steps: int,
) -> Descent:
    """Minimise the SSE of f by repeating w <- w + 2 eta sum (y - f) df/dw.

    Parameters
    ----------
    f : callable
        f(x, w) returns the N predictions.
    df_dw : callable
        df_dw(x, w) returns their derivatives, of shape (N, len(w)).
    x : array of N inputs
    y : array of shape (N,)
    start : array of shape (len(w),)
        The initial weights.
    eta : float
        The learning rate.
    steps : int

    Returns
    -------
    Descent
        .path of shape (steps + 1, len(w)), .sse, and .diverged. A diverging path ends early.
    """
    x = check_finite_array("x", x)
    y = check_sample("y", y)
    learning_rate = check_positive("eta", eta)
    w = check_sample("start", start)
    if len(x) != len(y):
        raise ValueError(f"x and y differ in length: {len(x)} and {len(y)}")
    residuals = compute_residuals(y, check_finite_array("f(x, start)", f(x, w)))
    path = [w]
    sse = [residuals @ residuals]
    for _ in range(check_integer("steps", steps)):
        with np.errstate(over="ignore", invalid="ignore"):
            w = w + 2 * learning_rate * residuals @ df_dw(x, w)
            residuals = y - f(x, w)
            error = residuals @ residuals
        if not error <= DIVERGENCE_FACTOR * (sse[0] + y @ y):
            return Descent(np.array(path), np.array(sse), diverged=True)
        path.append(w)
        sse.append(error)
    return Descent(np.array(path), np.array(sse), diverged=False)


def largest_stable_step(D: ArrayLike) -> float:
    """Compute 1 / (the largest eigenvalue of D'D), the limit on the learning rate for f = D w.

    Parameters
    ----------
    D : array of shape (N, k)
        The design matrix, including its column of ones.

    Returns
    -------
    float
        Gradient descent on the SSE converges if and only if eta is below this.
    """
    return float(1 / np.linalg.norm(check_matrix(check_finite_array("D", D)), 2) ** 2)
