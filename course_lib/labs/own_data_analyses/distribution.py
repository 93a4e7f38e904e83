"""Fit a normal or a categorical distribution to one column."""

import numpy as np
import pandas as pd

from ...core.distributions import compute_normal_cdf, normal_density
from ...core.likelihood import fit_categorical, fit_normal
from ...core.validation import NoAnswer
from ...explorer import Axis, Explorer, Panel, Picture, Slider, style
from ..own_data import is_numeric
from .analysis import Analysis, create_axis, format_plot_label, format_significant, quote_value
from .columns import check_variation, count_values, get_exclusion_reason, select_complete_rows

BIN_COUNTS = (5, 10, 15, 20, 25, 30, 40)
MAX_CDF_POINT_COUNT = 300
MAX_BAR_COUNT = 12
MAX_BAR_LABEL_LENGTH = 28
BAR_STYLE = style.DATA.but(alpha=0.35)


def analyze_distribution(table: pd.DataFrame, target: str) -> Analysis:
    """Use a normal for measurements, and a categorical for text or a column with two values."""
    check_variation(table[target])
    rows, report = select_complete_rows(table, [target], min_row_count=2)
    column = rows[target]
    reason = get_exclusion_reason(column)
    if is_numeric(column) and reason:
        report.append(f"{quote_value(target)} {reason}.")
    if not is_numeric(column) and column.is_unique:
        raise NoAnswer(f"{quote_value(target)} {reason}. Choose another column.")
    is_continuous = is_numeric(column) and column.nunique() > 2
    return (_analyze_normal if is_continuous else _analyze_categorical)(column, report)


def _analyze_normal(column: pd.Series, report: list[str]) -> Analysis:
    x = np.sort(column.to_numpy(dtype=float))
    fit = fit_normal(x)
    axis = create_axis(format_plot_label(column.name, "value"), x)
    grid = np.linspace(axis.low, axis.high, 200)
    density = normal_density(grid, fit.mean, fit.sd)
    histograms = {bins: np.histogram(x, bins, density=True) for bins in BIN_COUNTS}
    max_density = max(density.max(), *(heights.max() for heights, _ in histograms.values()))
    quantiles = np.unique(x[np.linspace(0, len(x) - 1, MAX_CDF_POINT_COUNT).astype(int)])
    ranks = np.column_stack([x.searchsorted(quantiles, "left"), x.searchsorted(quantiles, "right")])
    proportion_within_sd = np.mean(np.abs(x - fit.mean) <= fit.sd)

    def draw(bins: int) -> Picture:
        heights, edges = histograms[bins]
        left = Panel("Histogram and fitted Gaussian", axis, Axis("density", 0, 1.05 * max_density))
        left.bars((edges[1:] + edges[:-1]) / 2, heights, np.diff(edges), BAR_STYLE, "data")
        left.line(grid, density, style.FIT, "fitted Gaussian")
        right = Panel(
            "Cumulative distribution function", axis, Axis("proportion at or below", 0, 1.02)
        )
        right.line(quantiles.repeat(2), ranks.ravel() / len(x), style.DATA.but(width=1.2), "data")
        right.line(grid, compute_normal_cdf(grid, fit.mean, fit.sd), style.FIT, "fitted Gaussian")
        return Picture(
            [left, right],
            f"Gaussian fit to {quote_value(column.name)}: mean m = "
            f"{format_significant(fit.mean, 6)}, "
            f"standard deviation s = {format_significant(fit.sd)}\n"
            f"{proportion_within_sd:.0%} of the values lie within s of m. For a Gaussian it is "
            f"68%.",
        )

    def generate_code(bins: int) -> str:
        return (
            f"fit = cl.fit_normal(table[{column.name!r}].dropna())\n"
            'print(f"mean {fit.mean:.6g}, standard deviation {fit.sd:.4g}")'
        )

    return Analysis(
        Explorer(draw, {"bins": Slider("bins", BIN_COUNTS, start=20)}), report, generate_code
    )


def _analyze_categorical(column: pd.Series, report: list[str]) -> Analysis:
    counts = count_values(column)
    proportions = fit_categorical(counts)[:MAX_BAR_COUNT]
    if len(counts) > MAX_BAR_COUNT:
        report = [
            *report,
            f"The {MAX_BAR_COUNT} most frequent of {len(counts):,} values are drawn.",
        ]
    positions = -np.arange(len(proportions))
    ticks = dict(
        zip(positions.tolist(), _format_bar_labels(list(counts.index[:MAX_BAR_COUNT])), strict=True)
    )
    x_axis = Axis("probability", 0, 1.1 * proportions[0])
    y_axis = Axis("", positions[-1] - 0.6, 0.6, ticks=ticks)

    def draw(smoothing: int) -> Picture:
        p = fit_categorical(counts, smoothing)
        panel = Panel(
            f"The values of {format_plot_label(column.name, 'the target')}", x_axis, y_axis
        )
        corners = positions[:, None] + np.array([-0.35, -0.35, 0.35, 0.35])
        panel.polygon(
            np.outer(proportions, [0, 1, 1, 0]), corners, BAR_STYLE, "proportion of the rows"
        )
        panel.points(
            p[:MAX_BAR_COUNT], positions, style.PENALISED.but(size=7), "fitted probability"
        )
        return Picture(
            [panel],
            f"Most frequent: {quote_value(counts.index[0])}, with count {counts.iloc[0]:,} and "
            f"fitted probability {format_significant(p[0], 3)}\n"
            f"Least frequent: {quote_value(counts.index[-1])}, with count {counts.iloc[-1]:,} and "
            f"fitted probability {format_significant(p[-1], 3)}",
        )

    def generate_code(smoothing: int) -> str:
        return (
            f"counts = table[{column.name!r}].value_counts()\n"
            f"p = cl.fit_categorical(counts, smoothing={smoothing})\n"
            'print(f"most frequent {p.max():.3g}, least frequent {p.min():.3g}")'
        )

    smoothing = Slider("pseudo-count", [0, 1, 2, 5, 10, 20, 50, 100])
    return Analysis(Explorer(draw, {"smoothing": smoothing}), report, generate_code)


def _format_bar_labels(values: list[object]) -> list[str]:
    """A long value keeps its start and its end. Labels that are still equal get a number."""
    half = MAX_BAR_LABEL_LENGTH // 2
    texts = [str(value) for value in values]
    texts = [t if len(t) <= MAX_BAR_LABEL_LENGTH else f"{t[: half - 1]}…{t[-half:]}" for t in texts]
    labels = [format_plot_label(text, "value") for text in texts]
    return [f"{s} {i}" if labels.count(s) > 1 else s for i, s in enumerate(labels, start=1)]
