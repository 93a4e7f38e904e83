"""What lab 07 says of its explorers and stored curves, checked on what they draw."""

from math import comb

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVC

import course_lib as cl
from course_lib.figures import ng_jordan as explore
from course_lib.labs import ng_jordan as lab
from course_lib.labs.ng_jordan_tables import SHIPPED_PANELS
from tests.support import estimate_proportion, get_drawn_data

PAPER = "logistic, as in the paper"
REGULARISED = "logistic, regularised"
ALWAYS_SEPARABLE = {"optdigits_0_1", "optdigits_2_3", "promoters", "lymphography"}
WEAK_PENALTY = "λ = 0.0001"


def read_curve(explorer, label, **state):
    return get_drawn_data(explorer.picture(**state).panels[0], label)[1][0]


def separable(table):
    (mark,) = explore.one_panel.picture(table=table).panels[1].marks
    return mark.segments[0].T


def list_naive_bayes_wins(fit):
    _, (ratios,) = get_drawn_data(
        explore.how_it_is_fitted.picture(fit=fit).panels[1], "each data set"
    )
    return {name for name, ratio in zip(SHIPPED_PANELS, ratios, strict=True) if ratio >= 1}


def test_naive_bayes_leads_early_and_is_never_overtaken_on_five_tables():
    lead = {
        table: read_curve(explore.one_panel, PAPER, table=table)
        - read_curve(explore.one_panel, "naive Bayes", table=table)
        for table in SHIPPED_PANELS
    }
    assert {table for table in SHIPPED_PANELS if lead[table][1] < 0} == {"liver_disorders"}
    never_overtaken = {table for table in SHIPPED_PANELS if (lead[table] > 0).all()}
    assert (
        never_overtaken
        == list_naive_bayes_wins(explore.PAPER_FIT)
        == ALWAYS_SEPARABLE | {"breast_cancer"}
    )


def test_the_tables_are_as_described():
    columns = {"boston": 11, "liver_disorders": 6, "promoters": 228, "optdigits_0_1": 64}
    assert {name: lab.shipped_table(name).X.shape[1] for name in columns} == columns
    votes = lab.shipped_table("voting_records")
    assert (len(votes.y), len(votes.y) + votes.dropped_count) == (232, 435)
    assert len(lab.shipped_table("lenses").y) == 24
    assert lab.shipped_table("adult_continuous").y.mean() == approx(0.241, abs=5e-4)


def test_three_quarters_of_the_training_sets_are_separable():
    assert np.hstack([separable(table)[1] for table in SHIPPED_PANELS]).mean() == approx(
        0.75, abs=0.02
    )
    for table, low, high in (("boston", 55, 60), ("liver_disorders", 17, 20)):
        m, proportion = separable(table)
        assert low <= m[proportion > 0.5].max() < m[proportion < 0.5].min() <= high
    assert separable("liver_disorders")[1][-1] == separable("breast_cancer")[1][-1] == 0


@pytest.mark.parametrize("name", sorted(ALWAYS_SEPARABLE))
def test_four_tables_are_separable_as_a_whole_and_so_in_every_split(name):
    table = lab.shipped_table(name)
    A = (2 * table.y - 1)[:, None] * np.c_[np.ones(len(table.y)), table.X]
    assert linprog(np.zeros(A.shape[1]), -A, -np.ones(len(A)), bounds=(None, None)).success
    assert (separable(name)[1] == 1).all()


def compute_distances(plane, label, species):
    """Signed, of shape (lines, training birds)."""
    (x, y), (penguin_x, penguin_y) = get_drawn_data(plane, label), get_drawn_data(plane, species)
    dx, dy = np.diff(x), np.diff(y)
    return (dx * (penguin_y - y[:, :1]) - dy * (penguin_x - x[:, :1])) / np.hypot(dx, dy)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("m", [2, 4, 48])
