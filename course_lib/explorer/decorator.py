"""The @explorer decorator, and the object that it returns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from .controls import Control, Points
from .definition import ExplorerDefinition, Question
from .picture import Picture
lazy from .outputs import Outputs
lazy from .player import Player


class Explorer(ExplorerDefinition):
    _player: Player | None = None  # the one last shown
    _choice: int | None = None

    def show(
        self,
        yours: Any = None,
        presets: Sequence[Mapping[str, Any]] = (),
        ask: bool = True,
        **values: Any,
    ) -> None:
        """Display the explorer in a notebook.

        Parameters
        ----------
        yours : function, optional
            Its result is drawn over the reference, in an explorer that accepts one.
        presets : list of dict
            Each becomes a numbered button that sets these controls, and resets the others.
        ask : bool
            Whether the explorer's question, if it has one, comes before the picture.
        **values
            The initial values of the controls.
        """
        player = Player(self, self.create_state(**values), yours, presets, ask)
        player.choice = self._choice  # a prediction is asked for once, however often a cell runs
        player.observe(lambda change: setattr(self, "_choice", change["new"]), "choice")
        self._player = player
        origin = {"module": self.draw.__module__, "name": self.draw.__name__, "start": player.state}
        outputs = Outputs(
            player, player.render_still(), explorer=origin | {"presets": presets, "ask": ask}
        )
        player.observe(lambda _: outputs.update(player.render_still()), "idle_state")

    @property
    def data(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The points on screen: x and y, or X of shape (N, 2) and the class of each row."""
        state = self._player.state if self._player else self.create_state()
        for name, control in self.controls.items():
            if isinstance(control, Points):
                return control.to_arrays(control.find_stop(state[name]))
        raise AttributeError(f"{self.draw.__name__} has no points to edit, so it has no data")


def explorer(
    question: Question | None = None, /, **controls: Control
) -> Callable[[Callable[..., Picture]], Explorer]:
    """Turn a function that returns a Picture into an explorer.

    Parameters
    ----------
    question : Question, optional
        The picture shows once the student has answered or skipped it.
    **controls : Slider, Choice or Points
        Each gives the function's argument of the same name. `seed` and `yours` need none.

    Returns
    -------
    decorator
        Its result has .show(**values) and .picture(**values).
    """
    return lambda draw: Explorer(draw, controls, question)
