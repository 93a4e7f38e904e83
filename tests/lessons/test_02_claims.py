"""What lesson 02 says of its explorers, checked on what they draw."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import course_lib as cl
from course_lib.figures import estimator_bias as explore
from course_tools.assignment import load_assignment
from tests.support import estimate_proportion, get_drawn_data, read_prose

EXERCISES = load_assignment("02").exercises


def read_bars(panel, label):
    """The middle, width, bottom and top of each bar."""
    x, y = get_drawn_data(panel, label)
    return x.mean(axis=1), x[:, 2] - x[:, 0], y[:, 0], y[:, 1]


def read_markers(panel):
    """The heights of each unlabelled set of markers, in the order drawn."""
    return [m.segments[0, :, 1] for m in panel.marks if m.kind == "points" and not m.label]


def test_numpy_and_pandas_disagree_on_the_opening_puzzle():
    x = pd.Series([1, 2, 6])
    assert f"says {np.var(x.to_numpy()):.2f}. Ask pandas, and it says {x.var():g}." in read_prose(
        "02"
    )


@pytest.mark.parametrize("N, sigma, sd", [(4, 2, 1), (16, 2, 0.5), (64, 2, 0.25), (16, 4, 1)])
def test_half_the_spread_of_the_mean_costs_four_times_the_observations(N, sigma, sd):
    picture = explore.sample_mean.picture(N=N, sigma=sigma)
    few, many = picture.panels
    x, density = get_drawn_data(many, "exact")
    assert density == approx(stats.norm(10, sd).pdf(x))
    midpoints, widths, _, heights = read_bars(many, "simulated")
    assert heights * widths == approx(stats.norm(10, sd).pdf(midpoints) * widths, abs=0.03)
    observations = get_drawn_data(few, "observations")[0]
    assert observations.shape == (10, N) and observations.std() == approx(sigma, rel=0.35)
    assert get_drawn_data(few, "mean m")[0][0] == approx(observations.mean(axis=1))
    assert f"exact value is {sd:.2f}" in picture.readout


def test_twenty_correlated_observations_are_worth_fewer_than_two():
    variance = cl.correlated_mean_quality(20, 1, 0.5).variance
    assert variance == approx(0.525) and variance > cl.mean_quality(2, 1).variance


def test_the_coin_draws_binomial_bars_and_smoothing_pulls_them_inwards():
    spread, errors = explore.coin.picture(N=10, p=0.3, a=1).panels
    heads = np.arange(11)
    probabilities = stats.binom(10, 0.3).pmf(heads)
    for i, (name, values, side) in enumerate(
        [("MLE", heads / 10, 1), ("smoothed", (heads + 1) / 12, -1)]
    ):
        midpoints, _, _, heights = read_bars(spread, name)
        assert midpoints == approx(values) and side * heights == approx(probabilities, abs=0.035)
        assert side * read_markers(spread)[i] == approx(probabilities[:8])
        mse = probabilities @ (values - 0.3) ** 2
        assert np.interp(0.3, *np.vstack(get_drawn_data(errors, name))) == approx(10 * mse)
        assert read_markers(errors)[i] == approx(10 * mse, rel=0.12)


def test_stronger_smoothing_lowers_mse_more_on_a_narrower_interval():
    def compute_gain(**state):
        panel = explore.coin.picture(**state).panels[1]
        (p,), (plain,) = get_drawn_data(panel, "MLE")
        saved = plain - get_drawn_data(panel, "smoothed")[1][0]
        return p[saved > 0], saved

    (wins, saved), (strong_wins, strong_saved) = compute_gain(), compute_gain(a=3)
    assert [wins.min(), wins.max()] == approx([0.14, 0.86])
    assert len(strong_wins) < len(wins) and strong_saved.max() > saved.max()
    assert np.abs(compute_gain(N=40)[1]).max() < np.abs(saved).max() / 2
    assert "smoothed: bias 0.000" in explore.coin.picture(p=0.5).readout


def test_four_times_the_tosses_quarter_the_variance_and_halve_the_sd():
    assert "MLE: bias 0.000, sd 0.145, variance 0.021," in explore.coin.picture(N=10).readout
    assert "MLE: bias 0.000, sd 0.072, variance 0.00525," in explore.coin.picture(N=40).readout


def test_the_unbiased_divisor_is_the_worst_and_n_plus_one_the_best():
    panel = explore.divisors.picture().panels[1]
    offsets, _, variance, mse = read_bars(panel, "bias²")
    assert variance == approx(8 / (5 + offsets) ** 2)
    assert read_bars(panel, "variance")[3] == approx(variance)
    assert mse[:3] == approx([0.5, 0.36, 1 / 3]) and mse[0] == variance[0]
    assert (offsets[mse.argmax()], offsets[mse.argmin()]) == approx((-1, 1))
    assert get_drawn_data(panel, "simulated MSE")[1][0] == approx(mse, rel=0.2)
    assert np.ptp(read_bars(explore.divisors.picture(N=30).panels[1], "bias²")[3]) < 0.005


@pytest.mark.parametrize("N, divisor, c", [(2, "N", 2), (5, "N − 1", 4), (10, "N + 3", 13)])
def test_variance_estimates_follow_the_chi_squared_distribution(N, divisor, c):
    panel = explore.divisors.picture(N=N, divisor=divisor).panels[0]
    distribution = stats.chi2(N - 1, scale=1 / c)
    probabilities = np.diff(distribution.cdf(np.linspace(0, 4, 21)))
    assert get_drawn_data(panel, "exact")[1][0, ::2] == approx(probabilities)
    assert read_bars(panel, "simulated")[3] == approx(probabilities, abs=0.04)
    assert get_drawn_data(panel, "average")[0] == approx(distribution.mean())


def test_the_unbiased_variance_of_five_observations_is_too_low_in_59_per_cent():
    def proportion(seed):
        panel = explore.divisors.picture(divisor="N − 1", seed=seed).panels[0]
        return read_bars(panel, "simulated")[3][:5].sum()

    assert stats.chi2(4).cdf(4) == approx(0.59, abs=0.005)
    assert estimate_proportion(lambda seed: abs(proportion(seed) - 0.59) < 0.03, seeds=20) >= 0.9


def test_one_observation_is_explained_in_words():
    picture = explore.divisors.picture(N=1)
    assert "needs two observations" in picture.readout
    assert all(panel.marks[-1].kind == "note" for panel in picture.panels)


@pytest.mark.parametrize(
    "noise, distribution",
    [
        ("independent", lambda N: stats.norm(0, np.sqrt(1 / N))),
        ("correlated", lambda N: stats.norm(0, np.sqrt(0.5 + 0.5 / N))),
        ("Cauchy", lambda N: stats.cauchy(0 * N)),
    ],
)
@pytest.mark.parametrize("tolerance", [0.1, 1.0])
def test_exact_and_simulated_exceedance_probabilities(noise, distribution, tolerance):
    panel = explore.consistency.picture(noise=noise, tolerance=tolerance).panels[1]
    for label, absolute_tolerance in ("exact", 1e-9), ("simulated", 0.06):
        N, probability = get_drawn_data(panel, label)
        assert probability == approx(2 * distribution(N).sf(tolerance), abs=absolute_tolerance)


def test_500_observations_meet_the_tolerance_and_half_of_cauchy_means_exceed_it():
    assert "is 0.157" in explore.consistency.picture(N=200, tolerance=0.1).readout
    assert "is 0.025" in explore.consistency.picture(N=500, tolerance=0.1).readout
    for N in (1, 1000):
        assert "is 0.500" in explore.consistency.picture(N=N, noise="Cauchy", tolerance=1).readout


def test_correlated_means_have_different_limits_and_cauchy_means_diverge():
    def read_final_means(noise, seed):
        panel = explore.consistency.picture(noise=noise, seed=seed).panels[0]
        N, means = get_drawn_data(panel, "running means")
        return means[:, N[0] >= 200]

    for seed in range(5):
        assert np.abs(read_final_means("independent", seed)).max() < 0.3
        correlated = read_final_means("correlated", seed)
        assert np.ptp(correlated, axis=1).max() < 0.3 and np.ptp(correlated[:, -1]) > 0.6
        assert np.ptp(read_final_means("Cauchy", seed), axis=1).max() > 1


@pytest.mark.parametrize(
    "noise, distribution, ratio, bound",
    [("Gaussian", stats.norm(), 1.56, 1), ("Laplace", stats.laplace(0, 0.5**0.5), 0.58, 0.5)],
)
def test_the_mean_wins_on_normal_noise_and_the_median_on_laplace(noise, distribution, ratio, bound):
    picture = explore.mean_or_median.picture(N=101, noise=noise)
    one, comparison = picture.panels
    x, density = get_drawn_data(one, "true density")
    assert density == approx(distribution.pdf(x), abs=1e-4)
    observations = get_drawn_data(one, "observations")[0]
    assert get_drawn_data(one, "mean")[0] == approx(observations.mean())
    assert get_drawn_data(one, "median")[0] == approx(np.median(observations))
    errors = f"mean {observations.mean():z.3f}, median {np.median(observations):z.3f}"
    assert errors.replace("-", "−") in picture.readout
    mean, median = (
        get_drawn_data(comparison, "mean")[1][0],
        get_drawn_data(comparison, "median")[1][0],
    )
    u = (np.arange(10_000) + 0.5) / 10_000
    assert median[-1] == approx(
        101 * np.mean(stats.beta(51, 51).pdf(u) * distribution.ppf(u) ** 2), 1e-3
    )
    assert mean == approx(1) and f"{ratio} times" in picture.readout
    assert np.array(read_markers(comparison)) == approx(np.array([mean, median]), rel=0.15)
    slope = (
        distribution.logpdf(distribution.ppf(u) + 1e-6) - distribution.logpdf(distribution.ppf(u))
    ) / 1e-6
    assert (
        get_drawn_data(comparison, "below the bound")[1].max()
        == bound
        == approx(1 / np.mean(slope**2), 1e-3)
    )


def test_the_median_of_normal_observations_is_nearer_in_over_a_third_of_samples():
    x = cl.normal_draws(0, 101, sets=10_000)
    median, mean = (np.abs(cl.sampling_distribution(f, x)) for f in (np.median, np.mean))
    assert 1 / 3 < np.mean(median < mean) < 0.45
    assert "nearer in over a third of samples" in read_prose("02")


def test_michelsons_standard_error_falls_but_his_error_remains():
    speed = cl.dataset("michelson")["Speed"].to_numpy()
    for N, error in (10, 29), (100, 8):
        (panel,) = explore.michelson.picture(N=N).panels
        x, band = get_drawn_data(panel, "95% confidence interval")
        assert get_drawn_data(panel, "mean so far")[1][0, -1] == approx(speed[:N].mean())
        assert band[x == N] == approx(
            speed[:N].mean() + stats.sem(speed[:N]) * np.array([-1.96, 1.96])
        )
        assert round(stats.sem(speed[:N])) == error
    assert round(speed[:10].mean() - explore.TRUE_SPEED, -1) == 180
    exceedance = speed.mean() - get_drawn_data(panel, "truth")[1][0, 0]
    assert (round(exceedance), round(exceedance / stats.sem(speed))) == (118, 15)
    assert exceedance / 299_734.5 == approx(0.0004, abs=5e-5)
    assert np.corrcoef(speed[1:], speed[:-1])[0, 1] > 0.5
    assert 1.9 < stats.sem(speed.reshape(5, 20).mean(axis=1)) / stats.sem(speed) < 2
    assert np.mean(speed > explore.TRUE_SPEED) > 0.9


def test_the_worked_examples_with_integer_results():
    prose = read_prose("02")
    x, y = np.meshgrid([1, 1, 1, 5], np.sqrt(2) * np.array([-1, 1]))
    assert f"= 7 - 2^2 = {x.var():g}$" in prose
    assert rf"(-1)^2 \times 2 = {np.var(2 * x - y + 1):g}$" in prose
    quality = cl.simulated_quality([8, 11, 14], 10)
    assert (
        f"/3 = {quality.mse:g}$, which equals ${quality.variance:g} + {quality.bias:g}^2$" in prose
    )
    estimates = np.median([[3, 8, 4], [9, 6, 7], [2, 7, 9]], axis=1)
    quality = cl.simulated_quality(estimates, 5)
    assert f"= {estimates.mean():g}$ | variance {quality.variance:g} | MSE {quality.mse:g}" in prose


@pytest.mark.parametrize(
    ("estimator", "bias", "variance"),
    [
        ("mean", 0, 0.8),
        ("median", 0, 4 * stats.beta(3, 3).expect(lambda u: stats.norm.ppf(u) ** 2)),
        ("first observation", 0, 4),
        ("0.9 × mean", -1, 0.648),
    ],
)
def test_monte_carlo_estimates_approach_the_exact_values(estimator, bias, variance):
    panel = explore.monte_carlo.picture(M=1000, estimator=estimator).panels[1]
    expected = [bias, variance, variance + bias**2]
    assert get_drawn_data(panel, "exact")[1][0] == approx(expected, abs=1e-4)
    assert read_bars(panel, "Monte Carlo")[3] == approx(expected, abs=0.2 * variance)


def test_the_simulated_mses_are_usually_in_the_stated_order():
    def is_ordered(seed):
        mses = [
            read_bars(
                explore.monte_carlo.picture(M=1000, estimator=name, seed=seed).panels[1],
                "Monte Carlo",
            )[3][2]
            for name in ("mean", "median", "0.9 × mean", "first observation")
        ]
        return mses == sorted(mses)

    assert estimate_proportion(is_ordered, seeds=10) >= 0.9


@pytest.mark.parametrize("N", [1, 5, 100])
@pytest.mark.parametrize(
    ("noise", "create_sum_distribution"),
    [("exponential", stats.gamma), ("uniform", stats.irwinhall)],
)
def test_standardised_means_follow_their_exact_distribution(noise, create_sum_distribution, N):
    (panel,) = explore.central_limit.picture(N=N, noise=noise).panels
    _, widths, _, heights = read_bars(panel, "simulated")
    edges = np.linspace(-4, 4, 33)
    distribution = create_sum_distribution(N)
    cdf = distribution.cdf(distribution.mean() + distribution.std() * edges)
    assert heights * widths == approx(np.diff(cdf), abs=0.03)
    is_nearly_gaussian = np.abs(cdf - stats.norm.cdf(edges)).max() < 0.015
    assert is_nearly_gaussian == ({"exponential": 100, "uniform": 5}[noise] <= N)


@pytest.mark.parametrize("z", [1.0, 1.96, 2.78])
def test_the_coverage_of_gaussian_samples_follows_students_t(z):
    panel = explore.coverage.picture(z=z).panels[1]
    for label, absolute_tolerance in ("exact, if Gaussian", 1e-9), ("simulated", 0.04):
        N, coverage = get_drawn_data(panel, label)
        assert coverage == approx(1 - 2 * stats.t.sf(z, N - 1), abs=absolute_tolerance)
    assert get_drawn_data(panel, "limit for large N")[1] == approx(1 - 2 * stats.norm.sf(z))


def test_each_drawn_interval_is_labelled_by_whether_it_contains_the_mean():
    panel = explore.coverage.picture(z=1.0).panels[0]
    samples = 10 + 2 * cl.normal_draws(0, 5, sets=2000)
    for label, expected in ("contains μ", True), ("does not", False):
        limits, rows = get_drawn_data(panel, label)
        x = samples[rows[:, 0].astype(int) - 1]
        assert limits == approx(x.mean(axis=1)[:, None] + np.outer(stats.sem(x, axis=1), [-1, 1]))
        assert set((limits[:, 0] <= 10) & (limits[:, 1] >= 10)) == {expected}


def test_skewed_noise_lowers_the_coverage_of_small_samples_only():
    def is_as_stated(seed):
        panel = explore.coverage.picture(noise="exponential", seed=seed).panels[1]
        (N,), (simulated,) = get_drawn_data(panel, "simulated")
        deficit = get_drawn_data(panel, "exact, if Gaussian")[1][0] - simulated
        return deficit[N <= 10].min() > 0.02 and simulated[-1] == approx(0.95, abs=0.025)

    assert estimate_proportion(is_as_stated, seeds=10) >= 0.9


@pytest.mark.parametrize(
    ("explorer", "name", "state"),
    [
        (explore.monte_carlo, "evaluate_estimator", {"M": 10, "estimator": "first observation"}),
        (explore.monte_carlo, "evaluate_estimator", {"M": 1000, "estimator": "median"}),
        (explore.monte_carlo, "evaluate_estimator", {"M": 1000, "estimator": "0.9 × mean"}),
        (explore.coverage, "compute_interval", {"N": 2, "z": 2.78, "noise": "exponential"}),
        (explore.coverage, "compute_interval", {"N": 100, "z": 1.0}),
    ],
)
def test_the_model_answer_agrees_with_its_explorer_and_a_mistake_does_not(explorer, name, state):
    exercise = EXERCISES[name]
    assert "agrees" in explorer.picture(exercise.solution, **state).feedback
    first_mistake = next(iter(exercise.mistakes.values()))
    assert "differs" in explorer.picture(first_mistake, **state).feedback


def test_an_interval_that_is_wrong_for_only_some_samples_is_reported():
    def compute_interval(x, z):
        low, high = EXERCISES["compute_interval"].solution(x, z)
        return min(low, 10), high

    assert "differs" in explore.coverage.picture(compute_interval, z=1.0).feedback
