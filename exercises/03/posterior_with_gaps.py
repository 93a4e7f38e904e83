import numpy as np

import course_lib as cl
from course_tools.exercise import Code


def posterior_with_gaps(x, measured, means, variances, priors):
    """Return the K posteriors, from the features whose entry in measured is 1."""
    log_densities = cl.normal_log_density(x, means, np.sqrt(variances))
    joint = priors * np.exp(log_densities @ measured)
    return joint / joint.sum()


def compute_products(x, measured, means, variances, priors):
    densities = np.exp(-((x - means) ** 2) / (2 * variances)) / np.sqrt(2 * np.pi * variances)
    return priors * densities[:, measured == 1].prod(axis=1)


def solve_from_products(x, measured, means, variances, priors):
    joint = compute_products(x, measured, means, variances, priors)
    return [score / sum(joint) for score in joint]


def omit_prior(x, measured, means, variances, priors):
    return posterior_with_gaps(x, measured, means, variances, 1)


def omit_log_sd(x, measured, means, variances, priors):
    sds = np.sqrt(variances[:, measured == 1])
    return posterior_with_gaps(x, measured, means, variances, priors * sds.prod(axis=1))


def use_variance_as_sd(x, measured, means, variances, priors):
    return posterior_with_gaps(x, measured, means, variances**2, priors)


def treat_missing_as_zero(x, measured, means, variances, priors):
    return posterior_with_gaps(x, np.ones(len(x)), means, variances, priors)


def use_mask_as_indices(x, measured, means, variances, priors):
    selected = means[:, measured], variances[:, measured]
    return posterior_with_gaps(x[measured], np.ones(len(x)), *selected, priors)


def generate_inputs(rng):
    measured = rng.permutation([1, 1, 0])
    return {
        "x": rng.uniform(2, 5, 3).round(1) * measured,
        "measured": measured,
        "means": rng.uniform(2, 5, (2, 3)).round(1),
        "variances": rng.permutation([rng.uniform(1.3, 2, 3), rng.uniform(2.5, 4, 3)]).round(1),
        "priors": rng.permutation([0.35, 0.65]),
    }


exercise = Code(
    title="Missing features",
    slot="penguins",
    section="3.8",
    points=3,
    statement="""
        A penguin escapes before all of its $d$ features are measured. `measured[i]` is 1 if feature
        `i` was measured. Otherwise it is 0, and `x[i]` holds a meaningless 0. Assume that which
        features are missing depends on neither their values nor the class: they are *missing
        completely at random*. A Gaussian naive Bayes model has `means` and `variances` of shape
        $(K, d)$, and $K$ `priors`. Return the $K$ posteriors, given only what was measured.
    """,
    solution=posterior_with_gaps,
    alternative=solve_from_products,
    inputs=generate_inputs,
    mistakes={
        "This leaves out the priors, as if the classes were equally common.": omit_prior,
        "This is prior × density. Divide by the evidence, so that the posteriors sum to 1.": (
            compute_products
        ),
        "This drops −ln σ from each discriminant, which is the factor 1/σ in each density.": (
            omit_log_sd
        ),
        "This uses each variance as a standard deviation. Take its root first.": use_variance_as_sd,
        "This treats each missing value as a real measurement of 0.": treat_missing_as_zero,
        "Indexing by 0s and 1s picks features 0 and 1. Select with measured == 1 instead.": (
            use_mask_as_indices
        ),
    },
    hints=[
        "The density of the measured features is the full product, integrated over the others.",
        "Each feature appears in only one factor. What does a density integrate to?",
    ],
    explanation="""
        Integrating over an unmeasured feature turns its factor into 1, so that feature
        leaves the product. This is called marginalising, and nothing has to be refitted. It needs
        the assumption: if large penguins escaped more often, a missing value would itself carry
        information about the class.
    """,
)
