import numpy as np
from scipy import special, stats

import course_lib as cl
from course_lib.figures import bayesian_classification as explore
from tests.lessons.prose import read_number

GIVENS = [
    "measures 1.5",
    r"$\pi = 0.1$",
    r"At $\pi = 0.8$",
    "relative prior of 0.1",
    "an sd of 2.6",
    "50% for guessing",
    "a prior of 0.5,",
    "densities 0.4 and 0.1 in class 0, and 0.2 and 0.6 in class 1",
    "accuracy of 99%",
    "$0.9^{10}",
]


def format_worked_examples():
    priors = np.array([0.8, 0.2])
    densities = np.array([0.1, 0.6])
    joint = priors * densities
    for row in zip(priors, densities, joint, joint / joint.sum(), strict=True):
        yield "| {:g} | {:g} | {:g} | {:g} |".format(*row)
    yield "${:g} + {:g} = {:g}$".format(*joint, joint.sum())

    constant = stats.norm.logpdf(0)
    for mean, sd, prior in [(0, 1, 0.9), (2, 2, 0.1)]:
        h = np.log(prior) + stats.norm.logpdf(2, mean, sd)
        terms = [constant, -np.log(sd), -((2 - mean) ** 2) / (2 * sd**2), np.log(prior), h]
        yield " | ".join(f"{round(term, 3):zg}" for term in terms).replace("-", "−")

    yield f"are 1 and {np.exp(-1):.3f}."
    yield "posteriors {:.3f} and {:.3f}.".format(*special.softmax([-1000, -1001]))

    joint = np.prod([[0.5, 0.4, 0.1], [0.5, 0.2, 0.6]], axis=1)
    yield "is {:g} and {:g}, so the posterior of class 1 is {:g}.".format(
        *joint, joint[1] / joint.sum()
    )

    log_densities = stats.norm.logpdf([1, 3], [0, 3], [1, 2])
    yield f"${constant:.3f} - {constant - log_densities[0]:g}$ and ${log_densities[1]:.3f} - 0$"
    yield f"h_k = {np.log(0.5) + log_densities.sum():.3f}$"

    for name in ("no", "yes"):
        yield f"= {read_number(explore.tennis, f'{name} ', day='sunny, cool, high, windy'):.4f} "


def format_bearing_results():
    posteriors = [read_number(explore.prior_to_posterior, "fault: ", pi=pi) for pi in (0.5, 0.1)]
    yield r"fault is {}. With $\pi = 0.1$ it is only {},".format(*posteriors)
    yield f"is {np.divide(*cl.normal_density(1.5, [2, 0], 1)):.1f} times"
    threshold = read_number(explore.prior_to_posterior, "threshold at ", pi=0.1)
    yield f"above {threshold:.2f} outweighs"
    yield rf"\tfrac19 = {threshold:.2f}$"
    yield "at ${:.2f}$ and ${:.2f}$".format(*cl.normal_classes([0, 2], [1, 2]).thresholds())
    yield f"on the {read_number(explore.thresholds, 'error: ', sd=2, pi=0.8):.0f}% that"
    nested = cl.normal_classes([0, 0], [1, 2])
    yield "${:.2f}$ and ${:.2f}$ has an error of {:.1%}".format(
        *nested.thresholds(), nested.error()
    )
    yield f"|x| > {nested.thresholds()[1]:.2f}$"
    yield f"error of {read_number(explore.nearest_mean, 'Bayes ', sd=1, weight=1)}%"
    threshold, nearest, bayes = (
        read_number(explore.nearest_mean, pattern, sd=1, weight=0.1)
        for pattern in ("thresholds at ", "nearest mean ", "Bayes ")
    )
    yield f"thresholds at ${threshold}$"
    yield f"is {nearest}%, against their {bayes}%"


def read_percentage(explorer, name, **state):
    return read_number(explorer, rf"{name} \S+ = ", **state)


def format_results():
    yield from format_worked_examples()
    yield from format_bearing_results()
    yield f"starts at {explore.confusion.controls['prior'].start},"
    accuracies = [read_percentage(explore.confusion, "Accuracy", prior=p) for p in (0.2, 0.01)]
    yield "rises from {}% to {}%".format(*accuracies)
    yield f"recall is {read_percentage(explore.confusion, 'recall', prior=0.5)}%"
    yield f"is only {read_percentage(explore.confusion, 'precision', prior=0.5)}%"
    yield f"Adelie is {read_number(explore.two_witnesses, 'posterior ', bill=40, flipper=200):.2f}."
    yield f"from 1 to {read_number(explore.tennis, 'yes: ', a=1)}."
    accuracies = [read_percentage(explore.votes, "Accuracy", N=N) for N in (20, 300)]
    yield "of {}%, against {}% with 300".format(*accuracies)
    yield rf"\approx {100 * stats.binom.pmf(0, 10, 0.1):.0f}\%$"
