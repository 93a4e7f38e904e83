"""Lesson 03: classifiers fitted to data sets of penguins, weather and votes."""

from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.discrete_nb import CategoricalNB
from course_lib.core.gaussian_nb import GaussianNB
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
    steps,
    style,
)

from .classification_marks import (
    compute_joint,
    create_confusion_panel,
    draw_class_lines,
    draw_decision_strip,
    format_product,
)

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
MEASUREMENTS = {
    "bill length": ("bill_length_mm", Axis("bill length (mm)", 30, 62)),
    "bill depth": ("bill_depth_mm", Axis("bill depth (mm)", 12, 23)),
    "flipper length": ("flipper_length_mm", Axis("flipper length (mm)", 168, 236)),
    "body mass": ("body_mass_g", Axis("body mass (g)", 2500, 6600)),
}
CHINSTRAP_PRIOR = Slider("Chinstrap prior", [0.01, 0.05, *steps(0.1, 0.9, 0.1), 0.99], start=0.2)


def _format_proportion(count: int, total: int) -> str:
    return f"{count}/{total} = {count / total:.1%}"


@lru_cache(maxsize=16)
def _load_penguins(names: tuple[str, ...], for_testing: bool) -> tuple[Array, Array]:
    """Return the features and the class indices. The penguins of 2009 are the test set."""
    penguin_table = cl.dataset("penguins").dropna(subset="bill_length_mm")
    penguin_table = penguin_table[(penguin_table["year"] == 2009) == for_testing]
    columns = [MEASUREMENTS[name][0] for name in names]
    return penguin_table[columns].to_numpy(), np.searchsorted(SPECIES, penguin_table["species"])


def _replace_chinstrap_prior(fit: GaussianNB, prior: float) -> GaussianNB:
    """The other two species divide 1 - prior in the ratio of their training counts."""
    priors = fit.priors * (1 - prior) / (1 - fit.priors[1])
    priors[1] = prior
    return GaussianNB(fit.classes, priors, fit.means, fit.variances)


@explorer(
    Question(
        "One test penguin in five is a Chinstrap. If the classifier never predicts Chinstrap, must "
        "its accuracy fall?",
        {
            "Yes": "Here it rises. It loses a few correct Chinstraps, and gains more Gentoos.",
            "No": "Right. Here it even rises, so accuracy alone can hide a failure on one class.",
        },
    ),
    prior=CHINSTRAP_PRIOR,
)
def confusion(prior: float, yours: StudentFunction) -> Picture:
    """Which species does a classifier confuse?"""
    names = ("bill length",)
    X_test, y_test = _load_penguins(names, for_testing=True)
    fit = cl.fit_gaussian_nb(*_load_penguins(names, for_testing=False))
    fit = _replace_chinstrap_prior(fit, prior)
    rule = cl.normal_classes(fit.means[:, 0], np.sqrt(fit.variances[:, 0]), fit.priors)
    predictions = fit.predict(X_test)
    counts = cl.confusion_matrix(y_test, predictions, classes=np.arange(len(SPECIES)))
    attempt = yours.evaluate(y_test, predictions, len(SPECIES), expected=counts)

    axis = MEASUREMENTS["bill length"][1]
    joint_axis = Axis("prior × density", -0.014, 0.16, ticks=[0, 0.04, 0.08, 0.12])
    panel = Panel("The test penguins, above the fitted classes", axis, joint_axis)
    x = np.linspace(axis.low, axis.high, 129)
    draw_class_lines(panel, x, compute_joint(rule, x), SPECIES)
    draw_decision_strip(panel, rule, SPECIES)
    boundaries = rule.thresholds()
    panel.vline(boundaries[(axis.low < boundaries) & (boundaries < axis.high)], style.GUIDE)
    for k, line_style in enumerate(style.CLASSES):
        panel.points(X_test[y_test == k, 0], 0.154 - 0.008 * k, line_style.but(size=4, alpha=0.6))
    peak_density = cl.normal_density(0, 0, rule.sds[1])
    panel.handle(rule.means[1], Drag("prior", lambda stop: stop * peak_density))

    correct_count = counts[1, 1]
    predicted_count = counts[:, 1].sum()
    precision = (
        _format_proportion(correct_count, predicted_count)
        if predicted_count
        else "undefined, as no penguin is predicted to be one"
    )
    return Picture(
        [panel, create_confusion_panel(counts, SPECIES, attempt.value)],
        f"Accuracy {_format_proportion(int(counts.trace()), counts.sum())}.\n"
        f"Chinstrap: recall {_format_proportion(correct_count, counts[1].sum())}, "
        f"precision {precision}.",
        attempt.feedback,
    )


