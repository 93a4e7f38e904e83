"""Open a gradebook of format 1, which has each row's verdicts but no notebooks and no keys."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from course_lib.checks.comparison import iterate_numbers
from course_lib.checks.key import Status
from course_lib.checks.notebook import compute_digest

from ..editions import Edition
from ..errors import WorkbookError
from ..records import convert_fields
from .gradebook import Gradebook, Result, RowStatus, Submission
from .roster import Person
from .students import Scheme, Student, parse_label
lazy from ..assignment import Assignment

# Format 1 also allowed an absolute error, which made a difference below this magnitude.
SMALL_MAGNITUDE = 0.01


@dataclass(frozen=True)
class _Format1:
    edition: str
    results: dict[str, Result]


def migrate_gradebook(path: Path, fields: dict[str, Any]) -> Gradebook:
    stored = convert_fields(path, fields, _Format1)
    gradebook = Gradebook(stored.edition[:2], migrated_edition=stored.edition)
    for label, result in stored.results.items():
        name, identifier = parse_label(label)
        if result.status == RowStatus.NO_SUBMISSION:
            gradebook.roster.append(Person(name, {"id": identifier} if identifier else {}))
        else:
            student = Student(Scheme.MANUAL, identifier, name)
            gradebook.submissions[student.key] = Submission(student, migrated_result=result)
    return gradebook


def select_migrated_exercises(gradebook: Gradebook, current: Edition, directory: Path) -> Edition:
    """Return the part of today's set that the gradebook was graded on."""
    results = [submission.migrated_result for submission in gradebook.submissions.values()]
    names = next((list(result.verdicts) for result in results if result and result.verdicts), [])
    cure = "Give the --exercises that it was made with, or add --current-exercises to change them."
    if missing := [name for name in names if name not in current.exercises]:
        raise WorkbookError(
            f"{directory} has grades for {missing[0]}, which this set lacks. {cure}"
        )
    edition = replace(
        current, exercises={n: current.exercises[n] for n in names or current.exercises}
    )
    total = sum(edition.points.values())
    if names and abs((stored_total := _read_max_score(directory) or total) - total) > 1e-3:
        raise WorkbookError(
            f"{directory} is out of {stored_total:g}, and this set of {total:g}. {cure}"
        )
    return edition


def has_same_sources(gradebook: Gradebook, assignment: Assignment) -> bool:
    points = [exercise.points for exercise in assignment.exercises.values()]
    return gradebook.migrated_edition[3:] == compute_digest(
        [assignment.read_sources(), points, False]
    )


def find_lost_answers(migrated: Result, regraded: Result, edition: Edition) -> list[str]:
    """Return the answers that were right, and whose loss the tolerance rule does not explain.

    They suggest that the stored verdicts came from a resubmission, which format 1 did not record.
    """
    lost = []
    for key in edition.keys:
        before = migrated.verdicts.get(key.name)
        after = regraded.verdicts.get(key.name)
        if not before or before.status != Status.RIGHT or (after and after.status == Status.RIGHT):
            continue
        is_small = any(
            0 < abs(number) < SMALL_MAGNITUDE for number in iterate_numbers(key.expected)
        )
        if not (after and after.status == Status.WRONG and is_small):
            lost.append(key.name)
    return lost


def _read_max_score(directory: Path) -> float | None:
    try:
        with (directory / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return float(next(csv.DictReader(file))["max_score"])
    except OSError, ValueError, KeyError, StopIteration:
        return None
