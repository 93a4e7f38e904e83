import numpy as np
from scipy import stats

from course_tools.exercise import Code


def word_count_weights(rates0, rates1, prior):
    """Return one array: w0, and then w1, ..., wd."""
    w0 = np.log(prior / (1 - prior)) + np.sum(rates0 - rates1)
    return np.r_[w0, np.log(rates1 / rates0)]


def solve_from_log_odds(rates0, rates1, prior):
    def compute_log_odds(x):
        evidence = stats.poisson.logpmf(x, rates1) - stats.poisson.logpmf(x, rates0)
        return np.log(prior) - np.log1p(-prior) + evidence.sum()

    return [
        compute_log_odds(0),
        *(compute_log_odds(x) - compute_log_odds(0) for x in np.eye(len(rates0))),
    ]


def swap_classes(rates0, rates1, prior):
    return -word_count_weights(rates0, rates1, prior)


def omit_prior(rates0, rates1, prior):
    return word_count_weights(rates0, rates1, 0.5)


def omit_rate_terms(rates0, rates1, prior):
    return np.r_[np.log(prior / (1 - prior)), np.log(rates1 / rates0)]


def reverse_rates(rates0, rates1, prior):
    return np.r_[np.log(prior / (1 - prior)) + np.sum(rates1 - rates0), np.log(rates1 / rates0)]


exercise = Code(
    title="Naive Bayes for counts",
    slot="discrete",
    section="6.2",
    points=3,
    statement=r"""
        Feature $x_i$ counts how often word $i$ occurs in a message. Within each class the counts
        are independent and Poisson: $P(x_i) = r^{x_i} e^{-r} / x_i!$, where the rate $r$ is
        `rates0[i]` in class 0 and `rates1[i]` in class 1. `prior` is $P(Y=1)$. Derive the weights
        for which $P(Y=1 \mid x) = \operatorname{sigmoid}(w_0 + w \cdot x)$, and return them in one
        array, with $w_0$ first.
    """,
    solution=word_count_weights,
    alternative=solve_from_log_odds,
    inputs=lambda rng: {
        "rates0": rng.uniform([0.2, 1.5, 0.3], [0.8, 2.0, 0.9]).round(1),
        "rates1": rng.uniform([2.5, 0.5, 1.5], [3.5, 1.2, 2.5]).round(1),
        "prior": round(rng.uniform(0.15, 0.35), 2),
    },
    mistakes={
        "Every sign is reversed, so these weights give P(Y = 0 | x). Class 1 is the numerator.": (
            swap_classes
        ),
        "This leaves the prior's term, ln(π / (1 − π)), out of w0.": omit_prior,
        "This drops the factors e^−r. They differ between the classes, so they enter w0.": (
            omit_rate_terms
        ),
        "The rates enter w0 with the wrong sign: the logarithm of e^−r is −r.": reverse_rates,
    },
    hints=[
        r"For one word, write out $\ln P(x_i \mid Y=1) - \ln P(x_i \mid Y=0)$. What cancels?",
        "Whatever multiplies $x_i$ is its weight. Every term without an $x_i$ belongs to $w_0$.",
    ],
    explanation=r"""
        The factorials cancel, so word $i$ adds $x_i \ln(r_{i1}/r_{i0}) + r_{i0} - r_{i1}$ to the
        log-odds. Hence $w_i = \ln(r_{i1}/r_{i0})$ and
        $w_0 = \ln\frac{\pi}{1-\pi} + \sum_i (r_{i0} - r_{i1})$. A third family of distributions
        has led to the same sigmoid.
    """,
)
