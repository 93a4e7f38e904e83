"""Gaussian worlds against closed forms, simulation, scipy and scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.linear_model import LogisticRegression

import course_lib as cl
from course_lib.core.logistic import Logistic

# Mean of class 1, sds of class 0 and of class 1, rho, prior; then Bayes, GNB, GNB2 and LR in %.
ASYMPTOTIC_ERRORS = {
    "both hold": ((2, 2), (1, 2), (1, 2), 0, 0.5, [13.18, 13.18, 13.18, 13.18]),
    "unequal variances": ((2, 0), (1.5, 3), (0.3, 0.5), 0, 0.5, [3.53, 3.53, 12.65, 9.92]),
    "wider gaps": ((3, 2), (3, 2), (0.25, 0.25), 0, 0.5, [1.25, 1.25, 11.99, 7.55]),
    "correlated": ((1.5, 0), (1, 1), (1, 1), 0.9, 0.5, [4.27, 22.66, 22.66, 4.27]),
    "LR wins": ((0, 3), (1, 2), (0.5, 0.5), 0.9, 0.5, [0.60, 6.09, 11.40, 0.91]),
    "GNB wins": ((0, 1), (2, 1), (0.25, 1), 0.9, 0.5, [5.59, 12.02, 30.85, 21.38]),
    "harmless correlation": ((1.5, 1.5), (1, 1), (1, 1), 0.9, 0.5, [22.08] * 4),
    "GNB2 beats GNB": ((2, 2), (1, 2), (3, 3), -0.9, 0.5, [3.21, 12.24, 5.43, 4.72]),
    "independent, LR last": ((1, 2), (0.25, 2), (3, 0.25), 0, 0.2, [2.93, 2.93, 15.13, 18.57]),
    "correlated, LR last": ((0, 1), (1, 3), (2, 0.25), 0.9, 0.5, [3.58, 6.22, 22.83, 36.37]),
}
UNEQUAL_PRIORS = cl.gaussian_world([[0.5, -1], [1.5, 1]], [[1, 2], [0.6, 3]], rho=-0.4, prior=0.3)


def rule(w0, w):
    return Logistic(np.asarray(w0, float), np.asarray(w, float), np.array([0, 1]))


@pytest.mark.parametrize("row", ASYMPTOTIC_ERRORS.values(), ids=ASYMPTOTIC_ERRORS)
def test_errors_after_infinite_data(row):
    mean, sds0, sds1, rho, prior, percent = row
    errors = cl.gaussian_world([(0, 0), mean], [sds0, sds1], rho, prior).errors_at_infinity()
    assert [100 * errors[name] for name in ("Bayes", "GNB", "GNB2", "LR")] == approx(
        percent, abs=0.02
    )


def test_samples_have_the_stated_moments_and_a_larger_one_extends_a_smaller():
    X, y = UNEQUAL_PRIORS.sample(100_000, seed=0)
    assert y.mean() == approx(0.3)
    assert X[y == 1].mean(axis=0) == approx([1.5, 1], abs=0.05)
    assert X[y == 0].std(axis=0) == approx([1, 2], rel=0.02)
    assert np.corrcoef(X[y == 1].T)[0, 1] == approx(-0.4, abs=0.02)
    for few, many in zip(
        UNEQUAL_PRIORS.sample(7, 1, sets=3), UNEQUAL_PRIORS.sample(9, 1, sets=3), strict=True
    ):
        assert few == approx(many[:, :7])


def test_log_odds_are_bayes_rule():
    X = np.random.default_rng(0).normal(size=(5, 2))
    zero = stats.multivariate_normal([0.5, -1], [[1, -0.8], [-0.8, 4]])
    one = stats.multivariate_normal([1.5, 1], [[0.36, -0.72], [-0.72, 9]])
    assert UNEQUAL_PRIORS.log_odds(X) == approx(np.log(0.3 * one.pdf(X) / (0.7 * zero.pdf(X))))


def test_the_error_of_any_linear_rule_matches_counting():
    X, y = UNEQUAL_PRIORS.sample(200_000, seed=1)
    w0, w = np.array([-1, 0.5, 2]), np.array([[1, 0.3], [-2, 1], [0, -1]])
    counted = ((w0 + X @ w.T > 0) != y[:, None]).mean(axis=0)
    assert UNEQUAL_PRIORS.linear_error(rule(w0, w)) == approx(counted, abs=0.004)


def test_a_constant_rule_errs_on_the_other_class():
    assert UNEQUAL_PRIORS.linear_error(rule([-1, 0, 1], np.zeros((3, 2)))) == approx(
        [0.3, 0.3, 0.7]
    )


def test_with_a_shared_covariance_logistic_regression_reaches_phi_of_minus_half_delta():
    difference, sds = np.array([1, -0.5, 2]), np.array([1, 2, 3])
    population = cl.gaussian_world([np.ones(3), 1 + difference], sds, rho=0.6)
    w = np.linalg.solve(np.outer(sds, sds) * (0.6 + 0.4 * np.eye(3)), difference)
    assert population.fit_logistic_limit().w == approx(w)
    assert population.linear_error(population.fit_logistic_limit()) == approx(
        stats.norm.cdf(-np.sqrt(difference @ w) / 2)
    )


def test_fits_to_a_large_sample_approach_the_infinite_data_fits():
    X, y = UNEQUAL_PRIORS.sample(100_000, seed=2)
    fitted, limit = LogisticRegression(alpha=1e-9).fit(X, y), UNEQUAL_PRIORS.fit_logistic_limit()
    assert [*fitted.intercept_, *fitted.coef_[0]] == approx([limit.w0, *limit.w], rel=0.03)
    fitted, limit = (
        cl.fit_gaussian_nb(X, y, shared_variance=True).to_logistic(),
        UNEQUAL_PRIORS.fit_gnb2_limit(),
    )
    assert [fitted.w0, *fitted.w] == approx([limit.w0, *limit.w], rel=0.03)
    counted = np.mean(cl.fit_gaussian_nb(X, y).predict(X) != y)
    assert UNEQUAL_PRIORS.compute_quadratic_error(UNEQUAL_PRIORS.fit_gnb_limit()) == approx(
        counted, abs=0.005
    )


def test_curved_errors_with_a_circle_no_boundary_and_a_boundary_through_a_mean():
    nested = cl.gaussian_world(np.zeros((2, 2)), [[1, 1], [2, 2]])
    radius2 = 8 * np.log(4) / 3
    circle = (stats.chi2(2).sf(radius2) + stats.chi2(2).cdf(radius2 / 4)) / 2
    assert nested.compute_quadratic_error(nested) == approx(circle)
    for prior in (0.2, 0.5):
        identical = cl.gaussian_world(np.zeros((2, 2)), prior=prior)
        assert list(identical.errors_at_infinity().values()) == approx([prior] * 4)
    assumed = cl.gaussian_world([[-1, 0], [1, 0]])
    error = cl.gaussian_world([[0, 0], [1, 0]]).compute_quadratic_error(assumed)
    assert error == approx((0.5 + stats.norm.cdf(-1)) / 2, abs=1e-4)


@pytest.mark.parametrize(("d", "N"), [(100, 100), (25, 100), (100, 400)])
def test_the_nearest_mean_learning_curve_depends_on_d_over_n(d, N):
    population = cl.gaussian_world([np.zeros(d), np.full(d, 2 / np.sqrt(d))])
    X, y = population.sample(N, seed=0, sets=60)
    m0, m1 = X[:, y[0] == 0].mean(axis=1), X[:, y[0] == 1].mean(axis=1)
    errors = population.linear_error(rule(np.vecdot(m0 - m1, m0 + m1) / 2, m1 - m0))
    assert errors.mean() == approx(stats.norm.cdf(-4 / (2 * np.sqrt(4 + 4 * d / N))), abs=0.008)


@pytest.mark.parametrize("rho", [-1, 1, 0.999, 1.5])
def test_a_correlation_near_one_is_refused_with_the_reason(rho):
    with pytest.raises(ValueError, match=r"\|rho\| must be at most 0.99.*singular"):
        cl.gaussian_world([[0, 0], [1, 0]], rho=rho)


@pytest.mark.parametrize("rho", [-0.99, 0.99])
def test_the_largest_correlation_still_has_answers(rho):
    errors = cl.gaussian_world([[0, 0], [1, 0]], rho=rho).errors_at_infinity()
    bayes = stats.norm.cdf(-0.5 / np.sqrt(1 - rho**2))
    assert [errors["Bayes"], errors["LR"]] == approx([bayes, bayes], rel=1e-3)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: cl.gaussian_world([0, 1]), "a row for each of two classes"),
        (lambda: cl.gaussian_world(np.eye(2), sds=0), "sds must be positive"),
        (lambda: cl.gaussian_world(np.eye(2), sds=[1, 2, 3]), "sds must have shape"),
        (lambda: cl.gaussian_world(np.eye(2), prior=1), "never occurs"),
        (lambda: cl.gaussian_world(np.eye(2, 3), rho=-0.9), "positive definite"),
        (lambda: cl.gaussian_world(np.eye(2, 3)).errors_at_infinity(), "two features only"),
        (lambda: cl.gaussian_world([[0], [100]]).fit_logistic_limit(), "barely overlap"),
        (lambda: UNEQUAL_PRIORS.linear_error(rule(0, [1, 2, 3])), "2 weights, got 3"),
    ],
)
def test_bad_input_is_named(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()
