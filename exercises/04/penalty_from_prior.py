import numpy as np

import course_lib as cl
from course_tools.exercise import Number


def compute_unit_cost(sd):
    """Return the increase in the negative log-density of N(0, sd²) from 0 to 1."""
    return np.log(cl.normal_density(0, 0, sd) / cl.normal_density(1, 0, sd))


def describe(sigma, tau):
    """Return the fields that depend on the numbers."""
    answer = sigma**2 / tau**2
    return {
        "statement": rf"""
            The noise has standard deviation {sigma}, and the prior on each weight has standard
            deviation {tau:g}. For which $\lambda$ is ridge regression the MAP estimate?
        """,
        "answer": answer,
        # λ is the cost of a weight of 1, relative to the cost of a residual of 1.
        "alternative": compute_unit_cost(tau) / compute_unit_cost(sigma),
        "mistakes": {
            "This divides the standard deviations. λ is a ratio of variances.": sigma / tau,
            "This is the inverse. A narrower prior must give a larger penalty.": tau**2 / sigma**2,
            "This omits the noise variance, which multiplies the log-prior too.": 1 / tau**2,
        },
        "hints": [
            rf"Here $\sigma = {sigma}$ and $\tau = {tau:g}$.",
            r"$\lambda$ is a ratio of two variances.",
        ],
        "explanation": rf"$\lambda = \sigma^2/\tau^2 = {sigma**2}/{tau**2:g} = {answer:g}$.",
    }


exercise = Number(
    title="From a prior to a penalty",
    slot="penalty",
    category="warm-up",
    points=1,
    **describe(sigma=3, tau=2),
    variants=lambda rng: describe(sigma=rng.integers(2, 11), tau=rng.choice([0.5, 2, 5, 10])),
)
