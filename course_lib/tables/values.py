"""Convert each column to numbers, booleans or text."""

import re
from collections.abc import Collection

import numpy as np
lazy import pandas as pd

from ..core.validation import Array
from .cells import (
    DASHES,
    MISSING,
    MISSING_NUMBERS,
    NUMBER_PATTERNS,
    TO_PYTHON_SYNTAX,
    Cell,
    TableError,
    is_number,
    normalize_text,
)
from .columns import Column

NUMBER_WITH_UNIT = re.compile(r"-?([$€£¥]?) ?-?\d(?:[\d.,]|\s\d)*(\s?[^\d.,]{0,12})")
ZERO_PADDED = re.compile(r"0\d+")
TOO_LONG_FOR_FLOAT = re.compile(r"\d{16,}")
MAX_EXACT_INTEGER = 2**53
MAX_CODE_COUNT = 10  # "1a" and "2a" may be codes. More such values are numbers with a unit.


def parse_columns(
    columns: list[Column],
    decimal: str | None,
    default_decimal: str | None,
    text_columns: Collection[str],
    missing: set[str],
) -> list[Array]:
    """Return each column's values. One column's decimal separator can decide another's."""
    parsers = [
        _ColumnParser(column, missing, decimal, column.name in text_columns) for column in columns
    ]
    evident = {parser.decimals[0] for parser in parsers if len(parser.decimals) == 1}
    values = []
    for parser in parsers:
        ambiguous_cell = parser.find_ambiguous_cell()
        if not parser.decimals:
            values.append(parser.parse_text())
        elif not ambiguous_cell:
            values.append(parser.parse_numbers(parser.decimals[0]))
        elif len(evident) == 1:
            values.append(parser.parse_numbers(min(evident)))
        elif default_decimal and not evident and not any("," in text for text in parser.texts):
            values.append(parser.parse_numbers(default_decimal))
        else:
            with_point, with_comma = (ambiguous_cell.translate(TO_PYTHON_SYNTAX[s]) for s in ".,")
            raise parser.create_error(
                ambiguous_cell,
                f"which could be {with_point} or {with_comma}. Use the option decimal='.' for the "
                "first, or decimal=',' for the second.",
            )
    return values


class _ColumnParser:
    """decimals has the decimal separators under which every cell is a number. Text has none."""

    def __init__(
        self, column: Column, missing: set[str], decimal: str | None, is_text: bool
    ) -> None:
        self._column = column
        self._is_text = is_text
        self._missing = missing | ({""} if is_text else MISSING)
        # "-999" also stands for -999.0, and for the number -999 in a sheet.
        self._missing_numbers = [
            float(text) for text in missing if re.fullmatch(r"-?\d+\.?\d*", text)
        ]
        self._codes, distinct = pd.factorize(column.cells)
        self._distinct: list[Cell] = [c.strip() if isinstance(c, str) else c for c in distinct]
        self._absent = {*self._missing, *MISSING_NUMBERS, *self._missing_numbers}.intersection(
            self._distinct
        )
        self._present_count = sum(cell not in self._absent for cell in self._distinct)
        self.texts = [c for c in self._distinct if isinstance(c, str) and c not in self._absent]
        self.decimals = [
            s for s in decimal or ".," if all(map(NUMBER_PATTERNS[s].fullmatch, self.texts))
        ]
        is_identifier = bool(self.texts) and all(map(TOO_LONG_FOR_FLOAT.fullmatch, self.texts))
        has_only_words = not self._present_count and not self._absent <= self._missing | DASHES
        if is_text or is_identifier or has_only_words:
            self.decimals = []
        elif not self.decimals:
            self._check_not_numeric(decimal)

    def create_error(self, cell: str, problem: str) -> TableError:
        row_number = self._column.row_numbers[np.argmax(self._codes == self._distinct.index(cell))]
        return TableError(
            f"Column {self._column.name!r} has {cell!r} in row {row_number}, {problem}"
        )

    def find_ambiguous_cell(self) -> str | None:
        """Return a cell such as 1,234, if nothing in this column shows which number it is."""
        candidates = self.texts if len(self.decimals) == 2 else []
        return next((text for text in candidates if "." in text or "," in text), None)

    def parse_numbers(self, decimal: str) -> Array:
        is_string = np.array([isinstance(cell, str) for cell in self._distinct])
        is_absent = np.array([cell in self._absent for cell in self._distinct])
        cells = np.array(self._distinct, dtype=object)
        cells[is_absent] = np.nan
        cells[is_string & ~is_absent] = (
            "\n".join(self.texts).translate(TO_PYTHON_SYNTAX[decimal]).splitlines()
        )
        values = cells.astype(float)
        values[np.isin(values, self._missing_numbers)] = np.nan
        is_integer = (np.abs(values) < MAX_EXACT_INTEGER).all() and (values % 1 == 0).all()
        return (values.astype(np.int64) if is_integer else values)[self._codes]

    def parse_text(self) -> Array:
        texts = list(map(normalize_text, self._distinct))
        missing = self._missing if self._is_text or "+" in texts else self._missing | DASHES
        is_boolean = not self._is_text and all(
            t in missing or t.lower() in ("true", "false") for t in texts
        )
        values = [
            np.nan if t in missing else t.lower() == "true" if is_boolean else t for t in texts
        ]
        is_complete = is_boolean and missing.isdisjoint(texts)
        return np.array(values, dtype=bool if is_complete else object)[self._codes]

    def _check_not_numeric(self, decimal: str | None) -> None:
        """One stray cell or a unit must not turn a column of measurements into categories."""
        text_advice = f"To keep the column as text, use the option text={[self._column.name]}."
        words = [text for text in self.texts if not is_number(text)]
        if not words:
            mismatches = [
                [t for t in self.texts if not NUMBER_PATTERNS[s].fullmatch(t)]
                for s in decimal or ".,"
            ]
            expected = (
                f"decimal={decimal!r}" if decimal else "the decimal separator of its other numbers"
            )
            raise self.create_error(
                min(mismatches, key=len)[0], f"which does not fit {expected}. {text_advice}"
            )
        if all(map(NUMBER_WITH_UNIT.fullmatch, words)):
            units = {NUMBER_WITH_UNIT.sub(r"\1\2", word) for word in words}
            unit = max(units)
            may_be_code = len(words) <= MAX_CODE_COUNT and (unit.isalpha() or unit == "+")
            if len({u.strip() for u in units}) == 1 and unit.strip() and not may_be_code:
                raise self.create_error(
                    words[0], f"a number with a unit. Remove {unit.strip()!r}. {text_advice}"
                )
        number_count = self._present_count - len(words)
        is_stray = number_count > 1 and len(words) <= min(number_count, max(3, number_count / 10))
        if is_stray and not ZERO_PADDED.fullmatch(self.texts[0]):
            advice = f"If it stands for a missing value, use the option missing={words[:1]}"
            if words[0] == self._distinct[0]:
                advice += f"; if it names the column, header_row={self._column.row_numbers[0]}"
            raise self.create_error(
                words[0], f"among numbers. Correct it or delete its row. {advice}. {text_advice}"
            )
