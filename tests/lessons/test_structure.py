"""The rules that every lesson follows. docs/writing.md describes them."""

import builtins
import inspect
import math
import re
from collections import Counter

import nbformat
import pytest

from course_lib.checks.notebook import read_notebook
from course_lib.checks.runner.analysis import analyze_cell, select_cells
from course_tools.assignment import load_assignment
from course_tools.notebook_builder import Audience, build_notebook
from course_tools.paths import find_lesson, list_lessons
from tests.support import list_shown_explorers

TERMS = {
    "01": "parametric model, binomial, conjugate prior, pseudo-count, negative log-likelihood",
    "02": "central limit theorem, confidence interval, Monte Carlo, Bessel's correction",
    "03": "class-conditional density, decision boundary, accuracy, confusion matrix, softmax, "
    "LDA, QDA",
    "04": "linear regression, loss function, learning rate, convex, degree, L2 regularisation",
    "05": "generalisation error, irreducible error, hyperparameter, model selection, k-fold, "
    "shatter",
    "06": "logit, cross-entropy, conditional independence",
}
RETIRED_WORDS = re.compile(
    r".{0,25}\b(?:bells?|(?<!Further )readings?|worlds?|chances?|shares? of|miss(?:es)?|imaginary"
    r"|flexibility|sound|witness(?:es)?|valleys?|bowls?|(?:up|down)hill)\b.{0,15}",
    re.IGNORECASE,
)
FOLDED = re.compile(r"(?s)<details.*?</details>")
INLINE_CODE = re.compile(r"`[^`]*`")
SETUP_NAMES = {"np", "cl", "explore", "homework"}
OFTEN_SHADOWED_BUILTINS = {"sum", "min", "max", "input", "list", "id", "filter", "all"}
WORDS_PER_MINUTE = 120
MINUTES = {"equation": 0.5, "code": 0.5, "explorer": 3, "exam question": 2}
MINUTES |= {"warm-up": 3, "implementation": 10, "problem": 10}
PARTS = ["part:1", "part:2", "part:problems", "part:further"]

each_core_lesson = pytest.mark.parametrize("lesson", TERMS)
each_lesson = pytest.mark.parametrize("lesson", [path.name[:2] for path in list_lessons()])


def read_cells(lesson):
    return nbformat.read(find_lesson(lesson), as_version=4).cells


def get_tags(cell):
    return cell.metadata.get("tags", [])


def read_lesson_sources(lesson, kind):
    cells = [cell for cell in read_cells(lesson) if "exercise" not in get_tags(cell)]
    return [cell.source for cell in cells if cell.cell_type == kind]


def estimate_minutes(cell):
    if "exercise" in get_tags(cell):
        return MINUTES[get_tags(cell)[1]] if cell.id.startswith("question-") else 0
    if cell.cell_type == "code":
        return MINUTES["explorer" if ".show(" in cell.source else "code"]
    words = re.findall(r"[A-Za-z]+", re.sub(r"(?s)\$\$.*?\$\$|\$.*?\$|<.*?>", " ", cell.source))
    equation_minutes = MINUTES["equation"] * cell.source.count("$$") / 2
    exam_minutes = MINUTES["exam question"] * cell.source.count("**Question ")
    return len(words) / WORDS_PER_MINUTE + equation_minutes + exam_minutes


@each_core_lesson
def test_the_stated_times_follow_from_the_formula(lesson):
    minutes, part = Counter(), PARTS[0]
    for cell in read_cells(lesson):
        part = next((tag for tag in get_tags(cell) if tag in PARTS), part)
        minutes[part] += estimate_minutes(cell)
    first, second, problems, further = (5 * math.ceil(minutes[part] / 5) for part in PARTS)
    assert max(first, second) <= 90 and min(first, second) >= 45, minutes
    assert (
        f"**Time:** about {first} minutes for part 1, and {second} for part 2. "
        f'The optional problems take {problems}, and "Going further" {further}.'
    ) in read_cells(lesson)[0].source


