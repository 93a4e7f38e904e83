"""The Ng and Jordan experiment: its learners against independent truth, and its command."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image
from pytest import approx
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from scipy.stats import ks_2samp, norm
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB
from threadpoolctl import threadpool_info

import course_lib as cl
from course_lib.core.learning_curves import draw_training_sets, find_overtaking_size
from course_lib.core.separability import NEGLIGIBLE_PENALTY
from course_lib.figures.ng_jordan import STORED_LAMBDAS
from course_lib.labs import ng_jordan as lab
from course_lib.labs.ng_jordan_tables import (
    PANELS,
    SHIPPED_PANELS,
    choose_default_sizes,
    prepare_table,
)
from course_tools import ng_jordan as command
from course_tools.cli import main
from course_tools.errors import WorkbookError
from course_tools.workers import start_worker_pool
from tests.support import ROOT


def generate_rows(table, m, sets=4):
    return draw_training_sets(table.y, m, sets, np.random.default_rng(0))


def fit_naive_bayes(table, rows, is_textbook=False):
    return lab.create_naive_bayes(table, is_textbook)(table.X[rows], table.y[rows])


def decode_categories(table):
    one_hot = table.X[:, table.encoder.numeric_count :]
    blocks = np.split(one_hot, np.cumsum(table.encoder.category_counts)[:-1], axis=1)
    return np.column_stack([block.argmax(axis=1) for block in blocks])


def log_odds(rules, table):
    return rules.w0[:, None] + rules.w @ table.X.T


def select_two_species(*columns):
    penguins = cl.dataset("penguins")
    return penguins.loc[penguins["species"] != "Gentoo", [*columns, "species"]]


def test_the_panels_are_the_papers_15_with_327_points():
    assert len(PANELS) == 15 and sum(len(sizes) for _, sizes in PANELS.values()) == 327
    assert {name for name, (kind, _) in PANELS.items() if kind == "discrete"} == {
        *("adult_discrete", "promoters", "lymphography", "breast_cancer"),
        *("lenses", "sick", "voting_records"),
    }
    assert set(SHIPPED_PANELS) == {path.stem for path in ROOT.glob("data/ng_jordan/*.csv")}


def test_continuous_columns_span_0_to_1_and_a_constant_one_is_0():
    X = lab.shipped_table("ionosphere").X
    assert (X.min(axis=0) == 0).all() and sorted(X.max(axis=0)) == [0] + [1] * 33


def test_a_discrete_panel_drops_incomplete_rows_and_codes_its_integers_too():
    table = lab.shipped_table("breast_cancer")
    assert (len(table.y), table.dropped_count, table.encoder.numeric_count) == (277, 9, 0)
    assert (table.X.sum(axis=1) == 9).all()


def test_another_table_gets_its_kinds_from_its_columns_and_its_class_from_label():
    frame = select_two_species("bill_length_mm", "island").rename(columns={"species": "label"})
    table = prepare_table("birds", frame[["label", "island", "bill_length_mm"]])
    assert table.summary == (
        "birds: 219 rows (1 incomplete dropped), 1 continuous and 1 discrete features, "
        "class 'label', m from 2 to 60"
    )
    assert table.y.sum() == 68


@pytest.mark.parametrize("rows", [3, 4, 10, 30, 1000, 10**6])
@pytest.mark.parametrize("d", [1, 20, 500])
def test_default_sizes_start_at_2_and_leave_rows_for_testing(rows, d):
    sizes = choose_default_sizes(rows, d)
    assert sizes[0] == 2 and sizes[-1] <= min(400, 0.8 * rows) and (np.diff(sizes) > 0).all()
    assert len(sizes) == 20 or rows < 30


def test_a_short_table_with_a_panels_name_keeps_the_sizes_that_fit():
    assert prepare_table("lenses", cl.dataset("lenses")[:6]).sizes == [2, 3, 4, 5]


def test_continuous_naive_bayes_picks_the_nearest_mean():
    table = lab.shipped_table("boston")
    rows = generate_rows(table, 11)
    for train, z in zip(rows, log_odds(fit_naive_bayes(table, rows), table), strict=True):
        means = [table.X[train][table.y[train] == k].mean(axis=0) for k in (0, 1)]
        assert ((z > 0) == cdist(table.X, means).argmin(axis=1)).all()


def test_discrete_naive_bayes_adds_one_to_every_count_and_to_the_classes():
    table = lab.shipped_table("lymphography")
    rows = generate_rows(table, 9)
    for train, z in zip(rows, log_odds(fit_naive_bayes(table, rows), table), strict=True):
        y, counts = table.y[train], table.encoder.category_counts
        peer = CategoricalNB(alpha=1, class_prior=(np.bincount(y) + 1) / 11, min_categories=counts)
        log_p = peer.fit(decode_categories(table)[train], y).predict_log_proba(
            decode_categories(table)
        )
        assert z == approx(log_p[:, 1] - log_p[:, 0])


@pytest.mark.parametrize("text", [[], ["island"]])
def test_textbook_naive_bayes_pools_variances_and_counts_the_prior_once(text):
    table = prepare_table("birds", select_two_species("bill_length_mm", "body_mass_g", *text))
    rows = generate_rows(table, 25, sets=1)
    X, y = table.X[rows[0], :2], table.y[rows[0]]
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    sds = np.sqrt(np.mean((X - means[y]) ** 2, axis=0))
    h = norm.logpdf(table.X[:, None, :2], means, sds).sum(axis=-1) + np.log(np.bincount(y))
    if text:
        peer = CategoricalNB(alpha=1, fit_prior=False, min_categories=3)
        h += peer.fit(decode_categories(table)[rows[0]], y).predict_log_proba(
            decode_categories(table)
        )
        assert fit_naive_bayes(table, rows).w == approx(fit_naive_bayes(table, rows, True).w)
    rules = fit_naive_bayes(table, rows, True)
    assert log_odds(rules, table)[0] == approx(h[:, 1] - h[:, 0])


def test_random_hyperplanes_follow_the_truncated_normal_distribution():
    X, y = np.array([[0.1, 0.9], [0.3, 0.5], [0.8, 0.4], [0.6, 0.1]]), np.array([0, 0, 1, 1])
    rng = np.random.default_rng(0)
    draws = rng.standard_normal((200_000, 3))
    kept = draws[((draws[:, :1] + draws[:, 1:] @ X.T > 0) == y).all(axis=1)]
    rules, separable = lab.logistic_as_in_paper(np.tile(X, (800, 1, 1)), np.tile(y, (800, 1)), rng)
    assert separable.all() and (rules.predict(X) == y).all()
    for actual, exact in zip([rules.w0, *rules.w.T], kept.T, strict=True):
        assert ks_2samp(actual, exact).pvalue > 0.001


def test_separable_sets_are_separated_and_the_rest_get_the_maximum_likelihood_fit():
    table = lab.shipped_table("liver_disorders")
    rows = generate_rows(table, 14, sets=30)
    X, y = table.X[rows], table.y[rows]
    rules, separable = lab.logistic_as_in_paper(X, y, np.random.default_rng(0))
    assert 5 < separable.sum() < 25
    for i in range(30):
        D, signs = np.c_[np.ones(14), X[i]], 2 * y[i] - 1
        program = linprog(np.zeros(7), -signs[:, None] * D, -np.ones(14), bounds=(None, None))
        assert separable[i] == program.success
        z = D @ np.r_[rules.w0[i], rules.w[i]]
        if separable[i]:
            assert (signs * z > 0).all()
        else:
            peer = LogisticRegression(alpha=1e-6, solver="newton-cholesky", tol=1e-10).fit(
                X[i], y[i]
            )
            assert z == approx(peer.decision_function(X[i]), abs=1e-3)


def test_narrow_margin_gets_a_separating_hyperplane():
    X, y = np.array([[[0.0], [0.5], [0.5], [0.5], [0.5001], [1.0]]]), np.array([[0, 0, 0, 0, 1, 1]])
    assert (cl.fit_logistic(X, y, NEGLIGIBLE_PENALTY).predict(X) != y).any()
    rules, separable = lab.logistic_as_in_paper(X, y, np.random.default_rng(0))
    assert separable.all() and (rules.predict(X) == y).all()


def test_a_tie_is_half_an_error():
    table = prepare_table("blank", pd.DataFrame({"x": ["same"] * 9, "label": [0] * 6 + [1] * 3}))
    point = lab.run_point(table, 2, splits=10, seed=0)
    assert (point["naive_bayes"], point["logistic"], point["separable"]) == (0.5, 0.5, 0)


def test_standard_errors_match_the_sd_between_seeds():
    table = lab.shipped_table("lenses")
    runs = pd.DataFrame([lab.run_point(table, 6, splits=25, seed=seed) for seed in range(30)])
    for column in ("naive_bayes", "logistic"):
        assert runs[column].std() == approx(runs[f"{column}_se"].mean(), rel=0.35)


def test_overtaking_size_requires_lower_error_at_all_larger_sizes():
    m, naive_bayes = np.array([2, 4, 6, 8]), np.full(4, 0.3)
    assert find_overtaking_size(m, np.array([0.2, 0.4, 0.2, 0.1]), naive_bayes) == 6
    assert find_overtaking_size(m, np.array([0.2, 0.2, 0.2, 0.3]), naive_bayes) is None


def test_the_stored_curves_hold_every_point_of_the_shipped_panels():
    stored = lab.stored_curves()
    points = [(name, m) for name in SHIPPED_PANELS for m in PANELS[name][1]]
    assert list(zip(stored["experiment"], stored["m"], strict=True)) == points
    assert stored.notna().all(axis=None)


@pytest.mark.parametrize(
    ("name", "m"), [("boston", 23), ("liver_disorders", 59), ("lenses", 9), ("voting_records", 4)]
)
def test_a_sample_of_the_stored_curves_recomputes(name, m):
    stored = lab.stored_curves().set_index(["experiment", "m"]).loc[name, m]
    point = lab.run_point(lab.shipped_table(name), m, 1000, seed=0, lams=STORED_LAMBDAS)
    assert list(point)[2:] == list(stored.index)
    # Another BLAS may round a few near-ties the other way. Another seed would miss by about 0.003.
    assert list(point.values())[2:] == approx(stored.to_numpy(), abs=3e-4)


def test_a_rerun_names_the_panels_and_needs_two_splits():
    with pytest.raises(ValueError, match="choose from adult_continuous"):
        lab.run_panel("pima")
    with pytest.raises(ValueError, match="splits must be at least 2"):
        lab.run_panel("lenses", splits=1)


def run(*arguments):
    return CliRunner().invoke(main, ["ng-jordan", *map(str, arguments)])


def test_the_command_gives_the_same_curves_whatever_the_workers_and_other_tables(tmp_path):
    (tmp_path / "tables").mkdir()
    select_two_species("bill_length_mm", "sex")[::20].to_csv(
        tmp_path / "tables/$x^{$.csv", index=False
    )
    common = ["--splits", "4", "--seed", "3", "--lam", "0.5", "--only", "lenses"]
    own = ["--tables", str(tmp_path / "tables"), "--only", "$x^{$", "--workers", "2"]
    both = subprocess.run(
        [sys.executable, "-m", "course_tools", "ng-jordan", "--out", tmp_path / "a", *common, *own],
        capture_output=True,
        check=True,
        cwd=ROOT,
    )
    assert b"100%" in both.stderr
    environment = dict(os.environ)
    assert run("--out", tmp_path / "b", *common, "--workers", 1).exit_code == 0
    assert os.environ == environment

    a, b = ((tmp_path / directory / "curves.csv").read_text(encoding="utf-8") for directory in "ab")
    assert b.startswith("experiment,m,naive_bayes,logistic,naive_bayes_textbook,logistic_lam_0.5,")
    assert a.startswith(b) and a.splitlines()[-1].startswith("$x^{$,")
    here = lab.run_point(lab.shipped_table("lenses"), 5, splits=4, seed=3, lams=[0.5])
    assert pd.read_csv(tmp_path / "b/curves.csv").iloc[3].to_dict() == approx(here, abs=1e-5)
    assert sorted(path.name for path in (tmp_path / "a").iterdir()) == ["curves.csv", "figure.png"]
    assert Image.open(tmp_path / "a/figure.png").width == 1680


def test_own_tables_are_ordered_with_the_panels(tmp_path, capsys):
    for name in ("mine", "sick", "lenses"):
        cl.dataset("lenses")[:12].to_csv(tmp_path / f"{name}.csv", index=False)
    for system_file in ("._mine.csv", "~$mine.xlsx", "README.md"):
        (tmp_path / system_file).write_bytes(b"\0")
    tables = command.read_tables(tmp_path, only=["mine", "sick", "lenses", "voting_records"])
    assert [table.name for table in tables] == ["lenses", "sick", "voting_records", "mine"]
    assert len(tables[0].y) == 12 and "replaces the shipped table" in capsys.readouterr().out


def test_two_spellings_of_one_value_draw_a_warning(tmp_path, capsys):
    (tmp_path / "mine.csv").write_text("x,label\nred,a\nRed,b\nblue,a\n", encoding="utf-8")
    command.read_tables(tmp_path, only=["mine"])
    assert "both “red” and “Red”" in capsys.readouterr().err


NUMBERS, CLASSES = np.arange(24) / 7, ["a", "b"] * 12


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"label": CLASSES}, "two columns"),
        ({"x": NUMBERS, "label": ["a"] * 24}, "exactly two values, and holds 1"),
        ({"label": ["a", "b", "c"] * 8, "x": NUMBERS}, "holds 3 (a, b, c)"),
        ({"x": NUMBERS, "z": [1] + [None] * 23, "label": CLASSES}, "'z' has 23 empty cells"),
        ({"x": [*NUMBERS[1:], "1.o"], "label": CLASSES}, "'x' should hold numbers, but has '1.o'"),
        ({"x": [*NUMBERS[1:], np.inf], "label": CLASSES}, "'x' holds an infinity"),
        ({"id": [f"row {i}" for i in range(24)], "label": CLASSES}, "'id' has 24 different"),
        ({f"x{i}": CLASSES for i in range(502)}, "1002 columns once encoded"),
    ],
)
def test_an_unusable_table_is_refused_with_its_cause(columns, message):
    with pytest.raises(ValueError) as error:
        prepare_table("mine", pd.DataFrame(columns))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out out --splits 1", "--splits"),
        ("--out out --seed -1", "--seed"),
        ("--out out --lam 0", "must be a positive number"),
        ("--out out --lam nan", "must be a positive number"),
        ("--out out --only pima", "There is no table pima"),
        ("--out out --tables absent", "does not exist"),
        ("--out out --tables .", "holds no table"),
        ("--out out --tables bad", "one.csv: the class column"),
        ("--out out --tables twins", "would share a name"),
        ("--out bad --tables bad", "a folder of its own"),
        ("--out bad/one.csv/out --only lenses", "Cannot write to"),
    ],
)
def test_invalid_argument_is_reported_before_computation(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    for path in map(Path, ["bad/one.csv", "twins/a.csv", "twins/a.tsv"]):
        path.parent.mkdir(exist_ok=True)
        path.write_text("x,label\n1,a\n2,a\n3,a\n", encoding="utf-8")
    result = run(*arguments.split())
    assert isinstance(result.exception, SystemExit) and result.exit_code != 0
    assert message in result.output and not Path("out").exists()


def test_failed_write_keeps_the_old_file_and_no_temporary_file(tmp_path, monkeypatch):
    def raise_disk_full(path, content):
        path.write_text("half", encoding="utf-8")
        raise OSError("No space left on device")

    (tmp_path / "curves.csv").write_bytes(b"old")
    monkeypatch.setattr(Path, "write_bytes", raise_disk_full)
    monkeypatch.setattr(command, "run_tables", lambda *_: lab.stored_curves())
    assert "No space left" in run("--out", tmp_path, "--only", "lenses").output
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_worker_has_one_blas_thread_and_its_termination_is_reported(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    with (
        pytest.raises(WorkbookError, match="A worker was stopped"),
        start_worker_pool(1) as pool,
    ):
        libraries = pool.submit(threadpool_info).result()
        assert {library["num_threads"] for library in libraries} == {1}
        pool.submit(os._exit, 1).result()
