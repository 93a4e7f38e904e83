"""Evaluate an answer, and convert its result to a JSON value."""

import numbers
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

lazy import numpy as np

from ..errors import describe_error
from .restrictions import ForbiddenLibraryError, forbid_libraries

MAX_ARRAY_SIZE = 100_000
MAX_NESTING_DEPTH = 8
MAX_FORMATTED_ITEMS = 12

type JsonValue = None | int | float | str | list[Any]  # msgspec cannot decode a recursive alias
type Argument = JsonValue | dict[str, str]  # a function is {"function": its source}
# The arguments of one call, by name. None means that the answer is a value, not a function.
type Case = dict[str, Argument] | None


@dataclass(frozen=True)
class Outcome:
    """The result of an answer on one case: a value, or the description of an error."""

    value: JsonValue = None
    error: str = ""

    @property
    def is_blank(self) -> bool:
        """A starter returns nothing or `...`, and a skeleton may return several of them."""
        values = self.value if isinstance(self.value, list) and self.value else [self.value]
        return not self.error and all(value is None for value in values)


def to_json_value(value: Any, depth: int = 0) -> JsonValue:
    """Convert to numbers, strings, None and lists of them. Other objects become a description."""
    if value is None or value is ...:
        return None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, complex) and value.imag == 0:  # as np.roots and np.linalg.eig may return
        return float(value.real)
    if isinstance(value, list | tuple | range | map) and depth < MAX_NESTING_DEPTH:
        return [to_json_value(item, depth + 1) for item in value]
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.size > MAX_ARRAY_SIZE:
            return f"an array of shape {array.shape}"
        return to_json_value(array.tolist(), depth)
    return f"a {type(value).__name__}"


def evaluate_answer(
    answer: Any,
    cases: Iterable[Case],
    describe: Callable[[BaseException], str] = describe_error,
    forbidden: Collection[str] = (),
) -> list[Outcome]:
    """Return the outcome of answer on each case. describe converts an exception to text."""
    outcomes = []
    for case in cases:
        try:
            with forbid_libraries(forbidden):
                value = to_json_value(_call_answer(answer, case))
            outcomes.append(Outcome(value))
        except ForbiddenLibraryError as error:
            outcomes.append(Outcome(error=str(error)))
        except (Exception, SystemExit) as error:
            outcomes.append(Outcome(error=describe(error)))
    return outcomes


def _call_answer(answer: Any, case: Case) -> Any:
    if case is None:
        return answer
    with np.errstate(all="ignore"):
        return answer(*map(_convert_argument, case.values()))


def _convert_argument(value: Argument) -> Any:
    if isinstance(value, dict):
        return eval(value["function"], {"np": np})
    return np.array(value) if isinstance(value, list) else value


def format_value(value: Argument) -> str:
    """Format value briefly, with enough digits to repeat a calculation."""
    if isinstance(value, dict):
        return value["function"]
    if isinstance(value, list):
        items = [format_value(item) for item in value[:MAX_FORMATTED_ITEMS]]
        if len(value) > MAX_FORMATTED_ITEMS:
            items.append(f"... {len(value)} in all")
        return "[" + ", ".join(items)[:600] + "]"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:200]
