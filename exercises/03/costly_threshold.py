import numpy as np

from course_tools.exercise import Code


def costly_threshold(mean0, mean1, sigma, pi, cost):
    """Return the measurement above which rejecting a bearing has the lower expected cost."""
    return (mean0 + mean1) / 2 - sigma**2 * np.log(cost * pi / (1 - pi)) / (mean1 - mean0)


def solve_by_bisection(mean0, mean1, sigma, pi, cost):
    low, high = -1000, 1000
    for _ in range(60):
        x = (low + high) / 2
        accepting = np.log(cost * pi) - (x - mean1) ** 2 / (2 * sigma**2)
        rejecting = np.log(1 - pi) - (x - mean0) ** 2 / (2 * sigma**2)
        low, high = (x, high) if accepting < rejecting else (low, x)
    return x


def omit_prior(mean0, mean1, sigma, pi, cost):
    return costly_threshold(mean0, mean1, sigma, 0.5, cost)


def omit_cost(mean0, mean1, sigma, pi, cost):
    return costly_threshold(mean0, mean1, sigma, pi, 1)


def return_midpoint(mean0, mean1, sigma, pi, cost):
    return (mean0 + mean1) / 2


def reverse_cost(mean0, mean1, sigma, pi, cost):
    return costly_threshold(mean0, mean1, sigma, pi, 1 / cost)


def use_sd_as_variance(mean0, mean1, sigma, pi, cost):
    return costly_threshold(mean0, mean1, np.sqrt(sigma), pi, cost)


exercise = Code(
    title="Errors with unequal costs",
    slot="thresholds",
    section="3.3",
    points=3,
    statement="""
        Healthy and faulty bearings have Gaussian measurements with means `mean0` < `mean1` and the
        same standard deviation `sigma`. The prior of a fault is `pi`. Rejecting a healthy bearing
        costs 1, accepting a faulty one costs `cost`, and correct decisions cost 0. Return the
        threshold above which a bearing should be rejected, to minimise the expected cost.
    """,
    solution=costly_threshold,
    alternative=solve_by_bisection,
    inputs=lambda rng: {
        "mean0": round(rng.uniform(3, 5), 1),
        "mean1": round(rng.uniform(8, 11), 1),
        "sigma": round(rng.uniform(1.3, 2.2), 1),
        "pi": rng.choice([0.03, 0.08, 0.15, 0.3]),
        "cost": rng.choice([4, 8, 20]),
    },
    mistakes={
        "This leaves out the prior, as if half of the bearings were faulty.": omit_prior,
        "This minimises the error rate, but ignores the costs.": omit_cost,
        "This is the midpoint, which leaves out both the prior and the cost.": return_midpoint,
        "This puts the cost on the wrong error. Costly faults should lower the threshold.": (
            reverse_cost
        ),
        "This uses the standard deviation σ where the variance σ² belongs.": use_sd_as_variance,
    },
    hints=[
        "At a given $x$, write the expected cost of accepting and of rejecting, using posteriors.",
        "At the threshold the two costs are equal. What must the log-odds be there, instead of 0?",
    ],
    explanation=r"""
        With $c$ for the cost, accepting costs $c\,P(Y=1 \mid x)$ on average and rejecting costs
        $P(Y=0 \mid x)$. They are equal where the log-odds are $-\ln c$. So the threshold is the
        usual one with $c\pi/(1-\pi)$ in place of $\pi/(1-\pi)$: a fault that costs $c$ times as
        much acts like one whose prior odds are $c$ times as high.
    """,
)
