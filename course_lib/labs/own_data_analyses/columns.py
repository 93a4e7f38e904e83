"""Decide which rows and columns of a table are usable, and explain those that are not."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...core.validation import NoAnswer
from ..own_data import is_numeric
from .analysis import format_list, quote_value

MAX_CATEGORY_COUNT = 50
MAX_CLASS_COUNT = 20
MIN_ROW_NUMBER_COUNT = 10
MIN_RANGE, MAX_RANGE = 1e-50, 1e50
MIN_COMPLETE_PROPORTION = 0.75
IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|identifier|index|row|code|key|n[or]\.?|num|number|#)|n°.*)"
    r"|.*[a-z](I[Dd]|No|Number)"
)


def describe_lack_of_variation(column: pd.Series) -> str | None:
    """Return why no method can use column, or None."""
    values = column.dropna()
    if values.empty:
        return "is empty"
    if (values == values.iloc[0]).all():
        return f"is constant: every value is {quote_value(values.iloc[0])}"
    if is_numeric(column) and not MIN_RANGE < float(values.max()) - float(values.min()) < MAX_RANGE:
        return "has numbers too large or too small to square in floating point"
    return None


def get_exclusion_reason(column: pd.Series) -> str | None:
    """Return why column would be a useless feature for a classifier, or None."""
    if reason := describe_lack_of_variation(column):
        return reason
    values = column.dropna()
    distinct_count = values.nunique()
    if not is_numeric(column):
        if distinct_count == len(values):
            return "is an identifier: every row has a different value"
        if distinct_count > MAX_CATEGORY_COUNT:
            return f"has {distinct_count:,} categories, and the limit is {MAX_CATEGORY_COUNT}"
    elif (values % 1 == 0).all() and distinct_count >= 0.9 * len(values):
        is_row_number = len(values) >= MIN_ROW_NUMBER_COUNT and (np.diff(values) == 1).all()
        if is_row_number or IDENTIFIER_NAME.fullmatch(str(column.name)):
            return "looks like an identifier: almost every row has a different integer"
    return None


def is_mostly_complete(column: pd.Series) -> bool:
    return bool(column.notna().mean() >= MIN_COMPLETE_PROPORTION)


def select_default_features(table: pd.DataFrame, target: str) -> list[str]:
    """Return the other columns, less those whose missing values would cost too many rows."""
    is_complete = table[target].notna()
    min_row_count = MIN_COMPLETE_PROPORTION * is_complete.sum()
    selected = set()
    for name in table.drop(columns=target).isna().sum().sort_values(kind="stable").index:
        if get_exclusion_reason(table[name]):
            selected.add(name)  # the analysis excludes it, and reports why
        elif (remaining := is_complete & table[name].notna()).sum() >= min_row_count:
            selected.add(name)
            is_complete = remaining
    others = [name for name in table.columns if name != target]
    return [name for name in others if name in selected] or others


def select_complete_rows(
    table: pd.DataFrame, names: Sequence[str], min_row_count: int
) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows that have a value in each of these columns, and a report on them."""
    selected = table[list(names)]
    rows = selected.dropna()
    report = f"Using all {len(rows):,} rows."
    if dropped_count := len(table) - len(rows):
        missing_counts = selected.isna().sum().sort_values(ascending=False, kind="stable")
        counts = format_list(
            f"{n:,} in {quote_value(name)}" for name, n in missing_counts.items() if n
        )
        report = (
            f"Using {len(rows):,} of {len(table):,} rows: dropped {dropped_count:,} with a missing "
            f"value ({counts})."
        )
    if len(rows) < min_row_count:
        raise NoAnswer(f"{report} This method needs at least {min_row_count}.")
    return rows, [report, *filter(None, (find_case_variants(rows[name]) for name in rows.columns))]


def find_case_variants(column: pd.Series) -> str | None:
    """Return a warning for "Yes" beside "yes". It is no error, since "Aa" and "aA" may differ."""
    first_spellings: dict[str, object] = {}
    for value in () if is_numeric(column) else column.unique():
        key = unicodedata.normalize("NFKC", str(value)).casefold().rstrip(".")
        if first_spellings.setdefault(key, value) != value:
            return (
                f"{quote_value(column.name)} has both {quote_value(first_spellings[key])} and "
                f"{quote_value(value)}, which count as different. If they are the same, correct "
                "the file."
            )
    return None


def check_variation(column: pd.Series) -> None:
    if reason := describe_lack_of_variation(column):
        raise NoAnswer(f"{quote_value(column.name)} {reason}. Choose another column.")


def count_values(column: pd.Series) -> pd.Series:
    """Return the count of each value, the most frequent first."""
    return column.value_counts().sort_index().sort_values(ascending=False, kind="stable")


def list_classes(column: pd.Series) -> list[object]:
    """Return the classes of a target, the most frequent first."""
    check_variation(column)
    counts = count_values(column)
    if len(counts) > MAX_CLASS_COUNT:
        advice = "Fit a polynomial to it, or choose" if is_numeric(column) else "Choose"
        raise NoAnswer(
            f"{quote_value(column.name)} has {len(counts):,} different values, too many to be "
            f"classes (the limit is {MAX_CLASS_COUNT}). {advice} another target."
        )
    return list(counts.index.tolist())
