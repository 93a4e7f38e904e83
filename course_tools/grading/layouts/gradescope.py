"""Gradescope: numbered directories, beside a submission_metadata.yml that names their owners."""

import re

lazy import yaml

from ...errors import WorkbookError
from ..students import Scheme, Student, make_printable
from ..uploads import Upload
from .attribution import Attribution, Context

METADATA_NAME = "submission_metadata.yml"


def parse(uploads: list[Upload], context: Context) -> list[Attribution]:
    # A student can upload a file of this name too, but not above the other students' files.
    candidates = [upload for upload in uploads if upload.path.name == METADATA_NAME]
    metadata = min(candidates, key=lambda upload: len(upload.path.parts), default=None)
    if not metadata or not all(u.path.is_relative_to(metadata.path.parent) for u in uploads):
        return []
    submitters = _read_submitters(metadata)
    attributions = []
    for upload in uploads:
        directory = upload.path.relative_to(metadata.path.parent).parts[0]
        sequence = int(re.sub(r"\D", "", directory) or 0)
        attributions += [Attribution(s, upload, sequence) for s in submitters.get(directory, [])]
    return attributions


def _read_submitters(metadata: Upload) -> dict[str, list[Student]]:
    try:
        # A base loader keeps every value a string, so an id keeps its leading zeros.
        entries = yaml.load(metadata.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            directory: [_create_student(person) for person in entry[":submitters"]]
            for directory, entry in entries.items()
        }
    except (yaml.YAMLError, KeyError, TypeError, AttributeError) as error:
        raise WorkbookError(f"{metadata.path} is not as Gradescope writes it: {error!r}") from None


def _create_student(person: dict[str, str]) -> Student:
    name, sid, email = (make_printable(person.get(key, "")) for key in (":name", ":sid", ":email"))
    return Student(Scheme.GRADESCOPE, sid or email, name, email)
