import numpy as np

from course_tools.exercise import Code


def logistic_loss(D, y, w):
    """Return the cross-entropy J, summed over the examples."""
    z = D @ w
    losses = np.logaddexp(0, z) - y * z
    return losses.sum()


def compute_label_probabilities(D, y, w):
    p = 1 / (1 + np.exp(-D @ w))
    return np.where(y == 1, p, 1 - p)


def generate_inputs(rng):
    X = rng.uniform(-2, 2, (5, rng.integers(1, 3))).round(1)
    return {
        "D": np.column_stack([np.ones(5), X]),
        "y": rng.permutation([0, 0, 1, 1, 1]),
        "w": (rng.uniform(0.3, 1.2, X.shape[1] + 1) * rng.choice([-1, 1])).round(1),
    }


exercise = Code(
    title="The logistic loss",
    slot="loss",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        `D` is a design matrix, whose first column is all ones. `y` has the labels, each 0 or 1, and
        `w` has one weight for each column of `D`. Return the loss $J$, by either formula.
    """,
    skeleton="""
        z = ...  # the log-odds of every example
        losses = ...  # one for each example
        return ...
    """,
    solution=logistic_loss,
    alternative=lambda D, y, w: -np.log(compute_label_probabilities(D, y, w).prod()),
    inputs=generate_inputs,
    mistakes={
        "This is the log-likelihood L. The loss is −L, which is positive.": (
            lambda D, y, w: -logistic_loss(D, y, w)
        ),
        "This is the mean over the examples. J is their sum.": (
            lambda D, y, w: logistic_loss(D, y, w) / len(y)
        ),
        "The classes are exchanged. P(Y = 1 | x) is 1 / (1 + e^−z), with a minus sign.": (
            lambda D, y, w: logistic_loss(D, y, -w)
        ),
        "This counts class 1 only. An example of class 0 has the loss −ln(1 − p).": (
            lambda D, y, w: logistic_loss(D[y == 1], y[y == 1], w)
        ),
        "This uses logarithms to base 2. Use the natural logarithm, np.log.": (
            lambda D, y, w: logistic_loss(D, y, w) / np.log(2)
        ),
    },
    hints=[
        "`D @ w` gives every $z_t$ at once.",
        r"The loss of one example is $\ln(1 + e^z) - yz$, and `np.logaddexp(0, z)` is its first "
        r"term.",
    ],
    explanation=r"""
        Both formulas give the same value here. The one with `np.logaddexp` also works for a large
        $z$, where $p$ is rounded to exactly 1 and $\ln(1 - p)$ would be infinite.
    """,
)
