import numpy as np

import course_lib as cl
from course_tools.exercise import Number


def describe(x, w, residuals, eta):
    """Return the fields for the two targets that have these positive residuals at the weights w."""
    D = np.vander(x, 2, increasing=True)
    h = D @ w
    y = h + residuals
    gradient = -2 * D.T @ residuals
    new_w = w - eta * gradient
    descent = cl.gradient_descent(np.matmul, lambda D, w: D, D, y, w, eta, 1)
    return {
        "statement": rf"""
            The inputs {x[0]} and {x[1]} have the targets {y[0]} and {y[1]}. Start from
            $w_0 = {w[0]}$ and $w_1 = {w[1]}$, and take one step of gradient descent on the SSE with
            $\eta = {eta}$. What is the new slope $w_1$?
        """,
        "answer": new_w[1],
        "alternative": descent.path[1, 1],
        "mistakes": {
            "This adds the gradient. Gradient descent subtracts it.": w[1] + eta * gradient[1],
            "This omits the factor 2 from the derivative of a square.": (
                w[1] - eta * gradient[1] / 2
            ),
            "This does not multiply each residual by its input, so it uses the derivative for the "
            "intercept.": w[1] - eta * gradient[0],
        },
        "hints": [
            f"The predictions are {h[0]} and {h[1]}. Find the two residuals.",
            r"The derivative for the slope is $-2 \sum_t (y_t - h_t)\, x_t$.",
        ],
        "explanation": rf"""
            The residuals are {residuals[0]} and {residuals[1]}, so the derivative is
            $-2\,({residuals[0]} \times {x[0]} + {residuals[1]} \times {x[1]}) = {gradient[1]}$. The
            new slope is ${w[1]} - {eta} \times ({gradient[1]}) = {new_w[1]:g}$.
        """,
    }


exercise = Number(
    title="One step of gradient descent",
    slot="gradient",
    category="warm-up",
    points=1,
    **describe(x=np.array([1, 3]), w=np.array([1, 1]), residuals=np.array([2, 1]), eta=0.01),
    variants=lambda rng: describe(
        x=np.array([rng.integers(1, 3), rng.integers(3, 5)]),
        w=rng.integers(1, 3, size=2),
        residuals=rng.integers(1, 5, size=2),
        eta=rng.choice([0.01, 0.02]),
    ),
)
