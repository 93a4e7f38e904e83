"""Run the notebooks that have no result yet, and select the result that counts for a student."""

import compileall
import hashlib
import re
import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import msgspec
lazy from tqdm import tqdm

import course_lib
from course_lib.checks.key import Key, Kind, Status
from course_lib.checks.notebook import Notebook, compute_digest
from course_lib.checks.written import find_written_answer
lazy from course_lib.checks.environment import find_extra_modules
lazy from course_lib.checks.grader import grade_notebook
lazy from course_lib.checks.runner_process import RunnerOptions

from ..editions import Edition
from ..errors import WorkbookError
from ..files import BlobStore
from .answers import store_answers
from .gradebook import Gradebook, Result, RowStatus, StoredUpload, Submission
from .intake import load_notebook
from .rows import Row
lazy from ..workers import count_default_workers
lazy from .migration import find_lost_answers

LIBRARY_DIRECTORY = Path(course_lib.__file__).parent
MIGRATED_FLAG = "an earlier release graded this and kept no file, so regrade it with --student"

# From the size of the data files to the runner's command. It is called only if a notebook must run.
type CommandFactory = Callable[[int], Sequence[str]]


@cache
def compute_grader_digest() -> str:
    """A change to the library, which includes the runner, may change any result."""
    sources = b"".join(path.read_bytes() for path in sorted(LIBRARY_DIRECTORY.rglob("*.py")))
    return hashlib.sha256(sources).hexdigest()


class ResultCache:
    """The gradebook's results. Each is for one notebook under the keys of its edition."""

    def __init__(self, gradebook: Gradebook, blobs: BlobStore) -> None:
        self._gradebook = gradebook
        self._blobs = blobs
        exercise_set = gradebook.exercise_set
        self._primary = exercise_set.primary
        self._editions = {
            name: replace(
                edition,
                exercises={
                    n: edition.exercises.get(n, e) for n, e in self._primary.exercises.items()
                },
            )
            for name, edition in exercise_set.editions.items()
        }
        self._digests = {name: _compute_edition_digest(e) for name, e in self._editions.items()}

    def update(
        self, regraded: Collection[Submission], create_command: CommandFactory, workers: int | None
    ) -> None:
        """Grade what has no result, and the regraded submissions. Drop the unused results."""
        submissions = list(self._gradebook.submissions.values())
        keys = {self._get_key(upload) for s in submissions for upload in s.uploads}
        keys -= {self._get_key(upload) for s in regraded for upload in s.uploads}
        self._gradebook.results = {k: r for k, r in self._gradebook.results.items() if k in keys}
        if pending := list(filter(self._find_ungraded_upload, submissions)):
            self._grade_in_parallel(pending, create_command, workers)
        for submission in submissions:
            self._resolve_migrated_result(submission, is_regraded=submission in regraded)

    def select_results(self, rows: list[Row]) -> dict[Row, Result]:
        results = {}
        for row in rows:
            result = (
                self.select_result(row.submissions[0])
                if row.submissions
                else Result(row.status_if_absent)
            )
            group_notes = [f"work of the group {row.group.name}"] if row.group else []
            results[row] = replace(result, notes=result.notes + group_notes)
        return results

    def is_complete(self) -> bool:
        return not any(map(self._find_ungraded_upload, self._gradebook.submissions.values()))

    def select_result(self, submission: Submission) -> Result:
        """The latest upload with work on this lesson counts."""
        if submission.migrated_result:
            return replace(submission.migrated_result, flags=submission.flags or [MIGRATED_FLAG])
        return self._select_uploaded_result(submission)

    def _select_uploaded_result(self, submission: Submission) -> Result:
        results = [(r, upload) for upload in submission.uploads if (r := self._get_result(upload))]
        result, upload = max(
            results, key=lambda p: (p[0].status == RowStatus.GRADED, bool(p[0].verdicts))
        )
        notes = ["handed in late"] if upload.is_late else []
        notes += result.notes
        if submission.is_resubmission:
            notes.append(f"graded from {upload.file_name}")
        if submission.upload_count > 1:
            which = (
                "the latest"
                if upload is submission.uploads[0]
                else "the latest with this lesson's work"
            )
            notes.append(f"{submission.upload_count} uploads: {which}, {upload.file_name}, counts")
        flags = result.flags + submission.flags
        if self._has_other_questions(upload):
            flags.append(
                f"this is handout {upload.edition}, whose questions differ from most students'"
            )
        return replace(result, notes=notes, flags=flags, is_late=upload.is_late)

    def _resolve_migrated_result(self, submission: Submission, is_regraded: bool) -> None:
        if not (submission.migrated_result and submission.uploads):
            return
        result = self._select_uploaded_result(submission)
        lost = find_lost_answers(submission.migrated_result, result, self._primary)
        if lost and not is_regraded:
            submission.flags = [
                f"the batch's file does not solve {', '.join(lost)}, so the earlier grade is kept "
                "as a resubmission's. To grade the batch's file, name the student with --student"
            ]
        else:
            submission.migrated_result = None
            submission.flags = [] if lost else submission.flags

    def _has_other_questions(self, upload: StoredUpload) -> bool:
        exercises = self._editions[self._get_edition_name(upload)].exercises
        return any(exercises[n].question != e.question for n, e in self._primary.exercises.items())

    def _get_edition_name(self, upload: StoredUpload) -> str:
        is_known = upload.edition in self._editions
        return upload.edition if is_known else self._gradebook.exercise_set.primary_name

    def _get_key(self, upload: StoredUpload) -> str:
        return f"{upload.blob}-{self._digests[self._get_edition_name(upload)]}"

    def _get_result(self, upload: StoredUpload) -> Result | None:
        if upload.error:
            return Result(RowStatus.UNREADABLE, [upload.error])
        return self._gradebook.results.get(self._get_key(upload))

    def _find_ungraded_upload(self, submission: Submission) -> StoredUpload | None:
        for upload in submission.uploads:
            result = self._get_result(upload)
            if result is None:
                return upload
            if result.status == RowStatus.GRADED:
                break
        return None

    def _grade_in_parallel(
        self, submissions: list[Submission], create_command: CommandFactory, workers: int | None
    ) -> None:
        try:
            find_extra_modules()
        except PackageNotFoundError as error:
            raise WorkbookError(
                f"Students have {error.name}, and this Python does not. Grade with `python run.py "
                "grade`."
            ) from None
        compileall.compile_dir(LIBRARY_DIRECTORY, quiet=2)  # the sandbox cannot cache bytecode
        options = {}
        for name, edition in self._editions.items():
            data_files = {path: self._blobs.read(blob) for path, blob in edition.data_files.items()}
            options[name] = RunnerOptions(
                create_command(sum(map(len, data_files.values()))), data_files
            )
        tqdm.set_lock(threading.RLock())  # its default lock starts a helper process
        pool = ThreadPoolExecutor(workers or count_default_workers())
        try:
            graded = pool.map(partial(self._grade_submission, options=options), submissions)
            list(tqdm(graded, "Grading", len(submissions), unit="student", disable=None))
        finally:
            pool.shutdown(cancel_futures=True)

    def _grade_submission(self, submission: Submission, options: dict[str, RunnerOptions]) -> None:
        while upload := self._find_ungraded_upload(submission):
            name = self._get_edition_name(upload)
            notebook = load_notebook(self._blobs, upload.blob)
            edition = self._editions[name]
            result = _grade(notebook, self._gradebook.lesson, edition.keys, options[name])
            if result.verdicts:
                answers_blob = store_answers(notebook, edition.exercises, self._blobs)
                result = replace(result, answers_blob=answers_blob, student_id=notebook.student_id)
            self._gradebook.results.setdefault(self._get_key(upload), result)


