"""Read the rows of one sheet of an xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

import openpyxl

from .cells import Cell, Row, TableError, is_filled
from .limits import MAX_XLSX_MEGABYTES, SAMPLE_ROW_COUNT, SAVE_AS_ADVICE, check_shape


def read_sheet_rows(content: bytes, name: str | None) -> list[Row]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            megabytes = sum(member.file_size for member in archive.infolist()) / 1e6
            if megabytes > MAX_XLSX_MEGABYTES:
                raise TableError(
                    f"The workbook unzips to {megabytes:,.1f} MB, and the limit for xlsx is "
                    f"{MAX_XLSX_MEGABYTES} MB. A CSV file may be much larger. {SAVE_AS_ADVICE}"
                )
            warnings.simplefilter("ignore")  # they concern styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return list(_iterate_rows(_select_sheet(book.worksheets, name)))
    except TableError:
        raise
    except Exception as error:  # openpyxl propagates whatever its zip and XML readers raise
        raise TableError(f"The file is not a readable xlsx workbook. {SAVE_AS_ADVICE}") from error


def _select_sheet(sheets: list[Any], name: str | None) -> Any:
    if name is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        sheets = list(filter(_contains_table, visible)) or visible
    matches = [sheet for sheet in sheets if name in (None, sheet.title)]
    if len(matches) != 1:
        problem = (
            "Several sheets could hold the table" if matches else f"No sheet is named {name!r}"
        )
        choices = " or ".join(f"sheet={sheet.title!r}" for sheet in sheets)
        raise TableError(f"{problem}. Use the option {choices}.")
    return matches[0]


def _contains_table(sheet: Any) -> bool:
    rows = [row for _, row in islice(_iterate_rows(sheet), SAMPLE_ROW_COUNT)]
    has_numbers = any(not isinstance(cell, str) for row in rows for cell in row)
    return len(rows) > 1 and (has_numbers or sum(map(is_filled, rows[-1])) > 1)


def _iterate_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would truncate the table
    row_count = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        row = list(map(_convert_cell, values))
        while row and not is_filled(row[-1]):
            row.pop()
        if row:
            check_shape(row_count, len(row))
            row_count += 1
            yield number, row


def _convert_cell(value: Any) -> Cell:
    """Numbers stay numbers, and everything else becomes text."""
    if isinstance(value, datetime) and value.time() == time.min:  # xlsx has no type for a date
        return str(value.date())
    return value if type(value) in (int, float) else "" if value is None else str(value)
