import inspect
import re

import pytest

import course_lib as cl
from course_tools.assignment import load_assignment
from course_tools.cli import main
from tests.support import ROOT

DOCS = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def extract_code_blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page", [p for p in DOCS if extract_code_blocks(p, "python")], ids=lambda p: p.stem
)
def test_python_examples_run_and_print_what_their_comments_say(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(extract_code_blocks(page, "python"))
    exec(source, {})
    expected = re.findall(r"# prints (.*)", source)
    assert expected and capsys.readouterr().out.splitlines() == expected


def test_the_example_exercise_and_assignment_file_are_valid(tmp_path):
    page = ROOT / "docs/writing.md"
    (exercise,) = [block for block in extract_code_blocks(page, "python") if "exercise = " in block]
    (tmp_path / "05").mkdir()
    (tmp_path / "05/max_error.py").write_text(exercise, encoding="utf-8")
    (assignment,) = extract_code_blocks(ROOT / "docs/teaching.md", "toml")
    (tmp_path / "assignment.toml").write_text(assignment, encoding="utf-8")
    assert "max_error" in load_assignment("05", tmp_path).exercises


def test_documented_commands_use_options_that_exist(pytestconfig):
    text = "\n".join(page.read_text(encoding="utf-8") for page in DOCS)
    commands = re.findall(r"(?:workbook|python run\.py) ([a-z-]+)( [^`#\n]*--[^`#\n]*)", text)
    assert {name for name, _ in commands} >= {"grade", "handout", "ng-jordan", "site"}
    for name, arguments in commands:
        if name == "test":  # run.py gives these options to pytest
            pytestconfig.getoption(*re.findall(r"--[a-z-]+", arguments))
            continue
        options = {option for parameter in main.commands[name].params for option in parameter.opts}
        assert set(re.findall(r"--[a-z-]+", arguments)) <= options, arguments


def test_relative_links_have_targets():
    pattern = re.compile(r"\]\((?!http|#)([^)#]+)")
    targets = [p.parent / t for p in DOCS for t in pattern.findall(p.read_text(encoding="utf-8"))]
    assert targets and [target for target in targets if not target.exists()] == []


@pytest.mark.parametrize("name", cl.__all__)
def test_public_name_is_in_the_reference_and_documents_its_parameters(name):
    assert f"`{name}" in (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    if inspect.isfunction(function := getattr(cl, name)):
        sections = re.search(
            r"(?s)Parameters\n-+\n(.*)\n\nReturns\n-+\n\S", inspect.getdoc(function)
        )
        documented = ", ".join(re.findall(r"(?m)^(\w[\w, ]*) :", sections[1])).split(", ")
        assert sorted(documented) == sorted(inspect.signature(function).parameters)
