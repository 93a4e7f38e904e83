from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Comparing two log-likelihoods",
    slot="logs",
    category="warm-up",
    points=1,
    statement=r"""
        On one sample of 60 rolls, die A has a log-likelihood of $-100$, and die B has $-103$. Which
        statement follows?
    """,
    options=[
        "The rolls are about 3% more probable under A than under B.",
        "The rolls are about 20 times more probable under A than under B.",
        "The probability that A was the die used is about 95%.",
        "Neither die can have been used, because both make the rolls extremely improbable.",
    ],
    answer="b",
    why_not={
        "a": "This divides the logarithms. A ratio of likelihoods comes from their difference.",
        "c": "A likelihood is not the probability of a die. For that you also need the "
        "probability of each possible die before the rolls.",
        "d": "A long sequence of rolls is usually extremely improbable, even under the true die.",
    },
    hints=[
        "Write each likelihood as a power of $e$.",
        "A likelihood is the probability of what, given what?",
    ],
    explanation=r"""
        The ratio of the likelihoods is $e^{-100}/e^{-103} = e^3 \approx 20$. It compares the
        probability of the *rolls* under the two dice. If B were a thousand times more common than
        A, then B would still be the more probable die.
    """,
)
