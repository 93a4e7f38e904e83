"""What lesson 06 says of its explorers, checked on what they draw."""

import inspect
import re
from unittest.mock import MagicMock

import numpy as np
import pytest
from pytest import approx
from scipy import ndimage, special, stats
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB as ReferenceBernoulliNB

import course_lib as cl
from course_lib.core.discrete_nb import BernoulliNB
from course_lib.explorer import Axis, Panel, Picture, style
from course_lib.figures import naive_bayes_vs_logistic as explore
from course_tools.assignment import load_assignment
from tests.support import draw_full_figure, estimate_proportion, get_drawn_data

COSTLY_SEEDS = range(3)
EXERCISES = load_assignment("06").exercises


def read_heights(panel, *labels):
    return [get_drawn_data(panel, label)[1][0] for label in labels]


def read_training_set(panel):
    zeros, ones = (get_drawn_data(panel, f"class {k}")[0][0] for k in (0, 1))
    return np.r_[zeros, ones][:, None], np.r_[0 * zeros, 1 + 0 * ones]


@pytest.mark.parametrize(("difference", "prior", "sd"), [(2, 0.5, 1), (2, 0.1, 1), (-3, 0.8, 1.5)])
def test_equal_variances_give_a_sigmoid_that_the_prior_only_shifts(difference, prior, sd):
    densities, posterior = explore.bells_to_sigmoid.picture(
        gap=difference, prior=prior, sd0=sd, sd1=sd
    ).panels
    (x,), (one,) = get_drawn_data(densities, "class 1")
    (zero,) = read_heights(densities, "class 0")
    assert one == approx(prior * stats.norm.pdf(x, difference / 2, sd))
    for curve in read_heights(posterior, "sigmoid(w₀ + w₁x)", "Bayes' rule"):
        assert curve == approx(one / (zero + one))
        assert curve == approx(special.expit(special.logit(prior) + difference / sd**2 * x))


def test_the_wider_class_wins_in_both_tails():
    panel = explore.bells_to_sigmoid.picture(sd1=2).panels[1]
    sigmoid, bayes = read_heights(panel, "sigmoid(w₀ + w₁x)", "Bayes' rule")
    assert min(bayes[0], bayes[-1]) > 0.9 and sigmoid[0] < 0.05
    assert bayes.min() == approx(special.expit(-np.log(2) - 2 / 3), abs=1e-3)


def test_the_weights_of_the_proof_for_boolean_features():
    theta0, theta1, pi = np.array([0.2, 0.5, 0.7]), np.array([0.8, 0.6, 0.1]), 0.4
    X, off = np.array(list(np.ndindex(2, 2, 2))), np.log((1 - theta1) / (1 - theta0))
    z = special.logit(pi) + off.sum() + X @ (np.log(theta1 / theta0) - off)
    zero, one = (stats.bernoulli.pmf(X, theta).prod(axis=1) for theta in (theta0, theta1))
    assert special.expit(z) == approx(pi * one / (pi * one + (1 - pi) * zero))
    model = BernoulliNB(np.arange(2), np.array([1 - pi, pi]), np.array([theta0, theta1]))
    assert model.to_logistic().log_odds(X) == approx(z)


def test_the_path_ends_at_the_minimum_that_scikit_learn_finds():
    fit, contours = explore.climbing.picture(eta=0.1, count=100).panels
    best = LogisticRegression(alpha=1e-9, tol=1e-8).fit(*read_training_set(fit))
    for label in ("path", "minimum"):
        end = np.array(get_drawn_data(contours, label))[:, 0, -1]
        assert end == approx([best.intercept_[0], best.coef_[0, 0]], abs=1e-3)
    (x,), (p,) = get_drawn_data(fit, "fit")
    assert p == approx(best.predict_proba(x[:, None])[:, 1], abs=1e-3)


def test_gradient_descent_convergence_depends_on_learning_rate():
    def claims(seed):
        def read_descent(eta):
            readout = explore.climbing.picture(eta=eta, seed=seed).readout.replace("−", "-")
            reached, best = map(float, re.findall(r"J = (\d+\.\d+)", readout))
            return reached - best, int(re.search(r"increased the loss: (\d+)", readout)[1])

        (slow, _), (converged, _), (_, increase_count) = map(read_descent, (0.001, 0.1, 0.3))
        return slow > 2 and converged < 0.1 and increase_count >= 5

    assert estimate_proportion(claims, seeds=20) > 0.75


