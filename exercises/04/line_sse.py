import numpy as np

import course_lib as cl
from course_tools.exercise import Number

x = np.array([1, 2, 3])


def describe(w0, w1, residuals):
    """Return the fields for the targets that have these residuals from the line w0 + w1 x."""
    h = w0 + w1 * x
    y = h + residuals
    sse = residuals @ residuals
    return {
        "statement": f"""
            The inputs 1, 2 and 3 have the targets {y[0]}, {y[1]} and {y[2]}. What is the SSE of the
            line $h(x) = {w0} + {w1}x$?
        """,
        "answer": sse,
        "alternative": cl.squared_error(y, np.polyval([w1, w0], x)),
        "mistakes": {
            "This sums the absolute residuals. Square each one.": np.abs(residuals).sum(),
            "This is the mean squared error. The SSE is the sum.": sse / 3,
            "This squares the sum of the residuals. Square first, then sum.": residuals.sum() ** 2,
            "This is half the SSE. Our SSE has no factor ½.": sse / 2,
        },
        "hints": [
            f"The predictions are {h[0]}, {h[1]} and {h[2]}.",
            "Square each target minus its prediction, then sum.",
        ],
        "explanation": f"""
            The predictions are {h[0]}, {h[1]} and {h[2]}. The residuals are ${residuals[0]}$,
            ${residuals[1]}$ and ${residuals[2]}$, so the SSE is
            ${" + ".join(map(str, residuals**2))} = {sse}$.
        """,
    }


exercise = Number(
    title="The SSE of a line",
    slot="residuals",
    category="warm-up",
    points=1,
    **describe(w0=1, w1=2, residuals=np.array([-1, 2, -2])),
    variants=lambda rng: describe(
        w0=rng.integers(2, 7),
        w1=rng.integers(2, 5),
        residuals=rng.choice(range(-4, 6), size=3, replace=False),
    ),
)
