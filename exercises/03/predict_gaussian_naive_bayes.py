import numpy as np

from course_tools.exercise import Code


def predict_gaussian_naive_bayes(X, priors, means, variances):
    """Return the discriminants h of shape (N, K), and the N predicted classes."""
    h = np.zeros((len(X), len(priors)))
    for k in range(len(priors)):
        squared_distances = (X - means[k]) ** 2 / variances[k]
        log_densities = -0.5 * np.log(2 * np.pi * variances[k]) - 0.5 * squared_distances
        h[:, k] = np.log(priors[k]) + log_densities.sum(axis=1)
    return h, h.argmax(axis=1)


def solve_with_covariance_matrices(X, priors, means, variances):
    def compute_discriminant(x, prior, mean, covariance):
        quadratic_form = (x - mean) @ np.linalg.solve(covariance, x - mean)
        return np.log(prior) - (np.linalg.slogdet(2 * np.pi * covariance)[1] + quadratic_form) / 2

    classes = list(zip(priors, means, map(np.diag, variances), strict=True))
    h = [[compute_discriminant(x, *parameters) for parameters in classes] for x in X]
    return h, [row.index(max(row)) for row in h]


def omit_prior(X, priors, means, variances):
    return predict_gaussian_naive_bayes(X, np.ones(len(priors)), means, variances)


def omit_log_of_prior(X, priors, means, variances):
    return predict_gaussian_naive_bayes(X, np.exp(priors), means, variances)


def repeat_prior(X, priors, means, variances):
    return predict_gaussian_naive_bayes(X, priors ** X.shape[1], means, variances)


def omit_constant(X, priors, means, variances):
    factor = (2 * np.pi) ** (X.shape[1] / 2)
    return predict_gaussian_naive_bayes(X, factor * priors, means, variances)


def omit_normalizer(X, priors, means, variances):
    factors = np.sqrt(2 * np.pi * variances).prod(axis=1)
    return predict_gaussian_naive_bayes(X, factors * priors, means, variances)


def use_variance_as_sd(X, priors, means, variances):
    return predict_gaussian_naive_bayes(X, priors, means, variances**2)


def choose_smallest(X, priors, means, variances):
    h, _ = predict_gaussian_naive_bayes(X, priors, means, variances)
    return h, h.argmin(axis=1)


def multiply_by_variance(X, priors, means, variances):
    """Evaluate (X - mean) ** 2 / 2 * variance, in which the parentheses are missing."""
    terms = np.log(2 * np.pi * variances) + (X[:, None] - means) ** 2 * variances
    h = np.log(priors) - terms.sum(axis=2) / 2
    return h, h.argmax(axis=1)


def return_maxima(X, priors, means, variances):
    h, _ = predict_gaussian_naive_bayes(X, priors, means, variances)
    return h, h.max(axis=1)


def reduce_over_examples(X, priors, means, variances):
    h, _ = predict_gaussian_naive_bayes(X, priors, means, variances)
    return h, h.argmax(axis=0)


def generate_inputs(rng):
    K = rng.integers(2, 4)
    d = 5 - K
    X = rng.uniform(0, 6, (4, d)).round(1)
    X[-1, 0] += 200  # its density underflows in every class
    return {
        "X": X,
        "priors": rng.permutation([0.35, 0.65] if K == 2 else [0.15, 0.25, 0.6]),
        "means": rng.uniform(0, 6, (K, d)).round(2),
        "variances": rng.uniform(1.3, 4, (K, d)).round(2),
    }


exercise = Code(
    title="Gaussian naive Bayes: predict",
    slot="gaussian_predict",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        `X` has shape $(N, d)$, `priors` has shape $(K,)$, and `means` and `variances` have shape
        $(K, d)$. Return the discriminants, with every constant kept, and the predicted class of
        each row. The last row of `X` is far from every class: if it gives `-inf`, you computed a
        density before its logarithm.
    """,
    skeleton="""
        h = np.zeros((len(X), len(priors)))
        for k in range(len(priors)):
            log_densities = ...  # shape (N, d): ln p(x_i | Y = k) for every entry of X
            # Set the column h[:, k] from the prior and these log-densities.
        return ...  # h, and the index of the largest entry in each of its rows
    """,
    solution=predict_gaussian_naive_bayes,
    alternative=solve_with_covariance_matrices,
    inputs=generate_inputs,
    mistakes={
        "This uses each variance as a standard deviation. The variances are already squared.": (
            use_variance_as_sd
        ),
        "This omits the logarithm of the prior.": omit_prior,
        "This adds the prior itself. Add its logarithm.": omit_log_of_prior,
        "This adds the log-prior once for each feature. Add it once, after the sum.": repeat_prior,
        "The classes are right, but h lacks the constant −½ ln 2π of each feature.": omit_constant,
        "This omits −½ ln(2πσ²), which differs between the classes.": omit_normalizer,
        "This predicts the class with the smallest discriminant. Use argmax.": choose_smallest,
        "This multiplies by the variance. Write / (2 * variances[k]), with the parentheses.": (
            multiply_by_variance
        ),
        "The predictions are the largest discriminants. For their indices, use argmax.": (
            return_maxima
        ),
        "This gives one prediction for each class. Use axis=1 for one per row.": (
            reduce_over_examples
        ),
    },
    hints=[
        "`X - means[k]` subtracts the class's means from every row. Divide its square by "
        "`2 * variances[k]`.",
        "`log_densities.sum(axis=1)` sums over the features, and `h.argmax(axis=1)` gives classes.",
    ],
    explanation="""
        The function never calls `np.exp`, so nothing can underflow. For probabilities, apply
        softmax to each row of `h`.
    """,
)
