"""Likelihoods and their maximisers, against scipy and at the edges of floating point."""

import statistics

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

import course_lib as cl
from course_lib.core.validation import NoAnswer

TOSSES = np.array([1, 1, 0, 1, 1, 1, 0, 1, 0, 1])
COUNTS = np.array([2, 3, 5, 11])
X = np.random.default_rng(0).normal(3, 1.7, 23)


def find_maximum(function, low, high):
    found = optimize.minimize_scalar(
        lambda at: -function(at), bounds=(low, high), options={"xatol": 1e-9}
    )
    return approx(found.x, abs=1e-6)


def test_bernoulli_log_likelihood_matches_scipy():
    p = np.array([0.01, 0.3, 0.7, 0.999])
    expected = stats.bernoulli.logpmf(TOSSES, p[:, None]).sum(axis=1)
    assert cl.bernoulli_log_likelihood(TOSSES, p) == approx(expected)


@pytest.mark.parametrize("heads, tails", [(0, 0), (1, 1), (0.5, 6)])
def test_the_coin_fit_is_the_peak_of_likelihood_times_a_beta_prior(heads, tails):
    def log_posterior(p):
        return stats.bernoulli.logpmf(TOSSES, p).sum() + stats.beta.logpdf(p, 1 + heads, 1 + tails)

    assert cl.fit_bernoulli(TOSSES, heads, tails) == find_maximum(log_posterior, 0, 1)


def test_categorical_log_likelihood_is_that_of_the_rolls_in_order():
    p, rolls = [0.1, 0.4, 0.2, 0.3], np.repeat(np.eye(4), COUNTS, axis=0)
    expected = stats.multinomial.logpmf(rolls, 1, p).sum()
    assert cl.categorical_log_likelihood(COUNTS, p) == approx(expected)


@pytest.mark.parametrize("a", [0, 0.5, 3])
def test_categorical_fit_is_the_constrained_maximum(a):
    def compute_cost(scores):
        p = np.exp(scores) / np.exp(scores).sum()
        return -stats.multinomial.logpmf(COUNTS, 21, p) - stats.dirichlet.logpdf(p, [1 + a] * 4)

    best = np.exp(optimize.minimize(compute_cost, np.zeros(4)).x)
    assert cl.fit_categorical(COUNTS, a) == approx(best / best.sum(), abs=1e-5)


def test_at_the_die_mle_every_slope_is_n_and_none_is_zero():
    assert COUNTS / cl.fit_categorical(COUNTS) == approx([21] * 4)


def test_the_normal_density_takes_the_sd_and_may_exceed_one():
    assert cl.normal_density(X, 2, 3) == approx(stats.norm.pdf(X, 2, 3))
    assert cl.normal_log_density(X, 2, 0.3) == approx(stats.norm.logpdf(X, 2, 0.3))
    assert cl.normal_density(0, 0, 0.1) == approx(3.989423)


def test_the_normal_log_likelihood_surface_matches_scipy():
    mu, sigma = np.array([-1, 2.5, 7]), np.array([[0.4], [3]])
    expected = stats.norm.logpdf(X, mu[..., None], sigma[..., None]).sum(axis=-1)
    assert cl.normal_log_likelihood(X, mu, sigma) == approx(expected)


def test_the_normal_mle_matches_scipy_and_divides_by_n():
    fit = cl.fit_normal(X)
    assert (fit.mean, fit.sd) == approx(stats.norm.fit(X))
    assert cl.fit_normal([1, 2, 6]).variance == approx(14 / 3)


def test_the_map_of_a_mean_is_the_peak_of_likelihood_times_a_normal_prior():
    def log_posterior(mu):
        return stats.norm.logpdf(X, mu, 1.7).sum() + stats.norm.logpdf(mu, -2, 0.3)

    assert cl.normal_mean_map(X, 1.7, -2, 0.3) == find_maximum(log_posterior, -5, 5)


def test_a_batch_gives_what_its_rows_give_alone():
    batch = np.random.default_rng(1).integers(0, 2, (3, 9))
    for function in (
        lambda x: cl.fit_bernoulli(x, 1, 2),
        lambda x: cl.bernoulli_log_likelihood(x, 0.3),
        lambda x: cl.fit_categorical(x, 0.5),
        lambda x: cl.fit_normal(x).variance,
        lambda x: cl.normal_log_likelihood(x, 0.2, 2),
        lambda x: cl.normal_mean_map(x, 2, 1, 0.5),
    ):
        assert function(batch) == approx(np.array([function(row) for row in batch]))