def read_weight_path(**state):
    return read_heights(explore.runaway_weights.picture(**state).panels[1], "gradient descent")[0]


def test_separable_weights_diverge_unless_penalized():
    free, lightly_penalized, penalized, heavily_penalized = (
        np.array([read_weight_path(lam=lam, seed=seed) for seed in range(15)])
        for lam in (0, 0.3, 1, 10)
    )
    assert (free[:, -1] > 2).all() and (free[:, -1] > free[:, 199] + 0.1).all()
    for paths in (lightly_penalized, penalized):
        assert np.mean(np.abs(paths[:, -1] - 2) < np.abs(free[:, -1] - 2) / 2) > 0.75
        assert paths[:, -1].std() < free[:, -1].std() / 3
    assert 2 < np.median(lightly_penalized[:, -1]) < 2.6 and (penalized[:, -1] < 2).all()
    assert (heavily_penalized[:, -1] < 0.7).all()
    assert "no minimum" in explore.runaway_weights.picture().readout


@pytest.mark.parametrize(("sample", "lam"), [("separable", 3), ("overlapping", 0)])
def test_a_penalty_or_an_overlap_gives_a_minimum(sample, lam):
    fit, weight = explore.runaway_weights.picture(sample=sample, lam=lam).panels
    best = LogisticRegression(alpha=lam or 1e-9, tol=1e-8).fit(*read_training_set(fit)).coef_[0, 0]
    path, optimum = read_heights(weight, "gradient descent", "best w₁")
    assert [path[-1], optimum[0]] == approx([best, best], abs=1e-3)


def read_bars(population, proportion):
    """The Bayes error, and then the heights of the bars of GNB, GNB2 and LR."""
    panel = explore.broken_assumptions.picture(world=population, share=proportion).panels[1]
    assert list(panel.x.ticks.values()) == ["GNB", "GNB2", "LR"]
    maxima = [mark.segments[..., 1].max() for mark in panel.marks if mark.kind == "area"]
    return [read_heights(panel, "Bayes error")[0][0], *maxima]


@pytest.mark.parametrize(
    ("population", "percent"),
    [
        ("shared variances", [3.5, 3.5, 12.6, 9.9]),
        ("conditional independence", [4.3, 22.7, 22.7, 4.3]),
        ("both, example 1", [0.6, 6.1, 11.4, 0.9]),
        ("both, example 2", [5.6, 12.0, 30.9, 21.4]),
    ],
)
def test_all_tie_until_the_assumptions_break(population, percent):
    assert np.ptp(read_bars(population, 0)) < 0.01
    assert read_bars(population, 1) == approx(percent, abs=0.051)


def test_only_gnb_bends_and_only_lr_uses_the_second_feature():
    plane = explore.broken_assumptions.picture(share=1).panels[0]
    widths = {name: np.ptp(get_drawn_data(plane, name)[0]) for name in ("GNB", "GNB2", "LR")}
    assert widths["GNB"] > 1 and max(widths["GNB2"], widths["LR"]) < 1e-6
    plane = explore.broken_assumptions.picture(world="conditional independence", share=1).panels[0]
    assert get_drawn_data(plane, "GNB")[0] == approx(0.75) and get_drawn_data(plane, "GNB2")[
        0
    ] == approx(0.75)
    x1, x2 = get_drawn_data(plane, "LR")
    assert x1 - 0.9 * x2 == approx(0.75)


