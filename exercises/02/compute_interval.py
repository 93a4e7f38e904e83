import numpy as np

from course_tools.exercise import Code


def compute_interval(x, z):
    """Return the lower and upper limits of the confidence interval for the mean."""
    m = np.mean(x)
    S = np.std(x, ddof=1)
    standard_error = S / np.sqrt(len(x))
    return m - z * standard_error, m + z * standard_error


def solve_by_jackknife(x, z):
    """For a mean, the jackknife standard error equals S / sqrt(N)."""
    leave_one_out_means = (x.sum() - x) / (len(x) - 1)
    standard_error = np.sqrt((len(x) - 1) * leave_one_out_means.var())
    return x.mean() + z * standard_error * np.array([-1, 1])


def use_half_width(compute_half_width):
    return lambda x, z: x.mean() + compute_half_width(x, z) * np.array([-1, 1])


def generate_inputs(rng):
    return {
        "x": rng.normal(20, 4, rng.integers(5, 9)).round(1),
        "z": rng.choice([1.64, 2.26, 2.58]),
    }


exercise = Code(
    title="A confidence interval for the mean",
    slot="interval",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        `x` is an array of $N$ observations, and `z` is the critical value. Return the lower limit
        and the upper limit of the interval, in that order. Use Bessel's correction.
    """,
    skeleton="""
        m = ...
        S = ...  # the standard deviation, with the divisor N - 1
        standard_error = ...
        return ...  # two numbers, separated by a comma
    """,
    solution=compute_interval,
    alternative=solve_by_jackknife,
    inputs=generate_inputs,
    mistakes={
        "This uses s, with the divisor N. For Bessel's correction, pass ddof=1 to np.std.": (
            use_half_width(lambda x, z: z * x.std() / np.sqrt(len(x)))
        ),
        "This uses S. The interval needs the standard error, S/√N.": (
            use_half_width(lambda x, z: z * x.std(ddof=1))
        ),
        "This divides S by N. Divide it by √N.": (
            use_half_width(lambda x, z: z * x.std(ddof=1) / len(x))
        ),
        "This uses the variance S² in place of the standard deviation S.": (
            use_half_width(lambda x, z: z * x.var(ddof=1) / np.sqrt(len(x)))
        ),
        "This always uses 1.96. Use the argument z.": lambda x, z: compute_interval(x, 1.96),
        "The limits are in the wrong order. Return the lower one first.": (
            lambda x, z: compute_interval(x, -z)
        ),
    },
    hints=[
        "`np.std(x, ddof=1)` is $S$, and `len(x)` is $N$.",
        r"The standard error is $S/\sqrt N$. Each limit is $z$ standard errors from $m$.",
    ],
    explanation="""
        The same interval applies to any average of many iid values, such as the error rate of a
        classifier on a large test set.
    """,
)
