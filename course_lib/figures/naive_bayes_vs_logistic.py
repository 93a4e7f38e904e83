"""Lesson 06: naive Bayes against logistic regression, with infinite data and with little."""

from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.gaussian_population import GaussianPopulation
from course_lib.core.learning_curves import LearningCurves, interpolate_required_size
from course_lib.core.logistic import Logistic
from course_lib.core.validation import Array
from course_lib.explorer import (
    Axis,
    Choice,
    Panel,
    Picture,
    Question,
    Slider,
    explorer,
    steps,
    style,
)

from .digits import digit_weights, sampled_digits
from .editable_data import CLASS_POINTS, edit_classes
from .logistic_rule import bells_to_sigmoid, climbing, runaway_weights

__all__ = [
    "bells_to_sigmoid",
    "climbing",
    "digit_weights",
    "edit_classes",
    "runaway_weights",
    "sampled_digits",
]

LEARNERS = {
    "GNB": style.NAIVE_BAYES_OWN_VARIANCES,
    "GNB2": style.NAIVE_BAYES,
    "LR": style.LOGISTIC,
}
LINEAR = ("GNB2", "LR")
SMALL_PENALTY = 0.001

# Point sets for the presets of edit_classes. Each row is (x1, x2, class index).
WITH_DISTANT_EXAMPLES = (*CLASS_POINTS.start, (3.5, -2.5, 1), (3, -2.5, 1), (3.5, -2, 1))
WITH_WRONG_LABEL = (*CLASS_POINTS.start, (-3.5, 2.5, 1))

type Pair = tuple[float, float]
# Each key names the assumption that is false.
# The mean of class 1, the sds of the two classes, and rho. Class 0 is centred on the origin.
POPULATIONS: dict[str, tuple[Pair, list[Pair], float]] = {
    "shared variances": ((2, 0), [(1.5, 3), (0.3, 0.5)], 0.0),
    "conditional independence": ((1.5, 0), [(1, 1), (1, 1)], 0.9),
    "both, example 1": ((0, 3), [(1, 2), (0.5, 0.5)], 0.9),
    "both, example 2": ((0, 1), [(2, 1), (0.25, 1)], 0.9),
}


@lru_cache(maxsize=64)
def _interpolate_population(
    name: str, fraction: float
) -> tuple[GaussianPopulation, Logistic, dict[str, float]]:
    """Interpolate from both assumptions to the named population. Add its LR limit and errors."""
    mean, sds, rho = POPULATIONS[name]
    pooled = np.sqrt(np.mean(np.square(sds), axis=0))
    population = cl.gaussian_world(
        [(0, 0), mean], pooled + fraction * (sds - pooled), fraction * rho
    )
    return population, population.fit_logistic_limit(), population.errors_at_infinity()


