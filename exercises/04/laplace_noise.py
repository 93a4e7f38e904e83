from course_tools.exercise import Written

exercise = Written(
    title="The noise behind the absolute error",
    slot="errors",
    section="4.2",
    points=3,
    statement=r"""
        Suppose that the noise has the Laplace density
        $p(\varepsilon) = e^{-|\varepsilon|/b} / (2b)$, where $b > 0$. Write the log-likelihood of
        $N$ independent examples, and show which error the maximum-likelihood weights minimise.
        Derive the MLE of $b$. Then use the two densities to explain why an outlier moves this fit
        less than it moves the Gaussian one.
    """,
    rubric={
        "Gets L = −N ln 2b − (1/b) Σ|y − h|, and concludes that w minimises the absolute error": 1,
        "Sets ∂L/∂b to zero, and gets the mean absolute residual": 1,
        "Explains that a large residual costs |ε|/b and not ε²/2σ², so its pull does not grow": 1,
    },
    hints=[
        r"Follow section 4.2, with $\varepsilon_t = y_t - h(x_t)$ in the new density.",
        r"For $b$, treat the sum over the examples as a constant. For the outlier, ask how much "
        r"$\ln p(\varepsilon)$ gains when a residual shrinks from 10 to 9, and from 2 to 1.",
    ],
    explanation=r"""
        Write $T = \sum_t |y_t - h(x_t)|$. Taking logs and adding gives $L = -N \ln 2b - T/b$. The
        weights appear only in $T$, with a negative factor, so for any $b$ the best weights minimise
        the absolute error.

        Next, $\partial L/\partial b = -N/b + T/b^2$ is positive below $b = T/N$ and negative above
        it. The MLE of $b$ is the mean absolute residual of the best fit.

        Under Gaussian noise a residual costs $\varepsilon^2/(2\sigma^2)$, so the further out a
        point is, the more the fit gains by moving towards it. Under Laplace noise, with its heavier
        tails, it costs $|\varepsilon|/b$, so a far point has no more effect than a near one.
    """,
)
