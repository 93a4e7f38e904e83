import statistics

import numpy as np

from course_tools.exercise import Number


def describe(sample):
    """Return the fields for a list of four integers."""
    mean = np.mean(sample)
    squares = (sample - mean) ** 2
    total = squares.sum()
    return {
        "statement": f"""
            What is the unbiased estimate of the variance, $S^2$, for the sample
            {", ".join(map(str, sample))}? If you round, give three significant figures.
        """,
        "answer": total / 3,
        "alternative": statistics.variance(sample),
        "mistakes": {
            "This is s², which divides by N. Divide by N − 1.": total / 4,
            "This is the sum of squared deviations. Divide it by N − 1.": total,
            "This is the standard deviation S. The variance is its square.": (total / 3) ** 0.5,
        },
        "hints": [
            f"The mean is {mean:g}.",
            f"Sum the squared deviations from {mean:g}, and divide by $N - 1$.",
        ],
        "explanation": f"""
            The squared deviations from the mean, {mean:g}, sum to
            ${" + ".join(f"{square:g}" for square in squares)} = {total:g}$, so
            $S^2 = {total:g}/3 = {total / 3:.3g}$.
        """,
    }


def draw_sample(rng):
    """Return four integers whose mean is an integer."""
    sample = rng.choice(range(1, 12), size=4, replace=False)
    sample[0] += -sample.sum() % 4
    return sorted(sample.tolist())


exercise = Number(
    title="Bessel's correction",
    slot="bessel",
    category="warm-up",
    points=1,
    **describe(sample=[2, 4, 4, 10]),
    variants=lambda rng: describe(draw_sample(rng)),
)
