import numpy as np

from course_tools.exercise import Code, FunctionArgument

FUNCTIONS = ["lambda x: np.sin(3 * x)", "lambda x: np.exp(2 * x)", "lambda x: 2 + x**3"]


def simulate_fits(f, x, noise, order, grid):
    """Return an array of shape (M, G), whose row m is the fit to training set m on the grid."""
    fits = []
    for m in range(len(x)):
        y = f(x[m]) + noise[m]
        w = np.polyfit(x[m], y, order)
        fits.append(np.polyval(w, grid))
    return np.array(fits)


def solve_with_pseudoinverse(f, x, noise, order, grid):
    powers = np.arange(order + 1)
    w = np.matvec(np.linalg.pinv(x[..., None] ** powers), f(x) + noise)
    return w @ (grid[:, None] ** powers).T


def omit_noise(f, x, noise, order, grid):
    return simulate_fits(f, x, 0 * noise, order, grid)


def reuse_first_inputs(f, x, noise, order, grid):
    return simulate_fits(f, np.broadcast_to(x[0], x.shape), noise, order, grid)


def predict_at_training_inputs(f, x, noise, order, grid):
    return [simulate_fits(f, x, noise, order, x[m])[m] for m in range(len(x))]


def reverse_weights(f, x, noise, order, grid):
    weights = [np.polyfit(x[m], f(x[m]) + noise[m], order) for m in range(len(x))]
    return [np.polyval(w[::-1], grid) for w in weights]


def generate_inputs(rng):
    return {
        "f": FunctionArgument(str(rng.choice(FUNCTIONS))),
        "x": np.array([rng.choice(np.arange(-10, 11) / 10, 5, replace=False) for _ in range(3)]),
        "noise": rng.normal(0, 0.3, (3, 5)).round(2),
        "order": rng.integers(1, 3),
        "grid": np.array([-0.9, -0.2, 0.3, 0.8]),
    }


exercise = Code(
    title="Simulation, step 1: fit many training sets",
    slot="simulate",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        `x` and `noise` have shape `(M, N)`, with one row for each training set. The targets of set
        `m` are the true function `f` at its inputs, plus its noise. Fit a polynomial of the given
        `order` to each set, and evaluate it at the $G$ inputs in `grid`.
    """,
    skeleton="""
        fits = []
        for m in range(len(x)):
            y = ...  # the targets of training set m
            w = ...
            fits.append(...)
        return np.array(fits)
    """,
    solution=simulate_fits,
    alternative=solve_with_pseudoinverse,
    inputs=generate_inputs,
    mistakes={
        "This fits f(x) without the noise. Add noise[m] to the targets.": omit_noise,
        "This uses x[0] for every set. Set m has its own inputs, x[m].": reuse_first_inputs,
        "This predicts at the training inputs. Evaluate every fit on the same grid.": (
            predict_at_training_inputs
        ),
        "The weights are reversed. np.polyfit and np.polyval put the highest power first.": (
            reverse_weights
        ),
        "This has shape (G, M). Return one row for each training set.": (
            lambda *arguments: simulate_fits(*arguments).T
        ),
    },
    hints=[
        "`x[m]` is the array of set `m`'s inputs, and `f(x[m])` applies `f` to each of them.",
        "Fit with `np.polyfit(x[m], y, order)`, and append `np.polyval(w, grid)`.",
    ],
    explanation="""
        Each pass of the loop repeats the whole experiment: new data, a new fit, new predictions.
        The sets have different inputs, so their fits can be compared only on a common grid.
    """,
)
