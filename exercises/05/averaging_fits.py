from course_tools.exercise import Written

exercise = Written(
    title="The error of an average of fits",
    slot="tradeoff",
    section="5.3",
    points=3,
    statement=r"""
        At one input, a learner has bias $b$ and variance $v$, and the noise variance is $\sigma^2$.
        You train it on $M$ training sets, and predict with the average of the $M$ fits. The sets
        share some of their points, so every two fits have correlation $\rho$. Derive the expected
        squared error of the average on a new observation, and its limit as $M$ grows.

        A simple model has $b^2 = 0.06$ and $v = 0.02$, and a complex one has $b^2 = 0$ and
        $v = 0.22$. If $\rho$ is the same for both and $M$ is very large, when is the average of
        the complex model's fits better?
    """,
    rubric={
        "Shows that the bias of the average is still b": 1,
        "Gets the total σ² + b² + v/M + (M − 1)ρv/M, and its limit σ² + b² + ρv": 1,
        "Compares 0.22ρ with 0.06 + 0.02ρ, and finds that the complex one is better for ρ < 0.3": 1,
    },
    hints=[
        "Treat the average as one new learner. What are its mean and its variance?",
        "It is a sample mean of correlated values. Count the cross terms, as in lesson 2.",
    ],
    explanation=r"""
        Let $g = \frac1M \sum_i h_i$. Expectation is linear, so $E[g] = \bar h$ and the bias is
        still $b$. The variance of the sum has $M$ terms of $v$ and $M(M-1)$ cross terms of
        $\rho v$. Dividing by $M^2$, the expected error is

        $$\sigma^2 + b^2 + \frac{v}{M} + \frac{M-1}{M}\,\rho v ,$$

        which tends to $\sigma^2 + b^2 + \rho v$. The complex model is better when
        $0.22\rho < 0.06 + 0.02\rho$, that is when $\rho < 0.3$. Averaging removes no bias, and
        only the variance that the fits do not share.
    """,
)
