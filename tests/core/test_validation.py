"""Whatever a user passes gives the right answer, or an error that names the argument."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.sparse import csr_array

import course_lib as cl

X, Y, LABELS = [1, 2, 4, 7, 8], [2, 1, 5, 4, 9], ["a", "b", "a", "b", "b"]
COLUMN = np.array(X)[:, None]
SPARSE = csr_array(COLUMN)
CLASSIFIERS = [cl.fit_logistic, cl.fit_gaussian_nb]


@pytest.mark.parametrize(
    "kind", [list, tuple, np.uint8, lambda v: pd.Series(v, index=[9, 8, 7, 6, 5])]
)
def test_lists_integers_and_series_give_the_same_answers(kind):
    assert cl.fit_normal(kind(X)).variance == approx(np.var(X))
    assert cl.fit_polynomial(kind(X), kind(Y), 1).coef == approx(np.polyfit(X, Y, 1)[::-1])
    assert cl.squared_error(kind(X), kind(Y)) == 13


@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_tables_columns_and_text_labels_give_the_same_classifier(fit):
    expected = fit(X, [0, 1, 0, 1, 1]).predict_proba(X)
    for features, labels in (
        (COLUMN, LABELS),
        (pd.DataFrame({"x": X}), pd.Series(LABELS, dtype="category")),
    ):
        assert fit(features, labels).predict_proba(features) == approx(expected)
        assert fit(features, labels).predict([8]).tolist() == ["b"]


BAD_CALLS = {
    "x contains NaN": lambda: cl.fit_normal([1, np.nan]),
    "y contains NaN or infinity": lambda: cl.fit_polynomial(X, [1, 2, 3, 4, np.inf], 1),
    "X contains NaN": lambda: cl.fit_logistic([[1], [np.nan]], [0, 1]),
    "x is empty": lambda: cl.fit_normal([]),
    "y is empty": lambda: cl.fit_gaussian_nb(X, []),
    "x must be a rectangular array of real numbers": lambda: cl.fit_normal(["one", "two"]),
    "X must be a rectangular array of real numbers": lambda: cl.fit_logistic([[1, 2], [3]], [0, 1]),
    "y must be a rectangular array of real numbers": lambda: cl.squared_error([1j], [1]),
    "x must be a sequence": lambda: cl.fit_normal(3),
    "x is a column": lambda: cl.fit_normal(COLUMN),
    "y is a column": lambda: cl.fit_polynomial(X, COLUMN, 1),
    "h is a column": lambda: cl.squared_error(Y, COLUMN),
    "x is a column or table": lambda: cl.fit_normal(pd.DataFrame({"a": X, "b": Y})),
    "x and y differ in length": lambda: cl.fit_polynomial(X, Y[:4], 1),
    "y and h differ in length": lambda: cl.absolute_error(Y, [1]),
    "y must have shape": lambda: cl.fit_logistic(X, np.array(LABELS)[:, None]),
    "y has missing values": lambda: cl.fit_gaussian_nb(X, ["a", "b", np.nan, "a", "b"]),
    "y has missing": lambda: cl.fit_logistic(X, pd.Series(["a", "b", None, "a", "b"])),
    "y contains NaN": lambda: cl.fit_logistic(X, [0, 1, np.nan, 0, 1]),
    "y mixes text and numbers": lambda: cl.fit_logistic(X, pd.Series(["a", 1, 1, "a", 1])),
    "y contains only the class": lambda: cl.fit_gaussian_nb(X, ["a"] * 5),
    "one class only in some": lambda: cl.fit_logistic([[[1], [2]]] * 2, [[0, 1], [1, 1]], 1),
    "y has 3 classes": lambda: cl.fit_logistic(X, [0, 1, 2, 0, 1]),
    "y must contain one of": lambda: cl.fit_logistic(X, LABELS).log_likelihood(X, [0, 1, 0, 1, 1]),
    r"X must have shape \(rows, 1\)": lambda: cl.fit_logistic(X, LABELS).predict([[1, 2]]),
    r"X must have shape \(rows, 2\)": lambda: cl.fit_gaussian_nb(np.c_[X, Y], LABELS).predict(X),
    "sigma must be positive": lambda: cl.normal_density(0, 0, -1),
    "sigma must be at least 0": lambda: cl.exact_bias_variance(X, np.sin, -1, X, [1]),
    "lam must be at least 0": lambda: cl.fit_polynomial(X, Y, 1, lam=-1),
    "lam must be at least": lambda: cl.fit_logistic(X, LABELS, lam=-1),
    "lam contains NaN": lambda: cl.fit_polynomial(X, Y, 1, lam=np.nan),
    "order must be one integer": lambda: cl.fit_polynomial(X, Y, 1.5),
    "order must be at least 0": lambda: cl.fit_polynomial(X, Y, -1),
    "order must be at most 100": lambda: cl.fit_polynomial(X, Y, 101, lam=1),
    "p must be between 0 and 1": lambda: cl.bernoulli_log_likelihood([0, 1], 1.2),
    "f must return one value for each x": lambda: cl.bias_variance(
        X, [Y, Y], lambda x: x[:, None], X, [1]
    ),
    r"X must be dense, got csr_array: pass X.toarray": lambda: cl.fit_logistic(SPARSE, LABELS),
    "X must be dense, got csr": lambda: cl.fit_categorical_nb(SPARSE, LABELS),
    "X must be dense": lambda: cl.learning_curves(SPARSE, LABELS, [2]),
    "x has masked values": lambda: cl.fit_normal(np.ma.masked_equal(X, 8)),
    "lam must be one number": lambda: cl.fit_linear(X, Y, lam=[1, 2]),
    "x must be one set of inputs": lambda: cl.leverages([X, X], 1),
}


@pytest.mark.parametrize("message", BAD_CALLS)
def test_bad_input_names_the_argument_and_the_cause(message):
    with pytest.raises(ValueError, match=message):
        BAD_CALLS[message]()


@pytest.mark.parametrize("draws", [cl.normal_draws, cl.uniform_draws])
def test_a_larger_sample_extends_the_smaller_and_a_new_seed_replaces_it(draws):
    assert (draws(1, 9, sets=4)[:, :5] == draws(1, 5, sets=4)).all()
    assert (draws(1, 9)[:5] == draws(1, 5)).all()
    assert (draws(1, 5) != draws(2, 5)).all() and (draws(1, 5) != draws(1, 5, stream=7)).all()


def test_importing_the_library_loads_no_plotting_widget_or_table_library():
    code = "import sys; from course_lib import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "IPython", "pandas", "openpyxl", "sklearn"} & set(
        loaded
    )
