from course_tools.exercise import Number


def describe(sigma, N):
    """Return the fields that depend on the numbers."""
    return {
        "statement": rf"""
            {N} independent observations have standard deviation {sigma}. What is the standard
            deviation of their mean? Give three significant figures.
        """,
        "answer": sigma / N**0.5,
        "mistakes": {"This divides by N, not by its square root.": sigma / N},
        "explanation": rf"It is ${sigma} / \sqrt{{{N}}} = {sigma / N**0.5:.3g}$.",
    }


exercise = Number(
    title="A standard error",
    slot="slot_name",
    points=1,
    hints=["Variances of independent variables add.", "Find the variance of the mean first."],
    **describe(sigma=2, N=25),
    variants=lambda rng: describe(sigma=rng.integers(2, 10), N=rng.integers(10, 100)),
)