@each_core_lesson
def test_standard_terms_are_defined_in_bold_outside_folded_boxes(lesson):
    prose = FOLDED.sub("", "\n".join(read_lesson_sources(lesson, "markdown")))
    bold = " | ".join(re.findall(r"\*\*(.+?)\*\*", prose)).lower()
    assert [term for term in TERMS[lesson].split(", ") if term.lower() not in bold] == []


@each_lesson
def test_no_retired_word_is_in_the_prose_the_feedback_or_a_figure(lesson):
    texts = [cell.source for cell in read_cells(lesson) if cell.cell_type == "markdown"]
    texts += [o.get("text", "") for cell in read_cells(lesson) for o in cell.get("outputs", [])]
    for key in load_assignment(lesson).create_keys():
        texts += [*key.hints, *key.mistakes, re.sub(r"(?s)```.*?```", "", key.solution)]
    for explorer in list_shown_explorers(lesson).values():
        picture = explorer.picture()
        texts += [picture.alt_text, inspect.getdoc(explorer.draw), str(explorer.question)]
        texts += [control.label for control in explorer.controls.values()]
        texts += [mark.label for panel in picture.panels for mark in panel.marks]
    assert RETIRED_WORDS.findall(INLINE_CODE.sub("", "\n".join(texts))) == []


@each_core_lesson
def test_it_has_implementations_warm_ups_exam_questions_and_a_library_version(lesson):
    exercises = load_assignment(lesson).exercises
    implementations = {n: e for n, e in exercises.items() if e.category == "implementation"}
    assert len(implementations) >= 3
    assert all(
        e.skeleton != "..." and e.from_scratch and e.mistakes
        for e in implementations.values()
        if e.kind == "code"
    )
    assert sum(exercise.category == "warm-up" for exercise in exercises.values()) >= 3
    assert "\n".join(read_lesson_sources(lesson, "markdown")).count("**Question ") == 5
    code = "\n".join(read_lesson_sources(lesson, "code"))
    assert re.search(r"(from|import) (sklearn|scipy)", code)
    assert set(re.findall(r"\.show\(\s*(\w+)", code)) & implementations.keys()


@each_core_lesson
def test_each_numbered_step_has_a_preset_and_predictions_are_gated(lesson):
    cells = [cell for cell in read_cells(lesson) if "exercise" not in get_tags(cell)]
    for cell, following in zip(cells, cells[1:], strict=False):
        if following.source.startswith("**Try this.**"):
            steps = re.findall(r"(?m)^\d\. ", FOLDED.sub("", following.source))
            assert len(cell.outputs[0].metadata.explorer.presets) == len(steps), cell.source
    assert "**Predict first" not in "".join(cell.source for cell in cells)
    assert sum(bool(e.question) for e in list_shown_explorers(lesson).values()) >= 4


@each_core_lesson
def test_a_code_cell_reads_no_variable_that_an_answer_could_have_changed(lesson):
    allowed = SETUP_NAMES | set(load_assignment(lesson).exercises)
    allowed |= set(dir(builtins)) - OFTEN_SHADOWED_BUILTINS
    for source in read_lesson_sources(lesson, "code"):
        names = analyze_cell(source)
        assert names.referenced - names.bound - allowed == set(), source


@each_core_lesson
def test_grading_the_model_answers_does_not_import_scikit_learn(lesson):
    """It would double the time of every notebook. Give that cell variable names of its own."""
    assignment = load_assignment(lesson)
    text = nbformat.writes(build_notebook(find_lesson(lesson), assignment, Audience.SOLUTIONS))
    notebook = read_notebook(text.encode())
    cells = notebook.code_cells
    is_unchanged = [cell.id in notebook.find_unchanged_cell_ids() for cell in cells]
    selected = select_cells(
        [analyze_cell(c.source) for c in cells], is_unchanged, set(assignment.exercises)
    )
    assert [cells[i].source for i in selected if "from sklearn" in cells[i].source] == []
