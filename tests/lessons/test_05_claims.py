"""What lesson 05 says of its explorers, checked on what they draw."""

import itertools

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_score

import course_lib as cl
from course_lib.core.complexity import compute_description_length, separate_labellings
from course_lib.figures import bias_variance as explore
from course_lib.figures.sine_data import RANDOM, sample_examples
from course_tools.assignment import load_assignment
from tests.support import estimate_proportion, get_drawn_data

EXERCISES = load_assignment("05").exercises


def read_curves(explorer, **state):
    panel = explorer.picture(**state).panels[1]
    return {label: get_drawn_data(panel, label)[1][0] for label in ("bias²", "variance", "total")}


def test_the_biased_estimator_has_lower_mse():
    assert "= 1.25" in explore.four_targets.picture(bias=1, spread=0.5).readout
    assert "= 2.25" in explore.four_targets.picture(bias=0, spread=1.5).readout


@pytest.mark.parametrize("order", [1, 12])
def test_the_drawn_curves_match_a_plain_polyfit_simulation(order):
    x, grid = np.linspace(-1, 1, 17), np.linspace(-1, 1, 101)
    y = np.sin(np.pi * x)[:, None] + np.random.default_rng(0).normal(0, 0.3, (17, 20_000))
    fits = np.vander(grid, order + 1) @ np.polyfit(x, y, order)
    shown = read_curves(explore.against_order)
    bias2 = np.mean((fits.mean(axis=1) - np.sin(np.pi * grid)) ** 2)
    assert shown["bias²"][order] == approx(bias2, abs=1e-3)
    assert shown["variance"][order] == approx(fits.var(axis=1).mean(), rel=0.03)
    assert shown["total"] == approx(0.09 + shown["bias²"] + shown["variance"])


def test_more_data_reduces_variance_but_not_the_bias_of_a_line():
    few, many = read_curves(explore.against_order), read_curves(explore.against_order, N=257)
    assert (many["variance"] < few["variance"] / 10).all()
    assert [few["bias²"][1], many["bias²"][1]] == approx([0.2, 0.2], abs=0.015)
    assert (read_curves(explore.against_order, sigma=0)["variance"] == 0).all()


def test_bias_vanishes_at_zero_and_variance_peaks_between_the_last_inputs():
    assert "bias² 0.000" in explore.at_one_input.picture(x0=0).readout
    x, total = get_drawn_data(explore.at_one_input.picture(order=12).panels[1], "total")
    assert 0.875 < abs(x[0, total.argmax()]) < 1
    assert total.min() > 0.09


def test_by_order_3_little_bias_is_left_anywhere():
    def compute_max_error(order):
        return get_drawn_data(
            explore.at_one_input.picture(order=order, sigma=0).panels[1], "total"
        )[1].max()

    assert compute_max_error(3) < compute_max_error(1) / 30


def test_the_best_order_is_3_and_rises_to_5_with_more_data_or_less_noise():
    start, many = read_curves(explore.against_order), read_curves(explore.against_order, N=257)
    assert start["total"].argmin() == 3 and start["total"][3] == approx(0.114, abs=5e-4)
    assert (
        many["total"].argmin()
        == read_curves(explore.against_order, sigma=0.05)["total"].argmin()
        == 5
    )
    assert start["bias²"][2] == approx(start["bias²"][1]) and start["total"][2] > start["total"][1]
    assert many["total"][12] - many["total"][5] == approx(0.003, abs=5e-4)
    assert start["total"][12] / start["total"][3] == approx(2, abs=0.15)


def test_ridge_halves_the_error_and_noisier_data_need_more_of_it():
    total = read_curves(explore.against_lambda)["total"]
    assert explore.LAMBDAS[total.argmin()] == 0.01
    assert [total[0], total.min()] == approx([0.241, 0.121], abs=5e-4)
    assert read_curves(explore.against_lambda, sigma=0.5)["total"].argmin() > total.argmin()


