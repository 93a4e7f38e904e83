import numpy as np

from course_tools.exercise import Code


def estimate_face_probabilities(rolls, K, a):
    """Return the K probabilities of the faces 0 to K - 1, smoothed with the pseudo-count a."""
    counts = np.array([np.sum(rolls == face) for face in range(K)])
    return (counts + a) / (len(rolls) + K * a)


def solve_by_normalizing(rolls, K, a):
    smoothed_counts = np.bincount(rolls, minlength=K) + a
    return smoothed_counts / smoothed_counts.sum()


def omit_unseen_faces(rolls, K, a):
    return (np.bincount(rolls) + a) / (len(rolls) + K * a)


def create_solution(compute_denominator):
    """Return a solution whose denominator is compute_denominator(N, a)."""

    def estimate_probabilities(rolls, K, a):
        return (np.bincount(rolls, minlength=K) + a) / compute_denominator(len(rolls), a)

    return estimate_probabilities


def generate_inputs(rng):
    K = rng.integers(3, 6)
    # Every face but the last occurs, so omitting a zero count always changes the result's length.
    rolls = np.r_[np.arange(K - 1), rng.integers(0, K - 1, 5)]
    return {"rolls": rng.permutation(rolls), "K": K, "a": rng.choice([0.5, 1.5, 2.0])}


exercise = Code(
    title="A categorical distribution, with smoothing",
    slot="smoothing",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        `rolls` is an array of outcomes, coded 0 to `K - 1`. Some faces may not occur. Return the
        `K` smoothed probabilities, in the order of the faces. With `a = 0`, your function should
        return the MLE.
    """,
    skeleton="""
        counts = ...  # an array of K counts, one for each face in range(K)
        return ...  # K probabilities that sum to 1
    """,
    solution=estimate_face_probabilities,
    alternative=solve_by_normalizing,
    inputs=generate_inputs,
    mistakes={
        "This is the MLE, with no smoothing.": lambda rolls, K, a: solve_by_normalizing(
            rolls, K, 0
        ),
        "This omits the faces that did not occur. Return K probabilities.": omit_unseen_faces,
        "This adds a to the denominator once. Add it once for each face.": (
            create_solution(lambda N, a: N + a)
        ),
        "This adds a to the counts, but nothing to the denominator.": (
            create_solution(lambda N, a: N)
        ),
        "This always adds 1. Use the argument a.": (
            lambda rolls, K, a: solve_by_normalizing(rolls, K, 1)
        ),
    },
    hints=[
        "`np.sum(rolls == face)` counts one face. Collect the `K` counts with `np.array([...])`.",
        "Add `a` to every count, and divide by the total of the new counts.",
    ],
    explanation="""
        `np.bincount(rolls, minlength=K)` gives the same counts. In lesson 3, naive Bayes uses this
        estimate for each feature in each class.
    """,
)
