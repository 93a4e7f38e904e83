import numpy as np

from course_tools.exercise import Code


def least_squares(D, y):
    """Return the weights w that minimise the SSE of the predictions D @ w."""
    A = D.T @ D
    b = D.T @ y
    return np.linalg.solve(A, b)


def generate_inputs(rng):
    x = rng.choice(np.arange(1, 9) / 2, 5, replace=False)
    D = np.vander(x, rng.integers(2, 4), increasing=True)
    return {"D": D, "y": (2 + x + rng.normal(0, 1, len(x))).round(2)}


exercise = Code(
    title="Least squares",
    slot="normal_equations",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        Solve the normal equations. `D` is a design matrix, which already has its column of ones,
        and `y` is an array of $N$ targets. Return one weight for each column of `D`.
    """,
    skeleton="""
        A = ...  # the matrix of the normal equations, of shape (k + 1, k + 1)
        b = ...  # their vector, of shape (k + 1,)
        return ...  # the solution of A w = b
    """,
    solution=least_squares,
    alternative=lambda D, y: np.linalg.lstsq(D, y)[0],
    inputs=generate_inputs,
    mistakes={
        "This multiplies b by A. Solving A w = b needs np.linalg.solve.": (
            lambda D, y: D.T @ D @ D.T @ y
        ),
        "These are the predictions D @ w. Return the weights.": (
            lambda D, y: D @ least_squares(D, y)
        ),
        "1 / A and A**-1 invert each entry, not the matrix. Use np.linalg.solve.": (
            lambda D, y: (1 / (D.T @ D)) @ (D.T @ y)
        ),
    },
    hints=[
        "`D.T` is the transpose of `D`. The matrix product is `@`, while `*` multiplies entries.",
        r"$A = D^\top D$ and $b = D^\top y$. Then call `np.linalg.solve(A, b)`.",
    ],
    explanation=r"""
        These are the normal equations $D^\top D\, w = D^\top y$. They hold for any design matrix,
        so the same function fits lines, polynomials and models with several features.
    """,
)
