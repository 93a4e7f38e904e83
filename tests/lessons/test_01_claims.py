"""What lesson 01 says of its explorers, checked on what they draw."""

import re
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

import course_lib as cl
from course_lib.checks.values import evaluate_answer
from course_lib.figures import gaussian_likelihood
from course_lib.figures import maximum_likelihood as explore
from course_tools.assignment import load_assignment
from course_tools.paths import find_lesson
from tests.support import estimate_proportion, get_drawn_data, read_prose

EXERCISES = load_assignment("01").exercises
SPEED = cl.dataset("michelson")["Speed"].to_numpy()
ERUPTIONS = cl.dataset("faithful")["eruptions"].to_numpy()


def read_point(panel, label):
    return tuple(part.item() for part in get_drawn_data(panel, label))


def read_line(panel, label):
    return tuple(part[0] for part in get_drawn_data(panel, label))


def read_log_likelihood(picture):
    return float(re.search(r"L = (\S+)", picture.readout)[1].replace("−", "-"))


def count_heads(picture):
    return int(picture.readout.split()[0])


def test_the_coin_curves_are_the_likelihood_and_its_log_and_peak_at_the_proportion_of_heads():
    picture = explore.coin.picture(N=50, guess=0.6)
    plain, logged = picture.panels
    k = count_heads(picture)

    def read_ratio(p):
        return stats.binom.pmf(k, 50, p) / stats.binom.pmf(k, 50, k / 50)

    p, height = read_line(plain, "")
    assert height == approx(read_ratio(p)) and np.exp(read_line(logged, "")[1]) == approx(height)
    assert read_point(plain, "best p") == approx((k / 50, 1))
    assert read_point(logged, "your guess") == approx((0.6, np.log(read_ratio(0.6))))
    assert read_log_likelihood(picture) == approx(
        k * np.log(k / 50) + (50 - k) * np.log(1 - k / 50), abs=0.01
    )


def test_a_likelihood_too_small_to_store_is_still_written_out():
    readout = explore.coin.picture(N=1000, true_p=1, guess=0.1).readout
    assert readout.endswith("likelihood 1.0×10⁻¹⁰⁰⁰, L = −2302.59")


def test_a_hundred_times_the_tosses_give_a_tenth_of_the_width_and_a_tiny_likelihood():
    def compute_width(N, seed):
        return np.mean(read_line(explore.coin.picture(N=N, seed=seed).panels[0], "")[1] > 0.5)

    assert (
        estimate_proportion(
            lambda seed: 8 < compute_width(10, seed) / compute_width(1000, seed) < 12
        )
        > 0.75
    )
    many = [explore.coin.picture(N=1000, seed=seed) for seed in range(40)]
    assert max(map(read_log_likelihood, many)) < np.log(1e-200)
    assert [count_heads(picture) for picture in many] == approx([700] * 40, abs=60)


def test_with_only_heads_the_likelihood_increases_up_to_the_boundary():
    p, L = read_line(explore.coin.picture(true_p=1).panels[1], "")
    assert L.argmax() == len(p) - 1 and (L[-1] - L[-2]) / (p[-1] - p[-2]) == approx(10, rel=0.01)


def test_the_area_under_the_opening_likelihood_is_not_one():
    x = [1] * 7 + [0] * 3
    area, _ = integrate.quad(lambda p: np.exp(cl.bernoulli_log_likelihood(x, p)), 0, 1)
    assert f"is only $1/{1 / area:.0f}$" in read_prose("01")


def test_every_likelihood_of_1000_heads_in_2000_tosses_underflows():
    L = cl.bernoulli_log_likelihood([0, 1] * 1000, explore.P_GRID)
    assert np.isfinite(L[1:-1]).all() and not np.exp(L).any()


def test_arbuthnot_beats_a_fair_coin_by_497():
    london = cl.dataset("arbuthnot")
    boys, N = london["Males"].sum(), london["Males"].sum() + london["Females"].sum()
    assert len(london) == 82
    assert round(stats.binom.logpmf(boys, N, boys / N) - stats.binom.logpmf(boys, N, 0.5)) == 497


@pytest.mark.parametrize("spacing", explore.search_grid.controls["spacing"].stops)
def test_the_best_candidate_is_within_one_grid_spacing_of_the_closed_form(spacing):
    for N, seed in product([30, 1000, 3000], range(5)):
        picture = explore.search_grid.picture(spacing=spacing, N=N, seed=seed)
        head_count = count_heads(picture)
        candidates, _ = read_line(picture.panels[1], "candidates")
        best, height = read_point(picture.panels[0], "best candidate")
        assert best == candidates[stats.binom.logpmf(head_count, N, candidates).argmax()]
        assert height == approx(
            np.average(np.log([best, 1 - best]), weights=[head_count, N - head_count])
        )
        assert read_line(picture.panels[0], "closed form")[0] == approx(head_count / N)
        assert abs(best - head_count / N) <= spacing


