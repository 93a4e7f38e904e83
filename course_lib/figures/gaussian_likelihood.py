"""Lesson 01: Gaussians fitted to the speed of light and to a geyser's eruptions."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.distributions import compute_normal_cdf
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Drag,
    Panel,
    Picture,
    Question,
    Slider,
    StudentFunction,
    explorer,
    format_fixed,
    steps,
    style,
)


@lru_cache(maxsize=2)
def _load_column(dataset_name: str, column_name: str) -> Array:
    return cl.dataset(dataset_name)[column_name].to_numpy(float)


SPEED_GRID = np.linspace(550, 1150, 301)
SPEED_AXIS = Axis("speed − 299,000 (km/s)", 550, 1150)
MU_AXIS = Axis("mean μ", 690, 1010)
SIGMA_AXIS = Axis("standard deviation σ", 0, 210)
CONTOUR_DROPS = np.array([1, 4, 16, 64, 256])


@lru_cache(maxsize=8)
def _draw_likelihood_surface(N: int) -> Panel:
    """The contours, which only N changes."""
    x = _load_column("michelson", "Speed")[:N]
    panel = Panel("The log-likelihood surface", MU_AXIS, SIGMA_AXIS)
    mu = np.linspace(MU_AXIS.low, MU_AXIS.high, 81)
    sigma = np.geomspace(2, SIGMA_AXIS.high, 81)
    L = cl.normal_log_likelihood(x, mu, sigma[:, None])
    levels = L.max() - CONTOUR_DROPS
    panel.contours(mu, sigma, L, levels.tolist(), style.FIT.but(width=0.9, alpha=0.7), "equal L")
    return panel


@explorer(
    Question(
        "Start from the best Gaussian. Which lowers the log-likelihood more?",
        {
            "Halving σ": "Yes. The outermost measurements then have a density near 0.",
            "Doubling σ": "That lowers L by less. A narrow Gaussian gives the outermost "
            "measurements a density near 0.",
            "Both equally": "L is not symmetric: it falls much faster as σ shrinks.",
        },
    ),
    mu=Slider("mean μ", range(700, 1001, 10), start=760),
    sigma=Slider("standard deviation σ", range(10, 201, 10), start=130),
    N=Slider("sample size N", [1, 2, 5, 10, 20, 50, 100], start=20),
)
def normal_by_hand(mu: float, sigma: float, N: int, yours: StudentFunction) -> Picture:
    """Can you find the Gaussian that gives Michelson's measurements the highest likelihood?"""
    x = _load_column("michelson", "Speed")[:N]
    fit = cl.fit_normal(x)
    values = np.unique(x)[:, None]
    curves = Panel("The density at each measurement", SPEED_AXIS, Axis("density", -0.0005, 0.0105))
    surface = replace(_draw_likelihood_surface(N), marks=list(_draw_likelihood_surface(N).marks))
    stems = cl.normal_density(values, mu, sigma) * [0, 1]
    curves.line(values, stems, style.GUIDE, marks_out_of_range=False)
    curves.points(x, 0, style.DATA.but(size=5, alpha=0.6), "data")
    feedback = ""
    if fit.variance > 0:
        curves.line(SPEED_GRID, cl.normal_density(SPEED_GRID, fit.mean, fit.sd), style.FIT, "MLE")
        surface.points(fit.mean, fit.sd, style.FIT.but(size=9), "MLE")
        attempt = yours.evaluate(x, expected=(fit.mean, fit.variance))
        feedback = attempt.feedback
        if attempt.value is not None and attempt.value[1] > 0:
            mean, variance = attempt.value
            density = cl.normal_density(SPEED_GRID, mean, np.sqrt(variance))
            curves.line(SPEED_GRID, density, style.YOURS_OVERLAY, "your function")
            surface.points(mean, np.sqrt(variance), style.YOURS_OVERLAY.but(size=14))
        peak = cl.normal_log_likelihood(x, fit.mean, fit.sd)
        conclusion = f"The MLE is μ = {fit.mean:.1f}, σ = {fit.sd:.1f}: L = {format_fixed(peak, 1)}"
    else:
        curves.line([], [], style.FIT, "MLE")
        surface.points([], [], style.FIT.but(size=9), "MLE")
        surface.note("No maximum: at μ = x, L rises without limit as σ shrinks.")
        conclusion = (
            f"One measurement has no MLE. At μ = {x[0]:g}, a smaller σ always gives a higher L."
        )
    selected = style.YOURS.but(dash="-.")
    curves.line(SPEED_GRID, cl.normal_density(SPEED_GRID, mu, sigma), selected, "your guess")
    surface.points(mu, sigma, style.YOURS, "your guess")
    L = cl.normal_log_likelihood(x, mu, sigma)
    surface.handle("mu", "sigma")
    return Picture(
        [curves, surface],
        f"Your μ = {mu}, σ = {sigma}: L = {format_fixed(L, 1)}\n{conclusion}",
        feedback,
    )


