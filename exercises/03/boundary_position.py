import numpy as np

import course_lib as cl
from course_tools.exercise import Number


def describe(mean0, distance, sigma, prior):
    """Return the fields for the means mean0 and mean0 + distance, and the prior of class 1."""
    mean1 = mean0 + distance
    midpoint = (mean0 + mean1) / 2
    shift = sigma**2 / distance * np.log(prior / (1 - prior))
    classes = cl.normal_classes([mean0, mean1], [sigma, sigma], [1 - prior, prior])
    odds_text = f"{prior:g}/{1 - prior:g}"
    common_class, side = (1, "below") if prior > 0.5 else (0, "above")
    return {
        "statement": rf"""
            Two Gaussian classes have $\mu_0 = {mean0}$, $\mu_1 = {mean1}$ and the same
            $\sigma = {sigma}$. The prior of class 1 is $\pi = {prior}$. Where is the threshold
            $x^*$? Give three significant figures.
        """,
        "answer": midpoint - shift,
        "alternative": classes.thresholds()[0],
        "mistakes": {
            "This is the midpoint, which is the threshold only for equal priors.": midpoint,
            "This moves towards the mean of the more common class. It should move away.": (
                midpoint + shift
            ),
            "This uses σ where the formula has σ².": midpoint - shift / sigma,
        },
        "hints": [
            f"The midpoint of the means is {midpoint:g}.",
            rf"The prior odds are $\pi / (1 - \pi) = {odds_text}$.",
        ],
        "explanation": rf"""
            $x^* = {midpoint:g} - \tfrac{{{sigma**2}}}{{{distance}}} \ln({odds_text})
            = {midpoint - shift:#.3g}$. Class {common_class} is the more common, so its region
            extends {side} the midpoint.
        """,
    }


exercise = Number(
    title="A threshold",
    slot="equal_variances",
    category="warm-up",
    points=1,
    **describe(mean0=1, distance=6, sigma=2, prior=0.8),
    variants=lambda rng: describe(
        mean0=rng.integers(1, 5),
        distance=rng.choice([6, 8, 10]),
        sigma=rng.choice([2, 3]),
        prior=rng.choice([0.1, 0.2, 0.25, 0.75, 0.8, 0.9]),
    ),
)
