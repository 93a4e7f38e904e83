"""The 15 panels of Ng and Jordan's Figure 1, and the preprocessing of a table for one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np
lazy import pandas as pd

from ..core.preprocessing import TableEncoder, fit_table_encoder, scale_to_unit_interval
from ..core.validation import Array


class FeatureKind(StrEnum):
    CONTINUOUS = auto()
    DISCRETE = auto()


class PaperPanel(NamedTuple):
    kind: FeatureKind
    sizes: range


# In the paper's order.
PANELS = {
    "pima": PaperPanel(FeatureKind.CONTINUOUS, range(2, 60, 3)),
    "adult_continuous": PaperPanel(FeatureKind.CONTINUOUS, range(2, 31)),
    "boston": PaperPanel(FeatureKind.CONTINUOUS, range(2, 60, 3)),
    "optdigits_0_1": PaperPanel(FeatureKind.CONTINUOUS, range(2, 155, 8)),
    "optdigits_2_3": PaperPanel(FeatureKind.CONTINUOUS, range(2, 155, 8)),
    "ionosphere": PaperPanel(FeatureKind.CONTINUOUS, range(2, 98, 5)),
    "liver_disorders": PaperPanel(FeatureKind.CONTINUOUS, range(2, 60, 3)),
    "sonar": PaperPanel(FeatureKind.CONTINUOUS, range(2, 103, 5)),
    "adult_discrete": PaperPanel(FeatureKind.DISCRETE, range(2, 383, 20)),
    "promoters": PaperPanel(FeatureKind.DISCRETE, range(2, 98, 5)),
    "lymphography": PaperPanel(FeatureKind.DISCRETE, range(2, 136, 7)),
    "breast_cancer": PaperPanel(FeatureKind.DISCRETE, range(2, 269, 14)),
    "lenses": PaperPanel(FeatureKind.DISCRETE, range(2, 24)),
    "sick": PaperPanel(FeatureKind.DISCRETE, range(2, 117, 6)),
    "voting_records": PaperPanel(FeatureKind.DISCRETE, range(2, 71, 2)),
}
SHIPPED_PANELS = [name for name in PANELS if name not in ("pima", "sick")]
MAX_ENCODED_WIDTH = 1000
MAX_CODE_COUNT = 10


@dataclass(frozen=True)
class Table:
    """X has the continuous features, scaled to [0, 1], then the one-hot columns. y has 0 and 1."""

    name: str
    target: str
    X: Array
    y: Array
    encoder: TableEncoder
    sizes: Sequence[int]
    dropped_count: int

    @property
    def summary(self) -> str:
        counts = {
            "continuous": self.encoder.numeric_count,
            "discrete": len(self.encoder.categories),
        }
        kinds = " and ".join(f"{count} {kind}" for kind, count in counts.items() if count)
        dropped = f" ({self.dropped_count} incomplete dropped)" if self.dropped_count else ""
        return (
            f"{self.name}: {len(self.y)} rows{dropped}, {kinds} features, "
            f"class {self.target!r}, m from {self.sizes[0]} to {self.sizes[-1]}"
        )


def prepare_table(name: str, frame: pd.DataFrame) -> Table:
    """The class is the column `label`, or else the last. The paper's tables are known by name."""
    if frame.shape[1] < 2:
        raise ValueError("it needs at least two columns: the features, and then the class")
    complete = frame.dropna()
    if len(complete) < 3:
        missing = frame.isna().sum()
        cause = (
            f" (column {missing.idxmax()!r} has {missing.max()} empty cells)"
            if missing.any()
            else ""
        )
        raise ValueError(f"it needs at least 3 complete rows, and has {len(complete)}{cause}")
    target = "label" if "label" in frame.columns else frame.columns[-1]
    y = _encode_target(complete[target])
    features = complete.drop(columns=target)
    panel = PANELS.get(name)
    is_discrete = [
        _is_discrete(column, panel.kind if panel else None) for _, column in features.items()
    ]
    columns = np.column_stack(
        [
            # Numbering by first appearance makes the result independent of spelling.
            column.factorize()[0] if discrete else _check_finite_column(column)
            for (_, column), discrete in zip(features.items(), is_discrete, strict=True)
        ]
    )
    encoder = fit_table_encoder(columns, is_discrete)
    if encoder.encoded_width > MAX_ENCODED_WIDTH:
        raise ValueError(
            f"its features take {encoder.encoded_width} columns once encoded; the limit is "
            f"{MAX_ENCODED_WIDTH}"
        )
    X = encoder.encode(columns)
    X[:, : encoder.numeric_count] = scale_to_unit_interval(X[:, : encoder.numeric_count])
    sizes = panel.sizes if panel else choose_default_sizes(*X.shape)
    return Table(
        name, str(target), X, y, encoder, [m for m in sizes if m < len(y)], len(frame) - len(y)
    )


def choose_default_sizes(row_count: int, d: int) -> list[int]:
    """Return up to 20 sizes, to about 10 rows per column, leaving a fifth for testing."""
    largest = min(np.clip(10 * d, 60, 400), 0.8 * row_count)
    return sorted({int(m) for m in np.linspace(2, largest, 20)})


def _encode_target(column: pd.Series) -> Array:
    classes, y = np.unique(column.to_numpy(dtype=str), return_inverse=True)
    if len(classes) != 2:
        examples = ", ".join(classes[:5]) + (", ..." if len(classes) > 5 else "")
        raise ValueError(
            f"the class column {column.name!r} must hold exactly two values, and holds "
            f"{len(classes)} ({examples}). The class is the column named label, or else the last"
        )
    return y


def _is_discrete(column: pd.Series, kind: FeatureKind | None) -> bool:
    """Text is discrete, unless it looks like a mistyped number or an identifier."""
    if kind == FeatureKind.DISCRETE:
        return True
    if column.dtype.kind in "iuf":
        return False
    distinct = column.astype(str).drop_duplicates()
    words = distinct[pd.to_numeric(distinct, errors="coerce").isna()]
    if len(words) and (kind or len(distinct) > max(MAX_CODE_COUNT, 2 * len(words))):
        raise ValueError(f"column {column.name!r} should hold numbers, but has {words.iloc[0]!r}")
    if len(distinct) > max(MAX_CODE_COUNT, len(column) / 2):
        raise ValueError(
            f"column {column.name!r} has {len(distinct)} different values in {len(column)} rows, "
            "like a name or a date: remove it"
        )
    return kind is None


def _check_finite_column(column: pd.Series) -> Array:
    values = column.to_numpy(dtype=float)
    if not np.isfinite(values).all():
        raise ValueError(f"column {column.name!r} holds an infinity")
    return values
