import numpy as np
from scipy import stats

from course_tools.exercise import Number


def describe(heads, tails, alpha, beta):
    N, a, b = heads + tails, alpha - 1, beta - 1
    answer = (heads + a) / (N + a + b)
    p = np.linspace(0, 1, 10_001)
    posterior = stats.binom.pmf(heads, N, p) * stats.beta.pdf(p, alpha, beta)
    return {
        "statement": rf"""
            A coin gives {heads} heads and {tails} tails. With the prior
            $\text{{Beta}}({alpha}, {beta})$, what is the MAP estimate of the probability of heads?
            Give three significant figures.
        """,
        "answer": answer,
        "alternative": p[posterior.argmax()],
        "mistakes": {
            "This is the MLE, which ignores the prior.": heads / N,
            "This is the mode of the prior, which ignores the data.": a / (a + b),
            "This is the posterior mean. The mode uses the pseudo-counts α − 1 and β − 1.": (
                (heads + alpha) / (N + alpha + beta)
            ),
            "This swaps α and β. The first belongs to heads.": (heads + b) / (N + a + b),
        },
        "hints": [
            f"The pseudo-counts are {a} heads and {b} tails.",
            "Add them to the observed counts.",
        ],
        "explanation": rf"""
            The posterior is $\text{{Beta}}({heads + alpha}, {tails + beta})$. Its mode is
            $({heads} + {a})/({N} + {a} + {b})$, which is {answer:#.3g}.
        """,
    }


def draw_variant(rng):
    heads, tails = rng.integers(2, 10, size=2)
    alpha, beta = rng.choice(range(3, 8), size=2, replace=False)
    return describe(heads, tails, alpha, beta)


exercise = Number(
    title="A MAP estimate",
    slot="beta_prior",
    category="warm-up",
    points=1,
    **describe(heads=2, tails=7, alpha=5, beta=3),
    variants=draw_variant,
)
