"""Store a dataclass as a JSON file with a format version."""

import json
from pathlib import Path
from typing import Any

import msgspec

from .errors import WorkbookError
from .files import write_if_changed


def write_record(path: Path, record: object, format_version: int) -> None:
    # The json module, because msgspec would write an infinite expected value as null.
    fields = {"format": format_version} | msgspec.to_builtins(record)
    write_if_changed(path, json.dumps(fields).encode())


def read_fields(path: Path, format_version: int) -> dict[str, Any]:
    """Return the stored fields. A file without a version is format 1."""
    try:
        fields = {"format": 1} | json.loads(path.read_bytes())
        is_newer = fields["format"] > format_version
    except ValueError, TypeError:
        raise create_damage_error(path) from None
    if is_newer:
        raise WorkbookError(f"{path} was written by a newer workbook. Upgrade this one.")
    return fields


def convert_fields[T](path: Path, fields: dict[str, Any], record_type: type[T]) -> T:
    try:
        return msgspec.convert(fields, record_type)
    except msgspec.ValidationError:
        raise create_damage_error(path) from None


def create_damage_error(path: Path) -> WorkbookError:
    return WorkbookError(
        f"{path} is damaged or is not the workbook's. Restore it, or move it away."
    )