def test_every_line_separates_and_the_regularised_fit_keeps_to_the_middle(m, seed):
    plane = explore.many_separators.picture(m=m, seed=seed).panels[0]
    for label in ("random separators", "regularised fit"):
        adelie, gentoo = (compute_distances(plane, label, s) for s in ("Adelie", "Gentoo"))
        assert adelie.shape[1] == gentoo.shape[1] == m // 2
        assert (adelie < 0).all() and (gentoo > 0).all()
    assert gentoo.min() == approx(-adelie.max(), rel=0.3)


def test_the_regularised_fit_beats_random_lines_and_more_rows_narrow_the_gap():
    def claim(seed):
        few, many = (explore.many_separators.picture(m=m, seed=seed).panels[1] for m in (4, 48))
        errors, later = (
            get_drawn_data(few, "each separator")[1],
            get_drawn_data(many, "each separator")[1],
        )
        regularised = get_drawn_data(few, "regularised fit")[1].max()
        return regularised < errors.mean() / 3 and later.max() < errors.max() / 2

    assert estimate_proportion(claim) >= 0.9


def test_short_markov_chains_match_rejection_sampling():
    penguin_rows = explore._load_penguins()
    rows, _, errors = explore._fit_penguin_models(8, 0)
    draws = np.random.default_rng(1).standard_normal((20_000, 3))
    wrong = (draws[:, :1] + draws[:, 1:] @ penguin_rows.X.T > 0) != penguin_rows.y
    exact = np.delete(wrong[~wrong[:, rows].any(axis=1)], rows, axis=1).mean(axis=1)
    assert errors[1:].mean() == approx(exact.mean(), abs=3 * exact.std() / np.sqrt(200))


def test_the_regularised_fit_ignores_directions_in_which_the_rows_do_not_vary():
    table = lab.shipped_table("promoters")
    X, y = table.X[:97], table.y[:97]
    unseen = np.linalg.svd(X - X.mean(axis=0))[2][97:]
    assert unseen @ cl.fit_logistic(X, y, 1e-4).w == approx(0, abs=1e-8)


def test_a_weak_penalty_reverses_three_results_and_lambda_1_a_fourth():
    assert list_naive_bayes_wins(WEAK_PENALTY) == {"lymphography", "breast_cancer"}
    assert (
        "final error on 11 of the 13" in explore.how_it_is_fitted.picture(fit=WEAK_PENALTY).readout
    )
    assert not ALWAYS_SEPARABLE & list_naive_bayes_wins("λ = 1")
    assert all("breast_cancer" in list_naive_bayes_wins(fit) for fit in explore.FITS)
    assert len(list_naive_bayes_wins("λ = 100")) == 11


def test_promoters_falls_below_naive_bayes():
    labels = ("naive Bayes", PAPER, REGULARISED)
    ends = [read_curve(explore.how_it_is_fitted, label, fit=WEAK_PENALTY)[-1] for label in labels]
    assert ends == approx([0.091, 0.240, 0.071], abs=5e-4)
    assert "better for m ≥ 27." in explore.how_it_is_fitted.picture(fit=WEAK_PENALTY).readout
    assert read_curve(explore.how_it_is_fitted, REGULARISED).size == 0


def test_liver_disorders_error_increases_only_with_a_strong_penalty():
    def end(label, fit):
        return read_curve(explore.how_it_is_fitted, label, fit=fit, table="liver_disorders")[-1]

    ends = [end(PAPER, WEAK_PENALTY), end(REGULARISED, WEAK_PENALTY), end(REGULARISED, "λ = 1")]
    assert ends == approx([0.354, 0.354, 0.431], abs=5e-4)


