"""The kernel's side of the player, without a browser."""

import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest
from IPython.core.events import EventManager, available_events
from matplotlib import _pylab_helpers
from matplotlib.figure import Figure

from course_lib.explorer import (
    Axis,
    Panel,
    Picture,
    Slider,
    decades,
    explorer,
    steps,
    student_function,
    style,
)
from course_lib.explorer.canvas import render
from course_lib.explorer.layout import Layout
from course_lib.explorer.player import CellMonitor, Player
from course_lib.explorer.protocol import Protocol
from course_lib.figures.editable_data import edit_classes, edit_regression
from course_lib.figures.regression import by_hand, polynomial
from tests.support import get_drawn_data, request_frame

UNIT_AXIS = Axis("", 0, 1)


@explorer(height=Slider("height", [0, 0.5, 2, "missing"], start=0.5))
def draw_point(height):
    panel = Panel("A dot for $1 or $2", UNIT_AXIS, UNIT_AXIS)
    panel.points(0.5, np.nan if height == "missing" else height, style.FIT)
    return Picture([panel], f"<b>{height}</b>")


def create_player(explorer=draw_point, **options):
    return Player(explorer, explorer.create_state(), **options)


def test_each_player_has_its_own_state_and_opens_no_pyplot_figure():
    first, second = create_player(), create_player()
    request_frame(first, height=0)
    assert (first.picture.readout, second.picture.readout) == ("<b>0</b>", "<b>0.5</b>")
    assert not _pylab_helpers.Gcf.figs


def test_a_prefetch_changes_no_state_and_only_an_idle_frame_is_sharp():
    player = create_player()
    frame, image = request_frame(player, "prefetch", height=0)
    assert (frame["readout"], image.width, player.state) == ("<b>0</b>", 640, {"height": 0.5})
    frame, image = request_frame(player, "idle", height=0)
    assert (frame["is_sharp"], image.width, image.format) == (True, 1280, "PNG")
    assert player.idle_state["indices"] == [0]
    assert player.render_still().text == "<b>0</b>"


@pytest.mark.parametrize(
    ("width", "is_narrow", "expected"),
    [(300, True, 840), (1800, False, 1920), (99_999, False, 2560)],
)
def test_a_sharp_frame_has_enough_pixels_up_to_a_limit(width, is_narrow, expected):
    player = create_player()
    request = {
        "purpose": "idle",
        "state": player.idle_state,
        "width": width,
        "is_narrow": is_narrow,
    }
    frame, _ = player.handle_request(request)
    assert frame["panels"][0]["crop"][2] == expected


def test_an_error_in_drawing_replaces_the_picture_with_a_sentence():
    state = {"indices": [3], "seed": None, "points": []}
    frame, images = create_player().handle_request({"purpose": "move", "state": state})
    assert "could not be drawn" in frame["readout"] and "NaN" in frame["readout"]
    assert not images and not frame["panels"]


def test_prefetching_is_declined_while_a_cell_runs_and_resumed_after_it(monkeypatch):
    shell = SimpleNamespace(events=EventManager(None, available_events))
    monkeypatch.setattr("course_lib.explorer.player._get_cell_monitor", lambda: CellMonitor(shell))
    player, messages = create_player(), []
    player.send = messages.append
    prefetch = {"purpose": "prefetch", "state": player.idle_state}
    assert player.handle_request(prefetch) == (None, [])
    assert request_frame(player, "move", height=0)
    shell.events.trigger("post_run_cell", None)
    assert messages == [{"is_idle": True}] and player.handle_request(prefetch)[0]
    shell.events.trigger("pre_run_cell", None)
    assert player.handle_request(prefetch) == (None, [])


def test_a_gate_can_be_omitted():
    assert "question" in create_player(polynomial).spec
    assert "question" not in create_player(polynomial, has_gate=False).spec


def test_a_preset_resets_the_controls_that_it_omits():
    (preset,) = create_player(polynomial, presets=[{"N": 17}]).spec["presets"]
    assert preset["state"]["indices"] == [1, 2, 3]
    assert preset["title"] == "order k = 1, points N = 17, noise σ = 0.3"
    with pytest.raises(ValueError, match="no stop at 18"):
        create_player(polynomial, presets=[{"N": 18}])
    with pytest.raises(ValueError, match="no control is named n"):
        create_player(polynomial, presets=[{"n": 17}])


def solve_least_squares(D, y):
    return np.linalg.lstsq(D, y)[0]


def overwrite_arguments(D, y):
    y[:] = 0
    return y[:2]


