"""Lab 08: its methods against scikit-learn, its form, and what its text says."""

import datetime
import html
import re
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, PolynomialFeatures, StandardScaler

import course_lib as cl
from course_lib.core.learning_curves import draw_training_sets
from course_lib.core.polynomial_search import LAMBDAS
from course_lib.core.sampling import create_generator
from course_lib.explorer import Slider
from course_lib.explorer.layout import Layout
from course_lib.figures import own_data as explore
from course_lib.labs import own_data, own_data_form
from course_lib.labs.own_data_analyses.classifiers import analyze_classifiers
from course_lib.labs.own_data_analyses.distribution import analyze_distribution
from course_lib.labs.own_data_analyses.polynomial import analyze_polynomial
from course_lib.labs.own_data_form import Form
from tests.support import draw_full_figure, estimate_proportion, get_drawn_data, request_frame

PENGUINS, CARS = cl.dataset("penguins"), cl.dataset("auto_mpg")
MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


@pytest.fixture
def form_on(tmp_path):
    def make(columns, method="classifiers", target=None, features=()):
        pd.DataFrame(columns).to_csv(tmp_path / "mine.csv", index=False)
        return Form(tmp_path / "mine.csv", method, target, features)

    return make


def upload(form, name, content):
    selected_index = datetime.datetime.now(datetime.UTC)
    file = {"name": name, "type": "", "size": len(content), "last_modified": selected_index}
    form.upload.value = [file | {"content": memoryview(content)}]


def test_classifiers_equal_pipelines_that_see_only_the_training_rows():
    rows = PENGUINS.dropna()
    X, y, texts = rows, (rows["sex"] == "male").to_numpy(int), ["species", "island"]
    errors = own_data.classifier_errors(X[[*texts, *MEASUREMENTS]], y, [7], 6, lam=0.5, seed=3)
    has_missing_value = False
    for split, train in enumerate(draw_training_sets(y, 7, 6, create_generator(3, stream=7))):
        test, known = np.delete(np.arange(len(y)), train), X.iloc[train]
        coding = make_column_transformer(
            (StandardScaler(), MEASUREMENTS), (OneHotEncoder(handle_unknown="ignore"), texts)
        )
        model = make_pipeline(coding, LogisticRegression(alpha=0.5, tol=1e-10)).fit(known, y[train])
        assert errors[1, 0, split] == pytest.approx(1 - model.score(X.iloc[test], y[test]))

        prior = np.log(y[train].mean() / (1 - y[train].mean()))
        x = X[MEASUREMENTS].to_numpy()
        means = np.array([x[train][y[train] == k].mean(axis=0) for k in (0, 1)])
        variance = ((x[train] - means[y[train]]) ** 2).mean(axis=0)
        z = prior + (((x - means[0]) ** 2 - (x - means[1]) ** 2) / (2 * variance)).sum(axis=1)
        for name in texts:
            codes, values = pd.factorize(known[name])
            (log_p,) = CategoricalNB().fit(codes[:, None], y[train]).feature_log_prob_
            z += X[name].map(dict(zip(values, log_p[1] - log_p[0], strict=True))).fillna(0).array
            has_missing_value |= len(values) < 3
        assert errors[0, 0, split] == pytest.approx(np.mean((z[test] > 0) != y[test]))
    assert has_missing_value


@pytest.mark.parametrize("features", [MEASUREMENTS, ["species", "island"]])
def test_one_kind_of_feature_gives_the_naive_bayes_of_lesson_6(features):
    rows = PENGUINS.dropna()
    X, y = rows[features], rows["sex"]
    ours = own_data.classifier_errors(X, y, [100], splits=5).mean(axis=-1)[0]
    assert ours == pytest.approx(cl.learning_curves(X, y, [100], splits=5).naive_bayes)