@explorer(
    Question(
        "A penguin has a bill of 40 mm, typical of an Adelie, and a flipper of 200 mm, more like a "
        "Chinstrap's. Which species is more probable?",
        {
            "Adelie": "Yes. The bill's likelihood ratio is much further from 1 than the flipper's.",
            "Chinstrap": "The flipper densities overlap more, so their ratio is nearer to 1.",
            "About equal": "The two features do not count equally. Compare their ratios.",
        },
    ),
    bill=Slider("bill length (mm)", range(36, 53), start=43),
    flipper=Slider("flipper length (mm)", range(175, 211, 5), start=190),
)
def two_witnesses(bill: float, flipper: float, yours: StudentFunction) -> Picture:
    """When two features disagree, which one decides?"""
    names = ("bill length", "flipper length")
    panels = []
    densities = []
    X, y = _load_penguins(names, for_testing=False)
    fit = cl.fit_gaussian_nb(X, y)
    attempt = yours.evaluate(X, y, len(SPECIES), expected=(fit.priors, fit.means, fit.variances))
    for i, (name, value) in enumerate(zip(names, (bill, flipper), strict=True)):
        axis = MEASUREMENTS[name][1]
        panel = Panel(
            f"Class-conditional densities of {name}", axis, Axis("density (per mm)", -0.003, 0.16)
        )
        x = np.linspace(axis.low, axis.high, 120)
        if attempt.value is not None:
            _, student_means, student_variances = attempt.value
            label = "" if i else "yours"
            _draw_student_densities(panel, x, student_means[:2, i], student_variances[:2, i], label)
        mean = fit.means[:2, i]
        sd = np.sqrt(fit.variances[:2, i])
        draw_class_lines(panel, x, cl.normal_density(x, mean[:, None], sd[:, None]), SPECIES[:2])
        panel.vline(value, style.GUIDE)
        densities.append(cl.normal_density(value, mean, sd))
        for height, line_style in zip(densities[-1], style.CLASSES, strict=False):
            panel.points(value, height, line_style.but(size=7))
        panels.append(panel)
    equal_prior_model = GaussianNB(
        fit.classes[:2], np.array([0.5, 0.5]), fit.means[:2], fit.variances[:2]
    )
    rows = zip(
        SPECIES, *densities, equal_prior_model.predict_proba([[bill, flipper]])[0], strict=False
    )
    lines = [
        f"{name}: prior × bill × flipper = {format_product(0.5, b, f)}, posterior {p:.3f}"
        for name, b, f, p in rows
    ]
    panels[0].handle("bill", 0.145)
    panels[1].handle("flipper", 0.145)
    return Picture(panels, "\n".join(lines), attempt.feedback)


def _draw_student_densities(
    panel: Panel, x: Array, means: Array, variances: Array, label: str
) -> None:
    """Draw one Gaussian for each mean. A variance that is not positive has no density to draw."""
    is_valid = variances > 0
    if is_valid.any():
        densities = cl.normal_density(x, means[is_valid, None], np.sqrt(variances[is_valid, None]))
        panel.line(x, densities, style.YOURS_OVERLAY, label)


def _draw_boundaries(
    panel: Panel, u: Array, v: Array, h: Array, line_style: style.Style, label: str = ""
) -> None:
    """h has shape (len(v), len(u), 3). Every boundary has class 0 or class 2 on one side."""
    for k in (0, 2):
        margin = h[..., k] - np.delete(h, k, axis=-1).max(axis=-1)
        panel.contours(u, v, margin, [0], line_style, "" if k else label)


PAIRS = ["bill length, flipper length", "bill length, bill depth", "flipper length, body mass"]


