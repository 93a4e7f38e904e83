"""Moodle: NAME_NUMBER_assignsubmission_file, as a directory or as the start of a file name.

The number is a participant's or, from Moodle 4.1, a group's. The default group has none.
"""

import re

from ..students import Scheme, Student
from ..uploads import Upload
from .attribution import Attribution, Context

PREFIX = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_")


def parse(uploads: list[Upload], context: Context) -> list[Attribution]:
    attributions = []
    for upload in uploads:
        if match := next(filter(None, map(PREFIX.match, upload.path.parts)), None):
            student = Student(Scheme.MOODLE, match["number"] or "", match["name"])
            attributions.append(Attribution(student, upload))
    return attributions
