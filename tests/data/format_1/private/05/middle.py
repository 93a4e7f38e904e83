import numpy as np

from course_tools.exercise import Code


def middle(x):
    return np.median(x)


exercise = Code(
    title="Middle",
    slot="families",
    points=1,
    statement="Return the median of `x`.",
    solution=middle,
    inputs=lambda rng: {"x": rng.normal(3, 2, 5).round(2)},
    hints=["Sort."],
    explanation="SECRET: the middle value.",
)
