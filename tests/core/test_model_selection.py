from functools import partial

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

import course_lib as cl
from course_lib.core.model_selection import iterate_folds
from course_lib.core.sampling import create_generator

rng = np.random.default_rng(0)
X = rng.uniform(0, 2, 17)
Y = X**2 + rng.normal(1, 0.4, 17)


def compute_oracle_error(order, lam, splitter):
    powers = np.vander(X, order + 1, increasing=True)[:, 1:]
    return np.mean((Y - cross_val_predict(Ridge(lam, solver="svd"), powers, Y, cv=splitter)) ** 2)


@pytest.mark.parametrize("lam", [0, 0.3])
def test_leave_one_out_from_one_fit_equals_refitting(lam):
    expected = [compute_oracle_error(order, lam, LeaveOneOut()) for order in (1, 4)]
    assert cl.leave_one_out_error(X, Y, [1, 4], lam) == approx(expected)
    assert cl.cross_validation_error(X, Y, [1, 4], lam, folds=17) == approx(expected)


@pytest.mark.parametrize("lam", [0, 0.3])
def test_unequal_folds_agree_with_scikit_learn(lam):
    splitter = PredefinedSplit(create_generator(3).permutation(17) % 5)
    expected = [compute_oracle_error(order, lam, splitter) for order in (3, 1)]
    assert cl.cross_validation_error(X, Y, [3, 1], lam, folds=5, seed=3) == approx(expected)


def test_leverage_one_is_undefined_and_never_chosen():
    x, y = [0, 1, 2, 3], [1, 0, 2, 5]
    assert cl.leverages(x, 3) == approx([1] * 4)
    for errors in (
        cl.leave_one_out_error(x, y, range(6)),
        cl.cross_validation_error(x, y, range(6), folds=4),
    ):
        assert np.isfinite(errors).tolist() == [True] * 3 + [False] * 3
        assert (errors[3:] > 0).all()


def test_more_folds_than_points_is_refused():
    with pytest.raises(ValueError, match="folds must be at most the number of points, 17"):
        cl.cross_validation_error(X, Y, [1], folds=18)


def test_with_ridge_an_order_above_the_number_of_points_has_an_error():
    x, y = np.array([-1, -0.2, 0.5, 1]), np.array([1, 0, 2, 1])
    left_out = cross_val_predict(Ridge(0.1), np.vander(x, 7)[:, :-1], y, cv=LeaveOneOut())
    expected = [np.mean((y - left_out) ** 2)]
    assert cl.leave_one_out_error(x, y, [6], lam=0.1) == approx(expected)
    assert cl.cross_validation_error(x, y, [6], lam=0.1, folds=4) == approx(expected)


def test_cross_validate_equals_scikit_learn_for_classifiers_and_regressors():
    penguins = cl.dataset("penguins").dropna()
    X = penguins[["bill_length_mm", "bill_depth_mm"]]
    splitter = PredefinedSplit(np.argmax(list(iterate_folds(len(X), 7, seed=2)), axis=0))
    for fit, peer, y in [
        (cl.fit_gaussian_nb, GaussianNB(), penguins["species"]),
        (cl.fit_logistic, LogisticRegression(alpha=1e-9, tol=1e-10), penguins["sex"] == "male"),
        (partial(cl.fit_linear, lam=3), Ridge(3), penguins["body_mass_g"]),
    ]:
        result = cl.cross_validate(fit, X, y, folds=7, seed=2)
        expected = cross_val_predict(peer, X, y, cv=splitter)
        assert result.predictions.tolist() == approx(expected.tolist())
        losses = (y - expected) ** 2 if isinstance(peer, Ridge) else y != expected
        assert result.error == approx(losses.mean())
        assert result.fold_errors == approx(losses.groupby(splitter.test_fold).mean().to_numpy())


def test_cross_validate_accepts_polynomials_and_categories():
    x, y = np.random.default_rng(0).normal(size=(2, 23))
    result = cl.cross_validate(partial(cl.fit_polynomial, order=2), x, y)
    assert result.error == approx(cl.cross_validation_error(x, y, [2])[0])
    rows = [["a", 1], ["b", 2]] * 5
    assert cl.cross_validate(cl.fit_categorical_nb, rows, ["yes", "no"] * 5).error == 0


def test_cross_validate_names_the_fold_that_has_no_answer():
    with pytest.raises(cl.NoAnswer, match="in fold 1: the classes are separable"):
        cl.cross_validate(cl.fit_logistic, range(10), [0] * 5 + [1] * 5)


def test_confusion_matrix_equals_scikit_learn():
    y, h = np.random.default_rng(0).choice(["a", "b", "c"], (2, 50))
    assert (cl.confusion_matrix(y, h) == confusion_matrix(y, h)).all()
    order = ["c", "d", "a", "b"]
    assert (cl.confusion_matrix(y, h, order) == confusion_matrix(y, h, labels=order)).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, 1], [0.2, 0.9]), "not probabilities"),
        (([0, 1], ["0", "1"]), "mix text and numbers"),
        (([0, 1], [0]), "must both have shape"),
        (([0, 1], [0, 1], [0]), "classes must list each"),
    ],
)
def test_confusion_matrix_rejects_incomparable_labels(arguments, message):
    with pytest.raises(ValueError, match=message):
        cl.confusion_matrix(*arguments)
