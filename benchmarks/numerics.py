"""The library against the loop or the call that a user would otherwise write."""

import numpy as np
import pandas as pd
from sklearn import naive_bayes
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import course_lib as cl
from course_lib.core.learning_curves import draw_training_sets
from course_lib.core.sampling import create_generator

from .timing import format_comparison, measure_seconds

SIZES = [10, 20, 40, 80]
SPLIT_COUNT = 100


def compare(title, function, peer, peer_name, tolerance=1e-6):
    seconds, result = measure_seconds(function)
    peer_seconds, peer_result = measure_seconds(peer)
    np.testing.assert_allclose(result, peer_result, rtol=0, atol=tolerance, err_msg=title)
    return format_comparison(title, seconds, peer_seconds, peer_name)


def compare_bias_variance(set_count, lam=0):
    rng = np.random.default_rng(set_count)
    grid = np.linspace(-1, 1, 100)
    x = np.linspace(-1, 1, 30) + rng.uniform(-0.03, 0.03, (set_count, 30))
    y = np.cos(2 * x) + rng.normal(0, 0.4, x.shape)

    def decompose():
        result = cl.bias_variance(x, y, lambda x: np.cos(2 * x), grid, range(10), lam)
        return np.c_[result.bias2, result.variance]

    def fit_and_predict(x, y, order):
        if not lam:
            return np.polyval(np.polyfit(x, y, order), grid)
        return Ridge(lam).fit(np.vander(x, order + 1), y).predict(np.vander(grid, order + 1))

    def decompose_in_loop(order):
        fits = np.array([fit_and_predict(x[i], y[i], order) for i in range(set_count)])
        variance = fits.var(axis=0, ddof=1).mean()
        return np.mean((fits.mean(axis=0) - np.cos(2 * grid)) ** 2) - variance / set_count, variance

    title = f"`bias_variance`{' with λ' if lam else ''}, {set_count:,} sets of 30 points, 10 orders"
    peer_name = "`Ridge` loop" if lam else "`polyfit` loop"
    return compare(title, decompose, lambda: list(map(decompose_in_loop, range(10))), peer_name)


def compare_learning_curves(name, target="label", column_count=None):
    table = cl.dataset(name).dropna()
    y = np.unique(table[target], return_inverse=True)[1]
    X = table.drop(columns=target).iloc[:, :column_count]
    numeric = X.select_dtypes("number")
    X[numeric.columns] = (numeric - numeric.mean()) / (numeric.std() + 1e-9)
    text = X.drop(columns=numeric.columns)
    numbers = X[numeric.columns].to_numpy()
    codes = text.apply(lambda column: pd.factorize(column)[0]).to_numpy()
    encoded = pd.get_dummies(X).to_numpy(float)
    training_sets = [draw_training_sets(y, m, SPLIT_COUNT, create_generator(0, m)) for m in SIZES]

    def compute_errors(rows):
        unused = np.delete(np.arange(len(y)), rows)
        scores = 0
        if numbers.size:  # scikit-learn has no shared variances, so pool them as a user would
            model = naive_bayes.GaussianNB().fit(numbers[rows], y[rows])
            model.var_[:] = model.class_prior_ @ model.var_
            scores += model.predict_joint_log_proba(numbers[unused])
        if codes.size:
            model = naive_bayes.CategoricalNB(
                min_categories=codes.max(axis=0) + 1, fit_prior=not numbers.size
            )
            scores += model.fit(codes[rows], y[rows]).predict_joint_log_proba(codes[unused])
        logistic = LogisticRegression().fit(encoded[rows], y[rows]).predict(encoded[unused])
        return np.mean(np.array([scores.argmax(axis=1), logistic]) != y[unused], axis=1)

    def compute_curves():
        curves = cl.learning_curves(X, y, SIZES, splits=SPLIT_COUNT, lam=1.0, seed=0)
        return np.c_[curves.naive_bayes, curves.logistic]

    def compute_in_loop():
        return [np.mean(list(map(compute_errors, sets)), axis=0) for sets in training_sets]

    title = (
        f"`learning_curves`, {name}: {numeric.shape[1]} numeric and {text.shape[1]} text columns"
    )
    return compare(title, compute_curves, compute_in_loop, "scikit-learn loop", tolerance=0.005)


def compare_single_fits(row_count):
    rng = np.random.default_rng(row_count)
    X = rng.normal(size=(row_count, 8))
    x = rng.uniform(-1, 1, row_count)
    y = np.sin(3 * x) + X[:, 0]
    labels = (X[:, :3].sum(axis=1) + rng.logistic(size=row_count) > 0).astype(int)
    binary = (X > 0).astype(float)
    codes = np.digitize(X, [-0.4, 0.4])

    def fit_pipeline(regression):
        model = make_pipeline(PolynomialFeatures(5, include_bias=False), regression)
        return model.fit(x[:, None], y).predict(x[:, None])

    pairs = {
        "`fit_polynomial`": (
            lambda: cl.fit_polynomial(x, y, 5).predict(x),
            lambda: fit_pipeline(LinearRegression()),
        ),
        "`fit_polynomial` with λ": (
            lambda: cl.fit_polynomial(x, y, 5, lam=0.1).predict(x),
            lambda: fit_pipeline(Ridge(0.1)),
        ),
        "`fit_linear`": (
            lambda: cl.fit_linear(X, y).predict(X),
            lambda: LinearRegression().fit(X, y).predict(X),
        ),
        "`fit_linear` with λ": (
            lambda: cl.fit_linear(X, y, lam=0.1).predict(X),
            lambda: Ridge(0.1).fit(X, y).predict(X),
        ),
        "`fit_gaussian_nb`": (
            lambda: cl.fit_gaussian_nb(X, labels).predict_proba(X),
            lambda: naive_bayes.GaussianNB().fit(X, labels).predict_proba(X),
        ),
        "`fit_bernoulli_nb`": (
            lambda: cl.fit_bernoulli_nb(binary, labels).predict_proba(binary),
            lambda: naive_bayes.BernoulliNB().fit(binary, labels).predict_proba(binary),
        ),
        "`fit_categorical_nb`": (
            lambda: cl.fit_categorical_nb(codes, labels).predict_proba(codes),
            lambda: naive_bayes.CategoricalNB().fit(codes, labels).predict_proba(codes),
        ),
        "`fit_logistic`": (
            lambda: cl.fit_logistic(X, labels, lam=1).predict_proba(X),
            lambda: LogisticRegression().fit(X, labels).predict_proba(X),
        ),
    }
    for name, (function, peer) in pairs.items():
        # scikit-learn's default solver stops about three digits from the optimum.
        tolerance = 2e-3 if "logistic" in name else 1e-6
        yield compare(
            f"{name} and predict, {row_count:,} rows", function, peer, "scikit-learn", tolerance
        )


def generate_rows():
    yield "What", "Workbook", "Peer", "Speed-up"
    yield from map(compare_bias_variance, [20, 200, 5000])
    yield compare_bias_variance(200, lam=0.1)
    yield compare_learning_curves("liver_disorders", column_count=2)
    yield from map(compare_learning_curves, ["boston", "ionosphere", "optdigits_2_3"])
    yield from map(compare_learning_curves, ["voting_records", "breast_cancer"])
    yield compare_learning_curves("penguins", target="sex")
    for row_count in (20, 10_000, 1_000_000):
        yield from compare_single_fits(row_count)
