"""Brightspace: `NUMBER-NUMBER - NAME - DATE`, as a directory or as the start of a file name."""

import re
from contextlib import suppress
from datetime import datetime

from ..students import Scheme, Student
from ..uploads import Upload
from .attribution import Attribution, Context

# Which of the two numbers is the user's is not documented, so the pair is the identifier.
PREFIX = re.compile(r"(?P<id>\d+-\d+) - (?P<name>.+?) ?- (?P<date>[^-]*\d{4}.*?)(?: - |$)")
TIME = re.compile(r" (\d\d?)[:_]?(\d\d)( [AP]M)?$")
DAY_FORMATS = ["%b %d, %Y", "%d %B, %Y", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%d"]


def parse(uploads: list[Upload], context: Context) -> list[Attribution]:
    attributions = []
    for upload in uploads:
        if match := next(filter(None, map(PREFIX.match, upload.path.parts)), None):
            student = Student(Scheme.BRIGHTSPACE, match["id"], match["name"])
            sequence = _parse_date(match["date"])
            flag = (
                ""
                if sequence
                else f"the date {match['date']} is unreadable, so check which is latest"
            )
            attributions.append(Attribution(student, upload, sequence, flag=flag))
    return attributions


def _parse_date(text: str) -> int:
    """Return "Jan 4, 2027 915 AM" as 202701040915, or 0 if text is in no known format."""
    if time := TIME.search(text):
        hour, minute, period = time.groups("")
        time_format = "%I:%M %p" if period else "%H:%M"
        for day_format in DAY_FORMATS:
            with suppress(ValueError):
                date = f"{text[: time.start()]} {hour}:{minute}{period}"
                return int(f"{datetime.strptime(date, f'{day_format} {time_format}'):%Y%m%d%H%M}")
    return 0
