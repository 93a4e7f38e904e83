import numpy as np

import course_lib as cl
from course_tools.exercise import Code


def honest_error(x, y, part, orders):
    """Choose an order, refit it, and return the mean squared error to report."""

    def error(order, fitted, scored):
        h = cl.fit_polynomial(x[fitted], y[fitted], order).predict(x[scored])
        return np.mean((y[scored] - h) ** 2)

    best = min(orders, key=lambda order: error(order, part == 0, part == 1))
    return error(best, part != 2, part == 2)


def compute_errors(x, y, part, orders, fitted, scored):
    """The error of every order, fitted to some parts and scored on others."""
    fit, score = np.isin(part, fitted), np.isin(part, scored)
    weights = [np.polyfit(x[fit], y[fit], k) for k in orders]
    return np.array([np.mean((np.polyval(w, x[score]) - y[score]) ** 2) for w in weights])


def create_solution(choose, report):
    """A solution that picks the order by one pair (fitted, scored), and reports another."""

    def solution(x, y, part, orders):
        return compute_errors(x, y, part, orders, *report)[
            compute_errors(x, y, part, orders, *choose).argmin()
        ]

    return solution


TRAINING, VALIDATION, TEST = (0, 0), (0, 1), ([0, 1], 2)


def use_index_as_order(x, y, part, orders):
    return compute_errors(
        x, y, part, [compute_errors(x, y, part, orders, *VALIDATION).argmin()], *TEST
    )[0]


def generate_inputs(rng):
    """A sample with one clearly best order on validation, which no wrong criterion selects."""
    x = np.arange(-7, 8) / 2
    while True:
        y = (1 + 0.8 * x - rng.uniform(0, 0.4) * x**2 + rng.normal(0, 1.5, len(x))).round(1)
        part = rng.permutation(np.repeat([0, 1, 2], [7, 5, 3]))
        orders = np.array([1, 2, rng.integers(3, 5)])
        validation = compute_errors(x, y, part, orders, *VALIDATION)
        least, second = np.sort(validation)[:2]
        wrong_indices = len(orders) - 1, compute_errors(x, y, part, orders, *TEST).argmin()
        if second > 1.05 * least and validation.argmin() not in wrong_indices:
            return {"x": x, "y": y, "part": part, "orders": orders}


exercise = Code(
    title="Training, validation and test sets",
    slot="validation",
    section="5.7",
    points=3,
    statement="""
        The array `part` marks each point of the arrays `x` and `y` as training (0), validation (1)
        or test (2). Use validation error to choose one of the polynomial orders in the array
        `orders`. Then refit that order to as many points as you can while the test stays valid,
        and return the mean squared error that you should report for this final fit. You may use
        `cl.fit_polynomial`.
    """,
    solution=honest_error,
    alternative=create_solution(VALIDATION, TEST),
    inputs=generate_inputs,
    mistakes={
        "This chooses the order by training error, which favours the highest.": create_solution(
            TRAINING, TEST
        ),
        "This chooses the order on the test points, so their error is optimistic.": create_solution(
            TEST, TEST
        ),
        "This is the selected order's validation error, which is optimistic.": create_solution(
            VALIDATION, VALIDATION
        ),
        "This never refits. Once the order is chosen, the validation points can join the fit.": (
            create_solution(VALIDATION, (0, 2))
        ),
        "This uses an index into `orders` as the order.": use_index_as_order,
        "This refits to the test points too, so they are no longer new.": create_solution(
            VALIDATION, ([0, 1, 2], 2)
        ),
    },
    hints=[
        "`x[part == 0]` picks the training inputs. Write a helper that fits some points and "
        "scores others.",
        "One part is used only in the last line. Which parts can the final fit use?",
    ],
    explanation="""
        The training points fit each order, and the validation points pick one. After that, both can
        go into the final fit, since more data lowers its variance. The test points took no part in
        the fit or in the choice, so only their error is a fair estimate for new data.
    """,
)
