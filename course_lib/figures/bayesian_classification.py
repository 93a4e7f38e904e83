"""Lesson 03: Gaussian classes on one feature. The real data are in classification_data_sets."""

from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.discriminants import NormalClasses
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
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

from .classification_data_sets import confusion, penguins, tennis, two_witnesses, votes
from .classification_marks import (
    compute_joint,
    draw_class_lines,
    draw_decision_strip,
    format_product,
)

__all__ = [
    "confusion",
    "nearest_mean",
    "penguins",
    "plug_in",
    "prior_to_posterior",
    "tennis",
    "thresholds",
    "two_witnesses",
    "votes",
]

SET_COUNT = 400
SIZES = [4, 8, 16, 32, 64, 128, 256]
X_AXIS = Axis("measurement x", -6, 8, ticks=range(-6, 9, 2))
STRIP_HEIGHT = 0.035
JOINT_AXIS = Axis("prior × density", -STRIP_HEIGHT, 0.42, ticks=[0, 0.1, 0.2, 0.3, 0.4])
GRID = np.linspace(X_AXIS.low, X_AXIS.high, 169)
BEARING_LABELS = ("0 healthy", "1 faulty")
EVIDENCE_STYLE = style.GUIDE.but(dash="-", width=4, alpha=0.3)
ERROR_STYLE = style.ERROR.but(alpha=0.6)  # darker than class 1's strip, which it touches


def _create_bearing_classes(pi: float = 0.5, mean: float = 2, sd: float = 1) -> NormalClasses:
    """Healthy bearings are N(0, 1). The arguments describe the faulty ones."""
    return cl.normal_classes([0, mean], [1, sd], [1 - pi, pi])


def _draw_error_regions(truth: NormalClasses, rule: NormalClasses, names: tuple[str, ...]) -> Panel:
    """The true classes, each shaded wherever the rule does not choose it."""
    panel = Panel("The classes, and the prediction at each x", X_AXIS, JOINT_AXIS)
    boundaries = np.clip(rule.thresholds(), X_AXIS.low, X_AXIS.high)
    x = np.sort(np.r_[GRID, boundaries - 1e-9, boundaries + 1e-9])
    joint = compute_joint(truth, x)
    predictions = rule.predict(x)
    for k, row in enumerate(joint):
        panel.band(x, 0, row * (predictions != k), ERROR_STYLE, "" if k else "misclassified")
    draw_class_lines(panel, x, joint, names)
    draw_decision_strip(panel, rule)
    return panel


def _describe_thresholds(rule: NormalClasses) -> str:
    boundaries, predictions = rule.find_decision_regions()
    if boundaries.size == 0:
        return f"No threshold: class {predictions[0]} is always predicted."
    count = (
        ["One threshold", "Two thresholds"][len(boundaries) - 1]
        if len(boundaries) < 3
        else "Thresholds"
    )
    *others, last = map(format_fixed, boundaries)
    return f"{count} at {', '.join(others) + ' and ' if others else ''}{last}."


@explorer(
    Question(
        "The measurement 1.5 is three times as far from the healthy mean as from the faulty one. "
        "If one bearing in ten is faulty, which class is more probable?",
        {
            "Faulty": "Its density is higher, but its prior is too low. Press button 1 to see.",
            "Healthy": "Yes. Its higher prior outweighs its lower density. Press button 1 to see.",
        },
    ),
    pi=Slider("prior π of a fault", [0.01, 0.02, *steps(0.05, 0.95, 0.05)], start=0.5),
    x0=Slider("measurement x", steps(-2, 5, 0.5), start=1.5),
)
def prior_to_posterior(pi: float, x0: float) -> Picture:
    """How far does one observation move the posterior from the prior?"""
    classes = _create_bearing_classes(pi)
    x = np.linspace(-4, 6, 121)
    x_axis = Axis(X_AXIS.label, -4, 6)
    joint_panel = Panel("Prior × density of each class", x_axis, JOINT_AXIS)
    posterior_axis = Axis("posterior probability", -0.03, 1.03)
    posterior_panel = Panel("The posterior of each class", x_axis, posterior_axis)
    joint_panel.line(x, compute_joint(classes, x).sum(axis=0), EVIDENCE_STYLE, "evidence p(x)")
    draw_class_lines(joint_panel, x, compute_joint(classes, x), BEARING_LABELS)
    draw_decision_strip(joint_panel, classes)
    draw_class_lines(posterior_panel, x, classes.posteriors(x).T, BEARING_LABELS)
    joint = compute_joint(classes, x0)
    posterior = classes.posteriors(x0)
    for panel, heights in ((joint_panel, joint), (posterior_panel, posterior)):
        panel.vline(x0, style.GUIDE)
        for height, line_style in zip(heights, style.CLASSES, strict=False):
            panel.points(x0, height, line_style.but(size=7))
    density = cl.normal_density(x0, classes.means, classes.sds)
    joint_panel.handle("x0", 0.38)
    return Picture(
        [joint_panel, posterior_panel],
        f"Healthy: {format_product(1 - pi, density[0])}. Faulty: "
        f"{format_product(pi, density[1])}.\n"
        f"Posterior of a fault: {posterior[1]:.3f}. {_describe_thresholds(classes)}",
    )


