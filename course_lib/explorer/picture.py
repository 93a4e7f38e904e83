"""What an explorer shows, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .panel import Panel
lazy from .layout import render_file

FILE_FORMATS = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Picture:
    """One or two panels side by side (four make a square), and a line or two of plain text.

    feedback is a sentence about the student's own function, if the explorer was given one.
    """

    panels: Sequence[Panel]
    readout: str
    feedback: str = ""

    @property
    def summary(self) -> str:
        return " ".join(panel.summary for panel in self.panels)

    @property
    def alt_text(self) -> str:
        return " ".join([self.summary, *self.readout.splitlines()])

    def save(self, path: str | Path) -> None:
        """Write the panels to path, as PNG, SVG or PDF according to its suffix."""
        path = Path(path).expanduser()
        file_format = path.suffix.lower().removeprefix(".")
        if file_format not in FILE_FORMATS:
            raise ValueError(f"path must end in .png, .svg or .pdf, got {path.name!r}")
        path.write_bytes(render_file(self.panels, file_format))
