"""Read a saved notebook: its cells, what they printed, and the workbook's metadata."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

MAX_NOTEBOOK_BYTES = 50_000_000
MAX_LINE_COUNT = 20_000
MAX_ID_LENGTH = 254
MAX_PRINTED_LENGTH = 10_000
EDITION_PATTERN = re.compile(r'cl\.Homework\("([\w-]*)"')
STUDENT_ARGUMENT = re.compile(r'(?m)^[^#\n]*cl\.Homework\("[\w-]*",\s*(?:student\s*=)?([^)]*)\)')
IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


@dataclass(frozen=True)
class Cell:
    """printed_text is the end of the cell's saved stream output.

    images maps the name of each attachment, or of each plot of the student's, to a data URL.
    """

    kind: str
    source: str
    id: str = ""
    printed_text: str = ""
    images: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Notebook:
    """lesson and version come from the workbook's metadata, and are empty if it was removed."""

    cells: list[Cell]
    lesson: str = ""
    version: str = ""

    @property
    def code_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    @property
    def edition(self) -> str:
        """The name of the check data that the set-up cell loads, or ""."""
        matches = (EDITION_PATTERN.search(cell.source) for cell in self.code_cells)
        return next((match[1] for match in matches if match), "")

    @property
    def student_id(self) -> str | None:
        """The id given to Homework. It is "" if left blank, and None if there is no argument."""
        code = "\n".join(cell.source for cell in self.code_cells)
        if not (arguments := STUDENT_ARGUMENT.findall(code)):
            return None
        text = arguments[-1].strip(" ,\n")
        if text.isidentifier():  # None, or a variable
            text = ["", *re.findall(rf"(?m)^{text} *= *([^#\n]*)", code)][-1]
        return text.strip().strip("\"'").strip()[:MAX_ID_LENGTH]

    def find_unchanged_cell_ids(self) -> set[str]:
        """Return the ids of the lesson's own cells that the student has not edited."""
        sources = [cell.source for cell in self.cells]
        expected = set(zip(compute_cell_ids(sources), sources, strict=True))
        edited_ids = {cell.id for cell in self.cells if (cell.id, cell.source) not in expected}
        return {cell.id for cell in self.cells} - edited_ids


def compute_digest(value: object, length: int = 6) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:length]


def compute_cell_ids(sources: list[str]) -> list[str]:
    """A lesson cell's id is a digest of its source, so an edit can be detected in any version."""
    repetitions: Counter[str] = Counter()
    cell_ids = []
    for source in sources:
        cell_ids.append(f"cell-{compute_digest([source, repetitions[source]])}")
        repetitions[source] += 1
    return cell_ids


def read_notebook(content: bytes) -> Notebook:
    """Parse content without validation, so that a file that nbformat rejects can be graded."""
    if len(content) > MAX_NOTEBOOK_BYTES:
        raise ValueError(f"the file is larger than {MAX_NOTEBOOK_BYTES // 1_000_000} MB")
    try:
        stored = json.loads(content)
        metadata = (stored.get("metadata") or {}).get("workbook") or {}
        notebook = Notebook(
            cells=[_read_cell(cell) for cell in stored["cells"]],
            lesson=_read_text(str(metadata.get("lesson", ""))),
            version=_read_text(str(metadata.get("version", ""))),
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"the file is not a notebook ({type(error).__name__}: {error})") from None
    # Semicolons and very long lines count too, as they take the same time to compile.
    code = "\n".join(cell.source for cell in notebook.code_cells)
    if max(code.count("\n") + code.count(";"), len(code) // 100) > MAX_LINE_COUNT:
        raise ValueError(f"the notebook has more than {MAX_LINE_COUNT:,} lines of code")
    return notebook


def _read_cell(stored: dict[str, Any]) -> Cell:
    outputs = [output for output in stored.get("outputs") or [] if isinstance(output, dict)]
    printed_text = "".join(_read_text(output.get("text")) for output in outputs)
    return Cell(
        kind=str(stored["cell_type"]),
        source=_read_text(stored.get("source")),
        id=str(stored.get("id", "")),
        printed_text=printed_text[-MAX_PRINTED_LENGTH:],
        images=dict(_read_images(stored.get("attachments"), outputs)),
    )


def _read_images(attachments: Any, outputs: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """An explorer's still is omitted. It is the only output that has alt text."""
    bundles = dict(attachments) if isinstance(attachments, dict) else {}
    for index, output in enumerate(outputs):
        if "'alt':" not in str(output.get("metadata")):
            bundles[f"output-{index}"] = output.get("data")
    for name, bundle in bundles.items():
        if image_type := isinstance(bundle, dict) and next(filter(bundle.get, IMAGE_TYPES), None):
            content = re.sub(r"[^A-Za-z0-9+/=]", "", _read_text(bundle[image_type]))
            yield _read_text(name), f"data:{image_type};base64,{content}"


def _read_text(lines: str | list[str] | None) -> str:
    text = "".join(lines or "").replace("\r\n", "\n").replace("\ufeff", "")
    return text.encode(errors="replace").decode()  # JSON can contain an unpaired surrogate
