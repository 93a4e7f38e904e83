"""Lesson 06, part 1: the logistic function, and how its weights are fitted."""

from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.logistic import Ascent, Logistic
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

GRID = np.linspace(-6, 6, 161)
X_AXIS = Axis("feature x", -6, 6)
PROBABILITY_AXIS = Axis("P(Y = 1 | x)", -0.08, 1.08)
W0 = np.linspace(-6, 2, 65)
W1 = np.linspace(-1, 7.5, 69)
ASCENT_SAMPLE_SIZE = 60
SMALL_SAMPLE_SIZE = 12
MAX_STEP_COUNT = 400
CHECKED_STEP_COUNTS = [1, 3, 10, 30, 100, MAX_STEP_COUNT]

# Both populations have unit variance, so the true w1 is the difference between the means.
OFF_CENTRE = cl.gaussian_world([[0.0], [1.5]])
CENTRED = cl.gaussian_world([[-1], [1]])


@explorer(
    Question(
        "Two classes have Gaussian densities of equal variance. If class 1 becomes rare, how does "
        "the curve P(Y = 1 | x) change?",
        {
            "It becomes less steep": "The steepness depends on the means and the variance only.",
            "It shifts sideways": "Yes. The prior changes only the intercept w₀.",
            "It no longer approaches 1": "Far enough out, the densities outweigh any prior.",
        },
    ),
    gap=Slider("means μ₁ − μ₀", steps(-4, 4, 0.5), start=2),
    prior=Slider("prior π", [0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95], start=0.5),
    sd0=Slider("sd of class 0", steps(0.75, 2, 0.25), start=1),
    sd1=Slider("sd of class 1", steps(0.75, 2, 0.25), start=1),
)
def bells_to_sigmoid(gap: float, prior: float, sd0: float, sd1: float) -> Picture:
    """What posterior does Bayes' rule give for two Gaussian densities?"""
    population = cl.gaussian_world([[-gap / 2], [gap / 2]], [[sd0], [sd1]], prior=prior)
    density_panel = Panel("What naive Bayes models", X_AXIS, Axis("prior × density", 0, 0.52))
    for k, sd in enumerate([sd0, sd1]):
        joint = population.priors[k] * cl.normal_density(GRID, population.means[k, 0], sd)
        density_panel.line(GRID, joint, style.CLASSES[k], f"class {k}")
    rule = population.fit_gnb2_limit()
    posterior = Panel("The posterior probability of class 1", X_AXIS, PROBABILITY_AXIS)
    posterior.hline(0.5, style.GUIDE)
    wide_style = style.NAIVE_BAYES.but(width=3, alpha=0.7)
    posterior.line(GRID, rule.predict_proba(GRID)[:, 1], wide_style, "sigmoid(w₀ + w₁x)")
    posterior.line(GRID, cl.sigmoid(population.log_odds(GRID)), style.TRUTH, "Bayes' rule")
    conclusion = "Equal variances: the posterior is exactly this sigmoid."
    if sd0 != sd1:
        conclusion = (
            "Unequal variances: the sigmoid uses their pooled value, and Bayes' rule differs."
        )
    density_panel.handle(Drag("gap", lambda stop: stop / 2), joint.max())
    return Picture(
        [density_panel, posterior],
        f"w₀ = {format_fixed(rule.w0)}, w₁ = {format_fixed(rule.w[0])}\n{conclusion}",
    )


def _draw_data_and_fit(x: Array, y: Array, ascent: Ascent, axis: Axis) -> Panel:
    panel = Panel("The fit after the last step", axis, PROBABILITY_AXIS)
    for k, height in enumerate([-0.035, 1.035]):  # just clear of the curves
        panel.points(x[y == k], height, style.CLASSES[k].but(size=6, alpha=0.8), f"class {k}")
    grid = np.linspace(axis.low, axis.high, 161)
    fit = cl.sigmoid(ascent.path.w0[-1] + ascent.path.w[-1] * grid)
    panel.line(grid, fit, style.LOGISTIC.but(dash="-"), "fit")
    return panel


@lru_cache(maxsize=4)
def _compute_log_likelihood_contours(seed: int) -> tuple[Array, Array, Logistic, Panel]:
    """A sample, its best rule, and the contours of its log-likelihood."""
    x, y = OFF_CENTRE.sample(ASCENT_SAMPLE_SIZE, seed)
    best = cl.fit_logistic(x, y)
    (w0, w1) = np.meshgrid(W0, W1)
    log_likelihoods = Logistic(w0, w1[..., None], best.classes).log_likelihood(x, y)
    levels = best.log_likelihood(x, y) - np.array([1, 4, 9, 16, 25, 36, 49])
    axes = Axis("intercept w₀", W0[0], W0[-1]), Axis("weight w₁", W1[0], W1[-1])
    panel = Panel("The path of gradient descent", *axes)
    panel.contours(
        W0,
        W1,
        log_likelihoods,
        levels,
        style.GUIDE.but(dash="-", width=0.6),
        "contours of the loss J",
    )
    return x[:, 0], y, best, panel


