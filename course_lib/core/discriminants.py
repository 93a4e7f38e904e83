"""Bayes' rule for K normal classes on one feature: posteriors, thresholds and error rates."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.special

from .alignment import align_elements
from .distributions import compute_normal_cdf, normal_log_density
from .validation import Array, check_finite_array, check_positive, check_range, check_sample

PRIOR_SUM_TOLERANCE = 1e-5


@dataclass(frozen=True)
class NormalClasses:
    """Class k has prior priors[k] and class-conditional density N(means[k], sds[k]^2).

    Parameters of shape (..., K) are a batch of classifiers, which compute_errors evaluates at once.
    """

    means: Array
    sds: Array
    priors: Array

    def discriminants(self, x: ArrayLike) -> Array:
        """Return h_k(x) = ln p(x | Y = k) + ln P(Y = k), with the classes on a new last axis."""
        x = check_finite_array("x", x)[..., None]
        return normal_log_density(x, self.means, self.sds) + scipy.special.xlogy(1, self.priors)

    def posteriors(self, x: ArrayLike) -> Array:
        """Return P(Y = k | x), with the classes on a new last axis."""
        return scipy.special.softmax(self.discriminants(x), axis=-1)

    def predict(self, x: ArrayLike) -> Array:
        """Return the index of the most probable class at each x."""
        return self.discriminants(x).argmax(axis=-1)

    def pooled(self) -> NormalClasses:
        """Return the same classes with one variance: the mean of theirs, weighted by the priors."""
        variance = (self.priors * self.sds**2).sum(axis=-1, keepdims=True)
        return replace(self, sds=np.broadcast_to(np.sqrt(variance), self.sds.shape))

    def thresholds(self) -> Array:
        """Return the sorted values of x at which the predicted class changes."""
        return self.find_decision_regions()[0]

    def error(self, rule: NormalClasses | None = None) -> float:
        """Return the exact error rate of rule on these classes. The default is the Bayes error."""
        return float(self.compute_errors(rule or self))

    def find_decision_regions(self) -> tuple[Array, Array]:
        """Return the T thresholds, and the predicted class on each of the T + 1 intervals."""
        if self.means.ndim > 1:
            raise ValueError(
                "the classifiers in a batch have different regions: take one at a time"
            )
        edges, predictions = self._partition_line()
        has_width = np.diff(edges) > 0
        starts = edges[:-1][has_width]
        predictions = predictions[has_width]
        is_change = np.diff(predictions, prepend=-1) != 0
        return starts[is_change][1:], predictions[is_change]

    def compute_errors(self, rules: NormalClasses) -> Array:
        """On each interval, add prior times probability mass for every class not predicted."""
        edges, predictions = rules._partition_line()
        z = (edges[..., None] - self.means) / self.sds
        # 1 - Phi(9) rounds to 0, so an upper tail is computed as the symmetric lower tail.
        sign = np.where(z[:-1] > 0, -1, 1)
        mass = np.abs(compute_normal_cdf(sign * z[1:]) - compute_normal_cdf(sign * z[:-1]))
        is_wrong = predictions[..., None] != np.arange(self.means.shape[-1])
        return (self.priors * mass * is_wrong).sum(axis=(0, -1))

    def _partition_line(self) -> tuple[Array, Array]:
        """Split the line wherever two classes tie. Return the edges, and the class between them."""
        pairs = combinations(range(self.means.shape[-1]), 2)
        ties = np.sort([x for j, k in pairs for x in self._find_ties(j, k)], axis=0)
        # Take midpoints on an arcsinh scale. They stay near the data when a tie is very far away,
        # where rounding error dominates the discriminants.
        centre = self.means.mean(axis=-1)
        scale = self.sds.max(axis=-1)
        t = np.arcsinh((ties - centre) / scale)
        midpoints = np.concatenate([t[:1] - 1, (t[:-1] + t[1:]) / 2, t[-1:] + 1])
        infinity = np.full_like(ties[:1], np.inf)
        edges = np.concatenate([-infinity, ties, infinity])
        return edges, self.predict(centre + scale * np.sinh(midpoints))

    def _find_ties(self, j: int, k: int) -> Array:
        """Solve h_k - h_j = a u^2 + b u + c = 0, where u = (x - m_j) / s_j.

        A root that does not exist becomes u = 0, as an extra edge changes no decision.
        """
        m = self.means[..., j]
        s = self.sds[..., j]
        distance = (self.means[..., k] - m) / s
        ratio = self.sds[..., k] / s
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            a = (1 - 1 / ratio**2) / 2
            b = distance / ratio**2
            c = np.log(self.priors[..., k] / self.priors[..., j] / ratio) - distance * b / 2
            u = solve_quadratic(a, b, c)
            return m + s * np.where(np.isfinite(u), u, 0)


def solve_quadratic(a: Array, b: Array, c: Array) -> Array:
    """Return both roots of a x^2 + b x + c. A root that does not exist is NaN or infinite."""
    with np.errstate(divide="ignore", invalid="ignore"):
        # The usual formula subtracts nearly equal numbers when a is small. This form never does.
        q = -(b + np.copysign(np.sqrt(b**2 - 4 * a * c), b)) / 2
        return np.array([c / q, q / a])


@align_elements("means", "sds", "priors")
def normal_classes(
    means: ArrayLike, sds: ArrayLike, priors: ArrayLike | None = None
) -> NormalClasses:
    """Build the Bayes classifier for K normal classes on one feature.

    Parameters
    ----------
    means, sds : arrays of shape (K,)
        Class k has the density N(means[k], sds[k]^2).
    priors : array of shape (K,), optional
        They must sum to 1, and are equal by default.

    Returns
    -------
    NormalClasses
        .discriminants(x), .posteriors(x), .predict(x), .thresholds(), .pooled() and .error(rule).
    """
    means = check_sample("means", means)
    sds = check_positive("sds", sds)
    K = means.shape[-1]
    priors = check_range("priors", np.full(means.shape, 1 / K) if priors is None else priors, 0, 1)
    if K < 2 or not means.shape == sds.shape == priors.shape:
        raise ValueError("means, sds and priors need one number per class, for two classes or more")
    if np.abs(priors.sum(axis=-1) - 1).max() > PRIOR_SUM_TOLERANCE:
        raise ValueError(f"priors must sum to 1, got {priors.sum(axis=-1)}")
    return NormalClasses(means, sds, priors)
