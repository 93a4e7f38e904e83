import numpy as np

from course_tools.exercise import Number


def describe(variance_x, variance_y, a, b):
    """Return the fields for the variance of aX - Y + b."""
    answer = a**2 * variance_x + variance_y
    # X and Y are each plus or minus one standard deviation, with all four pairs equally likely.
    signs = np.array([-1, 1])
    x, y = np.meshgrid(signs * variance_x**0.5, signs * variance_y**0.5)
    return {
        "statement": f"""
            $X$ and $Y$ are independent, with variances {variance_x} and {variance_y}. What is the
            variance of ${a}X - Y + {b}$? <span class="notebook-only">Replace the `...` below with
            your number, and run the cell.</span>
        """,
        "answer": answer,
        "alternative": np.var(a * x - y + b),
        "mistakes": {
            "This subtracts Var(Y). The factor −1 is squared, so the variances add.": (
                a**2 * variance_x - variance_y
            ),
            "This multiplies Var(X) by the factor of X. The factor is squared.": (
                a * variance_x + variance_y
            ),
            "This uses the factors of X and Y as they are. Both are squared.": (
                a * variance_x - variance_y
            ),
            "This adds the constant, which changes the mean but not the variance.": answer + b,
        },
        "hints": [f"Use rule 4 on ${a}X$ and on $-Y$.", "Add the two variances, by rule 5."],
        "explanation": rf"""
            The variance is ${a}^2 \times {variance_x} + (-1)^2 \times {variance_y} = {answer}$.
            The constant {b} has no effect.
        """,
    }


exercise = Number(
    title="The variance of a combination",
    slot="rules",
    category="warm-up",
    points=1,
    **describe(variance_x=4, variance_y=9, a=3, b=5),
    variants=lambda rng: describe(
        variance_x=rng.integers(2, 7),
        variance_y=rng.integers(2, 10),
        a=rng.integers(2, 5),
        b=rng.integers(1, 10),
    ),
)
