import numpy as np
from scipy import stats

import course_lib as cl
from course_lib.figures import (
    estimator_bias,
    maximum_likelihood,
)
from tests.lessons.prose import read_number

GIVENS = [
    "between 0.5 and 5",
    "the true $p$ is 0.8",
    "its mode at 0.1",
    "under $p = 0.5$",
    "| $p$ | 0.2 | 0.4 | 0.6 | 0.8 |",
    "sections 1.2 and 2.1 to 2.3",
    "sections 0.4 to 0.6",
    "from 2.5 to 3.5 minutes",
]


def compute_log_likelihood(p):
    """Return L for heads, heads, tails."""
    return stats.bernoulli.logpmf([1, 1, 0], p).sum()


def format_worked_examples():
    for p in (0.5, 0.6):
        likelihood = np.exp(compute_log_likelihood(p))
        yield rf"$\ell({p}) = {p} \times {p} \times {1 - p:g} = {likelihood:g}$"
    first, second = compute_log_likelihood(0.6), compute_log_likelihood(0.5)
    yield rf"$L(0.6) = 2 \ln 0.6 + \ln 0.4 = {first:.3f}$, and $L(0.5) = 3 \ln 0.5 = {second:.3f}$"
    yield f"$e^{{{first:.3f} + {-second:.3f}}} = {np.exp(first - second):.2f}$"
    p = np.linspace(0.01, 0.99, 99)
    yield rf"$\hat p = {p[stats.geom.logpmf([[2], [5], [3]], p).sum(axis=0).argmax()]:g}$"
    candidates = [0.2, 0.4, 0.6, 0.8]
    yield " | ".join(f"−{-compute_log_likelihood(p):.2f}" for p in candidates)
    yield f"the search returns {max(candidates, key=compute_log_likelihood)}."
    constant = np.log(2 * np.pi) / 2
    yield f"$-{constant:.3f} - {np.log(2):.3f} - 4/8 = {stats.norm.logpdf(5, 3, 2):.3f}$"
    counts = np.array([6, 3, 1])
    rows = {
        "1/3, 1/3, 1/3": [1 / 3] * 3,
        "0.5, 0.3, 0.2": [0.5, 0.3, 0.2],
        "0.6, 0.3, 0.1": counts / counts.sum(),
    }
    for label, probabilities in rows.items():
        derivatives = ", ".join(f"{value:g}" for value in counts / probabilities)
        yield f"| {label} | {derivatives} | −{-counts @ np.log(probabilities):.2f} |"


def format_results():
    explore = maximum_likelihood
    yield from format_worked_examples()
    yield f"heads as {cl.fit_categorical([7, 3])[0]:g}."
    births = cl.dataset("arbuthnot")[["Males", "Females"]].sum()
    yield f"The MLE of {cl.fit_categorical(births)[0]:.3f}"
    yield rf"the MLE of $\mu$ is {read_number(explore.normal_by_hand, 'MLE is μ = ', N=100):.1f}."
    yield f"modern value is {estimator_bias.TRUE_SPEED}"
    expected_counts = 1000 * np.array([0.8, 0.2]) + 500 * np.array([0.1, 0.9])
    yield f"still near {cl.fit_categorical(expected_counts)[0]:.2f}."
    yield f"it expects {read_number(explore.wrong_model, 'expects '):.0f}% of"
    yield f"and {read_number(explore.wrong_model, 'and '):.0f}% do"
