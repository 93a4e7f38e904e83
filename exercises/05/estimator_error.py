import numpy as np

from course_tools.exercise import Number


def describe(truth, bias, sd):
    """Return the fields that depend on the numbers."""
    mean = truth + bias
    answer = bias**2 + sd**2
    return {
        "statement": f"""
            The true value is {truth}. An estimator has mean {mean} and standard deviation {sd}.
            What is its mean squared error?
        """,
        "answer": answer,
        # These two equally likely estimates have that mean and standard deviation.
        "alternative": np.mean((np.array([mean - sd, mean + sd]) - truth) ** 2),
        "mistakes": {
            "This adds the bias to the variance. Square the bias first.": bias + sd**2,
            "This adds the standard deviation. The variance is its square.": bias**2 + sd,
            "This squares the sum of the two. Square each one, and then add.": (bias + sd) ** 2,
            "This squares neither the bias nor the standard deviation.": bias + sd,
        },
        "explanation": f"""
            The bias is ${mean} - {truth} = {bias}$ and the variance is {sd**2}, so the mean squared
            error is ${bias**2} + {sd**2} = {answer}$.
        """,
    }


exercise = Number(
    title="Mean squared error from bias and variance",
    slot="targets",
    category="warm-up",
    points=1,
    hints=["The bias is the mean minus the true value.", "Add bias² and the variance."],
    **describe(truth=10, bias=3, sd=2),
    variants=lambda rng: describe(
        truth=rng.choice([5, 10, 15, 20]), bias=rng.integers(2, 9), sd=rng.integers(2, 8)
    ),
)