MINUTES_GRID = np.linspace(0, 7, 281)
BIN_WIDTH = 0.25
BIN_EDGES = np.arange(0, 7 + BIN_WIDTH, BIN_WIDTH)
MINUTES_AXIS = Axis("duration (minutes)", 0, 7)
DENSITY_AXIS = Axis("density", 0, 1)
LONG_ERUPTION = 3.0


def _draw_histogram(
    title: str, x: Array, start: float, line_style: style.Style, label: str
) -> Panel:
    panel = Panel(title, MINUTES_AXIS, DENSITY_AXIS)
    panel.band([start, start + 1], 0, DENSITY_AXIS.high, style.YOURS.but(alpha=0.13), "interval")
    heights = np.histogram(x, BIN_EDGES)[0] / (len(x) * BIN_WIDTH)
    panel.bars(
        BIN_EDGES[:-1] + BIN_WIDTH / 2, heights, 0.92 * BIN_WIDTH, line_style.but(alpha=0.55), label
    )
    return panel


@explorer(
    Question(
        "The MLE of the mean is about 3.5 minutes. Are eruptions of about 3 minutes common?",
        {
            "Yes": "The fitted Gaussian says so, but the data have very few of them.",
            "No": "Right. Most are much shorter or much longer, which one Gaussian cannot express.",
        },
    ),
    start=Slider("interval starts at", steps(1, 5, 0.25), start=2.5),
    N=Slider("eruptions N", [17, 34, 68, 136, 272], start=272),
    model=Choice("model", ["one Gaussian", "two Gaussians"]),
)
def wrong_model(start: float, N: int, model: str, seed: int) -> Picture:
    """Does the maximum-likelihood model have to fit the data well?"""
    x = _load_column("faithful", "eruptions")[:N]
    groups = [x] if model == "one Gaussian" else [x[x < LONG_ERUPTION], x[x >= LONG_ERUPTION]]
    proportions = cl.fit_categorical([len(group) for group in groups])
    means, sds = np.array([(fit.mean, fit.sd) for fit in map(cl.fit_normal, groups)]).T

    def compute_density(positions: Array) -> Array:
        return cl.normal_density(positions[:, None], means, sds) @ proportions

    group = np.searchsorted(proportions.cumsum()[:-1], cl.uniform_draws(seed, N))
    simulated = means[group] + sds[group] * cl.normal_draws(seed, N)
    observed = _draw_histogram("Old Faithful", x, start, style.DATA, "real data")
    simulated_panel = _draw_histogram(
        "A sample from the fitted model", simulated, start, style.MANY_FITS, "simulated"
    )
    for panel in (observed, simulated_panel):
        panel.line(MINUTES_GRID, compute_density(MINUTES_GRID), style.FIT, "fit")
    cdf_at_start, cdf_at_end = compute_normal_cdf([[start], [start + 1]], means, sds) @ proportions
    observed_proportion = np.mean((start <= x) & (x < start + 1))
    observed.handle(Drag("start", lambda stop: stop + 0.5), 0.85)
    return Picture(
        [observed, simulated_panel],
        f"From {start:g} to {start + 1:g} minutes the fit expects {cdf_at_end - cdf_at_start:.0%} "
        f"of eruptions, and {observed_proportion:.0%} of the real ones fall there.\n"
        f"With {model}, L = {format_fixed(np.log(compute_density(x)).sum(), 1)}",
    )
