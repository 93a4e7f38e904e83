"""What lesson 03 says of its explorers, checked on what they draw."""

import numpy as np
import pytest
from matplotlib.path import Path
from pytest import approx
from scipy.stats import norm
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB, GaussianNB

import course_lib as cl
from course_lib.figures import bayesian_classification as explore
from course_lib.figures.classification_data_sets import DAYS, SMOOTHINGS, SPECIES
from course_tools.assignment import load_assignment
from tests.support import estimate_proportion, get_drawn_data

PENGUINS = cl.dataset("penguins").dropna(subset="bill_length_mm")
TRAIN, TEST = PENGUINS[PENGUINS["year"] < 2009], PENGUINS[PENGUINS["year"] == 2009]
EXERCISES = load_assignment("03").exercises
PAIR = ["bill_length_mm", "flipper_length_mm"]


def read_curve(panel, label):
    x, y = get_drawn_data(panel, label)
    return x.ravel(), y.ravel()


def read_points(panel):
    """The heights of the two markers on the slider's line, class 0 first."""
    return np.array([mark.segments[0, 0, 1] for mark in panel.marks if mark.kind == "points"])


def read_strip(panel):
    return "".join(mark.content for mark in panel.marks if mark.kind == "text")


def compute_shaded_area(panel):
    shapes = [mark.segments[0].T for mark in panel.marks if mark.style == explore.ERROR_STYLE]
    return sum(abs(np.trapezoid(y, x)) for x, y in shapes)


def test_the_curves_are_prior_times_density_and_their_proportions():
    left, right = explore.prior_to_posterior.picture(pi=0.1).panels
    x, evidence = read_curve(left, "evidence p(x)")
    joint = {"0 healthy": 0.9 * norm.pdf(x), "1 faulty": 0.1 * norm.pdf(x, 2)}
    assert evidence == approx(sum(joint.values()))
    for label, heights in joint.items():
        assert read_curve(left, label)[1] == approx(heights)
        assert read_curve(right, label)[1] == approx(heights / evidence)


def test_a_rare_fault_makes_the_bearing_probably_healthy():
    even, rare = (explore.prior_to_posterior.picture(pi=pi) for pi in (0.5, 0.1))
    assert [read_points(p.panels[1])[1] for p in (even, rare)] == approx([0.731, 0.232], abs=5e-4)
    healthy, faulty = read_points(even.panels[0])
    assert faulty / healthy == approx(2.7, abs=0.05)
    assert "0.232. One threshold at 2.10." in rare.readout
    for pi in (0.02, 0.7):
        assert read_points(explore.prior_to_posterior.picture(pi=pi, x0=1).panels[1])[1] == approx(
            pi
        )


@pytest.mark.parametrize(
    "state, thresholds, choices, error",
    [
        ({}, [1], "01", 0.159),
        ({"sd": 2}, [-2.57, 1.24], "101", 0.227),
        ({"sd": 2, "pi": 0.8}, [], "1", 0.2),
        ({"sd": 2, "mean": 0}, [-1.36, 1.36], "101", 0.339),
    ],
)
def test_one_two_or_no_thresholds_and_the_shaded_area_is_the_error(
    state, thresholds, choices, error
):
    picture = explore.thresholds.picture(**state)
    classes, odds = picture.panels
    assert read_curve(odds, "thresholds")[0] == approx(thresholds, abs=0.005)
    assert read_strip(classes) == choices
    assert compute_shaded_area(classes) == approx(error, abs=0.003)
    assert f"Bayes error: {error:.1%}" in picture.readout


def test_the_second_threshold_enters_from_the_left_and_the_prior_only_shifts_the_log_odds():
    def read_log_odds_panel(label, **state):
        return read_curve(explore.thresholds.picture(**state).panels[1], label)

    far = [read_log_odds_panel("thresholds", sd=sd)[0][0] for sd in (1.1, 1.5, 2)]
    assert far == sorted(far) and far[0] < -15
    x, even = read_log_odds_panel("log-odds", sd=2)
    assert even == approx(norm.logpdf(x, 2, 2) - norm.logpdf(x))
    assert read_log_odds_panel("log-odds", sd=2, pi=0.8)[1] - even == approx(np.log(4))
    assert len(read_log_odds_panel("thresholds", sd=2, pi=0.7)[0]) == 2


def read_learning_curves(**state):
    panel = explore.plug_in.picture(**state).panels[1]
    labels = ("QDA", "LDA", "Bayes error", "this set")
    own, pooled, bayes, this_set = (read_curve(panel, label)[1] for label in labels)
    return own, pooled, bayes[0], this_set[0]


