"""Start the runner, send it requests, and validate its replies."""

import base64
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import MAX_ERROR_LENGTH
from .environment import find_extra_modules
from .notebook import Notebook
from .values import Case, Outcome, to_json_value

RUNNER_COMMAND = (sys.executable, "-P", "-m", "course_lib.checks.runner")
RUNNER_ENVIRONMENT = {
    "PYTHONPATH": str(Path(__file__).parents[2]),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn then ignores n_jobs
    "MPLBACKEND": "agg",
    "JPY_SESSION_NAME": "",
}
READY_LINE = b'"ready"'
STARTUP_TIMEOUT_SECONDS = 120
MAX_REPLY_BYTES = 2_000_000

type Step = int | str  # the number of a statement, or the name of an answer under evaluation


@dataclass(frozen=True)
class RunnerOptions:
    """data_files maps a path, relative to the notebook, to its content."""

    command: Sequence[str] = RUNNER_COMMAND
    data_files: Mapping[str, bytes] = field(default_factory=dict)
    step_timeout_seconds: float = 10
    notebook_timeout_seconds: float = 300

    @property
    def limit_message(self) -> str:
        return (
            f"no result: it ran over {self.step_timeout_seconds:g} s, crashed or returned too much"
        )


@dataclass
class Reply:
    """answers has each evaluation in order. error and assigned describe a cell that ran."""

    answers: list[tuple[str, list[Outcome]]] = field(default_factory=list)
    error: str = ""
    assigned: list[str] = field(default_factory=list)


class StepFailedError(Exception):
    """The runner hung, exited or sent an invalid reply during a step."""

    def __init__(self, step: Step) -> None:
        self.step = step


class Runner:
    """The notebook's code can write to the same pipe as the runner, so no reply is trusted."""

    def __init__(
        self,
        process: subprocess.Popen[bytes],
        cases: dict[str, list[Case]],
        options: RunnerOptions,
        deadline: float,
    ) -> None:
        self._process = process
        self._cases = cases
        self._options = options
        self._deadline = deadline
        self.cell_indices: list[int] = []

    def load(self, notebook: Notebook, forbidden: dict[str, list[str]]) -> None:
        cells = [cell for cell in notebook.code_cells if cell.source.strip()]
        unchanged_ids = notebook.find_unchanged_cell_ids()
        data_files = self._options.data_files
        setup = {
            "sources": [cell.source for cell in cells],
            "is_unchanged": [cell.id in unchanged_ids for cell in cells],
            "cases": self._cases,
            "forbidden": forbidden,
            "limit_message": self._options.limit_message,
            "hidden_modules": find_extra_modules(),
            "data_files": {
                name: base64.b64encode(data_files[name]).decode() for name in data_files
            },
        }
        startup_output = b""
        while (line := self._read_line(STARTUP_TIMEOUT_SECONDS)).strip() != READY_LINE:
            if not line:
                output = startup_output.decode(errors="replace").strip()
                raise ChildProcessError(f"the runner did not start: {output}")
            startup_output += line
        self._write_line(setup)
        if not (line := self._read_line(STARTUP_TIMEOUT_SECONDS)):
            raise ValueError("the notebook's code crashes Python's compiler")
        self.cell_indices = json.loads(line)["result"]

    def run_cell(self, index: int, excluded: Sequence[Step] = ()) -> Reply:
        return self._request("run_cell", 1, index=index, excluded=excluded)

    def evaluate(self, name: str, excluded: Sequence[Step] = ()) -> Reply:
        return self._request("evaluate", name, name=name, excluded=excluded)

    def _request(self, method: str, step: Step, **arguments: object) -> Reply:
        reply = Reply()
        try:
            self._write_line([method, arguments])
            while "result" not in (message := self._read_message()):
                if "step" in message:
                    step = (
                        message["step"] if message["step"] in self._cases else int(message["step"])
                    )
                else:
                    reply.answers.append(self._parse_answer(message))
            error, assigned = message["result"] or ("", [])
            reply.error = _parse_error(error)
            reply.assigned = [name for name in self._cases if name in assigned]
        except ValueError, TypeError, KeyError, OverflowError, RecursionError:
            raise StepFailedError(step) from None
        return reply

    def _parse_answer(self, message: dict[str, Any]) -> tuple[str, list[Outcome]]:
        pairs = zip(message["outcomes"], self._cases[message["answer"]], strict=True)
        outcomes = [
            Outcome(to_json_value(value), _parse_error(error)) for (value, error), _ in pairs
        ]
        return message["answer"], outcomes

    def _read_message(self) -> Any:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return json.loads(self._read_line(self._options.step_timeout_seconds))

    def _read_line(self, timeout_seconds: float) -> bytes:
        assert self._process.stdout
        timer = threading.Timer(timeout_seconds, self._process.kill)
        timer.start()
        try:
            return self._process.stdout.readline(MAX_REPLY_BYTES)
        finally:
            timer.cancel()

    def _write_line(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # if the runner has exited, the next read reports it
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()


@contextmanager
def start_runner(
    notebook: Notebook,
    cases: dict[str, list[Case]],
    options: RunnerOptions,
    deadline: float,
    forbidden: dict[str, list[str]] | None = None,
) -> Iterator[Runner]:
    """Load notebook in a new process and an empty directory. deadline is a time.monotonic()."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        process = subprocess.Popen(
            options.command,
            cwd=directory,
            env=os.environ | RUNNER_ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        try:
            runner = Runner(process, cases, options, deadline)
            runner.load(notebook, forbidden or {})
            yield runner
        finally:
            process.kill()
            with suppress(OSError), process:  # closing stdin fails if a request is unread
                pass


def _parse_error(error: object) -> str:
    return str(error)[:MAX_ERROR_LENGTH].encode(errors="replace").decode()
