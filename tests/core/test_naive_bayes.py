"""Naive Bayes, against scikit-learn, closed forms and its own symmetries."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, logit
from sklearn import naive_bayes as sk

import course_lib as cl
from course_lib.core.discrete_nb import BernoulliNB
from course_lib.core.gaussian_nb import GaussianNB


def generate_measurements(seed, K=3, N=60, d=4):
    """Classes of unequal size, mean and spread."""
    rng = np.random.default_rng(seed)
    y = np.r_[np.tile(np.arange(K), 3), rng.choice(K, N - 3 * K, p=rng.dirichlet([3] * K))]
    return rng.normal(rng.normal(1, 1, (K, d))[y], rng.uniform(0.5, 2, (K, d))[y]), y


def generate_booleans(seed, K=3):
    X, y = generate_measurements(seed, K)
    return (X > 1).astype(int), y


def generate_categories(seed, K=3):
    """The four features take 2, 3, 4 and 2 values."""
    X, y = generate_measurements(seed, K)
    return X.argsort(axis=0).argsort(axis=0) * np.array([2, 3, 4, 2]) // len(X), y


LEARNERS = {
    "own variances": (cl.fit_gaussian_nb, generate_measurements),
    "shared variances": (partial(cl.fit_gaussian_nb, shared_variance=True), generate_measurements),
    "Bernoulli": (cl.fit_bernoulli_nb, generate_booleans),
    "categorical": (cl.fit_categorical_nb, generate_categories),
}
every_learner = pytest.mark.parametrize("fit, data", LEARNERS.values(), ids=LEARNERS)


@pytest.mark.parametrize("K", [2, 3, 5])
def test_gaussian_agrees_with_scikit_learn(K):
    (X, y), (new, _) = generate_measurements(K, K), generate_measurements(10)
    actual, expected_model = cl.fit_gaussian_nb(X, y), sk.GaussianNB(var_smoothing=0).fit(X, y)
    assert actual.means == approx(expected_model.theta_) and actual.variances == approx(
        expected_model.var_
    )
    assert actual.discriminants(new) == approx(expected_model.predict_joint_log_proba(new))
    assert actual.predict_proba(new) == approx(expected_model.predict_proba(new), abs=1e-6)
    assert (actual.predict(new) == expected_model.predict(new)).all()


def test_gaussian_agrees_with_scikit_learn_on_the_penguins():
    penguin_rows = cl.dataset("penguins").dropna()
    X, y = penguin_rows.iloc[:, 2:6], penguin_rows["species"]
    actual, expected_model = cl.fit_gaussian_nb(X, y), sk.GaussianNB(var_smoothing=0).fit(X, y)
    assert actual.predict_proba(X) == approx(expected_model.predict_proba(X), abs=1e-6)
    assert list(actual.predict(X)) == list(expected_model.predict(X))


@pytest.mark.parametrize("K, a", [(2, 1), (3, 0.3), (5, 4)])
@pytest.mark.parametrize(
    "name, peer", [("Bernoulli", sk.BernoulliNB), ("categorical", sk.CategoricalNB)]
)
def test_discrete_models_agree_with_scikit_learn(name, peer, K, a):
    fit, data = LEARNERS[name]
    (X, y), (new, _) = data(K, K), data(10)
    actual, expected_model = fit(X, y, smoothing=a), peer(alpha=a).fit(X, y)
    assert actual.discriminants(new) == approx(expected_model.predict_joint_log_proba(new))
    assert actual.predict_proba(new) == approx(expected_model.predict_proba(new), abs=1e-6)


def test_the_shared_variance_is_taken_round_each_class_mean_and_divides_by_N():
    fit = cl.fit_gaussian_nb([1, 3, 10, 14, 18], list("aabbb"), shared_variance=True)
    assert fit.variances.ravel() == approx([(2 + 32) / 5] * 2)


def test_the_tennis_table_gives_the_textbook_scores():
    days = cl.dataset("playtennis")
    fit = cl.fit_categorical_nb(days.drop(columns="label"), days["label"], smoothing=0)
    scores = np.exp(fit.discriminants([["sunny", "cool", "high", True]]))
    assert scores[0] == approx([0.020571, 0.005291], abs=1e-6)


def test_shared_variances_give_the_known_logistic_weights():
    means, variances = np.array([[0, 1], [2, 0]]), np.array([[1, 4], [1, 4]])
    rule = GaussianNB(np.arange(2), np.array([0.7, 0.3]), means, variances).to_logistic()
    assert rule.w == approx([2, -0.25]) and rule.w0 == approx(-2.7222978604, abs=1e-9)


def test_own_variances_give_log_odds_that_sum_one_quadratic_a_feature():
    X, y = generate_measurements(0, K=2)
    (m0, v0), (m1, v1) = ((X[y == k].mean(axis=0), X[y == k].var(axis=0)) for k in (0, 1))
    a, b = 1 / (2 * v0) - 1 / (2 * v1), m1 / v1 - m0 / v0
    c = m0**2 / (2 * v0) - m1**2 / (2 * v1) + np.log(v0 / v1) / 2
    fit = cl.fit_gaussian_nb(X, y)
    assert np.diff(fit.discriminants(X)).ravel() == approx(
        X**2 @ a + X @ b + c.sum() + logit(y.mean())
    )
    with pytest.raises(cl.NoAnswer, match="quadratic"):
        fit.to_logistic()


def test_bernoulli_gives_the_known_logistic_weights_and_bayes_error():
    theta = np.array([[0.2, 0.5, 0.7], [0.8, 0.6, 0.1]])
    model, X = (
        BernoulliNB(np.arange(2), np.array([0.6, 0.4]), theta),
        list(product([0, 1], repeat=3)),
    )
    rule = model.to_logistic()
    assert rule.w == approx(np.log([16, 1.5, 1 / 21])) and rule.w0 == approx(np.log(0.4))
    assert model.predict_proba(X)[:, 1] == approx(expit(rule.w0 + X @ rule.w))
    assert np.exp(model.discriminants(X)).min(axis=1).sum() == approx(0.148)


@pytest.mark.parametrize("name", ["shared variances", "Bernoulli", "categorical"])
def test_the_logistic_form_of_a_fit_gives_the_same_posteriors(name):
    fit, data = LEARNERS[name]
    X, y = data(1, K=2)
    model = fit(X, y)
    if name == "categorical":
        coded = np.hstack([np.eye(column.max() + 1)[column] for column in X.T])
    else:
        coded = X
    assert model.to_logistic().predict_proba(coded) == approx(model.predict_proba(X))


def test_a_class_of_one_example_gets_a_floor_relative_to_the_feature():
    x = np.array([1.0, 2, 4, 9])
    for scale in (1e-6, 1, 1e6):
        fit = cl.fit_gaussian_nb(scale * x, [0, 0, 0, 1])
        assert fit.variances[1, 0] == approx(1e-9 * np.var(scale * x), rel=1e-9, abs=0)
        assert fit.predict(scale * np.array([9, 8.9])).tolist() == [1, 0]


@pytest.mark.parametrize("shared", [False, True])
def test_a_constant_feature_favours_no_class(shared):
    X, y = generate_measurements(0)
    padded = cl.fit_gaussian_nb(np.c_[X, np.full(len(X), 0.1)], y, shared)
    expected = cl.fit_gaussian_nb(X, y, shared).predict_proba(X)
    for value in (0.1, 7):
        assert padded.predict_proba(np.c_[X, np.full(len(X), value)]) == approx(expected)


@every_learner
def test_a_class_that_one_set_of_a_batch_lacks_has_posterior_zero_there(fit, data):
    X, y = data(0, K=2)
    model = fit(np.stack([X, X]), np.stack([y, 0 * y]))
    assert (model.predict_proba(X)[1] == [1, 0]).all()
    with pytest.raises(cl.NoAnswer, match="no examples"):
        model.to_logistic()


@every_learner
def test_a_single_class_is_refused(fit, data):
    X, y = data(0)
    with pytest.raises(cl.NoAnswer, match="at least two"):
        fit(X, 0 * y)


@pytest.mark.parametrize("fit", [cl.fit_bernoulli_nb, cl.fit_categorical_nb])
def test_zero_count_gives_posterior_zero_unless_smoothed(fit):
    X, y = [[0, 0], [0, 1], [1, 1], [0, 1]], [0, 0, 1, 1]
    plain = fit(X, y, smoothing=0)
    assert plain.discriminants([[1, 1]]).tolist() == [[-np.inf, approx(np.log(1 / 4))]]
    assert plain.predict_proba([[0, 0], [0, 1]]) == approx(np.array([[1, 0], [0.5, 0.5]]))
    for call in (lambda: plain.predict([[1, 0]]), plain.to_logistic):
        with pytest.raises(cl.NoAnswer, match="smoothing"):
            call()
    assert fit(X, y, smoothing=1).predict_proba([[1, 0]])[0] == approx([0.5, 0.5])


def test_a_value_that_no_class_showed_is_no_evidence():
    X, y = generate_categories(0)
    without = cl.fit_categorical_nb(X[:, 1:], y).predict_proba(X[:, 1:])
    assert cl.fit_categorical_nb(X, y).predict_proba(X + [99, 0, 0, 0]) == approx(without)


def test_thousands_of_features_do_not_underflow():
    X, y = generate_measurements(0, d=3000)
    assert cl.fit_gaussian_nb(X, y).predict_proba(X) == approx(np.eye(3)[y])


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("shift, scale", [(1e7, 1), (0, [1e-9, -1, 3, 1e9]), ([5, -5, 0, 1], 0.01)])
def test_the_units_of_each_feature_do_not_matter(shared, shift, scale):
    X, y = generate_measurements(2)
    moved, expected = X * scale + shift, cl.fit_gaussian_nb(X, y, shared).predict_proba(X)
    assert cl.fit_gaussian_nb(moved, y, shared).predict_proba(moved) == approx(expected, abs=1e-6)


@every_learner
def test_the_order_of_rows_and_columns_does_not_matter(fit, data):
    X, y = data(3)
    rows, flipped = np.random.default_rng(0).permutation(len(y)), X[:, ::-1]
    assert fit(flipped[rows], y[rows]).predict_proba(flipped) == approx(fit(X, y).predict_proba(X))


@every_learner
def test_the_names_of_the_labels_do_not_matter(fit, data):
    (X, y), names = data(4), np.array(["pear", "apple", "fig"])
    numbered, named = fit(X, y), fit(X, names[y].tolist())
    assert (named.predict(X) == names[numbered.predict(X)]).all()
    assert named.predict_proba(X) == approx(numbered.predict_proba(X)[:, names.argsort()])


def test_the_names_of_the_categories_do_not_matter():
    X, y = generate_categories(5)
    words = np.array(["red", "blue", "green", "amber"])[X]
    expected = cl.fit_categorical_nb(X, y).predict_proba(X)
    assert cl.fit_categorical_nb(words, y).predict_proba(words) == approx(expected)


@every_learner
def test_a_batch_equals_its_single_fits(fit, data):
    sets, (new, _) = [data(seed) for seed in range(5)], data(10)
    batch = fit(*map(np.stack, zip(*sets, strict=True)))
    assert batch.predict_proba(new) == approx(np.array([fit(*s).predict_proba(new) for s in sets]))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: cl.fit_gaussian_nb([1, np.nan], [0, 1]), "NaN"),
        (lambda: cl.fit_gaussian_nb([1, 2, 3], [0, 1]), "one value per row"),
        (lambda: cl.fit_gaussian_nb(*generate_measurements(0)).predict([[1, 2]]), "as in training"),
        (lambda: cl.fit_gaussian_nb(*generate_measurements(0), True).to_logistic(), "exactly two"),
        (lambda: cl.fit_bernoulli_nb([0, 2], [0, 1]), "only 0 and 1"),
        (lambda: cl.fit_bernoulli_nb([0, 1], [0, 1], smoothing=-1), "smoothing"),
        (lambda: cl.fit_categorical_nb([0, 1], [0, 1], smoothing=-1), "smoothing"),
        (lambda: cl.fit_categorical_nb(["a", None], [0, 1]), "missing"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_one_is_added_to_each_count_by_default():
    X, y = [1, 1, 0], [0, 0, 1]
    assert cl.fit_bernoulli_nb(X, y).theta[:, 0] == approx([3 / 4, 1 / 3])
    assert cl.fit_categorical_nb(X, y).theta[:, 1] == approx([3 / 4, 1 / 3])


@pytest.mark.parametrize("fit", [cl.fit_bernoulli_nb, cl.fit_categorical_nb])
def test_a_table_of_another_width_is_refused(fit):
    with pytest.raises(ValueError, match=r"X must have shape \(rows, 2\)"):
        fit([[0, 1], [1, 1]], [0, 1]).predict([[0, 1, 1]])


def test_one_impossible_row_among_possible_ones_is_reported():
    model = cl.fit_bernoulli_nb([[0, 1], [1, 0]], [0, 1], smoothing=0)
    with pytest.raises(cl.NoAnswer, match="probability 0 in every class"):
        model.predict([[0, 1], [1, 1]])
