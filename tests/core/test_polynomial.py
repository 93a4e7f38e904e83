import re

import mpmath
import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Ridge

import course_lib as cl
from course_lib.core.polynomial import fit_influence
from tests.support import ROOT


def generate_noisy_sine(seed, n=30, low=-1, high=1):
    rng = np.random.default_rng(seed)
    u = rng.uniform(-1, 1, n)
    return low + (u + 1) / 2 * (high - low), np.sin(3 * u) + rng.normal(2, 0.3, n)


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/data/*.dat")), ids=lambda path: path.stem)
def test_coefficients_match_nist_certified_values(path):
    certified = re.findall(r"^\s+B\d+\s+(\S+)", path.read_text(encoding="ascii"), re.MULTILINE)
    y, x = np.loadtxt(path, skiprows=60, unpack=True)
    digits = 12 if path.stem == "Filip" else 7
    coef = cl.fit_polynomial(x, y, len(certified) - 1).coef
    assert coef == approx(np.array(certified, dtype=float), rel=10.0**-digits, abs=0)


@pytest.mark.parametrize(
    ("low", "high", "order", "lam"),
    [(0, 1, 15, 0), (1990, 2020, 3, 0), (1990, 2020, 8, 0.5), (1990, 2020, 15, 1)]
    + [(1e6, 1e6 + 100, 6, 1), (0, 1e-3, 6, 1e-4), (-5, 9, 9, 1e6)],
)
def test_high_orders_and_years_agree_with_120_digit_arithmetic(low, high, order, lam):
    x, y = generate_noisy_sine(0, low=low, high=high)
    with mpmath.workdps(120):
        D = mpmath.matrix([[mpmath.mpf(value) ** j for j in range(order + 1)] for value in x])
        penalty = mpmath.diag([0] + [lam] * order)
        exact = D * mpmath.lu_solve(D.T * D + penalty, D.T * mpmath.matrix(y.tolist()))
    exact = np.array(list(map(float, exact)))
    assert cl.fit_polynomial(x, y, order, lam).predict(x) == approx(exact, abs=1e-10)
    assert y @ fit_influence(x, order, lam).predict(x) == approx(exact, abs=1e-10)
    # Here the fit is one of several orders that share a factorisation.
    assert cl.held_out_error(x, y, x, exact, [order, order + 1], lam)[0] < 1e-20


@pytest.mark.parametrize("lam", [0.01, 3.0])
@pytest.mark.parametrize("n", [4, 40, 20_000])
def test_ridge_is_scikit_learns_with_alpha_equal_to_lam(lam, n):
    x, y = generate_noisy_sine(1, n, 0, 2)
    oracle = Ridge(alpha=lam, solver="svd").fit(np.vander(x, 7, increasing=True)[:, 1:], y)
    assert cl.fit_polynomial(x, y, 6, lam).coef == approx(
        [oracle.intercept_, *oracle.coef_], abs=1e-7
    )


def test_a_huge_penalty_leaves_the_mean_and_not_zero():
    x, y = generate_noisy_sine(2)
    assert cl.fit_polynomial(x, y, 5, lam=1e30).predict([-1, 0.3]) == approx([y.mean()] * 2)


def test_more_weights_than_distinct_inputs_is_not_identifiable():
    x, y = [0, 1, 1, 2], [1, 3, 3, 2]
    assert cl.fit_polynomial(x, y, 2).predict(x) == approx(y)
    with pytest.raises(cl.NoAnswer, match="order 3 is not identifiable from 3 distinct"):
        cl.fit_polynomial(x, y, 3)
    assert cl.fit_polynomial([5, 5], [1, 3], 2, lam=1).predict(7) == approx(2)
    assert cl.fit_polynomial([5], [3], 0).coef == approx([3])


@pytest.mark.parametrize("seed", range(5))
def test_shift_scale_and_row_order_do_not_change_the_fit(seed):
    x, y = generate_noisy_sine(seed)
    h = cl.fit_polynomial(x, y, 6).predict(x)
    assert cl.fit_polynomial(40 * x + 1e4, y, 6).predict(40 * x + 1e4) == approx(h)
    assert cl.fit_polynomial(x[::-1], 3 * y[::-1] - 7, 6).predict(x) == approx(3 * h - 7)


def test_a_batch_equals_its_single_fits_even_on_different_ranges():
    x, y = np.stack([generate_noisy_sine(0), generate_noisy_sine(1, low=1990, high=2020)], axis=1)
    batch = cl.fit_polynomial(x, y, 5, lam=0.1)
    for i in range(2):
        single = cl.fit_polynomial(x[i], y[i], 5, lam=0.1)
        assert batch.predict(x)[i] == approx(single.predict(x[i]))
        assert batch.coef[i] == approx(single.coef)


def test_one_input_gives_one_prediction():
    h = cl.fit_polynomial([0, 1, 2], [0, 1, 4], 2).predict(3)
    assert np.shape(h) == () and h == approx(9)


def test_ridge_scores_every_order_even_with_fewer_points_than_weights():
    (x, y), (x_new, y_new) = generate_noisy_sine(3, n=4), generate_noisy_sine(4)
    fits = [cl.fit_polynomial(x, y, order, 0.1).predict(x_new) for order in range(8)]
    errors = cl.held_out_error(x, y, x_new, y_new, range(8), 0.1)
    assert errors == approx(((y_new - np.array(fits)) ** 2).mean(axis=1))
    assert y @ fit_influence(x, 7, 0.1).predict(x_new) == approx(fits[7])
