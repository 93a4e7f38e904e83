"""Decide which unchanged lesson cells can be skipped, and whether IPython is needed.

This affects speed only. Whatever cannot be ruled out is run.
"""

import re
import symtable
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType

# Calls through these names change no variable. The runner defines all but `explore` itself.
PRESET_NAMES = frozenset({"np", "cl", "homework"})
STATELESS_NAMES = PRESET_NAMES | {"explore"}

HISTORY_VARIABLE = re.compile(r"_{1,3}|_i{1,3}|_i?\d+|_[dio]h|In|Out|get_ipython")
REFLECTION = re.compile(
    r"eval|exec|globals|locals|vars|dir|inspect|modules|_getframe|__(main|globals|import)__"
)
IPYTHON_FEATURE = re.compile(r"display|__IPYTHON__|inspect|(IPython|ipywidgets)\b.*")
# Attributes and functions that change state outside the namespace, such as a seed or a file.
SIDE_EFFECT = re.compile(
    r"random|seed|rcParams|environ|chdir|mkdir|makedirs|path|open|tofile|extract\w*"
    r"|(set|save|write|dump|copyfile)\w+|save|write|dump|to_(csv|excel|json|pickle|parquet)"
)
ASSIGNMENT = re.compile(r"\b(?:def|class)\s+(\w+)|\b(\w+)\s*=(?!=)")


@dataclass(frozen=True)
class CellNames:
    """bound, referenced and captured are global names. A function refers to the captured ones."""

    bound: set[str]
    referenced: set[str]
    captured: set[str]
    identifiers: set[str]
    is_plain_python: bool

    @property
    def reads_history(self) -> bool:
        return _match_any(HISTORY_VARIABLE, self.referenced)

    @property
    def needs_ipython(self) -> bool:
        uses_feature = self.reads_history or _match_any(IPYTHON_FEATURE, self.identifiers)
        return uses_feature or not self.is_plain_python


def analyze_cell(source: str) -> CellNames:
    try:
        code = compile(source, "<cell>", "exec")
        table = symtable.symtable(source, "<cell>", "exec")
    except SyntaxError, ValueError, RecursionError, MemoryError:
        words = set(re.findall(r"\w+", source))
        bound = {function or variable for function, variable in ASSIGNMENT.findall(source)}
        return CellNames(bound, words, words, words, is_plain_python=False)
    symbols = list(_iterate_global_symbols(table))
    nested_symbols = [*_iterate_global_symbols(child) for child in table.get_children()]
    return CellNames(
        bound={s.get_name() for s in symbols if s.is_assigned() or s.is_imported()},
        referenced={s.get_name() for s in symbols if s.is_referenced()},
        captured={s.get_name() for s in nested_symbols},
        identifiers=set(_iterate_identifiers(code)) | set(re.findall(r"import (\*)", source)),
        is_plain_python=True,
    )


def select_cells(cells: list[CellNames], is_unchanged: list[bool], answers: set[str]) -> list[int]:
    """Return the indices of the student's cells, and of the lesson cells that can affect them."""
    selected = {i for i, cell in enumerate(cells) if not is_unchanged[i] or _has_side_effects(cell)}
    variables = {*cell.bound for cell in cells} - STATELESS_NAMES
    while True:
        running = [cells[i] for i in selected]
        if any(c.reads_history or _match_any(REFLECTION, c.identifiers) for c in running):
            return list(range(len(cells)))
        needed = answers | {*cell.bound | (cell.referenced - PRESET_NAMES) for cell in running}
        # A cell that refers to a variable may modify its object or create an alias.
        dependencies = {
            i for i, cell in enumerate(cells) if (cell.bound | cell.referenced & variables) & needed
        }
        if dependencies <= selected:
            return sorted(selected)
        selected |= dependencies


def _has_side_effects(cell: CellNames) -> bool:
    is_opaque = "*" in cell.identifiers or not cell.is_plain_python
    return is_opaque or _match_any(SIDE_EFFECT, cell.identifiers)


def _match_any(pattern: re.Pattern[str], names: Iterable[str]) -> bool:
    return any(map(pattern.fullmatch, names))


def _iterate_global_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    is_class = table.get_type() == symtable.SymbolTableType.CLASS  # `x = x` there reads a global
    is_module = table.get_type() == symtable.SymbolTableType.MODULE
    yield from (s for s in table.get_symbols() if s.is_global() or is_class or is_module)
    for child in table.get_children():
        yield from _iterate_global_symbols(child)


def _iterate_identifiers(code: CodeType) -> Iterator[str]:
    """Yield the global names, attribute names and imported module names."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _iterate_identifiers(constant)
