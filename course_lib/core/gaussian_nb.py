"""Gaussian naive Bayes: within a class, the features are independent and normal."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .alignment import align_rows, get_feature_names
from .linalg import split_into_blocks
from .logistic import Logistic
from .naive_bayes import NaiveBayes, encode_class_indicators
from .preprocessing import choose_origin
from .validation import Array, NoAnswer, check_features

VARIANCE_FLOOR = 1e-9  # relative to the feature's variance over all classes


@dataclass(frozen=True)
class GaussianNB(NaiveBayes):
    """In class k, feature i is N(means[k, i], variances[k, i])."""

    means: Array
    variances: Array

    def compute_log_likelihoods(self, X: ArrayLike) -> Array:
        X = check_features(X, self.means.shape[-1], self.feature_names)
        distances = [self._compute_squared_distances(block) for block in split_into_blocks(X, -2)]
        log_normalizers = np.log(2 * np.pi * self.variances).sum(axis=-1, keepdims=True)
        return -0.5 * (np.concatenate(distances, axis=-1) + log_normalizers)

    def _compute_squared_distances(self, X: Array) -> Array:
        """Return the sum over features of (x - mean)^2 / variance, with shape (..., K, N)."""
        columns = np.ascontiguousarray(X.mT)
        distances = [
            np.vecmat(1 / self.variances[..., k, :], (columns - self.means[..., k, :, None]) ** 2)
            for k in range(len(self.classes))
        ]
        return np.stack(distances, axis=-2)

    def to_logistic(self) -> Logistic:
        """Return the equal logistic model for shared variances: w = (mu_1 - mu_0) / sigma^2."""
        prior_log_odds = self._compute_prior_log_odds()
        variance = self.variances[..., 0, :]
        if (variance != self.variances[..., 1, :]).any():
            raise NoAnswer("the log-odds are quadratic in x: fit with shared_variance=True")
        w = (self.means[..., 1, :] - self.means[..., 0, :]) / variance
        w0 = prior_log_odds - np.vecdot(w, self.means.mean(axis=-2))
        return Logistic(w0, w, self.classes, self.feature_names)


@align_rows("X", "y")
def fit_gaussian_nb(X: ArrayLike, y: ArrayLike, shared_variance: bool = False) -> GaussianNB:
    """Estimate each class's prior, feature means and feature variances by maximum likelihood.

    A variance of 0 has no density, so none is less than 1e-9 of its feature's overall variance.
    A feature that is constant in all rows favours no class.

    Parameters
    ----------
    X : array or DataFrame of shape (..., N, d), or (N,) for one feature
    y : array of shape (..., N)
        Labels of any type.
    shared_variance : bool
        Whether to pool each feature's variance over the classes, which makes the boundary linear.

    Returns
    -------
    GaussianNB
        .classes, .priors of shape (..., K), .means and .variances of shape (..., K, d),
        .predict(X), .predict_proba(X) and .to_logistic().

    Raises
    ------
    NoAnswer
        If y has only one class.
    """
    names = get_feature_names(X)
    X = check_features(X)
    classes, r = encode_class_indicators(y, X)
    origin = choose_origin(X)
    blocks = list(zip(split_into_blocks(r), split_into_blocks(X, axis=-2), strict=True))
    counts = r.sum(axis=-1, keepdims=True)
    priors = counts / X.shape[-2]
    divisors = np.maximum(counts, 1)  # in a batch, a set may lack a class
    means = sum(r @ (X - origin) for r, X in blocks) / divisors
    variances = sum(r @ (X - origin - r.mT @ means) ** 2 for r, X in blocks) / divisors
    pooled = priors.mT @ variances
    if shared_variance:
        variances = np.broadcast_to(pooled, variances.shape)
    overall = pooled + priors.mT @ (means - priors.mT @ means) ** 2
    variances = np.maximum(variances, np.where(overall > 0, VARIANCE_FLOOR * overall, 1.0))
    return GaussianNB(classes, priors[..., 0], means + origin, variances, feature_names=names)
