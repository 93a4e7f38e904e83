import numpy as np

from course_tools.exercise import Code


def exercise_name(y, h):
    """Return the root mean squared error."""
    residuals = y - h
    return np.sqrt(np.mean(residuals**2))


def generate_inputs(rng):
    return {"y": rng.normal(3, 2, 5).round(2), "h": rng.normal(0, 1, 5).round(2)}


exercise = Code(
    title="Root mean squared error",
    slot="slot_name",
    points=2,
    statement="Return the root mean squared error of the predictions `h` for the targets `y`.",
    skeleton="""
        residuals = ...
        return ...
    """,
    from_scratch=True,
    solution=exercise_name,
    alternative=lambda y, h: np.linalg.norm(y - h) / np.sqrt(len(y)),
    inputs=generate_inputs,
    mistakes={"This omits the square root.": lambda y, h: np.mean((y - h) ** 2)},
    partial_credit={"square root": 0.5},
    hints=["Start from the residuals.", "Square them, take the mean, then the square root."],
    explanation="The square root gives the error the units of the targets.",
)
