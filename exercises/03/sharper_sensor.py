from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="A more precise sensor",
    slot="thresholds",
    section="3.3",
    points=1,
    statement="""
        Two Gaussian classes have means 10 and 20 and equal variances. The first is the more
        common, and the best threshold is 19. A new sensor halves the standard deviation of both
        classes, and changes nothing else. Where is the best threshold now?
    """,
    options=["At 15.", "At 16.", "At 17.", "At 19."],
    answer="b",
    why_not={
        "a": "The midpoint is right only for equal priors, and these are still unequal.",
        "c": "This halves the shift from the midpoint, but the shift is not proportional to σ.",
        "d": "The priors are unchanged, but how far they move the threshold depends on the noise.",
    },
    hints=[
        "Split 19 into the midpoint of the means and a shift that is due to the priors.",
        r"How does $\sigma$ enter that shift? You do not need the value of $\sigma$ or of $\pi$.",
    ],
    explanation=r"""
        The priors move the threshold 4 beyond the midpoint of 15. The shift is proportional to
        $\sigma^2$, so halving $\sigma$ reduces it to 1. The better the measurement, the less the
        prior matters.
    """,
)
