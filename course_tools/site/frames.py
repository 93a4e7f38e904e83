"""Draw an explorer at every state that its web page offers."""

import hashlib
import importlib
import io
import json
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import course_lib as cl
from course_lib.checks.notebook import compute_digest
from course_lib.explorer import Explorer, Points
from course_lib.explorer.canvas import encode_image, quantize_image, render
from course_lib.explorer.protocol import Protocol, State

from .states import SAMPLE_COUNT, select_states

SCALE = 1.5
COLOUR_COUNT = 32


@dataclass(frozen=True)
class WebExplorer:
    """An explorer as a lesson shows it. resampled_steps has the indices of some of the presets.

    One that the lesson defines in its own cell is rebuilt by running cell_source.
    """

    module: str
    name: str
    start: dict[str, Any]
    presets: list[dict[str, Any]]
    has_gate: bool
    resampled_steps: list[int]
    cell_source: str

    def load(self) -> Explorer:
        if self.module != "__main__":
            return getattr(importlib.import_module(self.module), self.name)
        namespace: dict[str, Any] = {"np": np, "cl": cl}
        with redirect_stdout(io.StringIO()):
            exec(self.cell_source, namespace)
        return namespace[self.name]


def list_states(
    spec: dict[str, Any], resampled_steps: list[int], max_optional_count: int
) -> list[State]:
    """Return the initial state first. Anchors are grouped by their points and seed."""
    anchors: list[State] = [spec["start"], *(preset["state"] for preset in spec["presets"])]
    resampled = [anchors[1 + step] for step in resampled_steps]
    stop_counts = [len(control["labels"]) for control in spec["controls"]]
    is_random = spec["start"]["seed"] is not None
    states = []
    for seed, points in dict.fromkeys((a["seed"], json.dumps(a["points"])) for a in anchors):
        own, own_resampled = (
            [
                tuple(a["indices"])
                for a in group
                if (a["seed"], json.dumps(a["points"])) == (seed, points)
            ]
            for group in (anchors, resampled)
        )
        sample_count = SAMPLE_COUNT if is_random else 1
        for indices, sample in select_states(
            stop_counts, own, own_resampled, sample_count, max_optional_count
        ):
            number = None if seed is None else (seed + sample) % SAMPLE_COUNT
            states.append(State(indices=list(indices), seed=number, points=json.loads(points)))
    return states


def draw_frames(shown: WebExplorer, directory: Path, max_optional_count: int) -> dict[str, Any]:
    """Save the frames and a script that lists them. Return what the page itself needs.

    Each panel is a file of its own, named for its content, so one that a control leaves unchanged
    is stored once.
    """
    explorer = shown.load()
    protocol = Protocol(explorer)
    spec = protocol.describe_explorer(shown.start, shown.presets, shown.has_gate)
    spec.pop("points", None)  # moving them needs Python
    frames = []
    panel_indices: dict[str, int] = {}  # frames share most descriptions too
    for state in list_states(spec, shown.resampled_steps, max_optional_count):
        picture = explorer.picture(**protocol.decode_state(state))
        if any(isinstance(control, Points) for control in explorer.controls.values()):
            picture.panels[0].title = "The examples and the fits"  # in place of how to edit them
        image = render(picture, SCALE, narrow=True)
        frame: dict[str, Any] = {
            "state": state,
            "readout": picture.readout,
            "files": [],
            "panels": [],
        }
        for index, panel in enumerate(protocol.describe_frame(picture, SCALE, True)["panels"]):
            left, top, width, height = panel["crop"]
            frame["files"].append(
                _save_panel(image.crop((left, top, left + width, top + height)), directory)
            )
            panel |= {"image": index, "crop": [0, 0, width, height], "has_points": False}
            frame["panels"].append(panel_indices.setdefault(json.dumps(panel), len(panel_indices)))
        frames.append(frame)
    panels = list(map(json.loads, panel_indices))
    # A page opened from a file cannot fetch JSON, but it can load a script.
    index_file = f"{shown.name}-{compute_digest(frames, 12)}.js"
    content = json.dumps({"frames": frames, "panels": panels}, separators=(",", ":"))
    (directory / index_file).write_text(
        f"document.currentScript.content = {content};", encoding="utf-8"
    )
    first = frames[0] | {"panels": [panels[index] for index in frames[0]["panels"]]}
    return {"spec": spec | {"sample_count": SAMPLE_COUNT}, "index_file": index_file, "first": first}


def _save_panel(image: Image.Image, directory: Path) -> str:
    name = hashlib.sha1(image.tobytes()).hexdigest()[:12] + ".webp"
    if not (path := directory / name).exists():
        reduced = quantize_image(image, COLOUR_COUNT)
        path.write_bytes(encode_image(reduced, "webp", lossless=True, method=1))
    return name
