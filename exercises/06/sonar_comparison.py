from course_tools.exercise import Written

exercise = Written(
    title="Compare your two classifiers on real data",
    slot="real",
    category="implementation",
    points=4,
    statement=r"""
        The sonar data set (Gorman and Sejnowski) has 208 echoes, each from a rock (class 0) or a
        metal cylinder (class 1). The 60 features are the energies in adjacent frequency bands.
        Compare the two learners that you wrote, `gnb2_weights` and `train_logistic`, with
        `learning_curve`.

        Add a code cell directly below your answer cell. Copy this into it, and replace each `...`.

        ```python
        import matplotlib.pyplot as plt

        sonar = cl.dataset("sonar")
        X = sonar.drop(columns="label").to_numpy()
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        y = (sonar["label"] == "M").to_numpy(dtype=int)
        rng = np.random.default_rng(0)
        permutations = np.array([rng.permutation(len(y)) for _ in range(20)])
        sizes = [10, 20, 40, 80, 160]


        def fit_lr(X, y):
            return ...  # your train_logistic, with lam=1, eta=0.003 and steps=1000


        for name, fit in [("GNB2", gnb2_weights), ("LR, λ = 1", fit_lr)]:
            errors = ...
            print(name, np.round(errors, 2))
            plt.plot(..., ..., marker="o", label=name)
        plt.xlabel(...)
        plt.ylabel(...)
        plt.legend()
        plt.show()
        ```

        In the answer cell, give both error rates at $N = 10$ and at $N = 160$. Does GNB2 lead on
        small samples here? Which learner would you choose? Find the correlation of the columns with
        indices 20 and 21 within class 1, and use it to explain the difference at $N = 160$.
        `np.corrcoef(a, b)[0, 1]` is the correlation of two arrays.

        If one of your functions does not pass its check, say so, and use
        `curves = cl.learning_curves(X, y, sizes, lam=1)` instead. The error rates are then
        `curves.naive_bayes` and `curves.logistic`.
    """,
    rubric={
        "The code computes both curves on the same training sets": 1,
        "The code plots error against N, with labelled axes and a legend": 1,
        "Reports the four error rates, finds no early lead for GNB2, and chooses LR": 1,
        "Finds a strong correlation within a class, and links it to the bias of GNB2": 1,
    },
    hints=[
        "`learning_curve` calls `fit` with two arguments, so `fit_lr` must supply the other three.",
        "`X[y == 1, 20]` has the values of one feature within class 1.",
    ],
    explanation=r"""
        After the lines that load the data:

        ```python
        def fit_lr(X, y):
            return train_logistic(X, y, lam=1, eta=0.003, steps=1000)


        for name, fit in [("GNB2", gnb2_weights), ("LR, λ = 1", fit_lr)]:
            errors = learning_curve(fit, X, y, sizes, permutations)
            print(name, np.round(errors, 2))
            plt.plot(sizes, errors, marker="o", label=name)
        plt.xlabel("training examples N")
        plt.ylabel("mean test error rate")
        plt.legend()
        plt.show()
        print(np.corrcoef(X[y == 1, 20], X[y == 1, 21])[0, 1])
        ```

        At $N = 10$, the error rate is 0.38 for GNB2 and 0.36 for LR. At $N = 160$ it is 0.29 and
        0.23. GNB2 has no early lead, so LR is the better choice.

        Within class 1, columns 20 and 21 have a correlation of 0.76. So conditional independence is
        false, and GNB2 counts similar evidence several times. More data does not remove that bias.
    """,
)