def test_the_mean_errors_match_a_plain_simulation():
    rng, grid = np.random.default_rng(1), np.linspace(-10, 14, 481)[:, None]
    y = np.c_[np.tile([0, 0, 1, 1], (2000, 1)), rng.integers(0, 2, (2000, 28))]
    classes = [np.ma.array(rng.normal(2 * k, 1 + 2 * k, y.shape), mask=y != k) for k in (0, 1)]
    proportions = [(y == k).mean(axis=1) for k in (0, 1)]
    own = [x.var(axis=1).data for x in classes]
    pooled = [proportions[0] * own[0] + proportions[1] * own[1]] * 2
    for shown, variances in zip(read_learning_curves(sd=3)[:2], (own, pooled), strict=True):
        h0, h1 = (
            np.log(proportion) + norm.logpdf(grid, x.mean(axis=1).data, np.sqrt(variance))
            for proportion, x, variance in zip(proportions, classes, variances, strict=True)
        )
        misclassified = np.where(h1 > h0, norm.pdf(grid), norm.pdf(grid, 2, 3)) / 2
        error = 100 * np.trapezoid(misclassified, grid, axis=0).mean()
        assert shown[explore.SIZES.index(32)] == approx(error, abs=0.8)


def test_lda_has_the_lower_error_on_small_training_sets_and_qda_on_large_ones():
    own, pooled, bayes, _ = read_learning_curves()
    assert bayes == approx(22.67, abs=0.005) and 0 < own[-1] - bayes < 0.5
    assert own[0] - pooled[0] == approx(6, abs=0.5)
    assert (own < pooled)[explore.SIZES.index(16) :].all()
    own, pooled, _, _ = read_learning_curves(sd=1)
    assert (pooled < own + 0.01).all()
    own, pooled, bayes, _ = read_learning_curves(sd=3)
    assert pooled[-1] - bayes > 4 and own[-1] - bayes < 0.5


def test_no_training_set_beats_the_bayes_error_and_large_ones_come_close():
    def compute_excess_error(seed, N):
        _, _, bayes, this_set = read_learning_curves(seed=seed, N=N)
        return this_set - bayes

    assert (
        estimate_proportion(
            lambda seed: min(compute_excess_error(seed, 8), compute_excess_error(seed, 256)) > 0
        )
        == 1
    )
    assert (
        estimate_proportion(
            lambda seed: compute_excess_error(seed, 256) < compute_excess_error(seed, 8)
        )
        > 0.85
    )


def test_the_fitted_curves_belong_to_the_points_drawn():
    panel = explore.plug_in.picture(N=32, seed=3).panels[0]
    for k, mark in enumerate(mark for mark in panel.marks if mark.kind == "points"):
        sample, (x, fitted) = mark.segments[0, :, 0], read_curve(panel, f"{k} fitted")
        assert fitted == approx(len(sample) / 32 * norm.pdf(x, sample.mean(), sample.std()))


def test_the_nearest_mean_rule_is_right_only_when_its_assumptions_hold():
    def read_thresholds(rule, **state):
        panel = explore.nearest_mean.picture(rule=rule, **state).panels[1]
        return get_drawn_data(panel, "thresholds")[0][:, 0]

    assert explore.nearest_mean.picture(sd=1, weight=1).readout.count("15.0%") == 3
    rare = explore.nearest_mean.picture(sd=1, weight=0.1)
    assert "Bayes 5.1%, pooled variance 5.1%, nearest mean 11.8%" in rare.readout
    assert compute_shaded_area(rare.panels[0]) == approx(0.118, abs=0.001)
    assert read_thresholds("nearest mean", sd=1, weight=0.1) == approx([-0.5, 2])
    assert read_thresholds("Bayes", sd=1, weight=0.1) == approx(
        [-0.5 + np.log(10) / 3, 2 - np.log(10) / 2]
    )
    assert (
        read_strip(explore.nearest_mean.picture(sd=2.6, weight=1, rule="Bayes").panels[0])
        == "10121"
    )
    assert len(read_thresholds("Bayes", sd=2.6, weight=1)) == 4
    assert len(read_thresholds("pooled variance", sd=2.6, weight=1)) == 2