@explorer(
    Question(
        "The features are conditionally independent, but the classes have different variances. "
        "Which learner has the lowest error after infinite data?",
        {
            "GNB": "Yes. Its model is the only true one here, so it reaches the Bayes error.",
            "GNB2": "It assumes shared variances, which is false here.",
            "LR": "Its boundary is always linear, and the best boundary here is curved.",
        },
    ),
    share=Slider("size of violation", steps(0, 1, 0.1), start=0),
    world=Choice("violated", POPULATIONS),
)
def broken_assumptions(share: float, world: str) -> Picture:
    """With infinite data, which learner is worse when each assumption fails?"""
    truth, logistic, errors = _interpolate_population(world, share)
    _, final_sds, final_rho = POPULATIONS[world]
    margin = 2.2 * np.max(final_sds, axis=0)
    low = (truth.means - margin).min(axis=0)
    high = (truth.means + margin).max(axis=0)
    x1, x2 = np.linspace(low, high, 61).T
    axes = Axis("feature x₁", x1[0], x1[-1]), Axis("feature x₂", x2[0], x2[-1])
    boundary_panel = Panel("Boundaries after infinite data", *axes)
    angle = np.linspace(0, 2 * np.pi, 50)
    for k, root in enumerate(np.linalg.cholesky(truth.covariances)):
        for radius in (1, 2):
            ellipse = truth.means[k, :, None] + radius * root @ [np.cos(angle), np.sin(angle)]
            label = f"class {k}" if radius == 2 else ""
            boundary_panel.polygon(ellipse[0], ellipse[1], style.CLASSES[k].but(alpha=0.25), label)
    grid = np.stack(np.meshgrid(x1, x2), axis=-1)
    # GNB2's line is wide and pale, so that the others still show where they lie on it.
    line_styles = LEARNERS | {"GNB2": style.NAIVE_BAYES.but(width=6, alpha=0.45)}
    for name, rule in (
        ("GNB2", truth.fit_gnb2_limit()),
        ("GNB", truth.fit_gnb_limit()),
        ("LR", logistic),
    ):
        boundary_panel.contours(x1, x2, rule.log_odds(grid), [0], line_styles[name], name)
    learner = Axis("learner", -0.6, 2.6, ticks=dict(enumerate(LEARNERS)))
    bars = Panel("Errors after infinite data", learner, Axis("error rate (%)", 0, 35))
    for i, (name, line_style) in enumerate(LEARNERS.items()):
        bars.bars(i, 100 * errors[name], 0.6, line_style.but(alpha=0.8))
    bars.hline(100 * errors["Bayes"], style.TRUTH, "Bayes error")
    sds = np.sqrt(np.linalg.diagonal(truth.covariances))
    return Picture(
        [boundary_panel, bars],
        f"Sds of class 0: {sds[0, 0]:.2f}, {sds[0, 1]:.2f}. Of class 1: {sds[1, 0]:.2f}, "
        f"{sds[1, 1]:.2f}. Correlation ρ = {share * final_rho:.2f}.\n"
        + "Error: "
        + ", ".join(f"{name} {error:.1%}" for name, error in errors.items()),
    )


def _fit_linear_models(X: Array, y: Array, lam: float) -> dict[str, Logistic]:
    return {
        "GNB2": cl.fit_gaussian_nb(X, y, shared_variance=True).to_logistic(),
        "LR": cl.fit_logistic(X, y, lam),
    }


def _create_size_axis(sizes: list[int], ticks: list[int]) -> Axis:
    return Axis("training examples N", sizes[0] / 1.15, sizes[-1] * 1.15, log=True, ticks=ticks)


CROSSING_SIZES = [10, 20, 30, 40, 60, 80, 120, 160, 320, 640]
CROSSING_SET_COUNT = 40


@lru_cache(maxsize=1)
def create_crossing_population() -> GaussianPopulation:
    """Twenty features: a pair whose difference is informative, and 18 weak ones."""
    mean_difference = np.r_[0.4, 0, np.full(18, 0.8)]
    rho = np.zeros((20, 20))
    rho[:2, :2] = 0.98
    rho[2:, 2:] = 0.2
    return cl.gaussian_world([-mean_difference / 2, mean_difference / 2], rho=rho)


@lru_cache(maxsize=8)
def _simulate_error_rates(lam: float, seed: int) -> tuple[dict[str, Array], dict[str, Array]]:
    """Each learner's exact errors in %, of shape (sizes, sets), and its error at infinity."""
    population = create_crossing_population()
    X, y = population.sample(CROSSING_SIZES[-1], seed, CROSSING_SET_COUNT)
    fits = [_fit_linear_models(X[:, :N], y[:, :N], lam) for N in CROSSING_SIZES]
    limits = {"GNB2": population.fit_gnb2_limit(), "LR": population.fit_logistic_limit()}
    return (
        {
            name: 100 * np.array([population.linear_error(fit[name]) for fit in fits])
            for name in LINEAR
        },
        {name: 100 * population.linear_error(limits[name]) for name in LINEAR},
    )


