import numpy as np

from course_tools.exercise import Number


def describe(a, b):
    """Return the fields for L(θ) = a ln θ − bθ. a / b must be at most 10."""
    answer = a / b
    theta = np.linspace(0.001, 10, 10_000)
    return {
        "statement": rf"""
            A sample has the log-likelihood $L(\theta) = {a} \ln \theta - {b}\theta$, for
            $\theta > 0$. What is the MLE of $\theta$? Give three significant figures.
        """,
        "answer": answer,
        "alternative": theta[np.argmax(a * np.log(theta) - b * theta)],
        "mistakes": {
            "This is 1/θ. Solve dL/dθ = 0 for θ itself.": b / a,
            "This is the maximum of L. The MLE is the θ at which it occurs.": (
                a * np.log(answer) - a
            ),
            "This treats the two numbers as heads and tails. Differentiate this L instead.": (
                a / (a + b)
            ),
        },
        "explanation": rf"""
            The derivative ${a}/\theta - {b}$ is positive below $\theta = {a}/{b}$ and negative
            above it, so the maximum is at {answer:g}.
        """,
    }


def draw_variant(rng):
    return describe(a=rng.choice([3, 6, 7, 9, 11, 12]), b=rng.choice([2, 4, 5, 10]))


exercise = Number(
    title="Maximise a log-likelihood",
    slot="closed_form",
    category="warm-up",
    points=1,
    **describe(a=6, b=4),
    hints=[r"The derivative of $\ln \theta$ is $1/\theta$.", r"Set $dL/d\theta$ to zero."],
    variants=draw_variant,
)
