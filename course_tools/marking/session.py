"""A class's answers, grouped for marking, and the marks that are given to them."""

from collections import Counter
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from course_lib.checks.key import Kind, Status, Verdict
from course_lib.checks.notebook import compute_digest

from ..errors import WorkbookError
from ..files import BlobStore
from ..grading.answers import Answer, load_answers
from ..grading.gradebook import BLOB_DIRECTORY
from ..grading.marks_sheet import Mark, compute_answer_id, read_sheet
from ..grading.results import ResultCache
from ..grading.rows import build_rows
from ..grading.scores import Grade, Scorer
from ..grading.sheet_selection import get_default_sheet
from ..grading.storage import load_gradebook
from .writer import SheetWriter


@dataclass
class AnswerGroup:
    """Identical answers. marks has one for each author, with points None until it is given."""

    answer: Answer
    verdict: Verdict
    automatic_points: float | None
    marks: list[Mark]

    @property
    def mark(self) -> Mark:
        return self.marks[0]

    @property
    def is_pending(self) -> bool:
        return self.automatic_points is None and any(mark.points is None for mark in self.marks)

    @property
    def has_different_marks(self) -> bool:
        return len({(mark.points, mark.comment) for mark in self.marks}) > 1


class MarkingSession:
    def __init__(self, directory: Path) -> None:
        gradebook = load_gradebook(directory)
        if not gradebook:
            raise WorkbookError(
                f"{directory} has no gradebook. Give the --out of `workbook grade`."
            )
        blobs = BlobStore(directory / BLOB_DIRECTORY)
        if not (
            gradebook.exercise_set.editions
            and (cache := ResultCache(gradebook, blobs)).is_complete()
        ):
            raise WorkbookError(
                f"Another release graded {directory}. Run `workbook grade` again first."
            )
        self.edition = gradebook.exercise_set.primary
        self._results = cache.select_results(
            build_rows(list(gradebook.submissions.values()), gradebook.roster)
        )
        self._blobs = blobs
        self._sheet = (directory / gradebook.marks_sheet).resolve()
        if not self._sheet.is_file():
            raise WorkbookError(f"{self._sheet}, the marks sheet of {directory}, is missing.")
        self.writer = SheetWriter(self._sheet, get_default_sheet(directory, gradebook.lesson))

    def read_grades(self) -> list[Grade]:
        """Read the sheet again, since another person may be marking too."""
        self.writer.wait()
        return Scorer(self._results, read_sheet(self._sheet).marks, self.edition).compute_grades()

    def group_answers(self, name: str, grades: list[Grade]) -> list[AnswerGroup]:
        """Wrong answers come first. The order is otherwise unrelated to the students' names."""
        groups: dict[str, AnswerGroup] = {}
        for grade in grades:
            verdict = grade.result.verdicts.get(name)
            if verdict and verdict.status != Status.BLANK:
                text = grade.result.written.get(name, "")
                answer = load_answers(self._blobs, grade.result.answers_blob).get(name)
                answer = answer or Answer("", f"<pre>{escape(text)}</pre>", "")
                group = AnswerGroup(
                    answer, verdict, self.edition.exercises[name].score(verdict), []
                )
                group = groups.setdefault(
                    compute_digest([answer.question, answer.body, verdict.message], 16), group
                )
                if (mark := self._get_mark(grade, name)) not in group.marks:  # a team is one author
                    group.marks.append(mark)
        ordered = sorted(
            groups.items(), key=lambda item: (item[1].verdict.status == Status.RIGHT, item[0])
        )
        return [group for _, group in ordered]

    def give_mark(
        self, group: AnswerGroup, points: float | None, steps: frozenset[int], comment: str
    ) -> None:
        group.marks = [replace(m, points=points, steps=steps, comment=comment) for m in group.marks]
        self.writer.save(group.marks)

    def _get_mark(self, grade: Grade, name: str) -> Mark:
        """Return the sheet's row that decides this answer, or else the one that would."""
        key = self.edition.exercises[name].key
        answer_id = (
            compute_answer_id(grade.result.written[name]) if key.kind == Kind.WRITTEN else ""
        )
        blank = Mark("", (grade.row.group or grade.row).label, name, answer_id, None, False, "")
        if mark := grade.marks.get(name) or grade.drafts.get(name):
            points = None if mark.points is None else mark.compute_points(key.points)
            return replace(mark, points=points, is_proportion=False)
        return blank


def list_comments(groups: list[AnswerGroup]) -> list[str]:
    """Return the lines of this question's comments, the commonest first."""
    counts = Counter(line for group in groups for line in group.mark.comment.splitlines() if line)
    return [line for line, _ in counts.most_common()]
