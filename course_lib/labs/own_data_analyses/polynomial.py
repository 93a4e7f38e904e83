"""Select a polynomial of one column by cross-validation."""

from functools import lru_cache

import numpy as np
import pandas as pd

from ...core.model_selection import hold_out
from ...core.polynomial_search import LAMBDAS, ORDERS, PolynomialSearch, search_polynomials
from ...core.validation import Array, NoAnswer
from ...explorer import Axis, Explorer, Panel, Picture, Slider, format_number, style
from ...tables.cells import is_number
from ..own_data import is_numeric
from .analysis import Analysis, create_axis, format_plot_label, format_significant, quote_value
from .columns import check_variation, get_exclusion_reason, select_complete_rows

MAX_DRAWN_COUNT = 800
MAX_DRAWN_TEST_COUNT = MAX_DRAWN_COUNT // 5
TRAINING_STYLE = style.DATA.but(size=3.5, alpha=0.55)
TEST_STYLE = style.ERROR.but(marker="^", size=4.5, alpha=0.7)
ORDER_AXIS = Axis("polynomial order k", -0.4, ORDERS[-1] + 0.4, ticks=ORDERS[::2])


def analyze_polynomial(table: pd.DataFrame, target: str, feature: str) -> Analysis:
    """Cross-validate on four fifths of the rows, and test the selected model on the rest."""
    rows, report = _select_rows(table, target, feature)
    x_axis = create_axis(format_plot_label(feature, "feature"), rows[feature].to_numpy(dtype=float))
    y_axis = create_axis(format_plot_label(target, "target"), rows[target].to_numpy(dtype=float))
    error_axis = Axis("mean squared error", 0, 1.4 * rows[target].var(ddof=0))
    grid = np.linspace(rows[feature].min(), rows[feature].max(), 200)

    @lru_cache(maxsize=1)
    def run_search(seed: int) -> tuple[tuple[Array, ...], PolynomialSearch]:
        split = hold_out(rows[feature], rows[target], seed)
        return split, search_polynomials(*split)

    def draw(order: int, lam: float, seed: int) -> Picture:
        (x, y, x_test, y_test), search = run_search(seed)
        training_errors = search.training_errors[LAMBDAS.index(lam)]
        validation_errors = search.validation_errors[LAMBDAS.index(lam)]
        left = Panel("The data and the fit", x_axis, y_axis)
        training_count = MAX_DRAWN_COUNT - MAX_DRAWN_TEST_COUNT
        left.points(x[:training_count], y[:training_count], TRAINING_STYLE, "training")
        left.points(
            x_test[:MAX_DRAWN_TEST_COUNT], y_test[:MAX_DRAWN_TEST_COUNT], TEST_STYLE, "test"
        )
        right = Panel("The errors at this λ", ORDER_AXIS, error_axis)
        right.vline(order, style.GUIDE)
        _draw_errors(right, training_errors, style.DATA.but(width=1.5), "training")
        _draw_errors(right, validation_errors, style.RIVAL, "cross-validation")
        if fit := search.fits.get((order, lam)):
            left.line(grid, fit.predict(search.scale(grid)), style.FIT, "fit h")
            result = (
                f"training error {format_significant(training_errors[order])}, "
                f"cross-validation error {format_significant(validation_errors[order])}"
            )
        else:
            left.line([], [], style.FIT, "fit h")
            left.note(f"No unique fit: order {order} needs {order + 1} distinct inputs.")
            result = "the feature has too few different values. Lower the order or raise λ."
        return Picture(
            [left, right],
            f"Order {order}, λ = {format_number(lam)}: {result}\n"
            f"Cross-validation selects order {search.order}, λ = {format_number(search.lam)}. "
            f"Its test error, on {len(x_test):,} examples, is "
            f"{format_significant(search.test_error)}.",
        )

    def generate_code(order: int, lam: float, seed: int) -> str:
        return (
            f"feature, target = {feature!r}, {target!r}\n"
            "rows = table[[feature, target]].dropna()\n"
            f"x, y, x_test, y_test = own_data.hold_out(rows[feature], rows[target], {seed=})\n"
            "order, lam = own_data.best_polynomial(own_data.polynomial_errors(x, y))\n"
            "scale = own_data.range_scaling(x)\n"
            "fit = cl.fit_polynomial(scale(x), y, order, lam)\n"
            "error = cl.squared_error(y_test, fit.predict(scale(x_test))) / len(y_test)\n"
            'print(f"order {order}, λ {lam:g}, test error {error:.4g}")'
        )

    _, first_search = run_search(0)
    order = Slider("order k", ORDERS, first_search.order)
    lam = Slider("penalty λ", LAMBDAS, first_search.lam)
    return Analysis(Explorer(draw, {"order": order, "lam": lam}), report, generate_code)


def _select_rows(table: pd.DataFrame, target: str, feature: str) -> tuple[pd.DataFrame, list[str]]:
    for name in (target, feature):
        check_variation(table[name])
        if not is_numeric(table[name]):
            word = min(map(str, table[name].dropna().unique()), key=is_number)
            raise NoAnswer(
                f"{quote_value(name)} contains text, such as {quote_value(word)}, and a polynomial "
                "needs numbers. Choose another column or another method."
            )
    rows, report = select_complete_rows(table, [feature, target], min_row_count=10)
    for name in rows.columns:
        check_variation(rows[name])
        if reason := get_exclusion_reason(rows[name]):
            report.append(
                f"{quote_value(name)} {reason}. Unless it measures something, choose another."
            )
    report.append("The selected order is the lowest within 1% of the least cross-validation error.")
    if len(rows) > MAX_DRAWN_COUNT:
        report.append(f"The plot shows {MAX_DRAWN_COUNT} of the rows, chosen at random.")
    return rows, report


def _draw_errors(panel: Panel, errors: Array, line_style: style.Style, label: str) -> None:
    has_fit = np.isfinite(errors)
    panel.curve(np.array(ORDERS)[has_fit], errors[has_fit], line_style, label)
