"""A gradebook across several runs."""

import os
import shutil
import stat
import subprocess
import sys

import openpyxl
import pytest

from course_tools.grading import batch, results
from course_tools.paths import find_lesson
from tests.homework.classroom import (
    PRIVATE,
    RIGHT_ANSWERS,
    GradeRun,
    create_notebook,
    edit_sheet,
    find_answer_cell,
    read_grades,
    save_notebook,
    write_zip,
)

SAMPLE_VARIANCE = "def spread(x):\n    return x.var(ddof=1)"
FIVE_POINTS = create_notebook(**RIGHT_ANSWERS)
ONE_POINT = create_notebook(ratio="ratio = 8 / 7")


@pytest.fixture
def submissions(tmp_path):
    save_notebook(
        tmp_path / "in/007.ipynb", create_notebook(**RIGHT_ANSWERS, essay="=1+1 <b>é</b>")
    )
    path = tmp_path / "in/étudiant b/05_bias_variance.ipynb"
    save_notebook(path, create_notebook(spread=SAMPLE_VARIANCE))
    return tmp_path / "in"


@pytest.fixture
def sheet(submissions):
    assert GradeRun(submissions).scores == {"007": "5", "étudiant b": "0"}
    return submissions.parent / "marks-05.xlsx"


@pytest.fixture
def resent(tmp_path):
    return save_notebook(tmp_path / "resent.ipynb", FIVE_POINTS)


def write_moodle_zip(path, notebooks):
    return write_zip(
        path, {f"{who}_assignsubmission_file/a.ipynb": n for who, n in notebooks.items()}
    )


def forbid_running_notebooks(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(results, "grade_notebook", interrupt)


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*.*")}


def test_each_submission_gets_one_row_with_its_status(submissions):
    save_notebook(submissions / "blank.ipynb", create_notebook())
    save_notebook(submissions / ".ipynb_checkpoints/blank-checkpoint.ipynb", create_notebook())
    (submissions / "cut.ipynb").write_text('{"cells": [', encoding="utf-8")
    (submissions / "print.pdf").write_bytes(b"%PDF")
    find_lesson("04").copy(submissions / "other.ipynb")
    find_lesson("05").copy(submissions / "shipped.ipynb")
    run = GradeRun(submissions)
    assert list(run.rows["007"])[:5] == ["student", "score", "pending", "max_score", "status"]
    assert {student: list(row.values())[1:5] for student, row in run.rows.items()} == {
        "007": ["5", "3", "8", "graded"],
        "étudiant b": ["0", "0", "8", "graded"],
        "blank": ["0", "0", "8", "untouched"],
        "cut": ["", "0", "8", "unreadable"],
        "print": ["", "0", "8", "unreadable"],
        "other": ["", "0", "8", "wrong lesson"],
        "shipped": ["", "0", "8", "other exercises"],
    }
    assert (run.rows["007"]["essay"], run.rows["007"]["spread"]) == ("pending", "2")
    assert len(list(run.directory.glob("feedback/*"))) == 7
    assert "This divides by N - 1." in (run.directory / "report.html").read_text(encoding="utf-8")


def test_a_flag_reaches_the_terminal_the_csv_and_the_report(tmp_path):
    notebook = create_notebook(**RIGHT_ANSWERS)
    find_answer_cell(notebook, "ratio")["cell_type"] = "markdown"
    run = GradeRun(save_notebook(tmp_path / "a.ipynb", notebook))
    report = (run.directory / "report.html").read_text(encoding="utf-8")
    assert all("ratio is in a Markdown" in t for t in (run.output, run.rows["a"]["notes"], report))


def test_marks_overrides_and_penalties_survive_until_the_answer_changes(submissions, sheet):
    assert openpyxl.load_workbook(sheet).active["F2"].data_type == "s"
    edit_sheet(sheet, {"C2": "2,5"}, [["ÉTUDIANT B", "Spread", 1, "Nearly."], [7, "late", "10%"]])
    content = sheet.read_bytes()
    assert GradeRun(submissions).scores == {"007": "6.75", "étudiant b": "1"}
    assert sheet.read_bytes() == content
    save_notebook(
        submissions / "007.ipynb", create_notebook(**RIGHT_ANSWERS, essay="A new answer.")
    )
    run = GradeRun(submissions)
    assert run.scores == {"007": "4.5", "étudiant b": "1"} and run.rows["007"]["pending"] == "3"
    assert "Row 2 of marks-05.xlsx is not used: its answer_id" in run.output
    points = [cell.value for cell in openpyxl.load_workbook(sheet).active["C"][1:]]
    assert points == ["2,5", 1, "10%", None]


def test_a_rerun_in_which_only_marks_changed_runs_no_notebook(submissions, sheet, monkeypatch):
    forbid_running_notebooks(monkeypatch)
    edit_sheet(sheet, {"C2": 3})
    assert GradeRun(submissions).scores["007"] == "8"


def test_a_sheet_with_a_title_moved_columns_and_a_percent_cell_is_read(submissions, sheet):
    book = openpyxl.load_workbook(sheet)
    book.active["C2"] = 0.5
    book.active["C2"].number_format = "0%"
    book.active.insert_rows(1, 2)
    book.active.insert_cols(2)
    book.active["A1"] = "Week 5"
    second = book.create_sheet("overrides")
    for row in (["Student", "Item", "Points", "Answer id"], ["007", "pick", 0]):
        second.append(row)
    book.save(sheet)
    row = GradeRun(submissions).rows["007"]
    assert (row["essay"], row["pick"]) == ("1.5", "0")


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ("good", "be a number"),
        (4, "0 to 3"),
        (-1, "0 to 3"),
        ("nan", "0 to 3"),
        ("=1+1", "formula"),
    ],
)
def test_an_error_in_the_sheet_names_its_row_and_changes_nothing(
    submissions, sheet, points, message
):
    files = read_files(sheet.parent / "out")
    edit_sheet(sheet, {"C2": points})
    error = GradeRun(submissions).error
    assert "row 2" in error and message in error
    assert read_files(sheet.parent / "out") == files


