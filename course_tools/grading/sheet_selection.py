"""Choose a gradebook's marks sheet and seed, so that no class gets another class's marks."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from ..editions import draw_seed
from ..errors import WorkbookError
from ..files import write_atomically
from .class_checks import format_labels, is_same_class
from .gradebook import FILE_NAME, Gradebook
from .marks_sheet import SheetContent, read_sheet
from .rows import Row, RowIndex
from .storage import load_gradebook, make_relative


def get_default_sheet(directory: Path, lesson: str) -> Path:
    return directory.resolve().parent / f"marks-{lesson}.xlsx"


def select_sheet(
    gradebook: Gradebook, directory: Path, rows: list[Row], requested: Path | None
) -> tuple[Path, list[str]]:
    """Return the sheet of the gradebook in directory, and what the instructor should know."""
    default = get_default_sheet(directory, gradebook.lesson)
    if gradebook.marks_sheet or gradebook.migrated_edition:
        remembered = _locate(gradebook.marks_sheet, directory) if gradebook.marks_sheet else None
        sheet = requested or remembered or default
        _check_remembered_sheet(sheet, remembered, directory, is_requested=bool(requested))
        if remembered and sheet.resolve() == remembered.resolve():
            return sheet, []
    else:
        own_default = default.with_stem(f"{default.stem}-{directory.resolve().name}")
        sheet = requested or (own_default if own_default.exists() else default)
        if (
            sheet == default
            and not requested
            and not _may_adopt(default, gradebook, directory, rows)
        ):
            message = (
                f"{default.name} belongs to another gradebook, so this one uses "
                f"{own_default.name}. If it is the same class, add --marks {default}."
            )
            return own_default, [message]
    names = _list_student_names(read_sheet(sheet))
    if names and not _count_known_names(names, rows):
        raise WorkbookError(
            f"{sheet} is another class's: it has {format_labels(names)}. Give this class's --marks."
        )
    return sheet, []


def load_seed(path: Path, remembered: int | None) -> int:
    """The seed of the unseen inputs is drawn once, so that a regrade repeats them."""
    if not path.exists():
        write_atomically(path, str(remembered or draw_seed()).encode())
    try:
        return abs(int(path.read_text(encoding="utf-8-sig")))
    except ValueError:
        raise WorkbookError(f"{path} must hold one integer. Restore or delete it.") from None


def _locate(relative_path: str, directory: Path) -> Path:
    path = directory.resolve() / relative_path
    return path.parent.resolve() / path.name


def _check_remembered_sheet(
    sheet: Path, remembered: Path | None, directory: Path, is_requested: bool
) -> None:
    if not is_requested and not sheet.exists():
        raise WorkbookError(
            f"{sheet}, the marks sheet of {directory}, is missing. Restore it, or give its new "
            "location with --marks. To start an empty sheet, give --marks a file that does not "
            "exist."
        )
    is_other = remembered and remembered.resolve() != sheet.resolve()
    if remembered and is_other and any(m.points is not None for m in read_sheet(remembered).marks):
        raise WorkbookError(
            f"The marks of {directory} are in {remembered}. Omit --marks, or first move that file "
            f"to {sheet}."
        )


def _may_adopt(sheet: Path, gradebook: Gradebook, directory: Path, rows: list[Row]) -> bool:
    """A new gradebook takes over an existing sheet only if it is a rebuild of the same work."""
    if not sheet.exists():
        return True
    students = [submission.student for submission in gradebook.submissions.values()]
    if owners := list(_find_owners(sheet, gradebook.lesson)):
        is_same_batch = all(owner.batch_path in ("", gradebook.batch_path) for owner in owners)
        return is_same_batch and all(is_same_class(students, owner) for owner in owners)
    content = read_sheet(sheet)
    batch = make_relative(_locate(gradebook.batch_path, directory), sheet.parent)
    is_rebuild = content.gradebook in ("", directory.resolve().name) or content.batch == batch
    names = _list_student_names(content)
    return is_rebuild and (not names or 2 * _count_known_names(names, rows) > len(names))


def _find_owners(sheet: Path, lesson: str) -> Iterator[Gradebook]:
    """A default sheet is beside its gradebook."""
    for path in sheet.parent.glob(f"*/{FILE_NAME}"):
        with suppress(WorkbookError, OSError):
            other = load_gradebook(path.parent)
            if other and other.lesson == lesson and other.marks_sheet in ("", f"../{sheet.name}"):
                yield other


def _list_student_names(content: SheetContent) -> set[str]:
    return {mark.student for mark in content.marks if mark.student}


def _count_known_names(names: Collection[str], rows: list[Row]) -> int:
    return sum(map(RowIndex(rows).contains, names))
