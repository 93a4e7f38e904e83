from math import comb

from course_tools.exercise import Number


def describe(N, p):
    """Return the fields that depend on the numbers."""
    q = 1 - p
    bias = p * q / N
    # The sum is over t, the number of tails.
    expectation = sum(comb(N, t) * q**t * p ** (N - t) * (t / N) ** 2 for t in range(N + 1))
    return {
        "statement": rf"""
            The probability that the next two tosses are both tails is $(1-p)^2$. From $N = {N}$
            tosses, you estimate it by $(1 - \hat p)^2$, where $\hat p$ is the MLE. What is the bias
            of this estimator when $p = {p:g}$? Give three significant figures.
        """,
        "answer": bias,
        "alternative": expectation - q**2,
        "mistakes": {
            "The MLE is unbiased, but its square is not: E[X²] is more than (E[X])².": 0,
            "The sign is reversed. Bias is the expected estimate minus the truth.": -bias,
            "This is the squared bias. Do not square it.": bias**2,
            "This is the expected estimate. Subtract the true value from it.": q**2 + bias,
            "This uses the standard deviation of the MLE where its variance belongs.": bias**0.5,
        },
        "explanation": rf"""
            $1 - \hat p$ has mean $1 - p$ and variance $p(1-p)/N$. By rule 3, its square has
            expectation $(1-p)^2 + p(1-p)/N$. The bias is the second term,
            ${p:g} \times {q:g} / {N} = {bias:#.3g}$. A nonlinear function of an unbiased estimator
            is usually biased.
        """,
    }


exercise = Number(
    title="Two tails in a row",
    slot="coin",
    section="2.5",
    points=2,
    hints=[
        r"What are the mean and the variance of $1 - \hat p$?",
        "You need the expectation of a square. One of the five rules gives it.",
    ],
    **describe(N=6, p=0.35),
    variants=lambda rng: describe(N=rng.integers(3, 13), p=rng.integers(2, 19) / 20),
)
