import numpy as np

from course_tools.exercise import Number


def describe(waits, power, decay):
    """Return the fields for four waits, and a prior proportional to r^power exp(−decay r)."""
    total = waits.sum()
    count, minutes = 4 + power, total + decay
    r = np.linspace(0.0001, 1, 10_000)
    posterior = np.prod(r * np.exp(-r * waits[:, None]), axis=0) * r**power * np.exp(-decay * r)
    return {
        "statement": rf"""
            The wait for a bus has the density $p(x \mid r) = r e^{{-rx}}$, where $r > 0$ is the
            rate of buses per minute. Your prior is proportional to $r^{power} e^{{-{decay}r}}$. On
            four independent days you wait {waits[0]}, {waits[1]}, {waits[2]} and {waits[3]}
            minutes. What is the MAP estimate of $r$? Give three significant figures.
        """,
        "answer": count / minutes,
        "alternative": r[posterior.argmax()],
        "mistakes": {
            "This is the MLE. Add the logarithm of the prior before you maximise.": 4 / total,
            "This is the mode of the prior, which ignores the data.": power / decay,
            "This is halfway between the MLE and the prior's mode, but their weights are "
            "unequal.": ((4 / total + power / decay) / 2),
            "This is a waiting time, 1/r. The question asks for the rate.": minutes / count,
            "This averages the log-likelihood, so four days count as one. Sum over the days.": (
                (1 + power) / (total / 4 + decay)
            ),
        },
        "explanation": rf"""
            $L = 4 \ln r - {total} r$, and the prior adds ${power} \ln r - {decay}r$. The total,
            ${count} \ln r - {minutes} r$, has its maximum at $r = {count}/{minutes}$, which is
            {count / minutes:#.3g}. This prior, a gamma distribution, is conjugate. It acts like
            extra data: {power} more buses, in {decay} more minutes of waiting.
        """,
    }


def draw_variant(rng):
    waits = rng.choice(range(2, 10), size=4, replace=False)
    return describe(waits, power=rng.integers(2, 6), decay=rng.choice([4, 5, 6, 8, 10]))


exercise = Number(
    title="A prior for waiting times",
    slot="prior",
    section="1.9",
    points=2,
    **describe(waits=np.array([2, 7, 3, 4]), power=3, decay=6),
    hints=[
        r"One wait adds $\ln r - r x_t$ to $L$. What does the prior add?",
        r"Collect the terms in $\ln r$ and the terms in $r$, and set the derivative to zero.",
    ],
    variants=draw_variant,
)
