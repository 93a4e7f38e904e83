"""The kernel's side of the player: a widget that answers each request with a frame."""

import math
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from ..errors import describe_error
from .canvas import SHARP_SCALE, render_quick_frame, render_sharp_frame
from .definition import ExplorerDefinition
from .layout import Layout, render_file
from .outputs import Still
from .picture import Picture
from .protocol import Protocol
from .student_function import StudentFunction

DIRECTORY = Path(__file__).parent
SCRIPT = (DIRECTORY / "player.js").read_text(encoding="utf-8")
STYLE_SHEET = (DIRECTORY / "player.css").read_text(encoding="utf-8")
MAX_SCALE = 4

type Reply = tuple[dict[str, Any] | None, list[bytes]]


class Purpose(StrEnum):
    MOVE = auto()
    PREFETCH = auto()
    IDLE = auto()  # the controls are at rest, so the frame is sharp
    SAVE = auto()


class Player(anywidget.AnyWidget):
    """The browser owns the state. state and picture are the last that it asked to display."""

    _esm = SCRIPT
    _css = STYLE_SHEET
    spec = traitlets.Dict().tag(sync=True)
    first_frame = traitlets.Dict().tag(sync=True)
    first_image = traitlets.Bytes().tag(sync=True)
    # These two restore a view after the tab is reloaded.
    idle_state = traitlets.Any().tag(sync=True)
    choice = traitlets.Int(None, allow_none=True).tag(sync=True)

    def __init__(
        self,
        explorer: ExplorerDefinition,
        start: dict[str, Any],
        yours: Any = None,
        presets: Sequence[Mapping[str, Any]] = (),
        has_gate: bool = True,
    ) -> None:
        self.explorer = explorer
        self.protocol = Protocol(explorer)
        spec = self.protocol.describe_explorer(start, presets, has_gate)
        self._yours = None if yours is None else StudentFunction(yours)
        self.state = self.protocol.decode_state(spec["start"])
        self.picture = explorer.picture(self._yours, **self.state)
        self._sharp_image: bytes | None = render_sharp_frame(self.picture)
        frame = self.protocol.describe_frame(self.picture, SHARP_SCALE) | {"is_sharp": True}
        super().__init__(
            spec=spec, first_frame=frame, first_image=self._sharp_image, idle_state=spec["start"]
        )
        self._cell_monitor = _get_cell_monitor()
        self.on_msg(self._handle_message)

    def render_still(self) -> Still:
        text = f"{self.picture.readout}\n{self.picture.feedback}".rstrip()
        return Still(text, self.picture, self._sharp_image or render_sharp_frame(self.picture))

    def handle_request(self, request: Mapping[str, Any]) -> Reply:
        """Return a frame and its image. While a cell runs, a prefetch gets None."""
        purpose = Purpose(request["purpose"])
        if purpose == Purpose.PREFETCH and self._cell_monitor.defer(self):
            return None, []
        try:
            return self._draw_reply(purpose, request)
        except Exception as error:  # ipywidgets would only log it, and leave a stale picture
            readout = f"This setting could not be drawn. {describe_error(error)}"
            return {"panels": [], "readout": readout, "is_sharp": True}, []

    def _draw_reply(self, purpose: Purpose, request: Mapping[str, Any]) -> Reply:
        state = self.protocol.decode_state(request["state"])
        picture = self.explorer.picture(self._yours, **state)
        if purpose == Purpose.SAVE:
            file_name = f"{self.explorer.draw.__name__}.png"
            return {"file_name": file_name}, [render_file(picture.panels, "png")]
        if purpose != Purpose.PREFETCH:
            self.state = state
            self.picture = picture
            self._sharp_image = None
        narrow = request.get("is_narrow", False)
        if purpose != Purpose.IDLE:
            frame = self.protocol.describe_frame(picture, SHARP_SCALE / 2, narrow)
            return frame, [render_quick_frame(picture, narrow)]
        scale = _choose_scale(picture, request.get("width", 0), narrow)
        image = render_sharp_frame(picture, scale, narrow)
        if scale == SHARP_SCALE and not narrow:
            self._sharp_image = image
        self.idle_state = request["state"]
        return self.protocol.describe_frame(picture, scale, narrow) | {"is_sharp": True}, [image]

    def _handle_message(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        content, buffers = self.handle_request(request)
        self.send({"id": request["id"], "content": content}, buffers)


def _choose_scale(picture: Picture, panel_width: float, narrow: bool) -> int:
    """Return enough pixels for a panel that is panel_width device pixels wide."""
    scale = math.ceil(panel_width / Layout.from_panels(picture.panels, narrow).cell_width)
    return min(max(scale, SHARP_SCALE), MAX_SCALE)


class CellMonitor:
    """JupyterLab sends requests on a thread of their own, where they would slow a running cell."""

    def __init__(self, shell: Any) -> None:
        self._is_running = shell is not None  # the first player is created by a cell
        self._deferred: set[Player] = set()
        if shell:
            shell.events.register("pre_run_cell", self._handle_start)
            shell.events.register("post_run_cell", self._handle_finish)

    def defer(self, player: Player) -> bool:
        """Return whether a cell is running. If so, player is notified when it has finished."""
        if self._is_running:
            self._deferred.add(player)
        return self._is_running

    def _handle_start(self, _info: object) -> None:
        self._is_running = True

    def _handle_finish(self, _result: object) -> None:
        self._is_running = False
        while self._deferred:
            self._deferred.pop().send({"is_idle": True})


@cache
def _get_cell_monitor() -> CellMonitor:
    return CellMonitor(get_ipython())
