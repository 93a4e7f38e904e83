from course_tools.exercise import Number


def describe(w, derivative, lam):
    """Return the fields for a weight w > 0, whose derivative of J is negative."""
    total = derivative + lam * w
    answer = w - 0.1 * total
    total_text = f"({total})" if total < 0 else total
    comparison = (
        "but here the penalty has the larger effect"
        if total > 0
        else "and the penalty makes that increase smaller"
    )
    return {
        "statement": rf"""
            At the current weights, $w_1 = {w}$ and $\partial J/\partial w_1 = {derivative}$. With
            $\lambda = {lam}$ and $\eta = 0.1$, what is $w_1$ after one step of gradient descent on
            the regularised loss? Give one decimal place.
        """,
        "answer": answer,
        "alternative": (1 - 0.1 * lam) * w - 0.1 * derivative,
        "mistakes": {
            "This leaves out the penalty, which adds λ w1 to the derivative.": w - 0.1 * derivative,
            "This adds the gradient. Gradient descent subtracts it.": w + 0.1 * total,
            "The penalty has the wrong sign. It must move w1 towards 0.": (
                w - 0.1 * (derivative - lam * w)
            ),
            "This doubles the penalty. The derivative of (λ/2) w1² is λ w1.": (
                w - 0.1 * (derivative + 2 * lam * w)
            ),
        },
        "explanation": rf"""
            The derivative is ${derivative} + {lam} \times {w} = {total}$, so $w_1$ becomes
            ${w} - 0.1 \times {total_text} = {answer:.1f}$. The data alone would increase the
            weight, {comparison}.
        """,
    }


def draw_variant(rng):
    return describe(w=rng.integers(2, 6), derivative=-rng.integers(2, 10), lam=rng.integers(2, 5))


exercise = Number(
    title="One step with weight decay",
    slot="training",
    category="warm-up",
    points=1,
    **describe(w=2, derivative=-4, lam=3),
    hints=[
        r"Add $\lambda w_1$ to the derivative of $J$.",
        r"Subtract $\eta$ times that sum from $w_1$.",
    ],
    variants=draw_variant,
)
