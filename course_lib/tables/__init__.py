"""Read a table as people save it. An ambiguous file is refused, with the row and the option."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

lazy import pandas as pd

from .cells import TableError
from .columns import split_into_columns
from .rows import read_rows
from .values import parse_columns

__all__ = ["load_table"]


def load_table(
    path: str | Path | BinaryIO,
    *,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    text: Sequence[str] = (),
    missing: Sequence[str] = (),
) -> pd.DataFrame:
    """Load a table from UTF-8 text or xlsx. Use an option when an error message asks for it.

    Parameters
    ----------
    path : str, Path or binary file
        Cells may be separated by commas, semicolons, tabs, vertical bars or spaces.
    decimal : "." or ",", optional
        The decimal separator, where 1,234 could mean two numbers.
    header_row : int, optional
        The row that has the column names, counting from 1.
    sheet : str, optional
        The name of the sheet, in a workbook with several tables.
    text : list of str
        Columns to keep as typed. In these, only an empty cell or one in missing is missing.
    missing : list of str
        Further spellings of a missing value, such as "unknown" or "-999".

    Returns
    -------
    pandas.DataFrame

    Raises
    ------
    ValueError
        If the file is unreadable, too large or ambiguous. The message names the cause.
    """
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", got {decimal!r}.')
    text_columns = [text] if isinstance(text, str) else list(text)
    missing_values = {missing} if isinstance(missing, str) else set(map(str, missing))
    rows, separator = read_rows(path, sheet)
    columns = split_into_columns(rows, header_row, is_sheet=separator is None)
    names = [column.name for column in columns]
    if unknown := [name for name in text_columns if name not in names]:
        raise TableError(f"No column is named {unknown[0]!r}: there are {', '.join(names)}.")
    default_decimal = "." if separator in (",", " ") else None
    values = parse_columns(columns, decimal, default_decimal, text_columns, missing_values)
    return pd.DataFrame(dict(zip(names, values, strict=True)))
