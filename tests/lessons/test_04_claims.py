"""What lesson 04 says of its explorers, checked on what they draw."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from pytest import approx
from scipy import stats

import course_lib as cl
from course_lib.figures import regression as explore
from course_tools.assignment import load_assignment
from tests.support import estimate_proportion, get_drawn_data

EXERCISES = load_assignment("04").exercises


def list_marks(explorer, panel, *labels, **state):
    """The x and y of the first piece of each mark."""
    shown = explorer.picture(**state).panels[panel]
    return [np.array(get_drawn_data(shown, label))[:, 0] for label in labels]


def compute_cubic_distance(explorer, label, **state):
    ((x, h),) = list_marks(explorer, 0, label, **state)
    return np.abs(h - np.polyval([3, 1, -2, 0], x)).max()


@pytest.mark.parametrize("x0, sigma, slope", [(0, 0.5, 0.8), (3, 0.3, 0.8), (2, 0.8, 0)])
def test_the_density_is_centred_on_the_line_and_sigma_alone_sets_its_width(x0, sigma, slope):
    state = {"x0": x0, "sigma": sigma, "slope": slope}
    ((y, density),) = list_marks(explore.around_the_line, 1, "p(y | x)", **state)
    assert density == approx(stats.norm.pdf(y, 1 + slope * x0, sigma))
    ((x, y),) = list_marks(explore.around_the_line, 0, "data", **state)
    assert stats.kstest(y - 1 - slope * x, stats.norm(0, sigma).cdf).pvalue > 0.01
    edges, maxima = get_drawn_data(
        explore.around_the_line.picture(**state).panels[1], "500 targets there"
    )
    assert np.ptp(edges, axis=1) @ maxima[:, 1] == approx(1)
    assert np.average(edges.mean(axis=1), weights=maxima[:, 1]) == approx(1 + slope * x0, abs=0.1)


@pytest.mark.parametrize("sigma", [0.3, 2.0])
def test_the_likelihood_peaks_where_the_sse_is_least_whatever_sigma_is_assumed(sigma):
    ((x, y),) = list_marks(explore.by_hand, 0, "data")
    labels = "squared error SSE", "log-likelihood L", "your line"
    (slopes, sse), (_, L), (_, yours) = list_marks(explore.by_hand, 1, *labels, sigma=sigma, w1=0.5)
    lines = 2 + slopes[:, None] * x
    assert sse == approx(((y - lines) ** 2).sum(axis=1))
    assert stats.norm.logpdf(y, lines, sigma).sum(axis=1) == approx(L)
    assert L.argmax() == sse.argmin()
    ((at, heights),) = list_marks(explore.by_hand, 1, "minimum and maximum", sigma=sigma)
    assert at == approx(slopes[sse.argmin()]) and heights == approx([sse.min(), L.max()])
    assert yours == approx([np.interp(0.5, slopes, sse), np.interp(0.5, slopes, L)])


def test_the_drawn_likelihood_has_the_slope_that_the_lesson_derives():
    ((x, y),) = list_marks(explore.by_hand, 0, "data")
    ((slopes, L),) = list_marks(explore.by_hand, 1, "log-likelihood L")
    derived = (y - 2 - slopes[:, None] * x) @ x / 0.5**2
    assert np.gradient(L, slopes, edge_order=2) == approx(derived)


def test_lowering_the_intercept_raises_the_best_slope_so_one_pass_is_rarely_enough():
    high, low = (list_marks(explore.by_hand, 1, "squared error SSE", w0=w0)[0][1] for w0 in (2, 1))
    assert low.argmin() > high.argmin()

    def compute_shortfall(seed):
        ((x, y),) = list_marks(explore.by_hand, 0, "data", seed=seed)
        slope = x @ (y - 2) / (x @ x)
        return np.var(y - slope * x) > 1.1 * np.var(y - np.polyfit(x, y, 1)[0] * x)

    assert estimate_proportion(compute_shortfall) > 0.75


def test_the_sse_never_rises_with_the_order_until_order_8_passes_through_nine_points():
    ((x, y),) = list_marks(explore.polynomial, 0, "data")
    residuals = [list_marks(explore.polynomial, 1, "residuals", order=k)[0][1] for k in range(9)]
    assert residuals[3] == approx(y - Polynomial.fit(x, y, 3)(x))
    assert (np.diff(np.square(residuals).sum(axis=1)) <= 0).all()
    assert residuals[8] == approx(0, abs=1e-9)
    assert "needs 10 distinct inputs" in explore.polynomial.picture(order=9).readout


def test_order_8_usually_has_large_weights_and_error_unless_N_is_large():
    def difference(seed, order=8, N=9):
        return compute_cubic_distance(explore.polynomial, "fit h", order=order, N=N, seed=seed)

    def read_largest_weight(seed):
        ((x, h),) = list_marks(explore.polynomial, 0, "fit h", order=8, seed=seed)
        return np.abs(np.polyfit(x, h, 8)).max()

    assert estimate_proportion(lambda seed: difference(seed) > difference(seed, order=3)) > 0.9
    assert estimate_proportion(lambda seed: difference(seed) > difference(seed, N=129)) > 0.9
    assert estimate_proportion(lambda seed: read_largest_weight(seed) > 15) > 0.8


def test_order_2_has_patterned_residuals_and_order_3_only_noise():
    def compute_residual_pattern(order, seed):
        ((x, e),) = list_marks(explore.polynomial, 1, "residuals", order=order, N=129, seed=seed)
        return np.corrcoef(e[1:], e[:-1])[0, 1]

    assert (
        estimate_proportion(
            lambda seed: (
                compute_residual_pattern(2, seed) > 0.5
                and abs(compute_residual_pattern(3, seed)) < 0.25
            )
        )
        > 0.9
    )
    assert compute_cubic_distance(explore.polynomial, "fit h", order=3, sigma=0) < 1e-9


def read_descent_errors(**state):
    (_, sse), (_, least) = list_marks(explore.descent, 1, "descent", "minimum", **state)
    return sse - least[0]


def test_descent_is_slow_then_oscillates_and_diverges_beyond_0_028():
    def count_reversals(eta):
        ((_, slopes),) = list_marks(explore.descent, 0, "descent", eta=eta)
        return np.count_nonzero(np.diff(np.sign(np.diff(slopes))))

    assert count_reversals(0.004) <= 1 and count_reversals(0.026) > 30
    assert read_descent_errors(eta=0.02)[-1] < 0.01 < 1 < read_descent_errors(eta=0.004)[-1]
    assert (np.diff(read_descent_errors(eta=0.028)) < 0).all()
    assert (np.diff(read_descent_errors(eta=0.03)) > 0).all()
    assert "above the limit of 0.0281" in explore.descent.picture(eta=0.03).readout


def test_twice_the_points_about_halve_the_limit_and_centring_cures_it():
    limit = 1 / np.linalg.norm(np.vander(np.linspace(0, 3, 17), 2), 2) ** 2
    assert limit / 0.0281 == approx(0.5, abs=0.05)
    assert f"limit of {limit:.4f}" in explore.descent.picture(N=17).readout
    assert "diverged" in explore.descent.picture(eta=0.02, N=17).readout
    state = {"eta": 0.02, "N": 17, "inputs": "centred"}
    path, best = list_marks(explore.descent, 0, "descent", "least squares", **state)
    assert path[:, -1] == approx(best[:, 0])
    assert np.linspace(0, 3, 17).std() == approx(1, abs=0.1)
    assert np.hypot(*np.diff(path)).sum() == approx(np.hypot(*(path - best)[:, 0]), rel=0.01)


def test_contours_have_equal_sse_around_the_least_squares_solution():
    ((x, y),) = list_marks(explore.by_hand, 0, "data")
    sse_panel = explore.descent.picture().panels[0]
    assert np.ravel(get_drawn_data(sse_panel, "least squares")) == approx(np.polyfit(x, y, 1)[::-1])
    sse = ((y - sse_panel.marks[0].segments @ np.array([x**0, x])) ** 2).sum(axis=-1)
    assert sse.min(axis=1) == approx(sse.max(axis=1), rel=0.05)


def read_final_frequency(**state):
    return list_marks(explore.local_optimum, 1, "end", **state)[0][0, 0]


@pytest.mark.parametrize("start", explore.local_optimum.controls["start"].stops)
def test_only_starts_within_about_1_of_the_true_frequency_reach_it(start):
    proportion = estimate_proportion(
        lambda seed: abs(read_final_frequency(start=start, seed=seed) - 3) < 0.1, seeds=8
    )
    if abs(start - 3) != 1:  # these two sit on the ridges
        assert proportion == (abs(start - 3) < 1)


@pytest.mark.parametrize("N", [33, 129])
def test_from_6_descent_converges_to_a_local_minimum_for_every_N(N):
    def is_trapped(seed):
        (w, error), (end, height) = list_marks(
            explore.local_optimum, 1, "error", "end", N=N, seed=seed
        )
        return error.min() + 0.5 < height[0] < error[np.abs(w - end) < 0.11].min() + 0.002

    assert estimate_proportion(is_trapped, seeds=20) > 0.8


def read_weight_paths(**state):
    panel = explore.ridge.picture(**state).panels[1]
    return (
        np.sinh(np.vstack([get_drawn_data(panel, "w₀")[1], get_drawn_data(panel, "w₁ to w₈")[1]]))
        / 2
    )


def test_the_paths_solve_the_ridge_equations_and_lambda_stands_for_its_prior():
    (x, y), (grid, h) = list_marks(explore.ridge, 0, "data", "ridge", lam=0.01)
    D, P = np.vander(x, 9, increasing=True), np.diag([0] + [1] * 8)
    exact = np.transpose([np.linalg.solve(D.T @ D + lam * P, D.T @ y) for lam in explore.LAMBDAS])
    assert read_weight_paths() == approx(exact, abs=1e-6)
    assert h == approx(Polynomial(exact[:, explore.LAMBDAS.index(0.01)])(grid))
    assert (np.diff(((y[:, None] - D @ exact) ** 2).sum(axis=0)) > 0).all()
    assert (np.diff((exact[1:] ** 2).sum(axis=0)) < 0).all()
    assert "τ = σ/√λ = 3." in explore.ridge.picture(lam=0.01).readout
    assert list_marks(explore.ridge, 0, "ridge", lam=1000)[0][1] == approx(y.mean(), abs=0.02)


def test_a_small_penalty_usually_helps_a_single_weight_may_grow_and_data_dominate_the_prior():
    def difference(seed, lam, N=9):
        return compute_cubic_distance(explore.ridge, "ridge", lam=lam, N=N, seed=seed)

    assert (
        estimate_proportion(lambda seed: difference(seed, 0.01) < 0.7 * difference(seed, 0)) > 0.75
    )
    assert (
        estimate_proportion(lambda seed: difference(seed, 1, N=129) < difference(seed, 1), seeds=20)
        > 0.9
    )
    assert (
        estimate_proportion(lambda s: np.diff(abs(read_weight_paths(seed=s)[1:])).max() > 0.1, 20)
        > 0.9
    )


def read_outlier_fit(**state):
    ((x, h),) = list_marks(explore.outlier, 0, "after", **state)
    return np.polyfit(x, h, 1)


def test_the_squared_and_relative_errors_pick_one_line_that_follows_the_outlier():
    still, near, far = (read_outlier_fit(shift=shift) for shift in (0, -3, -6))
    assert far - still == approx(2 * (near - still)) and far[0] < still[0] - 0.6
    assert read_outlier_fit(shift=-6, measure="relative squared") == approx(far)
    assert read_outlier_fit(shift=-6, x0=1.5) - still == approx([0, -6 / 17])


def test_under_absolute_error_it_does_not_matter_how_far_the_outlier_goes():
    def stays_bounded(seed):
        near, far = (read_outlier_fit(shift=s, measure="absolute", seed=seed) for s in (-3, -6))
        return np.allclose(near, far)

    def compute_slope_change(measure, seed):
        still, far = (read_outlier_fit(shift=s, measure=measure, seed=seed) for s in (0, -6))
        return abs(far[0] - still[0])

    assert estimate_proportion(stays_bounded, seeds=20) > 0.75
    assert (
        estimate_proportion(
            lambda s: compute_slope_change("absolute", s) < compute_slope_change("squared", s) / 3,
            20,
        )
        > 0.75
    )


@pytest.mark.parametrize("measure", ["squared", "relative squared", "absolute"])
def test_the_drawn_line_is_at_the_bottom_of_the_drawn_error_curve(measure):
    ((slopes, errors),) = list_marks(explore.outlier, 1, "after", measure=measure)
    slope = read_outlier_fit(measure=measure)[0]
    assert np.interp(slope, slopes, errors) == approx(errors.min(), rel=0.005)


def test_galtons_children_regress_to_the_mean_with_a_steady_spread():
    (x, y), fit = list_marks(explore.galton, 0, "children", "fit h")
    truth, table = stats.linregress(x, y), cl.dataset("galton")
    assert (len(x), table["family"].nunique()) == (934, 205)
    assert x == approx((table["father"] + 1.08 * table["mother"]).to_numpy() / 2)
    assert np.polyfit(*fit, 1) == approx([truth.slope, truth.intercept])
    assert [truth.slope, truth.rvalue**2] == approx([0.71, 0.25], abs=0.005)
    assert truth.intercept / (1 - truth.slope) == approx(x.mean(), abs=0.2)
    assert truth.intercept + 72 * truth.slope == approx(71, abs=0.25)
    for x0 in explore.galton.controls["x0"].stops:
        assert 2.1 <= round(y[np.abs(x - x0) <= 1].std(), 1) <= 2.5
        ((heights, density),) = list_marks(explore.galton, 1, "fitted p(y | x)", x0=x0)
        mean = truth.intercept + truth.slope * x0
        assert density == approx(stats.norm.pdf(heights, mean, 2.2), abs=0.005)


def test_powerful_cars_are_heavy_and_a_square_fits_almost_as_well_as_the_product():
    cars = cl.dataset("auto_mpg").dropna()
    x1, x2, mpg = cars["weight"] / 1000, cars["horsepower"], cars["mpg"]
    plain, product, square = (
        np.linalg.lstsq(np.column_stack([x1**0, x1, x2, *extra]), mpg)[1][0]
        for extra in ([], [x1 * x2], [x1**2])
    )
    assert x1.corr(x2) > 0.85
    assert product < square < 1.05 * product < plain


def test_the_inverse_is_worthless_at_order_15_where_the_library_is_accurate():
    x = np.linspace(0, 1, 30)
    D, y = np.vander(x, 16, increasing=True), Polynomial(np.ones(16))(x)
    assert np.linalg.cond(D) ** 2 > 1e22
    assert np.abs(np.linalg.inv(D.T @ D) @ D.T @ y - 1).max() > 1
    assert cl.fit_polynomial(x, y, 15).coef == approx(1, abs=1e-3)


def test_the_stability_limit_does_not_depend_on_the_initial_weights():
    for w0, w1 in [(3.5, 3.5), (0, -1.5), (3, 0)]:
        converging, diverging = (
            read_descent_errors(eta=eta, w0=w0, w1=w1) for eta in (0.028, 0.03)
        )
        assert converging[-1] < converging[-2] and diverging[-1] > diverging[-2]


def test_one_distant_input_determines_the_least_absolute_slope():
    ((x, y),) = list_marks(explore.by_hand, 0, "data")
    assert (
        cl.fit_least_absolute(x, y).w[0] > 0.5 > 0.1 > cl.fit_least_absolute([*x[:-1], 30], y).w[0]
    )


def test_moving_the_middle_point_changes_least_squares_far_more_than_ridge():
    points = np.array(explore.edit_regression.controls["points"].start)
    moved = explore.MOVED_POINTS
    before, after = (
        np.array(
            list_marks(explore.edit_regression, 0, "least squares", "ridge", order=7, points=p)
        )
        for p in (points, moved)
    )
    least_squares_change, ridge_change = np.abs(after - before).max(axis=(1, 2))
    assert least_squares_change > 10 * ridge_change
    assert "squares: SSE = 0.000" in explore.edit_regression.picture(order=7).readout


@pytest.mark.parametrize(
    ("explorer", "name", "state"),
    [
        (explore.polynomial, "least_squares", {"order": 8}),
        (explore.polynomial, "least_squares", {"order": 10, "N": 17}),
        (explore.polynomial, "least_squares", {"order": 0}),
        (explore.descent, "fit_by_descent", {"eta": 0.02}),
        (explore.descent, "fit_by_descent", {"eta": 0.034, "N": 33, "w0": 3.5, "w1": 3.5}),
        (explore.ridge, "ridge_weights", {"lam": 0.1}),
        (explore.ridge, "ridge_weights", {"lam": 1000}),
    ],
)
def test_the_model_answer_agrees_with_its_explorer_and_a_mistake_does_not(explorer, name, state):
    exercise = EXERCISES[name]
    assert "agrees" in explorer.picture(exercise.solution, **state).feedback
    first_mistake = next(iter(exercise.mistakes.values()))
    assert "agrees" not in explorer.picture(first_mistake, **state).feedback
