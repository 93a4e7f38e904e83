"""Linear separability, and random separating hyperplanes."""

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.optimize

from .alignment import align_rows
from .linalg import add_intercept_column
from .logistic import Logistic, check_binary_training_set, fit_logistic
from .preprocessing import compute_typical_magnitude
from .validation import Array

SEPARATION_TOLERANCE = 1e-9
MAX_ITERATIONS_PER_ROW = 30
# Stands in for no penalty, as one-hot columns leave the MLE without a unique w.
NEGLIGIBLE_PENALTY = 1e-6
# Even that penalty can keep a fit out of a very narrow margin.
SMALLER_PENALTIES = (1e-9, 1e-12)
SAMPLER_STEP_COUNT = 1000
STEPS_PER_BATCH = 20


@align_rows("X", "y")
def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Test whether some hyperplane has each class strictly on its own side.

    None does exactly when a convex combination of the signed rows, +-(1, x), is zero.

    Parameters
    ----------
    X : array or DataFrame of shape (N, d), or (N,) for one feature
    y : array of shape (N,)
        Labels of any type, with exactly two distinct values.

    Returns
    -------
    bool
    """
    X, y, _ = check_binary_training_set(X, y)
    if y.ndim > 1:
        raise ValueError(f"y must be one set of labels, of shape (N,), got {y.shape}")
    # Scaling a column or a row changes no answer. These scalings are robust to an outlier.
    deviations = X - np.median(X, axis=0)
    A = compute_signed_rows(deviations / compute_typical_magnitude(deviations), y)
    A /= np.linalg.norm(A, axis=1, keepdims=True)
    equations = np.vstack([A.T, np.ones(len(y))])
    target = np.r_[np.zeros(A.shape[1]), 1]
    _, distance = scipy.optimize.nnls(equations, target, maxiter=MAX_ITERATIONS_PER_ROW * len(y))
    return bool(distance > SEPARATION_TOLERANCE)


def compute_signed_rows(X: Array, y: Array) -> Array:
    """Return A with rows +-(1, x), so that (w0, w) separates the classes when A (w0, w) > 0."""
    return np.ascontiguousarray((2 * y - 1)[..., None] * add_intercept_column(X))


def sample_separators(
    A: Array, w: Array, rng: np.random.Generator, step_count: int = SAMPLER_STEP_COUNT
) -> Array:
    """Draw w from N(0, I) given A w > 0, by elliptical slice sampling from a w that satisfies it.

    A has shape (sets, m, d) and w (sets, d). A step draws v from N(0, I) and moves to
    w cos(angle) + v sin(angle). Row t stays positive within a right angle of arctan(A_t v / A_t w),
    so the angles that satisfy every row form one arc, from which the step draws uniformly.
    """
    w = w * np.sqrt(w.shape[-1]) / np.linalg.norm(w, axis=-1, keepdims=True)  # a typical norm
    Aw = np.matvec(A, w).T.copy()  # of shape (m, sets), where a maximum over m is fastest
    for start in range(0, step_count, STEPS_PER_BATCH):
        V = rng.standard_normal((len(w), min(STEPS_PER_BATCH, step_count - start), w.shape[-1]))
        uniforms = rng.random((V.shape[1], len(w)))
        AV = np.ascontiguousarray((V @ A.mT).transpose(1, 2, 0))
        coefficients = np.zeros((1 + len(AV), len(w)))  # of w and each v, which are summed once
        coefficients[0] = 1
        for index, (Av, u) in enumerate(zip(AV, uniforms, strict=True), start=1):
            slopes = Av / Aw
            low = np.arctan(slopes.max(axis=0)) - np.pi / 2
            high = np.arctan(slopes.min(axis=0)) + np.pi / 2
            angle = low + u * (high - low)
            cos, sin = np.cos(angle), np.sin(angle)
            Aw = Aw * cos + Av * sin
            coefficients *= cos
            coefficients[index] = sin
        w = w * coefficients[0, :, None] + np.vecmat(coefficients[1:].T, V)
    return w


def logistic_as_in_paper(
    X: Array, y: Array, rng: np.random.Generator, steps: int = SAMPLER_STEP_COUNT
) -> tuple[Logistic, Array]:
    """Fit as Ng and Jordan did: the MLE, or a random separating hyperplane where one exists.

    Parameters
    ----------
    X : array of shape (sets, m, d)
    y : array of shape (sets, m)
        0 and 1.
    rng : numpy.random.Generator
    steps : int
        The length of the sampler's Markov chain.

    Returns
    -------
    models : Logistic
        One for each training set.
    is_separable : boolean array of shape (sets,)
    """
    A = compute_signed_rows(X, y)

    def fit_weights(sets: Array | slice, lam: float) -> Array:
        models = fit_logistic(X[sets], y[sets], lam)
        return np.column_stack([models.w0, models.w])

    def find_separated_sets() -> Array:
        return (np.vecdot(A, W[:, None]) > SEPARATION_TOLERANCE).all(axis=-1)

    W = fit_weights(slice(None), NEGLIGIBLE_PENALTY)
    separable = find_separated_sets()
    for i in np.flatnonzero(~separable):
        separable[i] = is_separable(X[i], y[i])
    for lam in SMALLER_PENALTIES:  # the sampler must start from a separator
        if (unseparated := separable & ~find_separated_sets()).any():
            W[unseparated] = fit_weights(unseparated, lam)
    if (separated := find_separated_sets()).any():
        W[separated] = sample_separators(A[separated], W[separated], rng, steps)
    return Logistic(W[:, 0], W[:, 1:], np.array([0, 1])), separable
