import numpy as np

from course_tools.exercise import Number


def describe(N1, sd1, N2, sd2):
    """Return the fields that depend on the numbers."""
    variance1, variance2 = sd1**2 / N1, sd2**2 / N2
    variance = variance1 + variance2
    # The difference is a weighted sum of all N1 + N2 observations.
    weights, sds = np.repeat([1 / N1, -1 / N2], [N1, N2]), np.repeat([sd1, sd2], [N1, N2])
    return {
        "statement": f"""
            You weigh one stone {N1} times on a scale whose noise has a standard deviation of {sd1}
            grams, and another stone {N2} times on a scale with a standard deviation of {sd2} grams.
            All observations are independent. What is the standard error of the difference between
            the two means, in grams? Give three significant figures.
        """,
        "answer": variance**0.5,
        "alternative": np.linalg.norm(weights * sds),
        "mistakes": {
            "This is the variance. A standard error is a standard deviation, so take the root.": (
                variance
            ),
            "This uses the standard deviations of the scales where the variances belong.": (
                (sd1 / N1 + sd2 / N2) ** 0.5
            ),
            "This subtracts the variances. The factor −1 is squared, so they add.": (
                abs(variance1 - variance2) ** 0.5
            ),
            "This adds the two standard errors. Add the variances instead.": (
                variance1**0.5 + variance2**0.5
            ),
            "This compares two single observations. Divide each variance by its N.": (
                (sd1**2 + sd2**2) ** 0.5
            ),
        },
        "explanation": f"""
            The means have variances ${sd1**2}/{N1}$ and ${sd2**2}/{N2}$. Since $(-1)^2 = 1$, their
            difference has variance ${sd1**2}/{N1} + {sd2**2}/{N2} = {variance:.4g}$, whose root is
            {variance**0.5:#.3g}. Subtracting an independent variable adds variance.
        """,
    }


exercise = Number(
    title="The difference between two means",
    slot="mean",
    section="2.4",
    points=1,
    hints=[
        "Find the variance of each mean first.",
        "Write the difference as $m_1 + (-1)\\,m_2$, and use rules 4 and 5.",
    ],
    **describe(N1=8, sd1=3, N2=5, sd2=2),
    variants=lambda rng: describe(
        N1=rng.choice([4, 5, 8, 10]),
        sd1=rng.integers(3, 8),
        N2=rng.choice([4, 5, 8, 10]),
        sd2=rng.integers(2, 5),
    ),
)