@pytest.mark.parametrize("seed", range(10))
def test_a_search_on_the_likelihood_works_at_1000_tosses_and_underflows_at_3000(seed):
    def read_best_candidates(N):
        panels = explore.search_grid.picture(spacing=0.02, N=N, seed=seed).panels
        return [read_point(panel, "best candidate")[0] for panel in panels]

    assert np.ptp(read_best_candidates(1000)) == 0
    assert read_best_candidates(3000) == [approx(0.7, abs=0.05), 0.02]
    x = explore.sample_tosses(3000, 0.7, seed)
    assert np.prod(np.where(x, x.mean(), 1 - x.mean())) == 0


def read_scores(**state):
    return read_line(explore.die.picture(**state).panels[1], "smoothed")[1]


def test_the_die_draws_the_proportions_the_smoothed_proportions_and_their_score():
    picture = explore.die.picture(N=20, a=2)
    bars, future = picture.panels
    counts = np.array(re.findall(r"\d+", picture.readout)[:6], dtype=int)
    truth, smoothed = read_line(bars, "truth")[1], (counts + 2) / 32
    assert get_drawn_data(bars, "MLE")[1][:, 1] == approx(counts / 20)
    assert get_drawn_data(bars, "smoothed")[1][:, 1] == approx(smoothed)
    assert read_line(future, "smoothed")[1][explore.SMOOTHINGS.index(2)] == approx(
        truth @ np.log(smoothed)
    )
    assert read_line(future, "true probabilities")[1] == approx(-stats.entropy(truth))


def test_unseen_face_gives_zero_test_likelihood_unless_smoothed():
    assert estimate_proportion(lambda seed: read_scores(N=5, seed=seed)[0] == -np.inf) == 1
    assert estimate_proportion(lambda seed: np.isfinite(read_scores(N=5, seed=seed)[1:]).all()) == 1
    assert (
        0.4
        < estimate_proportion(lambda seed: read_scores(N=20, seed=seed)[0] == -np.inf, 200)
        < 0.65
    )


def test_moderate_smoothing_is_usually_best_and_hardly_matters_with_many_rolls():
    def find_best_smoothing(seed):
        return explore.SMOOTHINGS[read_scores(N=20, seed=seed).argmax()]

    assert estimate_proportion(lambda seed: 0.5 <= find_best_smoothing(seed) <= 5) > 0.75
    assert read_scores(N=5)[-1] == approx(-np.log(6), abs=0.02)
    assert read_scores(N=20)[-1] == approx(-np.log(6), abs=0.04)
    assert estimate_proportion(lambda seed: np.ptp(read_scores(N=1000, seed=seed)) < 0.03) > 0.9


def test_the_first_picture_of_the_die_shows_too_little_and_too_much_smoothing():
    scores = read_scores()
    assert scores.max() > max(scores[0], scores[-1]) + 0.05


def test_a_pseudo_count_of_one_usually_predicts_better_than_0_or_50():
    indices = [explore.SMOOTHINGS.index(a) for a in (0, 1, 50)]
    assert estimate_proportion(lambda seed: read_scores(seed=seed)[indices].argmax() == 1) > 0.7


def draw_normal_fit(**state):
    return read_log_likelihood(explore.normal_by_hand.picture(**state))


@pytest.mark.parametrize("N", [20, 100])
def test_densities_and_contours_match_scipy(N):
    picture, x = explore.normal_by_hand.picture(mu=800, sigma=60, N=N), SPEED[:N]
    (curves, surface), mle = picture.panels, stats.norm.fit(x)
    for label, parameters in {"your guess": (800, 60), "MLE": mle}.items():
        grid, density = read_line(curves, label)
        assert density == approx(stats.norm.pdf(grid, *parameters))
        assert read_point(surface, label) == approx(parameters)
    assert read_log_likelihood(picture) == approx(stats.norm.logpdf(x, 800, 60).sum(), abs=0.05)
    mu, sigma = get_drawn_data(surface, "equal L")
    on_contours = stats.norm.logpdf(x, mu[..., None], sigma[..., None]).sum(axis=-1)
    drops = stats.norm.logpdf(x, *mle).sum() - on_contours
    assert sorted(np.median(drops, axis=1)) == approx([1, 4, 16, 64, 256], rel=0.1)