def test_bill_length_dominates_the_posterior_unless_its_ratio_is_near_one():
    def compute_ratios(**state):
        return [
            np.divide(*read_points(panel))
            for panel in explore.two_witnesses.picture(**state).panels
        ]

    two = TRAIN[TRAIN["species"] != "Gentoo"]
    oracle = GaussianNB(priors=[0.5, 0.5], var_smoothing=0).fit(two[PAIR].values, two["species"])
    adelie = oracle.predict_proba([[40, 200]])[0, 0]
    first_line = explore.two_witnesses.picture(bill=40, flipper=200).readout.splitlines()[0]
    assert first_line.endswith(f"posterior {adelie:.3f}") and adelie == approx(0.90, abs=0.005)
    bill, flipper = compute_ratios(bill=40, flipper=200)
    assert [bill, 1 / flipper, bill * flipper] == approx([27, 3, 9], abs=0.5)
    assert (
        np.prod(compute_ratios(bill=43, flipper=175))
        > 1
        > np.prod(compute_ratios(bill=43, flipper=210))
    )


def read_misclassified_points(**state):
    return np.transpose(read_curve(explore.penguins.picture(**state).panels[1], "misclassified"))


def test_the_penguin_regions_and_crosses_match_scikit_learn():
    oracle = GaussianNB(priors=[0.8 * 99 / 179, 0.2, 0.8 * 80 / 179], var_smoothing=0)
    X = TEST[PAIR].to_numpy()
    chosen = oracle.fit(TRAIN[PAIR].to_numpy(), TRAIN["species"]).predict(X)
    assert (
        read_misclassified_points() == approx(X[chosen != TEST["species"]])
        and len(read_misclassified_points()) == 6
    )
    regions = [mark for mark in explore.penguins.picture().panels[1].marks if mark.kind == "area"]
    for region, name in zip(regions, SPECIES, strict=True):
        inside = Path(region.segments[0], region.content).contains_points(X)
        assert np.mean(inside == (chosen == name)) > 0.98


def test_at_a_prior_of_0_99_every_error_predicts_chinstrap():
    oracle = GaussianNB(priors=[0.01 * 99 / 179, 0.99, 0.01 * 80 / 179], var_smoothing=0)
    chosen = oracle.fit(TRAIN[PAIR], TRAIN["species"]).predict(TEST[PAIR])
    assert read_misclassified_points(prior=0.99) == approx(
        TEST[PAIR][chosen != TEST["species"]].to_numpy()
    )
    assert set(chosen[chosen != TEST["species"]]) == {"Chinstrap"}


def test_what_the_prior_the_pair_and_pooling_do_to_the_penguins():
    assert len(read_misclassified_points(variances="pooled")) == 6
    assert "17 Chinstrap" in explore.penguins.picture(prior=0.01).readout
    assert (TEST["species"] == "Chinstrap").sum() == 24
    assert " 0 Chinstrap" in explore.penguins.picture(prior=0.99).readout
    assert len(read_misclassified_points(prior=0.99)) == 58
    assert len(read_misclassified_points(pair="flipper length, body mass")) == 24
    assert (TRAIN["species"] == "Chinstrap").mean() == approx(0.2, abs=0.005)
    gentoos = TRAIN[TRAIN["species"] == "Gentoo"]
    assert gentoos["flipper_length_mm"].corr(gentoos["body_mass_g"]) > 0.7


def test_pooling_straightens_the_boundary_between_chinstraps_and_gentoos():
    def compute_curvature(variances):
        x, y = explore.penguins.picture(variances=variances).panels[0].marks[2].segments[0].T
        boundary = (x > 46) & (x < 61) & (y < 230)
        return np.abs(np.polyfit(x[boundary], y[boundary], 2)[0])

    assert compute_curvature("pooled") < 1e-6 and compute_curvature("per class") > 0.01


def test_one_zero_count_makes_tennis_certain_until_it_is_smoothed():
    bars, path = explore.tennis.picture().panels
    no, yes = read_curve(bars, "no")[1], read_curve(bars, "yes")[1]
    assert no == approx([5 / 14, 0, 2 / 5, 4 / 5, 3 / 5]) and (no > yes)[2:].all()
    posterior = dict(zip(SMOOTHINGS, read_curve(path, "posterior")[1], strict=True))
    assert posterior[0] == 1 and posterior[1] == approx(0.564, abs=5e-4)
    assert read_curve(explore.tennis.picture(a=1).panels[0], "no")[1][1] == approx(1 / 8)
    for day in DAYS:
        path = explore.tennis.picture(day=day).panels[1]
        assert read_curve(path, "posterior")[1][-1] == approx(9 / 14, abs=0.02)


