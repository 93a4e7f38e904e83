"""The files for upload, read as each platform's importer reads them. The names are placeholders."""

import csv
import io
import re
import zipfile

import pytest

from tests.homework.classroom import (
    RIGHT_ANSWERS,
    GradeRun,
    create_notebook,
    edit_sheet,
    save_notebook,
    write_zip,
)

MOODLE_FILES = [
    "A_One_501_assignsubmission_file/a.ipynb",
    "B Two_502_assignsubmission_file/a.ipynb",
    "C Three_503_assignsubmission_file/a.ipynb",
]
MOODLE_SHEET = (
    "\ufeffIdentifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback "
    "comments\r\n"
    'Participant 501,A One,Submitted,,20.00,-,"Seen, ""thanks""\n<b>x</b>"\r\n'
    "Participant 502,B Two,Submitted,,20.00,-,\r\n"
    "Participant 503,C Three,Submitted,,20.00,-,=1+1\r\n"
    "Participant 504,D Four,No submission,,20.00,-,\r\n"
)
CANVAS_FILES = [
    "one_2_101_9001_05_bias_variance.ipynb",
    "twob_LATE_102_9002_a.ipynb",
    "threec_103_9003_a.ipynb",
]
CANVAS_SHEET = (
    "Student,ID,SIS Login ID,Section,Week 4 (880),Week 5 (881),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,5.00,10.00,(read only)\n"
    '"One, A",101,a,S,4.00,,80.00\n"Two, B",102,b,S,3.00,EX,60.00\n"Three, C",103,c,S,,,\n'
    '"Student, Test",104,0a1b,S,,,\n'
)


def grade(tmp_path, names, sheet, *options):
    """Of 8 points, the first has 5, the second 1, and the third 5 with an essay pending."""
    notebooks = [
        create_notebook(**RIGHT_ANSWERS),
        create_notebook(ratio=RIGHT_ANSWERS["ratio"]),
        create_notebook(**RIGHT_ANSWERS, essay="Training error is optimistic."),
    ]
    (tmp_path / "sheet é.csv").write_bytes(sheet.encode())
    batch = write_zip(tmp_path / "batch.zip", dict(zip(names, notebooks, strict=True)))
    return GradeRun(batch, "--roster", tmp_path / "sheet é.csv", *options)


