import numpy as np

from course_tools.exercise import Number

DURATIONS = {0.25: "a quarter of a year", 0.5: "half a year", 1: "one year"}


def describe(priors, means, x):
    """Return the fields for a lifetime x that is no longer than the smallest mean, that of C."""
    densities = np.exp(-x / means) / means
    joint, unscaled = priors * densities, priors * densities * means
    answer = joint[2] / joint.sum()
    odds_against_c = priors / priors[2] * means[2] / means * np.exp(x / means[2] - x / means)
    return {
        "statement": rf"""
            Suppliers A, B and C make {priors[0]:.0%}, {priors[1]:.0%} and {priors[2]:.0%} of your
            lamps, with mean lifetimes $\mu$ of {means[0]}, {means[1]} and {means[2]} years. A
            lamp's lifetime $x$ has the density $e^{{-x/\mu}}/\mu$. One lamp fails after exactly
            {DURATIONS[x]}. What is the probability that C made it? Give three significant figures.
        """,
        "answer": answer,
        "alternative": 1 / (1 + odds_against_c[0] + odds_against_c[1]),
        "mistakes": {
            "This leaves out the priors, as if the suppliers made equal numbers of lamps.": (
                densities[2] / densities.sum()
            ),
            "This is prior × density. Divide by the evidence, so that the posteriors sum to 1.": (
                joint[2]
            ),
            "This is the density of the lifetime for supplier C, not the probability of C.": (
                densities[2]
            ),
            "This drops the factor 1/μ, which differs between the suppliers and so does not "
            "cancel.": unscaled[2] / unscaled.sum(),
        },
        "hints": [
            "There are three classes. Which numbers are their priors, and what is each one's "
            "density?",
            f"Compute prior × density at $x = {x:g}$ for all three. The evidence is their sum.",
        ],
        "explanation": f"""
            Prior × density is {joint[0]:.5f} for A, {joint[1]:.5f} for B and {joint[2]:.5f} for C.
            The evidence is {joint.sum():.4f}, so the posterior of C is {answer:#.3g}. That is
            {answer / priors[2]:.1f} times its prior, because so short a lifetime has a higher
            density for C than for A or B. The most probable supplier is {"ABC"[joint.argmax()]}.
        """,
    }


exercise = Number(
    title="Whose lamp was it?",
    slot="bayes",
    section="3.1",
    points=1,
    **describe(priors=np.array([0.6, 0.3, 0.1]), means=np.array([8, 4, 1]), x=0.5),
    variants=lambda rng: describe(
        priors=rng.choice([[0.7, 0.2, 0.1], [0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.5, 0.3, 0.2]]),
        means=np.array([rng.choice([6, 8, 10]), rng.choice([3, 4, 5]), rng.choice([1, 2])]),
        x=rng.choice(list(DURATIONS)),
    ),
)
