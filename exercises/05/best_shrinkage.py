import numpy as np

from course_tools.exercise import Number


def describe(c, variance):
    """Return the fields that depend on the numbers."""
    answer = c**2 / (c**2 + variance)
    # Search a grid of factors, for a T with two equally likely values.
    factors = np.linspace(0, 1, 2001)
    errors = np.mean((np.outer(factors, [c - variance**0.5, c + variance**0.5]) - c) ** 2, axis=1)
    return {
        "statement": f"""
            An estimator $T$ of the true value $c = {c}$ is unbiased, with variance {variance}. You
            report $aT$ instead, for a constant $a$. Which $a$ gives the least expected squared
            error? Give three significant figures.
        """,
        "answer": answer,
        "alternative": factors[errors.argmin()],
        "mistakes": {
            "This keeps the estimator unbiased, which is not the same as keeping its error low.": 1,
            "This scales the variance by a. Multiplying by a scales a variance by a².": (
                1 - variance / (2 * c**2)
            ),
            "This takes the given variance as the standard deviation.": c**2 / (c**2 + variance**2),
        },
        "hints": [
            "Find the mean and the variance of $aT$, and put them into the identity of section "
            "5.1.",
            f"The bias is ${c}a - {c}$. Differentiate bias² + variance with respect to $a$.",
        ],
        "explanation": f"""
            The error is ${c**2}(a-1)^2 + {variance}a^2$. Its derivative,
            ${2 * c**2}(a-1) + {2 * variance}a$, is zero at
            $a = {c**2}/{c**2 + variance} = {answer:#.3g}$. The error there is
            {answer * variance:.3g}, against {variance} for the unbiased estimator. Ridge regression
            lowers its error in the same way. The best $a$ depends on $c$, which is unknown in
            practice, so it must be chosen from data.
        """,
    }


exercise = Number(
    title="The best shrinkage factor",
    slot="targets",
    points=1,
    **describe(c=2, variance=3),
    variants=lambda rng: describe(c=rng.integers(2, 7), variance=rng.integers(2, 13)),
)