def parse(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def find_changes(run, sheet, delimiter=","):
    """Return each changed cell by its row's number and its heading."""
    before = parse(sheet, delimiter)
    after = parse((run.directory / "upload/sheet é.csv").read_bytes().decode(), delimiter)
    return {
        (number, heading): new
        for number, rows in enumerate(zip(before, after, strict=True))
        for heading, old, new in zip(before[0], *rows, strict=True)
        if old != new
    }


def read_feedback(run):
    with zipfile.ZipFile(run.directory / "upload/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def parse_as_moodle(path):
    """importziplib.php splits a path's part at underscores: name, number, plugin type, plugin."""
    _, number, plugin_type, plugin, _ = path.split("/")[0].split("_", 4)
    assert (plugin_type, plugin) == ("assignsubmission", "file")
    return int(number)


def parse_as_canvas(path):
    """infer_comment_context_from_filename takes the first two numeric parts: user and file."""
    return tuple(int(part) for part in path.split("_") if re.fullmatch(r"\d+", part))[:2]


def test_moodle_gets_scaled_grades_and_pending_ones_follow_after_marking(tmp_path):
    run = grade(tmp_path, MOODLE_FILES, MOODLE_SHEET)
    assert find_changes(run, MOODLE_SHEET) == {(1, "Grade"): "12.50", (2, "Grade"): "2.50"}
    assert "No grade is filled in for 1 (marks are pending): C Three (503)" in run.output
    pages = {parse_as_moodle(path): page for path, page in read_feedback(run).items()}
    assert pages.keys() == {501, 502} and "1 of 8 points" in pages[502]

    edit_sheet(tmp_path / "marks-05.xlsx", {"C2": 3})
    run = GradeRun(tmp_path / "batch.zip")
    assert find_changes(run, MOODLE_SHEET)[3, "Grade"] == "20.00"
    assert len(read_feedback(run)) == 3


def test_a_translated_moodle_sheet_gets_a_decimal_point(tmp_path):
    sheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n" + "".join(
        f"Teilnehmer/in{501 + i};{name};Abgegeben;5,00;100,00;-\n"
        for i, name in enumerate(["A One", "B Two", "C Three"])
    )
    changes = find_changes(grade(tmp_path, MOODLE_FILES, sheet), sheet, ";")
    assert changes == {(1, "Bewertung"): "62.50", (2, "Bewertung"): "12.50"}


def test_a_moodle_team_gets_one_page_and_each_member_the_grade(tmp_path):
    sheet = "Identifier,Full name,Group,Grade,Maximum grade\n" + "".join(
        f"Participant {501 + i},Person {'ABCD'[i]},Team {team},,8.00\n"
        for i, team in enumerate("XXYZ")
    )
    names = [f"Team {team}_{7 + i}_assignsubmission_file/a.ipynb" for i, team in enumerate("XYZ")]
    run = grade(tmp_path, names, sheet)
    assert list(find_changes(run, sheet).values()) == ["5.00", "5.00", "1.00"]
    assert sorted(map(parse_as_moodle, read_feedback(run))) == [7, 8]


def test_canvas_needs_the_column_among_several_and_keeps_an_excusal(tmp_path):
    run = grade(tmp_path, CANVAS_FILES, CANVAS_SHEET)
    assert "add --grade-column with 'Week 4', 'Week 5'" in run.output
    assert not (run.directory / "upload/sheet é.csv").exists()
    assert (
        "must name one column" in GradeRun(tmp_path / "batch.zip", "--grade-column", "Week").error
    )

    run = GradeRun(tmp_path / "batch.zip", "--grade-column", "week 5")
    assert find_changes(run, CANVAS_SHEET) == {(3, "Week 5 (881)"): "6.25"}
    assert "(excused)" in run.output
    assert sorted(map(parse_as_canvas, read_feedback(run))) == [(101, 9001), (102, 9002)]

    resent = save_notebook(tmp_path / "resent.ipynb", create_notebook(pick="pick = 'b'"))
    run = GradeRun(resent, "--student", "101")
    assert find_changes(run, CANVAS_SHEET) == {(3, "Week 5 (881)"): "1.25"}
    assert (101, 9001) in map(parse_as_canvas, read_feedback(run))


@pytest.mark.parametrize(
    ("names", "heading", "template"),
    [
        (
            [
                f"2010{i}-77 - {name} - Jan 4, 2027 915 AM - a.ipynb"
                for i, name in enumerate(["A One", "B Two", "C Three"])
            ],
            "Week 5 Points Grade <Numeric MaxPoints:18>",
            "OrgDefinedId,Last Name,First Name,{},End-of-Line "
            "Indicator\n#0900,One,A,,#\n#0901,Two,B,,#\n#0902,Three,C,,#\n",
        ),
        (
            [
                f"Week5_{name}_attempt_2027-01-04-09-15-00_a.ipynb"
                for name in ("aone", "btwo", "cthree")
            ],
            "Week 5 [Total Pts: 18 Score] |4711",
            "Last Name,First Name,Username,Total [Total Pts: up to 18 Score] "
            "|4710,{}\nOne,A,aone,,\nTwo,B,btwo,,\nThree,C,cthree,,\n",
        ),
    ],
    ids=["brightspace", "blackboard"],
)
def test_other_platforms_get_the_sheet(tmp_path, names, heading, template):
    sheet = template.format(heading)
    assert find_changes(grade(tmp_path, names, sheet), sheet) == {
        (1, heading): "11.25",
        (2, heading): "2.25",
    }


def test_a_plain_class_list_gets_no_upload(tmp_path):
    run = grade(
        tmp_path, ["A One.ipynb", "B Two.ipynb", "C Three.ipynb"], "name\nA One\nB Two\nC Three\n"
    )
    assert "upload" not in run.output and not (run.directory / "upload").exists()


def test_a_padded_heading_is_recognised_and_kept(tmp_path):
    sheet = CANVAS_SHEET.replace("(881),", "(881) ,")
    run = grade(tmp_path, CANVAS_FILES, sheet, "--grade-column", "Week 5")
    assert find_changes(run, sheet) == {(3, "Week 5 (881) "): "6.25"}
