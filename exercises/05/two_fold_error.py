import numpy as np

from course_tools.exercise import Number


def describe(first, second):
    """Return the fields for two folds of two targets each."""
    squares = np.array([first - second.mean(), second - first.mean()]) ** 2
    errors = squares.mean(axis=1)
    within_fold_variance = (first.var() + second.var()) / 2
    return {
        "statement": f"""
            Fold 0 has the targets {first[0]} and {first[1]}, and fold 1 has {second[0]} and
            {second[1]}. The model predicts the mean of its training targets. What is the
            cross-validation error?
        """,
        "answer": errors.mean(),
        "alternative": within_fold_variance + (first.mean() - second.mean()) ** 2,
        "mistakes": {
            "This is the training error of one fit to all four targets.": np.var([first, second]),
            "This predicts each fold by its own mean. Use the other fold's.": within_fold_variance,
            "This is the sum of the two folds' errors. Take their mean.": errors.sum(),
        },
        "hints": [
            f"Fold 0 is predicted by the mean of fold 1, which is {second.mean():g}.",
            f"Fold 0's error is {errors[0]:g}.",
        ],
        "explanation": f"""
            Predicting {second.mean():g} for fold 0 gives
            $({squares[0, 0]:g} + {squares[0, 1]:g})/2 = {errors[0]:g}$. Predicting {first.mean():g}
            for fold 1 gives $({squares[1, 0]:g} + {squares[1, 1]:g})/2 = {errors[1]:g}$. The mean
            of the two is {errors.mean():g}.
        """,
    }


def draw_variant(rng):
    """The folds have different variances, so that the hint's error differs from the answer."""
    means = rng.choice(range(5, 12), size=2, replace=False)
    sds = rng.choice([1, 2, 3, 4], size=2, replace=False)
    first, second = np.column_stack([means - sds, means + sds])
    return describe(first, second)


exercise = Number(
    title="Cross-validation with two folds",
    slot="folds",
    category="warm-up",
    points=1,
    **describe(first=np.array([1, 3]), second=np.array([4, 8])),
    variants=draw_variant,
)
