import numpy as np

import course_lib as cl
from course_tools.exercise import Number

x = np.array([0, 1, 2])


def describe(y, sigma, line_a, line_b):
    """Return the fields for the targets y. Each line is a pair of an intercept and a slope."""
    h_a, h_b = line_a[0] + line_a[1] * x, line_b[0] + line_b[1] * x
    sse_a, sse_b = cl.squared_error(y, h_a), cl.squared_error(y, h_b)
    difference = sse_b - sse_a
    log_ratio = difference / (2 * sigma**2)
    answer = np.exp(log_ratio)
    return {
        "statement": f"""
            The inputs 0, 1 and 2 gave the targets {y[0]:.1f}, {y[1]:.1f} and {y[2]:.1f}, with
            Gaussian noise of standard deviation {sigma}. Line A is
            ${line_a[0]:g} + {line_a[1]:g}x$, and line B is ${line_b[0]:g} + {line_b[1]:g}x$. What
            is the likelihood of A divided by the likelihood of B? Give three significant figures.
        """,
        "answer": answer,
        "alternative": np.prod(cl.normal_density(y, h_a, sigma) / cl.normal_density(y, h_b, sigma)),
        "mistakes": {
            "This is the difference of the log-likelihoods. Undo the logarithm.": log_ratio,
            "This divides the SSE by σ², where the density has 2σ².": np.exp(2 * log_ratio),
            "This halves twice. The SSE has no ½ of its own.": np.exp(log_ratio / 2),
            "This divides by 2σ, where the density has 2σ².": np.exp(difference / (2 * sigma)),
            "This is B over A. The smaller SSE has the larger likelihood.": 1 / answer,
            "This is the ratio of the two SSEs. What counts is their difference.": sse_b / sse_a,
        },
        "explanation": rf"""
            The SSEs are {sse_a:.2f} for A and {sse_b:.2f} for B. The first term of $L$ is the same
            for both, so $L_A - L_B = {difference:.2f} / (2 \times {sigma}^2) = {log_ratio:.4g}$,
            and the ratio is $e^{{{log_ratio:.4g}}} = {answer:#.3g}$. It depends on how large the
            difference of the SSEs is compared with $\sigma^2$, and not on their ratio.
        """,
    }


def draw_variant(rng):
    """Draw until the likelihood ratio is between 1.5 and 20."""
    while True:
        line_a = np.array([rng.integers(3, 8) / 2, rng.integers(2, 7) / 10])
        line_b = line_a + [-rng.integers(3, 7) / 10, rng.integers(1, 4) / 10]
        y = line_a[0] + line_a[1] * x + rng.choice([-0.3, -0.2, -0.1, 0.1, 0.2, 0.3], size=3)
        fields = describe(y, rng.choice([0.2, 0.3, 0.4]), line_a, line_b)
        if 1.5 < fields["answer"] < 20:
            return fields


exercise = Number(
    title="A likelihood ratio",
    slot="likelihood",
    section="4.2",
    points=1,
    hints=[
        "Work out the three residuals of each line, and from them its SSE.",
        "Subtract one log-likelihood from the other. Which term cancels, and what ratio is left?",
    ],
    **describe(y=np.array([1.4, 2.0, 2.2]), sigma=0.4, line_a=(1.5, 0.5), line_b=(1, 0.6)),
    variants=draw_variant,
)
