"""Match the students of a batch with the people on a roster: by id, by group, then by name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from course_lib.checks.variants import normalize_id

from .roster import Person
from .students import Scheme, Student, list_spellings, normalize_name

PLATFORM_COLUMNS = {Scheme.MOODLE, Scheme.CANVAS}
# A generic "id" column may hold Canvas's ids. The names decide whether it does.
CANVAS_COLUMNS = {Scheme.CANVAS, "id", "name"}


@dataclass
class Matching:
    """owners maps the index of a person to the student whose work is theirs."""

    owners: dict[int, Student] = field(default_factory=dict)
    groups: set[Student] = field(default_factory=set)
    # Students and the indices of people who share a name, and so cannot be paired.
    ambiguities: list[tuple[list[Student], list[int]]] = field(default_factory=list)

    @property
    def matched_students(self) -> set[Student]:
        return {*self.owners.values(), *(s for students, _ in self.ambiguities for s in students)}


def match_roster(students: Sequence[Student], people: Sequence[Person]) -> Matching:
    matching = Matching()
    members = _find_group_members(students, people)
    matching.groups = set(members)
    # A Moodle group's number is not a participant's, but Canvas gives one member's id.
    individuals = [s for s in students if s not in members or s.scheme == Scheme.CANVAS]
    matched_schemes = set()
    for column in dict.fromkeys(column for person in people for column in person.ids):
        for student, index in _match_column(individuals, people, column):
            if index not in matching.owners:
                matching.owners[index] = student
                matched_schemes.add(student.scheme)
        matched = set(matching.owners.values())
        individuals = [student for student in individuals if student not in matched]
    for student, indices in members.items():
        matching.owners = dict.fromkeys(indices, student) | matching.owners
    # Where the roster has the platform's ids, an id that is not there is another person's.
    decided_schemes = matched_schemes & PLATFORM_COLUMNS & {*person.ids for person in people}
    remaining = [s for s in individuals if s not in members and s.scheme not in decided_schemes]
    _match_names(remaining, people, matching)
    return matching


def compare_names(student: Student, person: Person) -> bool:
    """Before Moodle 4.1 a group's name precedes the member's, hence the suffix."""
    return normalize_name(student.name).endswith(tuple(list_spellings(person.name)))


def _match_column(
    students: list[Student], people: Sequence[Person], column: str
) -> Iterator[tuple[Student, int]]:
    indices_by_id = defaultdict(set)
    for index, person in enumerate(people):
        if identifier := person.ids.get(column):
            indices_by_id[normalize_id(identifier)].add(index)
            indices_by_id[normalize_id(identifier.partition("@")[0])].add(index)
    for scheme in {student.scheme for student in students}:
        if not _is_comparable(scheme, column):
            continue
        in_scheme = [student for student in students if student.scheme == scheme]
        pairs = []
        for student in in_scheme:
            identifiers = map(normalize_id, filter(None, [student.id, student.email]))
            indices = {*indices_by_id.get(identifier, ()) for identifier in identifiers}
            if len(indices) == 1:
                pairs.append((student, min(indices)))
        is_anonymous = len(in_scheme) > 1 and len({student.name for student in in_scheme}) == 1
        is_certain = is_anonymous or scheme == Scheme.FILE or scheme == column == Scheme.CANVAS
        if is_certain or any(_may_be_same_name(student, people[index]) for student, index in pairs):
            yield from pairs


def _is_comparable(scheme: Scheme, column: str) -> bool:
    match scheme:
        case Scheme.MOODLE:
            return column == Scheme.MOODLE
        case Scheme.CANVAS:
            return column in CANVAS_COLUMNS
        case Scheme.GRADESCOPE | Scheme.BLACKBOARD:
            return column not in PLATFORM_COLUMNS
        case _:
            return scheme in (Scheme.FILE, Scheme.MANUAL)  # the instructor may have used any id


def _may_be_same_name(student: Student, person: Person) -> bool:
    return not (student.name and person.name) or compare_names(student, person)


def _find_group_members(
    students: Sequence[Student], people: Sequence[Person]
) -> dict[Student, list[int]]:
    """Return the students that are groups, by the roster column that names most of them."""
    person_names = {*list_spellings(person.name) for person in people}
    name_counts = Counter(normalize_name(student.name) for student in students)
    candidates = {
        name: student
        for student in students
        if (name := normalize_name(student.name)) and name not in person_names
        if name_counts[name] == 1
    }
    members: dict[str, dict[Student, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, person in enumerate(people):
        for column, group_name in person.groups.items():
            if student := candidates.get(normalize_name(group_name)):
                members[column][student].append(index)
    return max(members.values(), key=len, default={})


def _match_names(students: list[Student], people: Sequence[Person], matching: Matching) -> None:
    indices_by_name = defaultdict(list)
    for index, person in enumerate(people):
        for spelling in list_spellings(person.name) if index not in matching.owners else ():
            indices_by_name[spelling].append(index)
    students_by_indices = defaultdict(list)
    for student in students:
        if indices := indices_by_name.get(normalize_name(student.name)):
            students_by_indices[tuple(indices)].append(student)
    for namesake_indices, namesakes in students_by_indices.items():
        if len(namesake_indices) == len(namesakes) == 1:
            matching.owners.setdefault(namesake_indices[0], namesakes[0])
        else:
            matching.ambiguities.append((namesakes, list(namesake_indices)))
