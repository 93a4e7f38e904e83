"""The library of the workbook, which the notebooks import as `cl`.

Invalid input raises ValueError. Valid input with no mathematical answer raises its subclass
NoAnswer. pandas objects are matched by their labels. Each module is imported on first use.
"""

lazy from .checks.homework import Homework
lazy from .core.decomposition import bias_variance, exact_bias_variance
lazy from .core.descent import gradient_descent, largest_stable_step
lazy from .core.discrete_nb import fit_bernoulli_nb, fit_categorical_nb
lazy from .core.discriminants import normal_classes
lazy from .core.distributions import normal_density, normal_log_density
lazy from .core.estimators import (
    best_divisor,
    coin_quality,
    correlated_mean_quality,
    expected_sd,
    interval_coverage,
    mean_quality,
    median_variance,
    sampling_distribution,
    simulated_quality,
    variance_cdf,
    variance_quality,
)
lazy from .core.gaussian_nb import fit_gaussian_nb
lazy from .core.gaussian_population import gaussian_world
lazy from .core.learning_curves import learning_curves
lazy from .core.likelihood import (
    bernoulli_log_likelihood,
    categorical_log_likelihood,
    fit_bernoulli,
    fit_categorical,
    fit_normal,
    normal_log_likelihood,
    normal_mean_map,
)
lazy from .core.logistic import fit_logistic, gradient_ascent, sigmoid
lazy from .core.metrics import (
    absolute_error,
    confusion_matrix,
    relative_squared_error,
    squared_error,
)
lazy from .core.model_selection import (
    cross_validate,
    cross_validation_error,
    held_out_error,
    leave_one_out_error,
)
lazy from .core.polynomial import fit_polynomial, leverages
lazy from .core.regression import fit_least_absolute, fit_linear
lazy from .core.sampling import normal_draws, uniform_draws
lazy from .core.separability import is_separable
lazy from .core.validation import NoAnswer
lazy from .datasets import dataset
lazy from .tables import load_table

__all__ = [
    "Homework",
    "NoAnswer",
    "absolute_error",
    "bernoulli_log_likelihood",
    "best_divisor",
    "bias_variance",
    "categorical_log_likelihood",
    "coin_quality",
    "confusion_matrix",
    "correlated_mean_quality",
    "cross_validate",
    "cross_validation_error",
    "dataset",
    "exact_bias_variance",
    "expected_sd",
    "fit_bernoulli",
    "fit_bernoulli_nb",
    "fit_categorical",
    "fit_categorical_nb",
    "fit_gaussian_nb",
    "fit_least_absolute",
    "fit_linear",
    "fit_logistic",
    "fit_normal",
    "fit_polynomial",
    "gaussian_world",
    "gradient_ascent",
    "gradient_descent",
    "held_out_error",
    "interval_coverage",
    "is_separable",
    "largest_stable_step",
    "learning_curves",
    "leave_one_out_error",
    "leverages",
    "load_table",
    "mean_quality",
    "median_variance",
    "normal_classes",
    "normal_density",
    "normal_draws",
    "normal_log_density",
    "normal_log_likelihood",
    "normal_mean_map",
    "relative_squared_error",
    "sampling_distribution",
    "sigmoid",
    "simulated_quality",
    "squared_error",
    "uniform_draws",
    "variance_cdf",
    "variance_quality",
]
