"""What the opening tour says of its explorers, checked on what they draw."""

import re

import numpy as np
from pytest import approx

from course_lib.checks.notebook import read_notebook
from course_lib.explorer.player import SCRIPT
from course_lib.figures import start_here as explore
from course_tools.paths import find_lesson
from tests.support import estimate_proportion, get_drawn_data, read_prose


def compute_true_rmse(**state):
    x, fitted = get_drawn_data(explore.first_fit.picture(**state).panels[0], "fitted curve")
    return np.sqrt(np.mean((fitted - np.sin(np.pi * x)) ** 2))


def test_the_first_curve_is_the_least_squares_fit_and_the_readout_gives_its_errors():
    picture = explore.first_fit.picture(order=4)
    (x,), (y,) = get_drawn_data(picture.panels[0], "noisy data")
    grid, fitted = get_drawn_data(picture.panels[0], "fitted curve")
    fit = np.polynomial.Polynomial.fit(x, y, 4)
    assert fitted == approx(fit(grid))
    from_data, from_truth = np.std(y - fit(x)), compute_true_rmse(order=4)
    assert f"{from_data:.2f} against the data, and {from_truth:.2f} against" in picture.readout


def test_highest_order_interpolates_but_an_intermediate_order_has_least_true_error():
    errors = np.array([[compute_true_rmse(order=k, seed=s) for k in range(13)] for s in range(40)])
    assert "0.00 against the data" in explore.first_fit.picture(order=12).readout
    assert estimate_proportion(lambda seed: 3 <= errors[seed].argmin() <= 6) > 0.75
    assert estimate_proportion(lambda seed: errors[seed, 12] > 2 * errors[seed, 3]) > 0.75
    assert compute_true_rmse(order=12, sigma=0) < 1e-4


def test_the_average_roll_settles_at_the_expectation():
    def compute_distance(N, seed):
        return abs(
            get_drawn_data(explore.long_run.picture(N=N, seed=seed).panels[1], "average")[1] - 3.5
        )

    assert estimate_proportion(lambda seed: compute_distance(10, seed)[0, -1] > 0.29, 100) > 0.5
    assert estimate_proportion(lambda seed: compute_distance(10_000, seed)[0, -1] < 0.05) > 0.95
    proportions = get_drawn_data(explore.long_run.picture(N=10_000).panels[0], "proportion")[1][
        :, 1
    ]
    assert proportions == approx([1 / 6] * 6, abs=0.015)


def test_waves_of_2_and_8_cycles_have_the_same_measurements():
    cells = read_notebook(find_lesson("00").read_bytes()).code_cells
    (source,) = [cell.source for cell in cells if "def wave" in cell.source]
    namespace = {"np": np}
    exec(source.partition("wave.show(")[0], namespace)
    panels = [namespace["wave"].picture(cycles=cycles).panels[0] for cycles in (2, 8, 7)]
    two, eight, seven = (get_drawn_data(panel, "measurements")[1] for panel in panels)
    assert two == approx(eight) and two != approx(seven)
    assert "Compare 2 cycles with 8." in read_prose("00")


def test_the_choices_about_the_die_are_standard_errors():
    standard_errors = np.std(np.arange(1, 7)) / np.sqrt([1000, 10, 1])
    choices = [float(choice.removeprefix("About ")) for choice in explore.long_run.question.choices]
    assert choices == approx(standard_errors, rel=0.1)


def test_the_tour_names_the_buttons_that_the_player_has():
    buttons = set(re.findall(r'createButton\("([^"]+)"', SCRIPT)) - {"Add a point", "Clear"}
    assert len(buttons) >= 5
    assert [name for name in buttons if f"**{name}**" not in read_prose("00")] == []
    assert explore.long_run.picture().panels[1].handles
