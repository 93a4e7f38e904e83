"""Detect a call into a library that an exercise forbids."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import FrameType

GRADER_PACKAGE = "course_lib.checks"  # its runner replaces some of numpy's random functions


class ForbiddenLibraryError(Exception):
    pass


@contextmanager
def forbid_libraries(packages: Collection[str]) -> Iterator[None]:
    """Raise after the block if it ran any code of these packages, under whatever name."""
    used = []

    def record_call(frame: FrameType, _event: str, _argument: object) -> None:
        module = str(frame.f_globals.get("__name__"))
        if module.partition(".")[0] in packages and not module.startswith(GRADER_PACKAGE):
            used.append(module.partition(".")[0])

    previous = sys.gettrace()
    if packages:
        sys.settrace(record_call)
    try:
        yield
    finally:
        sys.settrace(previous)
    if used:
        raise ForbiddenLibraryError(f"This exercise is to be solved without {used[0]}.")
