import numpy as np

import course_lib as cl
from course_tools.exercise import Number

# Each row sums to 0, so that the mean of class 1 is an integer.
DEVIATIONS = [[-1, 0, 1], [-2, 0, 2], [-3, 0, 3], [-3, 1, 2], [-4, 2, 2], [-4, 1, 3], [-4, 0, 4]]


def describe(x0, x1):
    """Return the fields for two measurements of class 0 and three of class 1."""
    x = np.r_[x0, x1]
    squares = np.r_[x0 - x0.mean(), x1 - x1.mean()] ** 2
    total = squares.sum()
    model = cl.fit_gaussian_nb(x, [0, 0, 1, 1, 1], shared_variance=True)
    squares_text = "{:g}, {:g}, {:g}, {:g} and {:g}".format(*squares)
    return {
        "statement": f"""
            Class 0 has the measurements {x0[0]} and {x0[1]}. Class 1 has {x1[0]}, {x1[1]} and
            {x1[2]}. What is the pooled variance $s^2$?
        """,
        "answer": total / 5,
        "alternative": model.variances[0, 0],
        "mistakes": {
            "This uses the mean of all five. Subtract each class's own mean.": x.var(),
            "This weights the two variances equally. Weight each by its class's size.": (
                (x0.var() + x1.var()) / 2
            ),
            "This divides by N − 2. The MLE divides by N.": total / 3,
            "This is the standard deviation. The question asks for the variance.": (
                np.sqrt(total / 5)
            ),
        },
        "hints": [
            f"The class means are {x0.mean():g} and {x1.mean():g}.",
            "Sum all five squared deviations, and divide by 5.",
        ],
        "explanation": f"""
            The squared deviations from the class means, {x0.mean():g} and {x1.mean():g}, are
            {squares_text}, so $s^2 = {total:g}/5 = {total / 5:g}$.
        """,
    }


exercise = Number(
    title="A pooled variance",
    slot="pooling",
    category="warm-up",
    points=1,
    **describe(x0=np.array([1, 5]), x1=np.array([6, 7, 8])),
    variants=lambda rng: describe(
        x0=rng.integers(5, 8) + rng.integers(1, 6) * np.array([-1, 1]),
        x1=rng.integers(8, 13) + rng.choice(DEVIATIONS),
    ),
)
