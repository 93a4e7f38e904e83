from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Diagnose a learner",
    slot="families",
    category="warm-up",
    points=1,
    statement="""
        Ten laboratories each fit the same model to their own 500 measurements. Their ten curves are
        almost identical, and none of them follows a bend that is clear in every data set. What
        will help most?
    """,
    options=[
        "Pooling the data, and fitting the same model to all 5,000 measurements.",
        "Averaging the ten curves.",
        "Fitting a more complex model.",
        "Adding a ridge penalty.",
    ],
    answer="c",
    why_not={
        "a": "More data lowers variance, and curves that agree have little variance to lose.",
        "b": "Averaging cancels errors that differ from fit to fit, not an error that all share.",
        "d": "A penalty lowers the variance, which is already low, and usually adds bias.",
    },
    hints=[
        "Which is large here: the spread of the fits, or their mean's distance from the truth?",
        "For each option, ask whether it would move the mean fit towards the bend.",
    ],
    explanation="""
        Curves that agree have low variance, and an error that they share is bias. Only a model
        that can express the bend removes it.
    """,
)
