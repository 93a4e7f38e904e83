import numpy as np

from course_tools.exercise import Code


def gnb2_weights(X, y):
    """Fit Gaussian naive Bayes with shared variances. Return one array: w0, then w1, ..., wd."""
    pi = y.mean()
    mu0 = X[y == 0].mean(axis=0)
    mu1 = X[y == 1].mean(axis=0)
    deviations = np.vstack([X[y == 0] - mu0, X[y == 1] - mu1])
    variance = (deviations**2).mean(axis=0)
    w = (mu1 - mu0) / variance
    w0 = np.log(pi / (1 - pi)) + np.sum((mu0**2 - mu1**2) / (2 * variance))
    return np.append(w0, w)


def compute_pooled_variance(X, y):
    return X.var(axis=0) - y.var() * (X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)) ** 2


def compute_weights(X, y, variance):
    """The log-odds at the midpoint of the class means equal the prior log-odds."""
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    w = (means[1] - means[0]) / variance
    return np.r_[np.log(np.sum(y) / np.sum(1 - y)) - w @ means.mean(axis=0), w]


def replace_variance(estimate_variance):
    return lambda X, y: compute_weights(X, y, estimate_variance(X, y))


def omit_prior(X, y):
    w = gnb2_weights(X, y)
    w[0] -= np.log(np.sum(y) / np.sum(1 - y))
    return w


def generate_inputs(rng):
    y = rng.permutation([0, 0, 0, 0, 0, 1, 1, 1])
    X = rng.normal([1, 3], [1, 2], (len(y), 2)) + np.outer(y, [2, -3])
    return {"X": X.round(1), "y": y}


exercise = Code(
    title="Naive Bayes as a linear classifier",
    slot="weights",
    category="implementation",
    from_scratch=True,
    points=3,
    statement=r"""
        `X` has shape $(N, d)$, and `y` has $N$ labels, each 0 or 1. Estimate $\pi$, the class means
        and each feature's pooled variance, which has the divisor $N$. Return the $d + 1$ weights,
        with $w_0$ first. You will use this classifier again in part 2.
    """,
    skeleton="""
        pi = ...  # the proportion of examples in class 1
        mu0 = ...  # d means: X[y == 0] has the rows of class 0
        mu1 = ...
        variance = ...  # d pooled variances
        w = ...  # w1, ..., wd
        w0 = ...
        return ...  # np.append(w0, w) joins them
    """,
    solution=gnb2_weights,
    alternative=replace_variance(compute_pooled_variance),
    inputs=generate_inputs,
    mistakes={
        "Every sign is reversed, so these weights give P(Y = 0 | x).": (
            lambda X, y: -gnb2_weights(X, y)
        ),
        "This leaves the prior's term, ln(π / (1 − π)), out of w0.": omit_prior,
        "This is the variance around the overall mean. Subtract each example's class mean.": (
            replace_variance(lambda X, y: X.var(axis=0))
        ),
        "This averages the two class variances equally. The larger class must count more.": (
            replace_variance(lambda X, y: (X[y == 0].var(axis=0) + X[y == 1].var(axis=0)) / 2)
        ),
        "This divides by the standard deviation. The formulas use the variance.": (
            replace_variance(lambda X, y: np.sqrt(compute_pooled_variance(X, y)))
        ),
        "This uses one variance for all features. Use axis=0 to get one for each.": (
            replace_variance(lambda X, y: compute_pooled_variance(X, y).mean())
        ),
    },
    hints=[
        "`X[y == 0].mean(axis=0)` gives the $d$ means of class 0.",
        "Add `((X[y == 0] - mu0) ** 2).sum(axis=0)` to the same sum for class 1, and divide by "
        "$N$.",
    ],
    explanation="""
        Training needs no loop, because every parameter is an average. To classify the rows of `X`
        with the returned array `w`, test whether `w[0] + X @ w[1:]` is positive.
    """,
)
