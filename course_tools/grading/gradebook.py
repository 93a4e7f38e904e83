"""What a gradebook remembers between runs, in OUT/results.json and OUT/files."""

from dataclasses import dataclass, field
from enum import StrEnum

from course_lib.checks.key import Verdict

from ..editions import Edition
from .roster import Person
from .students import Student

FORMAT_VERSION = 2
FILE_NAME = "results.json"
BLOB_DIRECTORY = "files"


class RowStatus(StrEnum):
    GRADED = "graded"
    UNTOUCHED = "untouched"
    UNREADABLE = "unreadable"
    WRONG_LESSON = "wrong lesson"
    OTHER_EXERCISES = "other exercises"
    NO_SUBMISSION = "no submission"
    AMBIGUOUS_NAME = "ambiguous name"


@dataclass(frozen=True)
class Result:
    """The automatic grading of one notebook. One that could not be graded has no verdicts.

    The student sees the notes. The flags are for the instructor. answers_blob names the typeset
    answers in the gradebook's files. student_id is as in Notebook.
    """

    status: RowStatus
    notes: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    is_late: bool = False
    flags: list[str] = field(default_factory=list)
    answers_blob: str = ""
    student_id: str | None = None


@dataclass(frozen=True)
class StoredUpload:
    """blob names the parsed notebook in the gradebook's files. It is empty if there is an error."""

    file_name: str
    blob: str = ""
    edition: str = ""
    error: str = ""
    is_late: bool = False


@dataclass
class Submission:
    """One student's or one group's work. uploads has the latest first.

    The checksums identify the stored files, and those last seen in a batch. They differ for a
    resubmission, which a batch never replaces. migrated_result comes from format 1, which kept
    no notebooks.
    """

    student: Student
    uploads: list[StoredUpload] = field(default_factory=list)
    upload_count: int = 0
    checksum: str = ""
    batch_checksum: str = ""
    is_resubmission: bool = False
    former_labels: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    migrated_result: Result | None = None
    batch_file_name: str = ""  # Canvas takes feedback only under the ids in this name


@dataclass
class ExerciseSet:
    """editions has the exercises as handed out. The primary one gives the columns and points.

    directory is relative to OUT, or None for the shipped set. source_digest covers all that the
    editions were computed from, and notices say where they differ from today's files.
    """

    directory: str | None = None
    editions: dict[str, Edition] = field(default_factory=dict)
    primary_name: str = ""
    source_digest: str = ""
    notices: list[str] = field(default_factory=list)

    @property
    def primary(self) -> Edition:
        return self.editions[self.primary_name]


@dataclass(frozen=True)
class StoredSheet:
    """The roster's file, as it was given. grade_column is the instructor's choice, if any."""

    file_name: str
    blob: str
    grade_column: str = ""


@dataclass
class Gradebook:
    """marks_sheet and batch_path are relative to OUT. submissions is by Student.key.

    results is by a digest of the notebook, its keys and the grader, so nothing runs twice.
    """

    lesson: str
    marks_sheet: str = ""
    batch_path: str = ""
    forced_layout: str | None = None
    seed: int | None = None
    exercise_set: ExerciseSet = field(default_factory=ExerciseSet)
    roster: list[Person] = field(default_factory=list)
    submissions: dict[str, Submission] = field(default_factory=dict)
    results: dict[str, Result] = field(default_factory=dict)
    migrated_edition: str = ""
    roster_sheet: StoredSheet | None = None