def test_every_row_of_the_sheet_is_used_or_reported(submissions, sheet):
    answer_id = openpyxl.load_workbook(sheet).active["H2"].value
    rows = [
        ["007", "spread", 1, *[None] * 4, answer_id],  # copied from row 2, and used
        ["étudiant b", "essay", 1, *[None] * 4, answer_id],
        ["nobody", "spread", 1],
        ["007", "spred", 1],
        ["007", "pick", None, "Half."],
        ["007", "ratio", 0],
        ["007", "ratio", 0.5],  # used
        [None, None, 2],
    ]
    edit_sheet(sheet, rows=rows)
    run = GradeRun(submissions)
    assert run.scores == {"007": "3.5", "étudiant b": "0"}
    assert [n for n in range(2, 11) if f"Row {n} of" in run.output] == [4, 5, 6, 7, 8, 10]


def test_a_locked_sheet_is_reported(submissions, sheet, monkeypatch):
    def deny(*_):
        raise PermissionError

    save_notebook(submissions / "new.ipynb", create_notebook(essay="Later."))
    monkeypatch.setattr(batch, "append_rows", deny)
    run = GradeRun(submissions)
    assert "new" in run.rows and "is open" in run.output


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")
def test_a_linked_sheet_stays_a_link_with_its_permissions(submissions, sheet):
    target = sheet.move(sheet.with_name("shared.xlsx"))
    target.chmod(0o600)
    sheet.symlink_to(target)
    save_notebook(submissions / "new.ipynb", create_notebook(essay="Later."))
    assert "new" in GradeRun(submissions).rows
    assert sheet.is_symlink() and stat.S_IMODE(target.stat().st_mode) == 0o600
    assert openpyxl.load_workbook(target).active["A3"].value == "new"


def test_an_interrupted_run_leaves_the_gradebook_whole(submissions, sheet, monkeypatch):
    files = read_files(sheet.parent / "out")
    save_notebook(submissions / "007.ipynb", ONE_POINT)
    forbid_running_notebooks(monkeypatch)
    assert GradeRun(submissions).error
    assert read_files(sheet.parent / "out") == files


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("grades.csv", "mine", "not made here"),
        ("results.json", {"accuracy": 1}, "is not the workbook's"),
        ("results.json", {"format": 99}, "newer workbook"),
    ],
)
def test_another_programs_files_are_never_replaced(submissions, name, content, message):
    path = save_notebook(submissions.parent / "out" / name, content)
    files = read_files(path.parent)
    assert message in GradeRun(submissions).error
    assert read_files(path.parent) == files


