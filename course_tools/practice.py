"""What `homework.practice` calls for new numbers."""

import numpy as np

from course_lib.checks.key import Key

from .assignment import load_exercise
from .exercise import Number
from .paths import EXERCISE_DIRECTORY
from .variants import draw_variant_key


def create_practice_key(lesson: str, name: str) -> Key:
    path = EXERCISE_DIRECTORY / lesson / f"{name}.py"
    exercise = load_exercise(path) if path.is_file() else None
    if not (isinstance(exercise, Number) and exercise.variants):
        raise ValueError(f"{name} has no other numbers to practise on")
    return draw_variant_key(exercise, name, np.random.default_rng())