@explorer(
    Question(
        "The negative gradient is the direction in which the loss falls fastest. Can a step in "
        "that direction increase the loss?",
        {
            "Yes": "Right. A large step can pass the minimum, and end at a higher loss.",
            "No": "It can. The gradient describes the loss only near the current weights.",
        },
    ),
    count=Slider("steps", [0, 1, 2, 3, 5, 10, 20, 30, 50, 100], start=30, playable=True),
    eta=Slider("learning rate η", [0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3], start=0.01),
)
def climbing(count: int, eta: float, seed: int) -> Picture:
    """How does the learning rate affect gradient descent?"""
    x, y, best, contours = _compute_log_likelihood_contours(seed)
    ascent = cl.gradient_ascent(x, y, eta, count)
    path_panel = Panel(contours.title, contours.x, contours.y, marks=list(contours.marks))
    w0, w1 = ascent.path.w0, ascent.path.w[:, 0]
    path_panel.curve(w0, w1, style.LOGISTIC.but(dash="-", width=0.8, size=3), "path")
    path_panel.points(w0[-1], w1[-1], style.LOGISTIC.but(size=8))
    path_panel.points(best.w0, best.w[0], style.TRUTH, "minimum")
    increase_count = np.count_nonzero(np.diff(ascent.objective) < -1e-6)
    return Picture(
        [_draw_data_and_fit(x, y, ascent, Axis("feature x", -3.5, 5)), path_panel],
        f"Step {count}: w₀ = {format_fixed(w0[-1])}, w₁ = {format_fixed(w1[-1])}, "
        f"J = {format_fixed(-ascent.objective[-1])}\n"
        f"The minimum is J = {format_fixed(-best.log_likelihood(x, y))}. "
        f"Steps that increased the loss: {increase_count}.",
    )


@lru_cache(maxsize=4)
def _find_small_sample(separable: bool, seed: int) -> tuple[Array, Array]:
    """The first of many samples that is, or is not, split by a threshold."""
    X, y = CENTRED.sample(SMALL_SAMPLE_SIZE, seed, sets=100)
    x, y = X[..., 0], y[0]
    is_separable = x[:, y == 0].max(axis=1) < x[:, y == 1].min(axis=1)
    return x[np.argmax(is_separable == separable)], y


@explorer(
    Question(
        "A threshold separates the two classes of twelve training examples. With no penalty, what "
        "does gradient descent do to w₁?",
        {
            "It converges near the true value": "That needs a penalty, or classes that overlap.",
            "It stops once no example is misclassified": "The loss still falls after that, as the "
            "probabilities approach 0 and 1.",
            "It grows without limit": "Yes. A steeper curve always has a lower loss here.",
        },
    ),
    lam=Slider("penalty λ", [0, 0.03, 0.1, 0.3, 1, 3, 10], start=0),
    sample=Choice("sample", ["separable", "overlapping"]),
)
def runaway_weights(lam: float, sample: str, seed: int, yours: StudentFunction) -> Picture:
    """What stops the weights when the training set can be fitted perfectly?"""
    x, y = _find_small_sample(sample == "separable", seed)
    # The curvature of L is at most (N + sum x^2) / 4, so this step cannot overshoot.
    eta = 1 / ((SMALL_SAMPLE_SIZE + x @ x) / 4 + lam)
    ascent = cl.gradient_ascent(x, y, eta, MAX_STEP_COUNT, lam)
    fit = _draw_data_and_fit(x, y, ascent, Axis("feature x", -4, 4))
    fit.line(
        GRID, cl.sigmoid(CENTRED.log_odds(GRID)), style.TRUTH, "truth", marks_out_of_range=False
    )
    w1 = ascent.path.w[1:, 0]
    weight = Panel(
        "The weight during training",
        Axis("step", 1, MAX_STEP_COUNT, log=True, ticks=CHECKED_STEP_COUNTS),
        Axis("weight w₁", 0, 10),
    )
    weight.hline(2, style.TRUTH, "true w₁")
    weight.line(
        np.arange(1, MAX_STEP_COUNT + 1), w1, style.LOGISTIC.but(dash="-"), "gradient descent"
    )
    path = np.column_stack([ascent.path.w0, ascent.path.w])
    attempts = [
        yours.evaluate(x[:, None], y, lam, eta, count, expected=path[count])
        for count in CHECKED_STEP_COUNTS
    ]
    if all(attempt.value is not None for attempt in attempts):
        your_w0, your_w1 = np.transpose([attempt.value for attempt in attempts])
        your_fit = cl.sigmoid(your_w0[-1] + your_w1[-1] * GRID)
        fit.line(GRID, your_fit, style.YOURS_OVERLAY, "yours", marks_out_of_range=False)
        weight.points(CHECKED_STEP_COUNTS, your_w1, style.YOURS_OVERLAY, "yours")
    # A wrong update can converge to the right weights, so report a difference at any step count.
    differences = [
        attempt
        for attempt, count in zip(attempts, CHECKED_STEP_COUNTS, strict=True)
        if attempt.value is None or not np.allclose(attempt.value, path[count], atol=1e-3)
    ]
    try:
        (best,) = cl.fit_logistic(x, y, lam).w
        conclusion = f"The loss is least at w₁ = {format_fixed(best)}."
        weight.hline(best, style.PENALISED.but(width=1.4), "best w₁")
    except cl.NoAnswer:
        conclusion = (
            "The loss has no minimum: the classes are separable, so w₁ grows without limit."
        )
        weight.hline([], style.PENALISED.but(width=1.4), "best w₁")
    return Picture(
        [fit, weight],
        f"After {MAX_STEP_COUNT} steps w₁ = {format_fixed(w1[-1])}. The true w₁ is "
        f"2.\n{conclusion}",
        (differences or attempts)[-1].feedback,
    )
