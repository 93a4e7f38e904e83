import numpy as np

from course_tools.exercise import Number


def describe(theta, bias, sd):
    """Return the fields for a negative bias, which differs from its absolute value."""
    mean = theta + bias
    answer = sd**2 + bias**2
    return {
        "statement": rf"""
            An estimator of $\theta = {theta}$ has the expectation {mean} and the standard deviation
            {sd}. What is its mean squared error?
        """,
        "answer": answer,
        # These two equally likely values have that expectation and standard deviation.
        "alternative": np.mean((np.array([mean - sd, mean + sd]) - theta) ** 2),
        "mistakes": {
            "This adds the standard deviation. The variance is its square.": sd + bias**2,
            "This adds the bias. Add its square.": sd**2 + bias,
            "This adds the absolute value of the bias. Add its square.": sd**2 + abs(bias),
            "This is only the squared bias. Add the variance.": bias**2,
            "This is only the variance. Add the squared bias.": sd**2,
        },
        "explanation": f"""
            The bias is ${mean} - {theta} = {bias}$ and the variance is {sd**2}, so the MSE is
            ${sd**2} + {bias**2} = {answer}$.
        """,
    }


exercise = Number(
    title="The MSE of an estimator",
    slot="mse",
    category="warm-up",
    points=1,
    hints=["Find the bias and the variance first.", "The MSE is the variance plus the bias²."],
    **describe(theta=10, bias=-3, sd=2),
    variants=lambda rng: describe(
        theta=rng.choice([10, 12, 15, 20]), bias=-rng.integers(2, 9), sd=rng.integers(2, 8)
    ),
)
