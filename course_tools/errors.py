"""The error that the command reports without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


class WorkbookError(click.ClickException):
    """An error that the user can correct. The message says how."""


@contextmanager
def add_path_to_errors(path: Path) -> Iterator[None]:
    """Report any exception as an error in the user's file at path."""
    try:
        yield
    except Exception as error:
        raise WorkbookError(f"{path}: {type(error).__name__}: {error}") from error
