"""A numeric exercise with new numbers, for self-study. It is never graded."""

from dataclasses import dataclass
from typing import Any

lazy from IPython.display import Markdown, display

from .key import STATUS_SYMBOLS, Key
from .values import evaluate_answer


@dataclass(frozen=True)
class Practice:
    _key: Key

    def check(self, answer: Any) -> None:
        """Print whether answer is right for these numbers."""
        verdict = self._key.evaluate_outcomes(evaluate_answer(answer, self._key.cases))
        print(STATUS_SYMBOLS[verdict.status], verdict.message)

    def solution(self) -> None:
        """Display the worked solution for these numbers."""
        display(Markdown(self._key.solution))
