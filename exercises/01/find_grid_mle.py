import numpy as np

from course_tools.exercise import Code, FunctionArgument

# Exponential with rate theta; Laplace with scale theta; Cauchy with location theta.
LOG_LIKELIHOODS = [
    "lambda x, theta: np.sum(np.log(theta) - theta * x)",
    "lambda x, theta: np.sum(-np.log(2 * theta) - np.abs(x) / theta)",
    "lambda x, theta: -np.sum(np.log(np.pi * (1 + (x - theta) ** 2)))",
]


def find_grid_mle(log_likelihood, x, candidates):
    """Return the candidate theta for which log_likelihood(x, theta) is largest."""
    L = [log_likelihood(x, theta) for theta in candidates]
    best_index = np.argmax(L)
    return candidates[best_index]


def evaluate_candidates(log_likelihood, x, candidates):
    return np.array([log_likelihood(x, theta) for theta in candidates])


def solve_by_sorting(log_likelihood, x, candidates):
    return sorted(candidates, key=lambda theta: log_likelihood(x, theta))[-1]


def return_minimizer(log_likelihood, x, candidates):
    return candidates[evaluate_candidates(log_likelihood, x, candidates).argmin()]


def return_index(log_likelihood, x, candidates):
    return evaluate_candidates(log_likelihood, x, candidates).argmax()


def return_maximum(log_likelihood, x, candidates):
    return evaluate_candidates(log_likelihood, x, candidates).max()


def generate_inputs(rng):
    return {
        "log_likelihood": FunctionArgument(str(rng.choice(LOG_LIKELIHOODS))),
        "x": rng.uniform(0.3, 2.5, 5).round(3),
        "candidates": (rng.uniform(0.1, 0.4) + 0.4 * np.arange(7)).round(2),
    }


exercise = Code(
    title="Maximum likelihood by grid search",
    slot="grid_search",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        `log_likelihood` is a function: `log_likelihood(x, theta)` returns $L$ for the sample `x`
        and *one* parameter value `theta`. Return the entry of the array `candidates` that has the
        largest $L$. There are no ties.
    """,
    skeleton="""
        L = ...  # a list, with the log-likelihood of each candidate
        best_index = ...  # the index of the largest entry of L
        return ...  # the candidate at that index
    """,
    solution=find_grid_mle,
    alternative=solve_by_sorting,
    inputs=generate_inputs,
    mistakes={
        "This candidate has the smallest L. Find the largest.": return_minimizer,
        "This is the index of the best candidate. Return the candidate itself.": return_index,
        "This is the maximum of L. Return the candidate at which it occurs.": return_maximum,
    },
    hints=[
        "`[f(value) for value in values]` calls `f` on each value, and collects the results.",
        "`np.argmax(L)` is the index of the largest entry. Use it to index `candidates`.",
    ],
    explanation="""
        The search uses nothing about the model except its log-likelihood. So the same function
        fits any model with one parameter, including those that have no closed-form MLE.
    """,
)
