import numpy as np
from scipy import stats

import course_lib as cl
from course_lib.figures import naive_bayes_vs_logistic as explore
from tests.lessons.prose import read_curve, read_number

GIVENS = [
    r"$\eta = 0.001$, then 0.1, then 0.3",
    r"With $\eta = 0.001$",
    r"With $\eta = 0.1$",
    "with 0.1 the",
    "With 0.3 they",
    "At 0.3 the",
    r"is $\rho = 0.9$",
    r"has $\lambda = 0.001$",
    "$(1.5, 1.5)$",
    "version 1.10",
]


def format_worked_examples():
    bayes = cl.fit_gaussian_nb([0, 2, 1, 5], [0, 0, 1, 1], shared_variance=True)
    variance = bayes.variances.item(0)
    model = bayes.to_logistic()
    yield f"10/4 = {variance:g}$"
    yield rf"\frac{{3 - 1}}{{{variance:g}}} = {model.w[0]:g},"
    yield rf"\frac{{1 - 9}}{{5}} = {model.w0:g} ."
    yield f"$z = {model.log_odds([4])[0]:g}$"
    yield f"= {bayes.predict_proba([4])[0, 1]:.2f}$"

    D, y, w = np.array([[1, 0], [1, 1], [1, 3]]), np.array([0, 1, 0]), np.array([-1, 1])

    def compute_losses(w):
        return -stats.bernoulli.logpmf(y, cl.sigmoid(D @ w))

    p = cl.sigmoid(D @ w)
    for probability, loss in zip(p, compute_losses(w), strict=True):
        yield f"| {probability:.2f} | {np.exp(-loss):.2f} | {loss:.2f} |"
    yield f"$J = {compute_losses(w).sum():.2f}$"
    yield "are ${:.2f}, {:.2f}, {:.2f}$".format(*y - p)
    gradient = np.array(
        [(compute_losses(w + h) - compute_losses(w - h)).sum() / 2e-6 for h in 1e-6 * np.eye(2)]
    )
    yield r"\nabla J = ({:.2f}, {:.2f})$".format(*gradient)
    yield "weights are $({:.2f}, {:.2f})$".format(*w - 0.1 * gradient)
    yield f"falls to {compute_losses(w - 0.1 * gradient).sum():.2f}."
    yield rf"${gradient[1]:.2f} + 2 \times 1 = {gradient[1] + 2:.2f}$"
    yield f"$w_1$ is {1 - 0.1 * (gradient[1] + 2):.2f}."


def simulate_gnb2_error(d, set_count):
    """The mean error rate after 11 ln d examples, when the true weights are (2, 0, ..., 0)."""
    y = np.arange(round(11 * np.log(d))) % 2
    X = np.random.default_rng(0).normal(size=(set_count, len(y), d))
    X[..., 0] += 2 * y - 1
    labels = np.broadcast_to(y, X.shape[:2])
    model = cl.fit_gaussian_nb(X, labels, shared_variance=True).to_logistic()
    margins = model.w[:, 0] + np.array([model.w0, -model.w0])
    return stats.norm.cdf(-margins / np.linalg.norm(model.w, axis=1)).mean()


def format_results():
    yield from format_worked_examples()
    unequal, correlated, first, second = (
        {
            name: read_number(explore.broken_assumptions, f"{name} ", share=1, world=population)
            for name in ("Bayes", "GNB", "GNB2", "LR")
        }
        for population in explore.POPULATIONS
    )
    yield f"Bayes error, {unequal['Bayes']}%. No line"
    yield f"LR has {unequal['LR']}% and GNB2 {unequal['GNB2']}%"
    yield f"Bayes error, {correlated['Bayes']}%. It uses"
    yield f"and have {correlated['GNB']}%"
    yield f"In example 1, LR has {first['LR']}% and GNB {first['GNB']}%"
    yield f"In example 2, LR has {second['LR']}% and GNB {second['GNB']}%"

    def average_errors(explorer, label, panel=0, **state):
        """The text describes a typical sample, so average several."""
        return np.mean(
            [read_curve(explorer, label, panel, seed=s, **state) for s in range(12)], axis=0
        )

    yield f"an error of about {average_errors(explore.crossing_curves, 'GNB2')[1]:.0f}%"
    yield f"limit of {read_curve(explore.crossing_curves, 'GNB2 at N = ∞', 0)[0]:.1f}%"
    yield f"LR has about {average_errors(explore.crossing_curves, 'LR')[1]:.0f}%"
    yield f"towards {read_curve(explore.crossing_curves, 'LR at N = ∞', 0)[0]:.1f}%"
    yield f"has about {average_errors(explore.crossing_curves, 'LR', lam=10)[-1]:.0f}% at 640"
    yield f"about {simulate_gnb2_error(4, 4000):.0%} at $d = 4$"
    yield f"about {simulate_gnb2_error(1024, 100):.0%} at $d = 1024$"
    yield f"limit is {stats.norm.cdf(-1):.1%}"
    yield f"flat near {average_errors(explore.real_tables, 'naive Bayes', 1)[-1]:.0f}%"
    yield f"LR reaches {average_errors(explore.real_tables, 'LR, λ = 1', 1)[-1]:.0f}%"
