"""Each numeric argument of each public function is checked, under its own name."""

import inspect

import numpy as np
import pytest

import course_lib as cl

x, y, bits = [1, 2, 4, 7, 8], [2, 1, 5, 4, 9], [0, 1, 0, 1, 1]
VALID_CALLS = {
    cl.absolute_error: (y, x),
    cl.bernoulli_log_likelihood: (bits, 0.5),
    cl.best_divisor: (2,),
    cl.bias_variance: (x, [y, x], np.sin, x, [1]),
    cl.categorical_log_likelihood: ([1, 2], [0.5, 0.5]),
    cl.coin_quality: (1, 0.5),
    cl.correlated_mean_quality: (1, 0.5, 0.5),
    cl.cross_validation_error: (x, y, [1], 0, 2),
    cl.exact_bias_variance: (x, np.sin, 0.5, x, [1]),
    cl.expected_sd: (2, 0.5),
    cl.fit_bernoulli: (bits,),
    cl.fit_bernoulli_nb: (bits, bits),
    cl.fit_categorical: ([1, 2],),
    cl.fit_categorical_nb: (x, bits),
    cl.fit_gaussian_nb: (x, bits),
    cl.fit_least_absolute: (x, y),
    cl.fit_linear: (x, y),
    cl.fit_logistic: (x, bits),
    cl.fit_normal: (x,),
    cl.fit_polynomial: (x, y, 1),
    cl.gaussian_world: ([[0, 0], [1, 1]],),
    cl.gradient_ascent: (x, bits, 0.1, 2),
    cl.gradient_descent: (np.multiply, lambda x, w: x[:, None], x, y, [1], 0.001, 2),
    cl.held_out_error: (x, y, x, y, [1]),
    cl.interval_coverage: (2, 0.5),
    cl.is_separable: (x, bits),
    cl.learning_curves: (x, bits, [2], 1),
    cl.leave_one_out_error: (x, y, [1]),
    cl.leverages: (x, 1),
    cl.mean_quality: (1, 0.5),
    cl.median_variance: (1, [0, 1, 2], [0, 0.5, 1]),
    cl.normal_classes: ([0, 1], [1, 1], [0.5, 0.5]),
    cl.normal_density: (x, 0, 1),
    cl.normal_draws: (0, 3, 1),
    cl.normal_log_likelihood: (x, 0, 1),
    cl.normal_mean_map: (x, 1, 0, 1),
    cl.relative_squared_error: (y, x),
    cl.sampling_distribution: (np.mean, [x, y]),
    cl.sigmoid: (x,),
    cl.simulated_quality: ([1, 2], 0),
    cl.variance_cdf: (1, 2, 1, 1),
    cl.variance_quality: (1, 0.5, 1, 1),
    cl.largest_stable_step: (x,),
    cl.uniform_draws: (0, 3, 1),
}
PROBABILITY_PARAMETERS = {"p", "cdf", "rho", "prior", "priors"}
NONNEGATIVE_PARAMETERS = {
    "n",
    "sigma",
    "sds",
    "tau",
    "lam",
    "eta",
    "smoothing",
    "counts",
    "kurtosis",
}
NONNEGATIVE_PARAMETERS |= {"seed", "sets", "steps", "folds", "splits", "sizes", "order", "orders"}


@pytest.mark.parametrize("function", VALID_CALLS, ids=lambda function: function.__name__)
def test_nan_or_a_value_out_of_range_is_refused_by_name(function):
    call = inspect.signature(function).bind(*VALID_CALLS[function])
    call.apply_defaults()
    function(**call.arguments)
    for name, value in call.arguments.items():
        if np.asarray(value).dtype.kind in "if":
            for invalid in (
                [np.nan]
                + [-1] * (name in NONNEGATIVE_PARAMETERS)
                + [1.5] * (name in PROBABILITY_PARAMETERS)
            ):
                with pytest.raises(ValueError, match=rf"^\|?{name}\b"):
                    function(**call.arguments | {name: np.full(np.shape(value), invalid)})
