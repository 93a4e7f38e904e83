"""The exercises of one lesson: loaded from a directory, validated, and converted to keys."""

import json
import re
import runpy
import tomllib
import zlib
from dataclasses import dataclass, replace
from keyword import iskeyword
from pathlib import Path
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.checks.check_data import FORMAT_VERSION, CheckData
from course_lib.checks.key import Key, Kind, Status
from course_lib.checks.notebook import compute_digest
from course_lib.checks.values import Outcome, evaluate_answer
from course_lib.checks.variants import Variant

from .errors import WorkbookError, add_path_to_errors
from .exercise import CATEGORIES, Code, Exercise, Number
from .files import BlobStore
from .lesson_data import collect_data_files
from .paths import EXERCISE_DIRECTORY, find_lesson
from .variants import add_variants

PUBLIC_SEED = 0


@dataclass(frozen=True)
class Assignment:
    """paths has the file of each exercise. data_files has the files that travel with the lesson."""

    lesson: str
    exercises: dict[str, Exercise]
    paths: dict[str, Path]
    data_files: dict[str, bytes]

    def create_keys(self, seed: int = PUBLIC_SEED, has_variants: bool = False) -> list[Key]:
        keys = []
        for name, exercise in self.exercises.items():
            rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
            with add_path_to_errors(self.paths[name]):
                key = exercise.create_key(name, rng)
                if has_variants and isinstance(exercise, Number) and exercise.variants:
                    key = add_variants(key, exercise)
            keys.append(key)
        return keys

    def find_sections(self) -> dict[str, str]:
        """Return the heading of the section to reread for each exercise, where there is one."""
        by_number: dict[str, str] = {}
        by_slot: dict[str, str] = {}
        heading = ""
        for cell in json.loads(find_lesson(self.lesson).read_bytes())["cells"]:
            for title in re.findall(r"(?m)^## (.*)", "".join(cell["source"])):
                heading = title if title[0].isdigit() else ""
                by_number[title.split()[0]] = heading
            by_slot |= dict.fromkeys(get_slots(cell), heading)
        return {
            name: by_number.get(exercise.section) or by_slot.get(exercise.slot, "")
            for name, exercise in self.exercises.items()
        }

    def read_sources(self) -> list[str]:
        return [path.read_text(encoding="utf-8") for path in self.paths.values()]

    def compute_edition(self, is_handout: bool) -> str:
        """Return the name of the check data, which changes whenever they do."""
        points = {name: exercise.points for name, exercise in self.exercises.items()}
        data = {name: BlobStore.compute_name(content) for name, content in self.data_files.items()}
        digest = compute_digest([FORMAT_VERSION, self.read_sources(), points, data, is_handout])
        return f"{self.lesson}-{digest}"

    def create_check_data(self, is_handout: bool) -> CheckData:
        keys = self.create_keys(has_variants=is_handout)
        keys = list(map(_remove_answer, keys)) if is_handout else keys
        return CheckData({key.name: key for key in keys}, list(self.data_files))


def load_assignment(lesson: str, directory: Path | None = None) -> Assignment:
    """Load directory/<lesson>/*.py, or the exercises that assignment.toml selects."""
    directory = directory or EXERCISE_DIRECTORY
    if not directory.is_dir():
        raise WorkbookError(f"{directory} is not a folder. A handout has no exercise files.")
    own_paths = {path.stem: path for path in sorted((directory / lesson).glob("[!.]*.py"))}
    available = {path.stem: path for path in (EXERCISE_DIRECTORY / lesson).glob("*.py")} | own_paths
    settings = _read_settings(directory / "assignment.toml", lesson)
    if unknown := [name for name in settings if name not in available]:
        raise WorkbookError(
            f"assignment.toml picks {unknown[0]}, but lesson {lesson} has only "
            f"{', '.join(available)}"
        )
    paths = {name: available[name] for name in settings} or own_paths
    exercises = {name: load_exercise(paths[name], **settings.get(name, {})) for name in paths}
    questions = [exercise.format_question() for exercise in exercises.values()]
    data_files = collect_data_files(find_lesson(lesson), questions, [directory / lesson, directory])
    assignment = Assignment(lesson, _sort_exercises(lesson, exercises), paths, data_files)
    for key in assignment.create_keys():
        with add_path_to_errors(paths[key.name]):
            _validate_key(exercises[key.name], key)
            resolve_partial_credit(exercises[key.name], key)
    return assignment


def resolve_partial_credit(exercise: Exercise, key: Key) -> dict[str, float]:
    """Replace each phrase with the whole sentence of the one mistake that contains it."""
    if not isinstance(exercise.partial_credit, dict):
        raise ValueError('partial_credit must map a phrase to a proportion: {"N - 1" = 0.5}')
    credits = {}
    for phrase, proportion in exercise.partial_credit.items():
        matches = [text for text in key.mistakes if phrase.casefold() in text.casefold()]
        if len(matches) != 1:
            raise ValueError(
                f"partial_credit: {phrase!r} must be in exactly one of {list(key.mistakes)}"
            )
        if type(proportion) not in (int, float) or not 0 <= proportion <= 1:
            raise ValueError(f"partial_credit must be from 0 to 1, not {proportion!r}")
        credits[matches[0]] = proportion
    return credits


