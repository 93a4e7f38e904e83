"""Write OUT/upload: the platform's grade sheet filled in, and the feedback in its naming."""

import io
import re
import shutil
import zipfile
from pathlib import Path

from ..files import BlobStore, write_if_changed
from .answers import load_answers
from .feedback import render_feedback
from .gradebook import BLOB_DIRECTORY, Gradebook
from .platform_sheet import PlatformSheet
from .scores import Grade
from .students import Scheme

UPLOAD_DIRECTORY = "upload"
FEEDBACK_ARCHIVE = "feedback.zip"


def write_upload(gradebook: Gradebook, grades: list[Grade], directory: Path) -> list[str]:
    """Return what the instructor should know. Files from an earlier run are removed."""
    if not (stored := gradebook.roster_sheet):
        return []
    blobs = BlobStore(directory / BLOB_DIRECTORY)
    sheet = PlatformSheet(blobs.read(stored.blob), gradebook.roster)
    shutil.rmtree(directory / UPLOAD_DIRECTORY, ignore_errors=True)
    messages = []
    if stored.grade_column or len(sheet.columns) == 1:
        column = (
            sheet.select_column(stored.grade_column) if stored.grade_column else sheet.columns[0]
        )
        max_score = sum(gradebook.exercise_set.primary.points.values())
        content, notes = sheet.fill(column, grades, max_score)
        path = directory / UPLOAD_DIRECTORY / stored.file_name
        write_if_changed(path, content)
        scale = f", out of {column.maximum:g}" if column.maximum else ""
        messages += [f"Wrote {path}, with the grades in {column.heading!r}{scale}.", *notes]
    elif sheet.columns or sheet.scheme:
        titles = ", ".join(repr(column.title) for column in sheet.columns) or "its heading"
        advice = (
            f"add --grade-column with {titles}"
            if sheet.is_csv
            else "give it as the CSV that you downloaded"
        )
        messages.append(f"To fill in the roster's grades for upload, {advice}.")
    if sheet.scheme and (content := _zip_feedback(gradebook, grades, sheet.scheme, blobs)):
        path = directory / UPLOAD_DIRECTORY / FEEDBACK_ARCHIVE
        write_if_changed(path, content)
        messages.append(f"Wrote {path}, with the feedback of each finished grade.")
    return messages


def _zip_feedback(
    gradebook: Gradebook, grades: list[Grade], scheme: Scheme, blobs: BlobStore
) -> bytes:
    """A group's page is that of its first member, under the group's name."""
    name_page = _name_moodle_page if scheme == Scheme.MOODLE else _name_canvas_page
    finished = [g for g in grades if g.row.submissions and not g.pending]
    pages = {name_page(grade): grade for grade in reversed(finished) if name_page(grade)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, grade in pages.items():
            answers = load_answers(blobs, grade.result.answers_blob)
            title = (grade.row.group or grade.row).label
            archive.writestr(
                name,
                render_feedback(
                    grade, answers, gradebook.lesson, gradebook.exercise_set.primary, title
                ),
            )
    return buffer.getvalue() if pages else b""


def _name_moodle_page(grade: Grade) -> str:
    """Moodle takes the second part, between underscores, as the participant's or group's number."""
    student = grade.row.submissions[-1].student
    number = student.id if student.scheme == Scheme.MOODLE else ""
    if not number and not grade.row.group and grade.row.person:
        number = grade.row.person.ids.get(Scheme.MOODLE, "")
    name = re.sub(r"[\W_]+", " ", student.name).strip() or "Participant"
    return f"{name}_{number}_assignsubmission_file_/feedback.html" if number else ""


def _name_canvas_page(grade: Grade) -> str:
    """Canvas takes the first two numeric parts as the ids of the user and of their file."""
    submission = grade.row.submissions[-1]
    student = submission.student
    ids = re.search(rf"_{re.escape(student.id)}_\d+_", submission.batch_file_name)
    name = re.sub(r"[\W\d_]", "", student.name) or "student"
    return f"{name}{ids[0]}feedback.html" if ids and student.scheme == Scheme.CANVAS else ""
