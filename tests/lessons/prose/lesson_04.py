import numpy as np

import course_lib as cl
from course_lib.figures import (
    regression,
)
from tests.lessons.prose import read_number
from tests.support import get_drawn_data

GIVENS = [
    "$1 + 0.8x$",
    r"with $\sigma = 0.5$",
    r"At $\eta = 0.02$",
    r"With $\eta = 0.05$",
    r"has $\sigma = 0.3$",
    "penalty, near 0.01",
    "at $x = 1.5$",
    "heights by 1.08",
]


def format_worked_examples():
    x, y = np.array([0, 1, 2]), np.array([1, 4, 4])
    w1, w0 = np.polyfit(x, y, 1)
    residuals = y - w0 - w1 * x
    sse = residuals @ residuals
    yield rf"= {w1:g}, \qquad w_0 = 3 - {w1:g} \times 1 = {w0:g} ."
    yield f"SSE is {sse:g}, against"
    yield f"slope from {w1:g} towards"
    yield "residuals ${:g}, {:g}, {:g}$".format(*residuals)
    relative = cl.relative_squared_error(y, y - residuals)
    yield f"${sse:g} / 6 = {relative:g}$, and $R^2 = {1 - relative:g}$"
    D = np.vander(x, 2, increasing=True)
    descent = cl.gradient_descent(np.matmul, lambda D, w: D, D, y, [1, 1], 0.05, 1)
    yield r"$(1 + {:g},\ 1 + {:g})$".format(*descent.path[1] - 1)
    yield "falls from {:g} to {:g}.".format(*descent.sse)


def format_results():
    yield from format_worked_examples()
    yield rf"At $\eta = {read_number(regression.descent, 'limit of '):.3f}$"
    stops = regression.galton.controls["x0"].stops
    sds = [read_number(regression.galton, r"slice have mean \S+ and sd ", x0=x0) for x0 in stops]
    fitted_sd = read_number(regression.galton, "and sd ")
    yield f"from {min(sds)} to {max(sds)} inches, against the fitted {fitted_sd}."
    x, y = (
        values.ravel()
        for values in get_drawn_data(regression.galton.picture().panels[0], "children")
    )
    yield f"$R^2 = {1 - cl.relative_squared_error(y, cl.fit_linear(x, y).predict(x)):.2f}$"
