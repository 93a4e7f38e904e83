"""checks/<edition>.json: the keys that a student's notebook reads."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .key import Key
from .variants import Variant

FORMAT_VERSION = 2
STORED_DIGITS = 9  # later digits differ from one machine to the next


@dataclass(frozen=True)
class CheckData:
    """data_files are the paths, relative to the notebook, of the files that the lesson reads."""

    keys: dict[str, Key]
    data_files: list[str]

    @property
    def is_handout(self) -> bool:
        return not any(key.solution for key in self.keys.values())

    def is_same_assignment(self, other: CheckData) -> bool:
        """Return whether a notebook of either can be handed in for both."""
        return self.is_handout == other.is_handout and self.keys.keys() == other.keys.keys()

    def to_json(self) -> str:
        """Serialize with one key a line, which keeps a diff short."""
        keys = ",\n".join(map(_serialize_key, self.keys.values()))
        data_files = json.dumps(self.data_files, ensure_ascii=False)
        return f'{{"format": {FORMAT_VERSION}, "data_files": {data_files}, "keys": [\n{keys}\n]}}\n'


def read_check_data(path: Path) -> CheckData:
    stored = json.loads(path.read_bytes())
    if isinstance(stored, list):  # format 1 is the list of keys alone
        stored = {"format": 1, "data_files": [], "keys": stored}
    if stored["format"] > FORMAT_VERSION:
        raise ValueError(f"{path} needs a newer workbook. Run the run.py that came with it.")
    return CheckData({key["name"]: _read_key(key) for key in stored["keys"]}, stored["data_files"])


def _read_key(fields: dict[str, Any]) -> Key:
    variants = [Variant(**variant) for variant in fields.pop("variants", [])]
    return Key(**fields, variants=variants)


def _serialize_key(key: Key) -> str:
    fields = asdict(key)
    for name in ("expected", "mistakes"):
        fields[name] = json.loads(json.dumps(fields[name]), parse_float=_parse_rounded_float)
    return json.dumps(fields, ensure_ascii=False)


def _parse_rounded_float(text: str) -> float:
    return float(f"{float(text):.{STORED_DIGITS}g}")
