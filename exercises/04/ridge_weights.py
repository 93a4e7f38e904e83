import numpy as np

from course_tools.exercise import Code


def ridge_weights(D, y, lam):
    """Return the weights that minimise SSE + lam * (w1**2 + ... + wk**2)."""
    P = np.eye(D.shape[1])
    P[0, 0] = 0
    return np.linalg.solve(D.T @ D + lam * P, D.T @ y)


def solve_by_centring(D, y, lam):
    means = D[:, 1:].mean(axis=0)
    X = D[:, 1:] - means
    w = np.linalg.solve(X.T @ X + lam * np.eye(len(means)), X.T @ y)
    return [y.mean() - means @ w, *w]


def generate_inputs(rng):
    x = rng.choice(np.arange(1, 9) / 2, 5, replace=False)
    return {
        "D": np.vander(x, rng.integers(2, 4), increasing=True),
        "y": (5 + 2 * x + rng.normal(0, 0.5, len(x))).round(2),
        "lam": rng.choice([0.3, 0.5, 3.0]),
    }


exercise = Code(
    title="Ridge regression",
    slot="penalty",
    category="implementation",
    from_scratch=True,
    points=3,
    statement=r"""
        Solve the normal equations of ridge regression. The first column of `D` is the column of
        ones, and its weight $w_0$ is not penalised. $\lambda$ is called `lam`, because `lambda` is
        a Python keyword.
    """,
    skeleton="""
        P = ...  # an identity matrix of shape (k + 1, k + 1): see np.eye
        # Set its first entry to 0.
        return ...
    """,
    solution=ridge_weights,
    alternative=solve_by_centring,
    inputs=generate_inputs,
    mistakes={
        "This penalises the intercept too. Set P[0, 0] to 0.": (
            lambda D, y, lam: np.linalg.solve(D.T @ D + lam * np.eye(D.shape[1]), D.T @ y)
        ),
        "This adds λ to every entry of DᵀD. It belongs on the diagonal only.": (
            lambda D, y, lam: np.linalg.solve(D.T @ D + lam, D.T @ y)
        ),
        "This uses 2λ. The factor 2 is in every term, so it cancels.": (
            lambda D, y, lam: ridge_weights(D, y, 2 * lam)
        ),
        "This is least squares, with no penalty.": lambda D, y, lam: ridge_weights(D, y, 0),
    },
    hints=[
        "`D.shape[1]` is the number of weights, and `np.eye(n)` is an identity matrix.",
        r"It is `least_squares` with $\lambda P$ added to the matrix on the left.",
    ],
    explanation=r"""
        Only the diagonal of $D^\top D$ changes. With the intercept unpenalised, adding a constant
        to every target adds it to every prediction, as it should.
    """,
)
