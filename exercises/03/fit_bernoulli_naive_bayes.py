import numpy as np

from course_tools.exercise import Code


def fit_bernoulli_naive_bayes(X, y, K, a):
    """Return the priors of shape (K,), and the smoothed estimates theta of shape (K, d)."""
    N, d = X.shape
    priors, theta = np.zeros(K), np.zeros((K, d))
    for k in range(K):
        rows = X[y == k]
        priors[k] = len(rows) / N
        theta[k] = (rows.sum(axis=0) + a) / (len(rows) + 2 * a)
    return priors, theta


def solve_with_weighted_rows(X, y, K, a):
    """Append a row of zeros and a row of ones, each with weight a in every class."""
    rows = np.vstack([X, np.zeros(X.shape[1]), np.ones(X.shape[1])])
    theta = [np.average(rows, axis=0, weights=np.r_[y == k, a, a]) for k in range(K)]
    return np.bincount(y) / len(y), theta


def create_solution(compute_denominator):
    def fit(X, y, K, a):
        theta = [(X[y == k].sum(axis=0) + a) / compute_denominator(y == k, a) for k in range(K)]
        return np.bincount(y) / len(y), theta

    return fit


def smooth_priors(X, y, K, a):
    return (np.bincount(y) + a) / (len(y) + K * a), fit_bernoulli_naive_bayes(X, y, K, a)[1]


def omit_axis(X, y, K, a):
    totals = np.broadcast_to(X.sum(axis=1, keepdims=True), X.shape)
    return fit_bernoulli_naive_bayes(totals, y, K, a)


def generate_inputs(rng):
    y = rng.permutation(np.repeat([0, 1, 2], rng.permutation([2, 3, 4])))
    X = rng.integers(0, 2, (len(y), 4))
    X[y == 0, rng.integers(4)] = 0  # a zero count, which any smoothing changes
    return {"X": X, "y": y, "K": 3, "a": rng.choice([0.5, 1.5, 2])}


exercise = Code(
    title="Bernoulli naive Bayes: fit",
    slot="bernoulli_fit",
    category="implementation",
    from_scratch=True,
    points=2,
    statement=r"""
        `X` has shape $(N, d)$ and entries 0 or 1, and `y` holds classes from 0 to `K - 1`. Return
        the priors, which are not smoothed, and `theta`. Its entry `theta[k, i]` estimates
        $P(x_i = 1 \mid Y = k)$ with the pseudo-count `a`.
    """,
    skeleton="""
        N, d = X.shape
        priors, theta = np.zeros(K), np.zeros((K, d))
        for k in range(K):
            rows = ...  # the rows of X whose class is k
            # Set priors[k] and theta[k] from these rows.
        return ...  # the two arrays
    """,
    solution=fit_bernoulli_naive_bayes,
    alternative=solve_with_weighted_rows,
    inputs=generate_inputs,
    mistakes={
        "This adds a to the denominator once. A feature has two values, so add 2a.": (
            create_solution(lambda in_class, a: in_class.sum() + a)
        ),
        "This adds a to the numerator only. Add 2a to the denominator.": (
            create_solution(lambda in_class, a: in_class.sum())
        ),
        "This adds Ka to the denominator. Count the values of a feature, not the classes.": (
            create_solution(lambda in_class, a: in_class.sum() + 3 * a)
        ),
        "This divides by all N examples. Use the number in class k.": (
            create_solution(lambda in_class, a: len(in_class) + 2 * a)
        ),
        "This is the MLE, with no smoothing.": (
            lambda X, y, K, a: fit_bernoulli_naive_bayes(X, y, K, 0)
        ),
        "This always adds 1. Use the argument a.": (
            lambda X, y, K, a: fit_bernoulli_naive_bayes(X, y, K, 1)
        ),
        "This counts the ones of all the features together. Sum with axis=0.": omit_axis,
        "This smooths the priors too. Smooth only theta.": smooth_priors,
    },
    hints=[
        "`X[y == k].sum(axis=0)` counts the ones of each feature in class `k`.",
        "Smoothing adds `a` ones and `a` zeros, so the class's count grows by `2 * a`.",
    ],
    explanation=r"""
        With $a > 0$, every estimate is strictly between 0 and 1, so both $\ln \theta$ and
        $\ln(1 - \theta)$ are finite.
    """,
)
