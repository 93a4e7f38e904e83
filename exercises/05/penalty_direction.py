from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Interpreting the two errors",
    slot="ridge",
    section="5.6",
    points=1,
    statement=r"""
        A ridge fit has a training error of 0.02 and a validation error of 0.90.
        Repeated measurements show that the noise variance is 0.25. What should you try first?
    """,
    options=[
        r"A smaller $\lambda$, to bring the training error to zero.",
        r"A larger $\lambda$, even though the training error will rise.",
        r"A higher order with the same $\lambda$.",
        "Nothing: the validation error is all irreducible.",
    ],
    answer="b",
    why_not={
        "a": "The training error is already far below the noise, so the model is overfitting.",
        "c": "A higher order adds variance, and the two errors suggest too much already.",
        "d": "Only 0.25 of the 0.90 is noise. The rest is bias² and variance.",
    },
    hints=[
        "What error would the true function $f$ itself have on the training points?",
        "The fit does far better than that. What is it following, and is that bias or variance?",
    ],
    explanation=r"""
        Even $f$ would have a training error near 0.25. Reaching 0.02 means that the fit follows the
        noise, so variance is the likely problem, and a larger $\lambda$ lowers it.
    """,
)
