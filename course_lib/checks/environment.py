"""The libraries that an answer may import: those that a student's install has."""

import re
from functools import cache
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

DISTRIBUTION = "parametric-workbook"
TOP_LEVEL_MODULE = re.compile(r"^(\w+)[./]", re.MULTILINE)


@cache
def find_student_distributions() -> frozenset[str]:
    """Return the workbook and its transitive dependencies. Raise if one is not installed."""
    visited: set[tuple[str, str]] = set()
    queue = [(DISTRIBUTION, "")]
    while queue:
        name, extra = queue.pop()
        if (name, extra) in visited:
            continue
        visited.add((name, extra))
        for requirement in map(Requirement, metadata.requires(name) or []):
            if requirement.marker is None or requirement.marker.evaluate({"extra": extra}):
                queue += [
                    (canonicalize_name(requirement.name), e) for e in ("", *requirement.extras)
                ]
    return frozenset(name for name, _ in visited)


@cache
def find_extra_modules() -> list[str]:
    """Return the top-level modules that are installed here, but not for every student."""
    student_modules: set[str] = set()
    installed_modules: set[str] = set()
    # metadata.packages_distributions gives the same, but takes ten times as long.
    for distribution in metadata.distributions():
        modules = TOP_LEVEL_MODULE.findall(distribution.read_text("RECORD") or "")
        installed_modules.update(modules)
        if canonicalize_name(distribution.name or "") in find_student_distributions():
            student_modules.update(modules)
    return sorted(installed_modules - student_modules)
