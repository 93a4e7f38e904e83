import numpy as np

from course_tools.exercise import Code


def predict_bernoulli_naive_bayes(X, priors, theta):
    """Return the discriminants h of shape (N, K), and the N predicted classes."""
    from_ones = X @ np.log(theta).T
    from_zeros = (1 - X) @ np.log(1 - theta).T
    h = np.log(priors) + from_ones + from_zeros
    return h, h.argmax(axis=1)


def compute_factors(X, theta):
    """Return P(x_i | Y = k), with shape (N, K, d)."""
    return np.where(X[:, None] == 1, theta, 1 - theta)


def append_predictions(h):
    return h, h.argmax(axis=1)


def solve_from_products(X, priors, theta):
    return append_predictions(np.log(priors * compute_factors(X, theta).prod(axis=2)))


def omit_zeros(X, priors, theta):
    return append_predictions(np.log(priors) + X @ np.log(theta).T)


def omit_logarithm(X, priors, theta):
    return append_predictions(priors * compute_factors(X, theta).prod(axis=2))


def generate_inputs(rng):
    return {
        "X": np.array([rng.permutation(np.arange(4) < count) for count in (1, 3)]).astype(int),
        "priors": rng.permutation([0.15, 0.25, 0.6]),
        "theta": rng.uniform(0.05, 0.95, (3, 4)).round(3),
    }


exercise = Code(
    title="Bernoulli naive Bayes: predict",
    slot="bernoulli_predict",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        `X` has shape $(N, d)$ and entries 0 or 1. `priors` has shape $(K,)$, and `theta` has shape
        $(K, d)$, with entries strictly between 0 and 1. Return the discriminants, and the predicted
        class of each row. Use matrix products, or a loop over the classes.
    """,
    skeleton="""
        from_ones = ...  # shape (N, K): the sum of ln theta over the features that are 1
        from_zeros = ...  # shape (N, K): the sum of ln(1 - theta) over the features that are 0
        h = ...
        return ...  # h, and the predicted classes
    """,
    solution=predict_bernoulli_naive_bayes,
    alternative=solve_from_products,
    inputs=generate_inputs,
    mistakes={
        "This ignores the features that are 0. Each of them adds ln(1 − θ).": omit_zeros,
        "This omits the logarithm of the prior.": (
            lambda X, priors, theta: predict_bernoulli_naive_bayes(X, np.ones(len(priors)), theta)
        ),
        "This adds the prior itself. Add its logarithm.": (
            lambda X, priors, theta: predict_bernoulli_naive_bayes(X, np.exp(priors), theta)
        ),
        "This exchanges θ and 1 − θ. θ is the probability of a 1.": (
            lambda X, priors, theta: predict_bernoulli_naive_bayes(X, priors, 1 - theta)
        ),
        "This is prior × likelihood. The discriminant is its logarithm.": omit_logarithm,
    },
    hints=[
        "`np.log(theta).T` has shape $(d, K)$, so `X @ np.log(theta).T` has shape $(N, K)$.",
        "`1 - X` is 1 exactly where a feature is 0.",
    ],
    explanation="""
        Two matrix products give every discriminant. Each is a linear function of the features, so
        the decision boundaries of Bernoulli naive Bayes are linear. Lesson 6 uses this fact.
    """,
)
