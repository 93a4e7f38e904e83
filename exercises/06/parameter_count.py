from course_tools.exercise import Number


def describe(d):
    answer = 3 * d + 1
    return {
        "statement": f"""
            Two classes have {d} continuous features. How many free parameters does GNB2 have? Give
            a whole number.
        """,
        "answer": answer,
        "alternative": (4 * d + 1) - d,  # GNB's count, minus one class's variances
        "mistakes": {
            "This is the count for GNB. In GNB2 the classes share each variance.": 4 * d + 1,
            "This is the number of weights. Count the means, the variances and the prior.": d + 1,
            "This leaves out the prior π.": answer - 1,
            "This counts two priors, but they sum to 1.": answer + 1,
        },
        "explanation": f"""
            There are {2 * d} means, {d} shared variances and one prior. These {answer} parameters
            determine only {d + 1} weights, but they also describe the distribution of the features.
        """,
    }


def draw_variant(rng):
    return describe(d=rng.integers(4, 31))


exercise = Number(
    title="The size of a model",
    slot="counting",
    category="warm-up",
    points=1,
    **describe(d=10),
    hints=[
        "How many means and variances does one feature need?",
        "The prior of class 0 follows from that of class 1.",
    ],
    variants=draw_variant,
)
