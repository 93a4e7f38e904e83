"""The answer key of one exercise, and the verdict that it gives on an answer."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

from .comparison import Tolerance, compare_values
from .values import Case, JsonValue, Outcome, format_value
from .variants import Variant, select_variant_index

RIGHT_MESSAGE = "Right."
DECIMAL_COMMA_ADVICE = (
    "Write a decimal point, as in 1.05. In Python, a comma separates two numbers."
)
UNQUOTED_LETTER_ADVICE = 'Put the letter in quotes, as in "a". Without them it is a variable.'
UNQUOTED_LETTER_ERROR = re.compile(r"NameError: name '[a-zA-Z]' is not defined")


class Kind(StrEnum):
    CODE = auto()
    NUMBER = auto()
    CHOICE = auto()
    WRITTEN = auto()


class Status(StrEnum):
    RIGHT = auto()
    WRONG = auto()
    BLANK = auto()
    PENDING = auto()


STATUS_SYMBOLS = {Status.RIGHT: "✓", Status.WRONG: "✗", Status.BLANK: "○", Status.PENDING: "…"}


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str
    mistake: str = ""


@dataclass(frozen=True)
class Key:
    """expected, and each list in mistakes, has one value for each of the cases.

    In a handout, solution is empty. So are expected and mistakes, for a number or a letter.
    question is set only if there are variants.
    """

    name: str
    title: str
    kind: Kind
    points: float
    hints: list[str]
    cases: list[Case] = field(default_factory=list)
    expected: list[JsonValue] = field(default_factory=list)
    mistakes: dict[str, list[JsonValue]] = field(default_factory=dict)
    tolerance: float = 0.0
    options: list[str] = field(default_factory=list)
    solution: str = ""
    forbidden: list[str] = field(default_factory=list)
    question: str = ""
    variants: list[Variant] = field(default_factory=list)

    def select_variant(self, student_id: str | None) -> Key:
        """Return the key with this student's numbers. With no id, they are the default ones."""
        if not (self.variants and student_id):
            return self
        variant = self.variants[select_variant_index(student_id, self.name, len(self.variants))]
        return replace(self, **vars(variant))

    def evaluate_outcomes(self, outcomes: list[Outcome]) -> Verdict:
        """Compare an answer's outcome on each case with the expected value."""
        values = [outcome.value for outcome in outcomes]
        if all(outcome.is_blank for outcome in outcomes):
            detail = " The function returns nothing." if self.kind == Kind.CODE else ""
            return Verdict(Status.BLANK, f"Not answered yet.{detail}")
        if self.expected and self._compare_all(values, self.expected):
            return Verdict(Status.RIGHT, RIGHT_MESSAGE)
        mistake = self._find_mistake(values)
        if self.kind == Kind.CODE:
            message = f"{mistake}\n{self._describe_first_failure(outcomes)}"
            return Verdict(Status.WRONG, message.strip(), mistake)
        if self.kind == Kind.CHOICE and UNQUOTED_LETTER_ERROR.match(outcomes[0].error):
            return Verdict(Status.WRONG, UNQUOTED_LETTER_ADVICE)
        if error := outcomes[0].error or self._describe_type_error(values[0]):
            return Verdict(Status.WRONG, error)
        answer = format_value(values[0])
        if not mistake and self._is_rounded_too_far(values[0]):
            return Verdict(Status.WRONG, f"{answer} is close, but has too few digits. Give more.")
        if not mistake and self._is_percentage(values[0]):
            return Verdict(Status.WRONG, f"{answer} is 100 times too large. Is it a percentage?")
        if self.expected or mistake:
            return Verdict(Status.WRONG, f"{answer} is not right. {mistake}".strip(), mistake)
        return Verdict(Status.PENDING, f"{answer} is noted. It is marked after you hand in.")

    def compute_accepted_range(self, value: float) -> tuple[float, float]:
        """Return the least and the greatest number that count as value."""
        return self._tolerance.compute_range(value)

    @cached_property
    def _tolerance(self) -> Tolerance:
        return Tolerance.from_expected(self.expected, self.tolerance)

    def _compare_all(self, values: list[JsonValue], expected: list[JsonValue]) -> bool:
        pairs = zip(values, expected, strict=True)
        return all(compare_values(a, b, self._tolerance) for a, b in pairs)

    def _find_mistake(self, values: list[JsonValue]) -> str:
        """Return the description of the only mistake that gives these values, or ""."""
        matches = [
            text for text, wrong in self.mistakes.items() if self._compare_all(values, wrong)
        ]
        return matches[0] if len(matches) == 1 else ""

    def _describe_type_error(self, value: JsonValue) -> str:
        is_option = any(compare_values(value, letter, self._tolerance) for letter in self.options)
        if self.kind == Kind.CHOICE and not is_option:
            return f'Answer with one of {", ".join(self.options)}, in quotes: "a", say.'
        if self.kind == Kind.NUMBER and isinstance(value, str):
            return f"Answer with a number, without quotes, not {format_value(value)}."
        if (
            self.kind == Kind.NUMBER
            and isinstance(value, list)
            and list(map(type, value)) == [int, int]
        ):
            return DECIMAL_COMMA_ADVICE
        return ""

    def _is_rounded_too_far(self, value: JsonValue) -> bool:
        """Return whether value is the expected number to at most three significant digits."""
        expected = self.expected[0] if self.expected else None
        return isinstance(expected, float) and value in [
            float(f"{expected:.{n}g}") for n in (1, 2, 3)
        ]

    def _is_percentage(self, value: JsonValue) -> bool:
        """Return whether a proportion is expected, and value is 100 times that."""
        expected = self.expected[0] if self.expected else None
        return (
            isinstance(expected, float)
            and 0 < expected < 1
            and compare_values(value, 100 * expected, self._tolerance)
        )

    def _describe_first_failure(self, outcomes: list[Outcome]) -> str:
        case, expected, outcome = next(
            (case, expected, outcome)
            for case, expected, outcome in zip(self.cases, self.expected, outcomes, strict=True)
            if not compare_values(outcome.value, expected, self._tolerance)
        )
        arguments = [f"  {name} = {format_value(value)}" for name, value in (case or {}).items()]
        actual = outcome.error or format_value(outcome.value)
        comparison = [f"expected  {format_value(expected)}", f"but got   {actual}"]
        return "\n".join(["With", *arguments, *comparison])
