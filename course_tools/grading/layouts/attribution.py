"""What a layout's parser receives and returns."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from ..students import Student
from ..uploads import Upload


@dataclass(frozen=True)
class Attribution:
    """A student's file. A greater sequence is a later upload. Ties go by modification time."""

    student: Student
    upload: Upload
    sequence: int = 0
    is_late: bool = False
    flag: str = ""


@dataclass(frozen=True)
class Context:
    """known_ids and known_names are normalized, and come from the roster."""

    lesson_stem: str
    other_lesson_stems: Collection[str] = ()
    known_ids: Collection[str] = ()
    known_names: Collection[str] = ()
    is_forced: bool = False  # --layout chose this parser, so it needs no evidence
    messages: list[str] = field(default_factory=list)


type Parser = Callable[[list[Upload], Context], list[Attribution]]