@explorer(
    Question(
        "LR has 21 parameters, and its model is true. GNB2 has 61, and its model is false. Which "
        "has the lower error after 20 examples?",
        {
            "LR": "With so few examples, its coupled weights fit the noise.",
            "GNB2": "Yes. Its estimates are simple averages, which have a low variance.",
        },
    ),
    N=Slider("examples N", CROSSING_SIZES, start=20),
    lam=Choice("penalty λ of LR", [SMALL_PENALTY, 1, 10]),
)
def crossing_curves(N: int, lam: float, seed: int) -> Picture:
    """Is the learner that ends better also better on little data?"""
    (errors, limits) = _simulate_error_rates(lam, seed)
    selected_index = CROSSING_SIZES.index(N)
    sizes = _create_size_axis(CROSSING_SIZES, [10, 20, 40, 80, 160, 320, 640])
    curves = Panel(f"Learning curves, with λ = {lam:g}", sizes, Axis("error rate (%)", 0, 45))
    curves.vline(N, style.GUIDE)
    curves.handle("N", 3)
    for name in LINEAR:
        curves.curve(CROSSING_SIZES, errors[name].mean(axis=1), LEARNERS[name], name)
    for name in LINEAR:
        thin_style = LEARNERS[name].but(dash=":", width=1.4)
        curves.hline(limits[name], thin_style, f"{name} at N = ∞")
    sets = Panel(
        f"The {CROSSING_SET_COUNT} training sets of size N",
        Axis("error rate of GNB2 (%)", 0, 45),
        Axis("error rate of LR (%)", 0, 45),
        square=True,
    )
    gnb2 = errors["GNB2"][selected_index]
    lr = errors["LR"][selected_index]
    sets.line([0, 45], [0, 45], style.GUIDE, "equal errors")
    sets.text(10, 41, "GNB2 wins")
    sets.text(36, 4, "LR wins")
    sets.points(gnb2, lr, style.DATA.but(alpha=0.7), "one training set")
    return Picture(
        [curves, sets],
        f"Mean error rate at N = {N}: GNB2 {gnb2.mean():.1f}% (sd {gnb2.std():.1f}), "
        f"LR {lr.mean():.1f}% (sd {lr.std():.1f}).\n"
        f"GNB2 wins on {np.count_nonzero(gnb2 < lr)} of the {CROSSING_SET_COUNT} training sets.",
    )


FEATURE_COUNTS = [2, 4, 8, 16, 32, 48, 64]
WEIGHT_SIZES = [8, 16, 32, 64, 128, 256, 512, 1024]
WEIGHT_SET_COUNT = 11


@lru_cache(maxsize=4)
def _simulate_max_weight_errors(seed: int) -> dict[str, Array]:
    """The median over training sets of the largest error in any weight, of shape (d, sizes)."""
    true_w = 2.0 * (np.arange(FEATURE_COUNTS[-1]) == 0)
    X, y = cl.gaussian_world([-true_w / 2, true_w / 2]).sample(
        WEIGHT_SIZES[-1], seed, WEIGHT_SET_COUNT
    )
    max_errors = {name: np.empty((len(FEATURE_COUNTS), len(WEIGHT_SIZES))) for name in LINEAR}
    for i, d in enumerate(FEATURE_COUNTS):
        for j, N in enumerate(WEIGHT_SIZES):
            for name, rule in _fit_linear_models(X[:, :N, :d], y[:, :N], SMALL_PENALTY).items():
                max_errors[name][i, j] = np.median(np.abs(rule.w - true_w[:d]).max(axis=1))
    return max_errors


