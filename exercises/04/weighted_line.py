import numpy as np

from course_tools.exercise import Code


def weighted_line(x, y, sigmas):
    """Return w0 and w1 of the maximum-likelihood line."""
    c = 1 / sigmas**2
    A = [[c.sum(), c @ x], [c @ x, c @ x**2]]
    return np.linalg.solve(A, [c @ y, c @ (x * y)])


def solve_from_weighted_means(x, y, sigmas):
    c = sigmas**-2.0
    dx, dy = x - np.average(x, weights=c), y - np.average(y, weights=c)
    w1 = np.sum(c * dx * dy) / np.sum(c * dx**2)
    return np.average(y - w1 * x, weights=c), w1


def omit_intercept(x, y, sigmas):
    return 0.0, np.sum(x * y / sigmas**2) / np.sum(x**2 / sigmas**2)


def reverse_weights(x, y, sigmas):
    return weighted_line(x, y, sigmas)[::-1]


def omit_weights(x, y, sigmas):
    return weighted_line(x, y, np.ones(len(x)))


def weight_by_sd(x, y, sigmas):
    return weighted_line(x, y, np.sqrt(sigmas))


def invert_weights(x, y, sigmas):
    return weighted_line(x, y, 1 / sigmas)


exercise = Code(
    title="Noise of unequal variance",
    slot="line",
    section="4.3",
    points=2,
    statement=r"""
        Each target was measured with a different instrument: the noise in `y[t]` is Gaussian, with
        the known standard deviation `sigmas[t]`. Redo the derivation for this case, and return the
        maximum-likelihood $w_0$ and $w_1$, in that order. All three arguments are arrays.
    """,
    solution=weighted_line,
    alternative=solve_from_weighted_means,
    inputs=lambda rng: {
        "x": np.sort(rng.choice(np.arange(1.0, 10), 5, replace=False)),
        "y": (5 + rng.uniform(0.5, 3, 5).cumsum()).round(1),
        "sigmas": rng.permutation([0.3, 0.5, 0.8, 1.5, 2.0]),
    },
    mistakes={
        "This leaves out the intercept, which forces the line through the origin.": (
            omit_intercept
        ),
        "This gives the slope first, as np.polyfit does. Return w0, then w1.": reverse_weights,
        "This is ordinary least squares, which weights every example equally.": omit_weights,
        "This divides each squared residual by σ. The density divides it by σ².": weight_by_sd,
        "This multiplies by σ², so the noisiest examples count most. Divide.": invert_weights,
    },
    hints=[
        r"Write $L$ with $\sigma_t$ in place of $\sigma$. What can no longer leave the sum?",
        "Set the two partial derivatives to zero. Every sum in the normal equations, including the "
        "one that gave $N$, gains the same factor inside it.",
    ],
    explanation=r"""
        Maximising $L$ now means minimising $\sum_t c_t (y_t - w_0 - w_1 x_t)^2$, with
        $c_t = 1/\sigma_t^2$. The normal equations keep their form, with $c_t$ inside every sum and
        $\sum_t c_t$ in place of $N$. This is **weighted least squares**: an example with half
        the standard deviation counts as much as four.
    """,
)
