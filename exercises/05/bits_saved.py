import numpy as np

from course_lib.core.complexity import compute_description_length
from course_tools.exercise import Number

FRACTIONS = {2: "half", 4: "a quarter of", 8: "an eighth of"}


def describe(N, low_order, high_order, sse_ratio):
    """Return the fields. sse_ratio is the SSE of low_order divided by that of high_order."""
    residual_saving = N / 2 * np.log2(sse_ratio)
    bits_per_weight = np.log2(N) / 2
    extra_weights = high_order - low_order
    answer = residual_saving - extra_weights * bits_per_weight

    # The last two columns are orthonormal. high_order fits the first, and low_order fits neither.
    x = np.linspace(-1, 1, N)
    columns = np.linalg.qr(np.vander(x, high_order + 2, increasing=True)).Q[:, -2:]
    y = columns @ [np.sqrt(sse_ratio - 1), 1]
    low_bits, high_bits = compute_description_length(x, y, [low_order, high_order], 0.01).total_bits
    return {
        "statement": f"""
            On $N = {N}$ examples, order {high_order} has {FRACTIONS[sse_ratio]} the SSE of order
            {low_order}. By how many bits is its message shorter in total?
        """,
        "answer": answer,
        "alternative": low_bits - high_bits,
        "mistakes": {
            "This is the saving on the residuals. Subtract the cost of the weights.": (
                residual_saving
            ),
            "This counts one further weight. Each step up in order adds one.": (
                residual_saving - bits_per_weight
            ),
            "This uses natural logarithms. Bits need base 2.": answer * np.log(2),
        },
        "hints": [
            rf"Each weight costs $\frac12 \log_2 {N}$ bits.",
            "Each halving of the SSE saves $N/2$ bits.",
        ],
        "explanation": rf"""
            The residuals save $\frac{{{N}}}{{2}} \log_2 {sse_ratio} = {residual_saving:g}$ bits.
            The {extra_weights} further weights cost $\frac12 \log_2 {N} = {bits_per_weight:g}$ bits
            each, so the message is shorter by
            ${residual_saving:g} - {extra_weights * bits_per_weight:g} = {answer:g}$ bits.
        """,
    }


def draw_variant(rng):
    low_order = rng.integers(1, 4)
    high_order = low_order + rng.integers(2, 4)
    N, sse_ratio = rng.choice([16, 32, 64, 128]), rng.choice(list(FRACTIONS))
    return describe(N, low_order, high_order, sse_ratio)


exercise = Number(
    title="Comparing two description lengths",
    slot="complexity",
    category="warm-up",
    points=1,
    **describe(N=64, low_order=1, high_order=3, sse_ratio=2),
    variants=draw_variant,
)
