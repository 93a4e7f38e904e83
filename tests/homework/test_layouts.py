"""Who handed in what. The names are placeholders."""

import pytest

from tests.homework.classroom import GradeRun, create_code_cell, write_zip

RIGHT, WRONG = (
    {"cells": [create_code_cell(f'homework.check("ratio", {value})')]} for value in ("8 / 7", "0")
)
LESSON = "05_bias_variance.ipynb"
CANVAS_FILES = {
    f"onea_101_9001_{LESSON}": RIGHT,
    "twob_LATE_102_9002_05_bias_variance-1.ipynb": WRONG,
}
CANVAS_SCORES = {"onea (101)": "1", "twob (102)": "0", "Three, C (103)": ""}
MOODLE_FILES = {
    f"A One_501_assignsubmission_file/{LESSON}": RIGHT,
    f"B Two_502_assignsubmission_file_/{LESSON}": WRONG,
}
MOODLE_SCORES = {"A One (501)": "1", "B Two (502)": "0", "C Three (503)": ""}
BRIGHTSPACE_FILES = {
    f"20101-7700 - A One - Jan 10, 2027 1205 PM - a - {LESSON}": RIGHT,
    f"20101-7700 - A One - Jan 10, 2027 915 AM - {LESSON}": WRONG,
    f"20102-7700 - B Two-Four - Jan 4, 2027 1001 AM/{LESSON}": WRONG,
    "index.html": "",
}
BRIGHTSPACE_SCORES = {"A One (20101-7700)": "1", "B Two-Four (20102-7700)": "0"}
GRADESCOPE_METADATA = """submission_1:
  :submitters:
  - {":name": A One, ":sid": "007", ":email": one@example.org}
  - {":name": B Two, ":sid": , ":email": two@example.org}
submission_3:
  :submitters:
  - {":name": D Four, ":sid": "007", ":email": four@example.org}
"""

