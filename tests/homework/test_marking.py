"""The marking view, the feedback that follows from it, and the class report."""

import base64
import io

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from course_tools.grading.marks_sheet import read_sheet
from course_tools.marking.view import MarkingView
from tests.browser import WORKBOOK, open_notebook, run_all, start_jupyterlab
from tests.homework.classroom import (
    RIGHT_ANSWERS,
    GradeRun,
    copy_exercises,
    create_notebook,
    edit_sheet,
    find_answer_cell,
    replace_text,
    run_workbook,
    save_notebook,
)

LONG_ESSAY = "The fit adapts to the noise, so $\\frac{1}{N}\\sum e_t^2$ is too small. " * 4
HOSTILE_ESSAY = (
    '<img src="fetched.png" onerror="window.ran = 1"><script>window.ran = 1</script>\n\n'
    "![a](fetched.png) [link](javascript:window.ran=1) "
    r"$\text{</mtext><img src=fetched.png>}$ $\href{fetched.png}{x}$ "
    r"$\style{background:url(fetched.png)}{x}$ $$\text{<img src=fetched.png>}$$"
    "\n\n\\begin{x}<img src=fetched.png>\\end{x}\n\n```mermaid\n<img src=fetched.png>\n```"
)


def create_photograph_answer(width):
    file = io.BytesIO()
    Image.new("RGB", (width, 5)).save(file, "png")
    notebook = create_notebook(essay="![image.png](attachment:image.png)")
    image = {"image/png": base64.b64encode(file.getvalue()).decode()}
    find_answer_cell(notebook, "essay")["attachments"] = {"image.png": image}
    return notebook


@pytest.fixture
def grade(tmp_path):
    exercises = copy_exercises(tmp_path)
    replace_text(
        exercises / "05/essay.py",
        '{"SECRET: names optimism": 3}',
        '{"Names $e_t$": 1, "Says why": 2}',
    )
    wrong_spread = "def spread(x):\n    return x.var(ddof=1)"
    notebooks = {
        "alpha": create_notebook(**RIGHT_ANSWERS, essay=LONG_ESSAY),
        "beta": create_notebook(essay=LONG_ESSAY, spread=wrong_spread, ratio="ratio = 5"),
        "gamma": create_notebook(essay=HOSTILE_ESSAY, spread="def spread(x):\n    return 1 / 0"),
        "delta": create_photograph_answer(7),
        "epsilon": create_photograph_answer(9),
    }
    for name, notebook in notebooks.items():
        save_notebook(tmp_path / "work" / f"{name}.ipynb", notebook)
    return lambda: GradeRun(tmp_path / "work", exercises=exercises)


def go_to(view, student):
    view.handle_action("move", -len(view.groups))
    while student not in [mark.student for mark in view.group.marks]:
        view.handle_action("move", 1)


def read_page(run, student):
    return next(run.directory.glob(f"feedback/{student}-*")).read_text(encoding="utf-8")


def test_identical_answers_are_marked_once_and_the_steps_reach_the_feedback(grade):
    view = MarkingView(grade().directory)
    assert sorted(len(group.marks) for group in view.groups) == [1, 1, 1, 2]
    go_to(view, "alpha")
    assert "alpha" not in view.page and "<mfrac>" in view.page
    for action in [
        ("step", "1"),
        ("step", "2"),
        ("step", "1"),
        ("comment", "=Name it."),
        ("names",),
    ]:
        view.handle_action(*action)
    assert "alpha, beta" in view.page
    go_to(view, "delta")
    view.handle_action("reuse", "=Name it.")
    view.handle_action("points", "1,5")
    view.handle_action("points", "4")
    view.session.writer.wait()

    run = grade()
    essays = {student: row["essay"] for student, row in run.rows.items()}
    assert essays == {
        "alpha": "2",
        "beta": "2",
        "delta": "1.5",
        "epsilon": "pending",
        "gamma": "pending",
    }
    assert "is not used" not in run.output
    page = " ".join(read_page(run, "beta").split())
    assert "<td>0 of 1</td>" in page and "<td>2 of 2</td>" in page and "=Name it." in page
    assert "Why hold data out?" in page and "Reread" in page
    assert "up to 2" in " ".join(read_page(run, "delta").split())


