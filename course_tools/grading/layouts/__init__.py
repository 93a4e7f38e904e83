"""Choose one layout for a batch, and attribute each file to a student."""

from collections import defaultdict
from dataclasses import dataclass, replace

from ...errors import WorkbookError
from ..students import Student
from ..uploads import Upload
from . import blackboard, brightspace, canvas, gradescope, moodle, plain
from .attribution import Attribution, Context, Parser

__all__ = ["Attribution", "Batch", "Context", "parse_batch"]

PLATFORM_PARSERS: dict[str, Parser] = {
    "gradescope": gradescope.parse,
    "moodle": moodle.parse,
    "brightspace": brightspace.parse,
    "blackboard": blackboard.parse,
    "canvas": canvas.parse,
}
PLAIN_PARSERS: dict[str, Parser] = {"folders": plain.parse_directories, "files": plain.parse_files}


@dataclass(frozen=True)
class Batch:
    """files has each student's uploads, the latest first."""

    layout: str
    files: dict[Student, list[Attribution]]

    def describe_layout(self) -> str:
        return f"plain {self.layout}" if self.layout in PLAIN_PARSERS else self.layout.title()


def parse_batch(uploads: list[Upload], layout: str | None, context: Context) -> Batch:
    if layout:
        parser = (PLATFORM_PARSERS | PLAIN_PARSERS)[layout]
        attributions = parser(uploads, replace(context, is_forced=True))
    else:
        layout, attributions = _detect_layout(uploads, context)
    if not attributions:
        raise WorkbookError(f"No notebook was found there in the layout {layout!r}.")
    attributed = {attribution.upload for attribution in attributions}
    if others := [upload for upload in uploads if upload.is_notebook and upload not in attributed]:
        context.messages.append(
            "Not in that layout, so named by file or folder: "
            f"{', '.join(u.path.name for u in others)}."
        )
        attributions += plain.parse_directories(others, context)
    return Batch(layout, _group_by_student(attributions))


def _detect_layout(uploads: list[Upload], context: Context) -> tuple[str, list[Attribution]]:
    """Choose the platform that accounts for at least half of the notebooks, if any does."""
    notebooks = {upload for upload in uploads if upload.is_notebook} or set(uploads)
    for layout, parser in PLATFORM_PARSERS.items():
        attributions = parser(uploads, context)
        if attributions and 2 * len(notebooks & {a.upload for a in attributions}) >= len(notebooks):
            return layout, attributions
    return "folders", plain.parse_directories(uploads, context)


def _group_by_student(attributions: list[Attribution]) -> dict[Student, list[Attribution]]:
    students_by_key = defaultdict(set)
    for attribution in attributions:
        students_by_key[attribution.student.key].add(attribution.student)
    files = defaultdict(list)
    for attribution in sorted(attributions, key=_get_upload_order, reverse=True):
        student = attribution.student
        if len(students_by_key[student.key]) > 1:  # for example a mistyped id in Gradescope
            student = replace(student, id=f"{student.id}, {student.email or student.name}")
        files[student].append(attribution)
    return dict(files)


def _get_upload_order(attribution: Attribution) -> tuple[int, tuple[float, ...], str]:
    return attribution.sequence, attribution.upload.modified, attribution.upload.path.stem
