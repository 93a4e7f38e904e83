"""No platform: a student is named by a directory, or by a file."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import PurePosixPath

from course_lib.checks.variants import normalize_id

from ..students import Scheme, Student, normalize_name
from ..uploads import Upload
from .attribution import Attribution, Context

MISTAKEN_SUFFIXES = {".pdf", ".html", ".py", ".zip", ".docx"}
# JupyterLab and `workbook start` add these, so the copies are one student's.
JUPYTER_COPY = re.compile(r"(-Copy\d+|_version_[0-9a-f]{6})+$")
# A browser adds these, to one student's second download or to two students' files alike.
DOWNLOAD_COPY = re.compile(r"( ?\(\d+\)| - Copy| copy( \d+)?)$")


def parse_files(uploads: list[Upload], context: Context) -> list[Attribution]:
    """Each file is one student."""
    return _name_by_file(_remove_common_directories(uploads, context))


def parse_directories(uploads: list[Upload], context: Context) -> list[Attribution]:
    """Each directory is one student, unless its notebooks could be from several."""
    directories: dict[str, dict[Upload, PurePosixPath]] = defaultdict(dict)
    loose_files: dict[Upload, PurePosixPath] = {}
    for upload, path in _remove_common_directories(uploads, context).items():
        (directories[path.parts[0]] if len(path.parts) > 1 else loose_files)[upload] = path
    shared = [] if context.is_forced else _find_shared_directories(directories, context)
    if shared:
        context.messages.append(
            f"The notebooks in {', '.join(shared)} could be from several students, so each has its "
            "own row. If every folder is one student's, add --layout folders."
        )
    for name in list(directories) if 2 * len(shared) >= len(directories) else shared:
        loose_files |= directories.pop(name)
    return _name_by_file(loose_files) + [
        Attribution(Student(Scheme.FILE, name, name), upload)
        for name, paths in directories.items()
        for upload in paths
    ]


def _remove_common_directories(
    uploads: list[Upload], context: Context
) -> dict[Upload, PurePosixPath]:
    """A directory that contains everyone's work names no student."""
    notebooks = [upload.path for upload in uploads if upload.is_notebook]
    paths = notebooks or [upload.path for upload in uploads]
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    if len(notebooks) == 1 and notebooks[0].stem == context.lesson_stem:
        depth = max(depth - 1, 0)
    return {u: PurePosixPath(*u.path.parts[depth:] or [u.path.name]) for u in uploads}


def _find_shared_directories(
    directories: dict[str, dict[Upload, PurePosixPath]], context: Context
) -> list[str]:
    versions = {name: _list_versions(paths, context) for name, paths in directories.items()}
    are_students = 2 * sum(len(v) <= 1 for v in versions.values()) > len(versions)

    def is_shared(name: str) -> bool:
        if normalize_name(name) in context.known_names or normalize_id(name) in context.known_ids:
            return False
        return len({DOWNLOAD_COPY.sub("", v) if are_students else v for v in versions[name]}) > 1

    return list(filter(is_shared, directories))


def _list_versions(paths: dict[Upload, PurePosixPath], context: Context) -> set[str]:
    """Return the notebooks that could each be a different student's work on this lesson."""
    stems = (JUPYTER_COPY.sub("", _remove_suffix(p)) for u, p in paths.items() if u.is_notebook)
    ignored = {*context.other_lesson_stems, "Untitled"}
    return {stem for stem in stems if stem.rpartition("/")[2].rstrip("0123456789") not in ignored}


def _name_by_file(paths: dict[Upload, PurePosixPath]) -> list[Attribution]:
    notebook_directories = {path.parent for upload, path in paths.items() if upload.is_notebook}
    stems = {
        upload: _remove_suffix(path)
        for upload, path in paths.items()
        if upload.is_notebook or path.suffix.lower() in MISTAKEN_SUFFIXES
        if upload.is_notebook or len(path.parts) == 1 or path.parent not in notebook_directories
    }
    name_counts = Counter(stem.rpartition("/")[2] for stem in set(stems.values()))
    attributions = []
    for upload, stem in stems.items():
        name = stem.rpartition("/")[2]
        student = Student(Scheme.FILE, name if name_counts[name] == 1 else stem, name)
        attributions.append(Attribution(student, upload))
    return attributions


def _remove_suffix(path: PurePosixPath) -> str:
    """A browser may have saved name.ipynb as name.ipynb.json."""
    return str(path.parent / path.stem).removesuffix(".ipynb")
