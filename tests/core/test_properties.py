"""Results do not depend on column order, index order or dtype, and survive one distant outlier."""

from functools import partial

import mpmath
import numpy as np
import pandas as pd
import pytest
from pytest import approx

import course_lib as cl
from course_lib.labs import own_data

each_seed = pytest.mark.parametrize("seed", range(4))
FITS = {
    "linear": cl.fit_linear,
    "least absolute": cl.fit_least_absolute,
    "logistic": partial(cl.fit_logistic, lam=1),
    "gradient ascent": lambda X, y: cl.gradient_ascent(X, y, 0.01, 3).path,
    "gaussian": cl.fit_gaussian_nb,
    "gaussian as logistic": lambda X, y: cl.fit_gaussian_nb(X, y, True).to_logistic(),
    "bernoulli": lambda X, y: cl.fit_bernoulli_nb(X, y),
    "bernoulli as logistic": lambda X, y: cl.fit_bernoulli_nb(X, y).to_logistic(),
    "categorical": cl.fit_categorical_nb,
}
each_fit = pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
# Functions of two aligned Series, x and y.
PAIRED_FUNCTIONS = {
    "squared_error": cl.squared_error,
    "absolute_error": cl.absolute_error,
    "relative_squared_error": cl.relative_squared_error,
    "confusion_matrix": lambda x, y: cl.confusion_matrix(x > 2, y > 2),
    "fit_polynomial": lambda x, y: cl.fit_polynomial(x, y=y, order=2).coef,
    "held_out_error": lambda x, y: cl.held_out_error(x, y, x[:], y[:], [2]),
    "cross_validation_error": lambda x, y: cl.cross_validation_error(x, y, [2]),
    "leave_one_out_error": lambda x, y: cl.leave_one_out_error(x, y, [2]),
    "cross_validate": lambda x, y: cl.cross_validate(cl.fit_linear, x, y).error,
    "gradient_descent": lambda x, y: (
        cl.gradient_descent(np.multiply, lambda x, w: x[:, None], x, y, [1], 1e-3, 2).sse
    ),
    "learning_curves": lambda x, y: cl.learning_curves(x, y > 2, [6], splits=3).logistic,
    "log_likelihood": lambda x, y: cl.fit_logistic(x, y > 2, 1).log_likelihood(x, y > 2),
    "is_separable": lambda x, y: cl.is_separable(x, y.index.isin(x.index[x > 2]) & (y > 0)),
    "normal_density": lambda x, y: cl.normal_density(x, y, y),
    "normal_log_likelihood": lambda x, y: cl.normal_log_likelihood([1, 2], x, y),
    "categorical_log_likelihood": lambda x, y: cl.categorical_log_likelihood(x, y / y.sum()),
    "normal_classes": lambda x, y: cl.normal_classes(x, y).posteriors(2),
    "variance_quality": lambda x, y: cl.variance_quality(x, 1, y).mse,
    "coin_quality": lambda x, y: cl.coin_quality(x, y / 3).mse,
    "hold_out": lambda x, y: own_data.hold_out(x, y)[1],
    "polynomial_errors": lambda x, y: own_data.polynomial_errors(x, y)[:, :3],
    "classifier_errors": lambda x, y: own_data.classifier_errors(x.to_frame(), y > 2, [6], 3),
}


def generate_table(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.integers(0, 2, (41, 3)), rng.permutation(41), columns=["a", "b", "c"])
    return X, (X["a"] - X["b"] + rng.normal(size=41) > 0).astype(int)


def compute_outputs(model, X):
    return getattr(model, "predict_proba", model.predict)(X)


@each_fit
@each_seed
def test_data_frame_columns_and_rows_are_matched_by_label(fit, seed):
    X, y = generate_table(seed)
    expected = compute_outputs(fit(X.to_numpy(), y.to_numpy()), X.to_numpy())
    model = fit(X, y.sample(frac=1, random_state=seed))
    assert compute_outputs(model, X[["c", "a", "b"]]) == approx(expected)
    assert compute_outputs(model, X.assign(unused=y).iloc[:, ::-1]) == approx(expected)


