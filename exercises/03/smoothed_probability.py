import course_lib as cl
from course_tools.exercise import Number

days = cl.dataset("playtennis")
labels = days["label"].to_numpy()
VALUES = {"outlook": ["sunny", "overcast", "rainy"], "temperature": ["hot", "mild", "cool"]}


def describe(feature, value_index, label, a):
    """Return the fields for the value VALUES[feature][value_index] in the class label."""
    value = VALUES[feature][value_index]
    column = days[feature].to_numpy()[labels == label].tolist()
    count, N = column.count(value), len(column)
    answer = (count + a) / (N + 3 * a)
    return {
        "statement": rf"""
            From the 14 days of section 3.9, estimate
            $P(\text{{{feature}}} = \text{{{value}}} \mid Y = \text{{{label}}})$ with $a = {a}$.
            Give three significant figures, or type a fraction.
        """,
        "answer": answer,
        "alternative": cl.fit_categorical([*map(column.count, VALUES[feature])], a)[value_index],
        "mistakes": {
            "This is the MLE, with no smoothing.": count / N,
            "This adds a to the numerator only. The denominator grows too.": (count + a) / N,
            "This adds a to the denominator once. Add it for each of the three values.": (
                (count + a) / (N + a)
            ),
            "This adds 2a to the denominator, but the feature has three values.": (
                (count + a) / (N + 2 * a)
            ),
            "This divides by all 14 days. Use only the days of the class.": (
                (count + a) / (14 + 3 * a)
            ),
        },
        "hints": [
            f"Count the “{label}” days, and the {value} ones among them.",
            f"The {feature} has three values.",
        ],
        "explanation": rf"""
            The {feature} is {value} on {count} of the {N} “{label}” days. With three possible
            values, the estimate is $({count} + {a})/({N} + 3 \times {a}) = {answer:#.3g}$.
        """,
    }


exercise = Number(
    title="A smoothed probability",
    slot="smoothing",
    category="warm-up",
    points=1,
    **describe(feature="outlook", value_index=0, label="yes", a=1),
    variants=lambda rng: describe(
        feature=rng.choice(list(VALUES)),
        value_index=rng.integers(3),
        label=rng.choice(["yes", "no"]),
        a=rng.integers(1, 6),
    ),
)
