"""Lesson 02: Monte Carlo simulation, the central limit theorem and confidence intervals."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.distributions import compute_normal_cdf
from course_lib.core.estimators import Quality
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Panel,
    Picture,
    Question,
    Slider,
    StudentFunction,
    explorer,
    format_fixed,
    style,
)

SET_COUNT = 2000
DRAWN_SET_COUNT = 10
MAX_POINT_COUNT = 101
INTEGRATION_GRID = np.linspace(-12, 12, 4801)
EXACT_AND_SIMULATED = "Lines are exact, markers simulated"
SIMULATED_STYLE = style.FIT.but(alpha=0.45)
EXACT_STYLE = style.TRUTH.but(dash="-", marker="o", width=1.3, size=3.5)
MU = 10
SIGMA = 2
Z_95 = 1.96


@lru_cache(maxsize=4)
def draw_unit_noise(seed: int) -> Array:
    return cl.normal_draws(seed, MAX_POINT_COUNT, SET_COUNT)


@lru_cache(maxsize=4)
def draw_unit_uniforms(seed: int) -> Array:
    return cl.uniform_draws(seed, MAX_POINT_COUNT, SET_COUNT)


def compute_histogram(estimates: Array, edges: Array) -> tuple[Array, Array]:
    """Return the centre of each bin, and the proportion of the estimates in it."""
    return (edges[:-1] + edges[1:]) / 2, np.histogram(estimates, edges)[0] / len(estimates)


SAMPLE_SIZE = 5
SHRINKAGE_FACTOR = 0.9
ESTIMATORS: dict[str, Callable[[Array], float]] = {
    "mean": lambda x: np.mean(x),
    "median": lambda x: np.median(x),
    "first observation": lambda x: x[0],
    "0.9 × mean": lambda x: SHRINKAGE_FACTOR * np.mean(x),
}
QUANTITY_TICKS = {0: "bias", 1: "variance", 2: "MSE"}


@lru_cache(maxsize=1)
def _compute_exact_qualities() -> dict[str, Quality]:
    mean = cl.mean_quality(SAMPLE_SIZE, SIGMA)
    unit_cdf = compute_normal_cdf(INTEGRATION_GRID)
    median_variance = cl.median_variance(SAMPLE_SIZE, SIGMA * INTEGRATION_GRID, unit_cdf)
    return {
        "mean": mean,
        "median": Quality(np.array(0.0), median_variance),
        "first observation": cl.mean_quality(1, SIGMA),
        "0.9 × mean": Quality(
            np.array(SHRINKAGE_FACTOR * MU - MU), SHRINKAGE_FACTOR**2 * mean.variance
        ),
    }


def _format_quality(quality: Quality) -> str:
    return (
        f"bias {format_fixed(quality.bias)}, variance {quality.variance:.2f}, MSE {quality.mse:.2f}"
    )


@explorer(
    Question(
        "The first observation alone is an unbiased estimator of μ = 10, and 0.9 × mean is a "
        "biased one. With N = 5 and σ = 2, which has the lower MSE?",
        {
            "The first observation": "It has no bias, but its variance is σ² = 4.",
            "0.9 × mean": "Yes. Its squared bias is 1, but its variance is only 0.65.",
        },
    ),
    M=Slider("samples M", [10, 30, 100, 300, 1000], start=100, playable=True),
    estimator=Choice("estimator", ESTIMATORS),
)
def monte_carlo(M: int, estimator: str, seed: int, yours: StudentFunction) -> Picture:
    """How near are Monte Carlo estimates to the exact bias, variance and MSE?"""
    samples = MU + SIGMA * draw_unit_noise(seed)[:M, :SAMPLE_SIZE]
    estimates = cl.sampling_distribution(ESTIMATORS[estimator], samples)
    simulated = cl.simulated_quality(estimates, MU)
    exact = _compute_exact_qualities()[estimator]
    distribution_panel = Panel(
        "The M estimates",
        Axis("estimate (grams)", 3, 17),
        Axis("proportion of samples", 0, 0.52),
    )
    bin_centres, proportions = compute_histogram(estimates, np.arange(3.25, 17, 0.5))
    distribution_panel.bars(bin_centres, proportions, 0.5, SIMULATED_STYLE, "estimates")
    distribution_panel.vline(MU + simulated.bias, style.BIAS, "their average")
    distribution_panel.vline(MU, style.TRUTH, "truth μ")
    quality_panel = Panel(
        "Bias, variance and MSE",
        Axis("", -0.6, 2.6, ticks=QUANTITY_TICKS),
        Axis("value", -2, 6),
    )
    positions = list(QUANTITY_TICKS)
    values = (simulated.bias, simulated.variance, simulated.mse)
    quality_panel.hline(0, style.GUIDE)
    quality_panel.bars(positions, values, 0.6, SIMULATED_STYLE, "Monte Carlo")
    attempt = yours.evaluate(ESTIMATORS[estimator], samples, MU, expected=values)
    if attempt.value is not None:
        quality_panel.line(
            np.add.outer(positions, [-0.38, 0.38]),
            np.reshape(attempt.value, (-1, 1)),
            style.YOURS_OVERLAY,
            "yours",
        )
    quality_panel.points(
        positions, [exact.bias, exact.variance, exact.mse], EXACT_STYLE.but(size=6), "exact"
    )
    return Picture(
        [distribution_panel, quality_panel],
        f"From {M:,} samples: {_format_quality(simulated)}\nExact: {_format_quality(exact)}",
        attempt.feedback,
    )


@lru_cache(maxsize=4)
def _draw_observations(noise: str, seed: int) -> Array:
    """Return SET_COUNT samples from the named distribution, with mean MU and sd SIGMA."""
    if noise == "exponential":
        unit_noise = -np.log1p(-draw_unit_uniforms(seed)) - 1
    elif noise == "uniform":
        unit_noise = np.sqrt(12) * (draw_unit_uniforms(seed) - 0.5)
    else:
        unit_noise = draw_unit_noise(seed)
    return MU + SIGMA * unit_noise


@explorer(
    Question(
        "Exponential observations are strongly skewed. What is the shape of the sampling "
        "distribution of their mean, with N = 100?",
        {
            "As skewed, but narrower": "The skew also decreases. Raise N to see it.",
            "Nearly Gaussian": "Yes. Raise N to see the skew decrease.",
        },
    ),
    N=Slider("sample size N", [1, 2, 3, 5, 10, 20, 50, 100]),
    noise=Choice("noise", ["exponential", "uniform"]),
)
def central_limit(N: int, noise: str, seed: int) -> Picture:
    """What shape does the sampling distribution of a mean approach?"""
    standard_error = np.sqrt(cl.mean_quality(N, SIGMA).variance)
    errors = (_draw_observations(noise, seed)[:, :N].mean(axis=1) - MU) / standard_error
    panel = Panel(
        f"The means of {SET_COUNT:,} samples",
        Axis("m − μ, in standard errors", -4, 4),
        Axis("density", 0, 1),
    )
    width = 0.25
    bin_centres, proportions = compute_histogram(errors, np.arange(-4, 4 + width, width))
    panel.bars(bin_centres, proportions / width, width, SIMULATED_STYLE, "simulated")
    grid = np.linspace(-4, 4, 161)
    panel.line(grid, cl.normal_density(grid, 0, 1), style.TRUTH, "Gaussian")
    return Picture(
        [panel],
        f"With N = {N}, {np.mean(errors < -Z_95):.1%} of the means are more than {Z_95} standard "
        f"errors below μ, and {np.mean(errors > Z_95):.1%} are that far above it.\n"
        f"For a Gaussian, each proportion is {compute_normal_cdf(-Z_95):.1%}.",
    )


INTERVAL_SIZES = [2, 3, 5, 10, 20, 50, 100]
DRAWN_INTERVAL_COUNT = 20


@lru_cache(maxsize=4)
def _simulate_standard_errors(noise: str, seed: int) -> tuple[Array, Array, Array]:
    """Return the samples, and their means and S / sqrt(N) with one row for each size N."""
    samples = _draw_observations(noise, seed)
    fits = {N: cl.fit_normal(samples[:, :N]) for N in INTERVAL_SIZES}
    means = np.array([fit.mean for fit in fits.values()])
    standard_errors = np.sqrt([fit.variance / (N - 1) for N, fit in fits.items()])
    return samples, means, standard_errors


def _evaluate_intervals(
    yours: StudentFunction, samples: Array, z: float, intervals: Array
) -> tuple[Array | None, str]:
    """Return the student's interval for each sample, and the feedback on the least accurate."""
    attempts = []
    for x, interval in zip(samples, intervals, strict=True):
        attempt = yours.evaluate(x, z, expected=tuple(interval), tolerance=1e-6)
        if attempt.value is None:
            return None, attempt.feedback
        attempts.append(attempt)
    values = np.array([attempt.value for attempt in attempts])
    return values, attempts[np.abs(values - intervals).max(axis=1).argmax()].feedback