def test_a_resubmission_and_a_late_paper_survive_the_batch(tmp_path, resent):
    export = write_moodle_zip(tmp_path / "a.zip", {"One_11": ONE_POINT, "Two_12": ONE_POINT})
    roster = tmp_path / "roster.csv"
    roster.write_text("name,id\nOne,s1\nTwo,s2\nThree,s3\n", encoding="utf-8")
    assert GradeRun(export, "--roster", roster).scores["Three (s3)"] == ""
    for student in ("s1", "three"):  # an id that only the roster has, and a name
        assert not GradeRun(resent, "--student", student).error
    resent.unlink()
    expected = {"One (11)": "5", "Two (12)": "1", "Three (s3)": "5"}
    assert GradeRun(export).scores == GradeRun(export, "--roster", roster).scores == expected
    blank = create_notebook()
    write_moodle_zip(export, {"One_11": blank, "Two_12": blank, "Three_13": blank})
    run = GradeRun(export)
    assert run.scores == {"One (11)": "5", "Two (12)": "0", "Three (13)": "5"}
    assert run.output.count("the resubmission counts") == 2
    for student in ("11", "13"):
        run = GradeRun(export, "--student", student)
    assert run.scores == {"One (11)": "0", "Two (12)": "0", "Three (13)": "0"}
    assert "resubmission counts" not in run.output


def test_a_student_from_a_later_download_survives_the_first_download(tmp_path):
    first = write_moodle_zip(tmp_path / "a.zip", {"One_11": ONE_POINT, "Two_12": ONE_POINT})
    later = {"One_11": FIVE_POINTS, "Two_12": FIVE_POINTS, "Three_13": FIVE_POINTS}
    assert not GradeRun(first).error
    run = GradeRun(write_moodle_zip(tmp_path / "b.zip", later), "--student", "One")
    assert run.scores == GradeRun(first).scores == {"One (11)": "5", "Two (12)": "1"}


def test_a_student_is_added_or_removed_only_on_request(submissions, sheet, resent):
    error = GradeRun(resent, "--student", "étudient b").error
    assert "is it étudiant b?" in error and "--add-students" in error
    assert GradeRun(resent, "--student", "c", "--add-students").scores["c"] == "5"
    assert "kept from earlier: c" in GradeRun(submissions).output
    assert set(GradeRun(submissions, "--remove", "c").rows) == {"007", "étudiant b"}


def test_a_resent_file_that_cannot_be_graded_replaces_nothing(submissions, sheet):
    wrong = find_lesson("04").copy(sheet.with_name("resent.ipynb"))
    assert "wrong lesson" in GradeRun(wrong, "--student", "007").error
    assert GradeRun(submissions).scores["007"] == "5"


def test_concurrent_regrades_are_both_kept(submissions, sheet):
    path = save_notebook(sheet.with_name("resent.ipynb"), ONE_POINT)
    command = [sys.executable, "-m", "course_tools", "grade", path, "--lesson", "5", "--no-sandbox"]
    command += ["--out", sheet.with_name("out"), "--exercises", PRIVATE, "--student"]
    processes = [subprocess.Popen([*command, student]) for student in ("007", "étudiant b")]
    assert [process.wait() for process in processes] == [0, 0]
    assert [row["score"] for row in read_grades(sheet.with_name("out")).values()] == ["1", "1"]


def test_marks_follow_an_id_when_the_name_changes(tmp_path):
    essay = create_notebook(essay="Because.")
    export = write_moodle_zip(tmp_path / "a.zip", {"Old Name_11": essay, "Two_12": ONE_POINT})
    assert not GradeRun(export).error
    edit_sheet(tmp_path / "marks-05.xlsx", {"C2": 3})
    write_moodle_zip(export, {"New Name_11": essay, "Two_12": ONE_POINT})
    assert GradeRun(export).scores == {"New Name (11)": "3", "Two (12)": "1"}
    assert openpyxl.load_workbook(tmp_path / "marks-05.xlsx").active.max_row == 2


