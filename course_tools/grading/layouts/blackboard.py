"""Blackboard: TITLE_USERNAME_attempt_DATE_FILE, with a receipt TITLE_USERNAME_attempt_DATE.txt."""

import re
from itertools import takewhile

from ..students import Scheme, Student, make_printable
from ..uploads import Upload
from .attribution import Attribution, Context

# The word "attempt" is translated, and both TITLE and USERNAME may contain underscores.
FILE_NAME = re.compile(
    r"(?P<prefix>.+?_.+?)_(?P<word>[^_]+)_(?P<date>\d{4}(?:-\d\d){5})(?:_.+|(?P<receipt>\.txt))"
)
RECEIPT_LINE = re.compile(r"[^:：]*[:：]\s*(?P<name>.*?)\s*\((?P<username>[^()]+)\)\s*")


def parse(uploads: list[Upload], context: Context) -> list[Attribution]:
    matches = {u: match for u in uploads if (match := FILE_NAME.fullmatch(u.path.name))}
    is_recognized = any(m["receipt"] or m["word"] == "attempt" for m in matches.values())
    if not (is_recognized or context.is_forced):
        return []
    prefixes = [match["prefix"] for match in matches.values()]
    words = zip(*(prefix.split("_")[:-1] for prefix in prefixes), strict=False)
    title_length = sum(len(w[0]) + 1 for w in takewhile(lambda w: len(set(w)) == 1, words))
    students = {prefix: Student(Scheme.BLACKBOARD, prefix[title_length:]) for prefix in prefixes}
    for upload, match in matches.items():
        receipt = match["receipt"] and _read_receipt(upload)
        if receipt and match["prefix"].endswith(f"_{receipt.id}"):
            students[match["prefix"]] = receipt
    return [
        Attribution(students[match["prefix"]], upload, int(match["date"].replace("-", "")))
        for upload, match in matches.items()
    ]


def _read_receipt(upload: Upload) -> Student | None:
    """A receipt starts with "Name: First Last (username)"."""
    first_line = upload.read()[:500].decode("utf-8-sig", "replace").partition("\n")[0]
    match = RECEIPT_LINE.fullmatch(make_printable(first_line.strip()))
    return Student(Scheme.BLACKBOARD, match["username"], match["name"]) if match else None