def get_slots(cell: dict[str, Any]) -> list[str]:
    tags = cell["metadata"].get("tags", [])
    return [tag.removeprefix("slot:") for tag in tags if tag.startswith("slot:")]


def _sort_exercises(lesson: str, exercises: dict[str, Exercise]) -> dict[str, Exercise]:
    """Sort by slot, and within a slot by category and then points."""
    cells = json.loads(find_lesson(lesson).read_bytes())["cells"]
    slot_indices = {slot: index for index, cell in enumerate(cells) for slot in get_slots(cell)}

    def get_sort_key(name: str) -> tuple[int, int, float]:
        exercise = exercises[name]
        slot_index = slot_indices.get(exercise.slot, len(cells))
        return slot_index, CATEGORIES.index(exercise.category), exercise.points

    return {name: exercises[name] for name in sorted(exercises, key=get_sort_key)}


def _read_settings(path: Path, lesson: str) -> dict[str, dict[str, Any]]:
    """An entry is `name = points`, or `name = {points = ..., partial_credit = {...}}`."""
    if not path.is_file():
        return {}
    with add_path_to_errors(path):
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        for heading, table in tables.items():
            if not (heading.isdigit() and isinstance(table, dict)):
                raise ValueError(f"{heading} must be under a lesson's number, such as [04]")
            for name, value in table.items():
                table[name] = value if isinstance(value, dict) else {"points": value}
                if unknown := table[name].keys() - {"points", "partial_credit"}:
                    raise ValueError(
                        f"{name} may set points and partial_credit, not {min(unknown)}"
                    )
                _check_points(name, table[name].get("points", 1))
        return next((table for heading, table in tables.items() if heading.zfill(2) == lesson), {})


def _check_points(name: str, points: Any) -> None:
    if type(points) not in (int, float) or not 0 < points < np.inf:
        raise ValueError(f"{name} must be a positive number, not {points!r}")


def load_exercise(path: Path, **settings: Any) -> Exercise:
    with add_path_to_errors(path):
        if not path.stem.isidentifier() or iskeyword(path.stem):
            raise ValueError("the file's name is the answer's name, so it must be an identifier")
        exercise = runpy.run_path(str(path)).get("exercise")
        if not isinstance(exercise, Exercise):
            raise ValueError("set `exercise` to a Code, Number, MultipleChoice or Written")
        exercise = replace(exercise, **settings)
        _check_points("points", exercise.points)
        if exercise.category not in CATEGORIES:
            raise ValueError(f"category must be one of {', '.join(CATEGORIES)}")
        if isinstance(exercise.hints, str):
            raise ValueError("hints must be a list of sentences")
        return exercise


def _validate_key(exercise: Exercise, key: Key) -> None:
    """Check that the model answer passes as a student would type it, and that mistakes differ."""
    if key.kind == Kind.WRITTEN:
        return
    namespace: dict[str, Any] = {"np": np, "cl": cl}
    exec(exercise.format_model_answer(key.name), namespace)
    answers = {"the solution": namespace[key.name]}
    if isinstance(exercise, Code | Number) and exercise.alternative is not None:
        answers["the alternative"] = exercise.alternative
    for description, answer in answers.items():
        verdict = key.evaluate_outcomes(evaluate_answer(answer, key.cases, forbidden=key.forbidden))
        if verdict.status != Status.RIGHT:
            raise ValueError(f"{description} does not pass. {verdict.message}")
    exec(exercise.format_starter(key.name), namespace)
    if not all(outcome.is_blank for outcome in evaluate_answer(namespace[key.name], key.cases)):
        raise ValueError("skeleton must run without error, and return only `...`")
    for text, values in key.mistakes.items():
        if key.evaluate_outcomes([Outcome(value) for value in values]).mistake != text:
            raise ValueError(f"the inputs do not tell this mistake from another answer: {text}")
    constant_outcomes = [Outcome(key.expected[0])] * len(key.cases)
    if key.kind == Kind.CODE and key.evaluate_outcomes(constant_outcomes).status == Status.RIGHT:
        raise ValueError("a constant passes: inputs must vary the answer")


def _remove_answer(key: Key) -> Key:
    """A named mistake and its value determine the number or the letter, so they go too."""
    if key.kind == Kind.CODE:
        return replace(key, solution="")
    variants = [Variant(variant.question, variant.hints) for variant in key.variants]
    return replace(key, solution="", expected=[], mistakes={}, variants=variants)
