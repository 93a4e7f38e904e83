"""Write marks to the sheet in the background, so that the next answer does not wait for it."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..errors import WorkbookError
from ..grading.marks_sheet import Mark, write_marks
from ..grading.storage import lock_path


class SheetWriter:
    """Each write rereads the sheet under the gradebook's lock, and changes only its own rows."""

    def __init__(self, sheet: Path, lock: Path) -> None:
        self._sheet = sheet
        self._lock = lock
        self._unsaved: dict[tuple[str, str, str], Mark] = {}
        self._unsaved_lock = threading.Lock()
        self._executor = ThreadPoolExecutor(max_workers=1)
        self.report_status: Callable[[str], None] = lambda status: None

    @property
    def has_unsaved_marks(self) -> bool:
        return bool(self._unsaved)

    def save(self, marks: list[Mark]) -> None:
        with self._unsaved_lock:
            self._unsaved |= {(mark.student, mark.item, mark.answer_id): mark for mark in marks}
        self.report_status("Saving…")
        self._executor.submit(self._write)

    def wait(self) -> None:
        self._executor.submit(self._write).result()

    def _write(self) -> None:
        if not (marks := dict(self._unsaved)):
            return
        try:
            with lock_path(self._lock):
                self._check_not_open()
                write_marks(self._sheet, marks.values())
        except Exception as error:  # the executor would hide it
            self.report_status(f"NOT SAVED: {error} Then press Save.")
            return
        with self._unsaved_lock:  # a mark may have changed again meanwhile
            self._unsaved = {k: m for k, m in self._unsaved.items() if marks.get(k) is not m}
        if not self._unsaved:
            self.report_status(f"Saved in {self._sheet.name}.")

    def _check_not_open(self) -> None:
        """Saving from a spreadsheet that has the file open would discard these marks."""
        for name in (f"~${self._sheet.name}", f".~lock.{self._sheet.name}#"):
            if self._sheet.with_name(name).exists():
                raise WorkbookError(
                    f"close {self._sheet.name} in your spreadsheet, or delete {name}."
                )
