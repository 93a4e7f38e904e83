"""Bayes' rule for normal classes, against closed forms and numerical integration."""

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm

import course_lib as cl


def generate_classes(seed, K=None):
    rng = np.random.default_rng(seed)
    K = K or rng.integers(2, 6)
    return cl.normal_classes(rng.normal(0, 2, K), rng.uniform(0.3, 3, K), rng.dirichlet([2] * K))


def compute_joint_density(population, x):
    return population.priors * norm.pdf(np.asarray(x)[..., None], population.means, population.sds)


@pytest.mark.parametrize(
    "means, sds, pi, thresholds, error",
    [
        ([-1, 1], [1, 1], 0.5, [0], 0.1586552539),
        ([-1, 1], [1, 1], 0.2, [0.69314718], 0.1120665225),
        ([0, 2], [1, 2], 0.5, [-2.57091724, 1.23758391], 0.2266940674),
        ([0, 2], [1, 2], 0.3, [-3.09269866, 1.75936532], 0.1621765488),
        ([0, 0], [1, 2], 0.5, [-1.35955599, 1.35955599], 0.3386627156),
        ([0, 0], [1, 2], 0.8, [], 0.2),
    ],
)
def test_known_thresholds_and_bayes_errors(means, sds, pi, thresholds, error):
    population = cl.normal_classes(means, sds, [1 - pi, pi])
    assert population.thresholds() == approx(thresholds, abs=1e-8)
    assert population.error() == approx(error, abs=1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_two_class_log_odds_are_the_textbook_quadratic(seed):
    population, x = generate_classes(seed, K=2), np.linspace(-5, 5, 7)
    (m0, m1), (s0, s1), (p0, p1) = population.means, population.sds, population.priors
    a, b = 1 / (2 * s0**2) - 1 / (2 * s1**2), m1 / s1**2 - m0 / s0**2
    c = m0**2 / (2 * s0**2) - m1**2 / (2 * s1**2) + np.log(s0 / s1) + np.log(p1 / p0)
    assert np.diff(population.discriminants(x)).ravel() == approx(a * x**2 + b * x + c)
    roots = np.roots([a, b, c])
    assert population.thresholds() == approx(np.sort(roots[np.isreal(roots)].real))


@pytest.mark.parametrize("m0, m1, s, pi", [(1, 4, 1.5, 0.2), (3, -2, 0.7, 0.9), (5, 6, 3, 0.5)])
def test_equal_variances_give_one_threshold_shifted_from_the_midpoint_by_the_prior(m0, m1, s, pi):
    expected = (m0 + m1) / 2 - s**2 * np.log(pi / (1 - pi)) / (m1 - m0)
    assert cl.normal_classes([m0, m1], [s, s], [1 - pi, pi]).thresholds() == approx([expected])


@pytest.mark.parametrize("difference", [0.1, 3, 40])
def test_equal_variances_and_priors_err_by_one_normal_tail_however_small(difference):
    error = cl.normal_classes([1, 1 + difference], [1.5, 1.5]).error()
    assert error == approx(norm.cdf(-difference / 3), rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", range(20))
def test_regions_and_errors_of_random_classes_match_quadrature(seed):
    population = generate_classes(seed)
    rule = generate_classes(seed + 100, len(population.means))
    x, step = np.linspace(-30, 30, 60_001, retstep=True)
    densities, choices = (
        compute_joint_density(population, x),
        compute_joint_density(rule, x).argmax(axis=1),
    )
    assert population.error() == approx(1 - densities.max(axis=1).sum() * step, abs=1e-6)
    right = densities[np.arange(len(x)), choices].sum() * step
    assert population.error(rule) == approx(1 - right, abs=3e-4)
    assert population.error(rule) > population.error()
    thresholds, chosen = population.find_decision_regions()
    near = np.abs(x) < 10  # further out, the oracle's densities underflow
    assert (chosen[np.searchsorted(thresholds, x[near])] == densities[near].argmax(axis=1)).all()
    assert (np.diff(chosen) != 0).all()


def test_posteriors_are_normalised_prior_times_density():
    population, x = generate_classes(0, K=4), np.linspace(-4, 4, 9)
    densities = compute_joint_density(population, x)
    assert population.discriminants(x) == approx(np.log(densities))
    assert population.posteriors(x) == approx(densities / densities.sum(axis=1, keepdims=True))


def test_posteriors_are_finite_where_every_density_underflows():
    assert cl.normal_classes([0, 2], [1, 2]).posteriors(-1000) == approx([0, 1])


@pytest.mark.parametrize("excess", [1e-6, 1e-9, 1e-12, 1e-15, -1e-9, -1e-15])
@pytest.mark.parametrize("difference", [1, -1])
def test_nearly_equal_variances_lose_no_digits_of_the_near_threshold(difference, excess):
    population = cl.normal_classes([0, difference], [1, 1 + excess])
    with mpmath.workdps(50):
        exact = mpmath.findroot(
            lambda x: mpmath.npdf(x, 0, 1) - mpmath.npdf(x, difference, 1 + excess), difference / 2
        )
    assert min(population.thresholds(), key=abs) == approx(float(exact), abs=1e-14)
    assert population.error() == approx(norm.cdf(-0.5), abs=abs(excess) + 1e-14)


def test_a_very_far_threshold_is_found_and_the_wider_class_wins_beyond_it():
    thresholds, chosen = cl.normal_classes([0, 1], [1, 1 + 1e-9]).find_decision_regions()
    assert thresholds == approx([-1e9, 0.5], rel=1e-6) and chosen.tolist() == [1, 0, 1]


@pytest.mark.parametrize("priors, predicted", [([0.5, 0.5], 0), ([0.3, 0.7], 1)])
def test_identical_classes_have_no_threshold(priors, predicted):
    population = cl.normal_classes([1, 1], [2, 2], priors)
    assert [part.tolist() for part in population.find_decision_regions()] == [[], [predicted]]
    assert population.error() == approx(min(priors))


def test_curves_that_only_touch_have_no_threshold():
    population = cl.normal_classes([0, 0], [1, 2], [1 / 3, 2 / 3])
    assert [part.tolist() for part in population.find_decision_regions()] == [[], [1]]


def test_a_class_with_prior_zero_is_never_chosen():
    population = cl.normal_classes([0, 1, 2], [1, 5, 1], [0.5, 0, 0.5])
    assert population.thresholds() == approx([1]) and population.posteriors(1)[1] == 0
    assert population.error() == approx(norm.cdf(-1))


def test_equal_variances_and_priors_give_the_nearest_mean_rule():
    thresholds, chosen = cl.normal_classes([3, -2, 1], [1.7] * 3).find_decision_regions()
    assert thresholds == approx([-0.5, 2]) and chosen.tolist() == [1, 2, 0]


def test_pooling_weights_the_variances_by_the_priors():
    pooled = cl.normal_classes([0, 5], [1, 5], [0.75, 0.25]).pooled()
    assert pooled.sds**2 == approx([7, 7])
    assert pooled.means.tolist() == [0, 5] and pooled.priors.tolist() == [0.75, 0.25]


@pytest.mark.parametrize("shift, scale", [(1e6, 1), (0, 1e-8), (-40, 1e8)])
@pytest.mark.parametrize("seed", range(4))
def test_a_change_of_units_moves_the_thresholds_and_keeps_the_error(seed, shift, scale):
    population = generate_classes(seed)
    moved = cl.normal_classes(
        shift + scale * population.means, scale * population.sds, population.priors
    )
    assert (moved.thresholds() - shift) / scale == approx(population.thresholds(), abs=1e-6)
    assert moved.error() == approx(population.error())


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_the_classes_changes_only_their_numbers(seed):
    population, order = generate_classes(seed, K=4), np.array([2, 0, 3, 1])
    renamed = cl.normal_classes(
        population.means[order], population.sds[order], population.priors[order]
    )
    assert renamed.thresholds() == approx(population.thresholds())
    assert (
        order[renamed.find_decision_regions()[1]] == population.find_decision_regions()[1]
    ).all()


def test_a_batch_of_rules_scores_as_its_single_rules_do():
    population, rules = (
        generate_classes(0, K=3),
        [generate_classes(seed, K=3) for seed in range(12)],
    )
    parts = np.array([(rule.means, rule.sds, rule.priors) for rule in rules]).swapaxes(0, 1)
    batch = cl.normal_classes(*parts.reshape(3, 4, 3, 3))
    assert population.compute_errors(batch).ravel() == approx(
        [population.error(rule) for rule in rules]
    )
    assert population.compute_errors(batch.pooled()).ravel() == approx(
        [population.error(r.pooled()) for r in rules]
    )
    with pytest.raises(ValueError, match="one at a time"):
        batch.thresholds()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (([0, 1], [1, 0]), "sds must be positive"),
        (([0, 1], [1, 1, 1]), "one number per class"),
        (([0], [1]), "two classes or more"),
        (([0, 1], [1, 1], [0.5, 0.6]), "sum to 1"),
        (([0, 1], [1, 1], [-0.5, 1.5]), "between 0 and 1"),
        (([0, np.nan], [1, 1]), "NaN"),
    ],
)
def test_bad_parameters_are_refused_by_name(arguments, message):
    with pytest.raises(ValueError, match=message):
        cl.normal_classes(*arguments)
