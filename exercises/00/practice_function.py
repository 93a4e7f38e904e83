from course_tools.exercise import Code


def practice_function(x):
    """The largest value in x minus the smallest."""
    return x.max() - x.min()


def solve_by_sorting(x):
    sorted_values = sorted(x)
    return sorted_values[-1] - sorted_values[0]


exercise = Code(
    title="Practise with a function",
    slot="practice",
    category="warm-up",
    points=2,
    statement="""
        Return the largest value in `x` minus the smallest. `x` is a numpy array, which you can
        treat as a list of numbers.
    """,
    solution=practice_function,
    alternative=solve_by_sorting,
    inputs=lambda rng: {"x": rng.integers(1, 7, 5).cumsum()[[2, 4, 1, 0, 3]]},
    mistakes={
        "This is the largest value. Subtract the smallest from it.": lambda x: x.max(),
        "This is the smallest minus the largest. Reverse the subtraction.": lambda x: (
            x.min() - x.max()
        ),
        "This is the last value minus the first, but x is not sorted.": lambda x: x[-1] - x[0],
    },
    hints=[
        "Python's `max(x)` gives the largest value. A similar function gives the smallest.",
        "The check sees only the value after `return`, not what your function prints.",
    ],
    explanation="`max(x) - min(x)` is also right. The check compares results, not methods.",
)
