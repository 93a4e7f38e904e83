"""Store a batch or a resubmission in the gradebook."""

import zipfile
import zlib
from dataclasses import dataclass, field

import msgspec

from course_lib.checks.notebook import Notebook, compute_digest, read_notebook

from ..errors import WorkbookError
from ..files import BlobStore
from .class_checks import find_counterparts, format_labels, is_same_class
from .gradebook import Gradebook, StoredUpload, Submission
from .layouts import Attribution, Batch
from .rows import Row, RowIndex, build_rows
from .students import Scheme, Student, make_printable, parse_label

MAX_UPLOAD_COUNT = 10
ADD_CURE = "If this is a new student of the class, add --add-students."
CHANGED_FLAG = "the resubmission counts, although the batch's upload has changed since"


def load_notebook(blobs: BlobStore, name: str) -> Notebook:
    return msgspec.json.decode(blobs.read(name), type=Notebook)


@dataclass
class Intake:
    """regraded has the submissions that the instructor named, which run again in any case."""

    gradebook: Gradebook
    blobs: BlobStore
    allows_new_students: bool
    messages: list[str] = field(default_factory=list)
    regraded: list[Submission] = field(default_factory=list)

    def add_batch(self, batch: Batch) -> None:
        """Update every student in the batch. The others keep their work."""
        self._check_class(batch)
        submissions = self._register_students(batch)
        for student, files in batch.files.items():
            submission = submissions[student]
            checksum = _compute_checksum(files)
            if not submission.is_resubmission:
                self._store(submission, files, checksum)
                submission.batch_checksum = checksum
            elif checksum not in (submission.checksum, submission.batch_checksum):
                if submission.batch_checksum:
                    submission.flags = [CHANGED_FLAG]
                else:
                    submission.batch_checksum = checksum
        stored = self.gradebook.submissions.values()
        if kept := [s.student.label for s in stored if s.student not in submissions]:
            self.messages.append(
                f"Not in this batch, and kept from earlier: {format_labels(kept)}."
            )

    def add_from_batch(self, batch: Batch, name: str) -> None:
        """Update one student, or one group, from the batch."""
        self._check_class(batch)
        known_keys = set(self.gradebook.submissions)
        counterparts = find_counterparts(batch.files, self.gradebook)
        submissions = self._register_students(batch)
        row, *_ = self._create_index().find_option("--student", name)
        submission = next((s for s in row.submissions if s.student in batch.files), None)
        if not submission:
            raise WorkbookError(f"--student: the batch has no work from {row.label}.")
        superseded = row.submissions[: row.submissions.index(submission)]
        unrequested = [
            s for k, s in submissions.items() if k not in counterparts and s is not submission
        ]
        for other in superseded + unrequested:
            del self.gradebook.submissions[other.student.key]
        files = batch.files[submission.student]
        checksum = _compute_checksum(files)
        self._store(submission, files, checksum)
        # Files from another download must survive a rerun on the first download.
        submission.is_resubmission = bool(known_keys) and submission.batch_checksum not in (
            "",
            checksum,
        )
        self.regraded.append(submission)

    def add_notebook(self, batch: Batch, name: str | None) -> None:
        """Store one notebook for the student called name, or else the one that its path names."""
        ((student, files),) = batch.files.items()
        is_empty = not self.gradebook.submissions
        if not name and (is_empty or self._is_known_or_plain(student)):
            submission = self._register_students(batch)[student]
        else:
            submission = self._find_submission(name or student.label)
        checksum = _compute_checksum(files)
        is_replacement = submission.checksum not in ("", checksum) or submission.migrated_result
        self._store(submission, files, checksum)
        submission.is_resubmission |= bool(name or is_replacement)
        self.regraded.append(submission)

    def remove(self, name: str) -> None:
        for row in self._create_index().find_option("--remove", name):
            for submission in row.submissions:
                self.gradebook.submissions.pop(submission.student.key, None)
            self.messages.append(f"Removed the stored work of {row.label}.")

    def _check_class(self, batch: Batch) -> None:
        has_class = self.gradebook.submissions and not self.allows_new_students
        if has_class and not is_same_class(batch.files, self.gradebook):
            known = format_labels([s.student.label for s in self.gradebook.submissions.values()])
            new = format_labels([student.label for student in batch.files])
            raise WorkbookError(
                f"The gradebook's class has {known}, but this batch has {new}. For another class, "
                "choose another --out. If these students join the same class, add --add-students."
            )

    def _create_index(self) -> RowIndex:
        return RowIndex(
            build_rows(list(self.gradebook.submissions.values()), self.gradebook.roster)
        )

    def _is_known_or_plain(self, student: Student) -> bool:
        """Among rows that are named by files, a new file name is a new student."""
        if find_counterparts([student], self.gradebook):
            return True
        if student.scheme == Scheme.FILE and self._create_index().contains(student.label):
            return False
        students = [submission.student for submission in self.gradebook.submissions.values()]
        schemes = {Scheme.FILE if not s.id else s.scheme for s in students}
        return student.scheme in schemes

    def _register_students(self, batch: Batch) -> dict[Student, Submission]:
        """Find or create each student's submission, under the student's current name."""
        counterparts = find_counterparts(batch.files, self.gradebook)
        submissions = {}
        for student in batch.files:
            submission = self.gradebook.submissions.pop(
                counterparts.get(student, ""), Submission(student)
            )
            if submission.student.label not in (student.label, *submission.former_labels):
                submission.former_labels.append(submission.student.label)
            submission.student = student
            submission.batch_file_name = batch.files[student][0].upload.path.name
            submissions[student] = self.gradebook.submissions[student.key] = submission
        return submissions

    def _find_submission(self, name: str) -> Submission:
        index = self._create_index()
        has_class = self.gradebook.submissions or self.gradebook.roster
        if (self.allows_new_students or not has_class) and not index.contains(name):
            return self._create_manual_submission(*parse_label(make_printable(name)))
        rows = index.find_option("--student", name, ADD_CURE)
        if len(rows) == 1 and rows[0].person and _needs_own_submission(rows[0]):
            return self._create_manual_submission(rows[0].person.name, rows[0].person.id)
        return rows[0].submissions[0]

    def _create_manual_submission(self, name: str, identifier: str) -> Submission:
        student = Student(Scheme.MANUAL, identifier, name)
        return self.gradebook.submissions.setdefault(student.key, Submission(student))

    def _store(self, submission: Submission, files: list[Attribution], checksum: str) -> None:
        blob_names = [upload.blob for upload in submission.uploads if upload.blob]
        if checksum == submission.checksum and self.blobs.contains(blob_names):
            return
        if submission.checksum or submission.is_resubmission:
            submission.migrated_result = None  # it was the verdict on an earlier file
        notebooks = [file for file in files if file.upload.is_notebook]
        submission.uploads = list(
            map(self._store_upload, notebooks[:MAX_UPLOAD_COUNT] or files[:1])
        )
        submission.upload_count = len(notebooks)
        submission.checksum = checksum
        submission.flags = [file.flag for file in notebooks if file.flag and len(notebooks) > 1][:1]

    def _store_upload(self, file: Attribution) -> StoredUpload:
        file_name = file.upload.path.name
        if not file.upload.is_notebook:
            return StoredUpload(file_name, error=f"{file_name} is not a notebook")
        try:
            notebook = read_notebook(file.upload.read())
        except (ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            return StoredUpload(file_name, error=make_printable(str(error))[:200])
        blob_name = self.blobs.add(msgspec.json.encode(notebook))
        return StoredUpload(file_name, blob_name, notebook.edition, is_late=file.is_late)


def _needs_own_submission(row: Row) -> bool:
    return not row.submissions or row.group is not None


def _compute_checksum(files: list[Attribution]) -> str:
    notebooks = [file for file in files if file.upload.is_notebook][:MAX_UPLOAD_COUNT]
    checksums = [[file.upload.compute_checksum(), file.is_late] for file in notebooks]
    return compute_digest(checksums or files[0].upload.path.name, length=16)
