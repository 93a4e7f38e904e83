import statistics

from course_tools.exercise import Number


def describe(a, b, c):
    """Return the fields for three integers a < b < c. Their mean must be an integer."""
    total = a + b + c
    return {
        "statement": f"What is the mean of {a}, {b} and {c}? Give a whole number.",
        "answer": total // 3,
        "alternative": statistics.fmean([a, b, c]),
        "mistakes": {
            "This is the sum. A mean divides it by the number of values.": total,
            "This is the middle value, or median, and not the mean.": b,
            "This divides only the last value by 3. Put parentheses around the whole sum.": (
                a + b + c / 3
            ),
        },
        "explanation": f"The sum is {total} and there are three values, so the mean is "
        f"{total // 3}.",
    }


def draw_variant(rng):
    a, b, c = sorted(rng.choice(range(1, 19), size=3, replace=False).tolist())
    return describe(a, b, c + -(a + b + c) % 3)  # make the mean an integer


exercise = Number(
    title="Practise with a number",
    slot="practice",
    category="warm-up",
    points=1,
    **describe(a=1, b=2, c=9),
    hints=["Start by adding the values.", "Then divide by the number of values."],
    variants=draw_variant,
)
