import numpy as np

import course_lib as cl
from course_tools.exercise import Number


def describe(x):
    """Return the fields for five integers. Their mean must be an integer."""
    mean = x.sum() // 5
    squares = (x - mean) ** 2
    answer = squares.sum() / 5
    sample_text, squares_text = ", ".join(map(str, x)), ", ".join(map(str, squares[:-1]))
    return {
        "statement": rf"""
            The sample {sample_text} comes from a Gaussian. What is the MLE of $\sigma^2$? Give
            three significant figures.
        """,
        "answer": answer,
        "alternative": cl.fit_normal(x).variance,
        "mistakes": {
            "This divides by N − 1. The MLE divides by N.": x.var(ddof=1),
            "This is the standard deviation s. The question asks for s².": x.std(),
            "This is the sum of the squared deviations. Divide it by N.": len(x) * x.var(),
            "This is the mean of x². Subtract m from each value first.": np.mean(x**2),
        },
        "hints": [
            f"The sample mean is {mean}.",
            "Square each deviation from the mean, and average them.",
        ],
        "explanation": f"""
            The mean is {mean}, and the squared deviations are {squares_text} and {squares[-1]}. So
            $s^2 = {squares.sum()}/5 = {answer:g}$.
        """,
    }


def draw_variant(rng):
    x = np.sort(rng.choice(range(1, 11), size=5, replace=False))
    x[-1] += -x.sum() % 5  # make the mean an integer
    return describe(x)


exercise = Number(
    title="The MLE of a variance",
    slot="gaussian_fit",
    category="warm-up",
    points=1,
    **describe(x=np.array([1, 4, 4, 7, 9])),
    variants=draw_variant,
)
