import numpy as np

from course_tools.exercise import Code, FunctionArgument

ESTIMATORS = ["lambda x: np.median(x)", "lambda x: np.max(x)", "lambda x: np.var(x)"]


def apply_estimator(estimator, samples):
    """Return an array with the estimate from each row of samples."""
    estimates = []
    for x in samples:
        estimates.append(estimator(x))
    return np.array(estimates)


def generate_inputs(rng):
    return {
        "estimator": FunctionArgument(str(rng.choice(ESTIMATORS))),
        "samples": rng.normal(10, 2, (rng.integers(3, 5), 5)).round(1),
    }


exercise = Code(
    title="The estimates, Monte Carlo step 1",
    slot="estimates",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        `samples` has shape `(M, N)`, and each row is one sample. `estimator` is a function:
        `estimator(x)` takes one sample and returns one number. It has no `axis` argument. Return
        the $M$ estimates, in the order of the rows.
    """,
    skeleton="""
        estimates = []
        for x in samples:  # x is one row
            ...  # append the estimate from x
        return ...  # the estimates, as a numpy array
    """,
    solution=apply_estimator,
    alternative=lambda estimator, samples: np.apply_along_axis(estimator, 1, samples),
    inputs=generate_inputs,
    mistakes={
        "This applies the estimator to each column. Each sample is a row.": (
            lambda estimator, samples: apply_estimator(estimator, samples.T)
        ),
        "This applies the estimator to the whole array. Call it once for each row.": (
            lambda estimator, samples: estimator(samples)
        ),
        "This always takes the mean. Call the function that is passed as estimator.": (
            lambda estimator, samples: samples.mean(axis=1)
        ),
        "This has only the first estimate. Return after the loop, not inside it.": (
            lambda estimator, samples: apply_estimator(estimator, samples[:1])
        ),
    },
    hints=[
        "Call `estimator` like any other function: `estimator(x)` is one estimate.",
        "Use `estimates.append(...)` in the loop, and `np.array(estimates)` after it.",
    ],
    explanation="""
        The result is $M$ draws from the sampling distribution. As the estimator is an argument,
        the same loop works for a mean, a median, or a whole training algorithm.
    """,
)
