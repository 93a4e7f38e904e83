from statistics import NormalDist

from course_tools.exercise import Number


def describe(N, m, S):
    """Return the fields that depend on the numbers."""
    standard_error = S / N**0.5
    margin = 1.96 * standard_error
    return {
        "statement": rf"""
            A sample of {N} observations has $m = {m}$ and $S = {S}$. With $z = 1.96$, what is the
            upper limit of the confidence interval for $\mu$? Give three significant figures.
        """,
        "answer": m + margin,
        "alternative": NormalDist(m, standard_error).inv_cdf(0.975),
        "mistakes": {
            "This uses S. The interval needs the standard error, S/√N.": m + 1.96 * S,
            "This divides S by N. Divide it by √N.": m + 1.96 * S / N,
            "This adds one standard error. Multiply it by z first.": m + standard_error,
            "This is half the width of the interval. Add it to m.": margin,
            "This is the lower limit. Add z standard errors to m.": m - margin,
        },
        "explanation": rf"""
            The standard error is ${S}/{N**0.5:g} = {standard_error:g}$, so the limit is
            ${m} + 1.96 \times {standard_error:g} = {m + margin:#.3g}$.
        """,
    }


exercise = Number(
    title="A confidence interval",
    slot="interval",
    category="warm-up",
    points=1,
    hints=[r"The standard error is $S/\sqrt N$.", "Add $z$ standard errors to $m$."],
    **describe(N=64, m=2, S=4),
    variants=lambda rng: describe(
        N=rng.choice([64, 100, 400]), m=rng.integers(1, 8), S=rng.choice([2, 4, 6, 8, 10])
    ),
)
