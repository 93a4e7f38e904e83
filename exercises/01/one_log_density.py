import numpy as np
from scipy import stats

from course_tools.exercise import Number


def describe(mu, sigma, x):
    constant, log_sigma = np.log(2 * np.pi) / 2, np.log(sigma)
    quadratic = (x - mu) ** 2 / (2 * sigma**2)
    answer = -constant - log_sigma - quadratic
    return {
        "statement": rf"""
            What is the natural logarithm of the density of $\mathcal N({mu}, {sigma**2})$ at
            $x = {x}$? Give three significant figures.
        """,
        "answer": answer,
        "alternative": stats.norm.logpdf(x, mu, sigma),
        "mistakes": {
            "This uses the variance as σ. Take its square root first.": (
                stats.norm.logpdf(x, mu, sigma**2)
            ),
            "This lacks the constant −½ ln 2π.": answer + constant,
            "This lacks the term −ln σ.": answer + log_sigma,
            "This subtracts ln σ², where the formula has ln σ.": answer - log_sigma,
            "This lacks the 2 in the denominator 2σ².": answer - quadratic,
            "This is the density. Take its logarithm.": np.exp(answer),
        },
        "hints": [
            r"The second number is $\sigma^2$.",
            rf"The last term is $-({x} - {mu})^2 / (2 \times {sigma**2})$.",
        ],
        "explanation": rf"""
            With $\sigma = {sigma}$, the three terms are
            $-{constant:.3f} - {log_sigma:.3f} - {quadratic:g} \approx {answer:.2f}$.
        """,
    }


def draw_variant(rng):
    mu, sigma = rng.integers(1, 10), rng.integers(2, 7)
    return describe(mu, sigma, x=mu + sigma * rng.integers(1, 4))


exercise = Number(
    title="A Gaussian log-density",
    slot="log_density",
    category="warm-up",
    points=1,
    **describe(mu=4, sigma=3, x=10),
    variants=draw_variant,
)