def test_cross_validation_equals_a_pipeline_that_rescales_in_each_fold():
    x, y = CARS[["weight"]].to_numpy()[:40], CARS["mpg"].to_numpy()[:40]
    fold, residuals = create_generator(0).permutation(40) % 5, []
    for held_out in (fold == i for i in range(5)):
        model = make_pipeline(MinMaxScaler((-1, 1)), PolynomialFeatures(4), Ridge(0.1))
        residuals.extend(model.fit(x[~held_out], y[~held_out]).predict(x[held_out]) - y[held_out])
    errors = own_data.polynomial_errors(x[:, 0], y)
    assert errors[LAMBDAS.index(0.1), 4] == pytest.approx(np.mean(np.square(residuals)))
    assert own_data.polynomial_errors(x[:, 0] / 2204.6, y) == pytest.approx(errors, rel=1e-5)


def test_the_test_rows_play_no_part_in_the_pick_or_the_fit():
    test_rows = own_data.hold_out(CARS.index, CARS.index)[2].astype(int)
    changed = CARS.astype({"weight": float})
    changed.loc[test_rows, ["weight", "mpg"]] *= 3
    before, after = (
        analyze_polynomial(table, "mpg", "weight")
        .explorer.picture()
        .readout.split("Its test error")
        for table in (CARS, changed)
    )
    assert before[0] == after[0] and before[1] != after[1]


def test_an_exact_parabola_gets_order_2_and_no_penalty():
    x = np.arange(2000.0, 2030)
    assert own_data.best_polynomial(own_data.polynomial_errors(x, (x - 2010) ** 2)) == (2, 0)


@pytest.mark.parametrize(
    "start",
    [
        ("penguins", "distribution", "flipper_length_mm", ()),
        ("penguins", "distribution", "island", ()),
        ("auto_mpg", "polynomial", "mpg", ["horsepower"]),
        ("playtennis", "classifiers", "windy", ()),
        ("auto_mpg", "classifiers", "origin", ()),
    ],
)
def test_sliders_keep_the_axes_and_the_code_to_copy_prints_the_readout(start, capsys):
    form = Form(*start)
    player = form.player
    if player.explorer.is_random:
        request_frame(player, seed=1)
    for name, control in player.explorer.controls.items():
        layout, frame = Layout.from_panels(player.picture.panels), player.picture
        request_frame(player, **{name: control.stops[-1]})
        assert player.picture is not frame
        assert Layout.from_panels(player.picture.panels) == layout or not isinstance(
            control, Slider
        )
    exec(form.code, {})
    printed = re.findall(r"\d+\.?\d*", capsys.readouterr().out)
    shown = iter(re.findall(r"\d+(?:\.\d+)?", player.picture.readout))
    assert len(printed) >= 2 and all(number in shown for number in printed)
    assert html.escape(form.code) in form.code_listing.value


def test_an_ambiguous_upload_asks_and_then_reads_with_the_option(tmp_path, monkeypatch, capsys):
    content = b"bird;mass\nA;3.750\nB;4.250\nC;4.000\n"
    monkeypatch.chdir(tmp_path)
    form = Form("faithful", "distribution", None, ())
    upload(form, "nests.csv", content)
    assert "could be 3.750 or 3750" in form.message.value
    assert not form.results.children and not form.results.children
    form.options["decimal"].value = ","
    assert "m = 4000," in form.player.picture.readout and not form.message.value
    exec(form.code, {})
    assert capsys.readouterr().out.startswith("mean 4000,")
    upload(form, "other.csv", content)
    assert "could be" in form.error_message, "one file's options must not be used on the next"


def test_codes_in_a_shipped_table_can_be_declared_text():
    form = Form("auto_mpg", "distribution", "origin", ())
    form.options["text"].value = "origin; cylinders"
    assert form.player.picture.readout.startswith("Most frequent: “1”, with count 249 ")


def test_a_corrected_file_can_be_read_again(form_on, tmp_path):
    form = form_on({"x": [1, 2, "3o", 4]}, "distribution")
    assert "'3o' in row 4" in form.error_message
    (tmp_path / "mine.csv").write_text("x\n1\n2\n30\n3\n", encoding="utf-8")
    form.reload_button.click()
    assert "m = 9," in form.player.picture.readout