def test_the_worked_tennis_day_is_new_and_has_the_factors_shown():
    picture = explore.tennis.picture(day="sunny, cool, high, windy")
    assert read_curve(picture.panels[0], "no")[1] == approx([5 / 14, 3 / 5, 1 / 5, 4 / 5, 3 / 5])
    assert read_curve(picture.panels[0], "yes")[1] == approx([9 / 14, 2 / 9, 3 / 9, 3 / 9, 3 / 9])
    assert "no 0.0206, yes 0.00529" in picture.readout
    rows = cl.dataset("playtennis").iloc[:, :4].to_numpy(str).tolist()
    assert ["sunny", "cool", "high", "True"] not in rows


def read_confusion_matrix(picture):
    labels = [mark.content for mark in picture.panels[1].marks if mark.kind == "text"]
    return np.array(labels, dtype=int).reshape(-1, int(np.sqrt(len(labels))))


@pytest.mark.parametrize("prior", [0.01, 0.2, 0.5, 0.99])
def test_the_confusion_matrix_and_its_readout_match_scikit_learn(prior):
    priors = [(1 - prior) * 99 / 179, prior, (1 - prior) * 80 / 179]
    oracle = GaussianNB(priors=priors).fit(TRAIN[PAIR[:1]], TRAIN["species"])
    labels = TEST["species"], oracle.predict(TEST[PAIR[:1]])
    picture = explore.confusion.picture(prior=prior)
    counts = metrics.confusion_matrix(*labels)
    assert read_confusion_matrix(picture).tolist() == counts.tolist()
    precisions, recalls, _, _ = metrics.precision_recall_fscore_support(
        *labels, average=None, zero_division=0
    )
    assert f"= {metrics.accuracy_score(*labels):.1%}." in picture.readout
    assert f"= {recalls[1]:.1%}, precision" in picture.readout
    assert picture.readout.endswith(f"{precisions[1]:.1%}." if counts[:, 1].any() else "be one.")
    areas = np.ptp(get_drawn_data(picture.panels[1], "correct")[0], axis=1) ** 2
    assert areas / areas.sum() == approx(counts.diagonal() / counts.trace())


def test_most_errors_confuse_chinstraps_with_gentoos_and_a_low_prior_predicts_no_chinstrap():
    assert (len(TRAIN), len(TEST)) == (223, 119)
    initial, low = (read_confusion_matrix(explore.confusion.picture(prior=p)) for p in (0.2, 0.01))
    assert (initial[1, 2] + initial[2, 1], initial.sum() - initial.trace()) == (27, 33)
    assert not low[:, 1].any()
    assert low[2, 2] - initial[2, 2] > initial[1, 1]


def test_a_chinstrap_prior_of_one_half_predicts_chinstrap_for_all_but_one_gentoo():
    gentoo_counts = read_confusion_matrix(explore.confusion.picture(prior=0.5))[2]
    assert gentoo_counts.sum() - gentoo_counts[1] == 1


def test_a_pooled_variance_on_one_feature_is_scikit_learns_lda():
    X, y = [[1], [3], [3], [6], [9]], [0, 0, 1, 1, 1]
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    pooled = cl.fit_gaussian_nb(X, y, shared_variance=True)
    assert oracle.covariance_.item() == approx(4)
    assert pooled.predict_proba(X) == approx(oracle.predict_proba(X))
    assert cl.fit_gaussian_nb(X, y).variances.ravel() == approx([1, 6])


@pytest.mark.parametrize(("N", "a"), [(300, 1), (20, 1), (20, 1000), (100, 0.1)])
def test_the_vote_estimates_and_confusion_matrix_match_scikit_learn(N, a):
    members = cl.dataset("voting_records")
    X, y = members.drop(columns="label") == "y", members["label"]
    oracle = BernoulliNB(alpha=a).fit(X[:N], y[:N])
    picture = explore.votes.picture(N=N, a=a)
    theta = [read_curve(picture.panels[0], party)[1] for party in ("Democrat", "Republican")]
    assert np.array(theta) == approx(np.exp(oracle.feature_log_prob_))
    counts = metrics.confusion_matrix(y[-135:], oracle.predict(X[-135:]))
    assert read_confusion_matrix(picture).tolist() == counts.tolist()
    assert X.shape == (435, 16)


def test_vote_4_separates_the_parties_best_and_heavy_smoothing_predicts_only_democrats():
    panel = explore.votes.picture().panels[0]
    vote_numbers, democrat_theta = read_curve(panel, "Democrat")
    assert vote_numbers[np.abs(democrat_theta - read_curve(panel, "Republican")[1]).argmax()] == 4
    assert not read_confusion_matrix(explore.votes.picture(N=20, a=1000))[:, 1].any()


