from course_tools.exercise import Written

exercise = Written(
    title="Naive Bayes and exclusive or",
    slot="tennis",
    section="3.7",
    points=3,
    statement=r"""
        A staircase light has two switches, $x_1$ and $x_2$. Each is 0 or 1 with probability 1/2,
        independently of the other. The light is on ($Y = 1$) exactly when they differ.

        Find the Bayes error. Then work out the posterior that naive Bayes gives after unlimited
        training data, and its error. The switches are independent, so which assumption has failed?
        Show it with one probability.
    """,
    rubric={
        "The switches determine Y, so the Bayes error is 0": 0.5,
        "Shows that the prior and every P(xᵢ = 1 | Y = k) are 1/2": 1,
        "Concludes that the posterior is always 1/2, and the error 50%": 0.5,
        "Shows with one probability that the switches are dependent given the class": 1,
    },
    hints=[
        "List the four equally likely settings of the switches, with the class of each.",
        r"Within one class, how often is $x_1 = 1$? How often are both switches 1 at once?",
    ],
    explanation=r"""
        The switches determine the light, so the Bayes error is 0.

        Class 0 has (0, 0) and (1, 1), and class 1 has (0, 1) and (1, 0). So both priors are
        1/2, and $P(x_i = 1 \mid Y = k) = 1/2$ for each switch in each class. Prior × likelihood is
        1/8 for both classes at every input. So the posterior is always 1/2, and with ties broken at
        random the error is 50%.

        Naive Bayes assumes *conditional* independence. Given the class, one switch determines the
        other: $P(x_1 = 1, x_2 = 1 \mid Y = 1) = 0$, where the product gives 1/4.
    """,
)
