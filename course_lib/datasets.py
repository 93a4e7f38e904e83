"""The data sets that ship with the workbook."""

from pathlib import Path

lazy import pandas as pd

# A wheel has the data inside the package, and a checkout has them beside it.
_WHEEL_DIRECTORY = Path(__file__).parent / "data"
DATA_DIRECTORY = (
    _WHEEL_DIRECTORY if _WHEEL_DIRECTORY.is_dir() else Path(__file__).parents[1] / "data"
)


def list_datasets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(DATA_DIRECTORY.glob("*/*.csv"))}


def dataset(name: str) -> pd.DataFrame:
    """Load a shipped data set. data/README.md gives the source of each.

    Parameters
    ----------
    name : str
        For example "penguins", "auto_mpg" or "faithful".

    Returns
    -------
    pandas.DataFrame

    Raises
    ------
    ValueError
        If there is no such data set. The message lists them all.
    """
    paths = list_datasets()
    if name not in paths:
        raise ValueError(f"no shipped table is named {name!r}: choose from {', '.join(paths)}")
    return pd.read_csv(paths[name])