@each_fit
def test_labels_that_cannot_be_matched_are_refused(fit):
    X, y = generate_table(0)
    with pytest.raises(ValueError, match="lacks the training column 'a'"):
        fit(X, y).predict(X.rename(columns={"a": "z"}))
    for index in (y.index + 1, y.index // 2):
        with pytest.raises(ValueError, match="X and y have different pandas labels"):
            fit(X, y.set_axis(index))


@pytest.mark.parametrize("function", PAIRED_FUNCTIONS.values(), ids=PAIRED_FUNCTIONS)
def test_series_are_matched_by_index(function):
    x, y = map(pd.Series, np.random.default_rng(0).uniform(1, 3, (2, 15)))
    assert function(x, y.sample(frac=1, random_state=0)) == approx(function(x, y))
    with pytest.raises(ValueError, match="different pandas labels"):
        function(x, y.set_axis(y.index + 1))


def test_scaling_and_populations_match_columns_by_label():
    X, _ = generate_table(0)
    scale = own_data.standard_scaling(X)
    assert scale(X.iloc[:, ::-1]) == approx(scale(X.to_numpy()))
    means, sds, rho = X[:2], X.std(), X.corr()
    population = cl.gaussian_world(means, sds[::-1], rho.iloc[::-1, [1, 0, 2]])
    expected = cl.gaussian_world(*(value.to_numpy() for value in (means, sds, rho)))
    assert population.log_odds(X.iloc[:, ::-1]) == approx(expected.log_odds(X.to_numpy()))


@each_fit
@pytest.mark.parametrize("dtype", [bool, "uint8", "float32", "Int64", object, "category"])
def test_dtype_changes_no_result(fit, dtype):
    X, y = generate_table(1)
    expected = compute_outputs(fit(X, y), X)
    assert compute_outputs(fit(X.astype(dtype), y), X) == approx(expected)
    assert compute_outputs(fit(X, y), X.astype(dtype)) == approx(expected)


@pytest.mark.parametrize("trained", [2, 2.0, "2", np.int8(2)])
@pytest.mark.parametrize("queried", [2, 2.0, "2", "2.0"])
@pytest.mark.parametrize("convert", [list, np.array, pd.DataFrame])
def test_a_category_in_a_mixed_table_is_found_whatever_its_type(trained, queried, convert):
    model = cl.fit_categorical_nb(convert([["a", trained], ["a", type(trained)(3)]]), [0, 1])
    assert model.predict_proba(convert([["a", queried]]))[0] == approx([2 / 3, 1 / 3])


def solve_exactly(columns, y, lam=0):
    """Return the fitted values of ridge regression on a column of ones and columns."""
    D = mpmath.matrix([[1, *row] for row in zip(*columns, strict=True)])
    penalty = mpmath.diag([0] + [lam] * len(columns))
    fitted = D * mpmath.lu_solve(D.T * D + penalty, D.T * mpmath.matrix(y.tolist()))
    return np.array(list(map(float, fitted)))


@pytest.mark.parametrize("outliers", [[-999], [1e7], [-999, 9999], [-999, -998, -999]], ids=str)
@pytest.mark.parametrize(("order", "lam"), [(4, 0), (10, 0), (10, 0.1)])
def test_polynomial_with_distant_outliers_agrees_with_exact_arithmetic(outliers, order, lam):
    x, y = cl.dataset("faithful")[["eruptions", "waiting"]][:60].to_numpy(float, copy=True).T
    x[: len(outliers)] = outliers
    with mpmath.workdps(300):
        expected = solve_exactly(
            [[mpmath.mpf(v) ** j for v in x] for j in range(1, order + 1)], y, lam
        )
    assert cl.fit_polynomial(x, y, order, lam).predict(x) == approx(expected, rel=1e-7)
    simulated = cl.bias_variance([x, x[::-1]], [y, y[::-1]], np.sin, x[3:], [order], lam)
    assert simulated.mean_fit[0] == approx(expected[3:], rel=1e-7)


@pytest.mark.parametrize("seed", range(20))
def test_training_error_never_increases_with_the_order(seed):
    rng = np.random.default_rng(seed)
    N = rng.choice([20, 200, 2000])
    x = rng.choice([0, 2000]) + rng.standard_normal(N) ** rng.choice([1, 3])
    x[rng.integers(N)] = rng.choice([-1, 1]) * 10.0 ** rng.integers(1, 12)
    y = rng.standard_normal(N)
    sse = np.array([cl.squared_error(y, cl.fit_polynomial(x, y, k).predict(x)) for k in range(15)])
    assert (np.diff(sse) <= 1e-9 * sse[0]).all()
    assert cl.held_out_error(x, y, x, y, range(15)) == approx(sse / N)


@each_seed
@pytest.mark.parametrize("index", [0, 7])
def test_linear_models_with_one_distant_outlier_are_optimal(seed, index):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((30, 2))
    y = X.sum(axis=1) + 2 * rng.standard_normal(30)
    X[index, 0] = 1e10
    with mpmath.workdps(60):
        assert cl.fit_linear(X, y).predict(X) == approx(solve_exactly(X.T.tolist(), y), abs=1e-8)
    labels = y > 0
    model = cl.fit_gaussian_nb(X, labels)
    assert model.means == approx(np.array([X[labels == k].mean(axis=0) for k in (0, 1)]), rel=1e-9)
    assert cl.is_separable(X, X[:, 0] > 0) and not cl.is_separable(X, np.arange(30) % 2)
    model = cl.fit_logistic(X, labels, lam=1)
    z = model.log_odds(X)
    residuals = np.where(labels, cl.sigmoid(-z), -cl.sigmoid(z))
    assert [residuals.sum(), *(X.T @ residuals - model.w)] == approx([0, 0, 0], abs=1e-4)
