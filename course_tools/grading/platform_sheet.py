"""Fill in a platform's own grade sheet. Every cell but the grades stays as it was."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from course_lib.checks.variants import normalize_id
lazy from course_lib.tables.rows import read_rows

from ..errors import WorkbookError
from .class_checks import format_labels
from .roster import ID_DECORATION, Person
from .scores import Grade
from .students import Scheme, make_printable, normalize_name

NUMBER = r"\d+(?:[.,]\d+)?"
CANVAS_HEADING = re.compile(r"(?P<title>.*) \(\d+\)")
# Brightspace and Blackboard state the maximum in the heading.
HEADINGS_WITH_MAXIMUM = [
    re.compile(rf"(?P<title>.*) Points Grade <.*?MaxPoints:(?P<maximum>{NUMBER}).*>"),
    re.compile(rf"(?P<title>.*) \[[^\]\d]*(?P<maximum>{NUMBER})[^\]]*\] \|\d+"),
]
CALCULATED_COLUMN = re.compile(r"(Weighted )?Total \[|.*\[Total Pts: up to")  # Blackboard's
EXCUSED = "ex"
MAX_TITLE_ROW_COUNT = 20


@dataclass(frozen=True)
class GradeColumn:
    index: int
    heading: str
    title: str
    maximum: float | None


class PlatformSheet:
    """A roster's CSV file. `columns` has those that could take this assignment's grades."""

    def __init__(self, content: bytes, people: list[Person]) -> None:
        _, separator = read_rows(io.BytesIO(content))
        self.is_csv = separator is not None and separator != " "
        self._separator = separator or ","
        self._encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        self._line_ending = "\r\n" if b"\r\n" in content else "\n"
        text = content.decode("utf-8-sig") if self.is_csv else ""
        self._rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self._separator))
        self.scheme = next(
            (s for s in (Scheme.MOODLE, Scheme.CANVAS) if any(s in p.ids for p in people)), None
        )
        header = max(self._rows[:MAX_TITLE_ROW_COUNT], key=_count_filled_cells, default=[])
        self._header = [heading.strip() for heading in header]
        self._body = self._rows[self._rows.index(header) + 1 :] if self._rows else []
        self._rows_by_id: dict[str, list[list[str]]] = defaultdict(list)
        for row in self._body:
            for identifier in self._list_ids(row):
                self._rows_by_id[identifier].append(row)
        self._student_rows = [row for person in people for row in self._find_rows(person)]
        self.columns = list(self._find_grade_columns())

    def select_column(self, title: str) -> GradeColumn:
        """Match a whole heading, or the assignment's title within it."""
        others = [self._describe_column(i, heading) for i, heading in enumerate(self._header)]
        for columns in (self.columns, others):
            matches = [
                c
                for c in columns
                if normalize_name(title) in map(normalize_name, (c.heading, c.title))
            ]
            if len(matches) == 1:
                return matches[0]
        headings = ", ".join(repr(column.heading) for column in self.columns or others)
        raise WorkbookError(
            f"--grade-column must name one column of a CSV roster. It has {headings or 'none'}."
        )

    def fill(
        self, column: GradeColumn, grades: list[Grade], max_score: float
    ) -> tuple[bytes, list[str]]:
        """Return the file's new content, and what the instructor should know."""
        skipped: dict[str, list[str]] = defaultdict(list)
        zeros = []
        for grade in grades:
            rows = self._find_rows(grade.row.person) if grade.row.person else []
            if grade.score is None:
                continue
            if len(rows) != 1:
                skipped["not on exactly one row of it"].append(grade.student)
            elif grade.pending:
                skipped["marks are pending"].append(grade.student)
            elif _get_cell(rows[0], column.index).casefold() == EXCUSED:
                skipped["excused"].append(grade.student)
            else:
                value = round(grade.score * (column.maximum or max_score) / max_score, 2)
                rows[0] += [""] * (column.index + 1 - len(rows[0]))
                rows[0][column.index] = self._format_number(value)
                zeros += [] if value else [grade.student]
        messages = [
            f"No grade is filled in for {len(labels)} ({reason}): {format_labels(labels)}."
            for reason, labels in skipped.items()
        ]
        if not column.maximum:
            messages.append(f"The sheet states no maximum, so its grades are out of {max_score:g}.")
        if zeros and self.scheme == Scheme.MOODLE:
            messages.append(f"Moodle may skip a grade of 0, so check {format_labels(zeros)}.")
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=self._separator, lineterminator=self._line_ending).writerows(
            self._rows
        )
        return buffer.getvalue().encode(self._encoding), messages

    def _format_number(self, value: float) -> str:
        """Moodle reads a decimal point in every language. Other sheets follow their separator."""
        has_decimal_comma = self._separator == ";" and self.scheme != Scheme.MOODLE
        return f"{value:.2f}".replace(".", "," if has_decimal_comma else ".")

    def _list_ids(self, row: list[str]) -> set[str]:
        if self.scheme == Scheme.MOODLE:
            return set(re.findall(r"(?<=\D)\d+$", _get_cell(row, 0)))
        if self.scheme == Scheme.CANVAS:
            return {_get_cell(row, self._find_canvas_id_index())}
        return {normalize_id(ID_DECORATION.sub("", make_printable(cell))) for cell in row}

    def _find_canvas_id_index(self) -> int:
        headings = list(map(normalize_name, self._header))
        return next(
            (i for i, heading in enumerate(headings) if heading in ("id", "canvasuserid")), 1
        )

    def _find_rows(self, person: Person) -> list[list[str]]:
        if self.scheme:
            return self._rows_by_id.get(person.ids.get(self.scheme) or "none", [])
        ids = set(map(normalize_id, person.ids.values()))
        rows = self._rows_by_id.get(normalize_id(person.id), []) if ids else []
        return [row for row in rows if ids <= self._list_ids(row)]

    def _find_grade_columns(self) -> Iterator[GradeColumn]:
        for index, heading in enumerate(self._header):
            column = self._describe_column(index, heading)
            if self.scheme == Scheme.MOODLE:
                is_grade = column.maximum is not None or heading == "Grade"
                if is_grade and self._get_heading(index + 1) != "Scale":
                    yield column
                    return
            elif column.title != column.heading and not CALCULATED_COLUMN.match(heading):
                yield column

    def _describe_column(self, index: int, heading: str) -> GradeColumn:
        if self.scheme == Scheme.MOODLE:  # in any language, the maximum follows the grade
            return GradeColumn(index, heading, heading, self._find_moodle_maximum(index + 1))
        if self.scheme == Scheme.CANVAS and (match := CANVAS_HEADING.fullmatch(heading)):
            first_student = min(map(self._body.index, self._student_rows[:1]), default=0)
            maxima_above = (_parse_number(_get_cell(r, index)) for r in self._body[:first_student])
            return GradeColumn(
                index, heading, match["title"], next(filter(None, maxima_above), None)
            )
        for pattern in HEADINGS_WITH_MAXIMUM:
            if match := pattern.fullmatch(heading):
                return GradeColumn(index, heading, match["title"], _parse_number(match["maximum"]))
        return GradeColumn(index, heading, heading, None)

    def _find_moodle_maximum(self, index: int) -> float | None:
        """It is the last column with one number on every row. Grades can all be equal too."""

        def read_constant(index: int) -> float | None:
            values = {_parse_number(_get_cell(row, index)) for row in self._student_rows}
            return values.pop() if len(values) == 1 else None

        is_last = not any(map(read_constant, range(index + 1, len(self._header))))
        is_named = normalize_name(self._get_heading(index)) == "maximumgrade"
        return (
            read_constant(index) if is_named or (is_last and "Grade" not in self._header) else None
        )

    def _get_heading(self, index: int) -> str:
        return _get_cell(self._header, index)


def _count_filled_cells(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _get_cell(row: list[str], index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def _parse_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(NUMBER, text) else None
