"""The protocol of Ng and Jordan's (2002) experiment: naive Bayes against logistic regression."""

import sys
from collections.abc import Sequence

import numpy as np
lazy import pandas as pd
lazy from tqdm import tqdm

from ..core.learning_curves import evaluate_learners
from ..core.linear_learners import Learner, LogisticLearner, NaiveBayesLearner
from ..core.logistic import Logistic
from ..core.separability import logistic_as_in_paper
from ..core.validation import Array, check_integer, check_positive
from ..datasets import dataset
from .ng_jordan_tables import SHIPPED_PANELS, Table, prepare_table

__all__ = ["logistic_as_in_paper", "run_panel", "shipped_table", "stored_curves"]

PENALTY_COLUMN_PREFIX = "logistic_lam_"
MIN_PROGRESS_BAR_WORK = 1000  # splits times columns


def create_naive_bayes(table: Table, is_textbook: bool = False) -> NaiveBayesLearner:
    """The paper states the textbook model, but its curves match the nearest-mean rule."""
    return NaiveBayesLearner(table.encoder, smooths_prior=True, uses_nearest_mean=not is_textbook)


def format_penalty_column(lam: float) -> str:
    return f"{PENALTY_COLUMN_PREFIX}{lam:g}"


def run_point(
    table: Table, m: int, splits: int, seed: int, lams: Sequence[float] = ()
) -> dict[str, str | float]:
    """Return one row of curves.csv. Its random draws depend on seed and m alone."""
    rng = np.random.default_rng([check_integer("seed", seed), m, 1])
    separable_batches = []

    def fit_as_in_paper(X: Array, y: Array) -> Logistic:
        models, is_separable = logistic_as_in_paper(X, y, rng)
        separable_batches.append(is_separable)
        return models

    learners: dict[str, Learner] = {
        "naive_bayes": create_naive_bayes(table),
        "logistic": fit_as_in_paper,
        "naive_bayes_textbook": create_naive_bayes(table, is_textbook=True),
        **{format_penalty_column(lam): LogisticLearner(lam) for lam in lams},
    }
    splits = check_integer("splits", splits, 2)
    rates = evaluate_learners(list(learners.values()), table.X, table.y, [m], splits, seed)
    errors = dict(zip(learners, rates.test[:, 0], strict=True))
    return {
        "experiment": table.name,
        "m": m,
        **{name: error.mean() for name, error in errors.items()},
        **{f"{name}_se": error.std(ddof=1) / np.sqrt(splits) for name, error in errors.items()},
        "separable": np.concatenate(separable_batches).mean(),
    }


def shipped_table(name: str) -> Table:
    """Load one of the paper's data sets, preprocessed as for its panel.

    Parameters
    ----------
    name : str
        For example "boston" or "voting_records".

    Returns
    -------
    Table
        .X of shape (N, d), scaled to [0, 1] or one-hot encoded, and .y with 0 and 1.
    """
    if name not in SHIPPED_PANELS:
        raise ValueError(f"no data set is named {name!r}: choose from {', '.join(SHIPPED_PANELS)}")
    return prepare_table(name, dataset(name))


def run_panel(
    name: str, splits: int = 20, seed: int = 0, lams: float | Sequence[float] = ()
) -> pd.DataFrame:
    """Compute the learning curves of one panel.

    Parameters
    ----------
    name : str
        For example "boston" or "voting_records".
    splits : int
        The number of training sets of each size, at least 2.
    seed : int
    lams : float or sequence of float
        Positive L2 penalties, each of which adds a regularised logistic regression.

    Returns
    -------
    pandas.DataFrame
        One row for each training set size, with the columns of stored_curves().
    """
    table = shipped_table(name)
    penalties = check_positive("lams", lams).ravel().tolist() if np.size(lams) else []
    is_quick = check_integer("splits", splits, 2) * table.X.shape[1] <= MIN_PROGRESS_BAR_WORK
    # JupyterLab shows stderr as an error, and keeps it after the bar is erased.
    sizes = tqdm(table.sizes, name, unit="size", disable=is_quick, leave=False, file=sys.stdout)
    return pd.DataFrame([run_point(table, m, splits, seed, penalties) for m in sizes])


def stored_curves() -> pd.DataFrame:
    """Load the result of `workbook ng-jordan` on the shipped tables, with 1,000 splits and seed 0.

    Returns
    -------
    pandas.DataFrame
        One row for each table and size: experiment, m, each classifier's mean test error and its
        standard error, and the proportion of separable training sets.
    """
    return dataset("ng_jordan_curves")
