"""Reproducible random draws, of which a larger n extends a smaller one."""

import numpy as np

from .validation import Array, check_integer


def create_generator(seed: int, stream: int = 0) -> np.random.Generator:
    """One seed gives many independent streams, for example one for x and one for the noise."""
    return np.random.default_rng([check_integer("seed", seed), check_integer("stream", stream)])


def normal_draws(seed: int, n: int, sets: int | None = None, stream: int = 0) -> Array:
    """Draw from N(0, 1). With the same seed, a larger n extends each sample.

    Parameters
    ----------
    seed : int
    n : int
        The size of each sample.
    sets : int, optional
        The number of samples.
    stream : int
        Another stream gives independent draws from the same seed.

    Returns
    -------
    array of shape (n,) or (sets, n)
    """
    return create_generator(seed, stream).standard_normal(_get_draw_shape(n, sets)).T


def uniform_draws(seed: int, n: int, sets: int | None = None, stream: int = 1) -> Array:
    """Draw uniformly from [0, 1). With the same seed, a larger n extends each sample.

    Parameters
    ----------
    seed : int
    n : int
        The size of each sample.
    sets : int, optional
        The number of samples.
    stream : int
        Another stream gives independent draws. The default differs from that of normal_draws.

    Returns
    -------
    array of shape (n,) or (sets, n)
    """
    return create_generator(seed, stream).random(_get_draw_shape(n, sets)).T


def _get_draw_shape(n: int, sets: int | None) -> tuple[int, ...]:
    """Every set gets its first point before any gets its second, so a larger n only appends."""
    n = check_integer("n", n)
    return (n,) if sets is None else (n, check_integer("sets", sets, 1))