def test_dropped_rows_and_unusable_columns_are_reported(form_on):
    table = PENGUINS[["island", "body_mass_g", "species"]].assign(
        site="Palmer", tag=[f"P{i}" for i in PENGUINS.index], n=PENGUINS.index + 1, blank=np.nan
    )
    table.loc[0, ["island", "species"]] = "torgersen", "Adelei"
    report = form_on(table, target="species").report.value
    for part in (
        "Using 342 of 344 rows: dropped 2 with a missing value (2 in “body_mass_g”)",
        "“site”, which is constant",
        "“tag”, which is an identifier",
        "“n”, which looks like an identifier",
        "“blank”, which is empty",
        "both “torgersen” and “Torgersen”",
        "Only one row has “Adelei”. Is it a misspelling of “Adelie”?",
    ):
        assert part in report


X = [3.5, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]


@pytest.mark.parametrize(
    ("columns", "method", "sentence"),
    [
        ({"x": X, "y": [*"aaaaaaaaaaab"]}, "classifiers", "only one complete row of “b”"),
        ({"x": [*X[2:], None, None], "y": [*"aaaaaaaaaabb"]}, "classifiers", "no complete row"),
        ({"x": X, "y": "a"}, "classifiers", "“y” is constant"),
        ({"x": 1, "y": [*"ab"] * 6}, "classifiers", "at least one usable feature"),
        ({"x": X * 2, "y": np.arange(24) / 2}, "classifiers", "too many to be classes"),
        ({"x": X[:4], "y": [*"abab"]}, "classifiers", "needs at least 6"),
        ({"x": X, "y": [*"ab"] * 6}, "polynomial", "“y” contains text, such as “a”"),
        ({"x": 1, "y": X}, "polynomial", "“x” is constant"),
        ({"x": np.multiply(X, 1e200), "y": X}, "polynomial", "too large"),
        ({"y": X}, "polynomial", "one column"),
        ({"name": [*"abcdef"]}, "distribution", "is an identifier"),
    ],
)
def test_invalid_selection_gets_an_error_message(form_on, columns, method, sentence):
    form = form_on(columns, method, list(columns)[-1])
    assert sentence in form.error_message and sentence in form.message.value and form.player is None


@pytest.mark.parametrize(
    ("columns", "method"),
    [
        ({"x": X[:6], "y": [*"aaaabb"]}, "classifiers"),
        ({"x": [0] * 11 + [1], "y": X}, "polynomial"),
        ({"x": [*X[1:], 1e40], "y": X}, "polynomial"),
        ({"x": X, "y": [0] * 11 + [1]}, "polynomial"),
        ({"身長": X, "体重": X[::-1]}, "polynomial"),
        ({"色": [*"赤青赤"]}, "distribution"),
    ],
)
def test_degenerate_tables_draw_at_both_ends_of_every_control(form_on, columns, method):
    form = form_on(columns, method)
    assert not form.error_message
    for end in (0, -1):
        for name, control in form.player.explorer.controls.items():
            request_frame(form.player, **{name: control.stops[end]})
            assert not re.search(r"\b(nan|inf)\b", form.player.picture.readout)


def test_too_many_coded_columns_are_refused_before_they_are_made():
    table = pd.DataFrame({f"t{i}": np.arange(100) % 50 for i in range(7)}).astype(str)
    with pytest.raises(ValueError, match="350 columns, and the limit for this many rows is 300"):
        own_data.classifier_errors(table, np.arange(100) % 2, [10])


def test_an_unforeseen_error_is_shown_and_the_form_recovers(monkeypatch):
    form = Form("faithful", "distribution", None, ())
    monkeypatch.setattr(own_data_form, "analyze_polynomial", lambda *_: 1 / 0)
    form.method.value = "polynomial"
    assert "This could not be done" in form.message.value and not form.results.children
    form.method.value = "distribution"
    assert form.results.children and not form.message.value


def test_names_and_cells_stay_text(form_on, capsys):
    name, value = r"<b>$\oops$ it's {x}", '<b>$"_$'
    form = form_on({"x": X, name: [value, "b", value] * 4}, target=name)
    exec(form.code, {})
    assert html.escape(value) in form.report.value
    form.method.value = "distribution"  # as mathematics, the title could not even be drawn
    assert name in form.player.picture.panels[0].title
    exec(form.code, {})
    assert "most frequent 0.667" in capsys.readouterr().out
    assert "<b>" not in form.report.value + form.code_listing.value
    form.method.value = "polynomial"
    form.target.value = name
    assert html.escape(name) in form.message.value and "<b>" not in form.message.value