@pytest.mark.parametrize("seed", COSTLY_SEEDS)
def test_gnb2_leads_at_20_and_lr_halves_its_error_at_640(seed):
    curves, points = explore.crossing_curves.picture(seed=seed).panels
    (sizes,), _ = get_drawn_data(curves, "LR")
    gnb2, lr = (dict(zip(sizes, h, strict=True)) for h in read_heights(curves, "GNB2", "LR"))
    assert [gnb2[20], lr[20]] == approx([22, 29], abs=1.5)
    assert gnb2[60] < lr[60] and gnb2[120] > lr[120]
    assert lr[640] / gnb2[640] == approx(0.5, abs=0.03)
    limits = [h[0] for h in read_heights(curves, "GNB2 at N = ∞", "LR at N = ∞")]
    assert limits == approx([20.6, 9.8], abs=0.051)
    across, up = get_drawn_data(points, "one training set")
    assert np.mean(across < up) > 0.9 and up.std() > 1.5 * across.std()
    across, up = get_drawn_data(
        explore.crossing_curves.picture(N=640, seed=seed).panels[1], "one training set"
    )
    assert (up < across).all()

    gnb2, lr = read_heights(
        explore.crossing_curves.picture(lam=10, seed=seed).panels[0], "GNB2", "LR"
    )
    assert lr[1] - gnb2[1] == approx(1, abs=0.7) and lr[-1] == approx(17, abs=0.7)


def test_lr_needs_examples_in_proportion_to_d_and_gnb2_far_fewer():
    needs = []
    for seed in COSTLY_SEEDS:
        curves, cost = explore.many_features.picture(d=64, seed=seed).panels
        (d,), _ = get_drawn_data(cost, "LR")
        needs.append(np.array(read_heights(cost, "GNB2", "LR"))[:, np.isin(d, [16, 32, 64])])
        for name, needed in zip(("GNB2", "LR"), needs[-1][:, -1], strict=True):
            (sizes,), (worst,) = get_drawn_data(curves, name)
            assert np.array_equal(worst < 1, sizes > needed)
        assert sizes[worst.argmax()] in (128, 256) and worst[0] < worst.max() / 4
    gnb2, lr = np.median(needs, axis=0)
    assert lr / [16, 32, 64] == approx(7, abs=1.3) and 3 < lr[2] / lr[0] < 4
    assert gnb2[[0, 2]] == approx([30, 45], abs=5)


def test_with_64_features_samples_stop_being_separable_between_128_and_512():
    population = cl.gaussian_world([np.zeros(64), 2 * np.eye(64)[0]])
    assert (
        estimate_proportion(lambda seed: cl.is_separable(*population.sample(128, seed)), seeds=5)
        == 1
    )
    assert (
        estimate_proportion(lambda seed: cl.is_separable(*population.sample(512, seed)), seeds=5)
        == 0
    )


@pytest.mark.parametrize("seed", COSTLY_SEEDS)
def test_the_curves_cross_on_the_votes_and_lr_has_lower_error_on_the_penguins(seed):
    votes, penguins = explore.real_tables.picture(seed=seed).panels
    (sizes,), _ = get_drawn_data(votes, "naive Bayes")
    bayes, lr = read_heights(votes, "naive Bayes", "LR, λ = 1")
    assert (bayes < lr)[sizes <= 10].all() and (bayes > lr)[sizes >= 25].all()
    assert bayes[1] - bayes[-1] < 3
    bayes, lr = read_heights(penguins, "naive Bayes", "LR, λ = 1")
    assert (lr < bayes + 2).all() and [bayes[-1], lr[-1]] == approx([25, 11], abs=1.5)


def test_lr_weighs_mass_and_bill_depth_so_that_the_species_largely_cancels():
    penguin_rows = cl.dataset("penguins").dropna()
    body = penguin_rows.loc[:, "bill_length_mm":"body_mass_g"]
    body, male = (body - body.mean()) / body.std(), penguin_rows["sex"] == "male"
    male_gap, gentoo_gap = (
        (body[group].mean() - body[~group].mean()).to_numpy()
        for group in (male, penguin_rows["species"] == "Gentoo")
    )
    depth, mass = 1, 3
    assert min(male_gap[depth], male_gap[mass], gentoo_gap[mass], -gentoo_gap[depth]) > 0.5
    assert body[male].corr().iloc[depth, mass] < -0.7 > body[~male].corr().iloc[depth, mass]
    w = LogisticRegression().fit(body, male).coef_[0]
    assert set(np.abs(w).argsort()[-2:]) == {depth, mass}
    assert abs(w @ gentoo_gap) < w[mass] * gentoo_gap[mass] / 4


def test_a_harmless_correlation_leaves_naive_bayes_right_but_too_confident():
    population = cl.gaussian_world([[0, 0], [1.5, 1.5]], rho=0.9)
    assert population.linear_error(population.fit_gnb2_limit()) == approx(
        stats.norm.cdf(-1.5 / np.sqrt(3.8))
    )
    assert population.fit_gnb2_limit().w == approx(1.9 * population.fit_logistic_limit().w)


