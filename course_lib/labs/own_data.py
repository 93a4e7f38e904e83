"""The protocol of lab 08, in which all scaling and encoding is learned from training rows."""

import pandas as pd
from numpy.typing import ArrayLike

from ..core.alignment import align_rows
from ..core.learning_curves import evaluate_learners
from ..core.linear_learners import Learner, LogisticLearner, NaiveBayesLearner
from ..core.model_selection import hold_out
from ..core.polynomial_search import best_polynomial, polynomial_errors
from ..core.preprocessing import fit_table_encoder, range_scaling, standard_scaling
from ..core.validation import Array

__all__ = [
    "best_polynomial",
    "classifier_errors",
    "hold_out",
    "polynomial_errors",
    "range_scaling",
    "standard_scaling",
]

MAX_ENCODED_WIDTH = 300
MAX_ENCODED_CELL_COUNT = 30_000_000


def is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


@align_rows("table", "y")
def classifier_errors(
    table: pd.DataFrame,
    y: ArrayLike,
    sizes: ArrayLike,
    splits: int = 50,
    lam: float = 1.0,
    seed: int = 0,
) -> Array:
    """Compute the test error of naive Bayes and of logistic regression on each random split.

    Unlike learning_curves, this standardises the numeric columns for logistic regression, and
    ignores a category that a training set lacks.

    Parameters
    ----------
    table : DataFrame of shape (N, d)
        Any column that is not numeric is categorical.
    y : array of shape (N,)
        Labels of any type, with exactly two distinct values.
    sizes : sequence of int
        The training set sizes.
    splits : int
        The number of training sets of each size.
    lam : float
        The L2 penalty of logistic regression.
    seed : int

    Returns
    -------
    array of shape (2, len(sizes), splits)
        The error rates of naive Bayes, then of logistic regression, on the unused rows.
    """
    encoder = fit_table_encoder(table, [not is_numeric(column) for _, column in table.items()])
    max_width = min(MAX_ENCODED_WIDTH, MAX_ENCODED_CELL_COUNT // len(table))
    if encoder.encoded_width > max_width:
        raise ValueError(
            "After one-hot encoding there are "
            f"{encoder.encoded_width:,} "
            f"columns, and the limit for this many rows is {max_width}. Choose fewer features."
        )
    learners: list[Learner] = [
        NaiveBayesLearner(encoder, smooths_unseen_categories=False),
        LogisticLearner(lam, standardized_count=encoder.numeric_count),
    ]
    return evaluate_learners(learners, encoder.encode(table), y, sizes, splits, seed).test
