"""Split a text or xlsx file into rows of cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any, BinaryIO

from .cells import Row, TableError, is_filled, is_number
from .limits import MAX_MEGABYTES, SAMPLE_ROW_COUNT, SAVE_AS_ADVICE, check_shape, create_size_error
lazy from .xlsx import read_sheet_rows

MAX_SAMPLE_LENGTH = 1_000_000
COMMENT_PREFIX = re.compile(r"^\s*#")  # np.savetxt writes it before the names


def read_rows(
    path: str | Path | BinaryIO, sheet: str | None = None
) -> tuple[list[Row], str | None]:
    """Return the rows that are not empty, and the separator, which is None for xlsx."""
    content = _read_bytes(path)
    if zipfile.is_zipfile(io.BytesIO(content)):
        return read_sheet_rows(content, sheet), None
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise TableError(f"The file is neither UTF-8 text nor xlsx. {SAVE_AS_ADVICE}") from None
    if "\0" in text:
        raise TableError(f"The file has NUL characters, so it is not plain text. {SAVE_AS_ADVICE}")
    separator, width = _detect_separator(text[:MAX_SAMPLE_LENGTH].splitlines()[:SAMPLE_ROW_COUNT])
    check_shape(max(text.count("\n"), text.count("\r")) - 1, width)
    return _split_text(content, separator), separator


def _read_bytes(path: str | Path | BinaryIO) -> bytes:
    if isinstance(path, str | Path):
        path = Path(path).expanduser()
        try:
            with path.open("rb") as file:
                return _read_bytes(file)
        except OSError as error:
            raise TableError(f"Cannot open {path.absolute()}: {error.strerror}.") from None
    if (megabytes := path.seek(0, io.SEEK_END) / 1e6) > MAX_MEGABYTES:
        raise create_size_error(f"The file is {megabytes:,.1f} MB", f"{MAX_MEGABYTES} MB")
    path.seek(0)
    return path.read()


def _detect_separator(lines: list[str]) -> tuple[str, int]:
    """Return the separator that splits the most lines into equally many cells, and how many."""
    lines = [re.sub('"[^"]*"', "x", line).strip(" ") for line in lines if line.strip()]
    separator, best_line_count, width = ";", 0, 1
    has_decimal_commas = (
        lines and "," not in lines[0] and all(is_number(x) for x in lines if "," in x)
    )
    for candidate in "\t;|" if has_decimal_commas else "\t;,|":
        line_counts = Counter(line.count(candidate) for line in lines)
        for count, line_count in line_counts.items():
            is_common = candidate == "," or line_count > line_counts[0] / 4
            if count and is_common and line_count > best_line_count:
                separator, best_line_count, width = candidate, line_count, count + 1
    if width == 1 or separator == "\t":
        line_count, word_count = _count_space_separated_lines(lines)
        if line_count > max(best_line_count, len(lines) / 2) and word_count > width:
            return " ", word_count
    return separator, width


def _count_space_separated_lines(lines: list[str]) -> tuple[int, int]:
    """Return the number of lines that form a table of words, and its width.

    Spaces also occur within one cell, as in "New York", "5 kg" and "1 234".
    """
    rows = [COMMENT_PREFIX.sub("", line).split() for line in lines]
    width = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    rows = [row for row in rows if len(row) == width]
    number_counts = {sum(map(is_number, row)) for row in rows}
    is_text_table = number_counts == {0} and width > 2 and len(rows) > 0.9 * len(lines)
    has_names_and_numbers = 0 in number_counts and len(number_counts) > 1
    has_ungrouped_numbers = number_counts - {0, 1} and not all(is_number(" ".join(r)) for r in rows)
    return len(
        rows
    ) if is_text_table or has_names_and_numbers or has_ungrouped_numbers else 0, width


def _split_text(content: bytes, separator: str, quotes: bool = True) -> list[Row]:
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", newline="")
    if separator == " ":
        cleaned = (COMMENT_PREFIX.sub("", line).replace("\t", " ").strip() for line in lines)
    else:  # the csv module accepts padding before an opening quote, but not after a closing one
        padding = re.compile(f'" +(?=[{separator}\r\n]|$)')
        cleaned = (padding.sub('"', line) for line in lines)
    quoting: Any = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    reader = csv.reader(
        cleaned, delimiter=separator, skipinitialspace=True, strict=True, quoting=quoting
    )
    rows: list[Row] = []
    is_malformed = False
    try:
        rows.extend((n, list(row)) for n, row in enumerate(reader, 1) if any(map(is_filled, row)))
    except csv.Error:
        is_malformed = True
    # Most programs write tab-separated text without quoting, so a quotation mark there is text.
    if separator == "\t" and quotes and b'"' in content:
        spans_rows = any("\t" in str(cell) and "\n" in str(cell) for _, row in rows for cell in row)
        if is_malformed or spans_rows:
            return _split_text(content, separator, quotes=False)
    if is_malformed:
        raise TableError(
            f'A quotation mark (") in row {rows[-1][0] + 1 if rows else 1} is not closed at the '
            "end of its cell. Close it or remove it."
        )
    return rows
