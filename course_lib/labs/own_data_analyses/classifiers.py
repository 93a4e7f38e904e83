"""Compare naive Bayes with logistic regression on one class against the rest."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

import numpy as np
import pandas as pd

from ...core.validation import Array, NoAnswer
from ...explorer import Axis, Choice, Explorer, Panel, Picture, Slider, style
from ..own_data import classifier_errors, is_numeric
from .analysis import Analysis, format_list, quote_value
from .columns import describe_lack_of_variation, get_exclusion_reason, select_complete_rows

MAX_TRAINING_SIZE = 8192
MIN_SIZE_RATIO = 1.3
MAX_TICK_COUNT = 8
LARGE_CELL_COUNT = 300_000
LARGE_WIDTH = 100


def analyze_classifiers(
    table: pd.DataFrame, target: str, features: Sequence[str], label: object
) -> Analysis:
    rows, usable, report = _select_rows(table, target, features, label)
    y = (rows[target] == label).to_numpy()
    sizes = _choose_sizes(len(y))
    width = sum(1 if is_numeric(rows[name]) else rows[name].nunique() for name in usable)
    splits = 50 if len(y) * width < LARGE_CELL_COUNT and width < LARGE_WIDTH else 10
    baseline = min(y.mean(), 1 - y.mean())
    size_axis = Axis(
        "training set size m", sizes[0] / 1.2, sizes[-1] * 1.2, log=True, ticks=_choose_ticks(sizes)
    )

    @lru_cache(maxsize=8)
    def compute_errors(lam: float, seed: int) -> Array:
        return classifier_errors(rows[usable], y, sizes, splits, lam, seed)

    def draw(m: int, lam: float, seed: int) -> Picture:
        errors = compute_errors(lam, seed)
        means = errors.mean(axis=-1)
        bayes, logistic = errors[:, sizes.index(m)]
        top = min(
            1.0, np.ceil(11 * max(means.max(), baseline, np.quantile(errors[:, 0], 0.9))) / 10
        )
        error_axis = Axis("test error", -0.02 * top, top)
        left = Panel(f"Learning curves: means of {splits} splits", size_axis, error_axis)
        left.vline(m, style.GUIDE)
        left.curve(sizes, means[0], style.NAIVE_BAYES, "naive Bayes")
        left.curve(sizes, means[1], style.LOGISTIC, "logistic regression")
        left.hline(baseline, style.NOISE.but(dash="-.", width=1.2), "majority-class baseline")
        right = Panel(
            "Each split at this m",
            Axis("error of naive Bayes", -0.02 * top, top),
            Axis("error of logistic regression", -0.02 * top, top),
            square=True,
        )
        right.line([0, top], [0, top], style.GUIDE, "equal errors")
        right.points(bayes, logistic, style.DATA.but(alpha=0.6), "one split")
        return Picture(
            [left, right],
            f"Mean test error at m = {m:,}: naive Bayes {bayes.mean():.3f}, logistic regression "
            f"{logistic.mean():.3f}, baseline {baseline:.3f}\n"
            f"Of {splits} splits, naive Bayes is better on {np.sum(bayes < logistic)} and logistic "
            f"regression on {np.sum(bayes > logistic)}. They are equal on "
            f"{np.sum(bayes == logistic)}.",
        )

    def generate_code(m: int, lam: float, seed: int) -> str:
        return (
            f"features, target = {usable}, {target!r}\n"
            "rows = table[[*features, target]].dropna()\n"
            f"X, y = rows[features], rows[target] == {label!r}\n"
            f"bayes, logistic = own_data.classifier_errors(X, y, [{m}], {splits=}, {lam=}, "
            f"{seed=})\n"
            'print(f"naive Bayes {bayes.mean():.3f}, logistic regression {logistic.mean():.3f}")'
        )

    m = Slider("examples m", sizes, sizes[len(sizes) // 2])
    lam = Choice("logistic λ", [0.01, 0.1, 1.0, 10.0, 100.0], start=1.0)
    return Analysis(Explorer(draw, {"m": m, "lam": lam}), report, generate_code)


def _choose_sizes(row_count: int) -> list[int]:
    """Return powers of 2, and then four fifths of the rows."""
    largest = min(row_count * 4 // 5, MAX_TRAINING_SIZE)
    exponents = range(2 if largest > 16 else 1, largest.bit_length())
    return [2**k for k in exponents if MIN_SIZE_RATIO * 2**k < largest] + [largest]


def _choose_ticks(sizes: list[int]) -> list[int]:
    """Return sizes far enough apart on a logarithmic axis for their labels not to overlap."""
    min_ratio = (sizes[-1] / sizes[0]) ** (1 / MAX_TICK_COUNT)
    ticks = sizes[-1:]
    for size in reversed(sizes[:-1]):
        if ticks[-1] / size >= min_ratio:
            ticks.append(size)
    return ticks


def _select_rows(
    table: pd.DataFrame, target: str, features: Sequence[str], label: object
) -> tuple[pd.DataFrame, list[str], list[str]]:
    """Return the complete rows, the usable features, and a report on both."""
    reasons = {name: get_exclusion_reason(table[name]) for name in features}
    usable = [name for name in features if not reasons[name]]
    exclusions = [f"Excluded {quote_value(name)}, which {r}." for name, r in reasons.items() if r]
    if not usable:
        raise NoAnswer(" ".join([*exclusions, "Choose at least one usable feature."]))
    rows, report = select_complete_rows(table, [*usable, target], min_row_count=6)
    report += exclusions + _describe_classes(rows[target], label)
    for name in usable:
        if reason := describe_lack_of_variation(rows[name]):
            report.append(f"{quote_value(name)} {reason} in these rows.")
    if categorical := [quote_value(name) for name in usable if not is_numeric(rows[name])]:
        report.append(f"Categorical features: {format_list(categorical)}.")
    return rows, usable, report


def _describe_classes(classes: pd.Series, label: object) -> list[str]:
    positives = classes[classes == label]
    negatives = classes[classes != label]
    negative_name = (
        quote_value(negatives.iloc[0]) if negatives.nunique() == 1 else "the other classes"
    )
    for name, members in ((quote_value(label), positives), (negative_name, negatives)):
        if len(members) < 2:
            raise NoAnswer(
                f"There is {'only one' if len(members) else 'no'} complete row of {name}. A class "
                "needs one row for training and one for testing. Choose another class or "
                "target, or fewer features with missing values."
            )
    report = [
        f"Classifying {quote_value(label)} ({len(positives):,} rows) against {negative_name} "
        f"({len(negatives):,})."
    ]
    counts = classes.value_counts()
    common = [str(value) for value in counts.index[counts > 1]]
    for value in counts.index[counts == 1]:
        similar = [] if is_numeric(classes) else get_close_matches(str(value), common, n=1)
        question = f" Is it a misspelling of {quote_value(similar[0])}?" if similar else ""
        report.append(f"Only one row has {quote_value(value)}.{question}")
    return report
