import numpy as np

from course_tools.exercise import Code

DIFFERENCE_STEP = 1e-20


def logistic_gradient(D, y, w):
    """Return the gradient of the loss J: one partial derivative for each weight."""
    p = 1 / (1 + np.exp(-D @ w))
    return -D.T @ (y - p)


def differentiate_numerically(D, y, w):
    """The complex-step method, which has no cancellation error."""
    z = (w + 1j * DIFFERENCE_STEP * np.eye(len(w))) @ D.T
    return (np.log(1 + np.exp(z)) - y * z).sum(axis=1).imag / DIFFERENCE_STEP


def generate_inputs(rng):
    X = rng.uniform(-2, 2, (5, rng.integers(1, 3))).round(1)
    return {
        "D": np.column_stack([np.ones(5), X]),
        "y": rng.permutation([0, 0, 1, 1, 1]),
        "w": (rng.uniform(0.3, 1.2, X.shape[1] + 1) * rng.choice([-1, 1])).round(2),
    }


exercise = Code(
    title="The gradient of the logistic loss",
    slot="gradient",
    category="implementation",
    from_scratch=True,
    points=2,
    statement=r"""
        `D` is a design matrix, whose first column is all ones, and `y` has labels that are 0 or 1.
        Return $\nabla J$ at the weights `w`.
    """,
    skeleton="""
        p = ...  # P(Y = 1 | x) for every example
        return ...
    """,
    solution=logistic_gradient,
    alternative=differentiate_numerically,
    inputs=generate_inputs,
    mistakes={
        "This is the gradient of the log-likelihood L. That of J has the opposite sign.": (
            lambda D, y, w: -logistic_gradient(D, y, w)
        ),
        "The gradient is divided by N. J is a sum.": (
            lambda D, y, w: logistic_gradient(D, y, w) / len(y)
        ),
        "The factor 2 belongs to the squared error. This gradient has none.": (
            lambda D, y, w: 2 * logistic_gradient(D, y, w)
        ),
        "This uses the log-odds z as p. Apply the sigmoid first.": (
            lambda D, y, w: -D.T @ (y - D @ w)
        ),
        "This uses the predicted label, 0 or 1, where the gradient needs the probability.": (
            lambda D, y, w: -D.T @ (y - (D @ w > 0))
        ),
        "This uses 1 / (1 + e^z), which is P(Y = 0 | x). The exponent needs a minus sign.": (
            lambda D, y, w: logistic_gradient(D, y, -w)
        ),
    },
    hints=[
        "Compute `z = D @ w`, and then apply the sigmoid with `np.exp`.",
        "Multiply `D.T` by the residuals `y - p` with `@`, and check the sign.",
    ],
    explanation="""
        Each partial derivative is minus the dot product of one column of $D$ with the residuals.
        To test a gradient, change one weight slightly, and divide the change in the loss by the
        change in the weight. The result should be close to that partial derivative.
    """,
)
