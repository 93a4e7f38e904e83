"""Lesson 01: a coin, a die and their priors. The Gaussian models are in gaussian_likelihood."""

import numpy as np

import course_lib as cl
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Drag,
    Panel,
    Picture,
    Question,
    Slider,
    StudentFunction,
    explorer,
    format_fixed,
    format_number,
    steps,
    style,
)
from course_lib.explorer.formatting import SUPERSCRIPTS

from .gaussian_likelihood import normal_by_hand, wrong_model

__all__ = ["coin", "die", "normal_by_hand", "prior_strength", "search_grid", "wrong_model"]

SIZES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000]
P_GRID = np.linspace(0, 1, 401)
OVERLAY_POINT_COUNT = 41
P_AXIS = Axis("probability of heads p", -0.02, 1.02)


def sample_tosses(N: int, true_p: float, seed: int) -> Array:
    return (cl.uniform_draws(seed, N) < true_p).astype(int)


def _format_count(n: int, singular: str, plural: str) -> str:
    return f"{n} {singular if n == 1 else plural}"


def _format_likelihood(L: float | Array) -> str:
    """Format the likelihood and L. The first is derived from L, as exp(L) may underflow."""
    if -np.inf < L < np.log(1e-4):
        power = int(np.floor(L / np.log(10)))
        digits, carry = f"{np.exp(L - power * np.log(10)):.1e}".split("e")
        likelihood = f"{digits}×10{str(power + int(carry)).translate(SUPERSCRIPTS)}"
    else:
        likelihood = f"{np.exp(L):.2g}"
    return f"likelihood {likelihood}, L = {format_fixed(L, 2)}"


def _draw_student_log_likelihood(
    panel: Panel, x: Array, p: Array, peak: Array, yours: StudentFunction
) -> str:
    """Call the student's function at each p, and return the feedback for its largest error."""
    expected = cl.bernoulli_log_likelihood(x, p)
    attempts = [yours.evaluate(x, value, expected=L) for value, L in zip(p, expected, strict=True)]
    for attempt in attempts:
        if attempt.value is None:
            return attempt.feedback
    actual = np.array([attempt.value for attempt in attempts])
    panel.line(p, actual - peak, style.YOURS_OVERLAY, "your function")
    return attempts[np.abs(actual - expected).argmax()].feedback


@explorer(
    Question(
        "We toss a coin 1000 times instead of 10. What happens to the likelihood of the best p?",
        {
            "It increases": "The curve gets narrower, but lower too: each toss multiplies it by "
            "a probability below 1.",
            "It decreases": "Yes. Each toss multiplies it by a probability below 1.",
        },
    ),
    guess=Slider("your guess at p", steps(0, 1, 0.05), start=0.3),
    N=Slider("tosses N", SIZES, start=10),
    true_p=Slider("true p", steps(0, 1, 0.1), start=0.7),
)
def coin(guess: float, N: int, true_p: float, seed: int, yours: StudentFunction) -> Picture:
    """Which values of p make the tosses most probable, and how does that change as N grows?"""
    x = sample_tosses(N, true_p, seed)
    mle = cl.fit_bernoulli(x)
    peak, selected = cl.bernoulli_log_likelihood(x, np.array([mle, guess]))
    L = cl.bernoulli_log_likelihood(x, P_GRID)
    likelihood_panel = Panel(
        "The likelihood", P_AXIS, Axis("likelihood ÷ its maximum", -0.03, 1.06)
    )
    log_panel = Panel("Its logarithm, L", P_AXIS, Axis("L − its maximum", -12, 0.7))
    for panel, scale in ((likelihood_panel, np.exp), (log_panel, np.asarray)):
        panel.vline(true_p, style.TRUTH, "true p")
        panel.line(P_GRID, scale(L - peak), style.FIT, marks_out_of_range=False)
        panel.points(mle, scale(0.0), style.FIT.but(size=9), "best p")
        panel.points(guess, scale(selected - peak), style.YOURS, "your guess")
    likelihood_panel.handle("guess", np.exp(selected - peak))
    # The exercise excludes p = 0 and p = 1.
    visible_p = P_GRID[1:-1][L[1:-1] - peak > log_panel.y.low]
    overlay_p = np.linspace(visible_p[0], visible_p[-1], OVERLAY_POINT_COUNT)
    feedback = _draw_student_log_likelihood(log_panel, x, overlay_p, peak, yours)
    return Picture(
        [likelihood_panel, log_panel],
        f"{_format_count(x.sum(), 'head', 'heads')} in {_format_count(N, 'toss', 'tosses')}. "
        f"The best p is {mle:.3g}: {_format_likelihood(peak)}\n"
        f"Your guess of {guess:g}: {_format_likelihood(selected)}",
        feedback,
    )


