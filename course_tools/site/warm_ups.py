"""What a page needs to check a warm-up that has a number or a letter as its answer."""

import inspect
from typing import Any

from course_lib.checks.key import Key, Kind

from ..assignment import load_assignment
from ..pages.markdown import render_markdown


def describe_warm_ups(lesson: str) -> dict[str, dict[str, Any]]:
    """Return each by its question's cell id. The page only looks an answer up in `outcomes`."""
    assignment = load_assignment(lesson)
    warm_ups = {}
    for key in assignment.create_keys():
        exercise = assignment.exercises[key.name]
        if exercise.category == "warm-up" and key.kind in (Kind.NUMBER, Kind.CHOICE):
            right = f"✓ Right. {inspect.cleandoc(exercise.explanation)}"
            messages = {right: key.expected, **{f"✗ {text}": v for text, v in key.mistakes.items()}}
            warm_ups[f"question-{key.name}"] = {
                "options": key.options,
                "hints": key.hints,
                "outcomes": [
                    _describe_outcome(key, value, text) for text, (value,) in messages.items()
                ],
            }
    return warm_ups


def _describe_outcome(key: Key, value: Any, message: str) -> dict[str, Any]:
    if key.kind == Kind.CHOICE:
        low = high = float(key.options.index(value))
    else:
        low, high = key.compute_accepted_range(value)
    return {"low": low, "high": high, "html": render_markdown(message)}
