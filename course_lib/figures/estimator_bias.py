"""Lesson 02: what an estimator does over many samples, with exact theory drawn over simulation."""

from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.distributions import compute_binomial_pmf
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Drag,
    Panel,
    Picture,
    Question,
    Slider,
    explorer,
    format_fixed,
    steps,
    style,
)

from .estimator_convergence import consistency, mean_or_median
from .estimator_simulation import (
    DRAWN_SET_COUNT,
    EXACT_AND_SIMULATED,
    EXACT_STYLE,
    SET_COUNT,
    SIMULATED_STYLE,
    Z_95,
    central_limit,
    compute_histogram,
    coverage,
    draw_unit_noise,
    draw_unit_uniforms,
    monte_carlo,
)

__all__ = [
    "TRUE_SPEED",
    "central_limit",
    "coin",
    "consistency",
    "coverage",
    "divisors",
    "mean_or_median",
    "michelson",
    "monte_carlo",
    "sample_mean",
]


@explorer(
    Question(
        "With 4 observations each, the students' means have a standard deviation of 1 gram. "
        "How many observations would halve it?",
        {
            "8": "Twice the data divides the standard deviation only by √2. It takes 16.",
            "16": "Yes. Half the standard deviation needs four times the data.",
        },
    ),
    N=Slider("sample size N", [1, 2, 3, 4, 6, 9, 12, 16, 25, 36, 49, 64], start=4),
    sigma=Slider("noise σ", steps(1.5, 4, 0.5), start=2),
)
def sample_mean(N: int, sigma: float, seed: int) -> Picture:
    """How far is the mean of a sample from the true value?"""
    mu = 10
    students = np.arange(1, DRAWN_SET_COUNT + 1)
    x = mu + sigma * draw_unit_noise(seed)[:, :N]
    m = x.mean(axis=1)
    sd = np.sqrt(cl.mean_quality(N, sigma).variance)
    samples_panel = Panel(
        "Ten students, ten samples",
        Axis("observation (grams)", 0, 20),
        Axis("student", 0.4, DRAWN_SET_COUNT + 0.6, ticks=students.tolist()),
    )
    samples_panel.points(
        x[:DRAWN_SET_COUNT], students[:, None], style.DATA.but(alpha=0.45), "observations"
    )
    samples_panel.vline(mu, style.TRUTH, "truth μ")
    samples_panel.points(m[:DRAWN_SET_COUNT], students, style.FIT.but(marker="D", size=7), "mean m")
    means_panel = Panel(
        f"The means of {SET_COUNT:,} students",
        Axis("mean m (grams)", 5, 15),
        Axis("density", 0, 2.2),
    )
    width = sd / 3
    grid = mu + sd * np.linspace(-5, 5, 101)
    bin_centres, proportions = compute_histogram(m, mu + width * np.arange(-12.5, 13))
    means_panel.bars(bin_centres, proportions / width, width, SIMULATED_STYLE, "simulated")
    means_panel.line(
        grid, cl.normal_density(grid, mu, sd), EXACT_STYLE, "exact", marks_out_of_range=False
    )
    return Picture(
        [samples_panel, means_panel],
        f"Student 1 reports {m[0]:.2f} g. The {SET_COUNT:,} means average {m.mean():.2f} g.\n"
        f"Their standard deviation is {m.std():.2f} g; the exact value is {sd:.2f} g.",
    )


