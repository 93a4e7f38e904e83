"""A student is an identifier in a named scheme, with a name for display."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum, auto

JOINERS = "\u200c\u200d"  # not printable, but part of Persian and Indic names


class Scheme(StrEnum):
    """Who issued an identifier. Identifiers of different platforms are never compared."""

    MOODLE = auto()  # a participant or a group number, which belongs to one assignment
    CANVAS = auto()
    CANVAS_ANONYMOUS = auto()
    GRADESCOPE = auto()  # the institution's student id, or else an email address
    BRIGHTSPACE = auto()
    BLACKBOARD = auto()  # a user name
    FILE = auto()  # the name of a file or a directory
    MANUAL = auto()  # named by the instructor, with --student


@dataclass(frozen=True)
class Student:
    scheme: Scheme
    id: str
    name: str = ""
    email: str = ""

    @property
    def label(self) -> str:
        """The student's row in grades.csv and the marks sheet."""
        return self.id if self.scheme == Scheme.FILE else format_label(self.name, self.id)

    @property
    def key(self) -> str:
        """What stays the same when a student's name changes."""
        return (
            f"{self.scheme}:{self.label if self.scheme == Scheme.MANUAL else self.id or self.name}"
        )


def format_label(name: str, identifier: str) -> str:
    return f"{name} ({identifier})" if name and identifier else name or identifier


def parse_label(label: str) -> tuple[str, str]:
    """Return the name and the identifier of "name (identifier)". The identifier may be empty."""
    match = re.fullmatch(r"(.*) \(([^()]*)\)", label)
    return (match[1], match[2]) if match else (label, "")


def split_words(text: str) -> list[str]:
    """Return the words of text in lower case, without accents or punctuation."""
    decomposed = unicodedata.normalize("NFKD", text)
    unaccented = "".join(c for c in decomposed if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", unaccented.casefold())


def normalize_name(name: str) -> str:
    return "".join(split_words(name))


def list_spellings(name: str) -> set[str]:
    """Return each normalized rotation of name's words, as a family name may come first or last."""
    words = split_words(name)
    return {"".join(words[i:] + words[:i]) for i in range(len(words))}


def make_printable(text: str) -> str:
    """Compose accents, which macOS stores separately, and replace control characters."""
    return "".join(
        c if c.isprintable() or c in JOINERS else "?" for c in unicodedata.normalize("NFC", text)
    ).strip()
