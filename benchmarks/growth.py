"""Ten times the usual job: its time and memory, and a kernel after a thousand slider moves."""

import tracemalloc

import numpy as np

import course_lib as cl

from .startup import run_cells
from .timing import format_duration, measure_seconds

MOVE_SLIDERS_SOURCE = """
for i in range({moves}):
    state = player.protocol.encode_state(player.state | dict(order=i % 13, seed=i // 10))
    player.handle_request(dict(purpose="move" if i % 10 else "idle", state=state))
"""


def create_bias_variance_job(sets, n):
    x = np.linspace(-1, 1, n) + 0.01 * cl.uniform_draws(0, n, sets)
    y = np.sin(x) + cl.normal_draws(0, n, sets)
    return lambda: cl.bias_variance(x, y, np.sin, np.linspace(-1, 1, 100), range(10))


def create_learning_curves_job(splits, n):
    X = cl.normal_draws(0, 20, sets=n)
    y = X[:, 0] + cl.normal_draws(1, n) > 0
    return lambda: cl.learning_curves(X, y, [10, 30, 100], splits=splits)


def measure_cost(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{format_duration(measure_seconds(job)[0])}, {peak / 1e6:.0f} MB"


def generate_rows():
    yield "What", "Usual", "Ten times"
    for title, usual, tenfold in (
        (
            "`bias_variance`, 1,000 sets",
            create_bias_variance_job(1000, 30),
            create_bias_variance_job(10_000, 30),
        ),
        (
            "`bias_variance`, N = 30",
            create_bias_variance_job(1000, 30),
            create_bias_variance_job(1000, 300),
        ),
        (
            "`learning_curves`, 200 splits",
            create_learning_curves_job(200, 3000),
            create_learning_curves_job(2000, 3000),
        ),
        (
            "`learning_curves`, 3,000 rows",
            create_learning_curves_job(200, 3000),
            create_learning_curves_job(200, 30_000),
        ),
    ):
        yield title, measure_cost(usual), measure_cost(tenfold)
    setup = """from course_lib.explorer.player import Player
from course_lib.figures.bias_variance import against_order
player = Player(against_order, against_order.create_state())"""
    sizes = [
        f"{run_cells([setup, MOVE_SLIDERS_SOURCE.format(moves=n)])[1]:.0f} MB" for n in (100, 1000)
    ]
    yield "The kernel after 100 slider moves", *sizes
