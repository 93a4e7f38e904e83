"""Canvas: NAME_[LATE_]USERID_FILEID_FILE, or [LATE_]anon_XXXXX_FILEID_FILE, in one directory."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..students import Scheme, Student
from ..uploads import Upload
from .attribution import Attribution, Context

FILE = r"(?:(?P<file_id>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
NAMED = re.compile(rf"_(?P<late>LATE_|late_)?(?P<user_id>[1-9]\d*)_{FILE}")
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<user_id>anon_[^\W_]{{5}})_{FILE}")
REUPLOAD_SUFFIX = re.compile(r"(-\d+)?\.ipynb$")
MIN_ID_DIGITS = 3
MAX_REUPLOAD_PROPORTION = 0.1


@dataclass(frozen=True)
class _FileName:
    student: Student
    file_id: str
    file: str
    is_late: bool


def parse(uploads: list[Upload], context: Context) -> list[Attribution]:
    candidates = {upload: list(_parse_file_name(upload.path.name)) for upload in uploads}
    id_lengths = Counter(_get_id_lengths(c[0]) for c in candidates.values() if len(c) == 1)

    def rank(name: _FileName) -> tuple[bool, ...]:
        """NAME and FILE may contain numbers too, so a file name can have several readings."""
        return (
            name.is_late,
            name.file.startswith(context.lesson_stem),
            name.student.id in context.known_ids,
            _get_id_lengths(name) in id_lengths,
            len(name.student.id) >= MIN_ID_DIGITS,
        )

    names = {upload: max(readings, key=rank) for upload, readings in candidates.items() if readings}
    if names and not context.is_forced and (doubt := _find_doubt(names, context)):
        context.messages.append(
            f"The file names resemble Canvas's, but {doubt}, so no two files are merged. "
            "If they are from Canvas, add --layout canvas."
        )
        return []
    return [
        Attribution(name.student, upload, int(name.file_id or 0), name.is_late)
        for upload, name in names.items()
    ]


def _parse_file_name(file_name: str) -> Iterator[_FileName]:
    if match := ANONYMOUS.fullmatch(file_name):
        yield _create_file_name(Student(Scheme.CANVAS_ANONYMOUS, match["user_id"]), match)
        return
    for index, character in enumerate(file_name):
        name = file_name[:index]
        if character.isupper() or character in " .-":  # Canvas removes these from NAME
            return
        if (match := NAMED.fullmatch(file_name, index)) and not name.endswith("_late"):
            yield _create_file_name(Student(Scheme.CANVAS, match["user_id"], name), match)


def _create_file_name(student: Student, match: re.Match[str]) -> _FileName:
    return _FileName(student, match["file_id"] or "", match["file"] or "", bool(match["late"]))


def _get_id_lengths(name: _FileName) -> tuple[int, int]:
    return len(name.student.id), len(name.file_id)


def _find_doubt(names: dict[Upload, _FileName], context: Context) -> str:
    """Return why these could be ordinary names, such as hw_5_1001_a and hw_5_1002_b, or ""."""
    if len({upload.path.parent for upload in names}) > 1:
        return "they are in several folders"
    notebooks = [name for upload, name in names.items() if upload.is_notebook]
    if len({(n.file_id, n.file) for n in notebooks}) > len({n.file_id for n in notebooks}):
        return "different files have one file id"
    has_canvas_marker = any(name.is_late or not name.student.name for name in names.values())
    if has_canvas_marker or any(name.student.id in context.known_ids for name in notebooks):
        return ""
    if len(notebooks) > 1 and len({name.student.name for name in notebooks}) == 1:
        return "all have the same name"
    files_by_student = defaultdict(set)
    for name in notebooks:
        files_by_student[name.student].add(REUPLOAD_SUFFIX.sub("", name.file))
    merged_count = sum(len(files) > 1 for files in files_by_student.values())
    if merged_count > MAX_REUPLOAD_PROPORTION * len(files_by_student):
        return "one id would own unrelated notebooks"
    return ""
