"""The lessons and exercises of release 1.0.0 keep working."""

import json

import pytest

from course_lib.checks.comparison import Tolerance, compare_values
from course_lib.explorer import Explorer
from course_tools.assignment import get_slots, load_assignment
from course_tools.paths import find_lesson
from tests.support import ROOT

LESSON_CODE = json.loads((ROOT / "tests/data/format_1/lesson_code.json").read_bytes())
SHIPPED = json.loads((ROOT / "tests/data/format_1/shipped_exercises.json").read_bytes())


@pytest.mark.parametrize("lesson", LESSON_CODE)
def test_its_code_cells_run(lesson, monkeypatch, tmp_path):
    pictures = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        Explorer, "show", lambda self, **values: pictures.append(self.picture(**values))
    )
    exec("\n".join(LESSON_CODE[lesson]), {"__name__": "__main__"})
    assert pictures or lesson == "08"


@pytest.mark.parametrize("lesson", SHIPPED)
def test_its_slots_and_exercises_keep_their_names_points_arguments_and_answers(lesson):
    cells = json.loads(find_lesson(lesson).read_bytes())["cells"]
    assert set(SHIPPED[lesson]["slots"]) <= {*get_slots(cell) for cell in cells}
    keys = {key.name: key for key in load_assignment(lesson).create_keys()}
    for stored in SHIPPED[lesson]["exercises"]:
        key = keys[stored["name"]]
        assert (key.points, key.cases[:1], key.forbidden) == (stored["points"], stored["cases"], [])
        assert compare_values(key.expected[:1], stored["expected"], Tolerance(1e-6)), key.name
