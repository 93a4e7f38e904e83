"""Newton's method for logistic regression, on a batch of training sets.

D has shape (sets, N, k) and starts with a column of ones. y has shape (sets, N), with 0 and 1.
z = D w are the log-odds, and penalty has lam for each weight but the first.
"""

import numpy as np

from .linalg import compute_scaled_condition, split_into_blocks
from .validation import Array, NoAnswer

MAX_NEWTON_STEPS = 200
CONVERGENCE_TOLERANCE = 1e-5  # on the change in z. The remaining error is about its square.
MAX_CONDITION = 1e13
MAX_EXPONENT = 500  # e^710 overflows
MIN_WARM_START_ROWS_PER_WEIGHT = 400
WARM_START_STRIDE = 16
WARM_START_TOLERANCE = 0.5
SEPARABLE_MESSAGE = (
    "the classes are separable, so the likelihood has no finite maximum: it increases without "
    "limit as w grows. Use lam > 0"
)


def compute_log_likelihood(z: Array, y: Array) -> Array:
    """Return the sum of y z - ln(1 + e^z). The logarithm of sigmoid(z) would reach ln 0."""
    return (y * z - np.maximum(z, 0) - np.log1p(np.exp(-np.abs(z)))).sum(axis=-1)


def compute_gradient_and_hessian(D: Array, y: Array, z: Array) -> tuple[Array, Array]:
    """Return D'(y - p) and D' diag(p (1 - p)) D, the log-likelihood's negated Hessian."""
    # q is the probability of the wrong label, and y - p = sign q without cancellation.
    sign = 2 * y - 1
    q = 1 / (1 + np.exp(np.minimum(sign * z, MAX_EXPONENT)))
    gradient = np.matvec(D.mT, sign * q)
    weighted = D.mT * np.sqrt(q * (1 - q))[..., None, :]
    hessian = weighted @ weighted.mT  # numpy computes only half of a symmetric product
    return gradient, hessian


def maximize_by_newton(
    D: Array, y: Array, lam: float, tolerance: float = CONVERGENCE_TOLERANCE
) -> Array:
    """Repeat w <- w + H^-1 g on each training set, until its log-odds converge."""
    penalty = lam * (np.arange(D.shape[-1]) > 0)
    w = _choose_initial_weights(D, y)
    z = np.matvec(D, w)
    solution = np.empty_like(w)
    active_sets: Array = np.arange(len(D))
    for iteration in range(MAX_NEWTON_STEPS):
        gradient, hessian = _sum_over_blocks(D, y, z)
        if lam == 0:
            _check_maximum_exists(hessian, y, z, is_first_iteration=iteration == 0)
        np.einsum("...ii->...i", hessian)[...] += penalty  # a view of the diagonals
        gradient -= penalty * w
        step = np.linalg.solve(hessian, gradient[..., None])[..., 0]
        dz = np.matvec(D, step)
        max_change = np.abs(dz).max(axis=-1)
        step_size = _search_step_size(w, z, step, dz, max_change, y, penalty)
        w = w + step_size * step
        z = z + step_size * dz
        solution[active_sets] = w
        is_active = max_change > tolerance
        if not is_active.any():
            return solution
        if not is_active.all():
            D, y, w, z, active_sets = (array[is_active] for array in (D, y, w, z, active_sets))
    raise NoAnswer(f"lam = {lam} is too small to keep w finite" if lam else SEPARABLE_MESSAGE)


def _sum_over_blocks(D: Array, y: Array, z: Array) -> tuple[Array, Array]:
    blocks = split_into_blocks(D, axis=-2), split_into_blocks(y), split_into_blocks(z)
    gradients, hessians = zip(*map(compute_gradient_and_hessian, *blocks, strict=True), strict=True)
    return sum(gradients[1:], gradients[0]), sum(hessians[1:], hessians[0])


def _choose_initial_weights(D: Array, y: Array) -> Array:
    """Return 0 or, for a long data set, the fit to a subsample, which saves most iterations."""
    _, N, k = D.shape
    subsample = slice(None, None, WARM_START_STRIDE)
    if MIN_WARM_START_ROWS_PER_WEIGHT * k <= N and np.ptp(y[:, subsample], axis=-1).all():
        return maximize_by_newton(
            D[:, subsample].copy("K"), y[:, subsample], 1.0, WARM_START_TOLERANCE
        )
    return np.zeros((len(D), k))


def _search_step_size(
    w: Array, z: Array, step: Array, dz: Array, max_change: Array, y: Array, penalty: Array
) -> Array:
    """Return 1, halved until the objective increases. It always does once every |dz| <= 1.

    Where the classes are nearly separable, Newton's step is too short, so try 2 first.
    """
    step_size = np.ones((len(w), 1))

    def compute_objective(size: Array) -> Array:
        return compute_log_likelihood(z + size * dz, y) - (w + size * step) ** 2 @ penalty / 2

    if (max_change > 1).any():
        initial = compute_objective(0 * step_size)
        objective = compute_objective(step_size)
        step_size[(max_change > 1) & (compute_objective(2 * step_size) > objective)] = 2
        while (is_too_long := (step_size[:, 0] * max_change > 1) & (objective < initial)).any():
            step_size[is_too_long] /= 2
            objective = compute_objective(step_size)
    return step_size


def _check_maximum_exists(hessian: Array, y: Array, z: Array, is_first_iteration: bool) -> None:
    """Without a penalty, a singular Hessian means that no single w is the maximum."""
    is_singular = compute_scaled_condition(hessian) > MAX_CONDITION
    if is_singular and is_first_iteration:
        raise NoAnswer(
            "w is not identifiable: X has too few rows, or a column that is constant or a "
            "combination of the others. Use lam > 0"
        )
    if is_singular or ((2 * y - 1) * z > 0).all(axis=-1).any():
        raise NoAnswer(SEPARABLE_MESSAGE)