@explorer(
    Question(
        "With only 5 Gaussian observations, how often does m ± 1.96 S/√N contain μ?",
        {
            "In fewer than 95% of samples": "Yes. S is often well below σ, and the interval is "
            "then too narrow.",
            "In 95% of samples": "That would be true with σ in place of S. With S it is fewer.",
            "In more than 95% of samples": "The interval is wide, but m also varies more. It is "
            "fewer.",
        },
    ),
    N=Slider("sample size N", INTERVAL_SIZES, start=5),
    z=Slider("critical value z", [1.0, 1.64, Z_95, 2.26, 2.78], start=Z_95),
    noise=Choice("noise", ["Gaussian", "exponential"]),
)
def coverage(N: int, z: float, noise: str, seed: int, yours: StudentFunction) -> Picture:
    """How often does a confidence interval contain the true mean?"""
    samples, means, standard_errors = _simulate_standard_errors(noise, seed)
    selected_index = INTERVAL_SIZES.index(N)
    is_covered = np.abs(means - MU) <= z * standard_errors
    drawn = np.s_[selected_index, :DRAWN_INTERVAL_COUNT]
    intervals = means[drawn][:, None] + z * np.outer(standard_errors[drawn], [-1, 1])
    rows = np.arange(1, DRAWN_INTERVAL_COUNT + 1)[:, None]
    interval_panel = Panel(
        f"The intervals of {DRAWN_INTERVAL_COUNT} samples",
        Axis("weight (grams)", 4, 16),
        Axis("sample", 0, DRAWN_INTERVAL_COUNT + 1, ticks=[1, 5, 10, 15, 20]),
    )
    interval_panel.vline(MU, style.TRUTH, "truth μ")
    student_intervals, feedback = _evaluate_intervals(
        yours, samples[:DRAWN_INTERVAL_COUNT, :N], z, intervals
    )
    if student_intervals is not None:
        interval_panel.line(student_intervals, rows, style.YOURS_OVERLAY, "yours")
    for is_selected, line_style, label in (
        (is_covered[drawn], style.FIT, "contains μ"),
        (~is_covered[drawn], style.RIVAL, "does not"),
    ):
        interval_panel.line(intervals[is_selected], rows[is_selected], line_style, label)
    sizes = np.array(INTERVAL_SIZES)
    # interval_coverage uses s, which is S times sqrt((N - 1) / N).
    exact = [cl.interval_coverage(size, z * np.sqrt(size / (size - 1))) for size in sizes]
    limit = 1 - 2 * compute_normal_cdf(-z)
    simulated = is_covered.mean(axis=1)
    coverage_panel = Panel(
        f"The coverage of {SET_COUNT:,} intervals",
        Axis("sample size N", 1.8, 112, log=True, ticks={size: str(size) for size in sizes}),
        Axis("coverage", 0.35, 1.02),
    )
    coverage_panel.vline(N, style.GUIDE)
    coverage_panel.hline(limit, style.TRUTH, "limit for large N")
    coverage_panel.line(sizes, exact, EXACT_STYLE, "exact, if Gaussian")
    coverage_panel.points(sizes, simulated, style.FIT.but(size=7), "simulated")
    coverage_panel.handle("N", 0.39)
    return Picture(
        [interval_panel, coverage_panel],
        f"With N = {N}, {simulated[selected_index]:.1%} of the {SET_COUNT:,} intervals contain μ.\n"
        f"For Gaussian noise the exact coverage is {exact[selected_index]:.1%}. "
        f"The limit for large N is {limit:.1%}.",
        feedback,
    )
