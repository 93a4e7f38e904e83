import numpy as np

from course_tools.exercise import Code


def extreme_biases(samples, truth):
    """Return the bias of the smallest observation, and the bias of the largest."""
    return samples.min(axis=1).mean() - truth, samples.max(axis=1).mean() - truth


def solve_by_sorting(samples, truth):
    errors = np.sort(samples - truth).mean(axis=0)
    return [errors[0], errors[-1]]


def reverse_sign(samples, truth):
    return np.negative(extreme_biases(samples, truth))


def use_absolute_bias(samples, truth):
    return np.abs(extreme_biases(samples, truth))


def square_bias(samples, truth):
    return np.square(extreme_biases(samples, truth))


def use_wrong_axis(samples, truth):
    return extreme_biases(samples.T, truth)


def pool_all_samples(samples, truth):
    return samples.min() - truth, samples.max() - truth


def generate_inputs(rng):
    truth = round(rng.uniform(5, 9), 1)
    return {"samples": rng.normal(truth + 0.3, 2, (3, 5)).round(1), "truth": truth}


exercise = Code(
    title="The bias of the minimum and the maximum",
    slot="quality",
    section="2.6",
    points=1,
    statement="""
        One estimator of `truth` is the minimum of a sample, and another is the maximum. Each row of
        the array `samples` is one simulated sample. Estimate the bias of each estimator, and return
        the two numbers, that of the minimum first.
    """,
    solution=extreme_biases,
    alternative=solve_by_sorting,
    inputs=generate_inputs,
    mistakes={
        "The sign is reversed. Bias is the average estimate minus the truth.": reverse_sign,
        "This takes an absolute value. A bias keeps its sign: too low is negative.": (
            use_absolute_bias
        ),
        "This is the squared bias. Do not square it.": square_bias,
        "This uses the columns, but each sample is a row. Use axis=1.": use_wrong_axis,
        "This takes the extremes of the whole array. Take one from each row, then average.": (
            pool_all_samples
        ),
    },
    hints=[
        "Each sample gives one estimate. How many maxima are there in all?",
        "Like `mean`, the methods `min` and `max` take an `axis`. Then use the definition of bias.",
    ],
    explanation="""
        Apply each estimator to every row, average the estimates, and subtract the true value. Even
        when each observation is unbiased, the maximum is too high on average, because it selects
        the largest noise. The best score among many models is optimistic for the same reason.
    """,
)
