"""Find the header among the rows, and refuse rows that are not data."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..core.validation import Array
from .cells import (
    MISSING,
    MISSING_NUMBERS,
    Cell,
    Row,
    TableError,
    is_filled,
    is_number,
    normalize_text,
)
from .limits import SAMPLE_ROW_COUNT, check_shape

MAX_TITLE_ROW_COUNT = 10
TOTAL_LABEL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)
NOTE_START = re.compile(r"[*#†]|[^\W\d][\w ]*: ")
HORIZONTAL_RULE = re.compile(r"[-–—=_:+\s]*[-–—=_][-–—=_:+\s]*")
# A name differs from the values below it in at least one of these, on which the values agree.
TEXT_PROPERTIES: list[Callable[[str], object]] = [
    is_number,
    len,
    str.islower,
    str.isupper,
    str.isalpha,
]
HEADER_ADVICE = "If the names are in another row, give its number as the option header_row."


@dataclass(frozen=True)
class Column:
    name: str
    cells: Array
    row_numbers: Array


def split_into_columns(rows: list[Row], header_row: int | None, is_sheet: bool) -> list[Column]:
    if not rows:
        raise TableError("The file is empty.")
    rows = _remove_horizontal_rules(rows)
    (header_number, header), *body = rows[_find_header_index(rows, header_row) :]
    if not body:
        raise TableError(f"There are no rows of data below the names in row {header_number}.")
    names = [" ".join(normalize_text(name).split()) for name in header]
    width = max(index + 1 for index, name in enumerate(names) if name)
    check_shape(len(body), width)
    for number, row in body:
        if (len(row) < width and not is_sheet) or any(map(is_filled, row[width:])):
            raise TableError(
                f"Row {number} has {len(row)} cell{'s' if len(row) > 1 else ''}, but row "
                f"{header_number} "
                f"names {width}. Correct or delete it; a cell that contains the separator needs "
                f"quotes. {HEADER_ADVICE}"
            )
        row[width:] = [""] * (width - len(row))
    cells = np.array([row for _, row in body], dtype=object)
    used = [index for index in range(width) if names[index] or any(map(is_filled, cells[:, index]))]
    names[used[0]] = names[used[0]] or "row"  # pandas and R give their row numbers no name
    for index in used:
        if not names[index] or names[index] in names[:index]:
            problem = f"repeats the name {names[index]!r}" if names[index] else "has no name"
            raise TableError(
                f"Column {index + 1} {problem} in row {header_number}. Give each column its own "
                f"name. {HEADER_ADVICE}"
            )
    if header_row is None and (name := _find_data_in_header(header, body)):
        raise TableError(
            f"Row {header_number} should name the columns, but {name!r} looks like data. Put one "
            "row of names above the data. If these are the names, use the option "
            f"header_row={header_number}."
        )
    row_numbers = np.array([number for number, _ in body])
    columns = [Column(names[index], cells[:, index], row_numbers) for index in used]
    _check_footer(columns)
    return columns


def _remove_horizontal_rules(rows: list[Row]) -> list[Row]:
    """A line of dashes near the top or at the end is decoration, unless it is a row of signs."""
    has_signs = any(cell == "+" for _, row in rows[:SAMPLE_ROW_COUNT] for cell in row)
    rule_numbers = {
        number
        for number, row in [*rows[:MAX_TITLE_ROW_COUNT], rows[-1]]
        if HORIZONTAL_RULE.fullmatch(text := "".join(map(str, row)).strip())
        if len(text) > (len(row) if has_signs else 1)
    }
    return [row for row in rows if row[0] not in rule_numbers] or rows


def _find_header_index(rows: list[Row], header_row: int | None) -> int:
    """Return the first row that is more than half full, or a later one that follows a title."""
    numbers = [number for number, _ in rows[: max(header_row or 0, SAMPLE_ROW_COUNT)]]
    if header_row is not None:
        if header_row not in numbers:
            raise TableError(f"header_row={header_row!r} is not a filled row. Rows count from 1.")
        return numbers.index(header_row)
    widths = [sum(map(is_filled, row)) for _, row in rows[:SAMPLE_ROW_COUNT]]
    full_width = sorted(widths)[len(widths) * 9 // 10]
    start = next(index for index, width in enumerate(widths) if width > full_width / 2)
    if start == 1 and not is_filled(rows[0][1][0]) and is_number(str(rows[1][1][0])):
        return 0  # one name, beside the unnamed column of row numbers
    # A title can contain the separator too. An empty row then separates it from the names.
    for index in range(start + 1, min(start + MAX_TITLE_ROW_COUNT, len(widths) - 1)):
        follows_empty_row = numbers[index] > numbers[index - 1] + 1
        is_narrower = max(widths[:index]) < widths[index]
        is_phrase = index == start + 1 and any(" " in normalize_text(c) for c in rows[start][1])
        if follows_empty_row and widths[index] >= full_width:
            has_names = not _find_data_in_header(rows[index][1], rows[index + 1 :])
            if is_narrower or (is_phrase and has_names):
                return index
    return start


def _find_data_in_header(header: list[Cell], body: list[Row]) -> str:
    """Return a cell of header that could be data, or "" if header is evidently a row of names."""
    columns = {
        name: [normalize_text(row[index]) for _, row in body[:SAMPLE_ROW_COUNT] if index < len(row)]
        for index, name in enumerate(map(normalize_text, header))
        if name
    }
    if numbers := list(filter(is_number, columns)):
        return numbers[0]
    evidence = {name: _differs_from_values(name, values) for name, values in columns.items()}
    has_numeric_column = any(
        evidence[name] and any(map(is_number, columns[name])) for name in columns
    )
    repeated = [name for name, values in columns.items() if name in values]
    if repeated and (not has_numeric_column or len(repeated) > len(columns) / 2):
        return repeated[0]
    return "" if any(evidence.values()) else next(iter(columns))


def _differs_from_values(name: str, cells: list[str]) -> bool:
    values = [cell for cell in cells if cell not in MISSING | MISSING_NUMBERS]
    if name in MISSING or name in values:
        return False
    is_mostly_numeric = 2 * sum(map(is_number, values)) >= len(values)
    is_mostly_repeated = 2 * list(Counter(values).values()).count(1) < len(values)
    differs = any(
        len(found := set(map(get, values))) == 1 and get(name) not in found
        for get in TEXT_PROPERTIES
    )
    return is_mostly_numeric or is_mostly_repeated or differs


def _check_footer(columns: list[Column]) -> None:
    """A total or a footnote below the data would become a false example."""
    numbers = columns[0].row_numbers
    for index in range(max(len(numbers) - MAX_TITLE_ROW_COUNT, 1), len(numbers)):
        filled = [(str(c.cells[index]).strip(), c) for c in columns if is_filled(c.cells[index])]
        for text, column in filled:
            is_alone = len(filled) == 1 < len(columns) and not is_number(text)
            is_note = is_alone and (
                NOTE_START.match(text) or numbers[index] > numbers[index - 1] + 1
            )
            is_label = text not in MISSING and (is_note or TOTAL_LABEL.fullmatch(text))
            if is_label and np.count_nonzero(column.cells == column.cells[index]) == 1:
                raise TableError(
                    f"Row {numbers[index]} is labelled {text!r}, like a total or a footnote, so it "
                    "would be a false example. Delete it, or label it differently if it is real "
                    "data."
                )
