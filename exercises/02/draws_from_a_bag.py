import numpy as np

from course_tools.exercise import Code


def draws_from_a_bag(tickets, draws):
    """Return the exact Var(m) and E[s²] for a sample of this many draws."""
    sigma2 = np.mean((tickets - tickets.mean()) ** 2)
    return sigma2 / draws, sigma2 * (draws - 1) / draws


def solve_from_pairs(tickets, draws):
    """Two independent draws differ by 2σ² in mean square."""
    sigma2 = np.mean(np.subtract.outer(tickets, tickets) ** 2) / 2
    return [sigma2 / draws, sigma2 - sigma2 / draws]


def use_one_draw_fewer(tickets, draws):
    return tickets.var(ddof=1) * np.array([1, draws - 1]) / draws


def use_sd_as_variance(tickets, draws):
    return tickets.std() * np.array([1, draws - 1]) / draws


def return_standard_error(tickets, draws):
    variance, expected = draws_from_a_bag(tickets, draws)
    return np.sqrt(variance), expected


def assume_unbiased(tickets, draws):
    return tickets.var() / draws, tickets.var()


def use_population_size(tickets, draws):
    return draws_from_a_bag(tickets, len(tickets))


exercise = Code(
    title="Tickets in a bag",
    slot="variance",
    section="2.7",
    points=1,
    statement=r"""
        A bag holds the numbers in the array `tickets`. You make a sample by drawing a ticket at
        random `draws` times, putting it back each time. Without simulating, return two numbers:
        the variance of the sample's mean $m$, and the expectation of its $s^2$.
    """,
    solution=draws_from_a_bag,
    alternative=solve_from_pairs,
    inputs=lambda rng: {
        "tickets": rng.choice(np.arange(1.0, 20), 5, replace=False),
        "draws": rng.integers(6, 13),
    },
    mistakes={
        "This divides by one less than the number of tickets, but the bag's σ² is not estimated.": (
            use_one_draw_fewer
        ),
        "This uses the standard deviation σ where the variance σ² belongs.": use_sd_as_variance,
        "The first number is a standard deviation. The variance is its square.": (
            return_standard_error
        ),
        "The second number is σ² itself, but s² is too small on average.": assume_unbiased,
        "This takes the number of tickets as the sample size. The sample size is draws.": (
            use_population_size
        ),
    },
    hints=[
        r"Both answers follow from $\sigma^2$, the variance of one draw.",
        r"You know the whole bag, so $\sigma^2$ needs no estimate. Use its definition.",
    ],
    explanation=r"""
        Each ticket is equally likely, so $\sigma^2$ is the average of the squared deviations
        from the bag's mean. Nothing is estimated, so there is no bias to correct. The draws are
        independent, so with $N$ of them $\operatorname{Var}(m) = \sigma^2/N$ and
        $E[s^2] = \sigma^2 (N-1)/N$. The two add up to $\sigma^2$.
    """,
)
