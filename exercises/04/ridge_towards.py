import numpy as np

import course_lib as cl
from course_tools.exercise import Code


def ridge_towards(x, y, guess, sigma, tau):
    """Return the MAP weights w0, w1, ..., wk, where k = len(guess)."""
    D = x[:, None] ** np.arange(len(guess) + 1)
    penalty = (sigma / tau) ** 2 * np.diag([0] + [1] * len(guess))
    return np.linalg.solve(D.T @ D + penalty, D.T @ y + penalty @ [0, *guess])


def solve_by_fitting_difference(x, y, guess, sigma, tau):
    old = np.polynomial.Polynomial([0, *guess])
    return old.coef + cl.fit_polynomial(x, y - old(x), len(guess), sigma**2 / tau**2).coef


def create_solution(choose):
    return lambda x, y, guess, sigma, tau: ridge_towards(
        x, y, guess, np.sqrt(choose((sigma / tau) ** 2, len(x))), 1
    )


def reverse_weights(x, y, guess, sigma, tau):
    return ridge_towards(x, y, guess, sigma, tau)[::-1]


def omit_highest_power(x, y, guess, sigma, tau):
    return ridge_towards(x, y, guess[:-1], sigma, tau)


def shrink_towards_zero(x, y, guess, sigma, tau):
    return ridge_towards(x, y, 0 * guess, sigma, tau)


def penalize_intercept(x, y, guess, sigma, tau):
    D, lam = np.vander(x, len(guess) + 1, increasing=True), (sigma / tau) ** 2
    return np.linalg.solve(D.T @ D + lam * np.eye(D.shape[1]), D.T @ y + lam * np.r_[0, guess])


def generate_inputs(rng):
    order = rng.integers(2, 4)
    sigma, tau = rng.choice([(0.7, 0.4), (1.3, 0.7), (0.9, 0.5)])
    return {
        "x": np.sort(rng.choice(np.arange(-3, 7) / 4, 7, replace=False)),
        "y": rng.normal(4, 1.5, 7).round(1),
        "guess": (rng.uniform(0.5, 2, order) * rng.choice([-1, 1], order)).round(1),
        "sigma": sigma,
        "tau": tau,
    }


exercise = Code(
    title="A prior from last year",
    slot="ridge",
    section="4.10",
    points=3,
    statement=r"""
        Last year a sensor's calibration polynomial had the weights $g_1, \dots, g_k$, given in the
        array `guess`. It will have drifted only a little, so your prior for each $w_j$ with
        $j \ge 1$ is $\mathcal N(g_j, \tau^2)$. There is no prior on $w_0$. The new examples
        `x` and `y` have noise of standard deviation `sigma`. Return the MAP weights
        $w_0, w_1, \dots, w_k$.
    """,
    solution=ridge_towards,
    alternative=solve_by_fitting_difference,
    inputs=generate_inputs,
    mistakes={
        "This lists the highest power first, as np.polyfit does. Start with w0.": (reverse_weights),
        "This is one power short. Order k has k + 1 weights, counting w0.": omit_highest_power,
        "This shrinks the weights towards 0, and not towards the guess.": shrink_towards_zero,
        "This penalises the intercept too. Leave w0 free.": penalize_intercept,
        "This λ is N times too large: it adds the penalty to the mean squared error.": (
            create_solution(lambda lam, N: N * lam)
        ),
        "This λ is twice too large. Both log-densities have a ½, and they cancel.": create_solution(
            lambda lam, N: 2 * lam
        ),
        "This λ is half of what it should be. Both log-densities have a ½.": create_solution(
            lambda lam, N: lam / 2
        ),
        "This uses λ = 1, but λ depends on the noise and on the prior.": create_solution(
            lambda lam, N: 1
        ),
        "This uses λ = σ/τ. It is the ratio of the variances.": create_solution(
            lambda lam, N: lam**0.5
        ),
        "This uses λ = τ²/σ². A narrower prior must give a larger penalty.": create_solution(
            lambda lam, N: 1 / lam
        ),
    },
    hints=[
        "Write the log-prior. What takes the place of $w_j^2$ in the penalty?",
        "Set the gradient to zero, and see on which side of the normal equations the guess is. "
        "Or ask what prior the *changes* $w_j - g_j$ have, and what data they must fit.",
    ],
    explanation=r"""
        The penalty is $\lambda \sum_{j \ge 1} (w_j - g_j)^2$, with $\lambda = \sigma^2/\tau^2$.
        A zero gradient gives $(D^\top D + \lambda P)\,w = D^\top y + \lambda P g$, with $g_0 = 0$.
        Equivalently, run ordinary ridge on the residuals of last year's curve, and add the result
        to $g$. A penalty shrinks towards the prior's mean, which need not be zero.
    """,
)
