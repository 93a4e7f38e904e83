import numpy as np

from course_tools.exercise import Code


def kfold_error(x, y, fold, order):
    """Return the mean of the K validation errors of a polynomial of this order."""
    errors = []
    for j in range(fold.max() + 1):
        w = np.polyfit(x[fold != j], y[fold != j], order)
        residuals = y[fold == j] - np.polyval(w, x[fold == j])
        errors.append(np.mean(residuals**2))
    return np.mean(errors)


def solve_by_pooling(x, y, fold, order):
    """With folds of equal size, this is the mean over examples of the held-out squared error."""
    D = np.vander(x, order + 1)
    h = [D[t] @ np.linalg.lstsq(D[fold != j], y[fold != j])[0] for t, j in enumerate(fold)]
    return np.mean((y - h) ** 2)


def create_solution(combine=np.mean, select_masks=lambda mask: (~mask, mask)):
    """select_masks maps a fold's mask to the masks of the fitted and the scored examples."""

    def solution(x, y, fold, order):
        errors = []
        for j in np.unique(fold):
            fitted, scored = select_masks(fold == j)
            h = np.polyval(np.polyfit(x[fitted], y[fitted], order), x[scored])
            errors.append(np.mean((y[scored] - h) ** 2))
        return combine(errors)

    return solution


def generate_inputs(rng):
    x = np.arange(12) / 2
    return {
        "x": x,
        "y": (1 + 3 * np.sin(x) + rng.normal(0, 1, len(x))).round(2),
        "fold": rng.permutation(len(x)) % rng.integers(3, 5),
        "order": rng.integers(1, 3),
    }


exercise = Code(
    title="Cross-validation, step 3: average over the folds",
    slot="kfold",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        `fold` gives each example a fold from 0 to $K - 1$. Return the cross-validation error of a
        polynomial of the given `order`. You may call `split_fold` and `validation_error` from the
        earlier steps, or write their lines again.
    """,
    skeleton="""
        errors = []
        for j in range(fold.max() + 1):
            # Hold out fold j, and fit the other folds.
            errors.append(...)
        return ...
    """,
    solution=kfold_error,
    alternative=solve_by_pooling,
    inputs=generate_inputs,
    mistakes={
        "This is the training error: every fit uses all the examples.": create_solution(
            select_masks=lambda mask: (mask | True, mask)
        ),
        "This fits fold j and scores the others. Exchange the two sets.": create_solution(
            select_masks=lambda mask: (mask, ~mask)
        ),
        "This scores each fit on its training folds. Score it on fold j.": create_solution(
            select_masks=lambda mask: (~mask, ~mask)
        ),
        "This is the sum of the folds' errors. Return their mean.": create_solution(np.sum),
        "This uses only fold 0. Is `return` inside the loop?": create_solution(
            lambda errors: errors[0]
        ),
        "This uses only the last fold. Append each fold's error inside the loop.": create_solution(
            lambda errors: errors[-1]
        ),
        "This omits the last fold. There are fold.max() + 1 folds.": create_solution(
            lambda errors: np.mean(errors[:-1])
        ),
    },
    hints=[
        "Inside the loop, start with `x_train, y_train, x_val, y_val = split_fold(x, y, fold, j)`.",
        "Append the validation error of those four arrays. After the loop, return the mean.",
    ],
    explanation="""
        Every example is predicted once, by a fit that did not use it. For another model or another
        loss function, only the lines inside the loop change.
    """,
)
