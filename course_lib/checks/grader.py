"""The rules of grading, shared by `workbook grade` and the last cell of each lesson."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .key import Key, Kind, Status, Verdict
from .notebook import Notebook
from .review import find_review_flags
from .runner_process import Reply, Runner, RunnerOptions, Step, StepFailedError, start_runner
from .values import Outcome
from .written import find_written_answer

END = -1  # the cell index of the evaluations that follow a pass over the cells

type Position = tuple[int, int]  # the number of the pass, and the index of the cell


@dataclass(frozen=True)
class GradedNotebook:
    """flags are reasons for a person to look at the notebook."""

    verdicts: dict[str, Verdict]
    flags: list[str]


def grade_notebook(
    notebook: Notebook, keys: Sequence[Key], options: RunnerOptions | None = None
) -> GradedNotebook:
    """Run notebook as Restart and Run All does, but continue after a cell fails."""
    keys = [key.select_variant(notebook.student_id) for key in keys]
    automatic_keys = {key.name: key for key in keys if key.kind != Kind.WRITTEN}
    verdicts, flags = _run_notebook(notebook, automatic_keys, options or RunnerOptions())
    flags += find_review_flags(notebook, verdicts)
    for name in {key.name for key in keys} - automatic_keys.keys():
        if find_written_answer(notebook, name):
            verdicts[name] = Verdict(Status.PENDING, "Written. A person will mark it.")
        else:
            verdicts[name] = Verdict(Status.BLANK, "Not answered yet.")
    return GradedNotebook({key.name: verdicts[key.name] for key in keys}, flags)


def _run_notebook(
    notebook: Notebook, keys: dict[str, Key], options: RunnerOptions
) -> tuple[dict[str, Verdict], list[str]]:
    """After a step hangs or crashes, start again without it."""
    deadline = time.monotonic() + options.notebook_timeout_seconds
    cases = {name: key.cases for name, key in keys.items()}
    forbidden = {name: key.forbidden for name, key in keys.items()}
    excluded: dict[Position, list[Step]] = defaultdict(list)
    while True:
        attempt = _Attempt(keys, excluded)
        try:
            if keys:
                with start_runner(notebook, cases, options, deadline, forbidden) as runner:
                    attempt.run(runner)
            break
        except StepFailedError as error:
            excluded[attempt.position].append(error.step)
        except TimeoutError:
            limit = f"{options.notebook_timeout_seconds:g} s"
            return attempt.verdicts, [
                f"the run was stopped after {limit}, so answers may be missed"
            ]
    if excluded and any(verdict.status == Status.WRONG for verdict in attempt.verdicts.values()):
        return attempt.verdicts, ["some code exceeded the time or memory limit, or crashed"]
    return attempt.verdicts, []


class _Attempt:
    """One run. The best version of a function counts, and the last checked number or letter."""

    def __init__(self, keys: dict[str, Key], excluded: dict[Position, list[Step]]) -> None:
        self._keys = keys
        self._excluded = excluded
        self.position: Position = (0, 0)
        self.verdicts = {name: Verdict(Status.BLANK, f"No cell defines {name}.") for name in keys}
        self._undecided = set(keys)
        self._checked: set[str] = set()
        self._raised: set[str] = set()  # the current verdict reports an exception
        self._incomplete: set[str] = set()  # last assigned by a cell that then failed

    def run(self, runner: Runner) -> None:
        """Run every cell. Then retry those that failed, which may have been out of order."""
        indices = runner.cell_indices
        pass_number = 0
        while self._undecided:
            failed = [index for index in indices if not self._run_cell(runner, pass_number, index)]
            if pass_number > 0 and failed == indices:
                break
            self._finish_pass(runner, pass_number)
            indices = [index for index in failed if (pass_number, index) not in self._excluded]
            pass_number += 1

    def _run_cell(self, runner: Runner, pass_number: int, index: int) -> bool:
        self.position = (pass_number, index)
        reply = runner.run_cell(index, self._excluded.get(self.position, []))
        checked = self._record(reply)
        self._checked.update(checked)
        self._incomplete.difference_update(reply.assigned)
        if reply.error:
            self._incomplete.update(reply.assigned)
        for name in dict.fromkeys(checked + reply.assigned):
            if self._keys[name].kind == Kind.CODE:
                self._evaluate(runner, name)
        return not reply.error

    def _finish_pass(self, runner: Runner, pass_number: int) -> None:
        self.position = (pass_number, END)
        for name, key in self._keys.items():
            if key.kind == Kind.CODE:
                self._evaluate(runner, name)
                continue
            if name not in self._checked:
                self._evaluate(runner, name)
            status = self.verdicts[name].status
            has_value = status != Status.BLANK and name not in self._raised
            is_complete = name in self._checked or name not in self._incomplete
            if status == Status.RIGHT or (has_value and is_complete):
                self._undecided.discard(name)

    def _evaluate(self, runner: Runner, name: str) -> None:
        if name in self._undecided:
            self._record(runner.evaluate(name, self._excluded.get(self.position, [])))

    def _record(self, reply: Reply) -> list[str]:
        answers = [answer for answer in reply.answers if answer[0] in self._undecided]
        for name, outcomes in answers:
            self._update_verdict(name, outcomes)
        return [name for name, _ in answers]

    def _update_verdict(self, name: str, outcomes: list[Outcome]) -> None:
        key = self._keys[name]
        verdict = key.evaluate_outcomes(outcomes)
        raised = any(outcome.error for outcome in outcomes)
        if key.kind == Kind.CODE and not self._replaces_verdict(name, verdict, raised):
            return
        self.verdicts[name] = verdict
        (self._raised.add if raised else self._raised.discard)(name)
        if key.kind == Kind.CODE and verdict.status == Status.RIGHT:
            self._undecided.discard(name)

    def _replaces_verdict(self, name: str, verdict: Verdict, raised: bool) -> bool:
        """Among wrong versions of a function, the feedback describes the last one written."""
        previous = self.verdicts[name].status
        if previous == Status.BLANK or verdict.status == Status.RIGHT:
            return True
        if previous == Status.RIGHT or verdict.status == Status.BLANK:
            return False
        # At the end, later cells may have overwritten what the function uses.
        return self.position[1] != END or (name in self._raised and not raised)
