"""What an analysis returns, and the formatting that all three share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
lazy from matplotlib import font_manager

from ...core.validation import Array
from ...explorer import Axis, Explorer, format_number

MAX_LISTED_COUNT = 6
AXIS_MARGIN = 0.06


@dataclass(frozen=True)
class Analysis:
    """generate_code takes the explorer's state, and returns code that computes its numbers."""

    explorer: Explorer
    report: list[str]
    generate_code: Callable[..., str]


def truncate_text(value: object, length: int = 40) -> str:
    text = " ".join(str(value).split())
    return text if len(text) <= length else text[: length - 1] + "…"


def quote_value(value: object) -> str:
    return f"“{truncate_text(value)}”"


def format_list(items: Iterable[str]) -> str:
    items = list(items)
    more_count = len(items) - MAX_LISTED_COUNT
    return ", ".join(items[:MAX_LISTED_COUNT]) + (
        f" and {more_count} more" if more_count > 0 else ""
    )


def format_significant(value: float | Array, digits: int = 4) -> str:
    return format_number(float(f"{value:.{digits}g}")) if np.isfinite(value) else "undefined"


def format_plot_label(name: object, default: str, length: int = 34) -> str:
    """Return default for a name with characters that the font lacks, such as Chinese ones."""
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    text = truncate_text(name, length)
    return text if all(font.get_char_index(ord(character)) for character in text) else default


def create_axis(label: str, values: Array) -> Axis:
    margin = AXIS_MARGIN * np.ptp(values)
    return Axis(label, float(values.min() - margin), float(values.max() + margin))
