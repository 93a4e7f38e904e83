"""The rules of test_structure.py that also apply to the tour and the two labs."""

import builtins
import math
import re
from collections import Counter
from itertools import pairwise

import pytest

from course_lib.checks.runner.analysis import analyze_cell
from tests.lessons.test_structure import (
    FOLDED,
    OFTEN_SHADOWED_BUILTINS,
    PARTS,
    estimate_minutes,
    get_tags,
    read_cells,
    read_lesson_sources,
)
from tests.support import read_prose

TIME_SENTENCES = {
    "00": "about {0} minutes for the tour, and {1} for the refresher in sections 0.4 to 0.7. "
    '"Going further" takes {3}.',
    "07": 'about {0} minutes, and {3} for "Going further".',
    "08": "about {0} minutes with our data sets",
}

pytestmark = pytest.mark.parametrize("lesson", TIME_SENTENCES)


def test_the_stated_times_follow_from_the_formula(lesson):
    minutes = Counter()
    part = PARTS[0]
    for cell in read_cells(lesson):
        if cell.source.startswith("## Open questions"):
            break
        part = next((tag for tag in get_tags(cell) if tag in PARTS), part)
        minutes[part] += estimate_minutes(cell)
    times = [5 * math.ceil(minutes[part] / 5) for part in PARTS]
    assert f"**Time:** {TIME_SENTENCES[lesson].format(*times)}" in read_prose(lesson), minutes


def test_each_numbered_step_has_a_preset_and_predictions_are_gated(lesson):
    """Lab 08's form stores no presets in its outputs, so they are counted in the source."""
    for cell, following in pairwise(read_cells(lesson)):
        if "**Try this.**" in following.source:
            steps = re.findall(r"(?m)^\d\. ", FOLDED.sub("", following.source))
            assert cell.source.partition("presets=")[2].count("{") == len(steps) > 0, cell.source
    assert "Predict first" not in read_prose(lesson)


def test_a_code_cell_reads_only_its_own_variables_and_those_of_the_setup_cell(lesson):
    setup, *sources = read_lesson_sources(lesson, "code")
    allowed = analyze_cell(setup).bound | (set(dir(builtins)) - OFTEN_SHADOWED_BUILTINS)
    for source in sources:
        names = analyze_cell(source)
        assert names.referenced - names.bound - allowed == set(), source


def test_it_links_the_glossary_and_cites_no_section_of_another_lesson(lesson):
    prose = read_prose(lesson)
    assert "[glossary](glossary.ipynb)" in prose
    assert set(re.findall(r"[Ss]ections? (\d)\.\d+\b(?!\.\d)", prose)) <= {str(int(lesson))}
