import numpy as np

from course_tools.exercise import Number


def describe(red, pink):
    """Return the fields for 50 plants, of which those that are neither red nor pink are white."""
    white = 50 - red - pink
    heads, tails = 2 * red + pink, pink + 2 * white
    q = np.linspace(0.001, 0.999, 999)
    L = red * np.log(q**2) + pink * np.log(2 * q * (1 - q)) + white * np.log((1 - q) ** 2)
    return {
        "statement": f"""
            A plant's flowers are red, pink or white, with probabilities $q^2$, $2q(1-q)$ and
            $(1-q)^2$. Here $q$ is the frequency of one form of a gene. Of 50 independent plants,
            {red} are red, {pink} pink and {white} white. What is the MLE of $q$? Give three
            significant figures.
        """,
        "answer": heads / 100,
        "alternative": q[L.argmax()],
        "mistakes": {
            "This is the proportion of red plants, whose probability is q² and not q.": red / 50,
            "This uses only the red plants. The other counts depend on q too.": np.sqrt(red / 50),
            "This uses only the white plants. The other counts depend on q too.": (
                1 - np.sqrt(white / 50)
            ),
            "This is the estimate of 1 − q.": tails / 100,
        },
        "explanation": rf"""
            $L = (2 \cdot {red} + {pink}) \ln q + ({pink} + 2 \cdot {white}) \ln(1-q)$, plus a
            constant. This is the log-likelihood of a coin with {heads} heads and {tails} tails, so
            $\hat q = {heads / 100:g}$. Each plant carries two copies of the gene, so it counts as
            two tosses.
        """,
    }


def draw_variant(rng):
    return describe(red=rng.integers(6, 27), pink=rng.integers(12, 21))


exercise = Number(
    title="Three categories, one parameter",
    slot="die",
    section="1.7",
    points=2,
    **describe(red=23, pink=16),
    hints=[
        r"All three probabilities depend on $q$, so $N_i/N$ does not apply. Substitute them into "
        r"$L = \sum_i N_i \ln p_i$.",
        r"Use both rules of logarithms to collect the terms in $\ln q$ and in $\ln(1-q)$. Where "
        "have you seen that form?",
    ],
    variants=draw_variant,
)
