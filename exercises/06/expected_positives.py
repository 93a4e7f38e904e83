from course_tools.exercise import Written

exercise = Written(
    title="Why the intercept is not penalised",
    slot="penalty",
    section="6.4",
    points=3,
    statement=r"""
        A training set has 200 examples, of which 30 are in class 1. Show that at the MAP fit the
        fitted probabilities $p_t$ average exactly 0.15, whatever $\lambda$ is. Use this to find
        $w_0$ and the predictions as $\lambda \to \infty$. What would the predictions tend to if
        $w_0$ were penalised too, and why is that worse?
    """,
    rubric={
        "Sets the derivative for w0 to zero, notes that it has no λ, and gets Σp = Σy = 30": 1,
        "Argues that w tends to 0, so every p tends to 0.15 and w0 to ln(0.15/0.85) = −1.73": 1,
        "Finds 0.5 with w0 penalised, and says that this ignores how rare class 1 is": 1,
    },
    hints=[
        "At a maximum every partial derivative is zero. Write down the one for $w_0$.",
        r"What does a very large $\lambda$ do to $w_1, \dots, w_d$? How does $p_t$ then depend on "
        r"$x_t$?",
    ],
    explanation=r"""
        The penalty does not contain $w_0$, so the derivative for $w_0$ is $\sum_t (y_t - p_t)$ at
        every $\lambda$. It is zero at the maximum, so $\sum_t p_t = 30$ and the mean is 0.15.

        As $\lambda \to \infty$ the other weights go to 0, and every $p_t$ tends to
        $\operatorname{sigmoid}(w_0)$. Their mean is still 0.15, so each of them is 0.15, and
        $w_0 \to \ln(0.15/0.85) = -1.73$.

        A penalised $w_0$ would go to 0 as well, giving 0.5 for every example. That ignores the
        class proportions, which the data estimate well even if the features are useless.
    """,
)
