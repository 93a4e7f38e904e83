import numpy as np
from scipy import stats

import course_lib as cl
from course_lib.figures import bias_variance as explore
from tests.lessons.prose import read_curve, read_number

GIVENS = [
    "and spread 1.5",
    "and spread 0.5",
    r"and $\sigma = 0.3$",
    r"With $\sigma = 0.5$",
    "usually from 0.001 to 0.1",
]


def format_worked_examples():
    T = np.array([2, 6])
    yield f"$(1 + 9)/2 = {np.mean((T - 3) ** 2):g}$"
    errors = 5 + np.array([[-3], [3]]) - [2, 4]
    yield f"$9 + 4 + 1 = {np.mean(errors**2):g}$"
    fits = np.array([[1, 2], [3, 8]])
    yield f"$(0 + 4)/2 = {np.mean((fits.mean(axis=0) - [2, 7]) ** 2):g}$"
    yield f"variance is $(1 + 9)/2 = {fits.var(axis=0).mean():g}$"
    yield f"$(0 + 16)/2 = {cl.held_out_error([0, 1], [1, 3], [0, 1], [2, 6], [0])[0]:g}$"
    folds = np.array([[1, 3], [2, 6], [4, 8]])
    errors = [np.mean((folds[j] - np.delete(folds, j, axis=0).mean()) ** 2) for j in range(3)]
    yield "$({:g} + {:g} + {:g})/3 = {:g}$".format(*errors, np.mean(errors))


def format_results():
    yield from format_worked_examples()
    biased = read_number(explore.four_targets, "= ", bias=1, spread=0.5)
    unbiased = read_number(explore.four_targets, "= ", bias=0, spread=1.5)
    yield f"$1^2 + 0.5^2 = {biased}$ against $1.5^2 = {unbiased}$"
    yield f"bias² near {read_curve(explore.against_order, 'bias²', N=257)[1]:.1f}."
    fixed = read_curve(explore.against_order, "variance")[0]
    random = (0.3**2 + stats.uniform(-1, 2).expect(lambda x: np.sin(np.pi * x) ** 2)) / 17
    yield f"these are {fixed:.3f} and {random:.3f}."
    total = read_curve(explore.against_order, "total", N=257)
    yield f"only {total[12] - total.min():.3f} more"
    yield f"the {read_curve(explore.against_order, 'total').min():.3f} of the best"
    total = read_curve(explore.against_lambda, "total")
    lam = explore.LAMBDAS[total.argmin()]
    yield rf"At $\lambda = {lam}$ the total has halved, from {total[0]:.3f} to {total.min():.3f},"
    x, y = cl.dataset("auto_mpg").dropna()[["horsepower", "mpg"]].to_numpy().T
    losses = {
        k: ((y - cl.fit_polynomial(x, y, k).predict(x)) / (1 - cl.leverages(x, k))) ** 2
        for k in (1, 2, 7)
    }
    yield f"from {losses[1].mean():.1f} to {losses[2].mean():.1f},"
    yield f"lower still by {np.mean(losses[2] - losses[7]):.1f},"
    yield f"difference is about {stats.sem(losses[2] - losses[7]):.1f},"
