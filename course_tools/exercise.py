"""The four kinds of exercise. A file under exercises/ defines one, and is named for its answer."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any, ClassVar

import numpy as np

from course_lib.checks.key import Key, Kind
from course_lib.checks.values import Argument, to_json_value
from course_lib.checks.written import WRITTEN_PROMPT, format_answer_heading

from .expected_values import compute_expected_values

CASE_COUNT = 6
CATEGORIES = ("warm-up", "implementation", "problem")  # in their order within a slot
FORBIDDEN_FROM_SCRATCH = ["course_lib", "sklearn"]


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """slot names the section of the lesson that it follows. All text is Markdown.

    section is the number of the section to reread, by default the one with the slot.
    partial_credit maps a phrase of a mistake's sentence to the proportion of the points it earns.
    """

    kind: ClassVar[Kind]
    title: str
    slot: str
    points: float
    statement: str
    hints: list[str]
    explanation: str
    category: str = "problem"
    section: str = ""
    partial_credit: dict[str, float] = field(default_factory=dict)

    def format_question(self) -> str:
        return inspect.cleandoc(self.statement)

    def format_starter(self, name: str) -> str:
        return f"{name} = ..."

    def format_model_answer(self, name: str) -> str:
        raise NotImplementedError

    def format_solution(self, name: str) -> str:
        code = f"```python\n{self.format_model_answer(name)}\n```"
        return f"{code}\n\n{inspect.cleandoc(self.explanation)}"

    def create_key(self, name: str, rng: np.random.Generator) -> Key:
        solution = self.format_solution(name)
        return Key(name, self.title, self.kind, self.points, self.hints, solution=solution)


@dataclass(frozen=True, kw_only=True)
class Code(Exercise):
    """A function to write. inputs(rng) gives its arguments by name, in order.

    solution may use np and cl, and imports anything else itself. alternative is a second right
    answer that uses another method. mistakes maps a sentence to a function that makes that mistake.
    skeleton is the body of the starter. from_scratch forbids course_lib and scikit-learn.
    """

    kind = Kind.CODE
    solution: Callable[..., Any]
    inputs: Callable[[np.random.Generator], dict[str, Any]]
    alternative: Callable[..., Any] | None = None
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    tolerance: float = 1e-4
    skeleton: str = "..."
    from_scratch: bool = False

    def format_question(self) -> str:
        rule = (
            "\n\nUse numpy, but neither `course_lib` nor scikit-learn." if self.from_scratch else ""
        )
        return super().format_question() + rule

    def format_starter(self, name: str) -> str:
        docstring = inspect.getdoc(self.solution)
        body = textwrap.dedent(self.skeleton).strip()
        if docstring:
            ending = "\n" if "\n" in docstring else ""
            body = f'"""{docstring}{ending}"""\n{body}'
        arguments = ", ".join(inspect.signature(self.solution).parameters)
        return f"def {name}({arguments}):\n{textwrap.indent(body, '    ')}"

    def format_model_answer(self, name: str) -> str:
        source = inspect.getsource(self.solution).strip()
        if getattr(ast.parse(source).body[0], "name", None) != name:
            raise ValueError(f"solution must be a function named {name}, like its file")
        return source

    def create_key(self, name: str, rng: np.random.Generator) -> Key:
        inputs = [self.inputs(rng) for _ in range(CASE_COUNT)]
        if list(inputs[0]) != list(inspect.signature(self.solution).parameters):
            raise ValueError("inputs must give the arguments of solution, by name and in order")
        cases = [{k: _to_argument(v) for k, v in arguments.items()} for arguments in inputs]
        return replace(
            super().create_key(name, rng),
            cases=list(cases),
            expected=compute_expected_values(self.solution, cases),
            mistakes={text: compute_expected_values(f, cases) for text, f in self.mistakes.items()},
            tolerance=self.tolerance,
            forbidden=FORBIDDEN_FROM_SCRATCH if self.from_scratch else [],
        )


@dataclass(frozen=True)
class FunctionArgument:
    """An input that is a function, as the source of a lambda, which may use np."""

    source: str


def _to_argument(value: Any) -> Argument:
    return (
        {"function": value.source} if isinstance(value, FunctionArgument) else to_json_value(value)
    )


@dataclass(frozen=True, kw_only=True)
class Number(Exercise):
    """A number to calculate. The default tolerance accepts three significant figures.

    variants(rng) returns the fields that differ for other numbers: statement, answer, and any of
    alternative, mistakes, hints and explanation.
    """

    kind = Kind.NUMBER
    answer: float
    alternative: float | None = None
    mistakes: dict[str, float] = field(default_factory=dict)
    tolerance: float = 0.005
    variants: Callable[[np.random.Generator], dict[str, Any]] | None = None

    def format_model_answer(self, name: str) -> str:
        return f"{name} = {self.answer:.6g}"

    def create_key(self, name: str, rng: np.random.Generator) -> Key:
        return replace(
            super().create_key(name, rng),
            cases=[None],
            expected=[to_json_value(self.answer)],
            mistakes={text: [to_json_value(value)] for text, value in self.mistakes.items()},
            tolerance=self.tolerance,
        )


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(Exercise):
    """Options are lettered from a. why_not says, for each wrong letter, what it gets wrong."""

    kind = Kind.CHOICE
    options: list[str]
    answer: str
    why_not: dict[str, str]

    def format_question(self) -> str:
        lettered = zip(ascii_lowercase, self.options, strict=False)
        return "\n".join(
            [super().format_question(), "", *(f"- **{a}.** {text}" for a, text in lettered)]
        )

    def format_starter(self, name: str) -> str:
        return f"{name} = ...  # one letter, in quotes"

    def format_model_answer(self, name: str) -> str:
        return f'{name} = "{self.answer}"'

    def create_key(self, name: str, rng: np.random.Generator) -> Key:
        letters = list(ascii_lowercase[: len(self.options)])
        if sorted([self.answer, *self.why_not]) != letters:
            raise ValueError(f"answer and why_not must use each of {', '.join(letters)} once")
        return replace(
            super().create_key(name, rng),
            cases=[None],
            expected=[self.answer],
            mistakes={text: [letter] for letter, text in self.why_not.items()},
            options=letters,
        )


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """A derivation or explanation, marked by a person. rubric gives each step its points."""

    kind = Kind.WRITTEN
    rubric: dict[str, float]

    def format_starter(self, name: str) -> str:
        return f"{format_answer_heading(name)}\n\n{WRITTEN_PROMPT}"

    def format_model_answer(self, name: str) -> str:
        return f"{format_answer_heading(name)}\n\n{inspect.cleandoc(self.explanation)}"

    def scale_rubric(self) -> dict[str, float]:
        """Scale the rubric's steps to the points that the assignment gives."""
        scale = self.points / sum(self.rubric.values())
        return {step: points * scale for step, points in self.rubric.items()}

    def format_rubric(self) -> str:
        return "\n".join(f"- ({points:.3g}) {step}" for step, points in self.scale_rubric().items())

    def format_solution(self, name: str) -> str:
        return f"{inspect.cleandoc(self.explanation)}\n\n**Points**\n\n{self.format_rubric()}"
