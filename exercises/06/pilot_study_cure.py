from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Gradient ascent on a larger data set",
    slot="ascent",
    section="6.3",
    points=1,
    statement=r"""
        Your gradient ascent on the log-likelihood $L$ converges on 100 examples. You run the same
        code, with the same $\eta$, on 10,000 examples from the same source. Now $L$ oscillates and
        never converges. Which change is most likely to help?
    """,
    options=[
        "Restart from several random weights, to escape the local maxima.",
        r"Multiply $\eta$ by 100, since there is more to learn.",
        "Keep everything, and take 100 times as many steps.",
        r"Divide $\eta$ by 100.",
    ],
    answer="d",
    why_not={
        "a": "L is concave, so every local maximum is global. At a maximum, L would be constant.",
        "b": "L falls when a step overshoots, and a longer step overshoots further.",
        "c": "More steps help when L rises slowly. These steps will continue to overshoot.",
    },
    hints=[
        "What must be true of a step if $L$ is lower after it?",
        "Look at the formula for the gradient. What does it do if every example is there twice?",
    ],
    explanation=r"""
        The gradient is a sum over the examples, so 100 times the data makes it, and each step,
        about 100 times as long. The maximum has hardly moved, so the steps overshoot. Dividing
        $\eta$ by 100 restores the old path.
    """,
)
