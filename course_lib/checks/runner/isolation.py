"""Make a notebook's result independent of the machine, the time and the grader's extra calls."""

import base64
import copy
import os
import random
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

CLOCK_START_NANOSECONDS = 1_800_000_000 * 10**9
ENTROPY = random.Random(0)


def write_data_files(encoded_files: dict[str, str]) -> None:
    for name, encoded_content in encoded_files.items():
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(base64.b64decode(encoded_content))


def hide_modules(names: list[str]) -> None:
    """Make importing these modules fail, unless the notebook has a file of that name."""

    class FilteredPathFinder(PathFinder):
        @classmethod
        def find_spec(
            cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            return super().find_spec(fullname, [""] if fullname in names else path, target)

    sys.meta_path = [FilteredPathFinder if f is PathFinder else f for f in sys.meta_path]


def fix_random_sources() -> None:
    """Replace what unseeded generators, numpy's included, take their seeds from."""
    seed_generator = random.Random.seed

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(generator, ENTROPY.getrandbits(64) if a is None else a, version)

    vars(os)["urandom"] = vars(random)["_urandom"] = ENTROPY.randbytes
    random.Random.seed = seed  # type: ignore[method-assign, assignment]
    random.seed = seed.__get__(vars(random)["_inst"])
    random.seed()
    _fix_clock()


def _fix_clock() -> None:
    """For notebook code, start time.time() at a fixed instant, as it is often used as a seed."""
    read_system_clock = time.time_ns
    offsets: list[int] = []

    def read_clock() -> int:
        now = read_system_clock()
        if sys._getframe(2).f_globals.get("__name__") != "__main__":
            return now
        if not offsets:
            offsets.append(CLOCK_START_NANOSECONDS - now)
        return now + offsets[0]

    time.time_ns = lambda: read_clock()
    time.time = lambda: read_clock() / 1e9


@contextmanager
def discard_side_effects(namespace: dict[str, Any], names: Iterable[str]) -> Iterator[None]:
    """Bind names to copies, then restore namespace and the global random generators."""
    bindings = dict(namespace)
    generators: list[Any] = [random, ENTROPY]
    states = [generator.getstate() for generator in generators]
    numpy_random = sys.modules.get("numpy.random")
    numpy_state = numpy_random and numpy_random.get_state()
    memo: dict[int, Any] = {}  # shared, so that aliases remain aliases
    for name in bindings.keys() & names:
        is_sentinel = type(bindings[name]) is object
        with suppress(Exception):  # a module or a generator cannot be copied
            namespace[name] = bindings[name] if is_sentinel else copy.deepcopy(bindings[name], memo)
    try:
        yield
    finally:
        namespace.clear()
        namespace.update(bindings)
        for generator, state in zip(generators, states, strict=True):
            generator.setstate(state)
        if numpy_random:
            numpy_random.set_state(numpy_state)