def test_a_normal_density_on_a_boolean_feature_can_shift_the_boundary():
    x, y = np.repeat([0, 1, 0, 1], [76, 4, 18, 2]), np.repeat([0, 1], [80, 20])
    assert np.mean(cl.fit_gaussian_nb(x, y).predict(x) != y) == approx(0.22)
    assert np.mean(cl.fit_logistic(x, y).predict(x) != y) == approx(0.20)


@pytest.mark.parametrize("sample", ["separable", "overlapping"])
@pytest.mark.parametrize("lam", [0, 0.3, 10])
def test_the_model_answer_agrees_with_its_explorer_and_each_mistake_does_not(lam, sample):
    def get_feedback(function):
        return explore.runaway_weights.picture(function, lam=lam, sample=sample).feedback

    exercise = EXERCISES["train_logistic"]
    assert "agrees" in get_feedback(exercise.solution)
    assert "agrees" in get_feedback(exercise.alternative)
    mistakes = list(exercise.mistakes.values())
    for mistake in mistakes if lam else mistakes[:1]:  # most concern the penalty
        assert "agrees" not in get_feedback(mistake)


def test_the_model_answers_equal_the_library():
    X, y = cl.gaussian_world([[0, 1], [2, 0]], [1, 2], prior=0.3).sample(50, seed=0)
    naive_bayes = cl.fit_gaussian_nb(X, y, shared_variance=True).to_logistic()
    assert EXERCISES["gnb2_weights"].solution(X, y) == approx([naive_bayes.w0, *naive_bayes.w])
    reference = LogisticRegression(alpha=2, tol=1e-10).fit(X, y)
    w = EXERCISES["train_logistic"].solution(X, y, 2, 0.02, 2000)
    assert w == approx([*reference.intercept_, *reference.coef_[0]], abs=1e-5)


def test_an_image_has_row_0_on_top_and_clips_its_values():
    panel = Panel("", Axis("", 0, 3), Axis("", 0, 2))
    panel.image((0, 3), (0, 2), [[1, 0.5, 0], [-1, 0, 7]], style.Style("#000000"))
    figure = draw_full_figure(Picture([panel], ""))
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1, :, 0]
    centres = [(x + 0.5, y) for y in (1.5, 0.5) for x in range(3)]
    columns, rows = figure.axes[0].transData.transform(centres).astype(int).T
    assert pixels[rows, columns] == approx([0, 127, 255, 255, 255, 0], abs=1)
    for values in ([1, 2], [[np.nan]]):
        with pytest.raises(ValueError, match="2-D array without NaN"):
            panel.image((0, 3), (0, 2), values, style.DATA)


def read_images(panel):
    return np.array([mark.content for mark in panel.marks if mark.kind == "image"])


@pytest.mark.parametrize("digits", ["2 and 3", "0 and 1"])
def test_sampled_digits_have_the_class_means_but_more_gaps_and_isolated_pixels(digits):
    table = cl.dataset(f"optdigits_{digits[0]}_{digits[-1]}")
    X, y = table.drop(columns="label") >= 8, table["label"]
    reference = ReferenceBernoulliNB().fit(X, y)
    assert reference.score(X, y) > 0.97
    theta = np.exp(reference.feature_log_prob_).reshape(2, 8, 8)
    pictures = [explore.sampled_digits.picture(digits=digits, seed=seed) for seed in range(20)]
    assert read_images(pictures[0].panels[0]) == approx(theta)
    # The axes are seed, class, column, real or sampled, and the two of an image.
    images = np.reshape([read_images(p.panels[1]) for p in pictures], (20, 2, 4, 2, 8, 8))
    assert np.abs(images[:, :, :, 1].mean(axis=(0, 2)) - theta).mean() < 0.04
    components = np.reshape([ndimage.label(i)[1] for i in images.reshape(-1, 8, 8)], (20, 8, 2))
    real_counts, sampled_counts = components.sum(axis=1).T
    assert np.mean(sampled_counts > real_counts) > 0.75


