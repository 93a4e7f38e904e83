"""Naive Bayes for binary and categorical features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .alignment import align_rows, get_feature_names
from .likelihood import fit_categorical
from .logistic import Logistic
from .naive_bayes import NaiveBayes, encode_class_indicators
from .preprocessing import TableEncoder, fit_table_encoder
from .validation import Array, NoAnswer, check_binary, check_features, check_range


@dataclass(frozen=True)
class BernoulliNB(NaiveBayes):
    """In class k, feature i is 1 with probability theta[k, i]."""

    theta: Array

    def compute_log_likelihoods(self, X: ArrayLike) -> Array:
        X = check_binary("X", check_features(X, self.theta.shape[-1], self.feature_names))
        return _sum_log_probabilities(X, self.theta) + _sum_log_probabilities(1 - X, 1 - self.theta)

    def to_logistic(self) -> Logistic:
        """Return the equal logistic model, for two classes."""
        prior_log_odds = self._compute_prior_log_odds()
        if_one = compute_log_ratios(self.theta)
        if_zero = compute_log_ratios(1 - self.theta)
        w0 = prior_log_odds + if_zero.sum(axis=-1)
        return Logistic(w0, if_one - if_zero, self.classes, self.feature_names)


@align_rows("X", "y")
def fit_bernoulli_nb(X: ArrayLike, y: ArrayLike, smoothing: float = 1.0) -> BernoulliNB:
    """Estimate theta = (ones + a) / (examples + 2a) for each feature within each class.

    Parameters
    ----------
    X : array or DataFrame of shape (..., N, d)
        Features that are 0 or 1.
    y : array of shape (..., N)
        Labels of any type.
    smoothing : float
        The pseudo-count a. 1 is Laplace smoothing, and 0 is the MLE.

    Returns
    -------
    BernoulliNB
        .classes, .priors of shape (..., K), .theta of shape (..., K, d), .predict(X),
        .predict_proba(X) and .to_logistic().

    Raises
    ------
    NoAnswer
        If y has only one class.
    """
    names = get_feature_names(X)
    X = check_binary("X", check_features(X))
    classes, r = encode_class_indicators(y, X)
    ones = r @ X
    zeros = r.sum(axis=-1, keepdims=True) - ones
    theta = fit_categorical(np.stack([zeros, ones], axis=-1), smoothing)[..., 1]
    return BernoulliNB(classes, r.mean(axis=-1), theta, feature_names=names)


@dataclass(frozen=True)
class CategoricalNB(NaiveBayes):
    """In class k, column j of encoder.encode(X) is 1 with probability theta[k, j].

    A category that occurs in no training example is no evidence, so its feature is ignored.
    """

    encoder: TableEncoder
    theta: Array

    def compute_log_likelihoods(self, X: ArrayLike) -> Array:
        return _sum_log_probabilities(self.encoder.encode(X), self.theta)

    def to_logistic(self) -> Logistic:
        """Return the equal logistic model on the columns of encoder.encode(X), for two classes."""
        return Logistic(
            self._compute_prior_log_odds(), compute_log_ratios(self.theta), self.classes
        )


@align_rows("X", "y")
def fit_categorical_nb(X: ArrayLike, y: ArrayLike, smoothing: float = 1.0) -> CategoricalNB:
    """Estimate theta = (count + a) / (examples + J a) for each of a feature's J values, per class.

    Parameters
    ----------
    X : array or DataFrame of shape (..., N, d)
        Each distinct value of a column is a category. 2 and 2.0 are the same one.
    y : array of shape (..., N)
        Labels of any type.
    smoothing : float
        The pseudo-count a. 1 is Laplace smoothing, and 0 is the MLE.

    Returns
    -------
    CategoricalNB
        .classes, .priors, .theta with one column for each sorted value of each feature,
        .predict(X), .predict_proba(X) and .to_logistic().

    Raises
    ------
    NoAnswer
        If y has only one class.
    """
    encoder = fit_table_encoder(X, is_categorical=True)
    one_hot = encoder.encode(X)
    classes, r = encode_class_indicators(y, one_hot)
    counts = r @ one_hot + check_range("smoothing", smoothing, 0)
    theta = normalize_per_feature(counts, encoder.category_counts)
    return CategoricalNB(
        classes, r.mean(axis=-1), encoder, theta, feature_names=encoder.feature_names
    )


def normalize_per_feature(counts: Array, category_counts: Sequence[int]) -> Array:
    """Divide counts of one-hot columns, of shape (..., K, columns), by their feature's total."""
    starts = np.cumsum([0, *category_counts[:-1]])
    totals = np.add.reduceat(counts, starts, axis=-1)
    if (totals == 0).any():
        raise NoAnswer("a class has no examples: use smoothing > 0")
    return counts / np.repeat(totals, category_counts, axis=-1)


def compute_log_ratios(p: Array) -> Array:
    """Return ln(p of class 1 / p of class 0), for p of shape (..., 2, columns)."""
    if (p == 0).any():
        raise NoAnswer("a probability of 0 makes a weight infinite: use smoothing > 0")
    return np.log(p[..., 1, :] / p[..., 0, :])


def _sum_log_probabilities(indicators: Array, p: Array) -> Array:
    """Return the sum of ln p over the indicators that are 1, with shape (..., K, N)."""
    total = np.log(np.where(p > 0, p, 1)) @ indicators.mT  # 0 ln 0 must count as 0
    return total if p.all() else np.where((p == 0) @ indicators.mT > 0, -np.inf, total)
