"""Call a student's function for an explorer, so that no fault in it can break the picture."""

import copy
import ctypes
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.validation import Array
from ..errors import describe_error

TIMEOUT_SECONDS = 1.0
TOLERANCE = 1e-4
BLANK_FEEDBACK = "Your function returns nothing yet. Write it, run its cell, then run this one."
TIMEOUT_FEEDBACK = (
    f"Your function ran for over {TIMEOUT_SECONDS:g} s, so it is not drawn. Look for an endless "
    "loop, then run its cell and this one again."
)


@dataclass(frozen=True)
class Attempt:
    """value has the shapes of the expected one, or is None if there is nothing to draw."""

    value: Any = None
    feedback: str = ""


class StudentFunction:
    """What an explorer receives as its argument `yours`. function is None if show got none."""

    def __init__(self, function: Any = None) -> None:
        self._function = function
        self._has_timed_out = False

    def evaluate(self, *arguments: Any, expected: Any, tolerance: float = TOLERANCE) -> Attempt:
        """Compare the result with expected: an array, or a tuple of them. tolerance is relative."""
        if self._function is None:
            return Attempt()
        result = self._call(arguments) if callable(self._function) else None
        if self._has_timed_out:
            return Attempt(feedback=TIMEOUT_FEEDBACK)
        if isinstance(result, BaseException):
            return Attempt(feedback=f"Your function raised {describe_error(result)}")
        if result is None or result is ...:
            return Attempt(feedback=BLANK_FEEDBACK)
        references = list(map(np.asarray, expected if isinstance(expected, tuple) else [expected]))
        try:
            values = _convert_results(
                result if isinstance(expected, tuple) else [result], references
            )
        except ValueError as error:
            return Attempt(feedback=f"Your function is not drawn: {error}")
        value = tuple(values) if isinstance(expected, tuple) else values[0]
        return Attempt(value, _describe_difference(values, references, tolerance))

    def _call(self, arguments: tuple[Any, ...]) -> Any:
        """Return the result or the exception. After one timeout, call the function no more."""
        results: list[Any] = []

        def run() -> None:
            try:
                with np.errstate(all="ignore"):
                    results.append(self._function(*copy.deepcopy(arguments)))
            except BaseException as error:
                results.append(error)

        if not self._has_timed_out:
            thread = threading.Thread(target=run, daemon=True)
            thread.start()
            thread.join(TIMEOUT_SECONDS)
            if thread.is_alive():
                self._has_timed_out = True
                thread_id = ctypes.c_ulong(thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(SystemExit))
        return results[0] if results else None


def _convert_results(results: Any, references: list[Array]) -> list[Array]:
    try:
        values = [np.asarray(result, dtype=float) for result in results]
    except TypeError, ValueError, OverflowError:
        raise ValueError("its result is not made of numbers in the expected form.") from None
    if len(values) != len(references):
        raise ValueError(f"it returns {len(values)} values, not {len(references)}.")
    for value, reference in zip(values, references, strict=True):
        if value.squeeze().shape != reference.squeeze().shape:
            raise ValueError(f"its result has shape {value.shape}, not {reference.shape}.")
        if not (np.isfinite(value) | (value == reference.reshape(value.shape))).all():
            raise ValueError("its result contains NaN or infinity.")
    return [value.reshape(r.shape) for value, r in zip(values, references, strict=True)]


def _describe_difference(values: list[Array], references: list[Array], tolerance: float) -> str:
    for value, reference in zip(values, references, strict=True):
        differs = value != reference  # equal infinities cannot be subtracted
        difference = np.abs(value[differs] - reference[differs]).max(initial=0)
        if difference > tolerance * np.abs(reference[np.isfinite(reference)]).max(initial=1e-8):
            return f"Your function differs from the reference here, by up to {difference:.3g}."
    return "Your function agrees with the reference here."
