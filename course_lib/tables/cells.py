"""What a single cell can be: empty, a missing value, a number or text."""

import re
import unicodedata

type Cell = str | int | float
type Row = tuple[int, list[Cell]]  # the row number that a spreadsheet shows, and the cells

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "N/a", "n.a.", "<NA>", "NaN", "nan", "NAN", "\\N"}
MISSING |= {"NULL", "null", "Null", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"}
DASHES = {"-", "--", "–", "—", "."}
# Among numbers these can only be missing values. Among words they may be categories.
MISSING_NUMBERS = DASHES | {"None", "none", "NONE", "missing", "Missing", "MISSING", "Na", "Nan"}
GROUPING_CHARACTERS = " \u00a0\u202f'’"


class TableError(ValueError):
    """A file is unreadable or ambiguous. The message says what to do."""


def _compile_number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    integer = rf"(?:\d+|[1-9]\d?\d?(?:[{thousands}{GROUPING_CHARACTERS}]\d\d\d)+)"
    return re.compile(rf"[-+−]?(?:{integer}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


# Both are by decimal separator.
NUMBER_PATTERNS = {".": _compile_number_pattern(".", ","), ",": _compile_number_pattern(",", ".")}
TO_PYTHON_SYNTAX = {
    ".": str.maketrans("−", "-", "," + GROUPING_CHARACTERS),
    ",": str.maketrans("−,", "-.", "." + GROUPING_CHARACTERS),
}


def is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in NUMBER_PATTERNS.values())


def normalize_text(cell: Cell) -> str:
    """Remove padding, and use one spelling for a space and for each accented letter."""
    return unicodedata.normalize("NFC", str(cell).strip().replace("\u00a0", " "))
