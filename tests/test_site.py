"""The web edition of two lessons, opened from a directory in Chromium, and the rules of all."""

import json
import os
import re
import subprocess
import sys
import zipfile
from html import unescape
from pathlib import Path

import nbformat
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_lib.checks.values import Outcome
from course_lib.explorer.protocol import Protocol
from course_lib.figures import regression
from course_tools.assignment import load_assignment
from course_tools.errors import WorkbookError
from course_tools.pages.markdown import render_markdown
from course_tools.paths import find_lesson, list_lessons
from course_tools.site.build import build_site
from course_tools.site.frames import list_states
from course_tools.site.pages import find_explorers, list_headings, prepare_for_web
from course_tools.site.states import MAX_OPTIONAL_COUNT
from course_tools.site.warm_ups import describe_warm_ups
from tests.browser import open_gate

FULL_SITE = os.environ.get("WORKBOOK_SITE")  # a whole build, to test in place of the small one
BUILT_LESSONS = list_lessons() if FULL_SITE else list(map(find_lesson, ["00", "04", "08"]))
PAGES = ["index", "glossary", *(path.stem for path in BUILT_LESSONS)]
NOTEBOOK_WORDS = re.compile(
    r".{0,30}(?:Shift\+Enter|Upload|Run All|Save the notebook|[Rr]un (?:this|the|its) cell|new "
    r"cell|homework\."
    r"|(?:left|right)(?:-hand)? (?:panel|figure|plot)|\b[Oo]n the (?:left|right)\b(?! of)|[Yy]our "
    r"`\w+`).{0,30}"
)
each_lesson = pytest.mark.parametrize("path", list_lessons(), ids=lambda path: path.stem)
# The pixels of an image from a file cannot be read, but its name is a digest of them.
RECORD_DRAWN_FILE = """
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
    this.canvas.drawn = image.src;
    drawImage.call(this, image, ...rest);
};"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if FULL_SITE:
        return Path(FULL_SITE).resolve()
    directory = tmp_path_factory.mktemp("site") / "a folder é"
    build_site(BUILT_LESSONS, directory, max_optional_count=0)
    return directory


def read_for_web(path):
    return prepare_for_web(nbformat.read(path, as_version=4))


def read_pixels(explorer):
    expect(explorer).to_have_attribute("aria-busy", "false")
    return explorer.evaluate("e => [...e.querySelectorAll('canvas')].map(c => c.drawn).join()")


def open_page(browser, site, name, width):
    page, problems = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("requestfailed", lambda request: problems.append(request.url))
    page.on("request", lambda r: r.url.startswith(site.as_uri()) or problems.append(r.url))
    page.add_init_script(RECORD_DRAWN_FILE)
    page.goto((site / f"{name}.html").as_uri())
    return page, problems


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_is_accessible_and_all_its_sliders_work(browser, site, name, width):
    page, problems = open_page(browser, site, name, width)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not page.evaluate(
        "[...document.querySelectorAll('.output')].some(e => e.scrollWidth > e.clientWidth)"
    )
    for explorer in page.locator(".workbook-explorer").all():
        open_gate(explorer)
        for slider in explorer.get_by_role("slider").all() if width == 390 else []:
            before = read_pixels(explorer)
            slider.press("End" if slider.input_value() == "0" else "Home")
            assert read_pixels(explorer) != before, slider.get_attribute("aria-label")
            explorer.get_by_role("button", name="Reset").dispatch_event("click")
    # Contrast is most of axe's time, and the colours are the same at both widths.
    rules = {"color-contrast": {"enabled": width == 1280}}
    options = {"preload": False, "resultTypes": ["violations"], "rules": rules}
    findings = Axe().run(page, options=options).response["violations"]
    serious = [f for f in findings if f["impact"] in ("serious", "critical")]
    assert [(f["id"], f["nodes"][0]["html"]) for f in serious] == []
    assert problems == []
    page.close()


def test_presets_samples_and_missing_combinations_show_the_picture_of_the_values(browser, site):
    page, _ = open_page(browser, site, "04_regression", 1280)
    explorer = page.locator(".workbook-explorer").nth(2)
    open_gate(explorer)

    def expect_state(**values):
        expect(explorer.get_by_role("status")).to_have_text(
            regression.polynomial.picture(**values).readout
        )

    explorer.get_by_role("button", name="Step 2").click()
    for seed in [*range(1, 10), 0, 1]:
        explorer.get_by_role("button", name="New sample").click()
        expect_state(order=8, seed=seed)
    explorer.get_by_role("slider", name="points N").press("End")
    expect_state(order=8, N=129, seed=1)
    explorer.get_by_role("slider", name="noise σ").press("End")
    explorer.get_by_role("slider", name="order k").press("End")
    read_pixels(explorer)
    order, N, sigma = (field.input_value() for field in explorer.locator(".value").all())
    readouts = [
        regression.polynomial.picture(order=10, N=int(N), sigma=float(sigma), seed=s).readout
        for s in range(10)
    ]
    assert order == "10" and explorer.get_by_role("status").text_content() in readouts
    page.close()


def test_a_warm_up_is_checked_on_the_page(browser, site):
    page, _ = open_page(browser, site, "04_regression", 390)
    form = page.locator(".exercise", has_text="A least-squares slope").locator("form")
    for text, phrase in [
        ("1,25", "Right"),
        ("5/4", "Right"),
        ("0.5", "the intercept"),
        ("7", "not the answer"),
        ("x", "Type a number"),
    ]:
        form.get_by_label("Your answer").fill(text)
        form.get_by_label("Your answer").press("Enter")
        expect(form.locator("[aria-live]")).to_contain_text(phrase)
    form = page.locator(".exercise", has_text="Which loss is not convex?").locator("form")
    for letter, phrase in [("b", "still convex"), ("d", "Right")]:
        form.get_by_label(letter, exact=True).check()
        form.get_by_role("button", name="Check").click()
        expect(form.locator("[aria-live]")).to_contain_text(phrase)
    page.close()


@each_lesson
def test_a_page_accepts_the_numbers_that_the_notebook_accepts(path):
    keys = {f"question-{key.name}": key for key in load_assignment(path.name[:2]).create_keys()}
    for name, warm_up in describe_warm_ups(path.name[:2]).items():
        right = warm_up["outcomes"][0]
        for value in (
            [] if warm_up["options"] else keys[name].expected[0] * np.linspace(0.99, 1.0101, 30)
        ):
            is_right = keys[name].evaluate_outcomes([Outcome(float(value))]).status == "right"
            assert is_right == (right["low"] <= value <= right["high"])


@each_lesson
def test_each_step_has_its_preset_every_move_from_it_and_ten_samples(path):
    for _, shown in find_explorers(read_for_web(path)):
        spec = Protocol(shown.load()).describe_explorer(shown.start, shown.presets)
        offered = {
            json.dumps(s) for s in list_states(spec, shown.resampled_steps, MAX_OPTIONAL_COUNT)
        }
        for step, preset in enumerate(spec["presets"]):
            state = preset["state"]
            seeds = range(10) if step in shown.resampled_steps else [state["seed"]]
            for index, control in enumerate(spec["controls"]):
                for stop in range(len(control["labels"])):
                    indices = [*state["indices"][:index], stop, *state["indices"][index + 1 :]]
                    assert {
                        json.dumps(state | {"indices": indices, "seed": s}) for s in seeds
                    } <= offered


@each_lesson
def test_no_text_is_meant_for_jupyterlab_or_for_panels_side_by_side(path):
    text = "\n".join(c.source for c in read_for_web(path).cells if c.cell_type == "markdown")
    assert NOTEBOOK_WORDS.findall(text) == []


@each_lesson
def test_no_latex_is_left_and_the_glossary_links_to_headings(path):
    notebook = read_for_web(path)
    html = "".join(render_markdown(c.source) for c in notebook.cells if c.cell_type == "markdown")
    prose = re.sub(r"(?s)<(pre|code)>.*?</\1>|<pre .*?</pre>", "", html)
    assert not re.findall(r".{0,30}(?:\\[a-z]+|\$).{0,30}", prose)
    glossary = "".join(
        render_markdown(c.source) for c in read_for_web(path.with_name("glossary.ipynb")).cells
    )
    anchors = {anchor for anchor, _ in list_headings(notebook, level=2)}
    assert set(re.findall(rf'href="{path.stem}\.html#(.*?)"', glossary)) <= anchors


@pytest.mark.parametrize("name", [page for page in PAGES if page != "glossary"])
def test_links_and_frames_exist(site, name):
    html = (site / f"{name}.html").read_text(encoding="utf-8").partition("<body")[2]
    unbuilt = {f"{path.stem}.html" for path in list_lessons() if path not in BUILT_LESSONS}
    for target in re.findall(r'(?:href|src)="(?!data:|https://)(.*?)"', html):
        file, _, anchor = target.partition("#")
        path = site / (file or f"{name}.html")
        assert file in unbuilt or path.exists(), target
        assert (
            file in unbuilt or not anchor or f'id="{anchor}"' in path.read_text(encoding="utf-8")
        ), target
    for index_file in re.findall(r'"index_file": "(.*?)"', html):
        files = re.findall(r"\w+\.webp", (site / "frames" / index_file).read_text(encoding="utf-8"))
        assert files and all((site / "frames" / file).exists() for file in files)


def test_only_warm_ups_have_their_solutions_on_a_page(site):
    text = " ".join(
        unescape(re.sub(r"<.*?>", "", p.read_text("utf-8"))) for p in site.glob("*.html")
    )
    for path in BUILT_LESSONS:
        for name, exercise in load_assignment(path.name[:2]).exercises.items():
            if exercise.category != "warm-up" and exercise.kind == "code":
                assert exercise.format_model_answer(name) not in text
            if exercise.category != "warm-up":
                prose = re.sub(r"(?s)\$+.*?\$+|`.*?`|\*", "\n", exercise.explanation)
                assert not all(line.strip() in text for line in prose.splitlines()), name


def test_the_download_starts_and_offers_practice(site, tmp_path):
    with zipfile.ZipFile(site / "workbook.zip") as archive:
        archive.extractall(tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("workbook/*.whl"))) as archive:
        archive.extractall(tmp_path / "installed")
    edition = load_assignment("04").compute_edition(is_handout=False)
    code = f"""
import os, course_lib as cl
from course_tools import cli
assert "installed" in cl.__file__
cli.main(["copy", "mine"], standalone_mode=False)
os.chdir("mine")
cl.Homework("{edition}").practice("line_sse").check(-1)
"""
    environment = {
        "PYTHONPATH": str(tmp_path / "installed"),
        "WORKBOOK_LESSONS": str(tmp_path / "workbook/notebooks"),
    }
    output = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", code],
        cwd=tmp_path,
        env=os.environ | environment,
        encoding="utf-8",
    )
    assert "Added 04_regression.ipynb" in output and "-1 is not right" in output
    assert (tmp_path / "workbook/run.py").exists() and (tmp_path / "mine/glossary.ipynb").exists()


def test_directory_with_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").touch()
    with pytest.raises(WorkbookError, match="other files"):
        build_site([], tmp_path)
