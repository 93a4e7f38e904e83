"""The marks sheet, which holds every manual decision. Grading reads it and appends rows.

It is an xlsx file because spreadsheet programs change accents, leading zeros and decimal commas
in a CSV.
"""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.worksheet import Worksheet

from course_lib.checks.notebook import compute_digest

from ..errors import WorkbookError
from ..files import write_atomically

FORMAT_VERSION = 2  # format 1 has the same cells, and no document properties
COLUMN_WIDTHS = {"student": 28, "item": 24, "points": 8, "comment": 30, "out_of": 8}
COLUMN_WIDTHS |= {"answer": 80, "rubric": 50, "answer_id": 16, "steps": 10}
REQUIRED_HEADINGS = {"student", "item", "points", "answer_id"}
IDENTITY_HEADINGS = ("student", "item", "answer_id")
MAX_TITLE_ROW_COUNT = 20
MAX_CELL_LENGTH = 32_000  # Excel allows 32,767 characters


@dataclass(frozen=True)
class Mark:
    """One row. item is an exercise's name or "late". With no answer_id, it holds for any answer.

    steps has the numbers, from 1, of the rubric's steps that were awarded.
    """

    location: str
    student: str
    item: str
    answer_id: str
    points: float | None
    is_proportion: bool
    comment: str
    steps: frozenset[int] = frozenset()

    def compute_points(self, max_points: float) -> float:
        return (self.points or 0) * (max_points if self.is_proportion else 1)


@dataclass(frozen=True)
class NewRow:
    student: str
    item: str
    answer_id: str = ""
    answer: str = ""
    rubric: str = ""
    out_of: float | None = None


@dataclass(frozen=True)
class SheetContent:
    """gradebook and batch are the paths, relative to the sheet, that it was created for."""

    marks: list[Mark] = field(default_factory=list)
    gradebook: str = ""
    batch: str = ""


@dataclass(frozen=True)
class _Table:
    worksheet: Worksheet
    header_row: int
    columns: dict[str, int]


def compute_answer_id(text: str) -> str:
    return f"answer-{compute_digest(text.split())}"


def read_sheet(path: Path) -> SheetContent:
    if not path.exists():
        return SheetContent()
    book = _load_workbook(path)
    properties = _read_properties(book)
    if int(properties.get("workbook_format", 1)) > FORMAT_VERSION:
        raise WorkbookError(f"{path} was written by a newer workbook. Upgrade this one.")
    tables = _find_tables(book, path)
    has_formulas = any(c.data_type == "f" for t in tables for row in t.worksheet.rows for c in row)
    values = _load_workbook(path, data_only=True) if has_formulas else book
    marks = [
        *_read_marks(table, values[table.worksheet.title], path, len(tables) > 1)
        for table in tables
    ]
    return SheetContent(
        marks, properties.get("workbook_gradebook", ""), properties.get("workbook_batch", "")
    )


def append_rows(path: Path, rows: list[NewRow], gradebook: str, batch: str) -> None:
    """Add rows to the sheet, after creating it if necessary."""
    book = _load_workbook(path) if path.exists() else _create_workbook()
    table = _find_tables(book, path)[0]
    for number, row in enumerate(rows, start=_find_first_free_row(table)):
        for heading, value in asdict(row).items():
            if heading in table.columns:
                _write_cell(table.worksheet.cell(number, table.columns[heading]), value)
    properties = {"format": str(FORMAT_VERSION), "gradebook": gradebook, "batch": batch}
    for name, value in properties.items():
        if f"workbook_{name}" not in _read_properties(book):
            book.custom_doc_props.append(StringProperty(f"workbook_{name}", value))
    _save_workbook(book, path)


def write_marks(path: Path, marks: Iterable[Mark]) -> None:
    """Fill in the last row with each mark's student, item and answer_id, or else a new row."""
    book = _load_workbook(path)
    tables = _find_tables(book, path)
    rows = {}
    for table in tables:
        for heading in ("comment", "steps"):
            if heading not in table.columns:
                table.columns[heading] = table.worksheet.max_column + 1
                table.worksheet.cell(table.header_row, table.columns[heading], heading)
        for number in range(table.header_row + 1, table.worksheet.max_row + 1):
            cells = (table.worksheet.cell(number, table.columns[h]) for h in IDENTITY_HEADINGS)
            rows[tuple(str(cell.value or "").strip() for cell in cells)] = table, number
    new_rows = ((tables[0], number) for number in count(_find_first_free_row(tables[0])))
    for mark in marks:
        identity = (mark.student, mark.item, mark.answer_id)
        table, number = rows.get(identity) or next(new_rows)
        is_withdrawn_override = mark.points is None and not (mark.answer_id or mark.comment)
        values: dict[str, str | float | None] = {
            **dict(
                zip(
                    IDENTITY_HEADINGS,
                    [None] * 3 if is_withdrawn_override else identity,
                    strict=True,
                )
            ),
            "points": mark.points,
            "comment": mark.comment or None,
            "steps": " ".join(map(str, sorted(mark.steps))) or None,
        }
        for heading, value in values.items():
            _write_cell(table.worksheet.cell(number, table.columns[heading]), value)
    _save_workbook(book, path)