@pytest.mark.parametrize(
    ("function", "phrase", "is_drawn"),
    [
        (solve_least_squares, "agrees", True),
        (lambda D, y: solve_least_squares(D, y)[:, None], "agrees", True),
        (
            lambda D, y: solve_least_squares(D, y) + 1,
            "differs from the reference here, by up to 1.",
            True,
        ),
        (lambda D, y: [1e300, 1e300], "differs", True),
        (overwrite_arguments, "differs", True),
        (lambda D, y: None, "returns nothing yet", False),
        (..., "returns nothing yet", False),
        (lambda D, y: 1 / 0, "raised ZeroDivisionError", False),
        (lambda D, y: exit(), "raised SystemExit", False),
        (lambda D: 0, "raised TypeError", False),
        (lambda D, y: y, "shape (9,), not (2,)", False),
        (lambda D, y: "slope", "not made of numbers", False),
        (lambda D, y: np.log([-1, 1]), "NaN", False),
    ],
)
def test_a_students_function_gets_a_sentence_and_never_changes_the_reference(
    function, phrase, is_drawn
):
    picture = polynomial.picture(function)
    assert phrase in picture.feedback
    assert any(mark.label == "yours" for mark in picture.panels[0].marks) == is_drawn
    assert picture.readout == polynomial.picture().readout
    assert render(picture)


def test_a_right_function_is_drawn_on_the_reference():
    panel = polynomial.picture(solve_least_squares, order=4).panels[0]
    assert get_drawn_data(panel, "yours")[1] == pytest.approx(get_drawn_data(panel, "fit h")[1])


def test_an_endless_function_is_stopped_and_not_called_again(monkeypatch):
    monkeypatch.setattr(student_function, "TIMEOUT_SECONDS", 0.2)
    threads = []

    def loop_forever(D, y):
        threads.append(threading.current_thread())
        while True:
            time.sleep(0.01)

    frame, _ = request_frame(create_player(polynomial, yours=loop_forever), order=2)
    assert "endless loop" in frame["feedback"] and frame["readout"].startswith("Order 2")
    (thread,) = threads
    thread.join(30)
    assert not thread.is_alive()


def test_data_has_the_points_on_screen(monkeypatch):
    monkeypatch.setattr(edit_classes, "_player", create_player(edit_classes))
    request_frame(edit_classes._player, points=[(1, 2, 0), (-3, 0.5, 1)])
    X, y = edit_classes.data
    assert pytest.approx(np.array([[1, 2], [-3, 0.5]])) == X and y.tolist() == [0, 1]
    assert [values.shape for values in edit_regression.data] == [(8,), (8,)]


@pytest.mark.parametrize("explorer", [edit_regression, edit_classes])
@pytest.mark.parametrize("count", [0, 1, 2, 4, 200])
@pytest.mark.parametrize("spread", [0, 1e-9, 1])
def test_any_points_can_be_drawn(explorer, count, spread):
    coordinates = spread * np.random.default_rng(count).uniform(-1, 1, (count, 2))
    points = np.c_[coordinates, np.arange(count) % 2]
    frame, _ = request_frame(create_player(explorer), "move", points=points)
    assert "nan" not in frame["readout"]


@pytest.mark.parametrize(
    ("name", "signature"), [("a é.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_a_picture_is_saved_in_the_format_of_its_suffix(tmp_path, name, signature):
    polynomial.picture().save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(signature)


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(ValueError, match="must end in .png, .svg or .pdf"):
        polynomial.picture().save(tmp_path / "lesson.ipynb")


def test_a_point_beyond_the_axes_is_marked_on_their_edge():
    pixels = np.asarray(render(draw_point.picture(height=2)), dtype=int)
    rows, _ = np.nonzero(pixels[..., 2] - pixels[..., 0] > 80)
    assert rows.size and rows.max() < 40


def test_stops():
    assert steps(-0.2, 0.1, 0.1) == [-0.2, -0.1, 0, 0.1]
    assert [Slider.format_stop(s) for s in decades(-5, -4, zero=True)] == [
        "0",
        "10⁻⁵",
        "3×10⁻⁵",
        "0.0001",
    ]
    with pytest.raises(ValueError, match="no stop at 5"):
        Slider("N", [1, 2], start=5)
    with pytest.raises(ValueError, match="no control is named width"):
        draw_point.picture(width=1)


def test_the_axes_for_handles_are_where_matplotlib_draws_them():
    picture = by_hand.picture()
    axes = Layout.from_panels(picture.panels).build(Figure())[0]
    x, y, width, height = axes.get_position().bounds
    panel, _ = Protocol(by_hand).describe_frame(picture, 1)["panels"]
    assert panel["axes"] == pytest.approx([2 * x, y, 2 * width, height], abs=1e-3)
