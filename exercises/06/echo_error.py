from math import erfc, hypot, sqrt

import numpy as np
from scipy import stats

from course_tools.exercise import Number


def compute_upper_tail(u):
    """Return the probability that a standard Gaussian variable exceeds u."""
    return erfc(u / sqrt(2)) / 2


def compute_error_from_covariance(mean1, mean2):
    """Return the error rate of GNB2 from the singular covariance matrix of all five columns."""
    copies = np.eye(2)[[0, 1, 1, 1, 1]]
    means, covariance = copies @ [mean1, mean2], copies @ copies.T
    w = means / covariance.diagonal()
    return stats.norm.sf(w @ means / 2, scale=np.sqrt(w @ covariance @ w))


def describe(mean1, mean2):
    """Return the fields for the means of x1 and x2 in class 1."""
    w1, w2 = mean1, 4 * mean2
    threshold, variance = (w1 * mean1 + w2 * mean2) / 2, w1**2 + w2**2
    answer = compute_upper_tail(threshold / sqrt(variance))
    bayes_error = compute_upper_tail(hypot(mean1, mean2) / 2)
    return {
        "statement": rf"""
            Two classes are equally likely. Within each, $x_1$ and $x_2$ are independent and
            Gaussian with variance 1. Their means are $(0, 0)$ in class 0 and
            $({mean1:g}, {mean2:g})$ in class 1. By accident the data set contains $x_2$ four times,
            so it has five columns. What error rate does GNB2 reach with infinite data? Give a
            number between 0 and 1, to three significant figures.

            A weighted sum of independent Gaussians is Gaussian. The probability $\Phi(u)$ that an
            $\mathcal N(0, 1)$ variable is below $u$ is `NormalDist().cdf(u)`, after
            `from statistics import NormalDist`.
        """,
        "answer": answer,
        "alternative": compute_error_from_covariance(mean1, mean2),
        "mistakes": {
            "This is the Bayes error. GNB2 cannot tell that the four columns are copies.": (
                bayes_error
            ),
            "This treats the copies as independent. GNB2 assumes that, but their noise is equal.": (
                compute_upper_tail(hypot(mean1, 2 * mean2) / 2)
            ),
            "This is the accuracy. The error rate is 1 minus it.": 1 - answer,
            "This is a percentage. Give a number between 0 and 1.": 100 * answer,
        },
        "explanation": rf"""
            The weights are {w1:g} for $x_1$ and {mean2:g} for each copy, so
            $z = {w1:g}x_1 + {w2:g}x_2 - {threshold:g}$. In class 0 it has mean $-{threshold:g}$ and
            variance ${w1:g}^2 + {w2:g}^2 = {variance:g}$, and class 1 is symmetric to it. The error
            is $\Phi(-{threshold:g}/\sqrt{{{variance:g}}}) \approx {answer:#.3g}$. Logistic
            regression would divide a weight of {mean2:g} among the four copies, and reach the Bayes
            error of {bayes_error:#.3g}.
        """,
    }


def draw_variant(rng):
    return describe(
        mean1=rng.choice([0.5, 1.5, 2, 2.5, 3, 4]), mean2=rng.choice([0.5, 1, 1.5, 2, 3])
    )


exercise = Number(
    title="A feature that is repeated four times",
    slot="infinite",
    section="6.7",
    points=2,
    **describe(mean1=2, mean2=1),
    hints=[
        "Find the weight of each of the five columns, and write $z$ with $x_1$ and $x_2$ alone.",
        "Within a class $z$ is Gaussian. Find its mean and variance, and then $P(z > 0)$ in class "
        "0.",
    ],
    variants=draw_variant,
)
