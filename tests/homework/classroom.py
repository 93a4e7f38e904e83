"""A small private assignment on lesson 05, and notebooks as students might hand them in."""

import csv
import functools
import json
import shutil
import zipfile
from pathlib import Path

import openpyxl
from click.testing import CliRunner

from course_lib.checks.grader import grade_notebook
from course_lib.checks.notebook import read_notebook
from course_lib.checks.runner_process import RunnerOptions
from course_tools.assignment import load_assignment
from course_tools.cli import main
from course_tools.notebook_builder import Audience, build_notebook
from course_tools.paths import find_lesson

PRIVATE = Path(__file__).parent / "private"
RIGHT_ANSWERS = {
    "spread": "def spread(x):\n    return np.var(x)",
    "middle": "def middle(x):\n    return sorted(x)[2]",
    "ratio": "ratio = 1.14",
    "pick": "pick = 'B'",
}


@functools.cache
def create_keys():
    return load_assignment("05", PRIVATE).create_keys(seed=7)


@functools.cache
def build_handout_json():
    notebook = build_notebook(find_lesson("05"), load_assignment("05", PRIVATE), Audience.HANDOUT)
    for cell in notebook.cells:
        cell.get("outputs", []).clear()
    return json.dumps(notebook)


def create_code_cell(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def find_answer_cell(notebook, name):
    return next(cell for cell in notebook["cells"] if cell.get("id") == f"answer-{name}")


def create_notebook(before=(), after=(), handout=None, **answers):
    """Return the handout with these answers in their cells, between further code cells."""
    notebook = json.loads(handout or build_handout_json())
    for name, source in answers.items():
        find_answer_cell(notebook, name)["source"] = source
    notebook["cells"][2:2] = map(create_code_cell, before)
    notebook["cells"] += map(create_code_cell, after)
    return notebook


def grade_cells(notebook, keys=None, **options):
    parsed = read_notebook(json.dumps(notebook).encode())
    return grade_notebook(parsed, keys or create_keys(), RunnerOptions(**options))


def save_notebook(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def write_zip(path, files):
    """Each file is one day newer than the one before."""
    with zipfile.ZipFile(path, "w") as archive:
        for day, (name, content) in enumerate(files.items(), start=1):
            text = content if isinstance(content, str) else json.dumps(content)
            archive.writestr(zipfile.ZipInfo(name, (2026, 10, day, 0, 0, 0)), text)
    return path


def copy_exercises(directory):
    return shutil.copytree(PRIVATE, directory / "private")


def replace_text(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def edit_sheet(path, cells=None, rows=()):
    book = openpyxl.load_workbook(path)
    for address, value in (cells or {}).items():
        book.active[address] = value
    for row in rows:
        book.active.append(row)
    book.save(path)


def run_workbook(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


class GradeRun:
    """One `workbook grade`. The notebooks are the tests' own, so it needs no sandbox."""

    def __init__(self, path, *options, out=None, exercises=PRIVATE):
        self.directory = out or path.parent / "out"
        options += ("--exercises", exercises) if exercises else ()
        common = ["--lesson", "5", "--out", self.directory, "--no-sandbox"]
        result = run_workbook("grade", path, *common, *options)
        self.output = result.output
        self.error = result.output if result.exit_code else ""
        self._rows = {} if self.error else read_grades(self.directory)

    @property
    def rows(self):
        assert not self.error, self.error
        return self._rows

    @property
    def scores(self):
        return {student: row["score"] for student, row in self.rows.items()}


def read_grades(directory):
    with (directory / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