def test_two_assistants_keep_each_others_marks_and_an_override_can_be_withdrawn(grade, tmp_path):
    directory = grade().directory
    first, second = MarkingView(directory), MarkingView(directory)
    edit_sheet(tmp_path / "marks-05.xlsx", rows=[["alpha", "late", 1]])
    second.handle_action("question", "spread")
    go_to(first, "gamma")
    go_to(second, "beta")
    assert "ddof=1" in second.page
    first.handle_action("full")
    second.handle_action("points", "1")
    for view in (first, second):
        view.session.writer.wait()
    assert grade().scores == {"alpha": "4", "beta": "1", "gamma": "3", "delta": "0", "epsilon": "0"}
    second.handle_action("clear")
    second.session.writer.wait()
    run = grade()
    assert run.scores["beta"] == "0" and "is not used" not in run.output


def test_a_sheet_that_is_open_elsewhere_loses_no_mark(grade, tmp_path):
    view = MarkingView(grade().directory)
    book = openpyxl.load_workbook(tmp_path / "marks-05.xlsx")
    book.active.delete_cols(9)  # a sheet of format 1 has no steps
    book.save(tmp_path / "marks-05.xlsx")
    (tmp_path / "~$marks-05.xlsx").touch()
    view.handle_action("step", "2")
    view.handle_action("save")
    assert view.status.startswith("NOT SAVED: close marks-05.xlsx")
    (tmp_path / "~$marks-05.xlsx").unlink()
    view.handle_action("save")
    marks = [mark for mark in read_sheet(tmp_path / "marks-05.xlsx").marks if mark.points]
    assert view.status.startswith("Saved") and {(m.points, m.steps) for m in marks} == {
        (2, frozenset({2}))
    }


def test_mark_needs_a_gradebook(tmp_path):
    assert "has no gradebook" in run_workbook("mark", "--out", tmp_path).output


def test_a_named_mistake_earns_partial_credit(grade, tmp_path):
    path = tmp_path / "private/assignment.toml"
    path.write_text(
        '[05]\nspread = {points = 4, partial_credit = {"N - 1" = 0.25}}\nratio = 1',
        encoding="utf-8",
    )
    assert grade().scores == {"alpha": "5", "beta": "1", "gamma": "0", "delta": "0", "epsilon": "0"}
    replace_text(path, "N - 1", "N + 1")
    assert "must be in exactly one of" in grade().error


def test_the_pages_explain_each_result_and_fit_a_phone(grade, browser):
    run = grade()
    page, requests = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    texts = {}
    for path in [run.directory / "report.html", *run.directory.glob("feedback/*")]:
        page.goto(path.as_uri())
        texts[path.name.partition("-")[0]] = " ".join(page.inner_text("body").split())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.close()
    assert not any("fetched" in url for url in requests)
    assert "divides by zero" in texts["gamma"] and "ZeroDivisionError" not in texts["gamma"]
    assert "Your answer, 5, differs" in texts["beta"] and "not right" not in texts["beta"]
    report = texts["report.html"]
    assert "(spread): 33% 1 right, 2 wrong, 2 blank" in report
    assert "(essay): no marked answer yet 5 pending Misconceptions" in report
    assert "starter. Essay: alpha, beta Students" in report


def test_marking_by_keyboard_in_jupyterlab_runs_and_fetches_nothing_of_a_students(grade, browser):
    with start_jupyterlab(grade().directory, (*WORKBOOK, "mark", "--out")) as url:
        page, requests = open_notebook(browser, url, "marking.ipynb"), []
        page.on("request", lambda request: requests.append(request.url))
        run_all(page)
        view = page.locator(".workbook-marking")
        view.locator(".progress").click()
        widths = []
        for number in range(1, 5):
            expect(view).to_contain_text(
                f"Answer {number} of 4; {5 - number} still", timeout=60_000
            )
            widths += view.evaluate(
                "view => [...view.querySelectorAll('img')].map(i => i.naturalWidth)"
            )
            assert not view.locator(".answer :is(a, script, [href], [style])").count()
            page.keyboard.press("2")
            expect(view.get_by_label("Points")).to_have_value("2", timeout=60_000)
            page.keyboard.type("cfix 1 x")
            page.keyboard.press("Escape")
            page.keyboard.press("Enter")
        expect(view.get_by_label("Comment")).to_have_value("fix 1 x")
        expect(view.get_by_role("status")).to_contain_text("Saved", timeout=60_000)
        assert sorted(widths) == [7, 9] and page.evaluate("window.ran") is None
        assert not any("fetched" in url for url in requests)
        page.close()
    assert {row["essay"] for row in grade().rows.values()} == {"2"}
