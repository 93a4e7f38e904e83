"""Combine the automatic verdicts with the marks sheet, and account for each of its rows."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from course_lib.checks.key import Kind

from ..editions import Edition
from ..errors import WorkbookError
from .gradebook import Result
from .marks_sheet import Mark, NewRow, compute_answer_id
from .rows import Row, RowIndex

LATE_ITEM = "late"


@dataclass(frozen=True)
class Grade:
    """points has the exercises that have a score, and None for one that awaits a manual mark.

    marks has the sheet's rows that count, and drafts those with a comment but no points yet.
    """

    row: Row
    result: Result
    points: dict[str, float | None]
    marks: dict[str, Mark]
    drafts: dict[str, Mark]
    pending: float
    penalty: float
    flags: list[str]

    @property
    def student(self) -> str:
        return self.row.label

    @property
    def score(self) -> float | None:
        earned = sum(points or 0 for points in self.points.values())
        return max(earned - self.penalty, 0) if self.points else None

    @property
    def notes(self) -> list[str]:
        penalty_notes = [f"late penalty {self.penalty:.3g}"] if self.penalty else []
        return self.result.notes + penalty_notes


def check_marks(marks: list[Mark], edition: Edition, path: Path) -> None:
    for mark in marks:
        item = _normalize_item(mark.item, edition)
        max_points = edition.points.get(item, sum(edition.points.values()))
        if mark.points is not None and not 0 <= mark.compute_points(max_points) <= max_points:
            limit = "100%" if mark.is_proportion else f"{max_points:g}"
            raise WorkbookError(f"{path}, {mark.location}: points must be from 0 to {limit}.")


class Scorer:
    """unused maps the location of each row that affects no grade to the reason."""

    def __init__(self, results: dict[Row, Result], marks: list[Mark], edition: Edition) -> None:
        self._results = results
        self._edition = edition
        self._listed: set[tuple[Row, str, str]] = set()
        self._decisions: dict[Row, dict[str, Mark]] = defaultdict(dict)
        self._drafts: dict[Row, dict[str, Mark]] = defaultdict(dict)
        self.unused: dict[str, str] = {}
        index = RowIndex(list(results))
        # A later row replaces an earlier one, and an override replaces a mark for one answer.
        for mark in sorted(marks, key=self._is_override):
            item = _normalize_item(mark.item, edition)
            try:
                rows = index.find(mark.student)
                if item not in (*edition.exercises, LATE_ITEM):
                    raise LookupError(
                        f"the item must be one of {', '.join(edition.exercises)} or late"
                    )
            except LookupError as error:
                self.unused[mark.location] = error.args[0]
                continue
            for row in rows:
                self._apply_mark(row, item, mark)

    def compute_grades(self) -> list[Grade]:
        return [self._compute_grade(row, result) for row, result in self._results.items()]

    def list_new_rows(self) -> list[NewRow]:
        """Return a row for each written answer and each late upload that the sheet lacks."""
        new_rows = []
        for name, exercise in self._edition.exercises.items():
            for row, result in self._results.items():
                text = result.written.get(name, "")
                answer_id = compute_answer_id(text)
                if text and (row, name, answer_id) not in self._listed:
                    label = (row.group or row).label  # a group is marked once
                    new_rows.append(
                        NewRow(label, name, answer_id, text, exercise.rubric, exercise.key.points)
                    )
        for row, result in self._results.items():
            if result.is_late and (row, LATE_ITEM, "") not in self._listed:
                new_rows.append(NewRow((row.group or row).label, LATE_ITEM))
        return list(dict.fromkeys(new_rows))

    def _is_override(self, mark: Mark) -> bool:
        """Only a written answer has an id, so one that is left in a copied row means nothing."""
        exercise = self._edition.exercises.get(_normalize_item(mark.item, self._edition))
        return not (mark.answer_id and exercise and exercise.key.kind == Kind.WRITTEN)

    def _apply_mark(self, row: Row, item: str, mark: Mark) -> None:
        answer_id = "" if self._is_override(mark) else mark.answer_id
        self._listed.add((row, item, answer_id))
        is_current = answer_id in ("", compute_answer_id(self._results[row].written.get(item, "")))
        if mark.points is None:
            if mark.comment and is_current:
                self._drafts[row][item] = mark
            if mark.comment or (not answer_id and item != LATE_ITEM):
                self.unused[mark.location] = "it has no points"
        elif not is_current:
            self.unused[mark.location] = (
                f"its answer_id is not that of {row.label}'s current answer. "
                "To give these points anyway, clear answer_id"
            )
        else:
            if replaced := self._decisions[row].get(item):
                self.unused[replaced.location] = f"{mark.location} replaces it for {row.label}"
            self._decisions[row][item] = mark

    def _compute_grade(self, row: Row, result: Result) -> Grade:
        decisions = self._decisions[row]
        points: dict[str, float | None] = {}
        for name, max_points in self._edition.points.items():
            if name in decisions:
                points[name] = decisions[name].compute_points(max_points)
            elif verdict := result.verdicts.get(name):
                points[name] = self._edition.exercises[name].score(verdict)
        earned = sum(value or 0 for value in points.values())
        if LATE_ITEM in decisions and not points:
            self.unused[decisions[LATE_ITEM].location] = f"{row.label} has no score"
        return Grade(
            row=row,
            result=result,
            points=points,
            marks=dict(decisions),
            drafts=self._drafts[row],
            pending=sum(self._edition.points[name] for name in points if points[name] is None),
            penalty=decisions[LATE_ITEM].compute_points(earned) if LATE_ITEM in decisions else 0,
            flags=result.flags + row.flags,
        )


def _normalize_item(item: str, edition: Edition) -> str:
    return next((name for name in edition.exercises if name.lower() == item.lower()), item.lower())