@explorer(
    Question(
        "With 3000 tosses, will a grid search on the likelihood itself agree with one on L?",
        {
            "Yes": "In exact arithmetic it would. On a computer, every likelihood underflows to 0.",
            "No": "Right. Every likelihood underflows to 0, so the candidates cannot be compared.",
        },
    ),
    spacing=Slider("grid spacing", [0.01, 0.02, 0.05, 0.1, 0.2], start=0.2),
    N=Slider("tosses N", [30, 100, 300, 1000, 3000], start=30),
)
def search_grid(spacing: float, N: int, seed: int, yours: StudentFunction) -> Picture:
    """How close does a grid search come to the closed-form MLE?"""
    x = sample_tosses(N, 0.7, seed)
    candidates = spacing * np.arange(1, round(1 / spacing))
    L = cl.bernoulli_log_likelihood(x, candidates)
    best = candidates[L.argmax()]
    mle = cl.fit_bernoulli(x)
    log_panel = Panel("A search on the log-likelihood", P_AXIS, Axis("L ÷ N", -1.6, -0.2))
    curve = cl.bernoulli_log_likelihood(x, P_GRID) / N
    log_panel.line(P_GRID, curve, style.FIT.but(width=1), marks_out_of_range=False)
    log_panel.vline(mle, style.FIT.but(dash="--", width=1.4), "closed form")
    is_visible = log_panel.y.low < L / N
    log_panel.points(candidates[is_visible], L[is_visible] / N, style.DATA, "candidates")
    log_panel.points(best, L.max() / N, style.RIVAL.but(size=10), "best candidate")
    attempt = yours.evaluate(cl.bernoulli_log_likelihood, x, candidates, expected=best)
    if attempt.value is not None:
        log_panel.vline(attempt.value, style.YOURS_OVERLAY, "your function")

    likelihoods = np.exp(L)
    product_best = candidates[likelihoods.argmax()]
    product_panel = Panel(
        "A search on the likelihood", P_AXIS, Axis("likelihood ÷ the largest", -0.05, 1.08)
    )
    if likelihoods.any():
        heights = likelihoods / likelihoods.max()
    else:
        heights = likelihoods
        product_panel.note("Underflow: every value is 0.")
    product_panel.points(candidates, heights, style.DATA, "candidates")
    product_panel.points(product_best, heights.max(), style.RIVAL.but(size=10), "best candidate")
    return Picture(
        [log_panel, product_panel],
        f"{x.sum()} heads in {N} tosses: the closed form gives {mle:.3f}.\n"
        f"Of {len(candidates)} candidates, the search on L chooses {best:.2f}, and the search on "
        f"the likelihood chooses {product_best:.2f}.",
        attempt.feedback,
    )


FACES = np.arange(1, 7)
LOADED_DIE = np.array([0.35, 0.25, 0.15, 0.12, 0.08, 0.05])
SMOOTHINGS = [0, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50]
# This axis is the index of the slider's stop, so that it can include 0.
SMOOTHING_AXIS = Axis(
    "pseudo-count a", -0.5, 9.5, ticks=dict(enumerate(map(format_number, SMOOTHINGS)))
)


def sample_face_counts(N: int, seed: int) -> Array:
    rolls = np.searchsorted(LOADED_DIE.cumsum()[:-1], cl.uniform_draws(seed, N))
    return np.bincount(rolls, minlength=len(FACES))


@explorer(
    Question(
        "We estimate a loaded die from 20 rolls. Which pseudo-count usually gives the best "
        "predictions of future rolls?",
        {
            "0, the MLE": "The MLE fits the past rolls best, but often gives a face probability 0.",
            "About 1": "Yes. It removes the zeros, and keeps most of the information in the "
            "counts.",
            "50": "The 300 pseudo-counts outweigh the 20 rolls, so the estimate is almost uniform.",
        },
    ),
    a=Slider("pseudo-count a", SMOOTHINGS, start=0),
    N=Slider("rolls N", SIZES, start=20),
)
def die(a: float, N: int, seed: int) -> Picture:
    """How much smoothing gives the best predictions?"""
    counts = sample_face_counts(N, seed)
    selected_index = SMOOTHINGS.index(a)
    estimates = np.array([cl.fit_categorical(counts, stop) for stop in SMOOTHINGS])
    bars = Panel(
        "A loaded die", Axis("face", 0.4, 6.6, ticks=range(1, 7)), Axis("probability", 0, 1.02)
    )
    bars.bars(FACES - 0.19, estimates[0], 0.36, style.FIT, "MLE")
    bars.bars(
        FACES + 0.19, estimates[selected_index], 0.36, style.PENALISED.but(alpha=0.6), "smoothed"
    )
    bars.points(FACES, LOADED_DIE, style.TRUTH, "truth")
    # In the long run, each face's proportion of the future rolls is its true probability.
    scores = cl.categorical_log_likelihood(LOADED_DIE, estimates)
    best = cl.categorical_log_likelihood(LOADED_DIE, LOADED_DIE)
    future = Panel(
        "Predicting future rolls", SMOOTHING_AXIS, Axis("L per future roll", -2.05, -1.55)
    )
    future.vline(selected_index, style.GUIDE)
    future.curve(np.arange(len(SMOOTHINGS)), scores, style.PENALISED, "smoothed")
    future.hline(best, style.TRUTH, "true probabilities")
    future.handle(Drag("a", SMOOTHINGS.index), -2)
    rarest_index = counts.argmin()
    explanation = (
        ", since a face with estimate 0 will occur" if scores[selected_index] == -np.inf else ""
    )
    return Picture(
        [bars, future],
        f"Counts {', '.join(map(str, counts))}. Face {rarest_index + 1}: MLE "
        f"{estimates[0, rarest_index]:.3f}, "
        f"smoothed {estimates[selected_index, rarest_index]:.3f}, truth "
        f"{LOADED_DIE[rarest_index]:g}\nWith a = {a:g}, L per future roll is "
        f"{format_fixed(scores[selected_index], 3)}{explanation}.",
    )