@pytest.mark.parametrize("x", [[0.1], [0.1] * 3, [1e9 + 0.7] * 49])
def test_identical_values_have_exactly_no_variance_and_an_unbounded_likelihood(x):
    fit = cl.fit_normal(x)
    assert (fit.mean, fit.variance) == (x[0], 0)
    L = cl.normal_log_likelihood(x, x[0], [1, 1e-10, 1e-100])
    assert np.diff(L) == approx(len(x) * np.log([1e10, 1e90]))


def test_a_normal_with_no_spread_has_no_density():
    for function in (cl.normal_density, cl.normal_log_likelihood):
        with pytest.raises(ValueError, match="sigma must be positive"):
            function(X, 0, 0)


def test_noiseless_data_overrule_the_prior():
    assert cl.normal_mean_map([4, 4], 0, -1, 0.1) == 4


def test_large_mean_causes_no_cancellation_in_variance_or_likelihood():
    x = 1e9 + X
    assert cl.fit_normal(x).variance == approx(statistics.pvariance(x.tolist()), rel=1e-10)
    assert cl.normal_log_likelihood(x, 1e9, 2) == approx(stats.norm.logpdf(x, 1e9, 2).sum())


def test_long_samples_and_far_tails_do_not_underflow():
    x = np.random.default_rng(2).normal(size=5000)
    assert stats.norm.pdf(x).prod() == 0 == stats.norm.pdf(50)
    assert cl.normal_log_likelihood(x, 0, 1) == approx(stats.norm.logpdf(x).sum())
    assert cl.normal_log_density(50, 0, 1) == approx(stats.norm.logpdf(50))
    assert cl.bernoulli_log_likelihood(x > 0, 0.5) == approx(-5000 * np.log(2))
    assert cl.categorical_log_likelihood([2000, 3000], [0.5, 0.5]) == approx(-5000 * np.log(2))


def test_zero_probability_has_no_effect_until_its_outcome_is_observed():
    assert cl.bernoulli_log_likelihood([1, 1, 1], [0, 1]).tolist() == [-np.inf, 0]
    assert cl.bernoulli_log_likelihood([0, 0], [0, 1]).tolist() == [0, -np.inf]
    assert cl.categorical_log_likelihood([1, 1, 0], [0.5, 0.5, 0]) == approx(np.log(0.25))
    assert cl.categorical_log_likelihood([1, 1, 1], [0.5, 0.5, 0]) == -np.inf


def test_the_mle_may_lie_on_the_edge_and_smoothing_moves_it_off():
    assert (cl.fit_bernoulli([1, 1, 1]), cl.fit_bernoulli([0, 0])) == (1, 0)
    assert cl.fit_categorical([3, 1, 0]).tolist() == [0.75, 0.25, 0]
    assert cl.fit_categorical([3, 1, 0], 2) == approx([0.5, 0.3, 0.2])


def test_no_rolls_have_no_mle_but_can_be_smoothed():
    with pytest.raises(NoAnswer, match="smoothing"):
        cl.fit_categorical([0, 0, 0, 0])
    assert cl.fit_categorical([0, 0, 0, 0], 1) == approx([0.25] * 4)


@pytest.mark.parametrize(
    "function, arguments, message",
    [
        (cl.fit_bernoulli, ([0, 1, 2],), "only 0"),
        (cl.fit_bernoulli, ([0, 1], -1), "extra_heads must be at least 0"),
        (cl.fit_bernoulli, ([0, 1], 0, -1), "extra_tails must be at least 0"),
        (cl.bernoulli_log_likelihood, ([0, 1], 1.2), "between 0 and 1"),
        (cl.fit_categorical, ([3, -1],), "counts must be at least 0"),
        (cl.fit_categorical, ([3, 1], -1), "smoothing must be at least 0"),
        (cl.categorical_log_likelihood, ([3, 1], [0.5, 0.6]), "sum to 1"),
        (cl.categorical_log_likelihood, ([3, 1, 2], [0.5, 0.5]), "differ in length"),
        (cl.fit_normal, ([],), "empty"),
        (cl.fit_normal, ([1, np.nan],), "NaN"),
        (cl.fit_normal, (X[:, None],), "column"),
        (cl.normal_mean_map, (X, 1, 0, 0), "tau must be positive"),
    ],
)
def test_invalid_input_raises_a_descriptive_error(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