def test_wrong_mean_raises_the_best_sd_and_small_sd_lowers_likelihood_most():
    assert draw_normal_fit(sigma=180) == max(
        draw_normal_fit(sigma=sigma) for sigma in range(10, 201, 10)
    )
    assert read_point(explore.normal_by_hand.picture().panels[1], "MLE") == approx(
        (910, 100), abs=5
    )
    top, narrow, wide = (draw_normal_fit(mu=910, sigma=sigma) for sigma in (100, 50, 200))
    assert [top - narrow, top - wide] == approx([18, 6], abs=0.55)


def test_more_measurements_give_closer_contours():
    def compute_inner_contour_width(N):
        surface = explore.normal_by_hand.picture(mu=850, N=N).panels[1]
        mu, _ = get_drawn_data(surface, "equal L")
        return np.ptp(mu, axis=1).min()

    assert (np.diff([compute_inner_contour_width(N) for N in (5, 20, 100)]) < 0).all()


def test_one_measurement_has_no_mle():
    L = [draw_normal_fit(N=1, mu=850, sigma=sigma) for sigma in (160, 80, 40, 20, 10)]
    assert (np.diff(L) > 0).all()
    assert "no MLE" in explore.normal_by_hand.picture(N=1).readout


def test_michelsons_data_prefer_their_own_mean_to_the_modern_value():
    own, modern = stats.norm.fit(SPEED), stats.norm.fit(SPEED, floc=734.5)
    lead = np.sum(stats.norm.logpdf(SPEED, *own) - stats.norm.logpdf(SPEED, *modern))
    assert round(lead) == 59


def read_estimates(N, **state):
    paths = explore.prior_strength.picture(N=N, **state).panels[1]
    return [np.interp(N, *read_line(paths, label)) for label in ("MLE", "MAP")]


def test_prior_likelihood_and_posterior_are_beta_curves():
    state = {"N": 20, "strength": 10, "centre": 0.3}
    curves, (mle, map_) = explore.prior_strength.picture(**state).panels[0], read_estimates(**state)
    k = round(20 * mle)
    counts = {"prior": (3, 7), "likelihood": (k, 20 - k), "posterior": (k + 3, 27 - k)}
    for label, (a, b) in counts.items():
        p, height = (part[-len(explore.P_GRID) :] for part in read_line(curves, label))
        density = stats.beta.pdf(p, a + 1, b + 1)
        assert height == approx(density / density.max())
    assert map_ == approx((k + 3) / 30)


@pytest.mark.parametrize("N", [10, 500])
def test_the_map_is_halfway_when_counts_equal_pseudo_counts(N):
    mle, map_ = read_estimates(N, strength=N)
    assert map_ == approx((mle + 0.5) / 2)
    assert read_estimates(N, strength=0) == approx([mle, mle])


def test_prior_reduces_variance_and_a_strong_wrong_prior_adds_bias():
    mle, map_ = np.std([read_estimates(3, seed=seed) for seed in range(40)], axis=0)
    assert map_ < mle / 3
    strong_prior = {"N": 1000, "strength": 500, "centre": 0.1}
    assert (
        estimate_proportion(lambda s: abs(read_estimates(seed=s, **strong_prior)[1] - 0.57) < 0.025)
        > 0.9
    )


def test_one_normal_expects_eruptions_where_there_are_few_and_two_gain_over_140():
    one, two = (
        explore.wrong_model.picture(N=272, model=m) for m in ("one Gaussian", "two Gaussians")
    )
    normal_curve = stats.norm(*stats.norm.fit(ERUPTIONS))
    minutes, density = read_line(one.panels[0], "fit")
    assert density == approx(normal_curve.pdf(minutes))
    assert normal_curve.cdf(3.5) - normal_curve.cdf(2.5) == approx(0.31, abs=0.005)
    assert "expects 31% of eruptions, and 4% of the real" in one.readout
    groups = ERUPTIONS[ERUPTIONS < 3], ERUPTIONS[ERUPTIONS >= 3]
    mixture = sum(len(g) / 272 * stats.norm.pdf(ERUPTIONS, *stats.norm.fit(g)) for g in groups)
    L = np.array([normal_curve.logpdf(ERUPTIONS).sum(), np.log(mixture).sum()])
    assert [read_log_likelihood(one), read_log_likelihood(two)] == approx(L, abs=0.05)
    assert L.round().tolist() == [-421, -277] and L[1] - L[0] > 140


@pytest.mark.parametrize("start", [1.5, 4.0])
def test_one_normal_is_too_low_at_each_mode(start):
    readout = explore.wrong_model.picture(N=272, start=start).readout
    expected, seen = map(int, re.findall(r"(\d+)%", readout))
    assert seen > 1.5 * expected


