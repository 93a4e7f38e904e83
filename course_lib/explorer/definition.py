"""What defines an explorer: a function that draws, and the controls that give its arguments."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .controls import Control
from .picture import Picture
from .student_function import StudentFunction


@dataclass(frozen=True)
class Question:
    """A prediction to make before the picture shows. choices maps each answer to a sentence."""

    text: str
    choices: Mapping[str, str]


@dataclass(eq=False)
class ExplorerDefinition:
    draw: Callable[..., Picture]
    controls: dict[str, Control]
    question: Question | None = None

    @cached_property
    def is_random(self) -> bool:
        """A function that takes a seed gets a "New sample" button, which increments it."""
        return "seed" in inspect.signature(self.draw).parameters

    @cached_property
    def takes_function(self) -> bool:
        return "yours" in inspect.signature(self.draw).parameters

    def create_state(self, **values: Any) -> dict[str, Any]:
        """Return the value of every control and the seed: those given, or else the initial one."""
        state = {name: control.start for name, control in self.controls.items()}
        if self.is_random:
            state["seed"] = 0
        if unknown := values.keys() - state.keys():
            raise ValueError(f"no control is named {min(unknown)}: there are {', '.join(state)}")
        return state | values

    def picture(self, yours: Any = None, **values: Any) -> Picture:
        """Return the Picture for these values of the controls, without displaying it."""
        state = self.create_state(**values)
        if self.takes_function:
            state["yours"] = yours if isinstance(yours, StudentFunction) else StudentFunction(yours)
        elif yours is not None:
            raise ValueError(f"{self.draw.__name__} cannot draw a function of yours")
        return self.draw(**state)
