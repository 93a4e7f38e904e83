import numpy as np

from course_tools.exercise import Code


def train_logistic(X, y, lam, eta, steps):
    """Return the weights, w0 first, after gradient descent on the L2-regularised loss."""
    D = np.column_stack([np.ones(len(y)), X])
    w = np.zeros(D.shape[1])
    for _ in range(steps):
        p = 1 / (1 + np.exp(-D @ w))
        gradient = -D.T @ (y - p)
        gradient[1:] += lam * w[1:]
        w = w - eta * gradient
    return w


def solve_by_weight_decay(X, y, lam, eta, steps, intercept_lam=0):
    w0 = 0.0
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        residuals = y - (1 + np.tanh((w0 + X @ w) / 2)) / 2
        w0 = (1 - eta * intercept_lam) * w0 + eta * residuals.sum()
        w = (1 - eta * lam) * w + eta * residuals @ X
    return [w0, *w]


def scale_arguments(lam_factor=1, eta_factor=1):
    def solution(X, y, lam, eta, steps):
        return train_logistic(X, y, lam_factor * lam, eta_factor * eta, steps)

    return solution


def penalize_intercept(X, y, lam, eta, steps):
    return solve_by_weight_decay(X, y, lam, eta, steps, intercept_lam=lam)


def reset_intercept(X, y, lam, eta, steps):
    """The penalty's gradient is an alias of w, so zeroing its first entry also zeroes w[0]."""
    D = np.column_stack([np.ones(len(y)), X])
    w = np.zeros(D.shape[1])
    for _ in range(steps):
        gradient = -D.T @ (y - 1 / (1 + np.exp(-D @ w)))
        w[0] = 0
        w = w - eta * (gradient + lam * w)
    return w


def generate_inputs(rng):
    y = rng.permutation([0, 0, 1, 1, 1, 1, 1])
    X = rng.normal(0, 1, (len(y), 2)) + np.outer(y, [1, -0.5])
    return {
        "X": X.round(1),
        "y": y,
        "lam": rng.choice([0.5, 1.5, 3.0]),
        "eta": rng.choice([0.03, 0.05, 0.1]),
        "steps": rng.integers(3, 20),
    }


exercise = Code(
    title="Train logistic regression with L2 regularisation",
    slot="training",
    category="implementation",
    from_scratch=True,
    points=3,
    statement=r"""
        `X` has shape $(N, d)$, with no column of ones. Start with all $d + 1$ weights at 0. Take
        exactly `steps` steps of gradient descent on $J + \frac{\lambda}{2} \sum_{i=1}^d w_i^2$,
        with the learning rate `eta`. You may call `logistic_gradient` from the earlier step, or
        write its formula again.
    """,
    skeleton="""
        D = np.column_stack([np.ones(len(y)), X])
        w = ...
        for _ in range(steps):
            gradient = ...  # of J
            # Add the gradient of the penalty, which does not contain w0.
            w = ...
        return w
    """,
    solution=train_logistic,
    alternative=solve_by_weight_decay,
    inputs=generate_inputs,
    mistakes={
        "The loss increases. Subtract the gradient, and check its sign.": scale_arguments(1, -1),
        "The sign of the gradient of J is reversed. It is −Dᵀ(y − p).": scale_arguments(-1, -1),
        "This penalises the intercept too. Add λw to gradient[1:] only.": penalize_intercept,
        "This sets w[0] to 0 at every step. `v = w` makes no copy: use `w.copy()`.": (
            reset_intercept
        ),
        "This leaves out the penalty.": scale_arguments(0),
        "The penalty has the wrong sign, so it moves the weights away from 0.": scale_arguments(-1),
        "This doubles the penalty. The derivative of (λ/2) w² is λw.": scale_arguments(2),
        "The gradient of J is divided by N. J is a sum.": scale_arguments(7, 1 / 7),
    },
    hints=[
        "Start from `np.zeros(D.shape[1])`. Compute $p$ and the gradient again at each step.",
        "`w[1:]` has every weight except the intercept. Add `lam` times it to `gradient[1:]`.",
    ],
    explanation="""
        This is the loop of lesson 4 with another gradient. A library minimises the same function,
        but usually by a method that also uses its curvature, and so needs far fewer steps.
    """,
)
