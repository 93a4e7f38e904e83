"""The JSON that player.js reads: the spec of an explorer, its states, and its frames."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypedDict

from .controls import MAX_POINT_COUNT, Control, Points, Slider
from .definition import ExplorerDefinition
from .layout import Layout
from .panel import Axis, Drag
from .picture import Picture

POSITION_DIGITS = 4


class State(TypedDict):
    """indices has a stop for each slider and choice. points are in fractions of the axes."""

    indices: list[int]
    seed: int | None
    points: list[list[float]]


class Protocol:
    """Converts between one explorer's Python values and the player's JSON."""

    def __init__(self, explorer: ExplorerDefinition) -> None:
        self._explorer = explorer
        self._points = {n: c for n, c in explorer.controls.items() if isinstance(c, Points)}
        self._controls = {n: c for n, c in explorer.controls.items() if n not in self._points}

    def encode_state(self, values: Mapping[str, Any]) -> State:
        indices = [c.stops.index(c.find_stop(values[name])) for name, c in self._controls.items()]
        points = [
            [control.x.to_fraction(x), control.y.to_fraction(y), label]
            for name, control in self._points.items()
            for x, y, label in control.find_stop(values[name])
        ]
        seed = int(values["seed"]) if self._explorer.is_random else None
        return State(indices=indices, seed=seed, points=points)

    def decode_state(self, state: State) -> dict[str, Any]:
        pairs = zip(self._controls.items(), state["indices"], strict=True)
        values = {name: control.stops[index] for (name, control), index in pairs}
        for name, control in self._points.items():
            values[name] = control.find_stop(
                (control.x.to_coordinate(x), control.y.to_coordinate(y), label)
                for x, y, label in state["points"]
            )
        if self._explorer.is_random:
            values["seed"] = state["seed"]
        return values

    def describe_explorer(
        self, start: Mapping[str, Any], presets: Sequence[Mapping[str, Any]], has_gate: bool = True
    ) -> dict[str, Any]:
        spec: dict[str, Any] = {
            "controls": [_describe_control(*item) for item in self._controls.items()],
            "start": self.encode_state(start),
            "presets": [self._describe_preset({**start, **preset}) for preset in presets],
        }
        if has_gate and (question := self._explorer.question):
            spec["question"] = {"text": question.text, "choices": list(question.choices.items())}
        for control in self._points.values():
            spec["points"] = {"classes": list(control.classes), "max_count": MAX_POINT_COUNT}
        return spec

    def describe_frame(
        self, picture: Picture, scale: float, narrow: bool = False
    ) -> dict[str, Any]:
        """crop is a panel's rectangle in the image, in pixels. axes are in fractions of that."""
        layout = Layout.from_panels(picture.panels, narrow)
        width, height = layout.cell_width, layout.cell_height
        panels = []
        for index, (panel, cell) in enumerate(zip(picture.panels, layout.cells, strict=True)):
            row, column = divmod(index, layout.columns)
            box = zip(layout.compute_axes_box(cell), [width, height, width, height], strict=True)
            description = {
                "summary": panel.summary,
                "image": 0,
                "crop": [int(scale * n) for n in (column * width, row * height, width, height)],
                "axes": [round(length / total, POSITION_DIGITS) for length, total in box],
                "has_points": bool(self._points) and index == 0,
                "handles": [
                    [self._describe_drag(x, panel.x), self._describe_drag(y, panel.y)]
                    for x, y in panel.handles
                ],
            }
            panels.append(description)
        return {"panels": panels, "readout": picture.readout, "feedback": picture.feedback}

    def _describe_preset(self, values: dict[str, Any]) -> dict[str, Any]:
        state = self.encode_state(self._explorer.create_state(**values))
        settings = [f"{c.label} = {c.format_stop(values[n])}" for n, c in self._controls.items()]
        return {"state": state, "title": ", ".join(settings)}

    def _describe_drag(self, drag: Drag | float, axis: Axis) -> dict[str, Any]:
        """positions has a fraction of the axis for each stop of the control, or one if fixed."""
        control_index = None
        if isinstance(drag, Drag):
            control_index = list(self._controls).index(drag.control)
            coordinates = list(map(drag.to_coordinate, self._controls[drag.control].stops))
        else:
            coordinates = [drag]
        positions = [round(axis.to_fraction(value), POSITION_DIGITS) for value in coordinates]
        return {"control": control_index, "positions": positions}


def _describe_control(name: str, control: Control) -> dict[str, Any]:
    is_numeric = all(isinstance(stop, Real) and math.isfinite(stop) for stop in control.stops)
    return {
        "kind": "slider" if isinstance(control, Slider) else "choice",
        "label": control.label,
        "labels": list(map(control.format_stop, control.stops)),
        "values": list(map(float, control.stops)) if is_numeric else None,
        "is_playable": isinstance(control, Slider) and (control.playable or name == "N"),
    }
