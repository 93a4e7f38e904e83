import numpy as np

from course_tools.exercise import Code


def design_matrix(x, degree):
    """Return D, of shape (N, degree + 1), whose column j is x to the power j."""
    columns = [x**j for j in range(degree + 1)]
    return np.column_stack(columns)


exercise = Code(
    title="The design matrix",
    slot="design",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        Build the design matrix of a polynomial. `x` is an array of $N$ inputs, and `degree` is $k$.
        For example, `design_matrix(np.array([2, 3]), 2)` is `[[1, 2, 4], [1, 3, 9]]`.
    """,
    skeleton="""
        columns = ...  # a list of arrays: x**0, x**1, and so on, up to x**degree
        return ...  # those arrays side by side: see np.column_stack
    """,
    solution=design_matrix,
    alternative=lambda x, degree: np.vander(x, degree + 1, increasing=True),
    inputs=lambda rng: {"x": rng.uniform(1.2, 3, 5).round(1), "degree": rng.integers(2, 4)},
    mistakes={
        "The highest power is missing. range(degree) stops before degree.": (
            lambda x, degree: design_matrix(x, degree)[:, :-1]
        ),
        "The column of ones is missing. Start from the power 0.": (
            lambda x, degree: design_matrix(x, degree)[:, 1:]
        ),
        "This is transposed. D has one row for each example.": (
            lambda x, degree: design_matrix(x, degree).T
        ),
        "The columns are reversed. The column of ones comes first.": (
            lambda x, degree: design_matrix(x, degree)[:, ::-1]
        ),
    },
    hints=[
        "`[x**j for j in range(3)]` is a list of three arrays. How many do you need?",
        "`np.column_stack(columns)` makes each array of a list into one column of a matrix.",
    ],
    explanation="""
        A polynomial of degree $k$ has $k + 1$ weights, so $D$ has $k + 1$ columns. The power 0 is
        the column of ones, which multiplies the intercept. `x[:, None] ** np.arange(degree + 1)`
        does the same by broadcasting.
    """,
)
