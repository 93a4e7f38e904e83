"""`workbook ng-jordan`: run the experiment on every table, and write its curves and figure."""

import math
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import contextmanager
from pathlib import Path

import click
import pandas as pd
from tqdm import tqdm

from course_lib import NoAnswer, load_table
from course_lib.labs.ng_jordan import run_point, shipped_table
from course_lib.labs.ng_jordan_tables import PANELS, SHIPPED_PANELS, Table, prepare_table
from course_lib.labs.own_data_analyses.columns import find_case_variants
lazy from course_lib.figures.ng_jordan_grid import render_all_curves

from .errors import WorkbookError
from .files import write_atomically
from .workers import count_default_workers, start_worker_pool

CURVES_FILE_NAME = "curves.csv"
FIGURE_FILE_NAME = "figure.png"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")


def reproduce_figure(
    output_directory: Path,
    splits: int,
    table_directory: Path | None,
    seed: int,
    lams: Sequence[float],
    only: Sequence[str],
    workers: int | None,
) -> None:
    """Validate the arguments and the tables first, as the computation takes minutes."""
    for lam in lams:
        if not 0 < lam < math.inf:
            raise WorkbookError(f"--lam must be a positive number, not {lam:g}.")
    if table_directory and table_directory.resolve() == output_directory.resolve():
        raise WorkbookError(
            f"Give --out a folder of its own, or {CURVES_FILE_NAME} will be read as a table."
        )
    tables = read_tables(table_directory, only)
    with _report_write_errors(output_directory):
        output_directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=output_directory).close()
        for name in (CURVES_FILE_NAME, FIGURE_FILE_NAME):
            if (output_directory / name).exists():
                (output_directory / name).open("ab").close()  # fails if a spreadsheet has it open
    for table in tables:
        click.echo(table.summary)

    curves = run_tables(tables, splits, seed, sorted(set(lams)), workers or count_default_workers())
    text = curves.to_csv(index=False, float_format="%.5f", lineterminator="\n")
    with _report_write_errors(output_directory):
        write_atomically(output_directory / CURVES_FILE_NAME, text.encode())
        write_atomically(output_directory / FIGURE_FILE_NAME, render_all_curves(curves, lams))
    click.echo(
        f"Wrote {output_directory / CURVES_FILE_NAME} and {output_directory / FIGURE_FILE_NAME}"
    )


def read_tables(table_directory: Path | None, only: Sequence[str] = ()) -> list[Table]:
    """Read the paper's panels in order, then the rest. A file replaces its shipped table."""
    files = _find_table_files(table_directory) if table_directory else {}
    names = [name for name in PANELS if name in SHIPPED_PANELS or name in files]
    names += [name for name in files if name not in PANELS]
    if unknown := [name for name in only if name not in names]:
        raise WorkbookError(f"There is no table {unknown[0]}. The tables are {', '.join(names)}.")
    return [
        _read_own_table(files[name]) if name in files else shipped_table(name)
        for name in names
        if not only or name in only
    ]


def _find_table_files(table_directory: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in sorted(table_directory.iterdir()):
        # macOS and Excel leave files of their own beside a table.
        is_table = path.suffix.lower() in TABLE_SUFFIXES and not path.name.startswith((".", "~$"))
        if is_table and (first := files.setdefault(path.stem, path)) != path:
            raise WorkbookError(f"{first} and {path} would share a name. Rename one of them.")
    if not files:
        raise WorkbookError(
            f"{table_directory} holds no table ending in {', '.join(TABLE_SUFFIXES)}."
        )
    return files


def _read_own_table(path: Path) -> Table:
    if path.stem in SHIPPED_PANELS:
        click.echo(f"{path} replaces the shipped table of that name.")
    try:
        frame = load_table(path)
        for warning in filter(
            None, (find_case_variants(column) for _, column in frame.dropna().items())
        ):
            click.echo(f"Warning: in {path}, {warning}", err=True)
        return prepare_table(path.stem, frame)
    except (OSError, ValueError) as error:
        raise WorkbookError(f"Cannot use {path}: {error}") from error


def run_tables(
    tables: Sequence[Table], splits: int, seed: int, lams: Sequence[float], workers: int
) -> pd.DataFrame:
    """Each point seeds its own draws, so it does not matter which worker takes it, or when."""
    points = [(table, m) for table in tables for m in table.sizes]
    with start_worker_pool(min(workers, len(points))) as pool:
        jobs = {pool.submit(run_point, t, m, splits, seed, lams): (t.name, m) for t, m in points}
        for job in tqdm(as_completed(jobs), total=len(jobs), unit="point", smoothing=0):
            try:
                job.result()
            except NoAnswer as error:
                name, m = jobs[job]
                raise WorkbookError(f"{name} cannot be fitted at m = {m}: {error}") from error
    return pd.DataFrame([job.result() for job in jobs])


@contextmanager
def _report_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WorkbookError(f"Cannot write to {path}: {error}") from error
