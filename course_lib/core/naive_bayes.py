"""Naive Bayes: P(Y = k | x) is proportional to P(Y = k) times the product of the p(x_i | Y = k)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .alignment import FeatureNames
from .validation import Array, NoAnswer, check_two_classes, encode_labels


@dataclass(frozen=True)
class NaiveBayes(ABC):
    """priors[k] is P(Y = classes[k]). feature_names are the training columns, if any."""

    classes: Array
    priors: Array
    feature_names: FeatureNames = field(default=None, kw_only=True)

    @abstractmethod
    def compute_log_likelihoods(self, X: ArrayLike) -> Array:
        """Return ln p(x | Y = k), with shape (..., K, N)."""

    def discriminants(self, X: ArrayLike) -> Array:
        """Return ln p(x | Y = k) + ln P(Y = k), with shape (..., N, K)."""
        with np.errstate(divide="ignore"):  # a class with no examples has prior 0
            h = self.compute_log_likelihoods(X) + np.log(self.priors)[..., None]
        if h.min() == -np.inf and np.isneginf(h).all(axis=-2).any():
            raise NoAnswer("a row of X has probability 0 in every class: use smoothing > 0")
        return h.mT

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the probability of each of the sorted classes, with shape (..., N, K)."""
        h = self.discriminants(X)
        joint = np.exp(h - h.max(axis=-1, keepdims=True))  # the shift prevents underflow
        return joint / joint.sum(axis=-1, keepdims=True)

    def predict(self, X: ArrayLike) -> Array:
        """Return the most probable class at each row of X."""
        return self.classes[self.discriminants(X).argmax(axis=-1)]

    def _compute_prior_log_odds(self) -> Array:
        check_two_classes(self.classes)
        if (self.priors == 0).any():
            raise NoAnswer("a class has no examples, so the log-odds are infinite")
        return np.log(self.priors[..., 1] / self.priors[..., 0])


def encode_class_indicators(y: ArrayLike, X: Array) -> tuple[Array, Array]:
    """Return the classes, and r of shape (..., K, N): r[k, t] is 1 if example t is in class k."""
    classes, indices = encode_labels(y, X)
    return classes, (indices[..., None, :] == np.arange(len(classes))[:, None]).astype(float)
