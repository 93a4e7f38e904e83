import course_lib as cl
from course_tools.exercise import Number


def describe(N, sigma):
    """Return the fields that depend on the numbers."""
    answer = sigma / N**0.5
    return {
        "statement": f"""
            Each of {N} independent observations has the variance {sigma**2}. What is the standard
            error of their mean?
        """,
        "answer": answer,
        "alternative": cl.mean_quality(N, sigma).variance ** 0.5,
        "mistakes": {
            "This is the variance of the mean. Take its square root.": sigma**2 / N,
            "This divides σ by N. Divide it by √N.": sigma / N,
            "This divides the variance by √N. Use the standard deviation σ.": sigma**2 / N**0.5,
            "This is the standard deviation of one observation. Divide it by √N.": sigma,
        },
        "explanation": rf"""
            Here $\sigma = {sigma}$ and $\sqrt N = {N**0.5:g}$, so the standard error is
            ${sigma}/{N**0.5:g} = {answer:g}$.
        """,
    }


exercise = Number(
    title="The standard error of a mean",
    slot="standard_error",
    category="warm-up",
    points=1,
    hints=[r"The variance of the mean is $\sigma^2/N$.", "The standard error is its square root."],
    **describe(N=16, sigma=6),
    variants=lambda rng: describe(N=rng.choice([4, 16, 25, 100, 400]), sigma=rng.integers(2, 13)),
)
