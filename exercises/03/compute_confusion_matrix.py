import numpy as np

from course_tools.exercise import Code


def compute_confusion_matrix(y, predictions, K):
    """Return counts of shape (K, K): rows are true classes, and columns are predicted classes."""
    counts = np.zeros((K, K), dtype=int)
    for true_class, predicted_class in zip(y, predictions, strict=True):
        counts[true_class, predicted_class] += 1
    return counts


def count_each_pair_once(y, predictions, K):
    return np.minimum(compute_confusion_matrix(y, predictions, K), 1)


def count_only_correct(y, predictions, K):
    return compute_confusion_matrix(y, predictions, K) * np.eye(K)


def generate_inputs(rng):
    K = rng.integers(2, 4)
    counts = rng.integers(0, 2, (K, K))
    counts[0, 0] += 2
    counts[1, 0] = counts[0, 1] + 1
    y, predictions = np.divmod(rng.permutation(np.repeat(np.arange(K * K), counts.ravel())), K)
    return {"y": y, "predictions": predictions, "K": K}


exercise = Code(
    title="A confusion matrix",
    slot="confusion",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        The integer arrays `y` and `predictions` hold the true and the predicted class of each
        example, from 0 to `K - 1`. Return the $K \\times K$ confusion matrix of counts. A class may
        be absent from either array.
    """,
    skeleton="""
        counts = np.zeros((K, K), dtype=int)
        for true_class, predicted_class in zip(y, predictions, strict=True):
            ...  # add 1 to one entry of counts
        return ...
    """,
    solution=compute_confusion_matrix,
    alternative=lambda y, predictions, K: np.eye(K)[y].T @ np.eye(K)[predictions],
    inputs=generate_inputs,
    mistakes={
        "This is the transpose. The true class is the row index.": (
            lambda y, predictions, K: compute_confusion_matrix(predictions, y, K)
        ),
        "No entry exceeds 1. Use += 1 inside a loop: with index arrays, it counts a pair once.": (
            count_each_pair_once
        ),
        "This counts only the correct predictions. The errors go off the diagonal.": (
            count_only_correct
        ),
        "These are proportions of all the examples. Return the counts.": (
            lambda y, predictions, K: compute_confusion_matrix(y, predictions, K) / len(y)
        ),
    },
    hints=[
        "Each example adds 1 to exactly one entry, so the entries sum to the number of examples.",
        "`counts[j, k]` is the entry in row `j` and column `k`.",
    ],
    explanation="""
        The accuracy is then `np.trace(counts) / counts.sum()`. Dividing the diagonal by the row
        sums gives each class's recall, and dividing it by the column sums gives each precision.
    """,
)
