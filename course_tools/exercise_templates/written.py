from course_tools.exercise import Written

exercise = Written(
    title="The best constant",
    slot="slot_name",
    points=3,
    statement=r"Show that the sample mean minimises $\sum_t (y_t - c)^2$ over all constants $c$.",
    rubric={
        r"Differentiates with respect to $c$": 1,
        "Sets the derivative to zero, and solves": 1,
        "Shows that it is a minimum": 1,
    },
    hints=["Differentiate with respect to $c$.", "What is the sign of the second derivative?"],
    explanation=r"""
        The derivative $-2 \sum_t (y_t - c)$ is zero at $c = \bar y$. The second derivative is
        $2N > 0$, so that is a minimum.
    """,
)
