"""How long a student waits for `homework.check`, on each exercise's model answer."""

import time
from statistics import median

import numpy as np

import course_lib as cl
from course_lib.checks.values import evaluate_answer
from course_tools.assignment import load_assignment
from course_tools.paths import EXERCISE_DIRECTORY

from .timing import format_duration


def measure_check_seconds(exercise, key):
    namespace = {"np": np, "cl": cl}
    exec(exercise.format_model_answer(key.name), namespace)
    start = time.perf_counter()
    assert key.evaluate_outcomes(evaluate_answer(namespace[key.name], key.cases)).status == "right"
    return time.perf_counter() - start


def generate_rows():
    yield "What", "Median", "Slowest"
    assignments = [
        load_assignment(directory.name) for directory in EXERCISE_DIRECTORY.glob("[0-9]*")
    ]
    times = [
        measure_check_seconds(assignment.exercises[key.name], key)
        for assignment in assignments
        for key in assignment.create_keys()
        if key.kind != "written"
    ]
    yield (
        f"A check, over {len(times)} exercises",
        format_duration(median(times)),
        format_duration(max(times)),
    )
