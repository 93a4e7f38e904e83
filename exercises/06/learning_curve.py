import numpy as np

from course_tools.exercise import Code, FunctionArgument

# Two least-squares classifiers, which also have an answer when a training set has one class.
LEARNERS = [
    "lambda X, y: np.linalg.lstsq(np.c_[np.ones(len(y)), X], y - 0.45)[0]",
    "lambda X, y: np.linalg.lstsq(np.c_[np.ones(len(y)), X], y - 0.57)[0]",
]
EXAMPLE_COUNT = 12


def learning_curve(fit, X, y, sizes, permutations):
    """Return the mean test error rate for each training set size."""
    mean_errors = []
    for N in sizes:
        errors = []
        for rows in permutations:
            train, test = rows[:N], rows[N:]
            w = fit(X[train], y[train])
            predictions = w[0] + X[test] @ w[1:] > 0
            errors.append(np.mean(predictions != y[test]))
        mean_errors.append(np.mean(errors))
    return mean_errors


def solve_by_counting(fit, X, y, sizes, permutations):
    D = np.c_[np.ones(len(y)), X]
    counts = np.zeros(len(sizes))
    for rows in permutations:
        W = np.array([fit(X[rows[:N]], y[rows[:N]]) for N in sizes])
        is_wrong = (W @ D.T > 0) != y
        counts += np.sum(is_wrong & (np.argsort(rows) >= sizes[:, None]), axis=1)
    return counts / len(permutations) / (len(y) - sizes)


def create_mistake(split=lambda rows, N: (rows[:N], rows[N:]), threshold=0, intercept_factor=1):
    def solution(fit, X, y, sizes, permutations):
        def compute_error_rate(train, test):
            w = fit(X[train], y[train])
            return np.mean((intercept_factor * w[0] + X[test] @ w[1:] > threshold) != y[test])

        return [
            np.mean([compute_error_rate(*split(rows, N)) for rows in permutations]) for N in sizes
        ]

    return solution


def generate_inputs(rng):
    y = rng.permutation(np.arange(EXAMPLE_COUNT) % 2)
    X = rng.normal(2, 1, (EXAMPLE_COUNT, 1)) + 1.5 * y[:, None]
    return {
        "fit": FunctionArgument(str(rng.choice(LEARNERS))),
        "X": X.round(3),
        "y": y,
        "sizes": np.array([rng.integers(3, 5), rng.integers(7, 10)]),
        "permutations": np.array([rng.permutation(EXAMPLE_COUNT) for _ in range(3)]),
    }


exercise = Code(
    title="A learning curve",
    slot="learning_curve",
    category="implementation",
    from_scratch=True,
    points=3,
    statement=r"""
        `fit` is a learner: `fit(X, y)` returns an array of weights with $w_0$ first, as
        `gnb2_weights` does. The weights predict class 1 where $w_0 + w \cdot x > 0$.

        Each row of `permutations` lists all the row indices of `X` in a random order. For each $N$
        in `sizes` and each permutation, train on the first $N$ indices and test on all the others.
        Return the mean test error rate for each $N$, as a number from 0 to 1.
    """,
    skeleton="""
        mean_errors = []
        for N in sizes:
            errors = []
            for rows in permutations:
                train, test = ..., ...  # arrays of row indices
                w = ...
                predictions = ...
                errors.append(...)
            # Append the mean of errors to mean_errors.
        return ...
    """,
    solution=learning_curve,
    alternative=solve_by_counting,
    inputs=generate_inputs,
    mistakes={
        "This is the training error. Test on rows[N:].": (
            create_mistake(lambda rows, N: (rows[:N], rows[:N]))
        ),
        "This tests on all the rows, including those used for training.": (
            create_mistake(lambda rows, N: (rows[:N], rows))
        ),
        "This trains on all the rows, including those used for testing.": (
            create_mistake(lambda rows, N: (rows, rows[N:]))
        ),
        "This is the accuracy. The error rate counts predictions that differ from y.": (
            lambda *arguments: 1 - np.array(learning_curve(*arguments))
        ),
        "This compares the log-odds with 0.5. A probability of 0.5 has log-odds 0.": (
            create_mistake(threshold=0.5)
        ),
        "Every prediction counts as wrong. Convert the log-odds to labels with `> 0` first.": (
            lambda fit, X, y, sizes, permutations: np.ones(len(sizes))
        ),
        "The predictions leave out the intercept w[0].": create_mistake(intercept_factor=0),
        "This uses only the last permutation. Average over all of them.": (
            lambda fit, X, y, sizes, rows: learning_curve(fit, X, y, sizes, rows[-1:])
        ),
    },
    hints=[
        "`rows[:N]` has the training indices. `X[train]` and `y[train]` select those examples.",
        "The log-odds are `w[0] + X[test] @ w[1:]`. The mean of a Boolean array is a proportion.",
    ],
    explanation="""
        Passing the permutations in lets two learners use exactly the same training sets, which
        makes their comparison more precise. The error on one training set varies greatly, so a
        smooth curve needs many permutations.
    """,
)
