from course_tools.exercise import Written

exercise = Written(
    title="An instrument that drifts",
    slot="michelson",
    section="2.7",
    points=3,
    statement=r"""
        Observations are independent with variance $\sigma^2$, but the instrument drifts: its error
        grows with time, so that $E[x_t] = \mu + bt$. A colleague estimates $\sigma^2$ from the
        differences between consecutive observations:

        $$T = \frac1c \sum_{t=1}^{N-1} (x_{t+1} - x_t)^2 .$$

        Derive the $c$ that makes $T$ unbiased when $b = 0$. With that $c$, derive the bias for any
        $b$. With a large $N$ and a small $b$, would you use $T$ or $S^2$? Why?
    """,
    rubric={
        "Uses independence to get the variance 2σ² of one difference, and so c = 2(N − 1)": 1,
        "Uses mean square = variance + squared mean to get the bias b²/2": 1,
        "Chooses T: its bias does not grow with N, while S² counts the whole drift as noise": 1,
    },
    hints=[
        "Find the mean and the variance of one difference, $x_{t+1} - x_t$.",
        "Rule 3 gives the expected square of a difference. Does rule 2 need independence?",
        "Compare the drift from $x_t$ to $x_{t+1}$ with the drift from $x_1$ to $m$.",
    ],
    explanation=r"""
        A difference has mean $b$ and, by independence, variance $2\sigma^2$. So its expected square
        is $2\sigma^2 + b^2$. Expectations add even though consecutive differences are correlated,
        which gives $E[T] = (N-1)(2\sigma^2 + b^2)/c$.

        With $b = 0$ this is $\sigma^2$ when $c = 2(N-1)$. For any $b$, we then have
        $E[T] = \sigma^2 + b^2/2$, so the bias is $b^2/2$.

        Use $T$. Its bias is small for a slow drift, whatever $N$ is. But $S^2$ measures from one
        overall mean, so it counts the drift over the whole run as noise, and its bias grows with
        $N$ (it is $b^2 N(N+1)/12$).
    """,
)
