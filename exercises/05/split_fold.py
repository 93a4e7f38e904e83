import numpy as np

from course_tools.exercise import Code


def split_fold(x, y, fold, j):
    """Hold out fold j, and return x_train, y_train, x_val, y_val."""
    is_held_out = fold == j
    x_train, y_train = x[~is_held_out], y[~is_held_out]
    x_val, y_val = x[is_held_out], y[is_held_out]
    return x_train, y_train, x_val, y_val


def solve_with_indices(x, y, fold, j):
    indices = [t for t in range(len(x)) if fold[t] == j]
    return np.delete(x, indices), np.delete(y, indices), x.take(indices), y.take(indices)


def reorder_results(*indices):
    return lambda *arguments: [split_fold(*arguments)[index] for index in indices]


exercise = Code(
    title="Cross-validation, step 2: hold out one fold",
    slot="split",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        The arrays `x`, `y` and `fold` have one entry for each example. The examples whose `fold`
        equals `j` form the validation set, and all the others form the training set. Keep the
        examples of each set in their original order.
    """,
    skeleton="""
        is_held_out = ...  # True or False for each example
        x_train, y_train = ..., ...
        x_val, y_val = ..., ...
        return x_train, y_train, x_val, y_val
    """,
    solution=split_fold,
    alternative=solve_with_indices,
    inputs=lambda rng: {
        "x": rng.permutation(np.arange(7) / 2),
        "y": rng.normal(10, 3, 7).round(1),
        "fold": rng.permutation(7) % 3,
        "j": rng.integers(3),
    },
    mistakes={
        "The two sets are exchanged. Fold j is the validation set.": reorder_results(2, 3, 0, 1),
        "The order of the results must be x_train, y_train, x_val, y_val.": (
            reorder_results(0, 2, 1, 3)
        ),
        "The training set still contains fold j.": (
            lambda x, y, fold, j: (x, y, x[fold == j], y[fold == j])
        ),
    },
    hints=[
        "`fold == j` is an array of `True` and `False`. As an index, it selects the `True` "
        "entries.",
        "`~is_held_out` exchanges `True` and `False`. So does `fold != j`.",
    ],
    explanation="""
        One Boolean array indexes both `x` and `y`, so each input stays with its target. Its
        negation selects the rest, so no example is in both sets.
    """,
)