@explorer(
    Question(
        "Each species has its own variances. What shape are the decision boundaries in the plane?",
        {
            "Straight": "They are straight if the variances are pooled, so that the squares "
            "cancel.",
            "Curved": "Yes. The squared terms of two discriminants do not cancel.",
        },
    ),
    prior=CHINSTRAP_PRIOR,
    pair=Choice("features", PAIRS),
    variances=Choice("variances", ["per class", "pooled"]),
)
def penguins(prior: float, pair: str, variances: str, yours: StudentFunction) -> Picture:
    """Which two measurements separate the species best?"""
    names = tuple(pair.split(", "))
    X, y = _load_penguins(names, for_testing=False)
    X_test, y_test = _load_penguins(names, for_testing=True)
    fit = cl.fit_gaussian_nb(X, y, shared_variance=variances == "pooled")
    rule = _replace_chinstrap_prior(fit, prior)
    horizontal, vertical = (MEASUREMENTS[name][1] for name in names)
    training = Panel("Training set: 2007 and 2008", horizontal, vertical)
    u = np.linspace(horizontal.low, horizontal.high, 64)
    v = np.linspace(vertical.low, vertical.high, 50)
    grid = np.stack(np.meshgrid(u, v), axis=-1)
    h = rule.discriminants(grid)
    training.regions(u, v, h, style.CLASSES)
    _draw_boundaries(training, u, v, h, style.GUIDE.but(dash="-", width=1))
    testing = Panel("Test set: 2009", horizontal, vertical, marks=list(training.marks))
    rows = grid.reshape(-1, 2)
    expected = h.reshape(len(rows), -1), h.argmax(axis=-1).ravel()
    attempt = yours.evaluate(rows, rule.priors, rule.means, rule.variances, expected=expected)
    if attempt.value is not None:
        student_h = attempt.value[0].reshape(h.shape)
        _draw_boundaries(training, u, v, student_h, style.YOURS_OVERLAY, "yours")
    angle = np.linspace(0, 2 * np.pi, 50)
    circle = np.stack([np.cos(angle), np.sin(angle)], axis=-1)
    for k, (name, line_style) in enumerate(zip(SPECIES, style.CLASSES, strict=True)):
        ellipse = fit.means[k] + 2 * np.sqrt(fit.variances[k]) * circle
        training.line(ellipse[:, 0], ellipse[:, 1], line_style.but(width=1.3))
        training.points(X[y == k, 0], X[y == k, 1], line_style.but(size=4), name)
        testing.points(X_test[y_test == k, 0], X_test[y_test == k, 1], line_style.but(size=4.5))
    predictions = rule.predict(X_test)
    errors = X_test[predictions != y_test]
    testing.points(errors[:, 0], errors[:, 1], style.ERROR.but(marker="x", size=8), "misclassified")
    error_counts = [
        f"{np.sum(predictions[y_test == k] != k)} {name}" for k, name in enumerate(SPECIES)
    ]
    return Picture(
        [training, testing],
        f"Misclassified: {len(errors)} of {len(y_test)} test penguins ({', '.join(error_counts)}).",
        attempt.feedback,
    )


