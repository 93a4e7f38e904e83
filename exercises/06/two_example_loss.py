import numpy as np
from scipy import stats

from course_tools.exercise import Number


def describe(p1, p0):
    """Return the fields for P(Y=1 | x) at an example of class 1 and of class 0, both above 0.5."""
    q0 = round(1 - p0, 2)
    first, second = -np.log(p1), -np.log(q0)
    loss = first + second
    return {
        "statement": rf"""
            A model gives $P(Y=1 \mid x) = {p1}$ to an example of class 1, and
            $P(Y=1 \mid x) = {p0}$ to an example of class 0. What is the loss $J$, to three
            significant figures?
        """,
        "answer": loss,
        "alternative": -stats.bernoulli.logpmf([1, 0], [p1, p0]).sum(),
        "mistakes": {
            "The second label is 0, so its probability is 1 − P(Y = 1 | x).": -np.log(p1 * p0),
            "This is the log-likelihood L. The loss is −L.": -loss,
            "This is the mean. J is the sum over the examples.": loss / 2,
            "This uses logarithms to base 10. Use the natural logarithm.": loss / np.log(10),
        },
        "explanation": rf"""
            The true labels have the probabilities {p1} and {q0}, so
            $J = -\ln {p1} - \ln {q0} = {first:.3f} + {second:.3f} \approx {loss:#.3g}$. Most of it
            comes from the misclassified example.
        """,
    }


def draw_variant(rng):
    p1, p0 = rng.choice([0.6, 0.7, 0.75, 0.8, 0.9, 0.95], size=2, replace=False)
    return describe(p1, p0)


exercise = Number(
    title="The loss of two examples",
    slot="loss",
    category="warm-up",
    points=1,
    **describe(p1=0.9, p0=0.8),
    hints=[
        "Which probability does the model give to each example's true label?",
        r"Add $-\ln$ of those two probabilities. In Python, $\ln$ is `np.log`.",
    ],
    variants=draw_variant,
)
