import re
from importlib import import_module

import pytest

from course_tools.paths import list_lessons
from tests.support import read_prose

SECTION_NUMBER = re.compile(r"#+ \d\.\d+|[Ss]ections? \d\.\d+(?: and \d\.\d+)?|<details [^>]*>")
DECIMAL_OR_PERCENTAGE = re.compile(r".{0,30}(?:\d\.\d+|\d\\?%).{0,10}")


@pytest.mark.parametrize("lesson", [path.name[:2] for path in list_lessons()])
def test_every_decimal_in_the_prose_is_computed_or_given(lesson):
    numbers = import_module(f"tests.lessons.prose.lesson_{lesson}")
    phrases = [*numbers.format_results(), *numbers.GIVENS]
    prose = read_prose(lesson)
    assert [phrase for phrase in phrases if phrase not in prose] == []
    for phrase in sorted(phrases, key=len, reverse=True):
        prose = re.sub(rf"{re.escape(phrase)}(?!(?<=\d)\d)", " ", prose)
    assert DECIMAL_OR_PERCENTAGE.findall(SECTION_NUMBER.sub(" ", prose)) == []
