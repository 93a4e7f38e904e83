import numpy as np

import course_lib as cl
from course_tools.exercise import Code

CARS = cl.dataset("auto_mpg").dropna()[["horsepower", "mpg"]].to_numpy()
CANDIDATES = [[1, 2, 5], [1, 3, 6], [2, 3, 6], [0, 2, 5], [0, 3, 6]]


def select_order(x, y, fold, orders, x_new):
    """Return the order of least cross-validation error, and its predictions at x_new."""
    errors = []
    for order in orders:
        fold_errors = []
        for j in range(fold.max() + 1):
            w = np.polyfit(x[fold != j], y[fold != j], order)
            fold_errors.append(np.mean((y[fold == j] - np.polyval(w, x[fold == j])) ** 2))
        errors.append(np.mean(fold_errors))
    best_order = orders[np.argmin(errors)]
    return best_order, np.polyval(np.polyfit(x, y, best_order), x_new)


def compute_errors(x, y, fold, orders):
    """Return each order's held-out SSE, from one fit to all the examples and its hat matrix."""
    errors = np.zeros(len(orders))
    for index, order in enumerate(orders):
        Q = np.linalg.qr(np.vander(x, order + 1)).Q
        residuals = y - Q @ (Q.T @ y)
        for mask in fold == np.unique(fold)[:, None]:
            held_out = np.linalg.solve(np.eye(mask.sum()) - Q[mask] @ Q[mask].T, residuals[mask])
            errors[index] += held_out @ held_out
    return errors


def create_solution(choose):
    """choose(orders, errors) gives the order to refit and return."""

    def solution(x, y, fold, orders, x_new):
        order = choose(orders, compute_errors(x, y, fold, orders))
        return order, np.polynomial.Polynomial.fit(x, y, order)(x_new)

    return solution


def omit_refit(x, y, fold, orders, x_new):
    order, _ = select_order(x, y, fold, orders, x_new)
    is_fitted = fold != fold.max()
    return order, np.polyval(np.polyfit(x[is_fitted], y[is_fitted], order), x_new)


def return_weights(x, y, fold, orders, x_new):
    order, _ = select_order(x, y, fold, orders, x_new)
    return order, np.polyfit(x, y, order)


def generate_inputs(rng):
    """Sample cars on which one order is clearly best, and is not the highest."""
    while True:
        horsepower, y = rng.choice(CARS, 20, replace=False).T
        x = horsepower / 100
        fold = rng.permutation(len(x)) % 4
        orders = rng.choice(CANDIDATES)
        if len(set(x)) < 15:  # otherwise three folds might not determine order 6
            continue
        errors = compute_errors(x, y, fold, orders)
        least, second, _ = np.sort(errors)
        if second > 1.05 * least and orders[errors.argmin()] not in (0, orders[-1]):
            x_new = np.array([0.7, 0.9, 1.1, 1.3, 1.5])
            return {"x": x, "y": y, "fold": fold, "orders": orders, "x_new": x_new}


exercise = Code(
    title="Model selection on real data",
    slot="selection",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        Find the order in the array `orders` that has the least cross-validation error, using the
        given `fold` for every order. Refit that order to all of `x` and `y`. Return the order, and
        the array of that fit's predictions at `x_new`. You may call `kfold_error`.

        The check uses samples of real cars: `x` is horsepower divided by 100, and `y` is miles
        per gallon.
    """,
    skeleton="""
        errors = ...  # the cross-validation error of each order
        best_order = ...
        w = ...  # refit to all the examples
        return best_order, ...
    """,
    solution=select_order,
    alternative=create_solution(lambda orders, errors: orders[errors.argmin()]),
    inputs=generate_inputs,
    mistakes={
        "This always selects the highest order. Compare cross-validation errors, not training "
        "errors, and take the least.": create_solution(lambda orders, errors: orders.max()),
        "This uses an index into `orders` as the order. Look it up in `orders`.": create_solution(
            lambda orders, errors: errors.argmin()
        ),
        "These predictions are from the last fold's fit. Refit to all the examples.": omit_refit,
        "This returns the weights. Return the predictions at x_new.": return_weights,
    },
    hints=[
        "`[kfold_error(x, y, fold, order) for order in orders]` lists the errors.",
        "`np.argmin(errors)` is the index of the least error, not the order itself.",
    ],
    explanation="""
        With your `kfold_error`, one line replaces the two loops. The fits inside cross-validation
        serve only to compare the orders. The final model uses every example, because more data
        lowers its variance.
    """,
)
