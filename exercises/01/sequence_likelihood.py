from math import comb

from scipy import stats

from course_tools.exercise import Number


def describe(tosses, p):
    """Return the fields for five tosses, where 1 is heads. p must have one decimal place."""
    heads, q = sum(tosses), round(1 - p, 1)
    tails = 5 - heads
    answer = p**heads * q**tails
    sequence = ", ".join("heads" if toss else "tails" for toss in tosses)
    return {
        "statement": f"""
            A coin lands {sequence}, in that order. What is the likelihood of $p = {p}$? Give three
            significant figures.
        """,
        "answer": answer,
        "alternative": stats.bernoulli.pmf(tosses, p).prod(),
        "mistakes": {
            "This swaps the outcomes. Heads has probability p, and tails 1 − p.": (
                q**heads * p**tails
            ),
            "This includes only the heads. Each tail gives a factor 1 − p.": p**heads,
            "This adds the probabilities. For independent tosses they multiply.": (
                heads * p + tails * q
            ),
            "This is the probability of that many heads in any order. Use the given order.": (
                comb(5, heads) * answer
            ),
        },
        "hints": [
            f"Each head has probability {p}. What about a tail?",
            "Multiply the five probabilities.",
        ],
        "explanation": rf"""
            Each head gives a factor {p}, and each tail {q}. The likelihood is
            ${p}^{heads} \times {q}^{tails} = {answer:.5f}$.
        """,
    }


def draw_variant(rng):
    heads = rng.integers(1, 5)
    tosses = rng.permutation([1] * heads + [0] * (5 - heads)).tolist()
    candidates = [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]
    # At least 0.001, so that five decimal places have three significant figures.
    p = rng.choice([p for p in candidates if p**heads * (1 - p) ** (5 - heads) >= 0.001])
    return describe(tosses, p)


exercise = Number(
    title="The likelihood of five tosses",
    slot="likelihood",
    category="warm-up",
    points=1,
    **describe(tosses=[1, 0, 0, 1, 0], p=0.4),
    variants=draw_variant,
)
