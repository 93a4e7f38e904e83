"""`workbook grade`: the steps of one run, in order."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.checks.variants import normalize_id
lazy from course_lib.checks.runner_process import RUNNER_COMMAND

from ..errors import WorkbookError
from ..files import BlobStore, create_private_directory
from ..paths import find_lesson, list_lessons
from .class_checks import check_roster, format_labels
from .exercise_set import update_exercise_set
from .gradebook import BLOB_DIRECTORY, Gradebook, Result, StoredSheet
from .intake import Intake
from .layouts import Context, parse_batch
from .marks_sheet import append_rows, read_sheet
from .matching import match_roster
from .platform_sheet import PlatformSheet
from .platform_upload import write_upload
from .reports import write_reports
from .results import ResultCache
from .roster import Person, read_roster
from .rows import Row, build_rows
from .scores import Grade, Scorer, check_marks
from .sheet_selection import get_default_sheet, load_seed, select_sheet
from .storage import load_gradebook, lock_path, make_relative, save_gradebook
from .student_ids import flag_student_ids
from .students import list_spellings
from .uploads import open_uploads
lazy from .sandbox import create_sandbox_command


@dataclass(frozen=True, kw_only=True)
class GradeOptions:
    """The arguments of `workbook grade`, which cli.py describes."""

    path: Path
    lesson: str
    output_directory: Path
    exercise_directory: Path | None = None
    roster_path: Path | None = None
    sheet_path: Path | None = None
    grade_column: str | None = None
    student: str | None = None
    removed_students: tuple[str, ...] = ()
    layout: str | None = None
    allows_new_students: bool = False
    uses_current_exercises: bool = False
    workers: int | None = None
    disables_sandbox: bool = False


def grade_batch(options: GradeOptions) -> list[str]:
    """Update the gradebook and its reports. Return what the instructor should know."""
    lesson = find_lesson(options.lesson).name[:2]
    directory = options.output_directory
    _check_paths(options)
    # One lock for all the gradebooks of a lesson that could claim the same default sheet.
    with lock_path(get_default_sheet(directory, lesson)):
        gradebook = load_gradebook(directory) or Gradebook(lesson)
        if gradebook.lesson != lesson:
            raise WorkbookError(
                f"{directory} has the grades of lesson {gradebook.lesson}. Choose another --out."
            )
        create_private_directory(directory)
        intake = _store_uploads(gradebook, options)
        rows = build_rows(list(gradebook.submissions.values()), gradebook.roster)
        sheet, sheet_messages = select_sheet(gradebook, directory, rows, options.sheet_path)
        gradebook.marks_sheet = make_relative(sheet, directory)
        results = _compute_results(intake, rows, sheet, options)
        grades, marks_messages = _apply_marks(gradebook, results, sheet, options)
        save_gradebook(gradebook, directory)
        write_reports(grades, lesson, gradebook.exercise_set.primary, directory)
        upload_messages = write_upload(gradebook, grades, directory)
    counts = Counter(grade.result.status for grade in grades)
    summary = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    return [
        *intake.messages,
        *gradebook.exercise_set.notices,
        *sheet_messages,
        f"Wrote {directory / 'grades.csv'}: {summary}.",
        *(f"Review {grade.student}: {flag}." for grade in grades for flag in grade.flags),
        *marks_messages,
        *upload_messages,
    ]


def _check_paths(options: GradeOptions) -> None:
    directory = options.output_directory.resolve()
    sheet = options.sheet_path
    if sheet and (sheet.suffix != ".xlsx" or sheet.resolve().is_relative_to(directory)):
        raise WorkbookError("--marks must be an .xlsx file outside --out.")
    if options.path.is_dir() and options.path.resolve().is_relative_to(directory):
        raise WorkbookError("--out must not hold the submissions. Choose a folder of its own.")


def _store_uploads(gradebook: Gradebook, options: GradeOptions) -> Intake:
    directory = options.output_directory
    intake = Intake(gradebook, BlobStore(directory / BLOB_DIRECTORY), options.allows_new_students)
    is_one_file = options.path.is_file() and options.path.suffix.lower() != ".zip"
    if options.roster_path:
        _replace_roster(gradebook, read_roster(options.roster_path), options.allows_new_students)
    _store_roster_sheet(gradebook, intake.blobs, options)
    for name in options.removed_students:
        intake.remove(name)
    if not is_one_file:
        gradebook.forced_layout = options.layout or gradebook.forced_layout
    context = _create_context(gradebook)
    with open_uploads(
        options.path, [directory, *filter(None, [options.exercise_directory])]
    ) as uploads:
        batch = parse_batch(
            uploads, options.layout if is_one_file else gradebook.forced_layout, context
        )
        if is_one_file:
            intake.add_notebook(batch, options.student)
        elif options.student:
            intake.add_from_batch(batch, options.student)
        else:
            intake.add_batch(batch)
    if not is_one_file:
        intake.messages[:0] = [f"Layout: {batch.describe_layout()}.", *context.messages]
    gradebook.batch_path = gradebook.batch_path or make_relative(options.path, directory)
    if options.roster_path:
        students = [submission.student for submission in gradebook.submissions.values()]
        intake.messages += check_roster(students, gradebook.roster)
    return intake


def _replace_roster(gradebook: Gradebook, people: list[Person], allows_new_students: bool) -> None:
    students = [submission.student for submission in gradebook.submissions.values()]
    unlisted = set(students) - match_roster(students, people).matched_students
    is_mostly_unlisted = 2 * len(unlisted) >= len(students) > 0
    if is_mostly_unlisted and people != gradebook.roster and not allows_new_students:
        raise WorkbookError(
            f"The gradebook has {format_labels([s.label for s in unlisted])}, and this roster does "
            "not. "
            "For another class, choose another --out. If it is the same class, add --add-students."
        )
    gradebook.roster = people


def _store_roster_sheet(gradebook: Gradebook, blobs: BlobStore, options: GradeOptions) -> None:
    """Remember the file and its grade column, so that each later run fills it in again."""
    stored = gradebook.roster_sheet
    column = options.grade_column or (stored.grade_column if stored else "")
    if options.roster_path:
        stored = StoredSheet(options.roster_path.name, blobs.add(options.roster_path.read_bytes()))
    if column and not stored:
        raise WorkbookError("--grade-column needs the platform's grade sheet as --roster.")
    if stored and column:
        PlatformSheet(blobs.read(stored.blob), gradebook.roster).select_column(column)
    gradebook.roster_sheet = stored and replace(stored, grade_column=column)


def _create_context(gradebook: Gradebook) -> Context:
    stem = find_lesson(gradebook.lesson).stem
    return Context(
        lesson_stem=stem,
        other_lesson_stems={path.stem for path in list_lessons()} - {stem},
        known_ids={normalize_id(i) for person in gradebook.roster for i in person.ids.values()},
        known_names={*list_spellings(person.name) for person in gradebook.roster},
    )


def _compute_results(
    intake: Intake, rows: list[Row], sheet: Path, options: GradeOptions
) -> dict[Row, Result]:
    gradebook = intake.gradebook
    seed_path = sheet.with_suffix(".seed")
    gradebook.seed = load_seed(seed_path, gradebook.seed)
    update_exercise_set(
        gradebook,
        options.output_directory,
        options.exercise_directory,
        options.uses_current_exercises,
    )
    private_paths = [options.path, options.output_directory, sheet, seed_path]
    private_paths += filter(None, [options.exercise_directory, options.roster_path])

    def create_command(data_bytes: int) -> list[str]:
        # An error in the sheet should not wait for the whole class to run.
        check_marks(read_sheet(sheet).marks, gradebook.exercise_set.primary, sheet)
        if options.disables_sandbox:
            return list(RUNNER_COMMAND)
        return create_sandbox_command(private_paths, data_bytes)

    cache = ResultCache(gradebook, intake.blobs)
    cache.update(intake.regraded, create_command, options.workers)
    for submission in intake.regraded:
        result = cache.select_result(submission)
        if submission.is_resubmission and not result.verdicts:
            raise WorkbookError(
                f"{options.path} is not stored, as it is {result.status}: {result.notes[0]}."
            )
    return flag_student_ids(cache.select_results(rows))


def _apply_marks(
    gradebook: Gradebook, results: dict[Row, Result], sheet: Path, options: GradeOptions
) -> tuple[list[Grade], list[str]]:
    edition = gradebook.exercise_set.primary
    marks = read_sheet(sheet).marks
    check_marks(marks, edition, sheet)
    scorer = Scorer(results, marks, edition)
    grades = scorer.compute_grades()
    messages = [
        f"{mark.location.capitalize()} of {sheet.name} is not used: {scorer.unused[mark.location]}."
        for mark in marks
        if mark.location in scorer.unused
    ]
    try:
        if (new_rows := scorer.list_new_rows()) or not sheet.exists():
            owner_paths = (
                make_relative(p, sheet.parent) for p in (options.output_directory, options.path)
            )
            append_rows(sheet, new_rows, *owner_paths)
    except PermissionError:
        if not sheet.exists():
            raise
        messages.append(
            f"{sheet} is open or read-only. Close it and grade again to add new answers."
        )
    if pending_count := sum(grade.pending > 0 for grade in grades):
        messages.append(
            f"{pending_count} have written answers to mark, with `workbook mark --out "
            f"{options.output_directory}` or in {sheet}. Then grade again."
        )
    return grades, messages
