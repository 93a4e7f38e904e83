"""Linear fits, error measures and gradient descent, against closed forms and scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model, metrics

import course_lib as cl


def generate_table(N=41, d=3, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(2, 1, (N, d)) * np.arange(1, d + 1)
    return X, 5 + X @ rng.normal(size=d) + rng.standard_t(3, N)


def line(N=12):
    x = np.linspace(0, 3, N)
    return np.vander(x, 2, increasing=True), 1 + 0.8 * x + np.random.default_rng(0).normal(size=N)


def descend(D, y, eta, steps):
    return cl.gradient_descent(lambda D, w: D @ w, lambda D, w: D, D, y, [-1, 2], eta, steps)


@pytest.mark.parametrize("lam", [0, 0.3, 40])
def test_fit_linear_matches_scikit_learn(lam):
    X, y = generate_table()
    actual = cl.fit_linear(X, y, lam)
    expected_model = (
        linear_model.Ridge(alpha=lam) if lam else linear_model.LinearRegression()
    ).fit(X, y)
    assert [actual.w0, *actual.w] == approx(
        [expected_model.intercept_, *expected_model.coef_], rel=1e-9
    )
    assert actual.predict(X[:5] + 1) == approx(expected_model.predict(X[:5] + 1), rel=1e-9)


def test_a_batch_of_linear_fits_equals_each_fit_alone():
    Xs, ys = map(np.array, zip(*(generate_table(seed=seed) for seed in range(3)), strict=True))
    single = [cl.fit_linear(X, y, 2).predict(X) for X, y in zip(Xs, ys, strict=True)]
    assert cl.fit_linear(Xs, ys, 2).predict(Xs) == approx(np.array(single))


def test_ridge_is_the_posterior_mode_when_lambda_is_noise_variance_over_prior_variance():
    (D, y), sigma, tau = line(), 0.5, 0.3
    w0, w1 = np.meshgrid(np.linspace(0, 3, 301), np.linspace(0, 1.5, 301))
    residuals = y - w0[..., None] - w1[..., None] * D[:, 1]
    mode = (-((residuals / sigma) ** 2).sum(axis=-1) / 2 - (w1 / tau) ** 2 / 2).argmax()
    fit = cl.fit_linear(D[:, 1], y, lam=sigma**2 / tau**2)
    assert [fit.w0, *fit.w] == approx([w0.flat[mode], w1.flat[mode]], abs=0.01)


def test_a_huge_penalty_leaves_the_mean_and_not_zero():
    X, y = generate_table()
    assert cl.fit_linear(X, y, 1e14).predict(X) == approx(y.mean())


@pytest.mark.parametrize("fit", [cl.fit_linear, cl.fit_least_absolute])
@pytest.mark.parametrize(
    "X",
    [[2, 2, 2], [[1, 2], [2, 4], [4, 8]], [[1, 5, 2], [2, 3, 7], [4, 1, 1]]],
    ids=["constant column", "dependent columns", "too few rows"],
)
def test_columns_that_leave_the_weights_undetermined_are_refused(fit, X):
    with pytest.raises(cl.NoAnswer, match="not identifiable"):
        fit(X, [1, 3, 2])


def test_ridge_shares_a_weight_equally_between_identical_columns():
    w = cl.fit_linear([[1, 1], [2, 2], [3, 3]], [1, 3, 5], lam=1).w
    assert w == approx([0.8, 0.8])  # Sxy / (2 Sxx + lam)


def test_the_slope_has_variance_sigma2_over_sxx_and_the_sse_has_mean_n_minus_2_sigma2():
    rng, N, M, sigma = np.random.default_rng(0), 20, 20_000, 0.7
    x = rng.uniform(0, 4, N)
    X, y = np.broadcast_to(x[:, None], (M, N, 1)), 2 - 1.5 * x + rng.normal(0, sigma, (M, N))
    fits = cl.fit_linear(X, y)
    assert fits.w.mean() == approx(-1.5, abs=0.005)
    assert fits.w.var() == approx(sigma**2 / np.sum((x - x.mean()) ** 2), rel=0.04)
    assert cl.squared_error(y, fits.predict(X)).mean() == approx((N - 2) * sigma**2, rel=0.01)


def test_the_excess_error_of_a_line_on_gaussian_inputs_matches_its_closed_form():
    rng, N, M, sigma = np.random.default_rng(0), 12, 40_000, 0.7
    x = rng.normal(size=(M, N))
    fits = cl.fit_linear(x[..., None], 2 - 1.5 * x + rng.normal(0, sigma, (M, N)))
    excess = (fits.w0 - 2) ** 2 + (fits.w[:, 0] + 1.5) ** 2  # the mean of (h - f)^2 over x
    assert excess.mean() == approx(sigma**2 * (1 / N + (1 + 1 / N) / (N - 3)), rel=0.025)


@pytest.mark.parametrize("d", [1, 3])
def test_fit_least_absolute_matches_scikit_learns_median_regression(d):
    X, y = generate_table(d=d)
    actual, expected_model = (
        cl.fit_least_absolute(X, y),
        linear_model.QuantileRegressor(alpha=0).fit(X, y),
    )
    assert [actual.w0, *actual.w] == approx(
        [expected_model.intercept_, *expected_model.coef_], rel=1e-7
    )


@pytest.mark.parametrize("fit", [cl.fit_linear, cl.fit_least_absolute])
@pytest.mark.parametrize("x_unit, y_unit, offset", [(1e-10, 1, 0), (1, 1e22, 0), (1, 1e-12, 1e6)])
def test_a_change_of_units_only_rescales_the_weights(fit, x_unit, y_unit, offset):
    X, y = generate_table()
    assert fit(X * x_unit + offset, y * y_unit).w * x_unit / y_unit == approx(fit(X, y).w)


def test_least_absolute_ignores_how_far_out_an_outlier_is():
    X, y = generate_table()
    near, far = (cl.fit_least_absolute(X, np.r_[wrong, y[1:]]) for wrong in (1e2, 1e12))
    assert [far.w0, *far.w] == approx([near.w0, *near.w])


def test_least_absolute_refuses_a_batch():
    X, y = generate_table()
    with pytest.raises(ValueError, match="one set of targets"):
        cl.fit_least_absolute([X, X], [y, y])


def test_the_three_errors_match_scikit_learn_and_the_relative_one_is_1_minus_r2():
    X, y = generate_table()
    h = X[:, 0] + 1
    assert cl.squared_error(y, h) == approx(len(y) * metrics.mean_squared_error(y, h))
    assert cl.absolute_error(y, h) == approx(len(y) * metrics.mean_absolute_error(y, h))
    assert cl.relative_squared_error(y, h) == approx(1 - metrics.r2_score(y, h))


def test_the_best_constant_is_the_median_under_absolute_error_and_the_mean_under_squared():
    y, constants = np.array([1, 2, 3.5, 4, 19.5]), np.linspace(0, 20, 201)
    h = constants[:, None] + 0 * y
    assert constants[cl.absolute_error(y, h).argmin()] == approx(3.5)
    assert constants[cl.squared_error(y, h).argmin()] == approx(6)


def test_constant_targets_have_a_flat_fit_but_no_relative_error():
    x, y = [1, 2, 4], [0.1, 0.1, 0.1]  # rounding leaves their computed variance above 0
    for fit in (cl.fit_linear, cl.fit_least_absolute):
        assert fit(x, y).predict([0, 9]) == approx(0.1)
    with pytest.raises(cl.NoAnswer, match="undefined"):
        cl.relative_squared_error(y, x)


@pytest.mark.parametrize("error", [cl.squared_error, cl.absolute_error, cl.relative_squared_error])
def test_a_column_is_refused_and_not_broadcast_against_a_vector(error):
    y = np.array([1.0, 2, 4])
    for pair in [(y[:, None], y), (y, y[:, None])]:
        with pytest.raises(ValueError, match="column"):
            error(*pair)


def test_a_step_of_descent_is_minus_eta_times_the_numerical_gradient_of_the_sse():
    x, y, start = np.array([0.2, 0.9, 1.7]), np.array([1, 2.5, 3]), np.array([1.5, 0.4])

    def f(x, w):
        return w[0] * np.exp(w[1] * x)

    def df_dw(x, w):
        return np.column_stack([f(x, w) / w[0], x * f(x, w)])

    def sse(w):
        return np.sum((y - f(x, w)) ** 2)

    gradient = np.array([sse(start + d) - sse(start - d) for d in 1e-6 * np.eye(2)]) / 2e-6
    path = cl.gradient_descent(f, df_dw, x, y, start, eta=0.01, steps=1)
    assert path.path == approx(np.array([start, start - 0.01 * gradient]))
    assert path.sse == approx([sse(w) for w in path.path])


def test_descent_converges_just_below_one_over_the_top_eigenvalue_and_diverges_just_above():
    D, y = line()
    limit = 1 / np.linalg.eigvalsh(D.T @ D).max()
    assert cl.largest_stable_step(D) == approx(limit)
    below = descend(D, y, 0.99 * limit, 1500)
    assert not below.diverged and below.path[-1] == approx(np.linalg.lstsq(D, y)[0], abs=1e-9)
    assert descend(D, y, 1.01 * limit, 1500).diverged


def test_a_step_that_is_safe_for_few_points_diverges_for_many():
    assert not descend(*line(12), 0.01, 200).diverged
    assert descend(*line(48), 0.01, 200).diverged


@pytest.mark.parametrize("eta", [1, 1e300])
def test_a_diverging_descent_stops_early_with_finite_numbers(eta):
    path = descend(*line(), eta, 1000)
    assert path.diverged and len(path.path) == len(path.sse) < 10
    assert np.isfinite(path.path).all() and np.isfinite(path.sse).all()


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: cl.fit_linear([1, 2, 3], [1, 2]), "one value per row"),
        (lambda: cl.fit_linear([1, 2, np.nan], [1, 2, 3]), "NaN"),
        (lambda: cl.fit_linear([1, 2, 3], [1, 2, 3], lam=-1), "lam must be at least 0"),
        (lambda: cl.fit_linear(*generate_table()).predict([[1, 2]]), "as in training"),
        (lambda: descend(*line(), eta=0, steps=5), "eta must be positive"),
        (lambda: descend(line()[0], [1, 2], eta=0.1, steps=5), "differ in length"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("N", [7, 8, 9, 10])
def test_least_absolute_error_is_that_of_the_best_line_through_two_points(N):
    x, y = np.random.default_rng(N).normal(size=(2, N))
    lines = (np.polyfit(x[[i, j]], y[[i, j]], 1) for i in range(N) for j in range(i))
    least = min(np.abs(y - np.polyval(line, x)).sum() for line in lines)
    assert cl.absolute_error(y, cl.fit_least_absolute(x, y).predict(x)) == approx(least)
