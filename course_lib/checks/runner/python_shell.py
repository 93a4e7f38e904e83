"""Run cells that use no IPython feature, without the time that IPython takes to start."""

import ast
import codeop
import linecache
from collections.abc import Callable
from types import ModuleType


class PythonShell:
    """on_statement is called before each top-level statement, and may raise to stop the cell."""

    def __init__(self, module: ModuleType, on_statement: Callable[[], None]) -> None:
        self._namespace = vars(module)
        self._on_statement = on_statement
        self._compile = codeop.Compile()  # it keeps __future__ imports from cell to cell
        self._execution_count = 0

    def execute(self, source: str) -> BaseException | None:
        """Run one cell, and return the exception that stopped it."""
        self._execution_count += 1
        filename = f"cell {self._execution_count}"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        try:
            for statement in ast.parse(source, filename).body:
                self._on_statement()
                module = ast.Module([statement], type_ignores=[])
                exec(self._compile(module, filename, "exec"), self._namespace)  # type: ignore[arg-type]
        except BaseException as error:
            return error
        return None