@explorer(
    Question(
        "With 10 tosses and a = 1, for which coins does smoothing give a lower MSE than the MLE?",
        {
            "All coins": "Not for p near 0 or 1, where the MLE has almost no error.",
            "Only a fair coin": "Also for many others, where the variance falls by more than "
            "the squared bias.",
            "All but very unfair coins": "Yes. The bias is largest for p near 0 or 1.",
        },
    ),
    p=Slider("probability p", steps(0, 1, 0.05), start=0.3),
    N=Slider("tosses N", [2, 5, 10, 20, 40], start=10),
    a=Slider("pseudo-count a", [0.0, 0.5, 1.0, 2.0, 3.0], start=1),
)
def coin(p: float, N: int, a: float, seed: int) -> Picture:
    """For which coins does smoothing give a lower MSE than the unbiased MLE?"""
    heads = (draw_unit_uniforms(seed)[:, :N] < p).sum(axis=1)
    counts = np.arange(N + 1)
    proportions = np.bincount(heads, minlength=N + 1) / SET_COUNT
    probabilities = compute_binomial_pmf(N, p)
    mirrored = {height: f"{abs(height):g}" for height in steps(-0.4, 0.4, 0.2)}
    distribution_panel = Panel(
        "Bars are simulated, dots exact",
        Axis("estimate of p", -0.06, 1.06),
        Axis("proportion of samples", -0.52, 0.52, ticks=mirrored),
    )
    errors = Panel(EXACT_AND_SIMULATED, Axis("true p", -0.02, 1.02), Axis("N × MSE", -0.01, 0.4))
    errors.vline(p, style.GUIDE)
    grid = np.linspace(0, 1, 51)
    readout = []
    estimators = ("MLE", 0.0, style.FIT, 1), ("smoothed", a, style.PENALISED, -1)
    for name, pseudo_count, line_style, sign in estimators:
        estimates = (counts + pseudo_count) / (N + 2 * pseudo_count)
        width = min(0.07, 0.8 / (N + 2 * pseudo_count))
        distribution_panel.bars(
            estimates, sign * proportions, width, line_style.but(alpha=0.55), name
        )
        distribution_panel.points(
            estimates[probabilities > 0.002],
            sign * probabilities[probabilities > 0.002],
            EXACT_STYLE,
        )
        errors.line(grid, N * cl.coin_quality(N, grid, pseudo_count).mse, line_style, name)
        errors.points(p, N * cl.simulated_quality(estimates[heads], p).mse, line_style.but(size=7))
        exact = cl.coin_quality(N, p, pseudo_count)
        readout.append(
            f"{name}: bias {format_fixed(exact.bias, 3)}, "
            f"sd {np.sqrt(exact.variance):.3f}, variance {exact.variance:.3g}, MSE {exact.mse:.3g}"
        )
    distribution_panel.hline(0, style.GUIDE.but(dash="-", width=0.6))
    distribution_panel.vline(p, style.TRUTH, "true p")
    errors.handle("p", 0.35)
    return Picture([distribution_panel, errors], "\n".join(readout))


OFFSETS = {"N − 1": -1, "N": 0, "N + 1": 1, "N + 2": 2, "N + 3": 3}


