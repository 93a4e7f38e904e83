import numpy as np

from course_tools.exercise import Code


def laplace_discriminants(x, means, sds, priors):
    """Return the K discriminants at x, with no constant dropped."""
    return -np.log(np.sqrt(2) * sds) - np.sqrt(2) * np.abs(x - means) / sds + np.log(priors)


def solve_from_densities(x, means, sds, priors):
    scales = sds / 2**0.5
    classes = zip(means, scales, priors, strict=True)
    return [np.log(prior * np.exp(-abs(x - mean) / b) / (2 * b)) for mean, b, prior in classes]


def omit_prior(x, means, sds, priors):
    return laplace_discriminants(x, means, sds, 1)


def omit_log_sd(x, means, sds, priors):
    return laplace_discriminants(x, means, sds, priors) + np.log(sds)


def omit_denominator(x, means, sds, priors):
    return laplace_discriminants(x, means, sds, priors) + np.log(np.sqrt(2) * sds)


def omit_constant(x, means, sds, priors):
    return laplace_discriminants(x, means, sds, priors) + np.log(2) / 2


def omit_logarithm(x, means, sds, priors):
    return np.exp(laplace_discriminants(x, means, sds, priors))


exercise = Code(
    title="Discriminants for Laplace densities",
    slot="discriminants",
    section="3.2",
    points=2,
    statement=r"""
        The Laplace density describes data with outliers better than a Gaussian does. With mean
        $\mu$ and standard deviation $\sigma$, it is

        $$p(x) = \frac{1}{\sqrt2\,\sigma} \exp\left(-\frac{\sqrt2\,|x - \mu|}{\sigma}\right) .$$

        Given one measurement `x` and the arrays `means`, `sds` and `priors`, return the
        discriminant $h_k(x)$ of every class. Keep all the constants.
    """,
    solution=laplace_discriminants,
    alternative=solve_from_densities,
    inputs=lambda rng: {
        "x": round(rng.uniform(0, 4), 1),
        "means": (np.array([-1, 2, 5]) + rng.uniform(-0.8, 0.8, 3)).round(1),
        "sds": rng.choice([0.6, 1.3, 1.8, 2.5, 3.2], 3, replace=False),
        "priors": rng.permutation([0.15, 0.25, 0.6]),
    },
    mistakes={
        "This leaves out the prior. Add ln P(Y = k) to each log-density.": omit_prior,
        "This drops −ln σ, which differs between the classes and so is not a constant.": (
            omit_log_sd
        ),
        "This drops the factor 1/(√2 σ), whose σ differs between the classes.": omit_denominator,
        "This ranks the classes correctly, but drops the constant −ln √2. Keep it here.": (
            omit_constant
        ),
        "This is prior × density. The discriminant is its logarithm.": omit_logarithm,
    },
    hints=[
        "A discriminant is the logarithm of the density, plus the logarithm of the prior.",
        "The density is a product of two factors, so its logarithm has two terms. Use `np.abs`.",
    ],
    explanation=r"""
        Taking logarithms gives
        $h_k = -\ln(\sqrt2\,\sigma_k) - \sqrt2\,|x - \mu_k|/\sigma_k + \ln P(Y=k)$. It decreases
        linearly with the distance from the mean, where the Gaussian discriminant decreases
        quadratically. So a distant measurement lowers it much less.
    """,
)
