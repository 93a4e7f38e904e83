import numpy as np
import pytest
from pytest import approx

import course_lib as cl

X, SIGMA = np.linspace(-1, 1, 20), 0.3
FIXED_DESIGN = [
    (0, 0, 0.475, 0.0045),
    (1, 0, 0.231311, 0.009),
    (3, 0, 0.006027, 0.018),
    (5, 0, 0.000026, 0.027),
    (9, 0.01, 0.001889, 0.026884),
    (9, 1, 0.094531, 0.014191),
]


def f(x):
    return np.sin(np.pi * x)


def generate_targets(seed, sets, x=X):
    return f(x) + np.random.default_rng(seed).normal(0, SIGMA, (sets, x.shape[-1]))


@pytest.mark.parametrize(("order", "lam", "bias2", "variance"), FIXED_DESIGN)
def test_exact_and_simulated_ridge_decomposition_on_a_fixed_design(order, lam, bias2, variance):
    exact = cl.exact_bias_variance(X, f, SIGMA, X, [order], lam)
    assert [*exact.bias2, *exact.variance] == approx([bias2, variance], abs=1e-6)
    simulated = cl.bias_variance(X, generate_targets(0, 5000), f, X, [order], lam)
    assert simulated.bias2 == approx([bias2], rel=0.02, abs=2e-4)
    assert simulated.variance == approx([variance], rel=0.06)


@pytest.mark.parametrize("n", [25, 10_000, 40_000])  # fitted all at once, in parts, and singly
def test_random_designs_match_a_polyfit_loop_with_the_corrections(n):
    x = np.random.default_rng(1).uniform(-1, 1, (7, n))
    y, grid, orders = generate_targets(2, 7, x), np.linspace(-0.9, 0.9, 11), [4, 0, 2]
    result = cl.bias_variance(x, y, f, grid, orders)
    for i, order in enumerate(orders):
        fits = np.array(
            [np.polyval(np.polyfit(a, b, order), grid) for a, b in zip(x, y, strict=True)]
        )
        variance = fits.var(axis=0, ddof=1).mean()
        assert result.mean_fit[i] == approx(fits.mean(axis=0))
        assert result.variance[i] == approx(variance)
        assert result.bias2[i] == approx(np.mean((fits.mean(axis=0) - f(grid)) ** 2) - variance / 7)


def test_five_sets_estimate_bias_and_variance_without_bias():
    runs = [cl.bias_variance(X, generate_targets(seed, 5), f, X, [7]) for seed in range(400)]
    assert np.mean([run.bias2 for run in runs]) == approx(0, abs=6e-4)  # uncorrected: 0.0072
    assert np.mean([run.variance for run in runs]) == approx(SIGMA**2 * 8 / 20, rel=0.04)


def test_one_training_set_shows_no_variance():
    with pytest.raises(cl.NoAnswer, match="M >= 2"):
        cl.bias_variance(X[None], generate_targets(0, 1), f, X, [1])
    assert cl.bias_variance(X, generate_targets(0, 2), f, X, [1]).variance > 0


def test_without_noise_only_a_random_design_has_variance():
    x = np.random.default_rng(0).uniform(-1, 1, (50, 20))
    assert cl.exact_bias_variance(X, f, 0, X, [1]).variance == 0
    assert cl.bias_variance(x, f(x), f, X, [1]).variance > 0.01


def test_random_inputs_make_high_order_variance_erratic_and_fixed_ones_do_not():
    def variance(seed, x):
        return cl.bias_variance(x, generate_targets(seed, 100, x), f, X, [9]).variance[0]

    designs = np.random.default_rng(0).uniform(-1, 1, (10, 100, 25))
    random = [variance(seed, x) for seed, x in enumerate(designs)]
    fixed = [variance(seed, np.linspace(-1, 1, 25)) for seed in range(10)]
    assert max(random) / min(random) > 10 and max(fixed) / min(fixed) < 1.3


def test_with_few_random_inputs_one_set_dominates_the_variance_yet_each_fit_is_accurate():
    x = np.random.default_rng(0).uniform(-1, 1, (2000, 15))
    y = generate_targets(1, 2000, x)
    fits = cl.fit_polynomial(x, y, 9).predict(X)
    proportions = np.sort(((fits - f(X)) ** 2).sum(axis=1))
    assert proportions[-20:].sum() > 0.9 * proportions.sum()
    assert cl.bias_variance(x, y, f, X, [9]).variance == approx(
        [fits.var(axis=0, ddof=1).mean()], 1e-5
    )


@pytest.mark.parametrize("lam", [0, 0.5])
def test_training_error_is_optimistic_by_twice_the_noise_times_the_leverage(lam):
    y, y_test = generate_targets(0, 20_000), generate_targets(1, 20_000)
    training = cl.held_out_error(X, y, X, y, [3], lam).mean()
    test = cl.held_out_error(X, y, X, y_test, [3], lam).mean()
    assert test - training == approx(2 * SIGMA**2 * cl.leverages(X, 3, lam).sum() / 20, rel=0.04)


def test_expected_training_error_is_bias_plus_the_noise_left_unfitted():
    y = generate_targets(0, 20_000)
    expected = [0.231311 + SIGMA**2 * (1 - 2 / 20), 0.006027 + SIGMA**2 * (1 - 4 / 20)]
    assert cl.held_out_error(X, y, X, y, [1, 3]).mean(axis=0) == approx(expected, rel=0.01)


def test_the_mean_fit_is_the_unpenalised_fit_to_the_noiseless_truth():
    x, grid = np.linspace(-1, 2, 9), np.linspace(0, 1, 4)
    exact = cl.exact_bias_variance(x, np.exp, 0.3, grid, [2])
    assert exact.mean_fit[0] == approx(np.polyval(np.polyfit(x, np.exp(x), 2), grid))
