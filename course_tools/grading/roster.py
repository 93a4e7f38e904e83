"""Read a class list: an instructor's own, or a platform's grade sheet in any language."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path

lazy from course_lib.tables.rows import read_rows

from ..errors import WorkbookError
from .students import Scheme, format_label, make_printable, normalize_name, parse_label

FULL_NAME_HEADINGS = {"student", "name", "fullname", "studentname"}
FIRST_NAME_HEADINGS = {"firstname", "givenname"}
LAST_NAME_HEADINGS = {"lastname", "surname", "familyname"}
NAME_HEADINGS = FULL_NAME_HEADINGS | FIRST_NAME_HEADINGS | LAST_NAME_HEADINGS
# In order of preference for a label.
ID_HEADINGS = ["id", "sid", "studentid", "idnumber", "identifier", "orgdefinedid", "canvasuserid"]
ID_HEADINGS += ["sisuserid", "sisloginid", "username", "email", "emailaddress"]
GROUP_HEADINGS = {"group", "groupname", "team"}

MOODLE_PARTICIPANT = re.compile(r"(?P<word>\D{4,}|\D*[^\x00-\x7f]\D*)(?P<number>[1-9]\d*)")
CANVAS_TEST_STUDENT = re.compile(r"Student, Test|Test Student|[0-9a-f]{40}")
ID_VALUE = re.compile(r"\d{3,}|\S*[^\W\d]\S*")
ID_DECORATION = re.compile(r"^#|(?<=\d)\.0$")  # from Brightspace, or from a column of floats
NAME_VALUE = re.compile(r"[^\d@#]+")
MAX_TITLE_ROW_COUNT = 20
MAX_GROUP_NAME_LENGTH = 254


@dataclass(frozen=True)
class Person:
    """ids and groups are by column. A platform's own id is under the name of its Scheme."""

    name: str
    ids: dict[str, str] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return next(iter(self.ids.values()), "")

    @property
    def label(self) -> str:
        return format_label(self.name, self.id)


type Columns = dict[str, list[str]]


def read_roster(path: Path) -> list[Person]:
    columns = _read_columns(path)
    participant_numbers = _parse_participant_numbers(columns)
    name_headings = _find_name_headings(columns, is_moodle=bool(participant_numbers))
    others = {heading: cells for heading, cells in columns.items() if heading not in name_headings}
    ids = {heading: others[heading] for heading in ID_HEADINGS if heading in others}
    ids |= {heading: cells for heading, cells in others.items() if _has_id_values(heading, cells)}
    groups = {heading: cells for heading, cells in others.items() if heading in GROUP_HEADINGS}
    if participant_numbers:
        ids = {Scheme.MOODLE.value: participant_numbers} | ids
        groups = groups or others  # a translated heading: the batch will show which column it is
    elif heading := _find_canvas_id_heading(columns):
        ids = {Scheme.CANVAS.value: ids.pop(heading)} | ids
    if not name_headings and not ids:
        raise WorkbookError(f"{path} needs a heading such as student, name, last name or id.")
    people = [
        _create_person(" ".join(columns[h][index] for h in name_headings), ids, groups, index)
        for index in range(len(next(iter(columns.values()))))
    ]
    people = [person for person in people if normalize_name(person.label)]
    if Scheme.CANVAS in ids:
        people = _remove_canvas_placeholders(people)
    # A repeated row is one person if it has an id. Two equal names without ids may be two people.
    return list({repr(p) if p.ids else str(i): p for i, p in enumerate(people)}.values())


def _create_person(label: str, ids: Columns, groups: Columns, index: int) -> Person:
    name, id_in_name = parse_label(label.strip())
    values = {heading: cells[index] for heading, cells in ids.items()} | {"name": id_in_name}
    return Person(
        name,
        ids={h: ID_DECORATION.sub("", value) for h, value in values.items() if value},
        groups={
            h: c[index] for h, c in groups.items() if 0 < len(c[index]) <= MAX_GROUP_NAME_LENGTH
        },
    )


