"""Run cells in IPython itself, for magics, shell escapes, display() and the output history."""

# The inherited methods have no annotations.
# mypy: allow-untyped-calls

import codeop
import re
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# These start another process or need a front end. They are skipped, and their cell continues.
SKIPPED_MAGICS = ["bash", "sh", "script", "python", "python3", "matplotlib", "autosave", "clear"]
# %timeit runs once, as its usual repetitions can exceed the time limit.
REPETITION_OPTIONS = re.compile(r"^((?:-[oq]\s+)*)(?:-[nr]\s*\d+\s*)+")


class IPythonShell(InteractiveShell):
    """on_statement is called before each top-level statement, and may raise to stop the cell."""

    on_statement: Callable[[], None]

    @classmethod
    def create(cls, module: ModuleType, on_statement: Callable[[], None]) -> IPythonShell:
        config = Config({"HistoryManager": {"enabled": False}})  # it would start a thread
        directory = str(Path(".ipython").absolute())
        shell = cls.instance(config=config, user_module=module, ipython_dir=directory)
        shell.on_statement = on_statement
        # Report an unclosed bracket by its line, not as incomplete input.
        shell.compile.flags &= ~vars(codeop)["PyCF_ALLOW_INCOMPLETE_INPUT"]
        timeit = shell.find_line_magic("timeit")

        def time_once(line: str, cell: str | None = None) -> Any:
            line = REPETITION_OPTIONS.sub(r"\1", line)
            return timeit(f"-n 1 -r 1 {line}", cell, local_ns=vars(module))

        shell.register_magic_function(time_once, "line_cell", "timeit")
        for name in SKIPPED_MAGICS:
            shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
        return shell

    def execute(self, source: str) -> BaseException | None:
        """Run one cell, and return the exception that stopped it."""
        result = self.run_cell(source, store_history=True)
        return result.error_before_exec or result.error_in_exec

    async def run_code(
        self, code_obj: CodeType, result: ExecutionResult | None = None, *, async_: bool = False
    ) -> bool:
        try:
            self.on_statement()
        except Exception as error:
            if result:
                result.error_in_exec = error
            return True
        return bool(await super().run_code(code_obj, result, async_=async_))

    def system(self, cmd: str) -> None:
        self.user_ns["_exit_code"] = 0

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        return SList()

    def ask_exit(self) -> None:
        raise SystemExit

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Do nothing: formatting a traceback is slow, and nobody reads it."""
