"""Where lab 08's form gets its table: a shipped data set, a path or an upload, with options."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import pandas as pd

from ..datasets import dataset, list_datasets
from ..tables import load_table


def load_source(source: str, typed_options: Mapping[str, str]) -> tuple[pd.DataFrame, str]:
    """Return the table, and the line of code that loads it."""
    source = source.strip().strip("\"'")
    options = {
        name: _parse_option(name, text) for name, text in typed_options.items() if text.strip()
    }
    datasets = list_datasets()
    if source in datasets and not options:
        return dataset(source), f"table = cl.dataset({source!r})"
    path = str(datasets.get(source, source))  # cl.dataset takes no options
    if not Path(path).suffix and not Path(path).is_file():
        raise ValueError(f"Type the path of a file, or one of these: {', '.join(datasets)}.")
    arguments = ", ".join([repr(path), *(f"{name}={value!r}" for name, value in options.items())])
    return load_table(path, **options), f"table = cl.load_table({arguments})"


def _parse_option(name: str, text: str) -> Any:
    """Accept the plain value, or the Python that an error message shows, such as text=['x']."""
    text = text.strip().removeprefix(f"{name}=").strip()
    if text.startswith(("[", "'", '"')):
        with suppress(ValueError, SyntaxError):
            return ast.literal_eval(text.removesuffix("."))
    if name == "header_row":
        if not text.removesuffix(".").isdecimal():
            raise ValueError(f"the option header_row must be a row number, got {text!r}")
        return int(text.removesuffix("."))
    if name in ("text", "missing"):
        return [part.strip() for part in text.split(";") if part.strip()]
    return text


def save_upload(name: str, content: bytes) -> str:
    """Save an upload beside the notebook, never over another file. Return the name that it has."""
    original = Path(PureWindowsPath(name).name)  # this removes any directory, in either syntax
    for number in count(1):
        path = original if number == 1 else original.with_stem(f"{original.stem} ({number})")
        with suppress(FileExistsError), path.open("xb") as file:
            file.write(content)
        if path.is_file() and path.read_bytes() == content:
            break
    return str(path)
