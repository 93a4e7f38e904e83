import course_lib as cl
from course_tools.exercise import Number


def describe(counts, a):
    """Return the fields for four counts, of which only the last is 0."""
    first, N = counts[0], sum(counts)
    smoothed = [count + a for count in counts]
    answer = (first + a) / (N + 4 * a)
    return {
        "statement": f"""
            A die with four faces has the counts {first}, {counts[1]}, {counts[2]} and 0. With the
            pseudo-count $a = {a}$, what is the smoothed probability of the *first* face? Give three
            significant figures.
        """,
        "answer": answer,
        "alternative": cl.fit_categorical(counts, a)[0],
        "mistakes": {
            "This is the MLE, with no smoothing.": first / N,
            "This adds a to the count, but nothing to the denominator.": (first + a) / N,
            "This adds a to the denominator once. Add it once for each face.": (
                (first + a) / (N + a)
            ),
            "This uses K = 3. The face with the count 0 gets a pseudo-count too.": (
                (first + a) / (N + 3 * a)
            ),
        },
        "hints": [
            f"Add {a} to each of the four counts.",
            "Divide the first new count by their total.",
        ],
        "explanation": f"""
            The counts become {smoothed[0]}, {smoothed[1]}, {smoothed[2]} and {a}. The estimate is
            ${smoothed[0]}/{sum(smoothed)}$, which is {answer:#.3g}.
        """,
    }


def draw_variant(rng):
    counts = rng.choice(range(1, 10), size=3, replace=False).tolist()
    return describe([*counts, 0], a=rng.integers(1, 4))


exercise = Number(
    title="A smoothed probability",
    slot="smoothing",
    category="warm-up",
    points=1,
    **describe(counts=[7, 3, 2, 0], a=2),
    variants=draw_variant,
)
