from course_tools.exercise import MultipleChoice

exercise = MultipleChoice(
    title="Unbiased, but not consistent",
    slot="consistency",
    section="2.8",
    points=1,
    statement=r"""
        The observations $x_1, \dots, x_N$ are iid Gaussian, with mean $\mu$ and variance
        $\sigma^2 > 0$. Which of these estimators of $\mu$ is unbiased, but **not** consistent?
    """,
    options=[
        "Half of the first observation, plus half of the mean of the others.",
        "The mean of every second observation.",
        "The mean of the observations, plus 0.001.",
        "The sum of the observations, divided by $N + 5$.",
    ],
    answer="a",
    why_not={
        "b": "This ignores half of the data, but its variance still tends to 0. It is consistent.",
        "c": "This is not consistent, but it is not unbiased either: its bias is always 0.001.",
        "d": "This is the reverse: biased, but consistent, as its bias and variance tend to 0.",
    },
    hints=[
        "Find the expectation of each. Two of them are unbiased.",
        "For those two, find the variance, and let $N$ grow.",
    ],
    explanation=r"""
        Option a has expectation $\mu/2 + \mu/2 = \mu$. As $N$ grows, the mean of the others
        converges to $\mu$, but half of the first observation's error remains: the variance tends to
        $\sigma^2/4$. A weighted average is consistent only if every weight tends to 0.
    """,
)