# The files, the roster, each row's score, and a phrase of the output.
EXPORTS = {
    "canvas gradebook": (
        CANVAS_FILES,
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 5 (881),Current Score\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n"
        '"One, A",101,S1,a,A,EX,70.00\n"Two, B",102,X2,b,A,8.00,80.00\n'
        '"Three, C",103,S3,c,A,N/A,\n"Student, Test",104,,0a1b2c,A,,\n',
        CANVAS_SCORES,
        "Layout: Canvas",
    ),
    "canvas gradebook in French": (
        CANVAS_FILES,
        "Étudiant;ID;ID d'utilisateur SIS;Section;Semaine 5 (881)\n    Points possibles;;;;10,00\n"
        "One, A;101;S1;A;7,50\nTwo, B;102;S2;A;\nThree, C;103;S3;A;\n",
        CANVAS_SCORES,
        "Layout: Canvas",
    ),
    "canvas id that is another person's institution id": (
        CANVAS_FILES,
        'name,id\n"One, A",103\n"Two, B",X9\n"Three, C",101\n',
        {"onea (101)": "1", "twob (102)": "0", "Three, C (101)": ""},
        "",
    ),
    "canvas anonymous": (
        {f"anon_Ab3xY_9001_{LESSON}": RIGHT, f"LATE_anon_7Qr2z_9002_{LESSON}": WRONG},
        None,
        {"anon_Ab3xY": "1", "anon_7Qr2z": "0"},
        "",
    ),
    "canvas reupload and numbers in a file name": (
        {
            "onea_41_9002_05_bias_variance-1.ipynb": RIGHT,
            f"onea_41_9001_{LESSON}": WRONG,
            "twob_42_9003_2026_10_hw.ipynb": WRONG,
        },
        None,
        {"onea (41)": "1", "twob (42)": "0"},
        "",
    ),
    "canvas groups that the roster lacks": (
        {f"group1_101_9001_{LESSON}": RIGHT, "project_group_2_103_9002_hw.ipynb": WRONG},
        'Student,ID\n"One, A",101\n"Two, B",102\n"Three, C",103\n',
        {"group1 (101)": "1", "Two, B (102)": "", "project_group_2 (103)": "0"},
        "Two, B (102) may belong to such a group: add a Group column",
    ),
    "canvas groups": (
        {f"group1_101_9001_{LESSON}": RIGHT, f"group2_103_9002_{LESSON}": WRONG},
        "name,canvas_user_id,group_name\nA One,101,Group 1\nB Two,102,Group 1\nC Three,103,Group "
        "2\n",
        {"A One (101)": "1", "B Two (102)": "1", "C Three (103)": "0"},
        "",
    ),
    "canvas with a resent file": (
        CANVAS_FILES | {"resent.ipynb": RIGHT},
        None,
        {"onea (101)": "1", "twob (102)": "0", "resent": "1"},
        "Not in that layout",
    ),
    "moodle worksheet in German": (
        MOODLE_FILES,
        "ID,Vollständiger Name,Status,Bewertung\nTeilnehmer/in501,A One,Abgegeben,\n"
        "Teilnehmer/in502,B Renamed,Abgegeben,\nTeilnehmer/in503,C Three,Keine Abgabe,\n",
        MOODLE_SCORES,
        "Layout: Moodle",
    ),
    "moodle worksheet in Japanese": (
        MOODLE_FILES,
        "識別子,フルネーム,評点\n参加者501,A One,\n参加者502,B Two,\n参加者503,C Three,\n",
        MOODLE_SCORES,
        "",
    ),
    "moodle blind marking": (
        {f"Participant_{n}_assignsubmission_file/{LESSON}": RIGHT for n in (501, 502)},
        "Identifier,Status\nParticipant 501,Sent\nParticipant 502,Sent\nParticipant 503,None\n",
        {"Participant (501)": "1", "Participant (502)": "1", "503": ""},
        "",
    ),
    "moodle number that is another person's id": (
        MOODLE_FILES,
        "Week 5\n\nFirst name;Last name;ID number\nA;ONE;7\nB;Two;8\nC;Three;501\n",
        {"A One (501)": "1", "B Two (502)": "0", "C Three (501)": ""},
        "",
    ),
    "moodle groups": (
        {
            f"Team A_503_assignsubmission_file/{LESSON}": RIGHT,
            f"Default group_assignsubmission_file_{LESSON}": WRONG,
        },
        "ID,Nom complet,Groupe\nParticipant 501,A One,Team A\nParticipant 502,B Two,Team A\n"
        "Participant 503,C Three,Team C\nParticipant 504,D Four,Default group\n",
        {"A One (501)": "1", "B Two (502)": "1", "C Three (503)": "", "D Four (504)": "0"},
        "",
    ),
    "moodle groups before 4.1": (
        {
            f"Team A-{who}_assignsubmission_file_/{LESSON}": RIGHT
            for who in ("A One_501", "B Two_502")
        },
        "Identifier,Full name,Group\nParticipant 501,A One,Team A\nParticipant 502,B Two,Team A\n",
        {"Team A-A One (501)": "1", "Team A-B Two (502)": "1"},
        "",
    ),
    "moodle namesakes who both handed in": (
        {
            "A One_11_assignsubmission_file/old.ipynb": WRONG,
            "A One_11_assignsubmission_file/new.ipynb": RIGHT,
            "A One_12_assignsubmission_file_hw.ipynb": WRONG,
            "E\u0301le\u0300ve_13_assignsubmission_onlinetext/onlinetext.html": "Sorry",
            "__MACOSX/._hw.ipynb": "",
        },
        "name,id\nA One,a\nA One,b\nEleve,c\n",
        {"A One (11)": "1", "A One (12)": "0", "Élève (13)": ""},
        "",
    ),
    "moodle namesakes of whom one handed in": (
        MOODLE_FILES,
        "name,id\nA One,a\nA One,b\nB Two,c\n",
        {"A One (501)": "1", "A One (a)": "", "A One (b)": "", "B Two (502)": "0"},
        "2 ambiguous name",
    ),
    "brightspace": (
        BRIGHTSPACE_FILES,
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#900,#a,One,A,#\n#901,#b,Two-Four,B,#\n#902,#c,Three,C,#\n",
        BRIGHTSPACE_SCORES | {"C Three (902)": ""},
        "Layout: Brightspace",
    ),
    "brightspace in French": (
        BRIGHTSPACE_FILES,
        "OrgDefinedId,Nom,Prénom,Indicateur de fin de ligne\n#900,One,A,#\n#901,Two-Four,B,#\n",
        BRIGHTSPACE_SCORES,
        "",
    ),
    "blackboard in German": (
        {
            f"Week_5_a_one_Versuch_2027-01-05-12-05-00_{LESSON}": RIGHT,
            f"Week_5_a_one_Versuch_2027-01-04-09-15-00_{LESSON}": WRONG,
            "Week_5_a_one_Versuch_2027-01-04-09-15-00.txt": "Name: A One (a_one)\r\nTest: Week_5",
            f"Week_5_b@example.org_Versuch_2027-01-04-10-01-00_{LESSON}": WRONG,
        },
        "Nachname,Vorname,Benutzername\nOne,A,a_one\nTwo,B,b@example.org\nThree,C,cthree\n",
        {"A One (a_one)": "1", "b@example.org": "0", "Three C (cthree)": ""},
        "Layout: Blackboard",
    ),
    "gradescope group, with an id typed twice": (
        {
            "export/submission_metadata.yml": GRADESCOPE_METADATA,
            "export/submission_1/hw.ipynb": RIGHT,
            "export/submission_3/hw.ipynb": WRONG,
        },
        "Name,Email\nA One,one@example.org\nB 2,two@example.org\nD Four,four@example.org\n",
        {
            "A One (007, one@example.org)": "1",
            "B Two (two@example.org)": "1",
            "D Four (007, four@example.org)": "0",
        },
        "Layout: Gradescope",
    ),
    "plain files named by id and by email": (
        {"0042.ipynb": RIGHT, "two.ipynb": WRONG},
        "id,email\n42,one@example.org\n43,two@example.org\n44,three@example.org\n",
        {"0042": "1", "two": "0", "44": ""},
        "Layout: plain",
    ),
    "a folder with a student's copies": (
        {f"a/{LESSON}": WRONG, "a/05_bias_variance (1).ipynb": RIGHT, "a/04_regression.ipynb": "{}"}
        | {f"b/{LESSON}": WRONG, f"c/{LESSON}": WRONG, "c/05_bias_variance-Copy1.ipynb": RIGHT},
        None,
        {"a": "1", "b": "0", "c": "1"},
        "",
    ),
    "a folder that the roster names": (
        {"a/old.ipynb": WRONG, "a/new.ipynb": RIGHT, "b/hw.ipynb": WRONG},
        "name\nA\nB\n",
        {"a": "1", "b": "0"},
        "",
    ),
}


