"""Logistic regression: P(Y = 1 | x) = sigmoid(w0 + w.x), where class 1 is the later label.

The MAP fit maximises the summed log-likelihood - (lam / 2) |w|^2. newton.py has the solver.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.special

from .alignment import FeatureNames, align_rows, get_feature_names
from .linalg import add_intercept_column
from .newton import compute_log_likelihood, maximize_by_newton
from .preprocessing import choose_origin
from .regression import LinearModel
from .validation import (
    Array,
    NoAnswer,
    check_features,
    check_finite_array,
    check_integer,
    check_penalty,
    check_positive,
    check_two_classes,
    encode_labels,
)

MAX_WEIGHT = 1e12  # gradient ascent has diverged beyond this


def sigmoid(z: ArrayLike) -> Array:
    """Compute the logistic function 1 / (1 + e^-z), without overflow.

    Parameters
    ----------
    z : float or array
        The log-odds.

    Returns
    -------
    array of the shape of z
    """
    return scipy.special.expit(check_finite_array("z", z))


@dataclass(frozen=True)
class Logistic:
    """P(Y = classes[1] | x) = sigmoid(w0 + w.x). feature_names are the training columns, if any."""

    w0: Array
    w: Array
    classes: Array
    feature_names: FeatureNames = None

    def log_odds(self, X: ArrayLike) -> Array:
        """Return w0 + w.x at each row of X, with shape (..., N)."""
        return LinearModel(np.asarray(self.w0), self.w, self.feature_names).predict(X)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the probability of each of the sorted classes, with shape (..., N, 2)."""
        z = self.log_odds(X)
        with np.errstate(over="ignore"):  # an infinite exponential gives the right probability, 0
            return np.moveaxis(1 / (1 + np.exp([z, -z])), 0, -1)

    def predict(self, X: ArrayLike) -> Array:
        """Return the more probable class at each row of X."""
        return self.classes[(self.log_odds(X) > 0).astype(int)]

    @align_rows("X", "y")
    def log_likelihood(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Return the sum of ln P(y | x) over the rows of X."""
        z = self.log_odds(X)
        y = np.asarray(y)
        if y.shape[-1:] != z.shape[-1:] or not np.isin(y, self.classes).all():
            raise ValueError(f"y must contain one of {self.classes} for each row of X")
        return compute_log_likelihood(z, y == self.classes[1])


def check_binary_training_set(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    """Return the feature matrix, the labels as 0.0 and 1.0, and the two classes."""
    X = check_features(X)
    classes, y = encode_labels(y, X)
    check_two_classes(classes)
    if y.ndim > 1 and (np.ptp(y, axis=-1) == 0).any():
        raise NoAnswer("y has one class only in some training set, so w0 has no finite maximum")
    return X, y.astype(float), classes


@align_rows("X", "y")
def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Logistic:
    """Maximise sum ln P(y | x) - (lam / 2) |w|^2 by Newton's method. w0 is not penalised.

    The model is P(Y = 1 | x) = sigmoid(w0 + w.x), where class 1 is the later of the sorted labels.

    Parameters
    ----------
    X : array or DataFrame of shape (..., N, d), or (N,) for one feature
    y : array of shape (..., N)
        Labels of any type, with exactly two distinct values.
    lam : float
        The L2 penalty. 0 gives the MLE, and more gives the MAP estimate under a normal prior.

    Returns
    -------
    Logistic
        .w0, .w of shape (..., d), .classes, .predict(X), .predict_proba(X), .log_odds(X) and
        .log_likelihood(X, y).

    Raises
    ------
    NoAnswer
        If lam is 0, and the classes are linearly separable or the columns of X are collinear.
    """
    names = get_feature_names(X)
    X, y, classes = check_binary_training_set(X, y)
    lam = check_penalty(lam)
    *batch, N, d = X.shape
    origin = choose_origin(X)
    row_basis = None
    if lam > 0 and d > N:
        # The best w is a linear combination of the N rows, so solve for N weights instead of d.
        row_basis, R = np.linalg.qr((X - origin).mT)
        D = add_intercept_column(R.mT)
    else:
        D = add_intercept_column(X)
        D[..., 1:] -= origin
    weights = maximize_by_newton(D.reshape(-1, *D.shape[-2:]), y.reshape(-1, N), lam)
    weights = weights.reshape(*batch, -1)
    w = weights[..., 1:] if row_basis is None else np.matvec(row_basis, weights[..., 1:])
    return Logistic(weights[..., 0] - np.vecdot(w, origin[..., 0, :]), w, classes, names)


@dataclass(frozen=True)
class Ascent:
    """path is a batch of models, one for each step from 0. objective has the value of each."""

    path: Logistic
    objective: Array
    diverged: bool


@align_rows("X", "y")
def gradient_ascent(X: ArrayLike, y: ArrayLike, eta: float, steps: int, lam: float = 0.0) -> Ascent:
    """Fit logistic regression from w = 0 by repeating w <- w + eta (sum x (y - p) - lam w).

    Parameters
    ----------
    X : array or DataFrame of shape (..., N, d), or (N,) for one feature
    y : array of shape (..., N)
        Labels of any type, with exactly two distinct values.
    eta : float
        The learning rate.
    steps : int
    lam : float
        The L2 penalty. w0 is not penalised.

    Returns
    -------
    Ascent
        .path, whose .w has shape (steps + 1, ..., d), .objective and .diverged. A diverging path
        ends early.
    """
    names = get_feature_names(X)
    X, y, classes = check_binary_training_set(X, y)
    D = add_intercept_column(X)
    learning_rate = check_positive("eta", eta)
    penalty = check_penalty(lam) * (np.arange(D.shape[-1]) > 0)
    w = np.zeros_like(D[..., 0, :])
    path = [w]
    diverged = False
    for _ in range(check_integer("steps", steps)):
        p = scipy.special.expit(np.matvec(D, w))
        w = w + learning_rate * (np.matvec(D.mT, y - p) - penalty * w)
        if diverged := bool(np.abs(w).max() > MAX_WEIGHT):
            break
        path.append(w)
    W = np.array(path)
    objective = compute_log_likelihood(np.matvec(D, W), y) - W**2 @ penalty / 2
    return Ascent(Logistic(W[..., 0], W[..., 1:], classes, names), objective, diverged)