def _find_first_free_row(table: _Table) -> int:
    rows = table.worksheet.rows
    return max(row[0].row or 0 for row in rows if any(c.value is not None for c in row)) + 1


def _save_workbook(book: openpyxl.Workbook, path: Path) -> None:
    content = io.BytesIO()
    book.save(content)
    write_atomically(path, content.getvalue())


def _write_cell(cell: Any, value: str | float | None) -> None:
    cell.alignment = Alignment(wrap_text=True, vertical="top")
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub("?", value)[:MAX_CELL_LENGTH]
        cell.data_type = "s"  # a student's "=..." must not become a formula
        cell.number_format = "@"
    else:
        cell.value = value
        cell.number_format = "General"  # a percent format would change its meaning


def _read_marks(
    table: _Table, values: Worksheet, path: Path, names_worksheet: bool
) -> Iterator[Mark]:
    for number in range(table.header_row + 1, table.worksheet.max_row + 1):
        cells = {heading: values.cell(number, column) for heading, column in table.columns.items()}
        text = {
            h: "" if cell.value is None else str(cell.value).strip() for h, cell in cells.items()
        }
        location = f"row {number} of {values.title!r}" if names_worksheet else f"row {number}"
        if (
            not text["points"]
            and table.worksheet.cell(number, table.columns["points"]).data_type == "f"
        ):
            raise WorkbookError(
                f"{path}, {location}: a formula has no stored value. Open the sheet and save."
            )
        try:
            points, is_proportion = _parse_points(text["points"], cells["points"].number_format)
        except ValueError:
            raise WorkbookError(
                f"{path}, {location}: points must be a number, not {text['points']!r}."
            ) from None
        if any(text.values()):
            comment = text.get("comment", "")
            yield Mark(
                location,
                text["student"],
                text["item"],
                text["answer_id"],
                points,
                is_proportion,
                comment,
                frozenset(map(int, re.findall(r"\d+", text.get("steps", "")))),
            )


def _parse_points(text: str, number_format: str) -> tuple[float | None, bool]:
    """A typed "10%" is stored as 0.1 with a percent format, or as text in a text cell."""
    if not text:
        return None, False
    number = float(text.removesuffix("%").replace(",", "."))
    return (number / 100, True) if text.endswith("%") else (number, "%" in number_format)


def _load_workbook(path: Path, data_only: bool = False) -> openpyxl.Workbook:
    try:
        return openpyxl.load_workbook(io.BytesIO(path.read_bytes()), data_only=data_only)
    except BadZipFile, KeyError:
        raise WorkbookError(f"{path} is not an xlsx file. Save it as an Excel workbook.") from None


def _read_properties(book: Any) -> dict[str, str]:
    return {item.name: str(item.value) for item in book.custom_doc_props}


def _find_tables(book: openpyxl.Workbook, path: Path) -> list[_Table]:
    """Find the headings in each worksheet, wherever they have been moved."""
    tables = []
    for worksheet in book.worksheets:
        rows = worksheet.iter_rows(
            max_row=min(MAX_TITLE_ROW_COUNT, worksheet.max_row), values_only=True
        )
        for number, row in enumerate(rows, start=1):
            headings = ["_".join(str(value).lower().split()) for value in row]
            if set(headings) >= REQUIRED_HEADINGS:
                columns = {h: headings.index(h) + 1 for h in COLUMN_WIDTHS if h in headings}
                tables.append(_Table(worksheet, number, columns))
                break
    if not tables:
        raise WorkbookError(f"{path} needs the headings student, item, points and answer_id.")
    return tables


def _create_workbook() -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    worksheet: Any = book.active
    worksheet.title = "marks"
    worksheet.freeze_panes = "A2"
    worksheet.append(list(COLUMN_WIDTHS))
    for cell in worksheet[1]:
        cell.font = Font(bold=True)
        worksheet.column_dimensions[cell.column_letter].width = COLUMN_WIDTHS[cell.value]
    return book
