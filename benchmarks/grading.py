"""`workbook grade`, sandbox on, against `nbgrader autograde` on the same answers and workers.

Our students hand in the whole lesson. nbgrader's hand in only the exercises, which favours it.
"""

import csv
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import openpyxl
import psutil
from nbformat.v4 import new_code_cell, new_notebook

from course_lib.checks.key import Kind
from course_tools.assignment import load_assignment
from course_tools.notebook_builder import Audience, build_notebook
from course_tools.paths import find_lesson
from course_tools.refresh import KERNEL_SPEC

from .timing import format_comparison

LESSON = "05"
WORKER_COUNT = 2
ASSIGNMENT = load_assignment(LESSON)
KEYS = [key for key in ASSIGNMENT.create_keys(seed=1) if key.kind != Kind.WRITTEN]
PANDAS_ANSWER = """cars = cl.dataset("auto_mpg").dropna()
hp, miles = cars["horsepower"].to_numpy(), cars["mpg"].to_numpy()
lines = [np.polyfit(np.delete(hp, i), 1 / np.delete(miles, i), 1) for i in range(len(hp))]
fuel_per_mile = np.mean((miles - 1 / np.array(list(map(np.polyval, lines, hp)))) ** 2)"""


def create_answer(student, index, uses_pandas):
    """Each student leaves a different exercise blank, and no two notebooks are identical."""
    name = KEYS[index].name
    exercise = ASSIGNMENT.exercises[name]
    if student % len(KEYS) == index:
        return f"# {student}\n{exercise.format_starter(name)}"
    if uses_pandas and name == "fuel_per_mile":
        return PANDAS_ANSWER
    return exercise.format_model_answer(name)


def run_concurrently(commands, directories):
    """Return the seconds until all finish, and the first process's peak megabytes."""
    start = time.perf_counter()
    peak_bytes = 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [
        psutil.Popen([sys.executable, "-m", *command], cwd=directory, **quiet)
        for command, directory in zip(commands, directories, strict=True)
    ]
    while processes[0].poll() is None:
        peak_bytes = max(peak_bytes, processes[0].memory_info().rss)
        time.sleep(0.01)
    assert not any(process.wait() for process in processes)
    return time.perf_counter() - start, peak_bytes / 1e6


def write_submissions(directory, student_count, uses_pandas):
    notebook = build_notebook(find_lesson(LESSON), ASSIGNMENT, Audience.HANDOUT)
    cells = {cell.id: cell for cell in notebook.cells}
    directory.mkdir()
    for student in range(student_count):
        for index, key in enumerate(KEYS):
            answer = create_answer(student, index, uses_pandas)
            cells[
                f"answer-{key.name}"
            ].source = f'{answer}\nhomework.check("{key.name}", {key.name})'
        cells["answer-averaging_fits"].source = f"Derivation {student}. " * 30
        nbformat.write(notebook, directory / f"s{student}.ipynb")


def run_workbook(directory):
    command = f"course_tools grade in --lesson {LESSON} --out out --workers {WORKER_COUNT}"
    seconds, megabytes = run_concurrently([command.split()], [directory])
    with (directory / "out/grades.csv").open(encoding="utf-8") as file:
        return seconds, megabytes, sum(float(row["score"]) for row in csv.DictReader(file))


def give_one_point_each(sheet_path):
    book = openpyxl.load_workbook(sheet_path)
    for cell in book.active["C"][1:]:
        cell.value = 1
    book.save(sheet_path)


def create_nbgrader_notebook(student, uses_pandas):
    def create_cell(source, name, **role):
        details = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": details | {"grade_id": name} | role})

    cells = [new_code_cell("import numpy as np\nimport course_lib as cl")]
    for index, key in enumerate(KEYS):
        test = f"""from course_lib.checks.comparison import Tolerance, compare_values
from course_lib.checks.values import evaluate_answer
actual = [outcome.value for outcome in evaluate_answer({key.name}, {key.cases})]
assert compare_values(actual, {key.expected}, Tolerance({key.tolerance}))"""
        cells.append(
            create_cell(create_answer(student, index, uses_pandas), key.name, solution=True)
        )
        cells.append(
            create_cell(test, f"test_{key.name}", grade=True, locked=True, points=key.points)
        )
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL_SPEC})


def run_nbgrader(directory, student_count, uses_pandas):
    """It has no workers of its own, so each worker gets a course with part of the class."""
    courses = [directory / f"course{i}" for i in range(WORKER_COUNT)]
    (courses[0] / "source/hw").mkdir(parents=True)
    nbformat.write(create_nbgrader_notebook(0, uses_pandas), courses[0] / "source/hw/hw.ipynb")
    run_concurrently([["nbgrader", "generate_assignment", "hw"]], courses[:1])
    for course in courses[1:]:
        shutil.copytree(courses[0], course)
    for student in range(student_count):
        path = courses[student % WORKER_COUNT] / f"submitted/s{student}/hw/hw.ipynb"
        path.parent.mkdir(parents=True)
        nbformat.write(create_nbgrader_notebook(student, uses_pandas), path)
    seconds, _ = run_concurrently([["nbgrader", "autograde", "hw"]] * WORKER_COUNT, courses)
    query = "select sum(auto_score) from grade"
    totals = [sqlite3.connect(c / "gradebook.db").execute(query).fetchone() for c in courses]
    return seconds, sum(total for (total,) in totals)


def generate_rows():
    yield "What", "Workbook", "Peer", "Speed-up"
    for student_count, uses_pandas in ((30, False), (300, False), (30, True)):
        with tempfile.TemporaryDirectory() as name:
            directory = Path(name)
            write_submissions(directory / "in", student_count, uses_pandas)
            seconds, megabytes, total = run_workbook(directory)
            give_one_point_each(directory / f"marks-{LESSON}.xlsx")
            rerun_seconds, _, rerun_total = run_workbook(directory)
            peer_seconds, peer_total = run_nbgrader(directory, student_count, uses_pandas)
        assert total == peer_total == rerun_total - student_count > 0, (total, peer_total)
        notebooks = f"{student_count} notebooks{' that use pandas' if uses_pandas else ''}"
        title = f"Grade {notebooks} (the grader holds {megabytes:.0f} MB)"
        yield format_comparison(title, seconds, peer_seconds, "nbgrader")
        yield format_comparison(
            f"Rerun {notebooks} with new marks", rerun_seconds, seconds, "first run"
        )