@explorer(
    Question(
        "Faulty bearings have mean 2 and σ₁ = 2, and the priors are equal. Which class is "
        "predicted at x = −4, far below both means?",
        {
            "Healthy": "Its mean is nearer, but its density falls faster. Press button 2 to see.",
            "Faulty": "Yes. The wider density is higher in both tails. Press button 2 to see.",
        },
    ),
    sd=Slider("faulty sd σ₁", steps(0.5, 3, 0.1), start=1),
    pi=Slider("prior π of a fault", steps(0.1, 0.9, 0.1), start=0.5),
    mean=Slider("faulty mean μ₁", steps(0, 4, 0.5), start=2),
)
def thresholds(sd: float, pi: float, mean: float) -> Picture:
    """How many thresholds does the decision boundary have?"""
    classes = _create_bearing_classes(pi, mean, sd)
    h = classes.discriminants(GRID)
    boundaries = classes.thresholds()
    log_odds_panel = Panel("Above 0, predict faulty", X_AXIS, Axis("log-odds h₁ − h₀", -8, 8))
    log_odds_panel.hline(0, style.GUIDE)
    log_odds_panel.line(
        GRID, h[:, 1] - h[:, 0], style.TRUTH.but(dash="-"), "log-odds", marks_out_of_range=False
    )
    log_odds_panel.points(boundaries, 0 * boundaries, style.TRUTH, "thresholds")
    conclusion = _describe_thresholds(classes)
    if (sd, pi, mean) == (1, 0.5, 0):
        conclusion = (
            "The classes are identical: every x is a tie, so all classifiers have the same error."
        )
    class_panel = _draw_error_regions(classes, classes, BEARING_LABELS)
    class_panel.handle("mean", Drag("pi", lambda stop: stop * cl.normal_density(0, 0, sd)))
    return Picture(
        [class_panel, log_odds_panel],
        f"{conclusion}\nBayes error: {classes.error():.1%}",
    )


@explorer(
    Question(
        "Three classes have the means −2, 1 and 3. If the middle class becomes rare, what happens "
        "to its region under the nearest-mean rule?",
        {
            "It shrinks": "It does under the Bayes classifier, but this rule ignores the priors.",
            "It stays the same": "Yes. This rule uses only the means.",
        },
    ),
    sd=Slider("sd of class 1", steps(0.6, 2.6, 0.2), start=1.4),
    weight=Slider("its relative prior", [0.1, 0.25, 0.5, 1, 2, 4], start=2),
    rule=Choice("rule", ["nearest mean", "pooled variance", "Bayes"]),
)
def nearest_mean(sd: float, weight: float, rule: str) -> Picture:
    """What does each simplification of the discriminant cost?"""
    truth = cl.normal_classes([-2, 1, 3], [1, sd, 1], np.array([1, weight, 1]) / (2 + weight))
    rules = {
        "Bayes": truth,
        "pooled variance": truth.pooled(),
        "nearest mean": cl.normal_classes(truth.means, truth.pooled().sds),
    }
    scores = Panel("The rule predicts the highest curve", X_AXIS, Axis("discriminant h", -10, 0))
    scores.vline(rules[rule].thresholds(), style.GUIDE, "thresholds")
    draw_class_lines(
        scores, GRID, rules[rule].discriminants(GRID).T, ("class 0", "class 1", "class 2")
    )
    errors = ", ".join(
        f"{name} {truth.error(classifier):.1%}" for name, classifier in rules.items()
    )
    return Picture(
        [_draw_error_regions(truth, rules[rule], ("", "", "")), scores],
        f"{_describe_thresholds(rules[rule])}\nError of each rule: {errors}",
    )


