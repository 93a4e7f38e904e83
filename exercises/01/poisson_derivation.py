from course_tools.exercise import Written

exercise = Written(
    title="The MLE of a Poisson distribution",
    slot="coin",
    section="1.3",
    points=3,
    statement=r"""
        The number of calls that a help desk gets in an hour is often modelled by the Poisson
        distribution: $P(x \mid r) = r^x e^{-r} / x!$ for $x = 0, 1, 2, \dots$, with a rate
        $r \ge 0$. Here $x!$ is the product of the whole numbers from 1 to $x$, and $0! = 1$.
        Derive the MLE of $r$ from iid counts $x_1, \dots, x_N$, and show that it is a maximum.
        For which samples is the derivative never zero, and what is the MLE then?
    """,
    rubric={
        "Writes L as (Σx) ln r − N r, plus a term without r": 1,
        "Solves dL/dr = 0 to get the sample mean, and shows that it is a maximum": 1,
        "Sees that all-zero counts give L = −N r, whose maximum is on the boundary, at r = 0": 1,
    },
    hints=[
        "Follow the four steps of section 1.3. A term without $r$ has derivative zero.",
        r"Your derivative should involve the data only through $\sum_t x_t$. What is the smallest "
        "value of that sum?",
    ],
    explanation=r"""
        One count contributes $x_t \ln r - r - \ln x_t!$. Write $T = \sum_t x_t$, and sum:

        $$L(r) = T \ln r - N r - \sum_t \ln x_t! .$$

        So $dL/dr = T/r - N$. If $T > 0$, this is positive below $r = T/N$ and negative above it,
        so the maximum is at $\hat r = T/N$, the sample mean.

        If every count is 0, then $L = -Nr$, whose slope is $-N$ everywhere. The maximum is on the
        boundary, at $\hat r = 0$. As for a coin that has shown only heads, the MLE gives
        probability 0 to every outcome that has not occurred.
    """,
)
