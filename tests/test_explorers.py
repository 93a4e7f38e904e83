"""Every explorer in course_lib.figures, driven through its real controls."""

import itertools
import json
import re

import numpy as np
import pytest

from course_lib.explorer import Drag, Slider
from course_lib.explorer.canvas import render
from course_lib.explorer.layout import Layout
from course_lib.explorer.player import Player
from tests.support import draw_full_figure, find_explorers, request_frame

EXPLORERS = find_explorers()


@pytest.fixture(scope="module", params=EXPLORERS)
def explorer(request):
    """An explorer's tests run together, while its backgrounds and simulations are still kept."""
    return EXPLORERS[request.param]


def get_extreme_values(control):
    return (control.stops[0], control.stops[-1]) if isinstance(control, Slider) else control.stops


def test_every_extreme_state_draws_and_has_a_valid_readout(explorer):
    player = Player(explorer, explorer.create_state())
    for stops in itertools.product(*map(get_extreme_values, explorer.controls.values())):
        frame, _ = request_frame(player, "move", **dict(zip(explorer.controls, stops, strict=True)))
        assert 1 <= len(frame["readout"].splitlines()) <= 2
        assert not re.search(r"\b(nan|inf)\b|np\.|(?<![\d.])-0\.0+\b", frame["readout"])
        json.dumps(frame, allow_nan=False)


def test_every_stop_changes_the_picture_and_no_slider_moves_the_axes(explorer):
    start = explorer.picture()
    for name, control in explorer.controls.items():
        pictures = [explorer.picture(**{name: stop}) for stop in control.stops]
        if isinstance(control, Slider):
            for picture in pictures:
                assert [(p.x, p.y, p.title) for p in picture.panels] == [
                    (p.x, p.y, p.title) for p in start.panels
                ]
        frames = {render(picture).tobytes() for picture in pictures}
        assert len(frames) == len(pictures), f"two stops of {name} draw the same picture"


def test_the_seed_alone_determines_the_sample(explorer):
    before = render(explorer.picture()).tobytes()
    if explorer.is_random:
        assert render(explorer.picture(seed=1)).tobytes() != before
    explorer.picture(**{name: control.stops[-1] for name, control in explorer.controls.items()})
    assert render(explorer.picture()).tobytes() == before


def test_each_handle_is_where_matplotlib_draws_its_coordinates(explorer):
    player = Player(explorer, explorer.create_state())
    figure = draw_full_figure(player.picture)
    for panel, described, ax in zip(
        player.picture.panels, player.first_frame["panels"], figure.axes, strict=True
    ):
        left, top, width, height = np.divide(described["crop"], 2)
        corner = np.array([left, figure.bbox.height - top - height])
        axes_corner, axes_size = np.reshape(described["axes"], (2, 2)) * [width, height]
        for handle, described_handle in zip(panel.handles, described["handles"], strict=True):
            coordinates = [
                d.to_coordinate(player.state[d.control]) if isinstance(d, Drag) else d
                for d in handle
            ]
            indices = player.spec["start"]["indices"]
            fractions = [
                d["positions"][0 if d["control"] is None else indices[d["control"]]]
                for d in described_handle
            ]
            assert min(fractions) >= 0 and max(fractions) <= 1
            position = corner + axes_corner + axes_size * fractions
            assert position == pytest.approx(ax.transData.transform(coordinates), abs=0.5)


def test_at_least_twelve_explorers_have_handles():
    pictures = [explorer.picture() for explorer in EXPLORERS.values()]
    assert sum(any(panel.handles for panel in picture.panels) for picture in pictures) >= 12


def test_a_blitted_frame_equals_a_full_redraw(explorer):
    render(explorer.picture(**{name: c.stops[0] for name, c in explorer.controls.items()}))
    picture = explorer.picture()
    redrawn = np.asarray(draw_full_figure(picture).canvas.buffer_rgba())[..., :3]
    assert np.array_equal(np.asarray(render(picture)), redrawn)


def test_half_resolution_frame_matches_full_resolution_and_has_no_stale_pixels(explorer):
    picture = explorer.picture()
    full_resolution, half_resolution = render(picture, 2), render(picture, 2, halved=True)
    assert (
        np.abs(np.asarray(full_resolution.reduce(2), dtype=int) - half_resolution).mean() < 1.5
    )  # of 255
    extremes = {name: c.stops[-1] for name, c in explorer.controls.items() if isinstance(c, Slider)}
    render(explorer.picture(**extremes), 2, halved=True)
    assert render(picture, 2, halved=True) == half_resolution
    assert render(picture, 2) == full_resolution


def test_no_title_label_or_legend_is_clipped(explorer):
    states = [{}] + [
        {name: stop}
        for name, control in explorer.controls.items()
        if not isinstance(control, Slider)
        for stop in control.stops
    ]
    pictures = {
        Layout.from_panels(picture.panels): picture
        for picture in (explorer.picture(**s) for s in states)
    }
    for layout, picture in pictures.items():
        figure = draw_full_figure(picture)
        legends = iter(figure.legends)
        for i, (cell, ax) in enumerate(zip(layout.cells, figure.axes, strict=True)):
            left = i % layout.columns * layout.cell_width
            for part in [ax, *([next(legends)] if cell.legend else [])]:
                box = part.get_tightbbox()
                assert left <= box.x0 and box.x1 <= left + layout.cell_width, cell.title
                assert box.y0 >= 0 and box.y1 <= layout.size[1], cell.title


def test_labels_fit_beside_their_controls(explorer):
    assert max(len(control.label) for control in explorer.controls.values()) <= 20
