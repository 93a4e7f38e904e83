"""Combine the submissions and the roster into the rows of grades.csv, and look a row up by name."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches

from course_lib.checks.variants import normalize_id

from ..errors import WorkbookError
from .gradebook import RowStatus, Submission
from .matching import Matching, match_roster
from .roster import Person
from .students import Scheme, Student, list_spellings, normalize_name, parse_label


@dataclass(eq=False)
class Row:
    """Of a person's submissions the first counts. group is set if that one is a group's."""

    label: str
    submissions: list[Submission] = field(default_factory=list)
    person: Person | None = None
    group: Student | None = None
    status_if_absent: RowStatus = RowStatus.NO_SUBMISSION
    flags: list[str] = field(default_factory=list)


def build_rows(submissions: list[Submission], people: list[Person]) -> list[Row]:
    by_student = {submission.student: submission for submission in submissions}
    manual = match_roster([s for s in by_student if s.scheme == Scheme.MANUAL], people)
    batch = match_roster([s for s in by_student if s.scheme != Scheme.MANUAL], people)
    owners = {*manual.owners.values(), *batch.owners.values()}
    unmatched_rows = {s: Row(s.label, [by_student[s]]) for s in by_student if s not in owners}
    person_rows = {
        index: _build_person_row(person, manual.owners.get(index), batch, index, by_student)
        for index, person in enumerate(people)
    }
    for students, indices in manual.ambiguities + batch.ambiguities:
        absent = [i for i in indices if i in person_rows and not person_rows[i].submissions]
        flag = (
            f"the name is ambiguous: the work of {', '.join(s.label for s in students)} "
            f"could be from {' or '.join(people[i].label for i in indices)}"
        )
        for row in [*(unmatched_rows[s] for s in students), *(person_rows[i] for i in absent)]:
            row.flags.append(flag)
            row.status_if_absent = RowStatus.AMBIGUOUS_NAME
        if len(students) >= len(absent):  # none of them is absent, whoever is who
            person_rows = {i: row for i, row in person_rows.items() if i not in absent}
    rows = [*unmatched_rows.values(), *person_rows.values()]
    label_counts: Counter[str] = Counter()
    for row in rows:
        label_counts[row.label] += 1
        if label_counts[row.label] > 1:
            row.label += f" #{label_counts[row.label]}"
    return sorted(rows, key=lambda row: row.label)


def _build_person_row(
    person: Person,
    manual_owner: Student | None,
    batch: Matching,
    index: int,
    by_student: dict[Student, Submission],
) -> Row:
    batch_owner = batch.owners.get(index)
    is_group = batch_owner in batch.groups
    named_by = manual_owner if is_group else batch_owner or manual_owner
    row = Row((named_by or person).label, person=person)
    row.submissions = [by_student[owner] for owner in (manual_owner, batch_owner) if owner]
    if is_group and not manual_owner:
        row.group = batch_owner
    if manual_owner and batch_owner and not is_group:
        row.flags.append("the resubmission counts, although the batch now has an upload too")
    return row


class RowIndex:
    """Finds who is meant by text that a person typed: a label, a former label, an id or a name."""

    def __init__(self, rows: list[Row]) -> None:
        self._labels = {row.label: row for row in rows}
        self._members: dict[str, list[Row]] = defaultdict(list)
        self._by_label: dict[str, set[Row]] = defaultdict(set)
        self._by_id: dict[str, set[Row]] = defaultdict(set)
        self._by_name: dict[str, set[Row]] = defaultdict(set)
        for row in rows:
            self._add(row)

    def find(self, text: str) -> list[Row]:
        """Return one row, or the members of one group. Raise LookupError with the reason."""
        if text in self._labels:
            return [self._labels[text]]
        key = normalize_id(text)
        if key in self._members:
            return self._members[key]
        rows = self._by_label[key] or self._by_id[key] | self._by_name[normalize_name(text)]
        name, identifier = parse_label(text)
        if not rows and (id_rows := self._by_id[normalize_id(identifier)]):  # the name has changed
            name_rows = self._by_name[normalize_name(name)]
            rows = id_rows & name_rows or id_rows | name_rows
        if len(rows) > 1:
            raise LookupError(f"{text!r} fits {' and '.join(sorted(row.label for row in rows))}")
        if not rows:
            similar = "".join(
                f" (is it {label}?)" for label in get_close_matches(text, self._labels, 1)
            )
            raise LookupError(f"no student is called {text!r}{similar}")
        return list(rows)

    def contains(self, text: str) -> bool:
        try:
            return bool(self.find(text))
        except LookupError:
            return False

    def find_option(self, option: str, text: str, cure: str = "") -> list[Row]:
        try:
            return self.find(text)
        except LookupError as error:
            message = f"{option}: {error.args[0]}. Copy the name from grades.csv. {cure}"
            raise WorkbookError(message.strip()) from None

    def _add(self, row: Row) -> None:
        labels = [row.label]
        people: list[Student | Person] = [row.person] if row.person else []
        identifiers = list(row.person.ids.values()) if row.person else []
        for submission in row.submissions:
            student = submission.student
            if student == row.group:
                for label in {student.label, student.name, *submission.former_labels}:
                    self._members[normalize_id(label)].append(row)
            elif submission is row.submissions[0] or student.label == row.label:
                people.append(student)
                labels += submission.former_labels
                identifiers += [student.id, student.email]
        for label in [*labels, *(person.label for person in people)]:
            self._by_label[normalize_id(label)].add(row)
        for identifier in filter(None, identifiers):
            self._by_id[normalize_id(identifier)].add(row)
        for spelling in {*list_spellings(person.name) for person in people}:
            self._by_name[spelling].add(row)
