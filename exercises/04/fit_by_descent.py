import numpy as np

from course_tools.exercise import Code


def fit_by_descent(D, y, w, eta, tolerance, max_steps):
    """Return the weights at which gradient descent on the SSE stops, starting from w."""
    for _ in range(max_steps):
        gradient = -2 * D.T @ (y - D @ w)
        if np.linalg.norm(gradient) < tolerance:
            break
        w = w - eta * gradient
    return w


def solve_by_matrix_powers(D, y, w, eta, tolerance, max_steps):
    """Each step multiplies w minus the best weights by the same matrix."""
    best = np.linalg.lstsq(D, y)[0]
    M = np.eye(len(w)) - 2 * eta * D.T @ D
    offsets = [np.linalg.matrix_power(M, step) @ (w - best) for step in range(max_steps + 1)]
    converged = [u for u in offsets if np.linalg.norm(2 * D.T @ D @ u) < tolerance]
    return best + (converged[0] if converged else offsets[-1])


def scale_gradient(factor):
    def solution(D, y, w, eta, tolerance, max_steps):
        return fit_by_descent(D, y, w, factor * eta, tolerance / abs(factor), max_steps)

    return solution


def ignore_tolerance(D, y, w, eta, tolerance, max_steps):
    return fit_by_descent(D, y, w, eta, 0, max_steps)


def take_one_step(D, y, w, eta, tolerance, max_steps):
    return fit_by_descent(D, y, w, eta, tolerance, 1)


def check_after_update(D, y, w, eta, tolerance, max_steps):
    w = fit_by_descent(D, y, w, eta, tolerance, max_steps - 1)
    return fit_by_descent(D, y, w, eta, 0, 1)


def generate_inputs(rng):
    x = np.array([-1, -0.5, 0, 0.5, 1]) + rng.uniform(0.1, 0.4, 5).round(1)
    return {
        "D": np.vander(x, 2, increasing=True),
        "y": (4 + 2 * x + rng.normal(0, 0.3, len(x))).round(1),
        "w": rng.uniform(-1, 1, 2).round(1),
        "eta": rng.choice([0.02, 0.03, 0.05]),
        "tolerance": rng.choice([0.5, 1.0]),
        "max_steps": rng.choice([3, 200, 200]),
    }


exercise = Code(
    title="Gradient descent with a stopping criterion",
    slot="stopping",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        Start from the weights `w`, and repeat at most `max_steps` times: compute the gradient of
        the SSE; stop if its norm is below `tolerance`; otherwise take a step with the learning
        rate `eta`. If `sse_gradient` has passed its check, you may call it.
    """,
    skeleton="""
        for _ in range(max_steps):
            gradient = ...
            # If np.linalg.norm(gradient) is below the tolerance, leave the loop with `break`.
            w = ...
        return w
    """,
    solution=fit_by_descent,
    alternative=solve_by_matrix_powers,
    inputs=generate_inputs,
    mistakes={
        "The loss increases. Subtract the gradient, and check its sign.": scale_gradient(-1),
        "The gradient lacks its factor 2.": scale_gradient(1 / 2),
        "The gradient is divided by N. The SSE is a sum.": scale_gradient(1 / 5),
        "This takes one step only. Is `return` inside the loop?": take_one_step,
        "This always takes max_steps steps. Stop once the norm is small.": ignore_tolerance,
        "This takes one step too many. Test the norm before the update.": check_after_update,
    },
    hints=[
        "Inside the loop: the gradient, then an `if` with `break`, then the update.",
        "The update is `w = w - eta * gradient`. Compute the gradient again at each step.",
    ],
    explanation="""
        Almost every model in machine learning is trained by a loop of this form, with its own
        gradient. `w = w - ...` makes a new array, while `w -= ...` would also change the caller's.
    """,
)
