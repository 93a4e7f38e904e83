"""The largest table that is read."""

from .cells import TableError

MAX_MEGABYTES = 150
MAX_XLSX_MEGABYTES = 30  # uncompressed: about 600,000 cells, which openpyxl reads in seconds
MAX_CELL_COUNT = 6_000_000
MAX_COLUMN_COUNT = 1_000
SAMPLE_ROW_COUNT = 100  # enough to detect the separator and the header
SAVE_AS_ADVICE = 'In a spreadsheet, choose Save As and then "CSV UTF-8".'


def create_size_error(size: str, limit: str) -> TableError:
    return TableError(f"{size}, and the limit is {limit}. Save fewer rows or columns.")


def check_shape(row_count: int, column_count: int) -> None:
    if column_count > MAX_COLUMN_COUNT:
        raise create_size_error(f"The table has {column_count:,} columns", f"{MAX_COLUMN_COUNT:,}")
    if row_count * column_count > MAX_CELL_COUNT:
        shape = f"The table has {row_count:,} rows of {column_count:,}"
        raise create_size_error(shape, f"{MAX_CELL_COUNT:,} cells")
