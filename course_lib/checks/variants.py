"""A student's id selects one of an exercise's variants, which differ in their numbers."""

import hashlib
import unicodedata
from dataclasses import dataclass, field

from .values import JsonValue

DEFAULT_NUMBERS_MISTAKE = (
    "This answers the question as it is shown with no student id, and your id has other numbers."
)


@dataclass(frozen=True)
class Variant:
    """In a handout, expected and mistakes are empty."""

    question: str
    hints: list[str]
    expected: list[JsonValue] = field(default_factory=list)
    mistakes: dict[str, list[JsonValue]] = field(default_factory=dict)


def normalize_id(identifier: str) -> str:
    """Ignore letter case, and the leading zeros that a spreadsheet removes."""
    identifier = unicodedata.normalize("NFC", identifier).strip().casefold()
    return identifier.lstrip("0") or identifier if identifier.isdigit() else identifier


def select_variant_index(student_id: str, exercise_name: str, variant_count: int) -> int:
    digest = hashlib.sha256(f"{exercise_name}:{normalize_id(student_id)}".encode()).digest()
    return int.from_bytes(digest) % variant_count


def format_variant_question(question: str, student_id: str) -> str:
    if student_id:
        return f"{question}\n\n*These are the numbers for the student id `{student_id}`.*"
    return (
        "**Type your student id in the set-up cell, run it, and run this cell again.** "
        f"Your numbers will differ from these.\n\n{question}"
    )