@pytest.mark.parametrize("method", own_data_form.Method)
def test_a_slider_fits_nothing_and_draws_a_bounded_number_of_points(form_on, method, monkeypatch):
    x, noise = cl.normal_draws(0, 5000, sets=2)
    player = form_on({"x": x, "y": np.sign(x + noise), "z": noise}, method).player
    for name in ("polynomial.search_polynomials", "classifiers.classifier_errors"):
        monkeypatch.delattr(f"course_lib.labs.own_data_analyses.{name}")
    for name, control in player.explorer.controls.items():
        for stop in control.stops if isinstance(control, Slider) else ():
            panels = player.explorer.picture(**{name: stop}).panels
            assert sum(mark.segments[..., 0].size for p in panels for mark in p.marks) < 1500


def test_flipper_length_is_bimodal_and_the_normal_peaks_between_the_modes():
    left, right = analyze_distribution(PENGUINS, "flipper_length_mm").explorer.picture().panels
    x, heights = get_drawn_data(left, "data")
    centres, heights = x.mean(axis=1), heights.max(axis=1)
    middle = np.abs(centres - 203) < 10
    (grid,), (density,) = get_drawn_data(left, "fitted Gaussian")
    assert abs(centres[middle][heights[middle].argmin()] - grid[density.argmax()]) < 6
    assert 3 * heights[middle].min() < heights[centres > 208].max()
    flippers = PENGUINS["flipper_length_mm"].dropna()
    (lengths,), (proportions,) = get_drawn_data(right, "data")
    assert proportions[1::2] == pytest.approx([(flippers <= v).mean() for v in lengths[1::2]])
    means = PENGUINS.groupby("species")["flipper_length_mm"].mean()
    assert means["Gentoo"] > means.drop("Gentoo").max() + 20
    assert set(PENGUINS.loc[flippers.index[:100], "species"]) == {"Adelie"}


def test_weight_selects_order_2_and_its_test_error_varies():
    explorer = analyze_polynomial(CARS, "mpg", "weight").explorer
    left, right = explorer.picture().panels
    (errors,), (training,) = (
        get_drawn_data(right, "cross-validation")[1],
        get_drawn_data(right, "training")[1],
    )
    assert errors[0] == pytest.approx(61, abs=1) and (training < errors).all()
    assert errors[2] < errors[1] < errors[0] / 3 and errors[3:].min() > 0.99 * errors[2]
    (x,), (y,) = get_drawn_data(left, "training")
    (grid,), (h,) = get_drawn_data(explorer.picture(order=3, lam=0.0).panels[0], "fit h")
    assert h == pytest.approx(np.polynomial.Polynomial.fit(x, y, 3)(grid))
    readouts = [explorer.picture(seed=seed).readout for seed in range(20)]
    assert estimate_proportion(lambda seed: "selects order 2," in readouts[seed], 20) >= 0.7
    assert np.ptp([float(readout.split()[-1][:-1]) for readout in readouts]) > 5


def read_curves(target, label, features, seed):
    explorer = analyze_classifiers(PENGUINS, target, features, label).explorer
    left, right = explorer.picture(seed=seed, m=4).panels
    (sizes,), (bayes,) = get_drawn_data(left, "naive Bayes")
    (logistic,) = get_drawn_data(left, "logistic regression")[1]
    assert sizes[[0, 3, -1]].tolist() == [4, 32, 266]
    assert np.mean(get_drawn_data(right, "one split"), axis=(1, 2)) == pytest.approx(
        [bayes[0], logistic[0]]
    )
    return bayes, logistic