def _sample_unit_sets(seed: int, sets: int) -> tuple[Array, Array]:
    """Return standard noise and labels. Each set starts with two examples of each class."""
    y = (cl.uniform_draws(seed, SIZES[-1], sets) < 0.5).astype(int)
    y[:, :4] = 0, 1, 0, 1
    return cl.normal_draws(seed, SIZES[-1], sets), y


@lru_cache(maxsize=1)
def _fit_unit_sets() -> tuple[Array, Array, Array]:
    """The class means, sds and priors of standard noise, of shape (sizes, SET_COUNT, 2)."""
    z, y = _sample_unit_sets(0, SET_COUNT)
    fits = [cl.fit_gaussian_nb(z[:, :N, None], y[:, :N]) for N in SIZES]
    means, variances = np.array([(fit.means, fit.variances) for fit in fits]).swapaxes(0, 1)
    return means[..., 0], np.sqrt(variances[..., 0]), np.array([fit.priors for fit in fits])


@lru_cache(maxsize=16)
def _compute_mean_errors(sd: float) -> tuple[Array, Array]:
    """Return the errors of QDA and LDA. Shifting and scaling data does the same to its fit."""
    truth = _create_bearing_classes(sd=sd)
    means, sds, priors = _fit_unit_sets()
    rules = cl.normal_classes(truth.means + truth.sds * means, truth.sds * sds, priors)
    qda_errors = truth.compute_errors(rules)
    lda_errors = truth.compute_errors(rules.pooled())
    return qda_errors.mean(axis=-1), lda_errors.mean(axis=-1)


@explorer(
    Question(
        "The true standard deviations are 1 and 2, so LDA's assumption is false. Can LDA still "
        "have a lower mean error than QDA?",
        {
            "Yes": "Right, if there are few examples: it has one parameter fewer to estimate.",
            "No": "With few examples it does, because QDA's two variances are estimated poorly.",
        },
    ),
    N=Slider("examples N", SIZES, start=16),
    sd=Slider("faulty sd σ₁", steps(1, 3, 0.5), start=2),
)
def plug_in(N: int, sd: float, seed: int) -> Picture:
    """How much error does estimating the parameters add?"""
    truth = _create_bearing_classes(sd=sd)
    ((z,), (y,)) = _sample_unit_sets(seed, 1)
    x, y = (truth.means[y] + truth.sds[y] * z)[:N], y[:N]
    fit = cl.fit_gaussian_nb(x, y)
    rule = cl.normal_classes(fit.means[:, 0], np.sqrt(fit.variances[:, 0]), fit.priors)
    sample_panel = Panel("QDA fitted to one training set", X_AXIS, JOINT_AXIS)
    sample_panel.line(GRID, compute_joint(truth, GRID), style.TRUTH.but(width=1), "truth")
    draw_class_lines(sample_panel, GRID, compute_joint(rule, GRID), ("0 fitted", "1 fitted"))
    for k in (0, 1):
        sample_panel.points(x[y == k], 0.405 - 0.02 * k, style.CLASSES[k].but(size=4, alpha=0.6))
    draw_decision_strip(sample_panel, rule)
    sizes = Axis("examples N", 3.4, 300, log=True, ticks=SIZES)
    curves = Panel(f"The mean over {SET_COUNT} training sets", sizes, Axis("error (%)", 14, 40))
    qda_errors, lda_errors = _compute_mean_errors(sd)
    curves.vline(N, style.GUIDE)
    curves.hline(100 * truth.error(), style.TRUTH, "Bayes error")
    curves.curve(SIZES, 100 * qda_errors, style.NAIVE_BAYES_OWN_VARIANCES, "QDA")
    curves.curve(SIZES, 100 * lda_errors, style.NAIVE_BAYES, "LDA")
    curves.points(N, 100 * truth.error(rule), style.DATA.but(marker="x", size=8), "this set")
    curves.handle("N", 15)
    selected_index = SIZES.index(N)
    return Picture(
        [sample_panel, curves],
        f"QDA fitted to this set has error {truth.error(rule):.1%}. "
        f"The Bayes error is {truth.error():.1%}.\n"
        f"Mean error at N = {N}: QDA {qda_errors[selected_index]:.1%}, "
        f"LDA {lda_errors[selected_index]:.1%}",
    )
