"""Lab 07: the learning curves of all data sets in one figure, laid out as in the paper."""

import io
from collections.abc import Sequence
from math import ceil

lazy import matplotlib.style
lazy import pandas as pd
lazy from matplotlib.figure import Figure
lazy from matplotlib.ticker import MaxNLocator

from course_lib.explorer import format_number, style
from course_lib.labs.ng_jordan import format_penalty_column

COLUMN_COUNT = 3
MAX_TITLE_LENGTH = 26

# The style and the legend entry of each column of curves.csv.
type Lines = dict[str, tuple[style.Style, str]]
PAPER_LINES: Lines = {
    "naive_bayes": (style.NAIVE_BAYES, "naive Bayes"),
    "logistic": (style.LOGISTIC, "logistic, as in the paper"),
}
TEXTBOOK_LINE: Lines = {"naive_bayes_textbook": (style.RIVAL, "textbook naive Bayes")}


def create_penalty_lines(lams: Sequence[float]) -> Lines:
    return {
        format_penalty_column(lam): (
            style.PENALISED.but(width=1 + 0.7 * i, alpha=0.75**i),
            f"logistic, λ = {format_number(lam)}",
        )
        for i, lam in enumerate(sorted(set(lams)))
    }


def render_all_curves(curves: pd.DataFrame, lams: Sequence[float] = ()) -> bytes:
    """Return a PNG of every curve of a curves.csv that was made with these penalties."""
    return render_grid(curves, PAPER_LINES | TEXTBOOK_LINE | create_penalty_lines(lams))


def render_grid(curves: pd.DataFrame, lines: Lines) -> bytes:
    """Return a PNG with a panel for each data set. Sizes are in inches: a layout engine is slow."""
    panels = [(str(name), points) for name, points in curves.groupby("experiment", sort=False)]
    row_count = ceil(len(panels) / COLUMN_COUNT)
    width = 8.4
    height = 1.75 * row_count + 0.2 * ceil(len(lines) / COLUMN_COUNT) + 0.4
    file = io.BytesIO()
    with matplotlib.style.context(["default", style.RC_PARAMS, {"font.size": 8.5}]):
        figure = Figure((width, height))
        for index, (name, points) in enumerate(panels):
            row, column = divmod(index, COLUMN_COUNT)
            left = 0.7 + 2.62 * column
            bottom = 0.55 + 1.75 * (row_count - 1 - row)
            ax = figure.add_axes((left / width, bottom / height, 2.2 / width, 1.2 / height))
            for column_name, (line_style, label) in lines.items():
                ax.plot(
                    points["m"],
                    points[column_name],
                    line_style.dash,
                    color=line_style.colour,
                    linewidth=0.75 * line_style.width,
                    alpha=line_style.alpha,
                    marker="o" if len(points) == 1 else None,
                    label=label,
                )
            title = name if len(name) <= MAX_TITLE_LENGTH else f"{name[: MAX_TITLE_LENGTH - 1]}…"
            ax.set_title(title, size=9.5, y=1)
            ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
            ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            ax.set_xlabel("training set size m" if index >= len(panels) - COLUMN_COUNT else "")
            ax.set_ylabel("" if column else "test error")
        figure.legend(handles=ax.lines, loc="upper center", ncols=COLUMN_COUNT, borderaxespad=0.6)
        figure.savefig(file, format="png", dpi=200)
    return file.getvalue()
