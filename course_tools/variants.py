"""Draw the variants of a Number exercise: for a handout, for the grader, and for practice."""

import zlib
from dataclasses import replace

import numpy as np

from course_lib.checks.key import Key, Status
from course_lib.checks.values import Outcome, to_json_value
from course_lib.checks.variants import DEFAULT_NUMBERS_MISTAKE, Variant

from .exercise import Number

VARIANT_COUNT = 64
MAX_DRAW_COUNT = 200


def draw_variant_key(exercise: Number, name: str, rng: np.random.Generator) -> Key:
    """Draw until the answer differs from the default one, and each mistake from all the rest."""
    assert exercise.variants
    for _ in range(MAX_DRAW_COUNT):
        variant = replace(exercise, **exercise.variants(rng))
        key = replace(variant.create_key(name, rng), question=variant.format_question())
        alternative = Outcome(to_json_value(variant.alternative))
        if (
            variant.alternative is not None
            and key.evaluate_outcomes([alternative]).status != Status.RIGHT
        ):
            raise ValueError(f"the alternative does not pass in this variant: {key.question}")
        with_default = _add_default_answer(key, exercise)
        if all(
            with_default.evaluate_outcomes([Outcome(value)]).mistake == text
            for text, (value,) in with_default.mistakes.items()
        ):
            return key
    raise ValueError("variants must vary the answer, and keep the mistakes distinct")


def add_variants(key: Key, exercise: Number) -> Key:
    """The seed depends on the name alone, so a handout and its grader have the same variants."""
    rng = np.random.default_rng(zlib.crc32(key.name.encode()))
    keys = [
        _add_default_answer(draw_variant_key(exercise, key.name, rng), exercise)
        for _ in range(VARIANT_COUNT)
    ]
    variants = [Variant(k.question, k.hints, k.expected, k.mistakes) for k in keys]
    return replace(key, question=exercise.format_question(), variants=variants)


def _add_default_answer(key: Key, exercise: Number) -> Key:
    default = {DEFAULT_NUMBERS_MISTAKE: [to_json_value(exercise.answer)]}
    return replace(key, mistakes=key.mistakes | default)
