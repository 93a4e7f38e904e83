import numpy as np

from course_tools.exercise import Code


def validation_error(x_train, y_train, x_val, y_val, order):
    """Fit a polynomial to the training set, and return its MSE on the validation set."""
    w = np.polyfit(x_train, y_train, order)
    h = np.polyval(w, x_val)
    return np.mean((y_val - h) ** 2)


def solve_by_normal_equations(x_train, y_train, x_val, y_val, order):
    D = np.vander(x_train, order + 1)
    residuals = y_val - np.vander(x_val, order + 1) @ np.linalg.solve(D.T @ D, D.T @ y_train)
    return residuals @ residuals / len(residuals)


def return_training_error(x_train, y_train, x_val, y_val, order):
    return validation_error(x_train, y_train, x_train, y_train, order)


def fit_validation_set(x_train, y_train, x_val, y_val, order):
    return validation_error(x_val, y_val, x_val, y_val, order)


def fit_both_sets(x_train, y_train, x_val, y_val, order):
    return validation_error(np.r_[x_train, x_val], np.r_[y_train, y_val], x_val, y_val, order)


def generate_inputs(rng):
    x = rng.permutation(np.arange(11) / 2)
    y = (1 + 3 * np.sin(x) + rng.normal(0, 1, len(x))).round(2)
    return {
        "x_train": x[:7],
        "y_train": y[:7],
        "x_val": x[7:],
        "y_val": y[7:],
        "order": rng.integers(1, 3),
    }


exercise = Code(
    title="Cross-validation, step 1: the validation error",
    slot="hold_out",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        Fit a polynomial of the given `order` to the arrays `x_train` and `y_train` by least
        squares. Return its mean squared error on `x_val` and `y_val`.
    """,
    skeleton="""
        w = ...
        h = ...  # the predictions for the validation set
        return ...
    """,
    solution=validation_error,
    alternative=solve_by_normal_equations,
    inputs=generate_inputs,
    mistakes={
        "This is the training error. Predict x_val, and compare with y_val.": return_training_error,
        "This fits the validation set. Fit only the training set.": fit_validation_set,
        "This fits both sets, so the validation examples are not held out.": fit_both_sets,
        "This is the sum of the squared errors. Return their mean.": (
            lambda *arguments: validation_error(*arguments) * len(arguments[2])
        ),
        "This is the root of the mean squared error. Do not take the root.": (
            lambda *arguments: np.sqrt(validation_error(*arguments))
        ),
    },
    hints=[
        "`np.polyfit` needs only the training set, and `np.polyval` only the validation inputs.",
        "The residuals are `y_val - h`. Square them, and take the mean.",
    ],
    explanation="""
        The weights never depend on the validation set. So each squared residual there is a sample
        of the fit's error on a new example, and their mean estimates the generalisation error.
    """,
)