def test_a_large_penalty_flattens_the_fit_and_more_examples_need_a_larger_one():
    few, many = (
        np.ptp(
            get_drawn_data(explore.against_lambda.picture(lam=100, N=N).panels[0], "mean fit")[1]
        )
        for N in (17, 257)
    )
    assert few < 0.2 < many


def test_random_inputs_match_a_plain_polyfit_simulation():
    rng = np.random.default_rng(0)
    grid = np.linspace(-1, 1, 101)
    inputs = rng.uniform(-1, 1, (2000, 33))
    targets = np.sin(np.pi * inputs) + rng.normal(0, 0.3, inputs.shape)
    fits = np.array(
        [np.polyval(np.polyfit(x, y, 1), grid) for x, y in zip(inputs, targets, strict=True)]
    )
    shown = [read_curves(explore.against_order, N=33, inputs=RANDOM, seed=s) for s in range(10)]
    bias2 = np.mean((fits.mean(axis=0) - np.sin(np.pi * grid)) ** 2)
    assert np.mean([curves["bias²"][1] for curves in shown]) == approx(bias2, rel=0.02)
    variances = np.mean([curves["variance"][:2] for curves in shown], axis=0)
    assert variances == approx([(0.09 + 0.5) / 33, fits.var(axis=0).mean()], rel=0.1)


def test_random_inputs_add_variance_without_noise_and_matter_little_with_large_N():
    assert read_curves(explore.against_order, sigma=0, inputs=RANDOM)["variance"][1] > 0.02
    few, many = (read_curves(explore.against_order, N=N) for N in (17, 257))
    for seed in range(5):
        curves = read_curves(explore.against_order, inputs=RANDOM, seed=seed)
        assert curves["variance"][6] > few["variance"][12] and len(curves["bias²"]) < 8
        curves = read_curves(explore.against_order, N=257, inputs=RANDOM, seed=seed)
        assert curves["total"] == approx(many["total"], abs=0.01)


def test_two_training_sets_overestimate_bias_and_underestimate_variance():
    def compute_differences(M, seed):
        return [
            (get_drawn_data(panel, "simulated")[1] - get_drawn_data(panel, "exact")[1])[0]
            for panel in explore.simulation.picture(M=M, seed=seed).panels
        ]

    assert estimate_proportion(lambda seed: compute_differences(2, seed)[0][12] > 0.01) > 0.9
    assert estimate_proportion(lambda seed: compute_differences(2, seed)[1][12] < 0) > 0.75
    assert estimate_proportion(lambda s: np.abs(compute_differences(200, s)).max() < 0.03, 10) > 0.8


def read_errors(**state):
    """Return the training, validation and cross-validation curves."""
    panel = explore.choosing_a_model.picture(**state).panels[1]
    labels = ("training", "validation", "cross-validation")
    return np.array([get_drawn_data(panel, label)[1][0] for label in labels])


def test_the_first_picture_of_cross_validation_shows_it_working_for_most_seeds():
    training, validation, estimate = np.stack([read_errors(seed=s) for s in range(40)], axis=1)
    selected = estimate.argmin(axis=1)
    assert (training.argmin(axis=1) == 12).all()
    assert np.mean((selected >= 3) & (selected <= 7)) > 0.8
    assert np.mean(validation[range(40), selected] < 1.25 * validation.min(axis=1)) > 0.9
    assert np.mean(np.abs(np.log(estimate / validation)).max(axis=1) < np.log(2)) > 0.75
    assert np.mean(estimate.max(axis=1) < explore.choosing_a_model.picture().panels[1].y.high) > 0.9


def test_high_orders_overfit_20_examples_and_all_errors_approach_the_noise_with_320():
    def is_overfitting(seed):
        errors = read_errors(N=20, seed=seed)
        return list(errors[:, 10] > errors[:, 3]) == [False, True, True]

    assert estimate_proportion(is_overfitting, 20) > 0.9
    assert (
        estimate_proportion(
            lambda s: np.abs(read_errors(N=320, seed=s)[:, 3:] - 0.09).max() < 0.03, 20
        )
        > 0.9
    )


