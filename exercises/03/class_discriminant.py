import numpy as np

import course_lib as cl
from course_tools.exercise import Number


def describe(mean, sigma, prior, z):
    """Return the fields for an x that is z standard deviations above the mean."""
    x = mean + z * sigma
    constant = -np.log(2 * np.pi) / 2
    distance_term = -((x - mean) ** 2) / (2 * sigma**2)
    h = constant - np.log(sigma) + distance_term + np.log(prior)
    distance_text = f"-{(x - mean) ** 2}/{2 * sigma**2}"
    return {
        "statement": f"""
            A class has the mean {mean}, the standard deviation {sigma} and the prior {prior}. What
            is its discriminant at $x = {x}$, with all four terms? Give three significant figures,
            or type a formula that uses `np.log` and `np.pi`.
        """,
        "answer": h,
        "alternative": np.log(prior * cl.normal_density(x, mean, sigma)),
        "mistakes": {
            "This omits the logarithm of the prior.": h - np.log(prior),
            "This omits the term −ln σ.": h + np.log(sigma),
            "This omits the constant −½ ln 2π.": h - constant,
            "This doubles the distance term. Divide the squared distance by 2σ².": (
                h + distance_term
            ),
            "This is prior × density. The discriminant is its logarithm.": np.exp(h),
        },
        "hints": [
            r"The constant is $-\tfrac12 \ln 2\pi = -0.919$.",
            f"The distance term is ${distance_text}$.",
        ],
        "explanation": rf"""
            The four terms give $-\tfrac12 \ln 2\pi - \ln {sigma} {distance_text} + \ln {prior}$,
            which is
            ${constant:.3f} - {np.log(sigma):.3f} - {z**2 / 2:g} - {-np.log(prior):.3f} = {h:#.3g}$.
        """,
    }


exercise = Number(
    title="A Gaussian discriminant",
    slot="gaussian_discriminant",
    category="warm-up",
    points=1,
    **describe(mean=1, sigma=2, prior=0.2, z=2),
    variants=lambda rng: describe(
        mean=rng.integers(1, 6),
        sigma=rng.integers(2, 6),
        prior=rng.integers(1, 9) / 10,
        z=rng.integers(1, 4),
    ),
)
