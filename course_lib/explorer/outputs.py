"""A cell's three outputs: a still, its text, and the live widget.

While the widget is live, an empty widget is displayed in place of each of the first two. They are
what nbval compares, and what a reader sees once the views are removed.
"""

import base64
import os
from dataclasses import dataclass
from typing import Any

import ipywidgets
from IPython.display import DisplayHandle, display

from ..saved_outputs import KERNEL_PID_KEY, WIDGET_VIEW
from .layout import Layout
from .picture import Picture


@dataclass(frozen=True)
class Still:
    """image is picture as a PNG. Both are None if there is only text."""

    text: str
    picture: Picture | None = None
    image: bytes | None = None


class Outputs:
    """Creating this displays the outputs. metadata are stored with the still."""

    def __init__(self, widget: ipywidgets.Widget, still: Still, **metadata: Any) -> None:
        self._metadata = metadata
        self._placeholder = _create_view(ipywidgets.Box(_dom_classes=["workbook-still"]))
        self._image_handle = DisplayHandle()
        self._text_handle = DisplayHandle()
        self._publish(still, is_update=False)
        display(_create_view(widget), raw=True, metadata={KERNEL_PID_KEY: os.getpid()})

    def update(self, still: Still) -> None:
        """Replace the still, so that the notebook is saved and exported as it looks."""
        self._publish(still, is_update=True)

    def _publish(self, still: Still, is_update: bool) -> None:
        data = dict(self._placeholder)
        metadata = dict(self._metadata)
        if still.picture and still.image:
            data["text/plain"] = still.picture.summary
            data["image/png"] = base64.b64encode(still.image).decode()
            width, _ = Layout.from_panels(still.picture.panels).size
            metadata["image/png"] = {"width": width, "alt": still.picture.alt_text}
        options = {"raw": True, "update": is_update}
        self._image_handle.display(data, metadata=metadata, **options)
        self._text_handle.display(self._placeholder | {"text/plain": still.text}, **options)


def _create_view(widget: ipywidgets.Widget) -> dict[str, Any]:
    return {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
