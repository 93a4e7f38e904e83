"""Naive Bayes and logistic regression as linear classifiers on an encoded table.

A learner takes X of shape (sets, m, columns) and y of shape (sets, m), with 0 and 1. It returns
one model for each training set, on the columns as they were given.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from .discrete_nb import compute_log_ratios, normalize_per_feature
from .gaussian_nb import fit_gaussian_nb
from .logistic import Logistic, fit_logistic
from .preprocessing import TableEncoder, standard_scaling
from .validation import Array

type Learner = Callable[[Array, Array], Logistic]

CLASSES = np.array([0, 1])


@dataclass(frozen=True)
class NaiveBayesLearner:
    """Normal densities with shared variances for numbers, and add-one smoothing for categories.

    smooths_unseen_categories: a category that the training set lacks gets a pseudo-count too.
        Otherwise it gets weight 0, as if the encoder had been fitted on that set alone.
    smooths_prior: add one to the class counts, if no feature is numeric.
    uses_nearest_mean: use equal priors and unit variances, if every feature is numeric.
    """

    encoder: TableEncoder
    smooths_unseen_categories: bool = True
    smooths_prior: bool = False
    uses_nearest_mean: bool = False

    def __call__(self, X: Array, y: Array) -> Logistic:
        numeric_count = self.encoder.numeric_count
        pseudo_count = int(self.smooths_prior)
        w0 = np.log((y.sum(axis=-1) + pseudo_count) / ((1 - y).sum(axis=-1) + pseudo_count))
        # Conditionally independent features add their log-likelihood ratios.
        weights = []
        if numeric_count:
            gaussian = self._fit_numeric(X[..., :numeric_count], y)
            w0 = gaussian.w0  # which includes the prior
            weights.append(gaussian.w)
        if self.encoder.categories:
            weights.append(self._fit_categorical(X[..., numeric_count:], y))
        return Logistic(w0, np.concatenate(weights, axis=-1), CLASSES)

    def _fit_numeric(self, X: Array, y: Array) -> Logistic:
        model = fit_gaussian_nb(X, y, shared_variance=True)
        if self.uses_nearest_mean and not self.encoder.categories:
            equal_priors = np.full_like(model.priors, 0.5)
            model = replace(model, priors=equal_priors, variances=np.ones_like(model.means))
        return model.to_logistic()

    def _fit_categorical(self, one_hot: Array, y: Array) -> Array:
        counts = np.stack([1.0 - y, y], axis=-2) @ one_hot
        is_known = counts.any(axis=-2, keepdims=True) | self.smooths_unseen_categories
        theta = normalize_per_feature(counts + is_known, self.encoder.category_counts)
        return compute_log_ratios(np.where(is_known, theta, 1))


@dataclass(frozen=True)
class LogisticLearner:
    """The first standardized_count columns are standardised on each training set before the fit."""

    lam: float
    standardized_count: int = 0

    def __call__(self, X: Array, y: Array) -> Logistic:
        if not self.standardized_count:
            return fit_logistic(X, y, self.lam)
        scale = standard_scaling(X)
        scale.spread[..., self.standardized_count :] = 1
        model = fit_logistic(scale(X), y, self.lam)
        w = model.w / scale.spread[:, 0]
        return Logistic(model.w0 - np.vecdot(w, scale.centre[:, 0]), w, CLASSES)
