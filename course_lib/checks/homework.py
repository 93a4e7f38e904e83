"""A lesson's `homework` object: checks, hints, solutions, and the score of the saved file."""

import os
import pkgutil
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

lazy from IPython.display import Markdown, display

from .check_data import CheckData, read_check_data
from .key import DECIMAL_COMMA_ADVICE, STATUS_SYMBOLS, UNQUOTED_LETTER_ADVICE, Key, Kind, Status
from .practice import Practice
from .values import evaluate_answer
from .variants import format_variant_question
lazy from .grader import GradedNotebook, grade_notebook
lazy from .notebook import read_notebook
lazy from .runner_process import RunnerOptions


class Homework:
    """The exercises of one lesson.

    Parameters
    ----------
    edition : str
        The name of the check data, which are in checks/<edition>.json beside the notebook.
    student : str, optional
        In a handout, the student's id, which selects the numbers of each numeric exercise.
    """

    def __init__(self, edition: str, student: str | int | None = None) -> None:
        self._student_id = "" if student is None else str(student).strip()
        self._edition = edition
        self._notebook_directory = Path.cwd()
        self._hint_counts: Counter[str] = Counter()
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell:
            shell.events.register("post_run_cell", _explain_failed_answer)  # at most once

    def check(self, name: str, answer: Any) -> None:
        """Print whether answer, a function or a value, solves the exercise called name."""
        key = self._get_key(name)
        if key.kind == Kind.WRITTEN:
            print("A person marks this answer, so there is nothing to run.")
            return
        verdict = key.evaluate_outcomes(evaluate_answer(answer, key.cases, forbidden=key.forbidden))
        print(STATUS_SYMBOLS[verdict.status], verdict.message)
        if verdict.status == Status.WRONG:
            print(f'For a hint, run homework.hint("{name}")')

    def question(self, name: str) -> None:
        """Display the question called name, with this student's numbers."""
        _display_markdown(format_variant_question(self._get_key(name).question, self._student_id))

    def practice(self, name: str) -> Practice:
        """Display the exercise called name with new numbers. Return its .check and .solution."""
        if not self._get_key(name).solution:
            raise ValueError("practice is for the self-study lessons, and this is a handout")
        try:  # the generators are with the exercises, which a handout's install lacks
            create_key = pkgutil.resolve_name("course_tools.practice:create_practice_key")
        except ImportError:
            raise ValueError(
                "practice needs the full workbook: start it with its own run.py"
            ) from None
        key = create_key(self._edition.partition("-")[0], name)
        _display_markdown(key.question)
        return Practice(key)

    def hint(self, name: str) -> None:
        """Display one more hint for the exercise called name on each call."""
        hints = self._get_key(name).hints
        self._hint_counts[name] += 1
        numbered = enumerate(hints[: self._hint_counts[name]], start=1)
        _display_markdown(
            "\n\n".join(f"**Hint {i} of {len(hints)}.** {hint}" for i, hint in numbered)
        )

    def solution(self, name: str) -> None:
        """Display the explained solution of the exercise called name. A handout has none."""
        solution = self._get_key(name).solution
        _display_markdown(solution or "This exercise is marked, so it has no solution here.")

    def finish(self) -> None:
        """Grade the saved notebook as `workbook grade` does, and print the file to hand in."""
        # JupyterLab sets this when it starts a kernel, and does not update it after a rename.
        path = self._notebook_directory / Path(os.environ.get("JPY_SESSION_NAME", "")).name
        path = Path(getattr(sys.modules["__main__"], "__vsc_ipynb_file__", path))  # from VS Code
        if path.suffix != ".ipynb":
            print("In JupyterLab, this cell checks your saved notebook and shows your score.")
            return
        if not path.is_file():
            print(
                f"{path.name} was renamed or moved. Save it, choose Kernel > Shut Down Kernel, "
                "close and reopen it, then run the set-up cell and this one."
            )
            return
        keys = self._check_data.keys
        options = RunnerOptions(data_files=self._read_data_files())
        notebook = read_notebook(path.read_bytes())
        print(_format_score(keys, grade_notebook(notebook, list(keys.values()), options)))
        if any(key.variants for key in keys.values()) and not notebook.student_id:
            print("The saved file has no student id. Type it in the set-up cell, in quotes.")
        print("This is the file as last saved. If an answer is missing, save and run this again.")
        handouts = " or ".join(self._find_other_handouts())
        if handouts and not self._check_data.is_handout:
            print(
                f"This is the self-study lesson, not the assignment. The assignment is {handouts}"
            )
            return
        if handouts:
            print(f"{handouts} has other exercises. Make sure that this is the assigned notebook.")
        print(f"The file to hand in is {path}")

    @cached_property
    def _check_data_path(self) -> Path:
        for directory in (self._notebook_directory, *self._notebook_directory.parents):
            if (path := directory / "checks" / f"{self._edition}.json").is_file():
                return path
        raise FileNotFoundError(
            f"checks/{self._edition}.json is not beside this notebook. Move the notebook back to "
            "your workbook folder, or start the workbook again to restore the file."
        )

    @cached_property
    def _check_data(self) -> CheckData:
        return read_check_data(self._check_data_path)

    def _get_key(self, name: str) -> Key:
        keys = self._check_data.keys
        if name not in keys:
            raise ValueError(f"no exercise is named {name!r}: there are {', '.join(keys)}")
        return keys[name].select_variant(self._student_id)

    def _read_data_files(self) -> dict[str, bytes]:
        directory = self._check_data_path.parent.parent
        names = [name for name in self._check_data.data_files if (directory / name).is_file()]
        return {name: (directory / name).read_bytes() for name in names}

    def _find_other_handouts(self) -> Iterator[str]:
        """Yield the handouts of this lesson, in the student's directory, that this is not."""
        lesson = self._edition.partition("-")[0]
        checks_directory = self._check_data_path.parent
        for path in sorted(checks_directory.parent.glob(f"{lesson}_*.ipynb")):
            with suppress(OSError, ValueError):
                edition = read_notebook(path.read_bytes()).edition
                other = read_check_data(checks_directory / f"{edition}.json")
                if other.is_handout and not other.is_same_assignment(self._check_data):
                    yield path.name


def _explain_failed_answer(result: Any) -> None:
    """These two mistakes raise an error before the cell reaches its check."""
    source = result.info.raw_cell if result and not result.success else ""
    for pattern, advice in (
        (r"-?\d+,\d+", DECIMAL_COMMA_ADVICE),
        (r"[a-zA-Z]", UNQUOTED_LETTER_ADVICE),
    ):
        if re.search(rf'(?ms)^(\w+) *= *{pattern} *(#|$).*homework\.check\("\1"', source):
            print(STATUS_SYMBOLS[Status.WRONG], advice)


def _format_score(keys: dict[str, Key], graded: GradedNotebook) -> str:
    lines = []
    points = dict.fromkeys(Status, 0.0)
    for name, verdict in graded.verdicts.items():
        line = f"{STATUS_SYMBOLS[verdict.status]} {name}: {verdict.message}"
        lines.append(line.replace("\n", "\n    "))
        points[verdict.status] += keys[name].points
    lines += [f"Note: {flag}." for flag in graded.flags]
    score = f"Score so far: {points[Status.RIGHT]:g} of {sum(points.values()):g}"
    if points[Status.PENDING]:
        score += f", with {points[Status.PENDING]:g} more still to be marked"
    return "\n".join([*lines, "", f"{score}."])


def _display_markdown(text: str) -> None:
    display(Markdown(text))
