from course_tools.exercise import Number


def describe(measurements, symptoms):
    per_class = 2 * measurements + symptoms + 3
    answer = 3 * per_class + 2
    table_sizes = [3] + 3 * ([2] * symptoms + [4])  # the prior, then each class's distributions
    return {
        "statement": f"""
            A clinic sorts patients into three classes. It records {measurements} measurements,
            {symptoms} yes/no symptoms, and a blood group with 4 possible values. Its naive Bayes
            model gives each measurement a Gaussian density, with a mean and a variance for each
            class. How many free parameters does the whole model have? Do not count one that the
            others determine. Give a whole number.
        """,
        "answer": answer,
        "alternative": sum(table_sizes) - len(table_sizes) + 6 * measurements,
        "mistakes": {
            "This leaves out the class priors.": answer - 2,
            "This counts one prior. Three classes need more than two classes do.": answer - 1,
            "This counts three priors, but they sum to 1.": answer + 1,
            "This counts four probabilities for the blood group, but they sum to 1.": answer + 3,
            "This shares the variances between the classes. Here each class has its own.": (
                answer - 2 * measurements
            ),
        },
        "explanation": rf"""
            Each class needs ${measurements} \times 2$ numbers for the measurements, {symptoms} for
            the symptoms and $4 - 1$ for the blood group, which makes {per_class}. Three classes and
            two free priors give $3 \times {per_class} + 2 = {answer}$.
        """,
    }


def draw_variant(rng):
    return describe(measurements=rng.integers(2, 10), symptoms=rng.integers(2, 8))


exercise = Number(
    title="Count the parameters",
    slot="learners",
    section="6.6",
    points=1,
    **describe(measurements=5, symptoms=3),
    hints=[
        "Count what one class needs for each kind of feature. Leave the priors until last.",
        "Probabilities that must sum to 1 have one free value fewer than there are outcomes.",
    ],
    variants=draw_variant,
)
