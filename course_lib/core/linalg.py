"""The linear algebra of least squares."""

import numpy as np

from .validation import Array

BLOCK_ROW_COUNT = 8000  # a block of this many rows fits in the processor's cache
MIN_CHOLESKY_ROW_COUNT = 1000
MAX_CHOLESKY_CONDITION = 1e5  # of D'D, so that about 11 digits remain


def split_into_blocks(array: Array, axis: int = -1) -> list[Array]:
    """Return views of a long array. Arithmetic is several times faster on each than on all."""
    block_count = array.shape[axis] // BLOCK_ROW_COUNT + 1
    return np.array_split(array, block_count, axis) if block_count > 1 else [array]


def add_intercept_column(X: Array) -> Array:
    """Return the design matrix [1, X], in column-major order, which makes weighting rows fast."""
    D = np.empty((*X.shape[:-2], X.shape[-1] + 1, X.shape[-2])).mT
    D[..., 0] = 1
    for target, source in zip(split_into_blocks(D, -2), split_into_blocks(X, -2), strict=True):
        target[..., 1:] = source
    return D


def triangularize(augmented: Array) -> tuple[Array, Array]:
    """Return R and Q'y for augmented = [D, y], where D = QR. Least squares is then R w = Q'y."""
    if augmented.shape[-2] >= MIN_CHOLESKY_ROW_COUNT:
        # R'R = D'D gives R several times faster, but squares the condition number.
        gram = augmented.mT @ augmented
        if compute_scaled_condition(gram[..., :-1, :-1]) < MAX_CHOLESKY_CONDITION:
            R = np.linalg.cholesky(gram[..., :-1, :-1], upper=True)
            return R, np.linalg.solve(R.mT, gram[..., :-1, -1:])
    if len(blocks := split_into_blocks(augmented, axis=-2)) > 1:  # a block's R replaces its rows
        augmented = np.concatenate([np.linalg.qr(block, mode="r") for block in blocks], axis=-2)
    factor = np.linalg.qr(augmented, mode="r")[..., : augmented.shape[-1] - 1, :]
    return factor[..., :-1], factor[..., -1:]


def compute_scaled_condition(S: Array) -> float:
    """Return the largest condition number of symmetric matrices S, scaled to a unit diagonal."""
    scale = np.sqrt(np.linalg.diagonal(S))[..., None]
    if not (np.isfinite(scale) & (scale > 0)).all():
        return np.inf
    eigenvalues = np.linalg.eigvalsh(S / scale / scale.mT)
    smallest = eigenvalues[..., 0]
    return float((eigenvalues[..., -1] / smallest).max()) if smallest.min() > 0 else np.inf
