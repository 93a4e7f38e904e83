"""Decide which version of each exercise a gradebook grades against.

A student is graded on the question that they were given. While a question is unchanged, today's
file supplies its key, so a corrected model answer takes effect.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from course_lib.checks.notebook import compute_digest

from ..editions import Archive, Edition, create_edition
from ..errors import WorkbookError
from ..files import BlobStore, iterate_visible_files
from ..paths import EXERCISE_DIRECTORY, NOTEBOOK_DIRECTORY
from .gradebook import BLOB_DIRECTORY, ExerciseSet, Gradebook
from .results import compute_grader_digest
from .storage import make_relative
lazy from ..assignment import load_assignment
lazy from .migration import has_same_sources, select_migrated_exercises

CURE = "To grade against today's files instead, add --current-exercises."


def update_exercise_set(
    gradebook: Gradebook, output_directory: Path, directory: Path | None, uses_current: bool
) -> None:
    """Bring gradebook.exercise_set up to date with directory, or with the shipped set if None."""
    assert gradebook.seed is not None
    blobs = BlobStore(output_directory / BLOB_DIRECTORY)
    stored = gradebook.exercise_set
    archive = Archive(directory)
    edition_counts = Counter(
        upload.edition for s in gradebook.submissions.values() for upload in s.uploads[:1]
    )
    issued_names = [
        name
        for name, _ in edition_counts.most_common()
        if name.startswith(gradebook.lesson) and archive.contains(name)
    ]
    relative_directory = make_relative(directory, output_directory) if directory else None
    source_digest = _compute_source_digest(directory, gradebook.seed)
    is_unchanged = (stored.directory, stored.source_digest) == (relative_directory, source_digest)
    if is_unchanged and not uses_current and stored.editions.keys() >= set(issued_names):
        return

    assignment = load_assignment(gradebook.lesson, directory)
    current = create_edition(assignment, gradebook.seed, blobs)
    editions = {name: archive.load(name, blobs) for name in issued_names}
    primary_name = next(iter(issued_names), "")
    if uses_current:
        editions = dict.fromkeys([*stored.editions, *editions, primary_name], current)
    elif stored.editions and _has_scores(gradebook):
        _check_same_set(stored, relative_directory, current, output_directory)
        editions |= stored.editions
        primary_name = stored.primary_name
    elif gradebook.migrated_edition:
        editions[primary_name] = select_migrated_exercises(gradebook, current, output_directory)
    else:
        editions.setdefault(primary_name, current)
    if not editions[primary_name].exercises:
        raise WorkbookError(f"There are no exercises for lesson {gradebook.lesson} in that set.")
    if gradebook.migrated_edition and directory and not has_same_sources(gradebook, assignment):
        for submission in gradebook.submissions.values():
            if submission.uploads:  # the old verdicts are on other keys, so they prove nothing
                submission.migrated_result = None
    gradebook.exercise_set = ExerciseSet(
        directory=relative_directory,
        editions={name: _apply_corrections(edition, current) for name, edition in editions.items()},
        primary_name=primary_name,
        source_digest=source_digest,
        notices=_describe_differences(editions[primary_name], current),
    )


def _has_scores(gradebook: Gradebook) -> bool:
    migrated = [submission.migrated_result for submission in gradebook.submissions.values()]
    return any(result and result.verdicts for result in [*gradebook.results.values(), *migrated])


def _compute_source_digest(directory: Path | None, seed: int) -> str:
    """Loading the exercises takes a second, so it is skipped while this stays the same."""
    roots = filter(None, [directory, EXERCISE_DIRECTORY, NOTEBOOK_DIRECTORY])
    statuses = [(str(path), path.stat()) for root in roots for path in iterate_visible_files(root)]
    files = [(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in statuses]
    return compute_digest([files, seed, compute_grader_digest()], length=16)


def _check_same_set(
    stored: ExerciseSet, directory: str | None, current: Edition, output_directory: Path
) -> None:
    """Another directory with the same exercises is the same set, moved or copied."""
    is_moved = (
        bool(directory and stored.directory)
        and current.exercises.keys() >= stored.primary.exercises.keys()
    )
    if directory != stored.directory and not is_moved:
        path = (output_directory / (stored.directory or "")).resolve()
        option = f"with --exercises {path}" if stored.directory else "without --exercises"
        raise WorkbookError(
            f"{output_directory} was graded {option}. Run it that way again, or choose another "
            "--out. To replace its exercises, add --current-exercises."
        )


def _is_same_question(name: str, issued: Edition, current: Edition) -> bool:
    has_same_data = current.data_files.items() >= issued.data_files.items()
    today = current.exercises.get(name)
    return has_same_data and today is not None and today.question == issued.exercises[name].question


def _apply_corrections(issued: Edition, current: Edition) -> Edition:
    exercises = {
        name: (current if _is_same_question(name, issued, current) else issued).exercises[name]
        for name in issued.exercises
    }
    return replace(issued, exercises=exercises)


def _describe_differences(issued: Edition, current: Edition) -> list[str]:
    notices = []
    if changed := [n for n in issued.exercises if not _is_same_question(n, issued, current)]:
        notices.append(
            f"Graded as handed out, as the question or its data has changed or been removed since: "
            f"{', '.join(changed)}. {CURE}"
        )
    if added := [name for name in current.exercises if name not in issued.exercises]:
        notices.append(f"Not graded, as they were not handed out: {', '.join(added)}. {CURE}")
    return notices