def test_cross_validation_usually_selects_a_penalty_from_a_thousandth_to_a_tenth():
    lams = [0, 0.001, 0.01, 0.1, 1, 10]

    def select_penalty(seed):
        x, y = sample_examples(30, 0.3, seed)
        return lams[np.argmin([cl.cross_validation_error(x, y, [12], lam, 10) for lam in lams])]

    assert estimate_proportion(lambda seed: 0.001 <= select_penalty(seed) <= 0.1, 20) > 0.75


def test_the_model_answer_of_kfold_error_equals_scikit_learn_with_unequal_folds():
    x, y = sample_examples(11, 0.3, 0)
    fold = np.arange(11) % 3
    scores = cross_val_score(
        DummyRegressor(), x, y, cv=PredefinedSplit(fold), scoring="neg_mean_squared_error"
    )
    assert EXERCISES["kfold_error"].solution(x, y, fold, 0) == approx(-scores.mean())


def test_cross_validation_selects_a_lower_order_on_24_cars_than_on_all():
    def select_order(N, seed):
        panel = explore.cars.picture(N=N, seed=seed).panels[1]
        return get_drawn_data(panel, "cross-validation")[1].argmin()

    assert estimate_proportion(lambda seed: select_order(24, seed) <= 3) > 0.75
    assert estimate_proportion(lambda s: select_order(24, s) < select_order(392, s), 20) > 0.75


def test_with_24_cars_order_7_usually_leaves_the_chart_and_the_parabola_does_not():
    def fit(order, seed=0, N=24):
        return get_drawn_data(
            explore.cars.picture(order=order, N=N, seed=seed).panels[0], "order k"
        )[1][0]

    assert estimate_proportion(lambda seed: np.abs(fit(7, seed) - 25).max() > 25) > 0.75
    assert estimate_proportion(lambda seed: np.abs(fit(2, seed) - 25).max() < 25) > 0.75
    high_order, parabola = fit(7, N=392), fit(2, N=392)
    assert np.abs(high_order - parabola).argmax() == 0
    assert high_order[0] < high_order[10] - 3 and parabola[0] > parabola[10]


def test_the_lead_of_order_7_on_the_cars_is_within_its_standard_error():
    cars = cl.dataset("auto_mpg").dropna()
    x, y = cars["horsepower"].to_numpy() / 100 - 1.4, cars["mpg"].to_numpy()

    def compute_squared_residuals(order):
        fits = (np.polyfit(np.delete(x, t), np.delete(y, t), order) for t in range(len(x)))
        return (y - [np.polyval(w, at) for w, at in zip(fits, x, strict=True)]) ** 2

    lead = compute_squared_residuals(2) - compute_squared_residuals(7)
    assert [lead.mean(), lead.std(ddof=1) / np.sqrt(len(x))] == approx([0.4, 0.6], abs=0.05)


def test_cars_of_equal_horsepower_vary_by_about_16():
    groups = cl.dataset("auto_mpg").dropna().groupby("horsepower")["mpg"]
    freedom = groups.size() - 1
    assert (groups.var() * freedom).sum() / freedom.sum() == approx(16, abs=0.5)


def test_weight_predicts_fuel_economy_slightly_better_than_horsepower():
    cars = cl.dataset("auto_mpg").dropna()
    y = cars["mpg"].to_numpy()

    def compute_errors(x, seed):
        fold = np.random.default_rng(seed).permutation(len(y)) % 10
        return np.array([EXERCISES["kfold_error"].solution(x, y, fold, k) for k in (2, 3, 4)])

    for seed in range(10):
        weight_errors = compute_errors(cars["weight"].to_numpy() / 1000, seed)
        horsepower_errors = compute_errors(cars["horsepower"].to_numpy() / 100, seed)
        assert (np.floor(weight_errors) == 17).all() and (np.floor(horsepower_errors) == 19).all()


@pytest.mark.parametrize(
    ("position", "expected"),
    [(0.5, [[0, 1, 1, 0], [1, 0, 0, 1]]), (0, [[0, 0, 0, 1], [1, 1, 1, 0]])],
)
def test_no_line_separates_opposite_corners_or_an_interior_point(position, expected):
    picture = explore.shattering.picture(x1=position, x2=position, point_count=4)
    result = separate_labellings(picture.panels[0].marks[0].segments[0])
    assert sorted(result.labellings[~result.is_separable].tolist()) == expected