def test_only_the_mixture_generates_bimodal_samples():
    def compute_middle_proportion(panel, label):
        x, height = get_drawn_data(panel, label)
        return height[(x[:, 0] > 2.5) & (x[:, 0] < 3.5), 1].sum() * gaussian_likelihood.BIN_WIDTH

    def sample_model(seed, model):
        picture = explore.wrong_model.picture(N=272, model=model, seed=seed)
        return compute_middle_proportion(picture.panels[1], "simulated")

    real = explore.wrong_model.picture(N=272).panels[0]
    assert compute_middle_proportion(real, "real data") == approx(12 / 272)
    assert estimate_proportion(lambda seed: sample_model(seed, "one Gaussian") > 0.2) == 1
    assert estimate_proportion(lambda seed: sample_model(seed, "two Gaussians") < 0.08) > 0.9


def test_the_worked_examples_in_fractions_match_numerical_results():
    prose = read_prose("01")
    p = np.linspace(0, 1, 1001)
    assert p[np.argmax(p**3 * stats.beta.pdf(p, 2, 2))] == approx(4 / 5) and "= 4/5$" in prose
    assert p[np.argmax(stats.binom.pmf(1, 6, p) * stats.beta.pdf(p, 3, 3))] == approx(3 / 10)
    assert "= 3/10$" in prose
    assert stats.norm.fit([2, 3, 7]) == approx((4, np.sqrt(14 / 3))) and "= 14/3$" in prose
    mu = np.arange(600, 1000)
    log_posterior = stats.norm.logpdf(SPEED[:5, None], mu, 80).sum(axis=0)
    log_posterior += stats.norm.logpdf(mu, 700, 40)
    assert f"have $m = {SPEED[:5].mean():g}$" in prose
    assert f"/9 = {mu[log_posterior.argmax()]}$" in prose


@pytest.mark.parametrize(
    ("explorer", "name", "state"),
    [
        (explore.coin, "compute_coin_log_likelihood", {"guess": 0.5}),
        (explore.coin, "compute_coin_log_likelihood", {"N": 1000, "guess": 1}),
        (explore.coin, "compute_coin_log_likelihood", {"N": 1000, "true_p": 0, "guess": 0}),
        (explore.coin, "compute_coin_log_likelihood", {"N": 1, "true_p": 0}),
        (explore.search_grid, "find_grid_mle", {}),
        (explore.search_grid, "find_grid_mle", {"spacing": 0.01, "N": 3000}),
        (explore.normal_by_hand, "fit_gaussian", {"N": 2}),
        (explore.normal_by_hand, "fit_gaussian", {"N": 100}),
        (explore.prior_strength, "estimate_coin_map", {"N": 1, "strength": 500, "centre": 0.1}),
        (explore.prior_strength, "estimate_coin_map", {"N": 1000, "strength": 1, "centre": 0.1}),
    ],
)
def test_the_model_answer_agrees_with_its_explorer_and_a_mistake_does_not(explorer, name, state):
    exercise = EXERCISES[name]
    picture = explorer.picture(exercise.solution, **state)
    assert "agrees" in picture.feedback
    assert "your function" in [mark.label for panel in picture.panels for mark in panel.marks]
    first_mistake = next(iter(exercise.mistakes.values()))
    assert "differs" in explorer.picture(first_mistake, **state).feedback


def test_the_sample_shown_with_the_students_log_likelihood_reveals_every_formula_mistake():
    assert "compute_coin_log_likelihood, ask=False, N=20" in find_lesson("01").read_text("utf-8")
    for text, mistake in EXERCISES["compute_coin_log_likelihood"].mistakes.items():
        expected = "agrees" if "underflows" in text else "differs"
        assert expected in explore.coin.picture(mistake, N=20).feedback


@pytest.mark.parametrize(
    ("answer", "phrase"),
    [
        (lambda x, p: np.log(p ** x.sum() * (1 - p) ** (1 - x).sum()), "underflows"),
        (lambda x, p: np.log(np.prod(p**x * (1 - p) ** (1 - x))), "underflows"),
        (lambda x, p: np.log(np.where(x == 0, p, 1 - p)).sum(), "swaps"),
        (lambda x, p: np.log(np.where(x, p, 1 - p)[x == 1]).sum(), "only the heads"),
        (lambda x, p: np.log(p**x * (1 - p) ** (1 - x)).sum(), "Right."),
    ],
)
def test_the_check_rejects_the_logarithm_of_a_product_for_every_seed(answer, phrase):
    name = "compute_coin_log_likelihood"
    for seed in range(50):
        key = EXERCISES[name].create_key(name, np.random.default_rng(seed))
        assert phrase in key.evaluate_outcomes(evaluate_answer(answer, key.cases)).message


def test_a_negative_variance_is_reported_and_not_drawn():
    picture = explore.normal_by_hand.picture(lambda x: (x.mean(), -1))
    assert "differs" in picture.feedback
    assert "your function" not in [mark.label for mark in picture.panels[0].marks]
