import numpy as np
import pytest
from pytest import approx
from scipy import special, stats
from sklearn.linear_model import LogisticRegression

import course_lib as cl

SEPARABLE = [-2, -1, 1, 3], [0, 0, 1, 1]


def generate_overlapping_classes(seed, n=120, d=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(1, 2, (n, d))
    return X, (X[:, 0] - X[:, 1] / 2 + 2 * rng.logistic(size=n) > 1).astype(int)


@pytest.mark.parametrize(
    ("n", "d", "lam"), [(120, 4, 0), (120, 4, 2.5), (12, 30, 0.3), (15, 10, 1e-6), (30_000, 3, 0.1)]
)
def test_newton_agrees_with_scikit_learn_at_alpha_equal_to_lam(n, d, lam):
    X, y = generate_overlapping_classes(0, n, d)
    oracle = LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-14).fit(X, y)
    fit = cl.fit_logistic(X, y, lam)
    assert [fit.w0, *fit.w] == approx([*oracle.intercept_, *oracle.coef_[0]], abs=1e-6)
    assert fit.predict_proba(X) == approx(oracle.predict_proba(X), abs=1e-6)
    assert (fit.predict(X) == oracle.predict(X)).all()


def test_one_binary_feature_has_a_closed_form():
    fit = cl.fit_logistic([0] * 10 + [1] * 10, [1] * 2 + [0] * 8 + [1] * 7 + [0] * 3)
    assert [fit.w0, *fit.w] == approx(np.log([1 / 4, 28 / 3]), abs=1e-9)


def test_a_free_intercept_matches_the_base_rate_however_large_the_penalty():
    X, y = generate_overlapping_classes(1)
    assert cl.fit_logistic(X, y, 5).predict_proba(X)[:, 1].sum() == approx(y.sum())
    fit = cl.fit_logistic(X, y, 1e8)
    assert fit.w == approx(X.T @ (y - y.mean()) / 1e8, rel=1e-4)
    assert fit.w0 == approx(special.logit(y.mean()), abs=1e-5)


@pytest.mark.parametrize("lam", [0, 4])
def test_gradient_ascent_converges_to_the_newton_solution(lam):
    X, y = generate_overlapping_classes(2)
    ascent, best = cl.gradient_ascent(X, y, 0.004, 1500, lam), cl.fit_logistic(X, y, lam)
    assert ascent.path.w[1] == approx(0.004 * X.T @ (y - 0.5))
    assert [ascent.path.w0[-1], *ascent.path.w[-1]] == approx([best.w0, *best.w], abs=1e-6)
    assert (np.diff(ascent.objective) > -1e-9).all() and not ascent.diverged
    assert ascent.objective[-1] == approx(best.log_likelihood(X, y) - lam / 2 * best.w @ best.w)
    assert best.log_likelihood(X, y) == approx(
        stats.bernoulli.logpmf(y, best.predict_proba(X)[:, 1]).sum()
    )


def test_weight_decay_diverges_once_eta_times_lam_passes_two():
    X, y = generate_overlapping_classes(2)
    ascent = cl.gradient_ascent(X, y, eta=0.001, steps=500, lam=2500)
    assert ascent.diverged and np.isfinite(ascent.objective).all()
    assert not cl.gradient_ascent(X, y, eta=0.001, steps=500, lam=1500).diverged


def test_separable_classes_have_no_finite_maximum_until_there_is_a_penalty():
    with pytest.raises(cl.NoAnswer, match="separable.*no finite maximum"):
        cl.fit_logistic(*SEPARABLE)
    assert (np.diff(cl.gradient_ascent(*SEPARABLE, 0.1, 1000).path.w[:, 0]) > 0).all()
    assert cl.fit_logistic(*SEPARABLE, lam=1e-9).predict(SEPARABLE[0]).tolist() == SEPARABLE[1]


@pytest.mark.parametrize("seed", range(8))
def test_classes_that_only_touch_have_no_finite_maximum_either(seed):
    X, y = generate_overlapping_classes(seed, n=60, d=2)
    leaking_feature = (y == 1) & (np.arange(60) < 15)
    with pytest.raises(cl.NoAnswer, match="separable"):
        cl.fit_logistic(np.c_[X, leaking_feature], y)
    with pytest.raises(cl.NoAnswer, match="separable"):
        cl.fit_logistic([-2 - seed, -1, 0, 0, 1, 3], [0, 0, 0, 1, 1, 1])