TRUE_P = 0.8
PATH_SIZES = np.unique(np.r_[SIZES, np.geomspace(1, SIZES[-1], 120).astype(int)])


@explorer(
    Question(
        "A prior adds 10 pseudo-counts. After how many tosses is the MAP estimate halfway between "
        "the prior's mode and the MLE?",
        {
            "5": "Five tosses have the weight 5 / (5 + 10), which is only a third.",
            "10": "Yes. A pseudo-count has the same weight as a toss.",
            "100": "By then the tosses have the weight 100 / (100 + 10), so it is near the MLE.",
        },
    ),
    strength=Slider("pseudo-counts", [0, 1, 2, 4, 10, 20, 50, 100, 200, 500], start=10),
    N=Slider("tosses N", SIZES, start=20),
    centre=Slider("prior's mode", steps(0.1, 0.9, 0.1), start=0.5),
)
def prior_strength(
    strength: float, N: int, centre: float, seed: int, yours: StudentFunction
) -> Picture:
    """How much do the prior and the data each contribute to the MAP estimate?"""
    x = sample_tosses(SIZES[-1], TRUE_P, seed)
    pseudo_counts = strength * np.array([centre, 1 - centre])
    heads = x.cumsum()[PATH_SIZES - 1]
    observed = np.column_stack([heads, PATH_SIZES - heads])
    mle = cl.fit_categorical(observed)[:, 0]
    map_ = cl.fit_categorical(observed + pseudo_counts)[:, 0]
    selected_index = np.searchsorted(PATH_SIZES, N)

    def compute_relative_likelihood(counts: Array) -> Array:
        L = cl.categorical_log_likelihood(counts, np.column_stack([P_GRID, 1 - P_GRID]))
        return np.exp(L - L.max())

    curves = Panel("Posterior ∝ likelihood × prior", P_AXIS, Axis("height ÷ its maximum", 0, 1.06))
    posterior = compute_relative_likelihood(observed[selected_index] + pseudo_counts)
    curves.band(P_GRID, 0, posterior, style.PENALISED.but(alpha=0.3), "posterior")
    curves.line(
        P_GRID, compute_relative_likelihood(observed[selected_index]), style.FIT, "likelihood"
    )
    curves.line(
        P_GRID, compute_relative_likelihood(pseudo_counts), style.PENALISED.but(width=1.2), "prior"
    )
    curves.points(mle[selected_index], 1, style.FIT.but(size=9))
    curves.points(map_[selected_index], 1, style.PENALISED.but(size=6))
    paths = Panel(
        "The estimates as N grows",
        Axis("tosses N", 0.85, 1200, log=True, ticks=[1, 10, 100, 1000]),
        Axis("estimate of p", -0.03, 1.06),
    )
    paths.vline(N, style.GUIDE)
    paths.line(PATH_SIZES, mle, style.FIT, "MLE")
    paths.line(PATH_SIZES, map_, style.PENALISED, "MAP")
    paths.hline(TRUE_P, style.TRUTH, "true p")
    paths.points(N, mle[selected_index], style.FIT.but(size=9))
    paths.points(N, map_[selected_index], style.PENALISED.but(size=6))
    alpha, beta = pseudo_counts + 1
    attempt = yours.evaluate(x[:N], alpha, beta, expected=map_[selected_index])
    if attempt.value is not None:
        curves.vline(attempt.value, style.YOURS_OVERLAY, "your function")
    curves.handle("centre", 0.5)
    return Picture(
        [curves, paths],
        f"Heads and tails: {observed[selected_index, 0]} and {observed[selected_index, 1]}. "
        f"Pseudo-counts: {pseudo_counts[0]:g} and {pseudo_counts[1]:g}, "
        f"from the prior Beta({alpha:g}, {beta:g}).\n"
        f"MLE {mle[selected_index]:.3f}, MAP {map_[selected_index]:.3f}. "
        f"The MLE has the weight {N / (N + strength):.1%} in the MAP estimate.",
        attempt.feedback,
    )
