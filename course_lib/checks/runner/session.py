"""The state of one running notebook."""

import os
import sys
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

import course_lib
lazy from course_lib.explorer import Explorer

from ...errors import describe_error
from ..values import Case, Outcome, evaluate_answer
from .analysis import analyze_cell, select_cells
from .isolation import discard_side_effects
from .python_shell import PythonShell
lazy from .ipython_shell import IPythonShell

MISSING = object()


class LimitExceededError(Exception):
    """This statement hung or crashed in an earlier attempt."""


class CheckRecorder:
    """Replaces Homework: a check reports its answer to the grader, and the rest does nothing."""

    def __init__(self, on_check: Callable[[str, Any], None]) -> None:
        self._on_check = on_check

    def check(self, name: str, answer: Any) -> None:
        self._on_check(name, answer)

    def question(self, name: str) -> None: ...

    def practice(self, name: str) -> SimpleNamespace:
        return SimpleNamespace(check=lambda answer: None, solution=lambda: None)

    def hint(self, name: str) -> None: ...

    def solution(self, name: str) -> None: ...

    def finish(self) -> None: ...


class Session:
    """A step is a top-level statement, labelled by its number, or an evaluation, by its name.

    Each step is announced before it starts, so the grader knows which one hung or crashed. The
    next attempt receives that label in `excluded`.
    """

    def __init__(
        self,
        send: Callable[[object], None],
        sources: list[str],
        is_unchanged: list[bool],
        cases: dict[str, list[Case]],
        forbidden: dict[str, list[str]],
        limit_message: str,
    ) -> None:
        warnings.simplefilter("ignore")
        self._send = send
        self._sources = sources
        self._cases = cases
        self._forbidden = forbidden
        self._limit_message = limit_message
        self._names = [analyze_cell(source) for source in sources]
        self.cell_indices = select_cells(self._names, is_unchanged, set(cases))
        running = [self._names[index] for index in self.cell_indices]
        self._captured_names = {*cell.captured for cell in running}
        self._excluded: list[int | str] = []
        self._statement_number = 0
        self._answers: dict[str, Any] = {}
        self._causes: dict[str, str] = {}  # a name, and the error that prevented its definition

        homework = CheckRecorder(self._record_check)
        vars(course_lib)["Homework"] = lambda *args, **kwargs: homework
        if any("show" in cell.identifiers for cell in running):
            Explorer.show = lambda *args, **kwargs: None  # type: ignore[method-assign]
        module = sys.modules["__main__"] = ModuleType("__main__")
        self._namespace = vars(module)
        self._namespace.update(np=np, cl=course_lib, homework=homework)
        needs_ipython = any(cell.needs_ipython for cell in running)
        create_shell = IPythonShell.create if needs_ipython else PythonShell
        self._shell = create_shell(module, self._start_statement)

    def run_cell(self, index: int, excluded: list[int | str]) -> tuple[str, list[str]]:
        """Run a cell. Return its error or "", and the answers that it assigned."""
        self._excluded = excluded
        self._statement_number = 0
        previous = dict(self._namespace)
        error = self._shell.execute(self._sources[index])
        if isinstance(error, MemoryError):  # later cells need the memory, so restart without it
            os._exit(1)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # as the inline backend does after each cell

        def is_assigned(name: str) -> bool:
            return self._namespace.get(name, MISSING) is not previous.get(name, MISSING)

        description = self._describe_first_cause(error) if error else ""
        for name in self._names[index].bound:
            if error and not is_assigned(name):
                self._causes.setdefault(name, description)
        assigned = list(filter(is_assigned, self._cases))
        for name in assigned:
            answer = self._namespace.get(name, MISSING)
            if answer is not ...:  # a duplicate of the empty starter cell erases no answer
                self._answers[name] = answer
        return description, assigned

    def evaluate(self, name: str, excluded: list[int | str]) -> None:
        """Report the current value of an answer. A kernel would not, so this leaves no trace."""
        self._excluded = excluded
        answer = self._answers.get(name, MISSING)
        if answer is MISSING and name not in self._causes and name not in self._namespace:
            return
        is_function = self._cases[name] != [None]
        isolation = discard_side_effects(self._namespace, self._captured_names)
        with isolation if is_function else nullcontext():
            self._report_answer(name, ... if answer is MISSING else answer)

    def _start_statement(self) -> None:
        self._statement_number += 1
        if self._statement_number in self._excluded:
            raise LimitExceededError(f"statement {self._statement_number} of a cell")
        self._send({"step": self._statement_number})

    def _record_check(self, name: str, answer: Any) -> None:
        if name in self._cases and answer is not ...:
            self._report_answer(name, answer)
            self._send({"step": self._statement_number})

    def _report_answer(self, name: str, answer: Any) -> None:
        cases = self._cases[name]
        if name in self._excluded:
            outcomes = [Outcome(error=self._limit_message)] * len(cases)
        elif answer is ...:
            outcomes = [Outcome()] * len(cases)
        else:
            self._send({"step": name})
            forbidden = self._forbidden.get(name, [])
            outcomes = evaluate_answer(answer, cases, self._describe_first_cause, forbidden)
        if name in self._causes and all(outcome.is_blank for outcome in outcomes):
            outcomes = [Outcome(error=self._causes[name])] * len(cases)
        self._send({"answer": name, "outcomes": [[o.value, o.error] for o in outcomes]})

    def _describe_first_cause(self, error: BaseException) -> str:
        if isinstance(error, LimitExceededError):
            return f"{self._limit_message} ({error})"
        if isinstance(error, NameError) and error.name in self._causes:
            return self._causes[error.name]
        return describe_error(error)
