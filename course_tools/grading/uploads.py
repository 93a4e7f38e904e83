"""List the files of a batch: one notebook, a directory or a zip.

A zip is read in place and never extracted, so no name in it can reach the file system.
"""

import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from course_lib.checks.notebook import MAX_NOTEBOOK_BYTES

from ..errors import WorkbookError
from ..files import iterate_visible_files
from .students import make_printable

MAX_FILE_COUNT = 20_000
MAX_ZIP_BYTES = 10 * 1024**3


@dataclass(frozen=True)
class Upload:
    """checksum is the CRC-32 that a zip records, which saves reading an unchanged file."""

    path: PurePosixPath
    modified: tuple[float, ...]
    open: Callable[[], IO[bytes]]
    checksum: int | None = None

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.path.name.lower()

    def read(self) -> bytes:
        with self.open() as file:
            return file.read(MAX_NOTEBOOK_BYTES + 1)

    def compute_checksum(self) -> int:
        return zlib.crc32(self.read()) if self.checksum is None else self.checksum


@contextmanager
def open_uploads(path: Path, excluded_paths: Collection[Path]) -> Iterator[list[Upload]]:
    """Yield the files at path, other than those in excluded_paths, which are the grader's own."""
    if path.is_dir():
        root = path.resolve()
        excluded = {p.resolve() for p in excluded_paths} - {root, *root.parents}
        files = (f for f in iterate_visible_files(root) if excluded.isdisjoint([f, *f.parents]))
        yield _filter_uploads([_create_upload(f, root) for f in islice(files, MAX_FILE_COUNT + 1)])
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise WorkbookError(f"{path} is not a complete zip file. Download it again.") from None
        with archive:
            yield _filter_uploads(_list_zip(archive))
    else:
        path = path.absolute()
        yield [_create_upload(path, path.parent.parent)]  # the directory may name the student


def _create_upload(path: Path, root: Path) -> Upload:
    name = PurePosixPath(make_printable(path.relative_to(root).as_posix()))
    return Upload(name, (path.stat().st_mtime,), lambda: path.open("rb"))


def _list_zip(archive: zipfile.ZipFile) -> list[Upload]:
    members = [member for member in archive.infolist() if not member.is_dir()]
    if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
        raise WorkbookError(f"The zip unpacks to more than {MAX_ZIP_BYTES // 1024**3} GB.")
    return [
        Upload(
            path=PurePosixPath(make_printable(member.filename.replace("\\", "/"))),
            modified=member.date_time,
            open=partial(archive.open, member),
            checksum=member.CRC,
        )
        for member in members
    ]


def _filter_uploads(uploads: list[Upload]) -> list[Upload]:
    if len(uploads) > MAX_FILE_COUNT:
        raise WorkbookError(f"There are more than {MAX_FILE_COUNT:,} files. Grade them in parts.")
    return [upload for upload in uploads if not any(map(_is_system_file, upload.path.parts))]


def _is_system_file(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name != "..")