@explorer(
    Question(
        "The number of features grows from 16 to 64. How many examples does GNB2 now need, to "
        "estimate every weight as accurately as before?",
        {
            "As many as before": "It needs more, as the largest of 64 errors exceeds that of 16.",
            "About 1.5 times as many": "Yes. That is the ratio ln 64 / ln 16.",
            "About 4 times as many": "That is nearly true of LR. GNB2 needs far fewer.",
        },
    ),
    d=Slider("features d", FEATURE_COUNTS, start=4),
)
def many_features(d: int, seed: int) -> Picture:
    """How does the number of examples needed grow with the number of features?"""
    max_errors = _simulate_max_weight_errors(seed)
    selected_index = FEATURE_COUNTS.index(d)
    curves = Panel(
        "The least accurate of the d weights",
        _create_size_axis(WEIGHT_SIZES, WEIGHT_SIZES),
        Axis("largest error in a weight", 0.03, 40, log=True, ticks=[0.1, 0.3, 1, 3, 10, 30]),
    )
    size_panel = Panel(
        "Examples needed to reach the target",
        Axis("features d", 0, 66, ticks=range(0, 65, 16)),
        Axis("training examples N", 0, 600),
    )
    curves.hline(1, style.GUIDE, "target")
    size_panel.vline(d, style.GUIDE)
    size_panel.handle("d", 560)
    required_sizes = {
        name: [interpolate_required_size(WEIGHT_SIZES, row, 1) for row in max_errors[name]]
        for name in LINEAR
    }
    for name in LINEAR:
        curves.curve(WEIGHT_SIZES, max_errors[name][selected_index], LEARNERS[name], name)
        size_panel.curve(FEATURE_COUNTS, required_sizes[name], LEARNERS[name], name)
    return Picture(
        [curves, size_panel],
        f"To get all {d} weights within 1 of the truth, GNB2 needs about "
        f"{required_sizes['GNB2'][selected_index]:.0f} examples and LR about "
        f"{required_sizes['LR'][selected_index]:.0f}.",
    )


TABLE_SIZES = [4, 6, 10, 16, 25, 40, 64, 100]
SPLIT_COUNT = 100


@lru_cache(maxsize=4)
def _compute_real_curves(seed: int) -> dict[str, LearningCurves]:
    votes = cl.dataset("voting_records").dropna()
    penguin_table = cl.dataset("penguins").dropna()
    body = penguin_table.loc[:, "bill_length_mm":"body_mass_g"]
    tables = {
        "Party, from 16 votes": (votes.drop(columns="label"), votes["label"]),
        "A penguin's sex, from 4 measurements": (
            (body - body.mean()) / body.std(),
            penguin_table["sex"],
        ),
    }
    return {
        title: cl.learning_curves(X, y, TABLE_SIZES, splits=SPLIT_COUNT, lam=1, seed=seed)
        for title, (X, y) in tables.items()
    }


@explorer(
    Question(
        "The penguins are of three species, so their measurements are strongly correlated within "
        "each sex. Which learner has the lower error after 100 examples?",
        {
            "Naive Bayes": "It treats each measurement separately, which is a large bias here.",
            "Logistic regression": "Yes. Its coupled weights can use the correlation.",
        },
    ),
    N=Slider("examples N", TABLE_SIZES, start=6),
)
def real_tables(N: int, seed: int) -> Picture:
    """Do the curves cross on real data?"""
    panels = []
    lines = []
    selected_index = TABLE_SIZES.index(N)
    for title, curves in _compute_real_curves(seed).items():
        sizes = _create_size_axis(TABLE_SIZES, TABLE_SIZES)
        panel = Panel(title, sizes, Axis("test error (%)", 0, 45))
        panel.vline(N, style.GUIDE)
        panel.handle("N", 42)
        panel.curve(TABLE_SIZES, 100 * curves.naive_bayes, style.NAIVE_BAYES, "naive Bayes")
        panel.curve(TABLE_SIZES, 100 * curves.logistic, style.LOGISTIC, "LR, λ = 1")
        panels.append(panel)
        lines.append(
            f"{title}. Test error at N = {N}: naive Bayes "
            f"{curves.naive_bayes[selected_index]:.0%}, "
            f"LR {curves.logistic[selected_index]:.0%}."
        )
    return Picture(panels, "\n".join(lines))
