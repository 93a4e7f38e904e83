"""An assignment as it was handed out, so that it can be graded after its files have changed."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import click

from course_lib.checks.key import Key, Status, Verdict
from course_lib.checks.notebook import compute_digest

from .files import BlobStore, create_private_directory
from .records import convert_fields, read_fields, write_record
lazy from .assignment import Assignment, resolve_partial_credit
lazy from .exercise import Written
lazy from .pages.markdown import render_markdown

FORMAT_VERSION = 1
EDITION_NAME = re.compile(r"\d\d-[0-9a-f]{6}")


@dataclass(frozen=True)
class IssuedExercise:
    """key has unseen inputs. question is all that determines what the student was asked.

    typeset_steps has the rubric's steps as HTML, and section is the heading to reread.
    partial_credit maps a mistake to a proportion of the points.
    """

    key: Key
    question: str
    rubric: str
    statement: str = ""
    starter: str = ""
    typeset_steps: list[str] = field(default_factory=list)
    step_points: list[float] = field(default_factory=list)
    section: str = ""
    partial_credit: dict[str, float] = field(default_factory=dict)

    def score(self, verdict: Verdict) -> float | None:
        """Return the automatic points, or None if a person must give them."""
        if verdict.status == Status.PENDING:
            return None
        credit = self.partial_credit.get(verdict.mistake, 0)
        return self.key.points * (1 if verdict.status == Status.RIGHT else credit)


@dataclass(frozen=True)
class Edition:
    """data_files maps a path, relative to the notebook, to its name in a BlobStore."""

    exercises: dict[str, IssuedExercise]
    data_files: dict[str, str]

    @property
    def keys(self) -> list[Key]:
        return [exercise.key for exercise in self.exercises.values()]

    @property
    def points(self) -> dict[str, float]:
        return {key.name: key.points for key in self.keys}


def draw_seed() -> int:
    return secrets.randbits(62) + 1  # 0 is the seed of the public inputs


def create_edition(assignment: Assignment, seed: int, blobs: BlobStore) -> Edition:
    exercises = {}
    sections = assignment.find_sections()
    for key in assignment.create_keys(seed, has_variants=True):
        exercise = assignment.exercises[key.name]
        arguments = ", ".join(key.cases[0] or {}) if key.cases else ""
        question = f"{key.kind}({arguments}): {' '.join(exercise.format_question().split())}"
        if key.variants:
            question += f" {compute_digest([variant.question for variant in key.variants])}"
        steps = exercise.scale_rubric() if isinstance(exercise, Written) else {}
        rubric = exercise.format_rubric() if isinstance(exercise, Written) else ""
        exercises[key.name] = IssuedExercise(
            key,
            question,
            rubric,
            statement=exercise.format_question(),
            starter=exercise.format_starter(key.name),
            section=sections[key.name],
            partial_credit=resolve_partial_credit(exercise, key),
            typeset_steps=[render_markdown(step) for step in steps],
            step_points=list(steps.values()),
        )
    data_files = {name: blobs.add(content) for name, content in assignment.data_files.items()}
    return Edition(exercises, data_files)


@dataclass(frozen=True)
class Archive:
    """The editions handed out from one exercise directory, or from the shipped set if None."""

    exercise_directory: Path | None

    @property
    def directory(self) -> Path:
        if self.exercise_directory:
            return self.exercise_directory / ".issued"
        return Path(click.get_app_dir("parametric-workbook"), "issued")

    def add(self, assignment: Assignment) -> None:
        create_private_directory(self.directory)
        edition = create_edition(assignment, draw_seed(), BlobStore(self.directory / "files"))
        name = assignment.compute_edition(is_handout=True)
        write_record(self.directory / f"{name}.json", edition, FORMAT_VERSION)

    def contains(self, name: str) -> bool:
        return bool(EDITION_NAME.fullmatch(name)) and (self.directory / f"{name}.json").is_file()

    def load(self, name: str, blobs: BlobStore) -> Edition:
        """Read an edition, and copy its data files to blobs."""
        path = self.directory / f"{name}.json"
        edition = convert_fields(path, read_fields(path, FORMAT_VERSION), Edition)
        for blob_name in edition.data_files.values():
            blobs.add(BlobStore(self.directory / "files").read(blob_name))
        return edition
