import numpy as np

from course_tools.exercise import Code


def compute_coin_log_likelihood(x, p):
    """Return the log-likelihood L(p) of the tosses x."""
    probabilities = np.where(x == 1, p, 1 - p)
    return np.sum(np.log(probabilities))


def solve_from_counts(x, p):
    return x.sum() * np.log(p) + (len(x) - x.sum()) * np.log(1 - p)


def generate_inputs(rng):
    """In every third case, p is so small that the product of the probabilities underflows."""
    # rng numbers its children consecutively, so every seed gives both kinds of case.
    case_index = rng.spawn(1)[0].bit_generator.seed_seq.spawn_key[-1]
    p_values = (
        [1e-200, 1e-250, 1e-300] if case_index % 3 == 2 else [0.15, 0.2, 0.35, 0.6, 0.75, 0.9]
    )
    head_count = rng.integers(2, 5)
    return {"x": rng.permutation([1] * head_count + [0] * 5), "p": rng.choice(p_values)}


exercise = Code(
    title="The log-likelihood of a coin",
    slot="log_likelihood",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        `x` is an array of tosses, with 1 for heads and 0 for tails. `p` is the probability of
        heads: one number, strictly between 0 and 1. Return $L(p)$. Take the logarithms before you
        combine the tosses, so that nothing underflows, even if `p` is very small.
    """,
    skeleton="""
        # np.where(mask, a, b) has a where the mask is True, and b elsewhere.
        probabilities = ...  # for each toss, the probability of its outcome
        return ...  # the sum of their logarithms
    """,
    solution=compute_coin_log_likelihood,
    alternative=solve_from_counts,
    inputs=generate_inputs,
    mistakes={
        "This includes only the heads. Each tail adds ln(1 − p).": lambda x, p: x.sum() * np.log(p),
        "This swaps the outcomes. Heads is coded 1, and has probability p.": (
            lambda x, p: solve_from_counts(1 - x, p)
        ),
        "This is the likelihood. Return its logarithm.": (
            lambda x, p: np.exp(solve_from_counts(x, p))
        ),
        "This is the negative log-likelihood. Return L itself.": (
            lambda x, p: -solve_from_counts(x, p)
        ),
        "This is the mean of the logarithms. L is their sum.": (
            lambda x, p: solve_from_counts(x, p) / len(x)
        ),
        "This is the logarithm of the sum. Take each logarithm first, and then sum.": (
            lambda x, p: np.log(np.where(x == 1, p, 1 - p).sum())
        ),
        "This is the logarithm of a product, which underflows to 0. Sum the logarithms instead.": (
            lambda x, p: np.log(np.where(x == 1, p, 1 - p).prod())
        ),
        "This uses logarithms to base 10. Use the natural logarithm, np.log.": (
            lambda x, p: solve_from_counts(x, p) / np.log(10)
        ),
    },
    hints=[
        "A toss has probability `p` where `x == 1`, and `1 - p` elsewhere.",
        "`np.log` acts on every entry of an array, and `np.sum` adds the entries.",
    ],
    explanation="""
        Every log-likelihood of an iid sample has this form: find the probability of each
        observation, take its logarithm, and sum. Only the first step depends on the model.
    """,
)