def _read_columns(path: Path) -> Columns:
    """Return the cells as text, by normalized heading. No cell is converted, so none can fail."""
    try:
        rows = [
            [make_printable(" ".join(str(c).split())) for c in row] for _, row in read_rows(path)[0]
        ]
    except ValueError as error:
        raise WorkbookError(f"The roster cannot be read. {error}") from None
    header_index = _find_header_index(rows[:MAX_TITLE_ROW_COUNT])
    if header_index is None or not rows[header_index + 1 :]:
        raise WorkbookError(
            f"{path} needs a heading such as student, name, last name or id, with the class below "
            "it."
        )
    header, *body = rows[header_index:]
    body = [row for row in body if row != header and normalize_name("".join(row))]
    columns: Columns = {}
    for index, cell in enumerate(header):
        cells = [row[index] if index < len(row) else "" for row in body]
        if any(cells):
            heading = normalize_name(cell)
            columns[heading if heading and heading not in columns else f"column{index}"] = cells
    if not columns:
        raise WorkbookError(f"{path} lists nobody.")
    for row in body:
        if any(row[len(header) :]):
            raise WorkbookError(
                f"{path}: the row that starts with {row[0]!r} has more cells than the header. "
                "A cell that contains the separator needs quotes."
            )
    return columns


def _find_header_index(rows: list[list[str]]) -> int | None:
    widths = [sum(map(bool, row)) for row in rows]
    known_counts = [
        len({*map(normalize_name, row)} & (NAME_HEADINGS.union(ID_HEADINGS))) for row in rows
    ]
    if any(known_counts):
        return max(range(len(rows)), key=lambda i: (known_counts[i] > 0, widths[i]))
    if max(widths, default=0) < 3:  # too narrow to tell translated headings from a student
        return None
    index = widths.index(max(widths))
    return None if any("@" in cell or cell.isdigit() for cell in rows[index]) else index


def _parse_participant_numbers(columns: Columns) -> list[str]:
    """Moodle's identifier is a translation of "Participant", then a number."""
    for heading in {next(iter(columns)), "identifier", "id"} & columns.keys() - NAME_HEADINGS:
        cells = columns[heading]
        matches = list(filter(None, map(MOODLE_PARTICIPANT.fullmatch, cells)))
        if len(matches) == len(cells) and len({match["word"] for match in matches}) == 1:
            return [match["number"] for match in matches]
    return []


def _find_name_headings(columns: Columns, is_moodle: bool) -> list[str]:
    full, first, last = (
        [heading for heading in columns if heading in headings][:1]
        for headings in (FULL_NAME_HEADINGS, FIRST_NAME_HEADINGS, LAST_NAME_HEADINGS)
    )
    if full or first or last:
        return first + (last or full)
    # In any language, a platform's sheet has the name in its first one or two columns of words.
    leading = list(columns)[1:2] if is_moodle else list(columns)[:4]
    translated = []
    for heading in leading:
        cells = list(filter(None, columns[heading]))
        is_other = heading in {*ID_HEADINGS, *GROUP_HEADINGS, "status"}
        is_status = is_moodle and 2 * len(set(cells)) <= len(cells)  # blind marking has no names
        name_count = sum(bool(NAME_VALUE.fullmatch(cell)) for cell in cells)
        if not is_other and not is_status and 2 * name_count > len(cells):
            translated.append(heading)
        elif translated:
            break
    return translated[:2]


def _has_id_values(heading: str, cells: list[str]) -> bool:
    """Recognise an id column whose heading is translated."""
    values = list(filter(None, cells))
    is_unique = len(set(values)) == len(values) > len(cells) / 2
    return is_unique and all(map(ID_VALUE.fullmatch, values)) and heading not in GROUP_HEADINGS


def _find_canvas_id_heading(columns: Columns) -> str:
    """Canvas's gradebook has ID, with Student or SIS columns. Its groups have canvas_user_id."""
    if "canvasuserid" in columns:
        return "canvasuserid"
    is_canvas = "student" in columns or any("sis" in h and "id" in h for h in columns)
    return "id" if is_canvas and "id" in columns else ""


def _remove_canvas_placeholders(people: list[Person]) -> list[Person]:
    """Remove the leading "Points Possible" row, which has no id, and a final test student."""
    people = list(dropwhile(lambda person: Scheme.CANVAS not in person.ids, people))
    last_values = [value for person in people[-1:] for value in (person.name, *person.ids.values())]
    return people[:-1] if any(map(CANVAS_TEST_STUDENT.fullmatch, last_values)) else people
