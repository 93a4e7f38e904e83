import numpy as np

from course_tools.exercise import Number


def describe(faulty_count, false_negatives, false_positives):
    """Return the fields for a test set of 100 bearings."""
    true_positives = faulty_count - false_negatives
    true_negatives = 100 - faulty_count - false_positives
    counts = [true_negatives, false_positives, false_negatives, true_positives]
    y, predictions = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
    recall = true_positives / faulty_count
    rows = r"{} & {} \\ {} & {}".format(*counts)
    return {
        "statement": rf"""
            A classifier of bearings has the confusion matrix
            $\begin{{bmatrix}} {rows} \end{{bmatrix}}$. What is the recall of class 1, the faulty
            bearings? Give a number between 0 and 1.
        """,
        "answer": recall,
        "alternative": predictions[y == 1].mean(),
        "mistakes": {
            "This is the precision. Recall divides by the sum of the row.": (
                y[predictions == 1].mean()
            ),
            "This is the accuracy, over both classes.": np.mean(y == predictions),
            "This is the recall of class 0. Class 1 is the second row.": (
                1 - predictions[y == 0].mean()
            ),
        },
        "explanation": f"""
            Of the ${false_negatives} + {true_positives} = {faulty_count}$ faulty bearings,
            {true_positives} are predicted faulty: ${true_positives}/{faulty_count} = {recall:g}$.
        """,
    }


exercise = Number(
    title="Recall from a confusion matrix",
    slot="confusion",
    category="warm-up",
    points=1,
    hints=["Each row is a true class.", "How many bearings are faulty, and how many were found?"],
    **describe(faulty_count=20, false_negatives=5, false_positives=10),
    variants=lambda rng: describe(
        faulty_count=rng.choice([20, 25, 40]),
        false_negatives=rng.integers(1, 10),
        false_positives=rng.integers(2, 16),
    ),
)