SMOOTHINGS = [0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
DAYS = {
    "overcast, hot, high, windy": ["overcast", "hot", "high", "True"],
    "sunny, cool, high, windy": ["sunny", "cool", "high", "True"],
    "rainy, mild, normal, calm": ["rainy", "mild", "normal", "False"],
}


@lru_cache(maxsize=1)
def _fit_tennis_models() -> list[CategoricalNB]:
    days = cl.dataset("playtennis")
    X = days.drop(columns="label").to_numpy(str)
    y = days["label"].to_numpy(str)
    return [cl.fit_categorical_nb(X, y, a) for a in SMOOTHINGS]


@explorer(
    Question(
        "A day is overcast, hot, humid and windy. The last three favour “no”, but no overcast "
        "training day is a “no”. With a = 0, what is the posterior of “yes”?",
        {
            "Below 1/2": "One factor of “no” is 0, so its other factors have no effect.",
            "Between 1/2 and 1": "That needs smoothing. Without it, the product for “no” is 0.",
            "Exactly 1": "Right. One zero count makes the whole product for “no” zero.",
        },
    ),
    a=Slider("pseudo-count a", SMOOTHINGS),
    day=Choice("day", DAYS),
)
def tennis(a: float, day: str) -> Picture:
    """What does a zero count do to the posterior, with and without smoothing?"""
    fits = _fit_tennis_models()
    selected_index = SMOOTHINGS.index(a)
    columns = fits[selected_index].encoder.encode([DAYS[day]])[0] == 1
    factors = np.c_[fits[selected_index].priors, fits[selected_index].theta[:, columns]]
    ticks = dict(enumerate(["prior", *day.split(", ")]))
    bars = Panel(
        "The five factors of each class",
        Axis("the prior, then P(value | class)", -0.6, 4.6, ticks=ticks),
        Axis("probability", -0.03, 1.03),
    )
    for k, name in enumerate(["no", "yes"]):
        positions = np.arange(5) + 0.36 * k - 0.18
        bars.bars(positions, factors[k], 0.34, style.CLASSES[k].but(alpha=0.45))
        bars.points(positions, factors[k], style.CLASSES[k].but(size=7), name)
    stops = {SMOOTHINGS.index(stop): f"{stop:g}" for stop in (0, 0.01, 0.1, 1, 10, 100)}
    path = Panel(
        "The posterior for this day",
        Axis("pseudo-count a", -0.5, len(SMOOTHINGS) - 0.5, ticks=stops),
        Axis("probability of yes", -0.03, 1.03),
    )
    yes = [fit.predict_proba([DAYS[day]])[0, 1] for fit in fits]
    path.vline(selected_index, style.GUIDE)
    path.hline(fits[selected_index].priors[1], style.PENALISED.but(width=1), "prior")
    path.curve(range(len(SMOOTHINGS)), yes, style.NAIVE_BAYES, "posterior")
    path.handle(Drag("a", SMOOTHINGS.index), 0.05)
    no_score, yes_score = factors.prod(axis=1)
    return Picture(
        [bars, path],
        f"Product of the factors: no {no_score:.3g}, yes {yes_score:.3g}\n"
        f"Posterior of yes: {yes[selected_index]:.3f}",
    )


PARTIES = ("Democrat", "Republican")
FIRST_TEST_ROW = 300


@lru_cache(maxsize=1)
def _load_votes() -> tuple[Array, Array]:
    """Return the features, which are 1 for a yes and 0 otherwise, and the party indices."""
    members = cl.dataset("voting_records")
    X = (members.drop(columns="label") == "y").to_numpy(int)
    return X, (members["label"] == "republican").to_numpy(int)


@explorer(
    Question(
        "This model has 33 parameters. With 20 training examples instead of 300, how far does its "
        "test accuracy fall?",
        {
            "Almost to that of guessing": "It falls only a little. Each θ is estimated separately, "
            "from all the examples of its class. Press button 2 to see.",
            "Only a little": "Yes. Each θ is estimated separately, from all the examples of its "
            "class. Press button 2 to see.",
        },
    ),
    a=Slider("pseudo-count a", [0.1, 1, 10, 100, 1000], start=1),
    N=Slider("training examples N", [20, 100, FIRST_TEST_ROW], start=FIRST_TEST_ROW),
)
def votes(a: float, N: int, yours: StudentFunction) -> Picture:
    """Can 16 binary features predict a politician's party?"""
    X, y = _load_votes()
    fit = cl.fit_bernoulli_nb(X[:N], y[:N], a)
    attempt = yours.evaluate(X[:N], y[:N], len(PARTIES), a, expected=(fit.priors, fit.theta))
    vote_numbers = np.arange(1, X.shape[1] + 1)
    panel = Panel(
        "The estimate θ for each vote and party",
        Axis("vote i", 0.3, 16.7, ticks=vote_numbers.tolist()),
        Axis("probability of a yes", -0.03, 1.03),
    )
    panel.line(vote_numbers[:, None], fit.theta.T, style.GUIDE)
    if attempt.value is not None:
        student_style = style.YOURS_OVERLAY.but(size=11)
        panel.points(np.tile(vote_numbers, 2), attempt.value[1].ravel(), student_style, "yours")
    for theta, line_style, name in zip(fit.theta, style.CLASSES, PARTIES, strict=False):
        panel.points(vote_numbers, theta, line_style.but(size=6), name)
    counts = cl.confusion_matrix(y[FIRST_TEST_ROW:], fit.predict(X[FIRST_TEST_ROW:]))
    return Picture(
        [panel, create_confusion_panel(counts, PARTIES)],
        f"Accuracy {_format_proportion(int(counts.trace()), counts.sum())}.",
        attempt.feedback,
    )
