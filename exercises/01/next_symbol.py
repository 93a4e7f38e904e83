import numpy as np

from course_tools.exercise import Code


def next_symbol(text, K, a):
    """Return the K smoothed probabilities of the next symbol."""
    successors = text[1:][text[:-1] == text[-1]]
    counts = (successors[:, None] == np.arange(K)).sum(axis=0)
    return (counts + a) / (len(successors) + K * a)


def count_successors(text, K):
    counts = np.zeros(K)
    for before, after in zip(text, text[1:], strict=False):
        counts[after] += before == text[-1]
    return counts


def solve_by_normalizing(text, K, a):
    smoothed_counts = count_successors(text, K) + a
    return list(smoothed_counts / smoothed_counts.sum())


def smooth_denominator_once(text, K, a):
    counts = count_successors(text, K)
    return (counts + a) / (counts.sum() + a)


def omit_denominator_smoothing(text, K, a):
    counts = count_successors(text, K)
    return (counts + a) / counts.sum()


def divide_by_text_length(text, K, a):
    return (count_successors(text, K) + a) / (len(text) + K * a)


def ignore_order(text, K, a):
    return (np.bincount(text, minlength=K) + a) / (len(text) + K * a)


def generate_inputs(rng):
    K = rng.integers(3, 6)
    text = rng.integers(0, K, 12)
    text[rng.choice(10, 3, replace=False)] = text[-1]  # so that the last symbol has successors
    return {"text": text, "K": K, "a": rng.choice([0.3, 0.5, 1.5, 2.0])}


exercise = Code(
    title="A bigram language model",
    slot="die",
    section="1.8",
    points=3,
    statement="""
        `text` is an array of symbols, coded 0 to `K - 1`. In a *bigram model*, each symbol has its
        own categorical distribution for the symbol that follows it. Estimate that distribution for
        the *last* symbol in `text`, with the pseudo-count `a`, and return its `K` probabilities.
        For example, in `[0, 2, 0, 1, 0]` the symbol 0 is followed once by 2 and once by 1, so its
        sample has $N = 2$.
    """,
    solution=next_symbol,
    alternative=solve_by_normalizing,
    inputs=generate_inputs,
    mistakes={
        "This adds a to the denominator once, so the probabilities sum to more than 1. "
        "Each of the K symbols has its own pseudo-count.": smooth_denominator_once,
        "This adds a to the counts but not to their total, "
        "so the probabilities sum to more than 1.": omit_denominator_smoothing,
        "This divides by the length of the text. "
        "N counts only the symbols that follow the last symbol.": divide_by_text_length,
        "This counts every symbol. Count only those that follow the last symbol.": ignore_order,
        "This is the MLE, with no smoothing.": lambda text, K, a: next_symbol(text, K, 0),
    },
    hints=[
        "First collect the sample: every `text[t + 1]` for which `text[t]` equals `text[-1]`.",
        "Count each of the `K` symbols in that sample, including any that never appear. Your "
        "probabilities must sum to 1.",
    ],
    explanation=r"""
        The log-likelihood of the text is a sum with one categorical term for each preceding
        symbol. So each distribution is estimated from its own sample, by $(N_i + a)/(N + Ka)$. With
        words as symbols most pairs never occur, and without smoothing almost every new sentence
        would have probability 0.
    """,
)
