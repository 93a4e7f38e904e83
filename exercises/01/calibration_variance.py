import numpy as np

from course_tools.exercise import Code


def calibration_variance(readings, true_weights):
    """The MLE of the variance of the scale's noise."""
    return np.mean((readings - true_weights) ** 2)


def solve_from_moments(readings, true_weights):
    errors = readings - true_weights
    return errors.var() + errors.mean() ** 2


def return_sd(readings, true_weights):
    return np.sqrt(calibration_variance(readings, true_weights))


def omit_division(readings, true_weights):
    return np.sum((readings - true_weights) ** 2)


def divide_by_n_minus_one(readings, true_weights):
    return omit_division(readings, true_weights) / (len(readings) - 1)


def subtract_sample_mean(readings, true_weights):
    return np.var(readings - true_weights)


def use_raw_readings(readings, true_weights):
    return np.var(readings)


def generate_inputs(rng):
    true_weights = 10.0 * rng.integers(2, 20, rng.integers(5, 8))
    readings = (true_weights + rng.normal(1, 3, len(true_weights))).round(1)
    return {"readings": readings, "true_weights": true_weights}


exercise = Code(
    title="How noisy is the scale?",
    slot="normal_mle",
    section="1.6",
    points=2,
    statement=r"""
        You test a scale on objects whose weights are known exactly. The model is that `readings[t]`
        is Gaussian, with mean `true_weights[t]` and a variance $\sigma^2$ that is the same for all.
        Both are arrays, and the measurements are independent. Return the MLE of $\sigma^2$.
    """,
    solution=calibration_variance,
    alternative=solve_from_moments,
    inputs=generate_inputs,
    mistakes={
        "This is the standard deviation σ. The question asks for the variance σ².": return_sd,
        "This is the sum of the squared errors. The MLE is their mean.": omit_division,
        "This divides by N − 1. Setting the derivative to zero gives the divisor N.": (
            divide_by_n_minus_one
        ),
        "This centres the errors on their own mean, but the model says that their mean is 0.": (
            subtract_sample_mean
        ),
        "This is the variance of the measurements, which is mostly due to the different objects.": (
            use_raw_readings
        ),
    },
    hints=[
        r"Write $L$ with a known mean $\mu_t$ for each measurement. Only $\sigma$ is unknown.",
        r"Differentiate with respect to $\sigma$, as in section 1.6. What replaces $m$?",
    ],
    explanation=r"""
        The derivative is $-N/\sigma + \sum_t (x_t - \mu_t)^2/\sigma^3$, which is zero when
        $\sigma^2$ is the mean of $(x_t - \mu_t)^2$. No mean is estimated, so none is subtracted
        from the errors. Lesson 4 estimates the noise variance of a regression in the same way.
    """,
)
