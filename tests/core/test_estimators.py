"""The exact sampling theory, against scipy's distributions, enumeration and simulation."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

import course_lib as cl

MU, SIGMA, N = 3.0, 1.7, 5


@pytest.fixture(scope="module")
def samples():
    return np.random.default_rng(0).normal(MU, SIGMA, (100_000, N))


def test_mean_is_normal_and_independent_of_a_chi_squared_variance(samples):
    fit, exact = cl.fit_normal(samples), cl.mean_quality(N, SIGMA)
    assert (exact.bias, exact.variance) == approx((0, SIGMA**2 / N))
    assert stats.kstest(fit.mean, stats.norm(MU, np.sqrt(exact.variance)).cdf).pvalue > 0.001
    assert stats.kstest(fit.variance, lambda v: cl.variance_cdf(v, N, SIGMA, N)).pvalue > 0.001
    assert abs(np.corrcoef(fit.mean, fit.variance)[0, 1]) < 0.015
    assert abs(np.corrcoef(np.abs(fit.mean - MU), fit.variance)[0, 1]) < 0.015


@pytest.mark.parametrize("n, divisor", [(2, 1), (5, 5), (12, 13.5)])
def test_any_divisor_gives_a_scaled_chi_squared(n, divisor):
    distribution, values = (
        stats.chi2(n - 1, scale=SIGMA**2 / divisor),
        np.array([-1, 0, 0.4, 2.5, 9]),
    )
    exact = cl.variance_quality(n, SIGMA, divisor)
    assert cl.variance_cdf(values, n, SIGMA, divisor) == approx(distribution.cdf(values))
    assert (exact.bias, exact.variance) == approx(
        (distribution.mean() - SIGMA**2, distribution.var())
    )


def test_bias_and_variance_of_the_variance_mle(samples):
    exact, s2 = cl.variance_quality(N, SIGMA, N), samples.var(axis=1)
    assert (exact.bias, exact.variance) == approx((-(SIGMA**2) / N, 0.32 * SIGMA**4))
    assert (exact.bias, exact.variance) == approx((s2.mean() - SIGMA**2, s2.var()), rel=0.04)


@pytest.mark.parametrize("n", [2, 5, 30])
def test_divisor_n_plus_one_has_the_least_mse_on_normal_data(n):
    c = np.arange(1, 40)
    mse = cl.variance_quality(n, SIGMA, c).mse
    assert mse == approx(SIGMA**4 * (2 * (n - 1) + (n - 1 - c) ** 2) / c**2)
    assert cl.best_divisor(n) == approx(n + 1) and c[mse.argmin()] == n + 1
    assert mse.min() == approx(2 * SIGMA**4 / (n + 1))


def test_kurtosis_sets_the_variance_of_the_variance():
    # A coin's sum of squares is heads * tails / n, so its moments are finite sums.
    n, p, heads = 7, 0.2, np.arange(8)
    probabilities, estimates = stats.binom(n, p).pmf(heads), heads * (n - heads) / n / (n - 1)
    flip = stats.bernoulli(p)
    exact = cl.variance_quality(n, flip.std(), n - 1, kurtosis=3 + flip.stats("k"))
    assert probabilities @ estimates == approx(flip.var()) and exact.bias == approx(0)
    assert exact.variance == approx(probabilities @ (estimates - flip.var()) ** 2)


def test_a_heavy_tail_raises_the_best_divisor():
    squares = N * np.random.default_rng(0).exponential(size=(200_000, N)).var(axis=1)
    assert cl.variance_quality(N, 1, N - 1, kurtosis=9).variance == approx(1.7)
    assert cl.best_divisor(N, kurtosis=9) == approx(10.8)
    best = optimize.minimize_scalar(lambda c: np.mean((squares / c - 1) ** 2), bounds=(1, 30))
    assert best.x == approx(10.8, rel=0.04)


@pytest.mark.parametrize("n", [2, 5, 40])
def test_the_root_of_the_unbiased_variance_underestimates_sigma(n):
    assert cl.expected_sd(n, SIGMA) == approx(SIGMA * stats.chi(n - 1).mean() / np.sqrt(n - 1))
    assert cl.expected_sd(n, SIGMA) < SIGMA


def test_expected_sd_does_not_overflow_for_large_samples():
    assert cl.expected_sd(10**6, 1) == approx(1 - 0.25e-6, abs=1e-9)


def test_plug_in_intervals_cover_as_students_t_says(samples):
    is_covered = np.abs(samples.mean(axis=1) - MU) < 1.96 * samples.std(axis=1) / np.sqrt(N)
    assert cl.interval_coverage(N) == approx(0.8455, abs=5e-5)
    assert cl.interval_coverage(N) == approx(is_covered.mean(), abs=0.005)
    assert cl.interval_coverage(8, stats.t(7).ppf(0.95) * np.sqrt(8 / 7)) == approx(0.9)


@pytest.mark.parametrize("n, p, a", [(10, 0.3, 0), (10, 0.3, 1), (1, 0.9, 2.5), (6, 0, 1)])
def test_coin_bias_and_variance_match_a_sum_over_every_outcome(n, p, a):
    heads = np.arange(n + 1)
    probabilities, estimates = stats.binom(n, p).pmf(heads), (heads + a) / (n + 2 * a)
    exact = cl.coin_quality(n, p, a)
    assert exact.bias == approx(probabilities @ estimates - p)
    assert exact.variance == approx(probabilities @ (estimates - probabilities @ estimates) ** 2)
    assert exact.mse == approx(probabilities @ (estimates - p) ** 2)


@pytest.mark.parametrize("n, rho", [(20, 0.5), (1, 0.3), (7, 0), (7, 1)])
def test_the_variance_of_a_correlated_mean_is_the_average_covariance(n, rho):
    covariances = SIGMA**2 * np.where(np.eye(n), 1, rho)
    exact = cl.correlated_mean_quality(n, SIGMA, rho)
    assert (exact.bias, exact.variance) == approx((0, covariances.mean()))


def test_the_variance_of_the_median_matches_known_order_statistics():
    grid = np.linspace(-10, 30, 40_001)
    normal, uniform = stats.norm(MU).cdf(grid), stats.uniform.cdf(grid)
    assert cl.median_variance(3, grid, normal) == approx(1 - np.sqrt(3) / np.pi, rel=1e-5)
    assert cl.median_variance(9, grid, uniform) == approx(stats.beta(5, 5).var(), rel=1e-5)
    skewed = cl.median_variance(5, grid, stats.expon.cdf(grid))
    assert skewed == approx(1 / 25 + 1 / 16 + 1 / 9, rel=1e-5)
    with pytest.raises(ValueError, match="odd"):
        cl.median_variance(4, grid, normal)


def test_a_simulation_scores_each_row_and_keeps_the_sign_of_the_bias():
    estimates = cl.sampling_distribution(max, [[1, 0], [2, -1], [3, 6]])
    assert estimates == approx([1, 2, 6])
    quality = cl.simulated_quality([estimates, 2 * estimates], truth=5)
    assert quality.bias == approx([-2, 1]) and quality.variance == approx([14 / 3, 56 / 3])
    assert quality.mse == approx([26 / 3, 59 / 3])


def test_one_observation_always_estimates_a_variance_of_zero():
    exact = cl.variance_quality(1, SIGMA, 1)
    assert cl.fit_normal([4.2]).variance == 0
    assert (exact.bias, exact.variance) == approx((-(SIGMA**2), 0))


@pytest.mark.parametrize(
    "call, reason",
    [
        (lambda: cl.variance_cdf(1, 1, SIGMA, 1), "its own mean"),
        (lambda: cl.simulated_quality([2.0], 1), "no variance"),
        (lambda: cl.simulated_quality([], 1), "empty"),
        (lambda: cl.variance_quality(1, SIGMA, 0), "divisor must be positive"),
        (lambda: cl.mean_quality(0, SIGMA), "at least 1"),
        (lambda: cl.coin_quality(0, 0.3), "at least 1"),
        (lambda: cl.best_divisor(1), "at least 2"),
        (lambda: cl.expected_sd(1, SIGMA), "at least 2"),
        (lambda: cl.interval_coverage(1), "at least 2"),
    ],
)
def test_too_few_observations_or_samples_are_explained_instead_of_giving_nan(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


def test_bin_probabilities_are_finite_where_the_density_of_two_observations_is_not():
    probabilities = np.diff(cl.variance_cdf(np.linspace(0, 40, 201), 2, 1, 2))
    assert probabilities.sum() == approx(1)
    assert probabilities[0] == approx(2 * stats.norm.cdf(np.sqrt(0.4)) - 1)


def test_by_default_the_coin_estimator_is_the_unbiased_mle():
    unsmoothed = cl.coin_quality(10, 0.3)
    assert unsmoothed.bias == 0 and unsmoothed.variance == approx(0.021)
