"""Choose the states of an explorer that the web edition draws: first those that a step needs."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product
from math import prod

SAMPLE_COUNT = 10
MAX_OPTIONAL_COUNT = 400

type Indices = tuple[int, ...]  # a stop for each control
type State = tuple[Indices, int]  # with the number of the sample


def select_states(
    stop_counts: Sequence[int],
    anchors: Sequence[Indices],
    resampled_anchors: Collection[Indices],
    sample_count: int,
    max_optional_count: int = MAX_OPTIONAL_COUNT,
) -> list[State]:
    """anchors are the initial state and the presets. A step at a resampled one presses New sample.

    Always included are every stop of each control from each anchor, and every sample at an anchor
    and along the lines through a resampled one. Then come moves of two controls, and of more.
    """
    controls = range(len(stop_counts))

    def vary(anchor: Indices, varied: Collection[int]) -> Iterator[Indices]:
        return product(*(range(stop_counts[i]) if i in varied else [anchor[i]] for i in controls))

    def list_lines(anchor: Indices) -> list[Indices]:
        return [*vary(anchor, [i]) for i in controls]

    required = [
        *product(anchors, range(sample_count)),
        *product([*list_lines(a) for a in anchors], [0]),
    ]
    required += product([*list_lines(a) for a in resampled_anchors], range(sample_count))
    states = dict.fromkeys(required)
    max_count = len(states) + max_optional_count
    subsets = [*combinations(controls, size) for size in range(2, len(controls) + 1)]
    subsets.sort(key=lambda varied: (len(varied), prod(stop_counts[i] for i in varied)))
    blocks = [product(vary(anchor, varied), [0]) for varied in subsets for anchor in anchors]
    blocks += [
        product(list_lines(a), [sample]) for sample in range(1, sample_count) for a in anchors
    ]
    for block in blocks:
        if len(extended := states | dict.fromkeys(block)) <= max_count:
            states = extended
    return list(states)
