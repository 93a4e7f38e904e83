import numpy as np

from course_tools.exercise import Code


def spam_probability(message, spam_counts, good_counts, pi, a):
    """Return the posterior probability that the message is spam."""
    spam = (spam_counts + a) / (spam_counts.sum() + a * len(spam_counts))
    good = (good_counts + a) / (good_counts.sum() + a * len(good_counts))
    log_odds = np.log(pi / (1 - pi)) + message @ np.log(spam / good)
    return 1 / (1 + np.exp(-log_odds))


def _compute_scores(message, spam_counts, good_counts, pi, a, extra):
    """Prior × likelihood of spam and of good mail, with extra added to each denominator."""
    counts = np.array([spam_counts, good_counts])
    theta = (counts + a) / (counts.sum(axis=1, keepdims=True) + extra)
    return np.array([pi, 1 - pi]) * (theta**message).prod(axis=1)


def create_solution(extra):
    def compute_posterior(message, spam_counts, good_counts, pi, a):
        spam, good = _compute_scores(
            message, spam_counts, good_counts, pi, a, extra(a, len(message))
        )
        return spam / (spam + good)

    return compute_posterior


def omit_normalization(message, spam_counts, good_counts, pi, a):
    return _compute_scores(message, spam_counts, good_counts, pi, a, a * len(message))[0]


def omit_prior(message, spam_counts, good_counts, pi, a):
    return spam_probability(message, spam_counts, good_counts, 0.5, a)


def ignore_repeats(message, spam_counts, good_counts, pi, a):
    return spam_probability(np.minimum(message, 1), spam_counts, good_counts, pi, a)


exercise = Code(
    title="A spam filter",
    slot="tennis",
    section="3.9",
    points=3,
    statement="""
        Model a message as words drawn independently from its class's own distribution over a small
        vocabulary. In training, word `j` appeared `spam_counts[j]` times in spam and
        `good_counts[j]` times in good mail. A new message uses it `message[j]` times. Estimate each
        class's word probabilities with smoothing `a`, and return the probability that the message
        is spam, whose prior is `pi`.
    """,
    solution=spam_probability,
    alternative=create_solution(lambda a, words: a * words),
    inputs=lambda rng: {
        "message": rng.permutation([0, 1, 1, 2]),
        "spam_counts": rng.permutation([0, 2, 3, 6]),
        "good_counts": rng.integers(4, 12, 4),
        "pi": rng.choice([0.2, 0.3, 0.4]),
        "a": rng.choice([0.5, 1.5, 2]),
    },
    mistakes={
        "This adds a to the denominator once. Add it once for each word of the vocabulary.": (
            create_solution(lambda a, words: a)
        ),
        "This adds a to the counts but not to their total, so the probabilities sum to over 1.": (
            create_solution(lambda a, words: 0)
        ),
        "This leaves out the prior, as if half of all mail were spam.": omit_prior,
        "This is prior × likelihood. Divide by its sum over both classes.": omit_normalization,
        "This counts a repeated word once. Every use of it is a factor of its own.": ignore_repeats,
    },
    hints=[
        "Each class has one categorical distribution over the words, which must sum to 1.",
        "A word that is used twice puts its probability into the product twice.",
    ],
    explanation=r"""
        With $V$ words, a class gives word $j$ the probability
        $\theta_j = (n_j + a)/(\sum_l n_l + Va)$. Each use of the word adds the logarithm of
        $\theta_j$ in spam over $\theta_j$ in good mail to the log-odds, which start from those of
        the prior. Log-odds $z$ mean a probability of $1/(1 + e^{-z})$. This model is called
        multinomial naive Bayes.
    """,
)
