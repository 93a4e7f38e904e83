"""A basis in which polynomial least squares is well conditioned for any inputs.

The columns 1, x, x^2, ... are nearly parallel at high orders. The Newton basis spans the same
polynomials: B_0 = 1 and B_{j+1}(x) = B_j(x) (x - nodes[j]) / scales[j]. Each node is the input at
which |B_j| is largest. An outlier thus becomes a node, and all later columns are exactly 0 there.

References
----------
L. Reichel, "Newton interpolation at Leja points", BIT 30 (1990).
"""

from dataclasses import dataclass

import numpy as np

from .validation import Array, check_integer

MAX_ORDER = 100


@dataclass(frozen=True)
class NewtonBasis:
    """nodes and scales have shape (..., order). The inputs determine max_identifiable_order."""

    nodes: Array
    scales: Array
    max_identifiable_order: int

    @property
    def order(self) -> int:
        return int(self.nodes.shape[-1])

    def truncate(self, order: int) -> NewtonBasis:
        return NewtonBasis(
            self.nodes[..., :order], self.scales[..., :order], self.max_identifiable_order
        )

    def evaluate(self, x: Array) -> Array:
        """Return the design matrix B, of shape (..., N, order + 1)."""
        columns = [np.ones(np.broadcast_shapes(x.shape, (*self.nodes.shape[:-1], 1)))]
        for j in range(self.order):
            columns.append(columns[j] * (x - self.nodes[..., j, None]) / self.scales[..., j, None])
        return np.stack(columns, axis=-2).mT

    def combine(self, weights: Array, x: Array) -> Array:
        """Return B @ weights without forming B, by Horner's rule."""
        h = weights[..., -1, None] + 0 * x
        for j in reversed(range(self.order)):
            h *= x - self.nodes[..., j, None]
            h *= 1 / self.scales[..., j, None]
            h += weights[..., j, None]
        return h

    def convert_to_powers(self) -> Array:
        """Return the matrix whose column j has the coefficients of B_j in powers of x."""
        P = np.zeros((*self.nodes.shape[:-1], self.order + 1, self.order + 1))
        P[..., 0, 0] = 1
        for j in range(self.order):
            P[..., 1:, j + 1] = P[..., :-1, j]  # multiplying by x shifts the coefficients
            P[..., j + 1] -= self.nodes[..., j, None] * P[..., j]
            P[..., j + 1] /= self.scales[..., j, None]
        return P


def fit_basis(x: Array, order: int, spare_column_count: int = 0) -> tuple[NewtonBasis, Array]:
    """Return the basis for inputs x, and its design matrix followed by uninitialised columns."""
    order = check_integer("order", order)
    if order > MAX_ORDER:
        raise ValueError(f"order must be at most {MAX_ORDER}, got {order}")
    inputs = x.reshape(-1, x.shape[-1])
    sets = np.arange(len(inputs))
    columns = np.empty((order + 1 + spare_column_count, *inputs.shape))
    columns[0] = 1
    nodes = np.empty((order, len(inputs)))
    scales = np.empty_like(nodes)
    max_identifiable_order = order
    # The first node is the end of the range that is farther from the mean.
    low, high = inputs.min(axis=-1), inputs.max(axis=-1)
    node = np.where(inputs.mean(axis=-1) > (low + high) / 2, low, high)
    for j in range(order):
        column = np.subtract(inputs, node[:, None], out=columns[j + 1])
        column *= columns[j]
        peak_index = _find_largest_magnitude(column)
        peak = column[sets, peak_index]
        if not peak.all():  # every distinct input is a node already
            max_identifiable_order = min(max_identifiable_order, j)
            peak = np.where(peak, peak, np.where(high > low, high - low, 1) / 4)
        column *= 1 / peak[:, None]
        nodes[j] = node
        scales[j] = peak
        node = inputs[sets, peak_index]
    shape = (*x.shape[:-1], order)
    basis = NewtonBasis(nodes.T.reshape(shape), scales.T.reshape(shape), max_identifiable_order)
    return basis, np.moveaxis(columns.reshape(-1, *x.shape), 0, -1)


def _find_largest_magnitude(rows: Array) -> Array:
    """Equal to np.abs(rows).argmax(axis=1), which would allocate a long temporary array."""
    sets = np.arange(len(rows))
    highest = rows.argmax(axis=1)
    lowest = rows.argmin(axis=1)
    return np.where(rows[sets, highest] >= -rows[sets, lowest], highest, lowest)
