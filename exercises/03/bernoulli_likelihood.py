import numpy as np

from course_tools.exercise import Number


def describe(theta, x):
    """Return the fields for three binary features x, of which exactly one is 0."""
    factors = np.where(x == 1, theta, 1 - theta)
    answer = factors.prod()
    zero_index = x.argmin()
    ordinal = ["first", "second", "third"][zero_index]
    terms = [f"{p}" if value else f"(1 - {p})" for p, value in zip(theta, x, strict=True)]
    return {
        "statement": rf"""
            In class $k$, three binary features have $\theta = {tuple(theta.tolist())}$. What is
            $P(x \mid Y = k)$ for $x = {tuple(x.tolist())}$?
        """,
        "answer": answer,
        "alternative": np.exp(x @ np.log(theta) + (1 - x) @ np.log(1 - theta)),
        "mistakes": {
            "This ignores the feature that is 0. Its factor is 1 − θ.": theta[x == 1].prod(),
            "This uses θ for the feature that is 0. Its factor is 1 − θ.": theta.prod(),
            "This is the logarithm. The question asks for the probability.": np.log(answer),
        },
        "hints": [
            "Each feature gives one factor.",
            f"The {ordinal} feature is 0 with probability {factors[zero_index]:g}.",
        ],
        "explanation": rf"The product is ${r' \times '.join(terms)} = {answer:g}$.",
    }


exercise = Number(
    title="The probability of a binary example",
    slot="bernoulli_fit",
    category="warm-up",
    points=1,
    **describe(theta=np.array([0.8, 0.3, 0.6]), x=np.array([1, 0, 1])),
    variants=lambda rng: describe(
        theta=rng.integers(1, 10, size=3) / 10, x=rng.permutation([1, 0, 1])
    ),
)
