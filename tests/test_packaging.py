import os
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from course_lib.checks.environment import find_student_distributions
from tests.support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_conda_environment_has_the_projects_python_and_the_students_pins():
    python, _, pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert python == "python=" + PROJECT["requires-python"].removeprefix(">=")
    assert pip == {"pip": ["--requirement requirements/student.txt", "--editable ."]}


@pytest.mark.parametrize("purpose", ["student", "test"])
def test_the_pins_satisfy_the_dependencies_and_agree_with_the_students(purpose):
    student, pins = (
        (ROOT / f"requirements/{p}.txt").read_text("utf-8") for p in ("student", purpose)
    )
    versions = dict(re.findall(r"^([\w.-]+)==([^\s;]+)", pins, re.MULTILINE))
    expected = PROJECT["dependencies"] + PROJECT["optional-dependencies"].get(purpose, [])
    for requirement in map(Requirement, expected):
        if requirement.name != PROJECT["name"]:
            assert versions[canonicalize_name(requirement.name)] in requirement.specifier
    assert set(re.findall(r"\S+==\S+", student)) <= set(re.findall(r"\S+==\S+", pins))


def run_from(wheel, directory, code, **environment):
    """Run code with an unpacked wheel, and not the checkout, as the workbook."""
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(directory)
    prelude = "import course_lib as cl, pathlib; from course_tools import cli, start\n"
    prelude += "assert pathlib.Path(cl.__file__).parent.parent.samefile('.')\n"
    command = [sys.executable, "-c", prelude + code]
    return subprocess.check_output(command, cwd=directory, env=os.environ | environment, text=True)


def test_a_wheel_makes_a_handout_whose_own_wheel_serves_a_student(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    lessons = (
        "print(len(start.copy_lessons(pathlib.Path('w')).messages), len(cl.dataset('penguins')))\n"
    )
    handout = "cli.main(['handout', '04', '5', '--out', 'hw.zip'])"
    assert run_from(wheel, tmp_path / "instructor", lessons + handout).startswith("9 344")
    with zipfile.ZipFile(tmp_path / "instructor/hw.zip") as archive:
        archive.extractall(tmp_path)
    (wheel,) = tmp_path.glob("hw/*.whl")
    for archive_path in (wheel, *tmp_path.glob("*.whl")):
        with zipfile.ZipFile(archive_path) as archive:
            names = "\n".join(archive.namelist())
        for name in ("player.js", "player.css", "export.html", ".data/data/etc/jupyter/"):
            assert name in names
    notebooks = str(tmp_path / "hw/notebooks")
    export = "import course_tools.server_extension; cli.main(['export', 'w/04_regression.ipynb'])"
    output = run_from(wheel, tmp_path / "student", lessons + export, WORKBOOK_LESSONS=notebooks)
    assert output.startswith("2 344\nWrote")


def test_an_answer_may_import_exactly_the_students_pins():
    lines = (ROOT / "requirements/student.txt").read_text(encoding="utf-8").splitlines()
    pins = {r.name for r in map(Requirement, lines) if not r.marker or r.marker.evaluate()}
    assert find_student_distributions() == pins | {PROJECT["name"]}