@pytest.mark.parametrize("point_count", [3, 4])
def test_lines_shatter_three_points_unless_collinear_and_never_four(point_count):
    for x1, x2 in itertools.product(explore.shattering.controls["x1"].stops, repeat=2):
        picture = explore.shattering.picture(x1=x1, x2=x2, point_count=point_count)
        X = picture.panels[0].marks[0].segments[0]
        result = separate_labellings(X)
        expected = [True, *(cl.is_separable(X, y) for y in result.labellings[1:-1]), True]
        assert list(result.is_separable) == expected
        predictions = result.w0[:, None] + result.w @ X.T > 0
        assert list((predictions == result.labellings).all(axis=1)) == expected
        is_shattered = point_count == 3 and np.linalg.matrix_rank(X - X[0]) == 2
        assert ("Lines shatter" in picture.readout) == is_shattered
        assert is_shattered or expected.count(False) >= 2


def test_points_in_general_position_have_as_many_separable_labellings_as_cover_counted():
    for N in range(1, 9):
        X = np.random.default_rng(N).normal(size=(N, 2))
        assert separate_labellings(X).is_separable.sum() == N**2 - N + 2
    assert separate_labellings([[1, 1], [1, 1]]).is_separable.tolist() == [True, False, False, True]


def test_the_residuals_cost_the_bits_of_their_rounded_gaussian_probabilities():
    x, y = sample_examples(40, 0.3, 0)
    residuals = y - np.polyval(np.polyfit(x, y, 3), x)
    low, high = stats.norm.cdf([residuals - 0.005, residuals + 0.005], scale=residuals.std())
    length = compute_description_length(x, y, [3], 0.01)
    assert length.data_bits == approx([-np.log2(high - low).sum()], abs=0.01)
    assert length.total_bits == approx(length.data_bits + 2 * np.log2(40))


def test_the_complexity_measures_reject_invalid_arguments():
    for shape in [(3, 3), (13, 2)]:
        with pytest.raises(ValueError, match="X must have shape"):
            separate_labellings(np.ones(shape))
    with pytest.raises(cl.NoAnswer, match="precision must be at most"):
        compute_description_length([0, 1, 2], [0, 1, 2], [1], 0.1)


def test_the_shortest_message_usually_has_an_order_from_3_to_5():
    def has_expected_order(seed):
        return explore.description_length.picture(seed=seed).readout.endswith((" 3.", " 4.", " 5."))

    assert estimate_proportion(has_expected_order) > 0.8


@pytest.mark.parametrize(
    ("explorer", "name", "state"),
    [
        (explore.families, "simulate_fits", {"order": 0, "N": 9}),
        (explore.families, "simulate_fits", {"order": 8, "N": 9, "inputs": RANDOM}),
        (explore.families, "simulate_fits", {"order": 12, "inputs": RANDOM}),
        (explore.families, "simulate_fits", {"order": 12, "N": 257, "sigma": 0.5}),
        (explore.simulation, "estimate_bias_variance", {"M": 2}),
        (explore.simulation, "estimate_bias_variance", {"M": 200}),
        (explore.choosing_a_model, "kfold_error", {"N": 20, "sigma": 0.2}),
        (explore.choosing_a_model, "kfold_error", {"N": 320, "sigma": 0.5}),
        (explore.cars, "select_order", {"N": 24}),
        (explore.cars, "select_order", {"N": 392}),
    ],
)
def test_the_model_answer_agrees_with_its_explorer_and_a_mistake_does_not(explorer, name, state):
    exercise = EXERCISES[name]
    for seed in range(3):
        assert "agrees" in explorer.picture(exercise.solution, seed=seed, **state).feedback
    first_mistake = next(iter(exercise.mistakes.values()))
    assert "agrees" not in explorer.picture(first_mistake, **state).feedback
