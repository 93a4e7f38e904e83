"""Check that a batch and a roster belong to a gradebook's class."""

from collections.abc import Collection

from ..errors import WorkbookError
from .gradebook import Gradebook
from .matching import compare_names, match_roster
from .roster import Person
from .students import Scheme, Student, list_spellings, normalize_name

MAX_LISTED_COUNT = 5


def format_labels(labels: Collection[str]) -> str:
    listed = ", ".join(sorted(labels)[:MAX_LISTED_COUNT])
    more_count = len(labels) - MAX_LISTED_COUNT
    return f"{listed} and {more_count} more" if more_count > 0 else listed


def find_counterparts(students: Collection[Student], gradebook: Gradebook) -> dict[Student, str]:
    """Return the key of each student's submission, for those that the gradebook already has."""
    manual = [
        s.student for s in gradebook.submissions.values() if s.student.scheme == Scheme.MANUAL
    ]
    keys_by_label = {student.label: student.key for student in manual}
    keys_by_id = {student.id: student.key for student in manual if student.id}
    counterparts = {}
    for student in students:
        key = (
            student.key
            if student.key in gradebook.submissions
            else keys_by_label.get(student.label)
        )
        if not key and student.scheme != Scheme.FILE and (key := keys_by_id.get(student.id)):
            # Format 1 recorded no scheme, so its ids are the platform's. A roster's may not be.
            submission = gradebook.submissions[key]
            is_same_name = normalize_name(student.name) in list_spellings(submission.student.name)
            key = key if is_same_name or submission.migrated_result else None
        if key:
            counterparts[student] = key
    return counterparts


def is_same_class(students: Collection[Student], gradebook: Gradebook) -> bool:
    """Most of the batch is in the gradebook, or most of the gradebook is in the batch."""
    counterparts = find_counterparts(students, gradebook)
    old_names = {s: gradebook.submissions[key].student.name for s, key in counterparts.items()}
    renamed = [s for s, name in old_names.items() if name and not compare_names(s, Person(name))]
    was_anonymous = len(set(old_names.values())) == 1
    if 2 * len(renamed) > len(counterparts) > 1 and not was_anonymous:
        return False  # the same numbers belong to other people
    known = counterparts.keys() | match_roster(list(students), gradebook.roster).matched_students
    return 2 * len(known) > len(students) or 2 * len(counterparts) > len(gradebook.submissions)


def check_roster(students: Collection[Student], people: list[Person]) -> list[str]:
    """Refuse a roster that lists none of the students. Return what the instructor should know."""
    matching = match_roster(list(students), people)
    if students and not matching.matched_students:
        raise WorkbookError(
            f"The roster lists none of {format_labels([s.label for s in students])}. Give this "
            "class's roster or none. For group work, it needs a Group column with the groups' "
            "names."
        )
    messages = []
    if unlisted := set(students) - matching.matched_students:
        labels = format_labels([student.label for student in unlisted])
        messages.append(f"Not found on the roster, so listed separately: {labels}.")
    possible_groups = [
        student.label
        for index, student in matching.owners.items()
        if student.scheme == Scheme.CANVAS and student not in matching.groups
        if people[index].name and not compare_names(student, people[index])
    ]
    absent = [person.label for index, person in enumerate(people) if index not in matching.owners]
    if possible_groups and absent:
        messages.append(
            f"{format_labels(possible_groups)} may be group work, for which Canvas names one "
            "member. "
            f"{format_labels(absent)} may belong to such a group: add a Group column to the roster."
        )
    return messages
