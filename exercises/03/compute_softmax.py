import numpy as np

from course_tools.exercise import Code


def compute_softmax(h):
    """Return the K posteriors, given the K discriminants h."""
    shifted = h - h.max()
    exponentials = np.exp(shifted)
    return exponentials / exponentials.sum()


exercise = Code(
    title="Softmax",
    slot="softmax",
    category="implementation",
    from_scratch=True,
    points=2,
    statement="""
        Convert an array `h` of $K$ discriminants into the $K$ posteriors. The check uses
        discriminants near $-1000$. If your result is `nan`, underflow has made it $0/0$.
    """,
    skeleton="""
        shifted = ...  # h minus its largest entry
        exponentials = ...
        return ...  # K probabilities that sum to 1
    """,
    solution=compute_softmax,
    alternative=lambda h: np.exp(h - np.logaddexp.reduce(h)),
    inputs=lambda rng: {
        "h": (rng.choice(np.arange(40) / 10, 3, replace=False) - rng.integers(900, 1100)).round(1)
    },
    mistakes={
        "These do not sum to 1. Divide by their sum.": lambda h: np.exp(h - h.max()),
        "This divides the discriminants by their sum. They are logarithms, so apply np.exp "
        "first.": (lambda h: h / h.sum()),
        "The largest discriminant gets the least probability. Subtract the maximum from h.": (
            lambda h: compute_softmax(-h)
        ),
    },
    hints=[
        "`h.max()` is the largest entry, and `np.exp` applies to every entry of an array.",
        "Divide the array of exponentials by its own `.sum()`.",
    ],
    explanation="""
        The shift multiplies the numerator and the denominator by the same factor, so it does not
        change the posteriors. Neural network classifiers compute their outputs in the same way.
    """,
)