def _compute_edition_digest(edition: Edition) -> str:
    """Points, hints and solutions affect no verdict."""
    keys = [
        replace(key, title="", points=0, hints=[], solution="", tolerance=float(key.tolerance))
        for key in edition.keys
    ]
    statements = [exercise.statement for exercise in edition.exercises.values()]
    return compute_digest(
        [msgspec.to_builtins(keys), statements, edition.data_files, compute_grader_digest()], 16
    )


def _grade(notebook: Notebook, lesson: str, keys: list[Key], options: RunnerOptions) -> Result:
    try:
        graded = grade_notebook(notebook, keys, options)
    except ValueError as error:
        return Result(RowStatus.UNREADABLE, [str(error)])
    verdicts = graded.verdicts
    unearned = [key for key in keys if verdicts[key.name].status in (Status.WRONG, Status.BLANK)]
    missing = [key.name for key in unearned if not _contains_exercise(notebook, key)]
    if len(missing) == len(keys) and not graded.flags:
        if notebook.lesson == lesson:
            return Result(RowStatus.OTHER_EXERCISES, ["it has none of this set: check --exercises"])
        return Result(RowStatus.WRONG_LESSON, [f"it is lesson {notebook.lesson[:9] or 'unknown'}"])
    version = notebook.version[:9] or "?"
    is_untouched = all(verdict.status == Status.BLANK for verdict in verdicts.values())
    return Result(
        status=RowStatus.UNTOUCHED if is_untouched else RowStatus.GRADED,
        notes=[f"no cell for {', '.join(missing)} (version {version})"] if missing else [],
        verdicts=verdicts,
        written={
            k.name: find_written_answer(notebook, k.name) for k in keys if k.kind == Kind.WRITTEN
        },
        flags=graded.flags,
    )


def _contains_exercise(notebook: Notebook, key: Key) -> bool:
    """A bare assignment is no evidence, as another lesson may have a variable of that name."""
    pattern = re.compile(rf'homework\.\w+\("{key.name}"|def {key.name}\(|answer to `{key.name}`')
    return any(pattern.search(cell.source) for cell in notebook.cells)
