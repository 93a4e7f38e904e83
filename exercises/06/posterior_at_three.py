import numpy as np
from scipy import special, stats

from course_tools.exercise import Number


def describe(mean, variance, prior):
    """Return the fields for class 1's mean, which must be nearer to x = 3 than 0 is."""
    prior_log_odds = np.log(prior / (1 - prior))
    w1, offset = mean / variance, mean**2 / (2 * variance)
    w0 = prior_log_odds - offset
    z = w0 + 3 * w1
    answer = special.expit(z)
    joint = np.array([1 - prior, prior]) * stats.norm.pdf(3, [0, mean], np.sqrt(variance))
    log_odds_text = rf"\ln({prior:g}/{1 - prior:g})"
    conclusion = (
        "but the prior makes class 0 more probable" if z < 0 else "and that class is more probable"
    )
    return {
        "statement": rf"""
            One feature has the mean 0 in class 0 and {mean} in class 1, and the variance {variance}
            in both. The prior is $\pi = {prior:g}$. Find $w_1$ and $w_0$, and give
            $P(Y=1 \mid x = 3)$ to three significant figures.
        """,
        "answer": answer,
        "alternative": joint[1] / joint.sum(),
        "mistakes": {
            "This is P(Y = 0 | x). The sigmoid is 1 / (1 + e^−z), with a minus sign.": 1 - answer,
            "This leaves the prior's term, ln(π / (1 − π)), out of w0.": (
                special.expit(z - prior_log_odds)
            ),
            "These are the log-odds z. Apply the sigmoid to them.": z,
            "This divides by the standard deviation. The formulas use the variance.": (
                special.expit(prior_log_odds + (3 * w1 - offset) * np.sqrt(variance))
            ),
        },
        "hints": [
            f"$w_1 = ({mean} - 0)/{variance}$.",
            f"$w_0 = {log_odds_text} + (0 - {mean**2})/{2 * variance}$, and $z = w_0 + 3w_1$.",
        ],
        "explanation": f"""
            $w_1 = {w1:g}$ and $w_0 = {log_odds_text} - {offset:g} = {w0:.3f}$. So $z = {z:.3f}$,
            and its sigmoid is {answer:#.3g}. The example is nearer the mean of class 1,
            {conclusion}.
        """,
    }


def draw_variant(rng):
    prior = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7])
    return describe(mean=rng.choice([2, 4, 5]), variance=rng.choice([2, 4, 5]), prior=prior)


exercise = Number(
    title="From class densities to a probability",
    slot="weights",
    category="warm-up",
    points=1,
    **describe(mean=4, variance=4, prior=0.2),
    variants=draw_variant,
)
