import numpy as np

import course_lib as cl
from course_tools.exercise import Code


def combine_instruments(x, variances):
    """Return the MLE of mu, and the log-likelihood there."""
    mu = np.sum(x / variances) / np.sum(1 / variances)
    L = np.sum(-0.5 * np.log(2 * np.pi * variances) - (x - mu) ** 2 / (2 * variances))
    return mu, L


def compute_log_likelihood(x, mu, variances):
    return cl.normal_log_density(x, mu, np.sqrt(variances)).sum()


def create_weighted_solution(power):
    def create_solution(x, variances):
        mu = np.average(x, weights=variances**power)
        return [mu, compute_log_likelihood(x, mu, variances)]

    return create_solution


def omit_two_pi(x, variances):
    mu, L = combine_instruments(x, variances)
    return mu, L + len(x) / 2 * np.log(2 * np.pi)


def omit_log_sigma(x, variances):
    mu, L = combine_instruments(x, variances)
    return mu, L + np.log(np.sqrt(variances)).sum()


def use_variance_as_sd(x, variances):
    mu, _ = combine_instruments(x, variances)
    return mu, compute_log_likelihood(x, mu, variances**2)


def omit_factor_two(x, variances):
    mu, L = combine_instruments(x, variances)
    return mu, L - np.sum((x - mu) ** 2 / (2 * variances))


exercise = Code(
    title="Instruments with different variances",
    slot="normal_mle",
    section="1.6",
    points=3,
    statement=r"""
        Several instruments measure the same quantity $\mu$, independently. The value `x[t]` comes
        from $\mathcal N(\mu, v_t)$, where $v_t$ is the known number `variances[t]`. Both are
        arrays. Derive the MLE of $\mu$. Return two numbers: that MLE, and the log-likelihood there,
        with all its constants.
    """,
    solution=combine_instruments,
    alternative=create_weighted_solution(-1),
    inputs=lambda rng: {
        "x": rng.normal(12, 2, 5).round(1),
        "variances": rng.choice([0.3, 0.6, 1.5, 2.5, 4.0, 6.0, 9.0], 5, replace=False),
    },
    mistakes={
        "This takes the sample mean, which gives every instrument the same weight.": (
            create_weighted_solution(0)
        ),
        "This weights by 1/σ. The derivative has the variance in its denominator.": (
            create_weighted_solution(-0.5)
        ),
        "This gives the noisiest instruments the most weight.": create_weighted_solution(1),
        "μ is right, but L lacks the constant −½ ln 2π for each measurement.": omit_two_pi,
        "μ is right, but L lacks the term −ln σ for each measurement.": omit_log_sigma,
        "μ is right, but L uses each variance as if it were σ. Take its square root.": (
            use_variance_as_sd
        ),
        "This treats the variances as standard deviations, and squares them again.": (
            lambda x, variances: combine_instruments(x, variances**2)
        ),
        "μ is right, but L lacks the 2 in the exponent's denominator, 2σ².": omit_factor_two,
    },
    hints=[
        r"Write the log-density of one value with $\sigma = \sqrt{v_t}$, and sum over $t$.",
        r"In $\partial L/\partial\mu$ the variance can no longer come outside the sum. Split the "
        r"sum into a part with $\mu$ and a part without.",
    ],
    explanation=r"""
        The derivative is $\sum_t (x_t - \mu)/v_t$. It is zero at the mean weighted by $1/v_t$, so
        an instrument with half the standard deviation has four times the weight. With equal
        variances this is the sample mean again.
    """,
)
