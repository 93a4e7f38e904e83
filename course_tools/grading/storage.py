"""Lock, load and save a gradebook's directory."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import filelock

from ..errors import WorkbookError
from ..records import convert_fields, read_fields, write_record
from .gradebook import FILE_NAME, FORMAT_VERSION, Gradebook
lazy from .migration import migrate_gradebook


@contextmanager
def lock_path(path: Path) -> Iterator[None]:
    """Wait for any other run that uses path. The lock is a hidden file beside it."""
    path = path.resolve()
    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        click.echo(f"Waiting for another run that uses {path}.", err=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def load_gradebook(directory: Path) -> Gradebook | None:
    path = directory / FILE_NAME
    if not path.exists():
        if (directory / "grades.csv").exists() or (directory / "report.html").exists():
            raise WorkbookError(
                f"{directory} has grades that were not made here. Choose another --out."
            )
        return None
    fields = read_fields(path, FORMAT_VERSION)
    if fields["format"] == 1:
        return migrate_gradebook(path, fields)
    return convert_fields(path, fields, Gradebook)


def save_gradebook(gradebook: Gradebook, directory: Path) -> None:
    path = directory / FILE_NAME
    backup_path = directory / "results.format1.json"
    if gradebook.migrated_edition and path.exists() and not backup_path.exists():
        path.copy(backup_path)
    write_record(path, gradebook, FORMAT_VERSION)


def make_relative(path: Path, directory: Path) -> str:
    """Express path relative to directory, so that the two can be moved together."""
    location = path.absolute().parent.resolve() / path.name  # a link stays a link
    if location.drive != directory.resolve().drive:
        return str(location)
    return Path(os.path.relpath(location, directory.resolve())).as_posix()