def test_the_digit_weights_start_alike_and_lr_then_concentrates_them():
    def read_weights(N, seed):
        picture = explore.digit_weights.picture(N=N, seed=seed)
        weights = [np.diff(read_images(panel), axis=0).ravel() for panel in picture.panels]
        return np.array(weights), list(map(float, re.findall(r"([\d.]+)%", picture.readout)))

    def claims(seed):
        (early, _), (late, (bayes_error, lr_error)) = (read_weights(N, seed) for N in (10, 640))
        bayes_count, lr_count = np.abs(late).sum(axis=1) ** 2 / (late**2).sum(axis=1)
        is_alike = np.corrcoef(early)[0, 1] > max(0.95, np.corrcoef(late)[0, 1])
        return is_alike and lr_count < bayes_count and lr_error < bayes_error

    assert estimate_proportion(claims, seeds=20) > 0.75
    mean_difference = np.diff(read_images(explore.sampled_digits.picture().panels[0]), axis=0)
    for weights in read_weights(640, 0)[0]:
        assert np.corrcoef(weights, mean_difference.ravel())[0, 1] > 0.8


def test_distant_examples_move_lr_only_if_they_are_on_the_wrong_side():
    def read_weights(**state):
        readout = explore.edit_classes.picture(**state).readout
        numbers = re.findall(r"-?\d+\.\d+", readout.replace("−", "-"))
        return np.array(numbers, dtype=float).reshape(2, 2)

    assert "naive Bayes 2, logistic regression 0" in explore.edit_classes.picture().readout
    distant, mislabelled = explore.WITH_DISTANT_EXAMPLES, explore.WITH_WRONG_LABEL
    bayes_change, lr_change = np.abs(read_weights(points=distant) - read_weights()).max(axis=1)
    assert bayes_change > 0.2 and lr_change < 0.011
    assert np.abs(read_weights(points=mislabelled) - read_weights()).max(axis=1).min() > 1
    picture = explore.edit_classes.picture(points=distant, variances="one per class")
    x1, x2 = (values[0] for values in get_drawn_data(picture.panels[0], "naive Bayes"))
    assert np.abs(np.polyval(np.polyfit(x2, x1, 1), x2) - x1).max() > 0.1


def test_the_sonar_skeleton_and_its_model_answer_give_the_stated_errors(capsys):
    exercise = EXERCISES["sonar_comparison"]
    skeleton, answer = (
        re.search(r"(?s)```python\n(.*?)```", inspect.cleandoc(text))[1]
        for text in (exercise.statement, exercise.explanation)
    )
    names = ["gnb2_weights", "train_logistic", "learning_curve"]
    namespace = {"np": np, "cl": cl} | {name: EXERCISES[name].solution for name in names}
    exec(skeleton.partition("def fit_lr")[0], namespace)
    exec(answer, namespace | {"plt": MagicMock()})
    *errors, correlation = map(float, re.findall(r"0\.\d+", capsys.readouterr().out))
    gnb2, lr = np.reshape(errors, (2, -1))
    explanation = " ".join(exercise.explanation.split())
    assert f"{gnb2[0]} for GNB2 and {lr[0]} for LR" in explanation
    assert f"it is {gnb2[-1]} and {lr[-1]}." in explanation
    assert f"correlation of {correlation:.2f}." in explanation
    curves = cl.learning_curves(*(namespace[name] for name in ("X", "y", "sizes")), lam=1)
    assert (lr < gnb2).all() and (curves.logistic < curves.naive_bayes).all()
    assert [gnb2, lr] == approx(np.array([curves.naive_bayes, curves.logistic]), abs=0.05)


def test_a_repeated_feature_counts_twice_in_naive_bayes_and_once_in_lr():
    X, y = cl.gaussian_world([[0, 0], [1, 1]]).sample(60, seed=0)
    repeated = X[:, [0, 1, 1]]
    fit_gnb2, fit_lr = (EXERCISES[name].solution for name in ("gnb2_weights", "train_logistic"))
    assert fit_gnb2(repeated, y)[1:] == approx(fit_gnb2(X, y)[[1, 2, 2]])
    w0, w1, w2 = fit_lr(X, y, 0, 0.02, 1000)
    assert fit_lr(repeated, y, 0, 0.02, 1000) == approx([w0, w1, w2 / 2, w2 / 2])
