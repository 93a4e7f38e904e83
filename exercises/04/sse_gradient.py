import numpy as np

from course_tools.exercise import Code


def sse_gradient(D, y, w):
    """Return the gradient of the SSE at w, with one entry for each weight."""
    residuals = y - D @ w
    return -2 * D.T @ residuals


def solve_by_finite_differences(D, y, w):
    """A central difference is exact for a quadratic function."""
    steps = np.eye(len(w))
    return [(np.sum((y - D @ (w + s)) ** 2) - np.sum((y - D @ (w - s)) ** 2)) / 2 for s in steps]


def generate_inputs(rng):
    D = np.vander(rng.uniform(0.2, 2, 5).round(1), rng.integers(2, 4), increasing=True)
    w = rng.uniform(-0.5, 0.5, D.shape[1]).round(1)
    return {"D": D, "y": rng.uniform(4, 8, len(D)).round(1), "w": w}


def scale_solution(factor):
    return lambda D, y, w: factor * sse_gradient(D, y, w)


exercise = Code(
    title="The gradient of the SSE",
    slot="gradient",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        Compute the gradient of the SSE for the design matrix `D`, the targets `y` and the weights
        `w`. On the worked example, it should give `[-6, -8]`.
    """,
    skeleton="""
        residuals = ...  # the targets minus the predictions, of shape (N,)
        return ...
    """,
    solution=sse_gradient,
    alternative=solve_by_finite_differences,
    inputs=generate_inputs,
    mistakes={
        "The sign is reversed. The derivative of y − h brings a minus sign.": scale_solution(-1),
        "The factor 2 from the derivative of a square is missing.": scale_solution(1 / 2),
        "The factor −2 is missing.": scale_solution(-1 / 2),
        "This is the gradient of the mean squared error. The SSE is a sum.": scale_solution(1 / 5),
    },
    hints=[
        "The predictions are `D @ w`.",
        "`D.T @ residuals` has the dot product of each column with the residuals.",
    ],
    explanation=r"""
        Entry $j$ of $-2 D^\top (y - Dw)$ is $-2 \sum_t (y_t - h_t)\, D_{tj}$. To test any gradient,
        change one weight by a small amount, and compare the change in the loss with that entry.
    """,
)
