"""Write files so that nothing is lost or published by accident."""

import errno
import hashlib
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file's content in one step. A symbolic link and the permissions are kept."""
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as directory:
        temporary_path = Path(directory, "content")
        temporary_path.write_bytes(content)
        if target.exists():
            shutil.copymode(target, temporary_path)
        temporary_path.replace(target)


def write_if_changed(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        write_atomically(path, content)


def create_private_directory(directory: Path) -> None:
    """Create a directory that git ignores. One that already has files is left as it is."""
    directory.mkdir(parents=True, exist_ok=True)
    if not any(directory.iterdir()):
        (directory / ".gitignore").write_text("*\n", encoding="utf-8")


def iterate_visible_files(directory: Path) -> Iterator[Path]:
    """Yield the files under directory, other than hidden ones and bytecode, in a fixed order."""
    for parent, directories, files in directory.walk():
        directories[:] = sorted(d for d in directories if d[0] != "." and d != "__pycache__")
        paths = (parent / name for name in sorted(files) if name[0] != ".")
        yield from filter(Path.is_file, paths)


@dataclass(frozen=True)
class BlobStore:
    """A directory of files that are named by a digest of their content."""

    directory: Path

    @staticmethod
    def compute_name(content: bytes) -> str:
        return hashlib.sha256(content).hexdigest()[:32]

    def add(self, content: bytes) -> str:
        name = self.compute_name(content)
        if not (self.directory / name).exists():
            write_atomically(self.directory / name, content)
        return name

    def read(self, name: str) -> bytes:
        return (self.directory / name).read_bytes()

    def contains(self, names: Collection[str]) -> bool:
        return all((self.directory / name).is_file() for name in names)