def grade_export(directory, files, roster, *options):
    if roster:
        (directory / "roster.csv").write_text(roster, encoding="utf-8")
        options += ("--roster", directory / "roster.csv")
    return GradeRun(write_zip(directory / "export.zip", files), *options)


@pytest.mark.parametrize(("files", "roster", "scores", "phrase"), EXPORTS.values(), ids=EXPORTS)
def test_export_gives_one_row_for_each_student(tmp_path, files, roster, scores, phrase):
    run = grade_export(tmp_path, files, roster)
    assert run.scores == scores and phrase in run.output
    assert grade_export(tmp_path, files, None).scores == scores  # the roster is remembered


@pytest.mark.parametrize(
    "names",
    [
        ["hw_05_1001_a", "hw_05_1002_b"],
        ["hw_5_1001_a", "hw_5_1002_b"],
        ["hw_5_1001_a", "hw_5_1002_b", "lab_6_1003_c"],
        ["hw_5_2026_one", "hw_6_2026_two"],
        ["hw", "hw (1)", "hw (2)"],
        ["monday/a", "monday/b", "friday/c"],
        ["monday/a", "monday/b", "friday/a", "friday/b"],
        ["monday/a/hw", "monday/b/hw", "friday/c/hw"],
        ["monday/hw (1)", "monday/hw (2)", "friday/hw", "friday/hw (1)"],
        ["a/hw", "b/hw", "c/hw", "late/d", "late/e"],
    ],
    ids=str,
)
def test_files_that_could_be_from_different_students_stay_apart(tmp_path, names):
    files = {f"week 5/{name}.ipynb": RIGHT for name in names}
    assert len(grade_export(tmp_path, files, None).rows) == len(names)


@pytest.mark.parametrize(
    ("layout", "names", "expected"),
    [
        ("canvas", ["hw_5_1001_a", "hw_5_1002_b"], {"hw (5)"}),
        ("folders", ["a/old", "a/new", "b/old", "b/new"], {"a", "b"}),
        ("files", ["monday/a", "friday/b"], {"a", "b"}),
    ],
)
def test_the_layout_option_overrides_detection_and_is_remembered(tmp_path, layout, names, expected):
    files = {f"{name}.ipynb": RIGHT for name in names}
    assert set(grade_export(tmp_path, files, None, "--layout", layout).rows) == expected
    assert set(grade_export(tmp_path, files, None).rows) == expected


def test_late_and_repeated_uploads_are_noted(tmp_path):
    rows = grade_export(tmp_path, CANVAS_FILES | {f"onea_101_9000_{LESSON}": WRONG}, None).rows
    assert rows["twob (102)"]["notes"].startswith("handed in late")
    assert f"2 uploads: the latest, onea_101_9001_{LESSON}, counts" in rows["onea (101)"]["notes"]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("name\nC Three\n", "lists none of"),
        ("A One\nB Two\n", "needs a heading"),
        ("name,id\nOne, A,1\n", "more cells than the header"),
    ],
)
def test_an_unusable_roster_is_refused(tmp_path, roster, message):
    assert message in grade_export(tmp_path, MOODLE_FILES, roster).error