@pytest.mark.parametrize("extra", [lambda X: 0 * X[:, 0] + 0.1, lambda X: X[:, 0] - 2 * X[:, 1]])
def test_a_constant_or_redundant_column_is_named_as_the_cause(extra):
    X, y = generate_overlapping_classes(3)
    with pytest.raises(cl.NoAnswer, match="not identifiable"):
        cl.fit_logistic(np.c_[X, extra(X)], y)


@pytest.mark.parametrize("n", [8, 12, 18])
def test_random_labels_are_separable_as_often_as_cover_counted(n):
    rng = np.random.default_rng(n)
    sets = [(rng.normal(size=(n, 5)), rng.integers(2, size=n)) for _ in range(600)]
    proportion = np.mean([y.min() == y.max() or cl.is_separable(X, y) for X, y in sets])
    assert proportion == approx(stats.binom.cdf(5, n - 1, 0.5), abs=0.06)


def test_large_scores_neither_overflow_nor_lose_the_small_tail():
    fit = cl.fit_logistic(*SEPARABLE, lam=1)
    z = fit.log_odds([60, 1e4])
    assert fit.predict_proba([60])[0, 0] == approx(np.exp(-z[0]), rel=1e-9, abs=0)
    assert fit.log_likelihood([60, 1e4], [0, 0]) == approx(-z.sum())
    assert cl.sigmoid([-800, 0, np.log(3), 800]) == approx([0, 0.5, 0.75, 1])


@pytest.mark.parametrize("seed", range(5))
def test_shift_scale_row_order_and_label_names_do_not_change_the_fit(seed):
    X, y = generate_overlapping_classes(seed)
    p = cl.fit_logistic(X, y).predict_proba(X)
    moved = X * [1e-4, 1, 1e5, 3] + 1e3
    assert cl.fit_logistic(moved[::-1], y[::-1]).predict_proba(moved) == approx(p, abs=1e-6)
    renamed = cl.fit_logistic(X, np.where(y, "cat", "dog"))
    assert renamed.predict_proba(X) == approx(p[:, ::-1])
    assert ((renamed.predict(X) == "cat") == (p[:, 1] > 0.5)).all()


@pytest.mark.parametrize("d", [3, 25])
def test_a_batch_equals_its_single_fits(d):
    sets = [generate_overlapping_classes(seed, 14, d) for seed in range(12)]
    batch = cl.fit_logistic(*map(np.array, zip(*sets, strict=True)), lam=1e-3)
    for i, (X, y) in enumerate(sets):
        single = cl.fit_logistic(X, y, 1e-3)
        assert [batch.w0[i], *batch.w[i]] == approx([single.w0, *single.w], abs=1e-7)


@pytest.mark.parametrize("lam", [1e-6, 0.01, 1])
def test_newton_converges_where_a_full_step_would_overshoot(lam):
    """Far outliers make the first steps far too long."""
    X = np.random.default_rng(0).standard_cauchy((500, 8, 3)) * 10
    y = np.broadcast_to(np.arange(8) % 3 == 0, (500, 8))
    fit = cl.fit_logistic(X, y, lam)
    residuals = y - special.expit(fit.log_odds(X))
    assert residuals.sum(axis=-1) == approx(0, abs=1e-7)
    assert np.einsum("st,sti->si", residuals, X) == approx(lam * fit.w, abs=1e-5)


@pytest.mark.parametrize("shift, scale", [(0, 1e-12), (1e10, 1), (0, 1e12)])
def test_separability_does_not_depend_on_units_or_a_constant_column(shift, scale):
    X = np.c_[shift + scale * np.arange(4), np.ones(4), [0, 1, 1, 0]]
    assert cl.is_separable(X, [0, 0, 1, 1]) and not cl.is_separable(X, [0, 1, 0, 1])


def test_every_way_to_a_logistic_rule_keeps_the_label_names():
    X, y = np.array([0, 0, 0, 1, 1, 1, 1, 0]), list("aaabbbab")
    fits = cl.fit_gaussian_nb(X, y, shared_variance=True), cl.fit_bernoulli_nb(X, y)
    for rule in (fit.to_logistic() for fit in fits):
        assert rule.predict([0, 1]).tolist() == ["a", "b"]
    assert cl.fit_categorical_nb(X, y).to_logistic().predict(np.eye(2)).tolist() == ["a", "b"]
    assert cl.gradient_ascent(X, y, 0.1, 50).path.predict([0, 1])[-1].tolist() == ["a", "b"]
