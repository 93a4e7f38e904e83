import numpy as np
from scipy import optimize, stats

from course_tools.exercise import Code


def estimate_coin_map(x, alpha, beta):
    """Return the MAP estimate of p from the tosses x, under the prior Beta(alpha, beta)."""
    heads = np.sum(x) + alpha - 1
    tails = np.sum(1 - x) + beta - 1
    return heads / (heads + tails)


def solve_numerically(x, alpha, beta):
    def compute_loss(p):
        return -stats.bernoulli.logpmf(x, p).sum() - stats.beta.logpdf(p, alpha, beta)

    return optimize.minimize_scalar(compute_loss, bounds=(0, 1), options={"xatol": 1e-9}).x


def generate_inputs(rng):
    alpha, beta = rng.choice([2, 3, 5, 8], 2, replace=False)
    return {"x": rng.permutation([1] * rng.integers(3, 7) + [0] * 2), "alpha": alpha, "beta": beta}


exercise = Code(
    title="The MAP estimate for a coin",
    slot="beta_prior",
    category="implementation",
    from_scratch=True,
    points=2,
    statement=r"""
        `x` is an array of tosses, with 1 for heads and 0 for tails. The prior on the probability of
        heads is $\text{Beta}(\alpha, \beta)$, where `alpha` and `beta` are at least 1. Return the
        MAP estimate, from its closed form.
    """,
    skeleton="""
        heads = ...  # the observed heads, plus their pseudo-count
        tails = ...  # the same for tails
        return ...
    """,
    solution=estimate_coin_map,
    alternative=solve_numerically,
    inputs=generate_inputs,
    mistakes={
        "This is the MLE, which ignores the prior.": lambda x, alpha, beta: x.mean(),
        "This is the posterior mean. The mode uses the pseudo-counts α − 1 and β − 1.": (
            lambda x, alpha, beta: estimate_coin_map(x, alpha + 1, beta + 1)
        ),
        "This swaps α and β. The first belongs to heads.": (
            lambda x, alpha, beta: estimate_coin_map(x, beta, alpha)
        ),
        "The denominator lacks the pseudo-counts. Add both to N.": (
            lambda x, alpha, beta: (x.sum() + alpha - 1) / len(x)
        ),
        "The denominator is too large by 1. Subtract 1 from α, and also 1 from β.": (
            lambda x, alpha, beta: estimate_coin_map(x, alpha, beta + 1)
        ),
    },
    hints=[
        "`x.sum()` counts the heads, and `len(x)` all the tosses.",
        r"The pseudo-counts are $\alpha - 1$ and $\beta - 1$. Add them, then take the proportion.",
    ],
    explanation=r"""
        The MAP estimate is the MLE of the counts plus the pseudo-counts. With $\alpha = \beta = 1$
        the prior is uniform, and this function returns the MLE.
    """,
)
