import numpy as np

from course_tools.exercise import Code


def estimate_bias_variance(fits, truth):
    """Return bias² and variance, each averaged over the grid."""
    mean_fit = fits.mean(axis=0)
    bias2 = np.mean((mean_fit - truth) ** 2)
    variance = np.mean((fits - mean_fit) ** 2)
    return bias2, variance


def solve_by_subtraction(fits, truth):
    """The mean squared distance from the truth is bias² plus variance."""
    variance = np.trace(np.cov(fits.T, bias=True)) / len(truth)
    return np.mean((fits - truth) ** 2) - variance, variance


def replace_bias2(compute_bias2):
    return lambda fits, truth: (compute_bias2(fits - truth), estimate_bias_variance(fits, truth)[1])


def replace_variance(compute_variance):
    return lambda fits, truth: (estimate_bias_variance(fits, truth)[0], compute_variance(fits))


def generate_inputs(rng):
    truth = rng.normal(0, 3, 4).round(1)
    return {
        "fits": (truth + rng.normal(1, 1, 4) + rng.normal(0, 1, (3, 4))).round(1),
        "truth": truth,
    }


exercise = Code(
    title="Simulation, step 2: bias² and variance",
    slot="estimate",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        `fits` has shape `(M, G)`: row `m` is the fit to training set `m`, on a grid of $G$ inputs.
        `truth` has the $G$ values of $f$ on that grid. Return the two estimates defined above, in
        which the variance has the divisor $MG$.
    """,
    skeleton="""
        mean_fit = ...  # one value for each grid point
        bias2 = ...
        variance = ...
        return bias2, variance
    """,
    solution=estimate_bias_variance,
    alternative=solve_by_subtraction,
    inputs=generate_inputs,
    mistakes={
        "This bias² is the mean squared error of the fits. Average the fits first, then square.": (
            replace_bias2(lambda errors: np.mean(errors**2))
        ),
        "This averages the bias over the grid before squaring, so its signs cancel.": (
            replace_bias2(lambda errors: errors.mean() ** 2)
        ),
        "This variance is along the grid. Take it across the training sets, on axis 0.": (
            replace_variance(lambda fits: fits.var(axis=1).mean())
        ),
        "This variance is about one overall mean. Subtract each grid point's own mean fit.": (
            replace_variance(np.var)
        ),
        "This mean fit is a single number. Use axis=0 to get one value for each grid point.": (
            lambda fits, truth: (np.mean((fits.mean() - truth) ** 2), fits.var())
        ),
        "This variance divides by M − 1. That correction comes later: divide by M here.": (
            replace_variance(lambda fits: fits.var(axis=0, ddof=1).mean())
        ),
        "These are sums over the grid. Return means.": (
            lambda fits, truth: np.multiply(estimate_bias_variance(fits, truth), len(truth))
        ),
    },
    hints=[
        "`fits.mean(axis=0)` averages over the rows, and leaves one value for each column.",
        "`fits - mean_fit` subtracts the mean fit from every row. `np.mean` averages all entries.",
    ],
    explanation="""
        Bias² compares the mean fit with the truth, and the variance compares each fit with the
        mean fit. Only the first needs `truth`. Nothing here depends on the fits being polynomials.
    """,
)
