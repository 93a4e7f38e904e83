"""Lesson 06: what a generative and a discriminative classifier learn from handwritten digits."""

from functools import lru_cache

import numpy as np

import course_lib as cl
from course_lib.core.validation import Array
from course_lib.explorer import Axis, Choice, Panel, Picture, Question, Slider, explorer, style

DATASETS = {"2 and 3": "optdigits_2_3", "0 and 1": "optdigits_0_1"}
IMAGE_SHAPE = (8, 8)
INK_THRESHOLD = 8  # the original pixels run from 0 to 16
SAMPLE_COUNT = 4
TRAINING_SIZES = [10, 20, 40, 80, 160, 320, 640]
PENALTY = 1
INK = style.Style(style.BLACK)
FRAME = style.GUIDE.but(dash="-", width=0.6, alpha=0.4)
MARGIN = 0.06  # on each side of an image, as a fraction of its grid cell


@lru_cache(maxsize=2)
def load_digits(digits: str) -> tuple[Array, Array]:
    """Return the binary pixels, of shape (N, 64), and the digit that each row shows."""
    table = cl.dataset(DATASETS[digits])
    pixels = table.drop(columns="label").to_numpy()
    return (pixels >= INK_THRESHOLD).astype(float), table["label"].to_numpy()


def _shuffle_digits(digits: str, seed: int) -> tuple[Array, Array]:
    """Shuffle within each class and alternate the classes, so that every prefix has both."""
    X, y = load_digits(digits)
    order = cl.uniform_draws(seed, len(y)).argsort()
    first, second = (order[y[order] == label] for label in np.unique(y))
    rows = np.ravel(list(zip(first, second, strict=False)))
    return X[rows], y[rows]


def _draw_image(
    panel: Panel,
    column: int,
    row: int,
    pixels: Array,
    image_style: style.Style = INK,
    label: str = "",
) -> None:
    """Draw a framed image in the unit square that is centred on (column, row)."""
    left, right = column - 0.5 + MARGIN, column + 0.5 - MARGIN
    bottom, top = row - 0.5 + MARGIN, row + 0.5 - MARGIN
    panel.image((left, right), (bottom, top), pixels.reshape(IMAGE_SHAPE), image_style, label)
    panel.line([left, right, right, left, left], [bottom, bottom, top, top, bottom], FRAME)


@explorer(
    Question(
        "Naive Bayes classifies these digits almost without error. What do the images that it "
        "generates look like?",
        {
            "Like real handwriting": "Real strokes are continuous. Independent pixels leave gaps.",
            "Like digits with gaps and stray pixels": "Yes. Each pixel is sampled independently.",
            "Like random noise": "Each pixel has its own probability, so the outline remains.",
        },
    ),
    digits=Choice("digits", DATASETS),
)
def sampled_digits(digits: str, seed: int) -> Picture:
    """What does naive Bayes generate, once it is fitted to handwritten digits?"""
    model = cl.fit_bernoulli_nb(*load_digits(digits))
    X, y = _shuffle_digits(digits, seed)
    class_names = {k: f"digit {label}" for k, label in enumerate(model.classes)}
    # The y range gives square pixels in a panel of the standard size.
    means = Panel(
        "Class means: the probability of ink",
        Axis("", -0.5, 1.5, ticks=class_names),
        Axis("", -0.71, 0.71, ticks=[]),
    )
    row_names = [f"{source} {label}" for label in model.classes for source in ("real", "sampled")]
    samples = Panel(
        "Real and sampled images",
        Axis("", -0.5, SAMPLE_COUNT - 0.5, ticks=[]),
        Axis("", -3.5, 0.5, ticks={-row: name for row, name in enumerate(row_names)}),
        square=True,
    )
    for k, (label, theta) in enumerate(zip(model.classes, model.theta, strict=True)):
        _draw_image(means, k, 0, theta)
        real = X[y == label]
        sampled = cl.uniform_draws(seed, len(theta), SAMPLE_COUNT, stream=2 + k) < theta
        for column in range(SAMPLE_COUNT):
            _draw_image(samples, column, -2 * k, real[column])
            _draw_image(samples, column, -2 * k - 1, sampled[column], style.NAIVE_BAYES)
    return Picture(
        [means, samples],
        f"Naive Bayes, fitted to {len(load_digits(digits)[1]):,} images. Each sampled pixel is "
        "ink with the probability that the class mean shows.",
    )


@explorer(
    N=Slider("examples N", TRAINING_SIZES, start=TRAINING_SIZES[-1]),
    digits=Choice("digits", DATASETS),
)
def digit_weights(N: int, digits: str, seed: int) -> Picture:
    """Which pixels do naive Bayes and logistic regression use, and how strongly?"""
    X, y = _shuffle_digits(digits, seed)
    test_rows = slice(TRAINING_SIZES[-1], None)
    models = {
        "Naive Bayes": cl.fit_bernoulli_nb(X[:N], y[:N]).to_logistic(),
        "Logistic regression": cl.fit_logistic(X[:N], y[:N], PENALTY),
    }
    axis = Axis("", MARGIN - 0.5, 0.5 - MARGIN, ticks=[])
    panels = []
    lines = []
    for name, model in models.items():
        panel = Panel(f"{name}: the weights", axis, axis, square=True)
        max_weight = np.abs(model.w).max()
        for label, sign, image_style in zip(model.classes, (-1, 1), style.CLASSES, strict=False):
            _draw_image(
                panel, 0, 0, sign * model.w / max_weight, image_style, f"ink favours {label}"
            )
        panels.append(panel)
        error_rate = np.mean(model.predict(X[test_rows]) != y[test_rows])
        lines.append(
            f"{name}: full colour is a weight of size {max_weight:.1f}. "
            f"The test error is {error_rate:.1%}."
        )
    return Picture(panels, "\n".join(lines))
