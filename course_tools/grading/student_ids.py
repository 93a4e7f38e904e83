"""Flag a student id that is missing, mistyped or shared. The work is graded on the id as typed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from course_lib.checks.variants import DEFAULT_NUMBERS_MISTAKE, normalize_id

from .gradebook import Result
from .rows import Row
from .students import Scheme


def flag_student_ids(results: dict[Row, Result]) -> dict[Row, Result]:
    users: dict[str, set[str]] = defaultdict(set)
    for row, result in results.items():
        if result.student_id:
            users[normalize_id(result.student_id)].add((row.group or row).label)
    return {
        row: replace(result, flags=[*result.flags, *_list_flags(row, result, users)])
        for row, result in results.items()
    }


def _list_flags(row: Row, result: Result, users: dict[str, set[str]]) -> Iterator[str]:
    if result.student_id == "":
        yield "the notebook has no student id, so it was graded on the default numbers"
    if not result.student_id:
        return
    typed = normalize_id(result.student_id)
    known = _list_known_ids(row)
    if known and typed not in known and not row.group:
        yield f"the student id {result.student_id!r} is not on their roster row"
    if others := sorted(users[typed] - {(row.group or row).label}):
        yield f"the student id {result.student_id!r} is also in the work of {', '.join(others[:3])}"
    for name, verdict in result.verdicts.items():
        if verdict.mistake == DEFAULT_NUMBERS_MISTAKE:
            yield f"{name} is right for the default numbers, but not for this student id"


def _list_known_ids(row: Row) -> set[str]:
    """A student does not know the platform's internal number, so that alone is no evidence."""
    ids = row.person.ids if row.person else {}
    if ids.keys() <= {Scheme.MOODLE, Scheme.CANVAS}:
        return set()
    return {
        normalize_id(text) for value in ids.values() for text in (value, value.partition("@")[0])
    }
