"""Lab 07: Ng and Jordan's learning curves, and what they depend on."""

import base64
from functools import cache, lru_cache

import numpy as np
lazy import pandas as pd
lazy from IPython.display import display

import course_lib as cl
from course_lib.core.learning_curves import compute_error_rates, find_overtaking_size
from course_lib.core.logistic import Logistic
from course_lib.core.sampling import create_generator
from course_lib.core.separability import compute_signed_rows, sample_separators
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Panel,
    Picture,
    Question,
    Slider,
    explorer,
    format_number,
    style,
)
from course_lib.labs import ng_jordan as lab
from course_lib.labs.ng_jordan_tables import (
    PANELS,
    SHIPPED_PANELS,
    FeatureKind,
    Table,
    prepare_table,
)
lazy from course_lib.explorer.canvas import render_sharp_frame
lazy from course_lib.explorer.layout import Layout

from .ng_jordan_grid import PAPER_LINES, TEXTBOOK_LINE, Lines, create_penalty_lines, render_grid

STORED_LAMBDAS = (1e-4, 0.01, 1.0, 100.0)
PAPER_FIT = "as in the paper"
FITS = {PAPER_FIT: "logistic"} | {
    f"λ = {format_number(lam)}": lab.format_penalty_column(lam) for lam in STORED_LAMBDAS
}
CONTINUOUS = [name for name in SHIPPED_PANELS if PANELS[name].kind == FeatureKind.CONTINUOUS]

SEPARATOR_COUNT = 200
DRAWN_SEPARATOR_COUNT = 25
SMALL_LAMBDA = 1e-4


@cache
def _load_stored_curves() -> dict[str, dict[str, Array]]:
    panels = lab.stored_curves().groupby("experiment", sort=False)
    return {str(name): {c: rows[c].to_numpy() for c in rows.columns} for name, rows in panels}


def _create_size_axis(table: str) -> Axis:
    return Axis("training set size m", 0, 1.03 * PANELS[table].sizes[-1])


def _draw_curves(table: str, lines: Lines) -> Panel:
    stored = _load_stored_curves()[table]
    panel = Panel(
        f"Learning curves on {table}", _create_size_axis(table), Axis("test error", 0, 0.56)
    )
    for column, (line_style, label) in lines.items():
        panel.line(stored["m"], stored[column], line_style, label)
    return panel


def _describe_overtaking(
    table: str, logistic: str = "logistic", naive_bayes: str = "naive_bayes"
) -> str:
    stored = _load_stored_curves()[table]
    m = find_overtaking_size(stored["m"], stored[logistic], stored[naive_bayes])
    return "is not better at the largest m" if m is None else f"is better for m ≥ {m}"


def _format_final_errors(table: str, columns: dict[str, str]) -> str:
    stored = _load_stored_curves()[table]
    errors = ", ".join(f"{name} {stored[column][-1]:.3f}" for name, column in columns.items())
    return f"Test error at m = {stored['m'][-1]}: {errors}."


@explorer(
    Question(
        "The boston data set has 11 features. At what size are half of its training sets "
        "linearly separable?",
        {
            "About 12": "Almost any 12 points in 11 dimensions are separable. Here, the "
            "proportion falls to one half at nearly 60.",
            "About 24": "That would be right for random labels. These features predict the "
            "labels, so it takes nearly 60.",
            "About 60": "Yes. Features that predict the labels keep much larger sets separable.",
        },
    ),
    table=Choice("data set", SHIPPED_PANELS, start="boston"),
)
def one_panel(table: str) -> Picture:
    """When is logistic regression better, and when does its likelihood have no maximum?"""
    stored = _load_stored_curves()[table]
    separable = Panel(
        "Linearly separable training sets",
        _create_size_axis(table),
        Axis("proportion of the 1,000 sets", -0.03, 1.03),
    )
    separable.curve(stored["m"], stored["separable"], style.DATA)
    errors = _format_final_errors(table, {"naive Bayes": "naive_bayes", "logistic": "logistic"})
    return Picture(
        [_draw_curves(table, PAPER_LINES), separable],
        f"{errors} Logistic regression {_describe_overtaking(table)}.\n"
        f"At the largest m, {round(1000 * stored['separable'][-1]):,} of the 1,000 training sets "
        "are separable.",
    )


@cache
def _load_penguins() -> Table:
    penguin_table = cl.dataset("penguins")
    columns = ["flipper_length_mm", "bill_depth_mm", "species"]
    return prepare_table(
        "penguins", penguin_table.loc[penguin_table["species"] != "Chinstrap", columns]
    )


