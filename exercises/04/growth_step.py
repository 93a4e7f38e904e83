import numpy as np

from course_tools.exercise import Code


def growth_step(x, y, w, eta, lam):
    """Return w0 and w1 after one step of descent."""
    growth = np.exp(w[1] * x)
    residuals = y - w[0] * growth
    dE_dw0 = -2 * residuals @ growth
    dE_dw1 = -2 * residuals @ (w[0] * x * growth) + 2 * lam * w[1]
    return w - eta * np.array([dE_dw0, dE_dw1])


def solve_by_finite_differences(x, y, w, eta, lam):
    def compute_objective(v):
        return np.sum((y - v[0] * np.exp(v[1] * x)) ** 2) + lam * v[1] ** 2

    perturbations = 1e-5 * np.eye(2)
    return [
        w[j] - eta * (compute_objective(w + d) - compute_objective(w - d)) / 2e-5
        for j, d in enumerate(perturbations)
    ]


def negate_gradient(x, y, w, eta, lam):
    return growth_step(x, y, w, -eta, lam)


def negate_data_gradient(x, y, w, eta, lam):
    return growth_step(x, y, w, -eta, -lam)


def negate_penalty_gradient(x, y, w, eta, lam):
    return growth_step(x, y, w, eta, -lam)


def halve_step(x, y, w, eta, lam):
    return growth_step(x, y, w, eta / 2, lam)


def halve_penalty(x, y, w, eta, lam):
    return growth_step(x, y, w, eta, lam / 2)


def omit_penalty(x, y, w, eta, lam):
    return growth_step(x, y, w, eta, 0)


def average_over_examples(x, y, w, eta, lam):
    return growth_step(x, y, w, eta / len(x), lam * len(x))


def penalize_intercept(x, y, w, eta, lam):
    return growth_step(x, y, w, eta, lam) - [2 * eta * lam * w[0], 0]


exercise = Code(
    title="One step for a growth curve",
    slot="ridge",
    section="4.8",
    points=2,
    statement=r"""
        A colony grows as $h(x) = w_0\, e^{w_1 x}$, and you expect slow growth. So you minimise
        $\text{SSE} + \lambda w_1^2$. Starting from the array `w`, take one step of gradient
        descent with learning rate `eta`, and return the new $w_0$ and $w_1$. Work out both
        derivatives at the old weights.
    """,
    solution=growth_step,
    alternative=solve_by_finite_differences,
    inputs=lambda rng: {
        "x": np.sort(rng.choice(np.arange(1, 9) / 4, 5, replace=False)),
        "y": np.sort(rng.uniform(5, 9, 5)).round(1),
        "w": np.array([rng.uniform(1.2, 1.8), rng.uniform(0.3, 0.5)]).round(2),
        "eta": rng.choice([0.002, 0.003, 0.005]),
        "lam": rng.choice([3.0, 4.0, 7.0]),
    },
    mistakes={
        "This adds the gradient. Gradient descent subtracts it.": negate_gradient,
        "The SSE's gradient has the wrong sign: differentiating y − h brings a minus.": (
            negate_data_gradient
        ),
        "The penalty has the wrong sign: it pushes w1 away from 0.": negate_penalty_gradient,
        "This is half a step. The SSE has no ½, so each square brings a factor 2.": halve_step,
        "This uses half the penalty. The derivative of λw² is 2λw.": halve_penalty,
        "This leaves the penalty out of the gradient.": omit_penalty,
        "This averages over the points, but the SSE is a sum.": average_over_examples,
        "This penalises w0 as well. Only w1 is in the penalty.": penalize_intercept,
    },
    hints=[
        r"Find $\partial h/\partial w_0$ and $\partial h/\partial w_1$. The second needs the chain "
        "rule.",
        "Put them into the gradient of the SSE from section 4.8. The penalty adds a term to just "
        "one of the two derivatives.",
    ],
    explanation=r"""
        Here $\partial h/\partial w_0 = e^{w_1 x}$ and $\partial h/\partial w_1 = w_0 x e^{w_1 x}$.
        Each goes into $-2 \sum_t (y_t - h_t)\, \partial h_t/\partial w_j$, and the penalty adds
        $2 \lambda w_1$ to the second. Subtracting it scales $w_1$ by $1 - 2\eta\lambda$ at every
        step, which is why this penalty is also called **weight decay**.
    """,
)
