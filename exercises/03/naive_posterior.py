import numpy as np

from course_tools.exercise import Number


def normalize_class_1(scores):
    return scores[1] / scores.sum()


def describe(prior, densities):
    """Return the fields for this prior of class 1. densities has one row for each class."""
    priors = np.array([1 - prior, prior])
    likelihoods = densities.prod(axis=1)
    joint = priors * likelihoods
    answer = normalize_class_1(joint)
    (a0, b0), (a1, b1) = densities
    return {
        "statement": f"""
            At one example, the two features have the densities {a0} and {b0} in class 0, and {a1}
            and {b1} in class 1. The priors are {1 - prior:g} for class 0 and {prior:g} for class 1.
            What posterior does naive Bayes give to class 1? Give three significant figures.
        """,
        "answer": answer,
        "alternative": 1 / (1 + (1 - prior) / prior * (a0 / a1) * (b0 / b1)),
        "mistakes": {
            "This is prior × densities. Divide it by its sum over both classes.": joint[1],
            "This omits the priors.": normalize_class_1(likelihoods),
            "This adds the densities of the features. Multiply them.": (
                normalize_class_1(priors * densities.sum(axis=1))
            ),
            "This uses the prior once for each feature. Use it only once.": (
                normalize_class_1(priors * joint)
            ),
        },
        "hints": [
            "For each class, multiply the prior by both densities.",
            f"The evidence is {joint.sum():g}.",
        ],
        "explanation": rf"""
            The products are ${1 - prior:g} \times {a0} \times {b0} = {joint[0]:g}$ and
            ${prior:g} \times {a1} \times {b1} = {joint[1]:g}$. So the posterior of class 1 is
            ${joint[1]:g} / {joint.sum():g} = {answer:#.3g}$.
        """,
    }


exercise = Number(
    title="A naive Bayes posterior",
    slot="naive_product",
    category="warm-up",
    points=1,
    **describe(prior=0.4, densities=np.array([[0.5, 0.1], [0.2, 0.6]])),
    variants=lambda rng: describe(
        prior=rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8]),
        densities=rng.choice(range(1, 10), size=(2, 2), replace=False) / 10,
    ),
)
