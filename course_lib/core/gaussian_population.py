"""Two Gaussian classes with known parameters, so that error rates need no test set."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import scipy.special

from .alignment import FeatureNames, align_elements, get_feature_names, reorder_axis
from .discriminants import solve_quadratic
from .distributions import compute_normal_cdf
from .gaussian_nb import GaussianNB
from .logistic import Logistic, sigmoid
from .newton import MAX_NEWTON_STEPS
from .sampling import create_generator
from .validation import (
    Array,
    NoAnswer,
    check_features,
    check_finite_array,
    check_integer,
    check_positive,
    check_range,
)

CLASSES = np.array([0, 1])
MAX_CORRELATION = 0.99
MIN_EIGENVALUE = 1e-9
RAY_COUNT = 1024
ROUNDING_TOLERANCE = 1e-9
CONVERGENCE_TOLERANCE = 1e-7
MIN_CURVATURE = 1e-12


@dataclass(frozen=True)
class GaussianPopulation:
    """Class k has prior priors[k], and d features drawn from N(means[k], covariances[k])."""

    means: Array
    covariances: Array
    priors: Array
    feature_names: FeatureNames = None

    def sample(self, N: int, seed: int, sets: int | None = None) -> tuple[Array, Array]:
        """Return X of shape ([sets,] N, d) and y. Classes alternate in the priors' ratio."""
        expected_counts = np.arange(check_integer("N", N, 1) + 1) * self.priors[1]
        y = np.diff(np.floor(expected_counts + ROUNDING_TOLERANCE)).astype(int)
        batch = () if sets is None else (check_integer("sets", sets, 1),)
        # The example axis comes first in the draw, so that a larger N extends the same sample.
        X = create_generator(seed).standard_normal((len(y), *batch, self.means.shape[1]))
        for k, root in enumerate(np.linalg.cholesky(self.covariances)):
            X[y == k] = self.means[k] + X[y == k] @ root.T
        return np.moveaxis(X, 0, -2), np.broadcast_to(y, (*batch, len(y)))

    def log_odds(self, X: ArrayLike) -> Array:
        """Return ln P(Y = 1 | x) - ln P(Y = 0 | x) at each row of X, by Bayes' rule."""
        X = check_features(X, self.means.shape[1], self.feature_names)
        h = []
        for mean, S, prior in zip(self.means, self.covariances, self.priors, strict=True):
            squared_distance = np.vecdot((X - mean) @ np.linalg.inv(S), X - mean)
            h.append(np.log(prior) - np.linalg.slogdet(S).logabsdet / 2 - squared_distance / 2)
        return h[1] - h[0]

    def linear_error(self, rule: Logistic) -> Array:
        """Return the exact error rate of each linear rule. Within a class, w0 + w.x is normal."""
        w = np.asarray(rule.w)
        if w.shape[-1] != self.means.shape[1]:
            raise ValueError(f"rule must have {self.means.shape[1]} weights, got {w.shape[-1]}")
        if rule.feature_names and self.feature_names not in (None, rule.feature_names):
            raise ValueError(f"rule must have the features {self.feature_names}, in that order")
        mean = np.asarray(rule.w0)[..., None] + w @ self.means.T
        sd = np.sqrt(np.stack([np.vecdot(w @ S, w) for S in self.covariances], axis=-1))
        z_if_constant = np.where(mean > 0, np.inf, -np.inf)
        z = np.divide(mean, sd, out=z_if_constant, where=sd > 0)
        return compute_normal_cdf(z * [1, -1]) @ self.priors

    def errors_at_infinity(self) -> dict[str, float]:
        """Return the Bayes error, and the error of each learner after infinite data, for d = 2."""
        return {
            "Bayes": self.compute_quadratic_error(self),
            "GNB": self.compute_quadratic_error(self.fit_gnb_limit()),
            "GNB2": float(self.linear_error(self.fit_gnb2_limit())),
            "LR": float(self.linear_error(self.fit_logistic_limit())),
        }

    def compute_quadratic_error(self, model: GaussianPopulation) -> float:
        """Return the error rate of the Bayes classifier for model, to about 1e-4, for d = 2.

        Along a ray from a class's mean, the log-odds at r standard deviations are a r^2 + b r + c,
        and the probability mass beyond r is exp(-r^2 / 2).
        """
        if self.means.shape[1] != 2:
            raise ValueError("the error of a quadratic boundary is computed for two features only")
        angles = 2 * np.pi * (np.arange(RAY_COUNT) + 0.5) / RAY_COUNT
        rays = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        positive_rates = []
        for mean, root in zip(self.means, np.linalg.cholesky(self.covariances), strict=True):
            forward = model.log_odds(mean + rays @ root.T)
            backward = np.roll(forward, RAY_COUNT // 2)
            (c,) = model.log_odds([mean])
            b = (forward - backward) / 2
            r = solve_quadratic((forward + backward) / 2 - c, b, c)
            mass_beyond = np.where(r > 0, np.exp(-(r**2) / 2), 0)
            mass_past_one_root = np.abs(mass_beyond[0] - mass_beyond[1])
            starts_positive = (c or b) > 0
            positive_rates.append(
                np.where(starts_positive, 1 - mass_past_one_root, mass_past_one_root).mean()
            )
        return float(self.priors @ [positive_rates[0], 1 - positive_rates[1]])

    def fit_gnb_limit(self) -> GaussianPopulation:
        """Return Gaussian naive Bayes after infinite data: this population without correlations."""
        return GaussianPopulation(
            self.means, self.covariances * np.eye(self.means.shape[1]), self.priors
        )

    def fit_gnb2_limit(self) -> Logistic:
        """Return Gaussian naive Bayes with shared variances, after infinite data."""
        pooled = self.priors @ np.linalg.diagonal(self.covariances)
        return GaussianNB(CLASSES, self.priors, self.means, np.array([pooled] * 2)).to_logistic()

    def fit_logistic_limit(self) -> Logistic:
        """Return logistic regression after infinite data, by Newton's method on E[log-likelihood].

        Within a class, (1, x) = m + u e + rest, where e ~ N(0, 1) alone determines the log-odds,
        and the rest has covariance S - u u'. So each expectation is a sum over a grid of e.
        """
        e = np.linspace(-8, 8, 801)
        mass = scipy.special.softmax(-(e**2) / 2)
        means = np.c_[np.ones(2), self.means]
        covariances = np.pad(self.covariances, [(0, 0), (1, 0), (1, 0)])
        w = np.zeros(means.shape[1])
        for _ in range(MAX_NEWTON_STEPS):
            gradient = np.zeros_like(w)
            hessian = np.zeros_like(covariances[0])
            for y, m, S, prior in zip(CLASSES, means, covariances, self.priors, strict=True):
                u = S @ w / (np.sqrt(w @ S @ w) or 1)
                D = m + np.outer(e, u)
                p = sigmoid(D @ w)
                curvature = prior * mass * p * (1 - p)
                gradient += D.T @ (prior * mass * (y - p))
                hessian += D.T * curvature @ D + curvature.sum() * (S - np.outer(u, u))
            step = np.linalg.lstsq(hessian, gradient)[0]
            w = w + step
            if np.abs(step).max() < CONVERGENCE_TOLERANCE and curvature.sum() > MIN_CURVATURE:
                return Logistic(w[0], w[1:], CLASSES)
        raise NoAnswer("the classes barely overlap, so the best weights are too large to find")


@align_elements("means", "sds")
def gaussian_world(
    means: ArrayLike, sds: ArrayLike = 1.0, rho: ArrayLike = 0.0, prior: float = 0.5
) -> GaussianPopulation:
    """Define a data distribution of two Gaussian classes.

    Parameters
    ----------
    means : array of shape (2, d)
        One row for each class.
    sds : float, or array of shape (d,) or (2, d)
        The standard deviation of each feature.
    rho : float, or array of shape (d, d)
        The correlation of the features within each class, at most 0.99 in magnitude.
    prior : float
        P(Y = 1), strictly between 0 and 1.

    Returns
    -------
    GaussianPopulation
        .sample(N, seed), .log_odds(X), .linear_error(rule) and .errors_at_infinity().
    """
    names = get_feature_names(means)
    rho = check_finite_array("rho", _align_correlations(rho, means))
    means = check_finite_array("means", means)
    sds = check_positive("sds", sds)
    if means.ndim != 2 or len(means) != 2:
        raise ValueError(f"means must have a row for each of two classes, got shape {means.shape}")
    d = means.shape[1]
    if sds.shape not in ((), (d,), (2, d)) or rho.shape not in ((), (d, d)):
        raise ValueError(f"sds must have shape (2, {d}) and rho ({d}, {d}), or be single numbers")
    if check_range("prior", prior, 0, 1) in (0, 1):
        raise ValueError("prior must be strictly between 0 and 1, or one class never occurs")
    off_diagonal = rho * (1 - np.eye(d))
    if np.abs(off_diagonal).max() > MAX_CORRELATION:
        raise ValueError(
            f"|rho| must be at most {MAX_CORRELATION}: at 1 the covariance is singular"
        )
    correlations = off_diagonal + np.eye(d)
    is_symmetric = np.allclose(correlations, correlations.T, rtol=0, atol=ROUNDING_TOLERANCE)
    if not is_symmetric or np.linalg.eigvalsh(correlations).min() < MIN_EIGENVALUE:
        raise ValueError("rho must be symmetric positive definite")
    sds = np.broadcast_to(sds, means.shape)
    covariances = sds[:, :, None] * correlations * sds[:, None]
    return GaussianPopulation(means, covariances, np.array([1 - prior, prior]), names)


def _align_correlations(rho: Any, means: Any) -> Any:
    if hasattr(rho, "columns") and hasattr(means, "columns"):
        for axis in (0, 1):
            rho = reorder_axis(rho, axis, means.columns, "means and rho")
    return rho
