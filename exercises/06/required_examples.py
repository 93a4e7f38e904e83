import numpy as np

from course_tools.exercise import Number


def describe(d, power, N):
    """Return the fields for N examples with d features, and a new problem with d**power."""
    new_d = d**power
    return {
        "statement": rf"""
            With {d} features, GNB2 needs {N} examples to estimate every parameter accurately. How
            many does it need with {new_d:,} features, if $(\ln d)/N$ must stay the same? Give a
            whole number.
        """,
        "answer": N * np.log(new_d) / np.log(d),
        "alternative": N * power,
        "mistakes": {
            "This keeps d/N constant, which is the rate of logistic regression.": N * new_d // d,
            "This multiplies by the logarithm of a ratio. Use the ratio of the two logarithms.": (
                N * np.log(new_d / d)
            ),
            "This takes a square root. N is proportional to ln d itself.": N * np.sqrt(power),
        },
        "hints": [
            rf"Solve $(\ln {new_d})/N = (\ln {d})/{N}$.",
            rf"$\ln {new_d} = {power} \ln {d}$.",
        ],
        "explanation": rf"""
            Since ${new_d} = {d}^{power}$, $\ln d$ is {power} times as large, so $N = {N * power}$.
            To keep $d/N$ constant, logistic regression would need {new_d // d:,} times as many
            examples.
        """,
    }


def draw_variant(rng):
    d, power = rng.choice([(10, 2), (10, 3), (10, 4), (20, 2), (20, 3), (30, 2), (50, 2)])
    return describe(d, power, N=10 * rng.integers(3, 10))


exercise = Number(
    title="Examples for more features",
    slot="features",
    category="warm-up",
    points=1,
    **describe(d=10, power=3, N=40),
    variants=draw_variant,
)
