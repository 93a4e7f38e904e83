import numpy as np

import course_lib as cl
from course_tools.exercise import Code


def grouped_ascent_step(w, doses, patients, cured, eta, lam):
    """Return the new [w0, w1]."""
    p = 1 / (1 + np.exp(-(w[0] + w[1] * doses)))
    residual = cured - patients * p
    gradient = np.array([residual.sum(), residual @ doses - lam * w[1]])
    return w + eta * gradient


def solve_in_loop(w, doses, patients, cured, eta, lam):
    w0, w1 = w[0], (1 - eta * lam) * w[1]
    for dose, size, ones in zip(doses, patients, cured, strict=True):
        for t in range(size):
            residual = (t < ones) - cl.sigmoid(w[0] + w[1] * dose)
            w0, w1 = w0 + eta * residual, w1 + eta * residual * dose
    return w0, w1


def negate_gradient(w, doses, patients, cured, eta, lam):
    return grouped_ascent_step(w, doses, patients, cured, -eta, lam)


def negate_penalty(w, doses, patients, cured, eta, lam):
    return grouped_ascent_step(w, doses, patients, cured, eta, -lam)


def penalize_intercept(w, doses, patients, cured, eta, lam):
    return grouped_ascent_step(w, doses, patients, cured, eta, 0) - eta * lam * w


def negate_penalty_with_intercept(w, doses, patients, cured, eta, lam):
    return penalize_intercept(w, doses, patients, cured, eta, -lam)


def double_penalty(w, doses, patients, cured, eta, lam):
    return grouped_ascent_step(w, doses, patients, cured, eta, 2 * lam)


def average_over_examples(w, doses, patients, cured, eta, lam):
    N = patients.sum()
    return grouped_ascent_step(w, doses, patients / N, cured / N, eta, lam)


def ignore_group_sizes(w, doses, patients, cured, eta, lam):
    return grouped_ascent_step(w, doses, 1, cured / patients, eta, lam)


def take_step(p, w, doses, patients, cured, eta, lam):
    residual = cured - patients * p
    return w + eta * np.array([residual.sum(), residual @ doses - lam * w[1]])


def use_hard_labels(w, doses, patients, cured, eta, lam):
    return take_step(w[0] + w[1] * doses > 0, w, doses, patients, cured, eta, lam)


def swap_classes(w, doses, patients, cured, eta, lam):
    return take_step(cl.sigmoid(-w[0] - w[1] * doses), w, doses, patients, cured, eta, lam)


exercise = Code(
    title="One step on grouped data",
    slot="penalty",
    section="6.4",
    points=3,
    statement=r"""
        A trial reports only totals: `patients[j]` people were given `doses[j]`, and `cured[j]` of
        them recovered. The model is $P(\text{cured}) = \operatorname{sigmoid}(w_0 + w_1 \times
        \text{dose})$. Starting from the array `w` $= [w_0, w_1]$, take one step of gradient ascent,
        with learning rate `eta`, on $L - \frac{\lambda}{2} w_1^2$, where the log-likelihood
        $L$ sums over every patient. Return the two new weights.
    """,
    solution=grouped_ascent_step,
    alternative=solve_in_loop,
    inputs=lambda rng: {
        # The second decimal of w0 keeps every dose off the boundary.
        "w": np.array([rng.choice([-0.95, -0.85, -0.75]), rng.choice([0.4, 0.6, 0.8])]),
        "doses": np.array([0.5, 1.0, 3.0]) + rng.integers(0, 2, 3) * np.array([0, 1, 1]),
        "patients": rng.integers([7, 10, 13], [10, 13, 16]),
        "cured": rng.integers([1, 2, 4], [3, 5, 7]),
        "eta": rng.choice([0.02, 0.03, 0.05]),
        "lam": round(rng.uniform(2, 4), 1),
    },
    mistakes={
        "This decreases the objective. To maximise, add η times the gradient.": negate_gradient,
        "The penalty has the wrong sign, so it pushes w1 away from 0. Subtract η λ w1.": (
            negate_penalty
        ),
        "This penalises the intercept too. Only w1 decays.": penalize_intercept,
        "This adds η λ w to both weights. Subtract it, and from w1 alone.": (
            negate_penalty_with_intercept
        ),
        "This doubles the penalty. The derivative of (λ/2) w1² is λ w1.": double_penalty,
        "This averages over the patients, but L is their sum.": average_over_examples,
        "This counts each group as one example, whatever its size.": ignore_group_sizes,
        "This uses the predicted label, 0 or 1, where the gradient needs the probability.": (
            use_hard_labels
        ),
        "This uses 1 / (1 + e^z), which is the probability of not being cured.": swap_classes,
    },
    hints=[
        "Think of one row for each patient. The patients in a group have the same $x$ and $p$.",
        r"Add up $y_t - p_t$ over one group. Which of the two weights is in the penalty?",
    ],
    explanation=r"""
        In a group of $n_j$ patients with $c_j$ cured, the terms $y_t - p_t$ add up to
        $c_j - n_j p_j$: the observed cures minus the expected cures. The derivative for $w_0$ is
        their sum. That for $w_1$ multiplies each by its dose, and subtracts $\lambda w_1$.
    """,
)
