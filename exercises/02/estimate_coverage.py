import numpy as np

from course_tools.exercise import Code, FunctionArgument

INTERVALS = ["lambda x: (np.min(x), np.max(x))", "lambda x: (np.mean(x) - 2, np.mean(x) + 2)"]


def estimate_coverage(interval, samples, truth):
    """Return the proportion of the samples whose interval contains truth."""
    count = 0
    for x in samples:
        low, high = interval(x)
        if low <= truth <= high:
            count += 1
    return count / len(samples)


def solve_from_signs(interval, samples, truth):
    """An interval excludes truth when both limits are on the same side of it."""
    offsets = np.apply_along_axis(interval, 1, samples) - truth
    return 1 - np.mean(offsets.prod(axis=1) > 0)


def transform_solution(transform):
    def solution(interval, samples, truth):
        return transform(estimate_coverage(interval, samples, truth), len(samples))

    return solution


def use_limits(transform):
    def solution(interval, samples, truth):
        return estimate_coverage(lambda x: transform(*interval(x)), samples, truth)

    return solution


def divide_by_size(interval, samples, truth):
    return estimate_coverage(interval, samples, truth) * len(samples) / samples.size


def generate_inputs(rng):
    # Two intervals lie above truth, one lies below, and the others contain it.
    truth = round(rng.uniform(9, 14), 1)
    offsets = rng.permutation([5, 5, -5, *np.zeros(rng.choice([1, 2, 4, 5, 6, 7, 8]))])
    noise = rng.uniform(0.3, 1.8, (len(offsets), 3)) * [1, -1, 1]
    return {
        "interval": FunctionArgument(str(rng.choice(INTERVALS))),
        "samples": (truth + offsets[:, None] + rng.permuted(noise, axis=1)).round(1),
        "truth": truth,
    }


exercise = Code(
    title="The coverage of any interval",
    slot="coverage",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        Each row of `samples` is one simulated sample. The function `interval(x)` takes one row,
        and returns a lower and an upper limit. Return the proportion of the rows, from 0 to 1,
        whose interval contains `truth`. An interval includes its limits.
    """,
    skeleton="""
        count = 0
        for x in samples:
            ...  # get the two limits, and add 1 to count if truth is between them
        return ...
    """,
    solution=estimate_coverage,
    alternative=solve_from_signs,
    inputs=generate_inputs,
    mistakes={
        "This is the number of intervals that contain truth. Divide it by the number of rows.": (
            transform_solution(lambda coverage, row_count: coverage * row_count)
        ),
        "This divides by the number of entries. len(samples) is the number of rows.": (
            divide_by_size
        ),
        "This is a percentage. Return a proportion, from 0 to 1.": (
            transform_solution(lambda coverage, row_count: 100 * coverage)
        ),
        "This counts the intervals that do not contain truth.": (
            transform_solution(lambda coverage, row_count: 1 - coverage)
        ),
        "This counts every interval. Both limits must be satisfied, so use `and`, not `or`.": (
            use_limits(lambda low, high: (-np.inf, np.inf))
        ),
        "This tests only the lower limit. Test both.": use_limits(lambda low, high: (low, np.inf)),
        "This tests only the upper limit. Test both.": (
            use_limits(lambda low, high: (-np.inf, high))
        ),
    },
    hints=[
        "`low, high = interval(x)` gives the two limits.",
        "Python can test `low <= truth <= high`. After the loop, divide by `len(samples)`.",
    ],
    explanation="""
        Coverage is the expectation of a variable that is 1 if the interval contains the true
        value, and 0 otherwise. So its Monte Carlo estimate is an average, like that of the MSE.
    """,
)
