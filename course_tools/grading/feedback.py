"""A student's feedback page."""

import re
from dataclasses import dataclass

import jinja2

from course_lib.checks.key import Verdict

from ..editions import Edition, IssuedExercise
from .answers import Answer
from .scores import Grade

TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
EXCEPTION_NAME = re.compile(
    r"\b(\w+(?:Error|Exception)|SystemExit|KeyboardInterrupt|StopIteration): "
)
EXCEPTION_CAUSES = {
    "NameError": "it uses a name that has no value",
    "UnboundLocalError": "it uses a variable before giving it a value",
    "SyntaxError": "Python cannot read it",
    "IndentationError": "a line has the wrong indentation",
    "TypeError": "an operation or a call has the wrong kind or number of values",
    "ValueError": "a value or an array's shape does not suit an operation",
    "IndexError": "an index is out of range",
    "KeyError": "a key or a column does not exist",
    "AttributeError": "an object lacks a method or an attribute",
    "ZeroDivisionError": "it divides by zero",
    "LinAlgError": "a matrix is singular or has the wrong shape",
    "ModuleNotFoundError": "it imports a library that the course does not install",
    "FileNotFoundError": "it reads a file that was not in the handout",
    "EOFError": "it waits for typed input",
}
WRONG_NUMBER = re.compile(r"(.*) is not right\.")


@dataclass(frozen=True)
class RubricStep:
    """earned is None if the mark does not say which steps it is for."""

    points: float
    earned: float | None


def format_points(points: float | None, default: str = "") -> str:
    return default if points is None else f"{round(points, 3):g}"


def explain_verdict(verdict: Verdict) -> str:
    """Describe an exception by its cause, and say what a wrong value was compared with."""

    def describe_exception(match: re.Match[str]) -> str:
        cause = EXCEPTION_CAUSES.get(match[1], "an operation failed")
        return f"no result. The code stopped because {cause}: "

    message = EXCEPTION_NAME.sub(describe_exception, verdict.message)
    message = WRONG_NUMBER.sub(r"Your answer, \1, differs from the expected one.", message, count=1)
    return message[:1].upper() + message[1:]


def list_rubric_steps(grade: Grade, exercise: IssuedExercise) -> list[RubricStep]:
    """Ticks count only while they add up to the points, which can be edited in the sheet."""
    steps = exercise.step_points
    points = grade.points[exercise.key.name] or 0
    mark = grade.marks.get(exercise.key.name)
    ticked = (
        range(1, len(steps) + 1) if points == exercise.key.points else mark.steps if mark else ()
    )
    earned = [value * (number in ticked) for number, value in enumerate(steps, start=1)]
    is_itemized = abs(sum(earned) - points) < 0.01
    return [
        RubricStep(value, part if is_itemized else None)
        for value, part in zip(steps, earned, strict=True)
    ]


def render_feedback(
    grade: Grade, answers: dict[str, Answer], lesson: str, edition: Edition, title: str = ""
) -> bytes:
    page = TEMPLATES.get_template("feedback.html").render(
        grade=grade, answers=answers, lesson=lesson, edition=edition, student=title or grade.student
    )
    return page.encode(errors="replace")


TEMPLATES.globals |= {
    "format_points": format_points,
    "explain_verdict": explain_verdict,
    "list_rubric_steps": list_rubric_steps,
}
