import numpy as np

from course_lib.figures import (
    start_here,
)
from tests.lessons.prose import read_curve

GIVENS = [
    "sections 0.4 to 0.7",
    "by 0.3 or more",
    "as in `2.5`",
    "nearly always within 0.05",
]


def format_results():
    yield rf"e \approx {np.e:.3f}$"
    yield f"No face shows {read_curve(start_here.long_run, 'expectation 3.5')[0]:g}."
