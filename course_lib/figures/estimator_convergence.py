"""Lesson 02: consistency and efficiency, which describe an estimator as the sample grows."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.distributions import (
    compute_cauchy_cdf,
    compute_laplace_cdf,
    compute_normal_cdf,
)
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Panel,
    Picture,
    Question,
    Slider,
    explorer,
    format_fixed,
    style,
)

from .estimator_simulation import (
    DRAWN_SET_COUNT,
    EXACT_AND_SIMULATED,
    EXACT_STYLE,
    INTEGRATION_GRID,
    MAX_POINT_COUNT,
    draw_unit_noise,
    draw_unit_uniforms,
)

SIZES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
PATH_SIZES = np.union1d(SIZES, np.geomspace(1, 1000, 70).round().astype(int))
# The correlation between any two observations.
CORRELATIONS = {"independent": 0.0, "correlated": 0.5}


@lru_cache(maxsize=4)
def _simulate_running_means(noise: str, seed: int) -> Array:
    """The means of 1,000 growing samples around μ = 0, at each size in PATH_SIZES."""
    if noise == "Cauchy":
        x = np.tan(np.pi * (cl.uniform_draws(seed, PATH_SIZES[-1], 1000) - 0.5))
    else:
        rho = CORRELATIONS[noise]
        common = cl.normal_draws(seed, 1000, stream=2)[:, None]
        x = np.sqrt(rho) * common + np.sqrt(1 - rho) * cl.normal_draws(seed, PATH_SIZES[-1], 1000)
    return x.cumsum(axis=1)[:, PATH_SIZES - 1] / PATH_SIZES


def _compute_tail_probability(noise: str, tolerance: float) -> Array:
    if noise == "Cauchy":  # the mean of Cauchy draws has the distribution of a single draw
        return np.full(len(PATH_SIZES), 2 * compute_cauchy_cdf(-tolerance))
    sd = np.sqrt(cl.correlated_mean_quality(PATH_SIZES, 1, CORRELATIONS[noise]).variance)
    return 2 * compute_normal_cdf(-tolerance, 0, sd)


@explorer(
    Question(
        "With this correlated noise, the sample mean is still unbiased. Is it also consistent?",
        {
            "Yes": "It is not. Averaging cannot remove an error that every observation has.",
            "No": "Right. Its variance never falls below that of the common error.",
        },
    ),
    N=Slider("sample size N", SIZES, start=20),
    noise=Choice("noise", [*CORRELATIONS, "Cauchy"]),
    tolerance=Slider("tolerance δ", [0.1, 0.2, 0.3, 0.5, 1.0], start=0.3),
)
def consistency(N: int, noise: str, tolerance: float, seed: int) -> Picture:
    """Does the sample mean always converge to the true value?"""
    size = Axis("sample size N", 0.9, 1100, log=True)
    selected_index = np.searchsorted(PATH_SIZES, N)
    means = _simulate_running_means(noise, seed)
    exact = _compute_tail_probability(noise, tolerance)
    simulated = (np.abs(means) > tolerance).mean(axis=0)
    paths = Panel("Ten samples as they grow", size, Axis("error of the mean, m − μ", -3, 3))
    paths.band([1, 1000], -tolerance, tolerance, style.GUIDE.but(alpha=0.25), "within δ")
    paths.line(PATH_SIZES, means[:DRAWN_SET_COUNT], style.MANY_FITS.but(alpha=1), "running means")
    paths.vline(N, style.GUIDE)
    paths.points(N, means[:DRAWN_SET_COUNT, selected_index], style.FIT)
    tail_panel = Panel("How often the error exceeds δ", size, Axis("P(|m − μ| > δ)", -0.03, 1.03))
    tail_panel.vline(N, style.GUIDE)
    tail_panel.handle("N", 0.99)
    tail_panel.points(
        SIZES, simulated[np.isin(PATH_SIZES, SIZES)], style.FIT.but(size=7), "simulated"
    )
    tail_panel.line(PATH_SIZES, exact, EXACT_STYLE, "exact")
    probability_text = (
        f"{exact[selected_index]:.3f}" if exact[selected_index] >= 0.001 else "under 0.001"
    )
    return Picture(
        [paths, tail_panel],
        f"With N = {N:,}, the probability of an error larger than {tolerance:g} is "
        f"{probability_text}.\n"
        f"Of 1,000 simulated means, {1000 * simulated[selected_index]:.0f} have such an error.",
    )


ODD_SIZES = [1, 3, 5, 9, 15, 25, 41, 65, MAX_POINT_COUNT]
# The Cramér-Rao bound on N × variance, for noise of variance 1.
BOUNDS = {"Gaussian": 1.0, "Laplace": 0.5}
CDFS: dict[str, Callable[[Array], Array]] = {
    "Gaussian": compute_normal_cdf,
    "Laplace": compute_laplace_cdf,
}


@lru_cache(maxsize=2)
def _compute_median_variances(noise: str) -> Array:
    return np.array(
        [cl.median_variance(N, INTEGRATION_GRID, CDFS[noise](INTEGRATION_GRID)) for N in ODD_SIZES]
    )


@lru_cache(maxsize=4)
def _simulate_estimator_variances(noise: str, seed: int) -> tuple[Array, Array, Array]:
    """One sample, and the simulated variances of the mean and the median at each size."""
    x = draw_unit_noise(seed)
    if noise == "Laplace":  # a normal whose variance is itself drawn from an exponential
        x = x * np.sqrt(-np.log1p(-draw_unit_uniforms(seed)))
    means = [x[:, :N].mean(axis=1) for N in ODD_SIZES]
    medians = [np.sort(x[:, :N])[:, N // 2] for N in ODD_SIZES]
    return x[0], np.var(means, axis=1), np.var(medians, axis=1)


@explorer(
    Question(
        "On Gaussian noise, the mean has a lower variance than the median. Which has the lower "
        "variance on Laplace noise?",
        {
            "The mean": "Its variance is still σ²/N, but that of the median is now lower.",
            "The median": "Yes. For Laplace noise, the median is the MLE.",
        },
    ),
    N=Slider("sample size N", ODD_SIZES, start=25),
    noise=Choice("noise", BOUNDS),
)
def mean_or_median(N: int, noise: str, seed: int) -> Picture:
    """Which of two unbiased, consistent estimators has the lower variance?"""
    x, mean_variances, median_variances = _simulate_estimator_variances(noise, seed)
    sample_panel = Panel(
        "The noise, and one sample", Axis("observation − μ", -4, 4), Axis("density", 0, 0.75)
    )
    grid = np.linspace(-4, 4, 161)
    density = (CDFS[noise](grid + 1e-4) - CDFS[noise](grid - 1e-4)) / 2e-4
    sample_panel.line(grid, density, style.TRUTH, "true density")
    sample_panel.points(x[:N], 0.03, style.DATA.but(marker="|", size=10, alpha=0.6), "observations")
    sample_panel.vline(x[:N].mean(), style.FIT, "mean")
    sample_panel.vline(np.median(x[:N]), style.RIVAL, "median")
    sizes = np.array(ODD_SIZES)
    selected_index = ODD_SIZES.index(N)
    variance_panel = Panel(
        EXACT_AND_SIMULATED, Axis("sample size N", 0.9, 115, log=True), Axis("N × variance", 0, 1.8)
    )
    variance_panel.vline(N, style.GUIDE)
    variance_panel.handle("N", 1.72)
    variance_panel.band(
        [0.9, 115], 0, BOUNDS[noise], style.GUIDE.but(alpha=0.15), "below the bound"
    )
    mean = cl.mean_quality(sizes, 1).variance
    median = _compute_median_variances(noise)
    variance_panel.line(sizes, sizes * mean, style.FIT, "mean")
    variance_panel.points(sizes, sizes * mean_variances, style.FIT)
    variance_panel.line(sizes, sizes * median, style.RIVAL, "median")
    variance_panel.points(sizes, sizes * median_variances, style.RIVAL)
    return Picture(
        [sample_panel, variance_panel],
        f"Error in this sample: mean {format_fixed(x[:N].mean(), 3)}, "
        f"median {format_fixed(np.median(x[:N]), 3)}\n"
        f"Exact variance with N = {N}: mean {mean[selected_index]:.4f}, median "
        f"{median[selected_index]:.4f} "
        f"({median[selected_index] / mean[selected_index]:.2f} times as much)",
    )
