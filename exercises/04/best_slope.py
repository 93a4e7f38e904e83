import numpy as np

from course_tools.exercise import Number


def describe(x, y):
    """Return the fields for three examples. The means of x and y must be integers."""
    x_mean, y_mean = x.sum() // 3, y.sum() // 3
    dx, dy = x - x_mean, y - y_mean
    answer = dx @ dy / (dx @ dx)
    slope, intercept = np.polyfit(x, y, 1)
    dx_text, dy_text = ", ".join(map(str, dx)), ", ".join(map(str, dy))
    return {
        "statement": f"""
            The inputs {x[0]}, {x[1]} and {x[2]} have the targets {y[0]}, {y[1]} and {y[2]}. What is
            the slope $w_1$ of the least-squares line?
        """,
        "answer": answer,
        "alternative": slope,
        "mistakes": {
            "This does not subtract the means, so its line has no intercept.": x @ y / (x @ x),
            "This divides by the squared deviations of y. Use those of x.": dx @ dy / (dy @ dy),
            "This is the intercept. The question asks for the slope.": intercept,
        },
        "hints": [
            f"The means are {x_mean} and {y_mean}.",
            f"The deviations of $x$ are ${dx_text}$. Find those of $y$.",
        ],
        "explanation": f"""
            The deviations are ${dx_text}$ for $x$ and ${dy_text}$ for $y$. Their products sum to
            ${dx @ dy}$, and the squared deviations of $x$ sum to {dx @ dx}, so
            $w_1 = {dx @ dy}/{dx @ dx} = {answer:g}$.
        """,
    }


def draw_variant(rng):
    x = rng.integers(0, 4) + rng.choice([1, 2]) * np.arange(3)
    y = rng.choice(range(1, 10), size=3, replace=False)  # y[0] != y[2], so the slope is not 0
    y[1] += -y.sum() % 3  # make the mean an integer
    return describe(x, y)


exercise = Number(
    title="A least-squares slope",
    slot="slope_formula",
    category="warm-up",
    points=1,
    **describe(x=np.array([0, 2, 4]), y=np.array([1, 2, 6])),
    variants=draw_variant,
)
