from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Which loss is not convex?",
    slot="local",
    category="warm-up",
    points=1,
    statement="""
        You fit each of these models by gradient descent on the SSE, with a small learning rate.
        For which one can it converge to a local minimum that is not global?
    """,
    options=[
        r"$h = w_0 + w_1 \sin 5x + w_2 \cos 5x$",
        r"$h = w_0 + w_1 x + \dots + w_9 x^9$",
        r"$h = w_0 + w_1 e^{-x^2} + w_2 e^{-(x-3)^2}$",
        r"$h = w_0 + w_1 e^{-(x-w_2)^2}$",
    ],
    answer="d",
    why_not={
        "a": "It oscillates in x, but sin 5x and cos 5x are just two fixed columns of D.",
        "b": "A high degree may overfit, but the SSE is still convex in the weights.",
        "c": "Both basis functions are fixed, and the weights only scale them.",
    },
    hints=[
        "The shape of the SSE depends on how $h$ varies with the weights, not with $x$.",
        "For which models could you fill in a design matrix before knowing any weight?",
    ],
    explanation="""
        In d, the weight $w_2$ moves a peak along the axis. If the data have a large peak and a
        small one, gradient descent that starts near the small one converges to it. The other three
        are weighted sums of fixed basis functions, so their SSE is convex.
    """,
)