@pytest.mark.parametrize("names", [["007", "c"], ["007", "étudiant b"]])
@pytest.mark.parametrize("is_first_deleted", [False, True])
def test_another_class_gets_a_sheet_of_its_own(sheet, names, is_first_deleted):
    edit_sheet(sheet, rows=[["007", "late", 1]])
    if is_first_deleted:
        shutil.rmtree(sheet.with_name("out"))
    other = write_zip(sheet.with_name("b.zip"), {f"{name}.ipynb": ONE_POINT for name in names})
    run = GradeRun(other, out=sheet.with_name("b"))
    assert run.scores["007"] == "1" and "marks-05-b.xlsx" in run.output
    assert GradeRun(other, out=sheet.with_name("b")).scores["007"] == "1"


@pytest.mark.parametrize("name", ["out", "elsewhere"])
def test_a_rebuilt_gradebook_keeps_its_marks(submissions, sheet, name):
    edit_sheet(sheet, {"C2": 3})
    assert GradeRun(submissions, out=sheet.with_name("copy")).scores["007"] == "8"
    for directory in ("out", "copy"):
        shutil.rmtree(sheet.with_name(directory))
    assert GradeRun(submissions, out=sheet.with_name(name)).scores["007"] == "8"


def test_a_run_that_does_not_match_the_gradebook_is_refused_with_the_cure(submissions, sheet):
    edit_sheet(sheet, {"C2": 3})
    files = read_files(sheet.with_name("out"))
    other = write_zip(sheet.with_name("b.zip"), {"007.ipynb": ONE_POINT, "c.ipynb": ONE_POINT})
    roster = sheet.with_name("roster.csv")
    roster.write_text("name\nc\nd\n", encoding="utf-8")
    assert "another --out" in GradeRun(other).error
    assert "another --out" in GradeRun(submissions, "--roster", roster).error
    assert f"with --exercises {PRIVATE}" in GradeRun(submissions, exercises=None).error
    assert "grades of lesson 05" in GradeRun(submissions, "--lesson", "4").error
    assert "Omit --marks" in GradeRun(submissions, "--marks", sheet.with_name("new.xlsx")).error
    moved = sheet.move(sheet.with_name("moved.xlsx"))
    assert "is missing" in GradeRun(submissions).error
    assert read_files(sheet.with_name("out")) == files
    assert GradeRun(submissions, "--marks", moved).scores["007"] == "8"
    assert GradeRun(submissions).scores["007"] == "8"


def test_the_same_ids_with_other_names_are_another_class(tmp_path):
    first = write_moodle_zip(tmp_path / "a.zip", {"One_11": ONE_POINT, "Two_12": ONE_POINT})
    second = write_moodle_zip(tmp_path / "b.zip", {"Six_11": ONE_POINT, "Ten_12": ONE_POINT})
    assert not GradeRun(first).error
    assert "another --out" in GradeRun(second).error


def test_forgetting_the_exercises_on_the_first_run_does_not_bind_the_gradebook(submissions):
    assert GradeRun(submissions, exercises=None).rows["007"]["status"] == "other exercises"
    assert GradeRun(submissions).scores["007"] == "5"


def test_names_and_output_stay_text_and_a_zip_writes_nothing_outside(tmp_path):
    script = create_notebook(spread="def spread(x):\n    return '<script>alert(1)</script>'")
    files = {"=1+1.ipynb": script, "<img src=x>.ipynb": script, "../../escaped.ipynb": script}
    (tmp_path / "a/b").mkdir(parents=True)
    rows = GradeRun(write_zip(tmp_path / "a/b/in.zip", files)).rows
    assert "'=1+1" in rows and len(rows) == 3
    assert [*tmp_path.glob("*"), *tmp_path.glob("a/*")] == [tmp_path / "a", tmp_path / "a/b"]
    for page in tmp_path.rglob("*.html"):
        assert "<script" not in (text := page.read_text(encoding="utf-8")) and "<img" not in text


@pytest.mark.parametrize(("limit", "unit"), [("MAX_FILE_COUNT", "files"), ("MAX_ZIP_BYTES", "GB")])
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit, unit):
    monkeypatch.setattr(f"course_tools.grading.uploads.{limit}", 1)
    error = GradeRun(write_zip(tmp_path / "in.zip", {"a.ipynb": "{}", "b.ipynb": "{}"})).error
    assert "more than" in error and unit in error