@lru_cache(maxsize=32)
def _fit_penguin_models(m: int, seed: int) -> tuple[Array, Logistic, Array]:
    """Return m training indices, the regularised fit and random separators, and their errors."""
    X = _load_penguins().X
    y = _load_penguins().y
    # The species alternate, so that every m has both and extends the sample before it.
    rows_by_class = [
        create_generator(seed, k).permutation(np.flatnonzero(y == k))[: m // 2] for k in (0, 1)
    ]
    rows = np.column_stack(rows_by_class).ravel()
    fit = cl.fit_logistic(X[rows], y[rows], SMALL_LAMBDA)
    W = np.tile(np.r_[fit.w0, fit.w], (1 + SEPARATOR_COUNT, 1))
    A = np.broadcast_to(compute_signed_rows(X[rows], y[rows]), (SEPARATOR_COUNT, m, 3))
    W[1:] = sample_separators(A, W[1:], create_generator(seed, 2), step_count=40)  # d is only 3
    rules = Logistic(W[:, 0], W[:, 1:], fit.classes)
    return rows, rules, compute_error_rates(rules, X, y, np.tile(rows, (len(W), 1))).test


@explorer(
    Question(
        "Many lines classify four training examples correctly. Are their test errors about equal?",
        {
            "Yes": "They are not. Some lines make almost no errors, and others make many.",
            "No": "Right. A training error of 0 on four examples says little about the test error.",
        },
    ),
    m=Slider("examples m", [2, 4, 6, 8, 12, 16, 24, 32, 48], start=4, playable=True),
)
def many_separators(m: int, seed: int) -> Picture:
    """Every one of these lines has a training error of 0. Are their test errors equal?"""
    X = _load_penguins().X
    y = _load_penguins().y
    rows, rules, errors = _fit_penguin_models(m, seed)
    scatter_panel = Panel(
        f"{DRAWN_SEPARATOR_COUNT} lines that separate the large points",
        Axis("flipper length, rescaled", -0.05, 1.05),
        Axis("bill depth, rescaled", -0.05, 1.05),
    )
    # Each boundary runs at right angles to w, through its point nearest the origin.
    w0, w = rules.w0[: 1 + DRAWN_SEPARATOR_COUNT], rules.w[: 1 + DRAWN_SEPARATOR_COUNT]
    length = np.linalg.norm(w, axis=1, keepdims=True)
    nearest = -w0[:, None] * w / length**2
    direction = w[:, ::-1] * [1, -1] / length
    horizontal, vertical = (nearest[..., None] + direction[..., None] * [-2, 2]).swapaxes(0, 1)
    random_style = style.LOGISTIC.but(dash="-", width=0.8, alpha=0.45)
    for k in (0, 1):
        scatter_panel.points(X[y == k, 0], X[y == k, 1], style.CLASSES[k].but(size=3, alpha=0.45))
    scatter_panel.line(
        horizontal[1:], vertical[1:], random_style, "random separators", marks_out_of_range=False
    )
    scatter_panel.line(
        horizontal[0], vertical[0], style.PENALISED, "regularised fit", marks_out_of_range=False
    )
    for k, species in enumerate(("Adelie", "Gentoo")):
        training = rows[y[rows] == k]
        scatter_panel.points(X[training, 0], X[training, 1], style.CLASSES[k].but(size=8), species)

    ranked = Panel(
        "Errors on the other penguins",
        Axis(f"{SEPARATOR_COUNT} random separators, best first", 0, SEPARATOR_COUNT + 1),
        Axis("test error", -0.02, 0.62),
    )
    ranked.line(
        np.arange(1, SEPARATOR_COUNT + 1), np.sort(errors[1:]), style.LOGISTIC, "each separator"
    )
    ranked.hline(errors[0], style.PENALISED, "regularised fit")
    return Picture(
        [scatter_panel, ranked],
        f"Test error: {errors[1:].mean():.3f} for the average random separator, "
        f"and {errors[0]:.3f} for the regularised fit with λ = {format_number(SMALL_LAMBDA)}.",
    )


@explorer(
    Question(
        "On promoters, the paper's logistic regression ends with over twice the test error of "
        "naive Bayes. How much of that difference does a penalty of λ = 0.0001 remove?",
        {
            "Almost none": "It removes all of it. On separable data, even a tiny penalty "
            "determines which hyperplane is chosen. Press button 1.",
            "All of it": "Yes. On separable data, even a tiny penalty determines which hyperplane "
            "is chosen. Press button 1.",
        },
    ),
    fit=Slider("logistic fit", FITS),
    table=Choice("data set", SHIPPED_PANELS, start="promoters"),
)
def how_it_is_fitted(fit: str, table: str) -> Picture:
    """Does the comparison depend on how logistic regression is fitted?"""
    column = FITS[fit]
    stored = _load_stored_curves()
    curves = _draw_curves(table, PAPER_LINES)
    visible = slice(0 if fit == PAPER_FIT else None)
    m = stored[table]["m"][visible]
    errors = stored[table][column][visible]
    curves.line(m, errors, style.PENALISED, "logistic, regularised")

    ticks = [0.005, 0.02, 0.1, 0.5]
    final_error_panel = Panel(
        "All 13 data sets, each at its largest m",
        Axis("naive Bayes error", 0.003, 0.7, log=True, ticks=ticks),
        Axis("logistic error ÷ naive Bayes error", 0.2, 5, log=True, ticks=[0.25, 0.5, 1, 2, 4]),
    )
    naive_bayes = np.array([stored[name]["naive_bayes"][-1] for name in SHIPPED_PANELS])
    ratios = np.array([stored[name][column][-1] for name in SHIPPED_PANELS]) / naive_bayes
    final_error_panel.hline(1, style.GUIDE)
    final_error_panel.text(0.07, 4.6, "above 1: naive Bayes is better")
    final_error_panel.text(0.07, 0.22, "below 1: logistic is better")
    selected_index = SHIPPED_PANELS.index(table)
    final_error_panel.points(
        naive_bayes[selected_index], ratios[selected_index], style.YOURS.but(size=10), table
    )
    final_error_panel.points(naive_bayes, ratios, style.DATA.but(size=5), "each data set")
    errors_text = _format_final_errors(table, {"naive Bayes": "naive_bayes", "logistic": column})
    return Picture(
        [curves, final_error_panel],
        f"{errors_text} Logistic regression {_describe_overtaking(table, column)}.\n"
        f"Fitted this way, it has the lower final error on {np.sum(ratios < 1)} of the "
        f"{len(SHIPPED_PANELS)} data sets.",
    )


@explorer(
    Question(
        "On adult_continuous, logistic regression becomes better than the nearest-mean rule. "
        "Does it also become better than textbook naive Bayes?",
        {
            "Yes": "Not at these sizes. The classes are unequal, and the textbook model estimates "
            "their priors.",
            "No": "Right, at these sizes. The classes are unequal, and the textbook model "
            "estimates their priors.",
        },
    ),
    table=Choice("data set", CONTINUOUS),
)
def which_naive_bayes(table: str) -> Picture:
    """Does the comparison depend on what is meant by naive Bayes?"""
    nearest_mean = {"naive_bayes": (style.NAIVE_BAYES, "nearest mean")}
    columns = {"nearest mean": "naive_bayes", "textbook": "naive_bayes_textbook"}
    return Picture(
        [_draw_curves(table, PAPER_LINES | nearest_mean | TEXTBOOK_LINE)],
        f"{_format_final_errors(table, columns | {'logistic': 'logistic'})}\n"
        f"Against textbook naive Bayes, logistic regression "
        f"{_describe_overtaking(table, naive_bayes='naive_bayes_textbook')}.",
    )


def draw_rerun(rerun: pd.DataFrame) -> Picture:
    """Draw the result of lab.run_panel over the stored curves, and beside it any penalised fits."""
    table = rerun["experiment"].iloc[0]
    stored = _load_stored_curves()[table]
    m = rerun["m"].to_numpy()
    error_axis = Axis("test error", 0, 0.56)
    panels = [
        Panel(f"{table}: your run, ± 2 standard errors", _create_size_axis(table), error_axis)
    ]
    for column, (line_style, label) in PAPER_LINES.items():
        mean = rerun[column].to_numpy()
        margin = 2 * rerun[f"{column}_se"].to_numpy()
        panels[0].band(m, mean - margin, mean + margin, line_style.but(alpha=0.2))
        panels[0].points(m, mean, line_style.but(size=4), label)
        panels[0].line(stored["m"], stored[column], line_style.but(width=1.2), f"stored {label}")
    prefix = lab.PENALTY_COLUMN_PREFIX
    columns = [
        name for name in rerun.columns if name.startswith(prefix) and not name.endswith("_se")
    ]
    if lams := [float(name.removeprefix(prefix)) for name in columns]:
        panels.append(Panel("Your run, with a penalty", _create_size_axis(table), error_axis))
        lines = {"naive_bayes": PAPER_LINES["naive_bayes"]} | create_penalty_lines(lams)
        for column, (line_style, label) in lines.items():
            panels[1].line(m, rerun[column].to_numpy(), line_style, label)
    return Picture(panels, "")


def show_rerun(rerun: pd.DataFrame) -> None:
    """Display the learning curves that lab.run_panel returned, with the stored ones.

    Parameters
    ----------
    rerun : pandas.DataFrame
    """
    picture = draw_rerun(rerun)
    _display_png(
        render_sharp_frame(picture), picture.summary, Layout.from_panels(picture.panels).size[0]
    )


def show_all_panels() -> None:
    """Display the stored learning curves of all the shipped data sets."""
    text = "Learning curves of naive Bayes and logistic regression on 13 data sets."
    _display_png(render_grid(lab.stored_curves(), PAPER_LINES), text, width=840)


def _display_png(png: bytes, alt_text: str, width: int) -> None:
    bundle = {"image/png": base64.b64encode(png).decode(), "text/plain": alt_text}
    display(bundle, raw=True, metadata={"image/png": {"width": width, "alt": alt_text}})