@pytest.mark.parametrize("seed", range(4))
def test_what_the_learning_curves_show(seed):
    bayes, logistic = read_curves("species", "Adelie", PENGUINS.columns.drop("species"), seed)
    assert bayes[0] < logistic[0] and (logistic[3:] < bayes[3:]).all()
    bayes, logistic = read_curves("sex", "male", PENGUINS.columns.drop("sex"), seed)
    assert bayes.min() > 0.2 and logistic[-1] == pytest.approx(0.1, abs=0.025)
    assert np.abs(np.subtract(read_curves("sex", "male", ["year"], seed), 0.5)).max() < 0.07


def test_an_upload_is_saved_without_replacing_another_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_bytes(b"x\n1\n2\n6\n")
    form = Form("faithful", "distribution", None, ())
    for _ in range(2):
        upload(form, "../mine.csv", b"x\n10\n20\n60\n")
    exec(form.code, {})
    assert capsys.readouterr().out.startswith("mean 30,")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine (2).csv", "mine.csv"]
    assert (tmp_path / "mine.csv").read_bytes() == b"x\n1\n2\n6\n"


def test_changing_an_option_keeps_the_selection():
    form = Form("penguins", "classifiers", "species", ["sex", "year"])
    form.label.value = "Gentoo"
    for name, text in [("text", "nowhere"), ("text", "year"), ("missing", "-1")]:
        form.options[name].value = text
    assert (form.features.value, form.label.value) == (("sex", "year"), "Gentoo")


@pytest.mark.parametrize("pattern", [r"missing=\[.*?\]", r"(?<=missing=)\[.*?\]", "3o"])
def test_the_advice_of_an_error_works_as_shown(form_on, pattern):
    form = form_on({"x": [1, 2, "3o", 6]}, "distribution")
    form.options["missing"].value = re.search(pattern, form.error_message)[0]
    assert "m = 3," in form.player.picture.readout


def test_defaults_avoid_a_mostly_empty_column_and_an_identifier(form_on):
    rng = np.random.default_rng(0)
    columns = {
        "Student number": rng.permutation(240) + 20_270_000,
        "hours": rng.normal(size=240),
        "grade": [*rng.integers(1, 4, 239), 9],
        "comments": ["good", "bad"] * 19 + [None] * 202,
    }
    form = form_on(columns)
    assert form.target.value == "grade" and "features, target = ['hours']" in form.code
    assert "Using all 240 rows" in form.report.value and "missing: “comments”" in form.report.value
    assert "Only one row has “9”." in form.report.value and "misspelling" not in form.report.value


def draw_axes(analysis):
    return draw_full_figure(analysis.explorer.picture()).axes[0]


def test_bar_labels_are_distinct_and_inside_the_figure():
    values = ["Strongly agree", "Strongly disagree", *(f"{'W' * 20}{i}{'W' * 20}" for i in "12")]
    labels = draw_axes(analyze_distribution(pd.DataFrame({"a": values * 2}), "a")).get_yticklabels()
    texts = {label.get_text() for label in labels}
    assert len(texts) == 4 and set(values[:2]) < texts
    assert min(label.get_window_extent().x0 for label in labels) >= 0


@pytest.mark.parametrize("row_count", [8, 27, 212, 1700, 6700])
def test_size_ticks_do_not_overlap(row_count):
    table = pd.DataFrame({"x": np.sin(np.arange(row_count)), "y": np.arange(row_count) % 2})
    labels = draw_axes(analyze_classifiers(table, "y", ["x"], 1)).get_xticklabels()
    boxes = sorted((label.get_window_extent() for label in labels), key=lambda box: box.x0)
    assert all(left.x1 + 2 < right.x0 for left, right in pairwise(boxes))


@pytest.mark.parametrize(
    ("example", "preset"),
    [
        (explore.flipper_length, {"bins": 5}),
        (explore.fuel_economy, {"order": 0}),
        (explore.penguin_species, {"m": 266}),
    ],
)
def test_an_example_has_its_question_and_presets_until_a_field_changes(example, preset):
    form = example.create_form([preset])
    player = form.player
    assert player.spec["question"]["text"] == example.question.text
    (described,) = player.spec["presets"]
    assert player.protocol.decode_state(described["state"]) == player.state | preset
    form.path.value = "playtennis" if example is explore.penguin_species else "faithful"
    assert "question" not in form.player.spec and not form.player.spec["presets"]
