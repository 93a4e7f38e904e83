import numpy as np

import course_lib as cl
from course_tools.exercise import Number


def describe(samples, theta):
    """Return the fields for four samples, each a list of three integers."""
    estimates = np.max(samples, axis=1)
    mean = estimates.mean()
    bias = mean - theta
    samples_text = "${}$, ${}$, ${}$ and ${}$".format(*map(tuple, samples))
    estimates_text = "{}, {}, {} and {}".format(*estimates)
    return {
        "statement": rf"""
            Four samples were simulated with $\theta = {theta}$: {samples_text}. The estimator is
            the maximum of a sample. What is the Monte Carlo estimate of its bias?
        """,
        "answer": bias,
        "alternative": cl.simulated_quality(cl.sampling_distribution(max, samples), theta).bias,
        "mistakes": {
            "The sign is wrong. The bias is the average estimate minus θ.": -bias,
            "This is the average estimate. Subtract θ from it.": mean,
            "This uses the maximum of all 12 values. Take one from each sample, then average.": (
                estimates.max() - theta
            ),
            "This is the squared bias. Do not square it.": bias**2,
        },
        "hints": [
            f"The four estimates are {estimates_text}.",
            r"Average them, and subtract $\theta$.",
        ],
        "explanation": f"""
            The estimates {estimates_text} average {mean:g}, so the bias is
            ${mean:g} - {theta} = {bias:g}$.
        """,
    }


def draw_variant(rng):
    theta = rng.choice([8, 10, 12, 15])
    return describe(rng.integers(1, theta, size=(4, 3)).tolist(), theta)


exercise = Number(
    title="A bias from four samples",
    slot="simulation",
    category="warm-up",
    points=1,
    **describe(samples=[[2, 7, 4], [9, 1, 3], [6, 2, 5], [3, 8, 1]], theta=10),
    variants=draw_variant,
)
