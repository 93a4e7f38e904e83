import numpy as np

from course_tools.exercise import Code, FunctionArgument

# Each has a negative bias, so that a dropped sign changes the result.
ESTIMATORS = ["lambda x: np.min(x)", "lambda x: np.median(x) / 2", "lambda x: np.sum(x) / 9"]


def evaluate_estimator(estimator, samples, truth):
    """Return the Monte Carlo estimates of the estimator's bias, variance and MSE."""
    estimates = np.array([estimator(x) for x in samples])
    bias = estimates.mean() - truth
    variance = estimates.var()
    mse = np.mean((estimates - truth) ** 2)
    return bias, variance, mse


def solve_from_errors(estimator, samples, truth):
    errors = np.apply_along_axis(estimator, 1, samples) - truth
    bias = errors.sum() / len(errors)
    mse = errors @ errors / len(errors)
    return [bias, mse - bias**2, mse]


def transform_solution(transform):
    def solution(estimator, samples, truth):
        return transform(*evaluate_estimator(estimator, samples, truth))

    return solution


def use_unbiased_variance(estimator, samples, truth):
    bias, variance, mse = evaluate_estimator(estimator, samples, truth)
    return bias, variance * len(samples) / (len(samples) - 1), mse


def generate_inputs(rng):
    truth = round(rng.uniform(8, 12), 1)
    return {
        "estimator": FunctionArgument(str(rng.choice(ESTIMATORS))),
        "samples": rng.normal(truth, 2, (rng.integers(3, 5), 5)).round(1),
        "truth": truth,
    }


exercise = Code(
    title="The whole method, Monte Carlo step 3",
    slot="monte_carlo",
    category="implementation",
    from_scratch=True,
    points=3,
    statement="""
        Combine the steps, and add the MSE. Each of the $M$ rows of `samples` is one sample, and
        `estimator(x)` estimates `truth` from one row. Return the bias, the variance (divide by
        $M$) and the MSE, in that order. You may call your functions from steps 1 and 2, or write
        their formulas again.
    """,
    skeleton="""
        estimates = ...  # an array, with one estimate for each row
        bias = ...
        variance = ...
        mse = ...
        return ...  # three numbers, separated by commas
    """,
    solution=evaluate_estimator,
    alternative=solve_from_errors,
    inputs=generate_inputs,
    mistakes={
        "The MSE adds the bias to the variance. Add the squared bias.": (
            transform_solution(lambda bias, variance, mse: (bias, variance, variance + bias))
        ),
        "The third number is the squared bias. Square each error before you average.": (
            transform_solution(lambda bias, variance, mse: (bias, variance, bias**2))
        ),
        "The bias has the wrong sign. It is the average minus truth, and may be negative.": (
            transform_solution(lambda bias, variance, mse: (-bias, variance, mse))
        ),
        "The variance is divided by M − 1. Divide by M.": use_unbiased_variance,
        "This applies the estimator to each column. Each sample is a row.": (
            lambda estimator, samples, truth: evaluate_estimator(estimator, samples.T, truth)
        ),
        "This always takes the mean. Call the function that is passed as estimator.": (
            lambda estimator, samples, truth: evaluate_estimator(np.mean, samples, truth)
        ),
    },
    hints=[
        "Step 1 gives the estimates, and step 2 gives their bias and variance.",
        "The MSE is the mean of `(estimates - truth) ** 2`. It equals `variance + bias ** 2`.",
    ],
    explanation="""
        This works for any estimator and any distribution that you can simulate, with no algebra.
        Lesson 5 does the same for a fitted curve, at each input.
    """,
)