def test_a_rerun_has_wider_bands_that_mostly_hold_the_stored_curves():
    rerun = lab.run_panel("boston", splits=20, seed=1)
    stored = lab.stored_curves().query("experiment == 'boston'").reset_index()
    (panel,) = explore.draw_rerun(rerun).panels
    bands = [mark.segments[0, :, 1] for mark in panel.marks if mark.kind == "area"]
    for band, (column, (_, label)) in zip(bands, explore.PAPER_LINES.items(), strict=True):
        assert (rerun[f"{column}_se"] / stored[f"{column}_se"]).mean() == approx(7, abs=1)
        low, high = np.split(band, 2)
        (line,) = get_drawn_data(panel, f"stored {label}")[1]
        assert line == approx(stored[column]) and get_drawn_data(panel, label)[1][0] != approx(line)
        assert np.mean((low < line) & (line < high[::-1])) >= 0.8
    difference = rerun["naive_bayes"] - rerun["logistic"]
    is_clear = difference.abs() > 2 * np.hypot(rerun["naive_bayes_se"], rerun["logistic_se"])
    assert is_clear.iloc[-1] and (~is_clear).sum() >= 5


def test_the_standard_error_on_lenses_is_largest_with_one_test_row():
    lenses = lab.stored_curves().query("experiment == 'lenses'").set_index("m")
    assert lenses["naive_bayes_se"].idxmax() == lenses["logistic_se"].idxmax() == 23


def test_the_two_kinds_of_naive_bayes_change_the_verdict():
    assert "is not better" in explore.which_naive_bayes.picture().readout
    textbook = read_curve(explore.which_naive_bayes, "textbook naive Bayes")
    assert (textbook < read_curve(explore.which_naive_bayes, PAPER)).all()
    assert read_curve(explore.which_naive_bayes, "nearest mean")[-1] == approx(0.283, abs=5e-4)
    assert "for m ≥ 42." in explore.one_panel.picture(table="ionosphere").readout
    assert "for m ≥ 67." in explore.which_naive_bayes.picture(table="ionosphere").readout
    for table in ("optdigits_0_1", "optdigits_2_3"):
        nearest, textbook = (
            read_curve(explore.which_naive_bayes, label, table=table)[0]
            for label in ("nearest mean", "textbook naive Bayes")
        )
        assert nearest < 0.6 * textbook


@pytest.mark.parametrize("lams", [0.3, [0.3, 1e-5]])
def test_a_rerun_draws_each_requested_penalty_beside_naive_bayes(lams):
    rerun = lab.run_panel("lenses", splits=2, lams=lams)
    _, panel = explore.draw_rerun(rerun).panels
    assert len(panel.marks) == 1 + np.size(lams)
    assert get_drawn_data(panel, "logistic, λ = 0.3")[1][0] == approx(rerun["logistic_lam_0.3"])


def test_a_long_rerun_erases_its_progress_bar_and_writes_no_error_output(capsys, monkeypatch):
    monkeypatch.setattr(lab, "MIN_PROGRESS_BAR_WORK", 0)
    lab.run_panel("lenses", splits=2)
    output, errors = capsys.readouterr()
    assert "lenses" in output and not output.rstrip("\r").rpartition("\r")[2].strip() and not errors


def test_a_small_penalty_gives_nearly_the_largest_margin():
    penguins = explore._load_penguins()

    def claim(seed):
        rows, rules, _ = explore._fit_penguin_models(4, seed)
        X, signs = penguins.X[rows], 2 * penguins.y[rows] - 1
        margin = np.min(signs * (rules.w0[0] + X @ rules.w[0])) / np.linalg.norm(rules.w[0])
        largest_margin = 1 / np.linalg.norm(SVC(kernel="linear", C=1e6).fit(X, signs).coef_)
        return margin > 0.9 * largest_margin

    assert estimate_proportion(claim, 20) >= 0.9


def test_half_of_the_sets_of_24_points_in_11_dimensions_with_random_labels_are_separable():
    """Cover's function-counting theorem, for points in general position and an intercept."""
    assert 2 * sum(comb(24 - 1, k) for k in range(11 + 1)) / 2**24 == 0.5
    assert "About 24" in explore.one_panel.question.choices
