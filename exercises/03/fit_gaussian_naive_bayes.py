import numpy as np

from course_tools.exercise import Code


def fit_gaussian_naive_bayes(X, y, K):
    """Return the priors of shape (K,), and the means and the variances of shape (K, d)."""
    N, d = X.shape
    priors, means, variances = np.zeros(K), np.zeros((K, d)), np.zeros((K, d))
    for k in range(K):
        rows = X[y == k]
        priors[k] = len(rows) / N
        means[k] = rows.mean(axis=0)
        variances[k] = rows.var(axis=0)
    return priors, means, variances


def solve_with_indicators(X, y, K):
    r = np.eye(K)[y].T
    counts = r.sum(axis=1, keepdims=True)
    means = r @ X / counts
    return r.mean(axis=1), means, r @ (X - means[y]) ** 2 / counts


def return_standard_deviations(X, y, K):
    priors, means, variances = fit_gaussian_naive_bayes(X, y, K)
    return priors, means, np.sqrt(variances)


def use_unbiased_divisor(X, y, K):
    priors, means, _ = fit_gaussian_naive_bayes(X, y, K)
    return priors, means, [X[y == k].var(axis=0, ddof=1) for k in range(K)]


def return_class_counts(X, y, K):
    priors, means, variances = fit_gaussian_naive_bayes(X, y, K)
    return priors * len(y), means, variances


def count_entries(X, y, K):
    priors, means, variances = fit_gaussian_naive_bayes(X, y, K)
    return priors * X.shape[1], means, variances


def omit_axis(X, y, K):
    priors, _, _ = fit_gaussian_naive_bayes(X, y, K)
    means = [np.full(X.shape[1], X[y == k].mean()) for k in range(K)]
    variances = [np.full(X.shape[1], X[y == k].var()) for k in range(K)]
    return priors, means, variances


def use_overall_variances(X, y, K):
    priors, means, _ = fit_gaussian_naive_bayes(X, y, K)
    return priors, means, [X.var(axis=0)] * K


def generate_inputs(rng):
    K = rng.integers(2, 4)
    d = 5 - K  # d differs from K, so that a transposed result has the wrong shape
    y = rng.permutation(np.repeat(np.arange(K), rng.choice([2, 3, 4], K, replace=False)))
    columns = [rng.choice(np.arange(1, 20) / 2, len(y), replace=False) for _ in range(d)]
    return {"X": np.column_stack(columns), "y": y, "K": K}


exercise = Code(
    title="Gaussian naive Bayes: fit",
    slot="gaussian_fit",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        `X` has shape $(N, d)$, and `y` holds the class of each row, from 0 to `K - 1`. Return the
        MLEs of the priors, the means and the variances, in that order. Each class has its own
        variances, and at least two examples.
    """,
    skeleton="""
        N, d = X.shape
        priors, means, variances = np.zeros(K), np.zeros((K, d)), np.zeros((K, d))
        for k in range(K):
            rows = ...  # the rows of X whose class is k
            # Set priors[k], means[k] and variances[k] from these rows.
        return ...  # the three arrays, separated by commas
    """,
    solution=fit_gaussian_naive_bayes,
    alternative=solve_with_indicators,
    inputs=generate_inputs,
    mistakes={
        "These are standard deviations. Return the variances.": return_standard_deviations,
        "The variances divide by the class's count minus 1. The MLE divides by the count.": (
            use_unbiased_divisor
        ),
        "The priors are counts. Divide them by N.": return_class_counts,
        "The priors sum to d. Count the rows of a class with len, not with size.": count_entries,
        "This averages over all the features together. Use axis=0 for one value per feature.": (
            omit_axis
        ),
        "The variances use all the rows. Use only the rows of class k.": use_overall_variances,
    },
    hints=[
        "`X[y == k]` selects the rows of class `k`, and `len(rows)` counts them.",
        "`rows.mean(axis=0)` has one mean for each column. `.var` takes the same argument.",
    ],
    explanation="""
        Training needs no iteration. Each mean and variance depends on one feature in one class, so
        the cost is proportional to the size of `X`.
    """,
)
