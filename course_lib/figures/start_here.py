"""Lesson 00: a first explorer, and a picture of what an expectation is."""

import numpy as np

import course_lib as cl
from course_lib.core.validation import Array
from course_lib.explorer import Axis, Panel, Picture, Question, Slider, explorer, steps, style

X = np.linspace(-1, 1, 13)
GRID = np.linspace(-1, 1, 201)


def f(x: Array) -> Array:
    return np.sin(np.pi * x)


@explorer(
    order=Slider("polynomial order", range(len(X)), start=1, playable=True),
    sigma=Slider("noise σ", steps(0, 0.5, 0.05), start=0.3),
)
def first_fit(order: int, sigma: float, seed: int) -> Picture:
    """Is the curve that is closest to the data also closest to the true function?"""
    y = f(X) + sigma * cl.normal_draws(seed, len(X))
    fit = cl.fit_polynomial(X, y, order)
    panel = Panel("Learning a curve from 13 points", Axis("x", -1.05, 1.05), Axis("y", -2.2, 2.2))
    panel.line(GRID, fit.predict(GRID), style.FIT, "fitted curve")
    panel.line(GRID, f(GRID), style.TRUTH, "true function")
    panel.points(X, y, style.DATA.but(size=6), "noisy data")
    training_rmse = np.sqrt(cl.squared_error(y, fit.predict(X)) / len(X))
    true_rmse = np.sqrt(cl.squared_error(f(GRID), fit.predict(GRID)) / len(GRID))
    return Picture(
        [panel],
        f"The curve's root mean squared error is {training_rmse:.2f} against the data, "
        f"and {true_rmse:.2f} against the true function.",
    )


FACES = np.arange(1, 7)


@explorer(
    Question(
        "You roll a fair die 10 times. How far from 3.5 is the average, typically?",
        {
            "About 0.05": "That needs about 1,000 rolls. With 10 rolls, it is about 0.5.",
            "About 0.5": "Yes. With 100 times as many rolls, it is 10 times smaller.",
            "About 1.7": "That is the standard deviation of one roll. For the average of 10, it "
            "is about 0.5.",
        },
    ),
    N=Slider("rolls N", [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000], start=10),
)
def long_run(N: int, seed: int) -> Picture:
    """What does the average of many rolls of a die converge to?"""
    rolls = FACES[(6 * cl.uniform_draws(seed, N)).astype(int)]
    proportions = Panel(
        "How often each face occurred",
        Axis("face", 0.4, 6.6, ticks=range(1, 7)),
        Axis("proportion of the rolls", 0, 1.02),
    )
    proportions.bars(FACES, np.bincount(rolls, minlength=7)[1:] / N, 0.7, style.FIT, "proportion")
    proportions.hline(1 / 6, style.TRUTH, "probability 1/6")
    roll_counts = np.unique(np.geomspace(1, N, 150).round().astype(int))
    path = Panel(
        "The average so far",
        Axis("rolls", 0.8, 13_000, log=True, ticks=[1, 10, 100, 1000, 10_000]),
        Axis("average face", 0.8, 6.2),
    )
    path.line(roll_counts, rolls.cumsum()[roll_counts - 1] / roll_counts, style.FIT, "average")
    path.points(N, rolls.mean(), style.FIT.but(size=7))
    path.hline(FACES.mean(), style.TRUTH, "expectation 3.5")
    path.handle("N", rolls.mean())
    return Picture([proportions, path], f"With N = {N:,}, the average is {rolls.mean():.2f}.")
