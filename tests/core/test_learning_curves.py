from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

import course_lib as cl
from course_lib.core.learning_curves import compute_error_rates, draw_training_sets
from course_lib.core.logistic import Logistic
from course_lib.core.sampling import create_generator


def compute_errors_in_loop(make_model, X, y, m, splits):
    errors = []
    for rows in draw_training_sets(y, m, splits, create_generator(4, stream=m)):
        wrong = make_model().fit(X[rows], y[rows]).predict(X) != y
        errors.append(np.delete(wrong, rows).mean())
    return np.mean(errors)


def fit_sklearn_logistic():
    return LogisticRegression(alpha=0.5, solver="newton-cholesky", tol=1e-10)


class SharedVarianceNB:
    def fit(self, X, y):
        self.means, self.priors = [X[y == k].mean(axis=0) for k in (0, 1)], np.bincount(y) / len(y)
        self.sd = (X - np.array(self.means)[y]).std(axis=0)
        return self

    def predict(self, X):
        scores = [stats.norm.logpdf(X, mean, self.sd).sum(axis=1) for mean in self.means]
        return (np.transpose(scores) + np.log(self.priors)).argmax(axis=1)


def test_numeric_curves_equal_a_loop_over_the_same_splits(monkeypatch):
    monkeypatch.setattr(
        "course_lib.core.learning_curves.MAX_BATCH_ELEMENTS", 700
    )  # several batches
    table = cl.dataset("liver_disorders")
    X, y = table.drop(columns="label"), (table["label"] == 2).to_numpy(int)
    result = cl.learning_curves(X, table["label"], [20, 50], splits=12, lam=0.5, seed=4)
    for found, model in (
        (result.naive_bayes, SharedVarianceNB),
        (result.logistic, fit_sklearn_logistic),
    ):
        assert found == approx(
            [compute_errors_in_loop(model, X.to_numpy(), y, m, 12) for m in (20, 50)]
        )


def test_text_curves_equal_a_loop_over_the_same_splits():
    table = cl.dataset("voting_records").dropna()
    X, y = table.drop(columns="label"), (table["label"] == "republican").to_numpy(int)
    result = cl.learning_curves(X, table["label"], [15], splits=10, lam=0.5, seed=4)
    codes, one_hot = OrdinalEncoder().fit_transform(X), OneHotEncoder().fit_transform(X).toarray()
    assert result.naive_bayes == approx(
        [compute_errors_in_loop(lambda: CategoricalNB(min_categories=2), codes, y, 15, 10)]
    )
    assert result.logistic == approx(
        [compute_errors_in_loop(fit_sklearn_logistic, one_hot, y, 15, 10)]
    )


def test_a_text_value_that_no_training_set_has_still_gets_its_count():
    X, y = np.array([["a"], ["b"], ["a"], ["c"], ["b"], ["d"], ["e"]]), np.arange(7) % 2
    codes = OrdinalEncoder().fit_transform(X)
    result = cl.learning_curves(X, y, [3], splits=1, seed=4)
    assert result.naive_bayes == approx(
        [compute_errors_in_loop(lambda: CategoricalNB(min_categories=5), codes, y, 3, 1)]
    )


@pytest.mark.parametrize("m", [2, 4, 9])
def test_training_sets_are_uniform_among_those_with_both_classes(m):
    y = np.array([1] * 3 + [0] * 7)
    rows = draw_training_sets(y, m, 4000, create_generator(0))
    assert all(len(set(split)) == m for split in rows)
    probabilities = stats.hypergeom.pmf(np.arange(4), 10, 3, m) * [0 < k < m for k in range(4)]
    proportions = np.bincount(y[rows].sum(axis=1), minlength=4) / 4000
    assert proportions == approx(probabilities / probabilities.sum(), abs=0.03)
    uses = np.bincount(rows.ravel())
    assert uses[3:] == approx(uses[3:].mean(), rel=0.15)


def test_a_tie_is_half_an_error_and_training_rows_do_not_count():
    rule = Logistic(np.zeros(1), np.ones((1, 1)), np.arange(2))
    X, y = np.array([[5.0], [0], [1], [-1], [2]]), np.array([0, 1, 1, 1, 1])
    rates = compute_error_rates(rule, X, y, np.array([[0]]))
    assert rates.test == approx([1.5 / 4]) and rates.training == approx([1])


def test_impossible_requests_name_their_cause():
    X, y = np.arange(6.0), [0, 1] * 3
    with pytest.raises(ValueError, match="sizes must be less than the 6 rows"):
        cl.learning_curves(X, y, [6])
    with pytest.raises(ValueError, match="sizes must be at least 2"):
        cl.learning_curves(X, y, [1])
    with pytest.raises(ValueError, match="3 classes"):
        cl.learning_curves(X, [0, 1, 2] * 2, [3])
    with pytest.raises(ValueError, match="12 different numbers stored as text in column 0"):
        cl.learning_curves(np.array([[i, "ab"[i % 2]] for i in range(12)]), y * 2, [3])


@pytest.mark.parametrize(
    "convert",
    [lambda X: X, lambda X: X.astype({"body_mass_g": int}), lambda X: X.to_numpy().tolist()],
    ids=["floats", "integers", "lists"],
)
def test_mixed_table_curves_equal_a_loop_over_the_same_splits(convert):
    penguins = cl.dataset("penguins").dropna()
    X = penguins[["sex", "body_mass_g"]]
    y = (penguins["species"] == "Gentoo").to_numpy(int)
    curves = cl.learning_curves(convert(X), y, [40], splits=10, lam=0.5, seed=4)
    encoded = pd.get_dummies(X).to_numpy(float)
    errors = []
    for rows in draw_training_sets(y, 40, 10, create_generator(4, stream=40)):
        mass = SharedVarianceNB().fit(encoded[rows, :1], y[rows])
        scores = np.log(mass.priors) + stats.norm.logpdf(
            encoded[:, :1], np.ravel(mass.means), mass.sd
        )
        sex = CategoricalNB(fit_prior=False).fit(encoded[rows, 1:2], y[rows])
        scores += sex.predict_log_proba(encoded[:, 1:2])
        model = fit_sklearn_logistic().fit(encoded[rows], y[rows])
        is_wrong = np.array([scores.argmax(axis=1), model.predict(encoded)]) != y
        errors.append(
            [*np.delete(is_wrong, rows, axis=1).mean(axis=1), *is_wrong[:, rows].mean(axis=1)]
        )
    assert np.ravel(astuple(curves)) == approx(np.mean(errors, axis=0))
