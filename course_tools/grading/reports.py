"""Write grades.csv, a feedback page for each student, and the class report."""

import csv
import io
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from course_lib.checks.key import Status
from course_lib.checks.notebook import compute_digest

from ..editions import Edition
from ..files import BlobStore, write_if_changed
from .answers import MIN_LONG_ANSWER_LENGTH, load_answers
from .feedback import TEMPLATES, format_points, render_feedback
from .gradebook import BLOB_DIRECTORY
from .scores import Grade

OUTCOMES = ("right", "partial", "wrong", "blank", "pending")


@dataclass(frozen=True)
class ExerciseSummary:
    """mean is the proportion of the points, over the answers that are neither blank nor pending."""

    name: str
    counts: dict[str, int]
    mean: float | None


def write_reports(grades: list[Grade], lesson: str, edition: Edition, directory: Path) -> None:
    page_names = {grade.student: create_page_name(grade.student) for grade in grades}
    authors: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for grade in grades:
        answers = load_answers(BlobStore(directory / BLOB_DIRECTORY), grade.result.answers_blob)
        page = render_feedback(grade, answers, lesson, edition)
        write_if_changed(directory / "feedback" / page_names[grade.student], page)
        for name, answer in answers.items():
            if answer.digest:  # a group is one author
                authors[name, answer.digest].setdefault(
                    (grade.row.group or grade.row).label, grade.student
                )
    current_names = set(page_names.values())
    for path in directory.glob("feedback/*.feedback.html"):
        if path.name not in current_names:
            path.unlink()
    mistakes = Counter(
        (name, verdict.mistake)
        for grade in grades
        for name, verdict in grade.result.verdicts.items()
        if verdict.mistake and name in edition.exercises
    )
    summaries = [_summarize_exercise(grades, *item) for item in edition.points.items()]
    report = TEMPLATES.get_template("report.html").render(
        lesson=lesson,
        keys={key.name: key for key in edition.keys},
        max_score=sum(edition.points.values()),
        grades=grades,
        page_names=page_names,
        statuses=Counter(grade.result.status for grade in grades),
        summaries=sorted(summaries, key=lambda s: (s.mean is None, s.mean)),
        mistakes=mistakes.most_common(),
        identical_answers=[(name, a.values()) for (name, _), a in authors.items() if len(a) > 1],
        min_length=MIN_LONG_ANSWER_LENGTH,
    )
    write_if_changed(directory / "report.html", report.encode(errors="replace"))
    write_if_changed(directory / "grades.csv", _format_csv(grades, edition))


def _summarize_exercise(grades: list[Grade], name: str, max_points: float) -> ExerciseSummary:
    counts = dict.fromkeys(OUTCOMES, 0)
    proportions = []
    for grade in (grade for grade in grades if name in grade.points):
        points = grade.points[name]
        verdict = grade.result.verdicts.get(name)
        if points is None:
            counts["pending"] += 1
        elif verdict and verdict.status == Status.BLANK and not points:
            counts["blank"] += 1
        else:
            counts["wrong" if not points else "partial" if points < max_points else "right"] += 1
            proportions.append(points / max_points)
    return ExerciseSummary(
        name, counts, sum(proportions) / len(proportions) if proportions else None
    )


def _format_csv(grades: list[Grade], edition: Edition) -> bytes:
    names = list(edition.exercises)
    max_score = sum(edition.points.values())
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(["student", "score", "pending", "max_score", "status", *names, "notes"])
    for grade in grades:
        points = [
            format_points(grade.points[n], "pending") if n in grade.points else "" for n in names
        ]
        totals = map(format_points, (grade.score, grade.pending, max_score))
        notes = ". ".join([*grade.notes, *(f"review: {flag}" for flag in grade.flags)])
        writer.writerow(
            [
                _escape_formula(grade.student),
                *totals,
                grade.result.status,
                *points,
                _escape_formula(notes),
            ]
        )
    # Excel needs a byte-order mark to read accents, but some importers reject one.
    text = buffer.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def _escape_formula(cell: str) -> str:
    """A spreadsheet evaluates a cell that starts like a formula, and may split it at semicolons."""
    return re.sub(r"(^|[;\t\r\n])\s*(?=[=+\-@])", r"\1'", cell)


def create_page_name(student: str) -> str:
    """The name is valid on every system, and distinct for labels that differ only in case."""
    readable = re.sub(r"[^\w-]+", "_", student)[:40].strip("_")
    return f"{readable}-{compute_digest(student)}.feedback.html"
