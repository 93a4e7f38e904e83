import numpy as np

from course_tools.exercise import Code


def spread(x):
    """The mean squared distance from the mean."""
    secret_of_spread = x - x.mean()
    return np.mean(secret_of_spread**2)


exercise = Code(
    title="Spread",
    slot="targets",
    points=2,
    statement="Return the variance of `x`, with divisor $N$.",
    solution=spread,
    inputs=lambda rng: {"x": rng.normal(3, 2, 5).round(2)},
    mistakes={"This divides by N - 1.": lambda x: x.var(ddof=1)},
    hints=["Subtract the mean.", "Then square."],
    explanation="SECRET: square, then average.",
)