@explorer(
    Question(
        "For Gaussian observations, which divisor gives the estimate of σ² with the least MSE?",
        {
            "N − 1": "It has no bias, but its variance is the largest. N + 1 is the best.",
            "N": "It has a lower MSE than N − 1, but N + 1 is lower still.",
            "N + 1": "Yes. It has the largest bias of the three, but the least variance.",
        },
    ),
    N=Slider("sample size N", [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30], start=5),
    divisor=Slider("divisor", OFFSETS, start="N"),
)
def divisors(N: int, divisor: str, seed: int) -> Picture:
    """What should the sum of squared deviations be divided by?"""
    distribution_panel = Panel(
        f"{SET_COUNT:,} estimates of σ² = 1",
        Axis("estimate", 0, 4),
        Axis("proportion of samples", 0, 0.6),
    )
    errors = Panel(
        "Exact error of each divisor",
        Axis("divisor", -1.6, 3.6, ticks={offset: name for name, offset in OFFSETS.items()}),
        Axis("mean squared error", 0, 1.1),
    )
    # One observation has no variance. Empty marks keep the legends unchanged.
    bin_centres = proportions = edges = probabilities = average = offsets = np.empty(0)
    variance = mse = simulated = np.empty(0)
    if N > 1:
        offsets = np.array(list(OFFSETS.values()), float)
        c = N + OFFSETS[divisor]
        squares = N * cl.fit_normal(draw_unit_noise(seed)[:, :N]).variance
        # Probabilities of bins, because the density itself is infinite at 0 when N = 2.
        edges = np.linspace(0, 4, 21)
        bin_centres, proportions = compute_histogram(squares / c, edges)
        probabilities = np.diff(cl.variance_cdf(edges, N, 1, c))
        all_qualities = cl.variance_quality(N, 1, N + offsets)
        chosen = cl.variance_quality(N, 1, c)
        variance = all_qualities.variance
        mse = all_qualities.mse
        average = 1 + chosen.bias
        simulated = cl.simulated_quality(squares / (N + offsets[:, None]), 1).mse
        distribution_panel.points(
            squares[squares > 4 * c][:1] / c, 0.02, style.FIT
        )  # marks the tail as out of range
    distribution_panel.bars(bin_centres, proportions, 0.2, SIMULATED_STYLE, "simulated")
    distribution_panel.line(
        np.repeat(edges, 2)[1:-1], np.repeat(probabilities, 2), EXACT_STYLE, "exact"
    )
    distribution_panel.vline(average, style.BIAS, "average")
    distribution_panel.vline(1, style.TRUTH, "truth")
    errors.vline(OFFSETS[divisor], style.GUIDE)
    errors.handle(Drag("divisor", OFFSETS.__getitem__), 1.02)
    errors.bars(offsets, variance, 0.6, style.VARIANCE, "variance")
    errors.bars(offsets, mse, 0.6, style.BIAS, "bias²", bottom=variance)
    errors.points(offsets, simulated, style.DATA.but(size=6), "simulated MSE")
    if N == 1:
        distribution_panel.note(
            "One observation is its own mean, so its squared deviation is always 0."
        )
        errors.note("No divisor can turn 0 into an estimate of σ².")
        return Picture(
            [distribution_panel, errors],
            "With N = 1, s² is 0 whatever σ is, and S² is 0/0. A variance needs two observations.",
        )
    return Picture(
        [distribution_panel, errors],
        f"Divisor {c}: bias {format_fixed(chosen.bias, 3)}, variance {chosen.variance:.3f}, "
        f"MSE {chosen.mse:.3f}\nThe {SET_COUNT:,} estimates average {squares.mean() / c:.2f}, "
        f"and {np.mean(squares < c):.0%} of them are too low.",
    )


# The modern speed of light on the scale of Michelson's data set, as given by Stigler (1977).
TRUE_SPEED = 734.5


@lru_cache(maxsize=1)
def _load_speeds() -> Array:
    return cl.dataset("michelson")["Speed"].to_numpy(dtype=float)


@explorer(
    Question(
        "The mean of the first 10 measurements is too high. With all 100, will the 95% "
        "confidence interval contain the true speed?",
        {
            "Yes": "It will not. The interval assumes independent measurements with no bias.",
            "No": "Right. The interval becomes narrower, but around a value that is too high.",
        },
    ),
    N=Slider("sample size N", range(5, 101, 5), start=10),
)
def michelson(N: int) -> Picture:
    """Do more measurements remove the error of a real experiment?"""
    x = _load_speeds()
    n = np.arange(1, 101)
    m = x.cumsum() / n
    errors = np.array([x[:size].std(ddof=1) / np.sqrt(size) for size in range(2, N + 1)])
    panel = Panel(
        "Michelson's measurements, in the order taken",
        Axis("measurements so far", 0, 101),
        Axis("speed − 299,000 (km/s)", 600, 1100),
    )
    low = m[1:N] - Z_95 * errors
    high = m[1:N] + Z_95 * errors
    panel.points(n[:N], x[:N], style.DATA.but(alpha=0.7), "measurements")
    panel.line(n[:N], m[:N], style.FIT, "mean so far")
    panel.band(n[1:N], low, high, style.FIT.but(alpha=0.2), "95% confidence interval")
    panel.hline(TRUE_SPEED, style.TRUTH, "truth")
    panel.handle("N", 625)
    error = m[N - 1] - TRUE_SPEED
    return Picture(
        [panel],
        f"After {N} measurements the mean is {m[N - 1]:.0f}, with standard error "
        f"{errors[-1]:.1f}.\n"
        f"It is {error:.1f} km/s too high, which is {error / errors[-1]:.1f} standard errors.",
    )