def test_most_training_sets_of_20_members_are_nearly_as_accurate_as_300():
    members = cl.dataset("voting_records")
    X, y = (members.drop(columns="label") == "y").to_numpy(int), members["label"].to_numpy(str)

    def compute_accuracy(rows):
        return np.mean(cl.fit_bernoulli_nb(X[rows], y[rows], 1).predict(X[300:]) == y[300:])

    full_accuracy = compute_accuracy(np.arange(300))

    def is_nearly_as_accurate(seed):
        rows = np.random.default_rng(seed).choice(300, 20, replace=False)
        return compute_accuracy(rows) > full_accuracy - 0.05

    assert estimate_proportion(is_nearly_as_accurate) >= 0.9


def test_exclusive_or_features_are_pairwise_but_not_mutually_independent():
    X = np.array([[x1, x2, x1 ^ x2] for x1 in (0, 1) for x2 in (0, 1)])
    assert np.cov(X.T, ddof=0) == approx(np.eye(3) / 4)  # uncorrelated binary pairs are independent
    assert X.all(axis=1).mean() != X.mean(axis=0).prod()


def test_the_model_answers_together_match_scikit_learn_on_real_data():
    def call_solution(name, *arguments):
        return EXERCISES[name].solution(*arguments)

    X, X_test = TRAIN[PAIR].to_numpy(), TEST[PAIR].to_numpy()
    y, y_test = (np.unique(rows["species"], return_inverse=True)[1] for rows in (TRAIN, TEST))
    parameters = call_solution("fit_gaussian_naive_bayes", X, y, 3)
    h, predictions = call_solution("predict_gaussian_naive_bayes", X_test, *parameters)
    oracle = GaussianNB(var_smoothing=0).fit(X, y)
    assert h == approx(oracle.predict_joint_log_proba(X_test))
    assert call_solution("compute_softmax", h[0]) == approx(oracle.predict_proba(X_test)[0])
    assert call_solution("compute_confusion_matrix", y_test, predictions, 3) == approx(
        metrics.confusion_matrix(y_test, oracle.predict(X_test))
    )

    binary = (X.mean(axis=0) < X).astype(int)
    parameters = call_solution("fit_bernoulli_naive_bayes", binary, y, 3, 0.5)
    h, _ = call_solution("predict_bernoulli_naive_bayes", binary, *parameters)
    assert h == approx(BernoulliNB(alpha=0.5).fit(binary, y).predict_joint_log_proba(binary))


STUDENT_FUNCTION_CASES = [
    (explore.confusion, "compute_confusion_matrix", {"prior": 0.01}),
    (explore.confusion, "compute_confusion_matrix", {"prior": 0.99}),
    (explore.two_witnesses, "fit_gaussian_naive_bayes", {"bill": 36, "flipper": 210}),
    (explore.penguins, "predict_gaussian_naive_bayes", {"prior": 0.01, "variances": "pooled"}),
    (
        explore.penguins,
        "predict_gaussian_naive_bayes",
        {"prior": 0.99, "pair": "flipper length, body mass"},
    ),
    (explore.votes, "fit_bernoulli_naive_bayes", {"a": 0.1, "N": 20}),
    (explore.votes, "fit_bernoulli_naive_bayes", {"a": 1000, "N": 300}),
]


@pytest.mark.parametrize(("explorer", "name", "state"), STUDENT_FUNCTION_CASES)
def test_the_model_answer_agrees_with_its_explorer_and_a_mistake_does_not(explorer, name, state):
    exercise = EXERCISES[name]
    picture = explorer.picture(exercise.solution, **state)
    assert "agrees" in picture.feedback
    assert "yours" in [mark.label for panel in picture.panels for mark in panel.marks]
    first_mistake = next(iter(exercise.mistakes.values()))
    assert "differs" in explorer.picture(first_mistake, **state).feedback


@pytest.mark.parametrize(("explorer", "name", "state"), STUDENT_FUNCTION_CASES)
def test_an_explorer_draws_and_reports_a_blank_or_invalid_function(explorer, name, state):
    exercise = EXERCISES[name]
    namespace = {"np": np}
    exec(exercise.format_starter(name), namespace)
    assert "returns nothing" in explorer.picture(namespace[name], **state).feedback

    for factor in (0, -1, 1e12):

        def scale_solution(*arguments, factor=factor):
            result = exercise.solution(*arguments)
            return [factor * part for part in result]

        picture = explorer.picture(scale_solution, **state)
        assert "differs" in picture.feedback
        assert picture.readout == explorer.picture(**state).readout
