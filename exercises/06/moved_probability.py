import numpy as np

import course_lib as cl
from course_tools.exercise import Code


def moved_probability(w0, w, x, old_prior, new_prior):
    """Return P(Y = 1 | x) in the new population."""
    z = w0 + np.dot(w, x)
    z += np.log(new_prior / (1 - new_prior)) - np.log(old_prior / (1 - old_prior))
    return 1 / (1 + np.exp(-z))


def solve_by_reweighting(w0, w, x, old_prior, new_prior):
    p = cl.sigmoid(w0 + sum(w * x))
    ill, well = p * new_prior / old_prior, (1 - p) * (1 - new_prior) / (1 - old_prior)
    return ill / (ill + well)


def swap_classes(w0, w, x, old_prior, new_prior):
    return 1 - moved_probability(w0, w, x, old_prior, new_prior)


def return_unchanged(w0, w, x, old_prior, new_prior):
    return moved_probability(w0, w, x, old_prior, old_prior)


def multiply_by_new_prior(w0, w, x, old_prior, new_prior):
    return moved_probability(w0, w, x, 0.5, new_prior)


def scale_by_prior_ratio(w0, w, x, old_prior, new_prior):
    return cl.sigmoid(w0 + w @ x + np.log(new_prior / old_prior))


exercise = Code(
    title="A new population with another prior",
    slot="sigmoid",
    section="6.1",
    points=2,
    statement=r"""
        In a hospital, a proportion `old_prior` of the patients are ill, and the probability of
        illness is $\operatorname{sigmoid}(w_0 + w \cdot x)$. In a town, a proportion `new_prior`
        are ill. The class-conditional densities $p(x \mid Y)$ are the same in both places. Return
        the probability that a person in the town with features `x` is ill. `w` and `x` are arrays.
    """,
    solution=moved_probability,
    alternative=solve_by_reweighting,
    inputs=lambda rng: {
        "w0": round(rng.uniform(-0.6, -0.2), 1),
        "w": np.array([rng.uniform(0.5, 0.9), rng.uniform(-0.6, -0.2)]).round(1),
        "x": rng.uniform(0.5, 1.5, 2).round(1),
        "old_prior": round(rng.uniform(0.6, 0.7), 2),
        "new_prior": round(rng.uniform(0.1, 0.25), 2),
    },
    mistakes={
        "This is P(Y = 0 | x). The sigmoid for class 1 is 1 / (1 + e^−z), with a minus sign.": (
            swap_classes
        ),
        "This is the probability in the hospital. The town's prior must change "
        "it.": return_unchanged,
        "This adds the town's prior, but leaves the hospital's inside w0.": multiply_by_new_prior,
        "This uses ln π. The prior enters the log-odds as ln(π / (1 − π)).": scale_by_prior_ratio,
    },
    hints=[
        "Go back to step 1 of section 6.1. Which term of the log-odds changes, and which stays "
        "the same?",
        "Work with $z$, and apply the sigmoid last. $w_0$ already contains one prior.",
    ],
    explanation=r"""
        The log-odds are $\ln\frac{\pi}{1-\pi}$ plus a term that depends only on the class
        densities, which have not changed. So take out the old prior's term, put in the new one's,
        and apply the sigmoid. The weights $w$ stay as they were, and no refitting is needed.
    """,
)
