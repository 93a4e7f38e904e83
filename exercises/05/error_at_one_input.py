import numpy as np

from course_tools.exercise import Number


def describe(truth, sigma, bias, sd):
    """Return the fields for two equally likely predictions with this bias and sd."""
    mean = truth + bias
    predictions = np.array([mean - sd, mean + sd])
    answer = sigma**2 + bias**2 + sd**2
    return {
        "statement": rf"""
            At one input, $f(x) = {truth}$ and the noise has $\sigma = {sigma}$. A learner predicts
            {predictions[0]} for half of all training sets, and {predictions[1]} for the other half.
            What is its expected squared error on a new $y$?
        """,
        "answer": answer,
        "alternative": np.mean((truth + sigma * np.array([[-1], [1]]) - predictions) ** 2),
        "mistakes": {
            "This leaves out the irreducible error σ².": bias**2 + sd**2,
            "This leaves out the variance of the predictions.": sigma**2 + bias**2,
            "This adds σ. The irreducible error is σ².": sigma + bias**2 + sd**2,
            "This does not square the bias.": sigma**2 + abs(bias) + sd**2,
        },
        "hints": [
            f"The mean prediction is {mean}.",
            "Add σ², bias² and the variance of the predictions.",
        ],
        "explanation": f"""
            The noise gives ${sigma}^2$, bias² is $({mean} - {truth})^2$, and each prediction is
            {sd} from the mean prediction. The total is
            ${sigma**2} + {bias**2} + {sd**2} = {answer}$.
        """,
    }


exercise = Number(
    title="The expected error at one input",
    slot="three_parts",
    category="warm-up",
    points=1,
    **describe(truth=8, sigma=4, bias=-3, sd=2),
    variants=lambda rng: describe(
        truth=rng.integers(10, 16),
        sigma=rng.integers(2, 7),
        bias=rng.choice([-5, -4, -3, -2, 2, 3, 4, 5]),
        sd=rng.integers(1, 5),
    ),
)
