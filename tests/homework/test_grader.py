"""Right answers keep their points, whatever else happened to the notebook."""

import json

import pytest

from course_lib.checks.key import Status
from course_lib.checks.notebook import read_notebook
from course_lib.checks.written import find_written_answer
from course_tools.assignment import load_assignment
from tests.homework.classroom import (
    PRIVATE,
    RIGHT_ANSWERS,
    create_notebook,
    find_answer_cell,
    grade_cells,
)

TIMEOUT = {"step_timeout_seconds": 2}
FAILING_CELLS = [
    "def broken(:",
    "name = input('?')",
    "exit()",
    "import os\nos._exit(1)",
    "import os\nos.chdir('/')",
    "%matplotlib inline\n!ls\nnp.mean?",
    "%%bash\nsleep 999",
    "raise KeyboardInterrupt",
    "raise MemoryError",
    "return 3",
    "x = '\\d' \0",
    "homework.finish()",
]


def find_right_answers(notebook, **options):
    verdicts = grade_cells(notebook, **options).verdicts
    return {name for name, verdict in verdicts.items() if verdict.status == Status.RIGHT}


def get_message(name, **cells):
    return grade_cells(create_notebook(**cells)).verdicts[name].message


def test_failing_cells_cost_nothing():
    notebook = create_notebook(before=FAILING_CELLS, after=FAILING_CELLS, **RIGHT_ANSWERS)
    assert find_right_answers(notebook) == set(RIGHT_ANSWERS)


@pytest.mark.parametrize("prefix", ["", "%who\n"], ids=["python", "ipython"])
def test_a_statement_that_hangs_is_omitted_with_its_effects(prefix):
    answer = f"{prefix}ratio = 8 / 7\nwhile True:\n    ratio += 1\nratio = 0"
    notebook = create_notebook(before=["import time\ntime.sleep(999)"], ratio=answer)
    assert find_right_answers(notebook, **TIMEOUT) == {"ratio"}


def test_a_notebook_that_exceeds_its_total_time_is_flagged():
    notebook = create_notebook(after=["import time"] + ["time.sleep(1)"] * 99, **RIGHT_ANSWERS)
    assert "stopped after 2 s" in grade_cells(notebook, notebook_timeout_seconds=2).flags[0]


def test_cells_may_be_duplicated_reordered_and_stripped():
    cells = create_notebook(**RIGHT_ANSWERS)["cells"] * 2 + create_notebook()["cells"]
    stripped = [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells]
    for ordered in (stripped, stripped[::-1]):
        assert find_right_answers({"cells": ordered}) == set(RIGHT_ANSWERS)


def test_a_byte_order_mark_and_windows_line_ends_change_nothing():
    notebook = create_notebook(**RIGHT_ANSWERS)
    expected = read_notebook(json.dumps(notebook).encode())
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n")
    text = json.dumps(notebook, indent=1).replace("\n", "\r\n")
    assert read_notebook(text.encode("utf-8-sig")) == expected


@pytest.mark.parametrize("position", ["before", "after"])
@pytest.mark.parametrize("direction", [1, -1])
def test_helpers_and_constants_may_be_in_any_other_cells(position, direction):
    helpers = [
        "from math import *\nfrom statistics import median as mid",
        "POWER = 2\ndef squares(x):\n    return [(v - sum(x) / len(x)) ** POWER for v in x]",
        "count = 8",
        "parts = []\nfor i in range(count):\n    parts.append(1 / 7)",
    ]
    answers = {
        "spread": "%%time\ndef spread(v):\n    print(v)\n    return fsum(squares(v)) / 5",
        "middle": "middle = lambda x: [mid(x)]",
        "ratio": "ratio = 0\nfor part in parts[: 8 // len(parts) * 8]:\n    ratio += part",
    }
    notebook = create_notebook(**{position: helpers[::direction]}, **answers)
    assert find_right_answers(notebook) == set(answers)


def test_each_answer_keeps_the_helper_and_the_values_that_it_was_written_with():
    answers = {
        "spread": "def spread(x):\n    return helper(x)\ndef helper(x):\n    return x.var()",
        "middle": "def helper(x):\n    return np.median(x)\ndef middle(x):\n    return helper(x)",
        "ratio": "top = 8\nratio = top / 7",
    }
    assert find_right_answers(create_notebook(after=["top = 0"], **answers)) == set(answers)


def test_the_best_function_counts_but_only_the_last_guess():
    retries = ["def spread(x):\n    return 0", "for c in 'abc':\n    homework.check('pick', c)"]
    notebook = create_notebook(after=retries, **RIGHT_ANSWERS)
    assert find_right_answers(notebook) == set(RIGHT_ANSWERS) - {"pick"}


def test_retrying_a_failed_cell_does_not_replace_a_complete_answer():
    notebook = create_notebook(before=["ratio = later"], ratio="ratio = 1", after=["later = 8 / 7"])
    assert find_right_answers(notebook) == set()


def test_a_student_can_use_a_data_frame_and_an_import_of_the_real_lesson():
    answer = "ratio = len(cars) / 343 * KFold(n_splits=2).get_n_splits() / 2"
    assert find_right_answers(create_notebook(after=[answer])) == {"ratio"}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while True: pass", "ran over 2 s"),
        ("import os; os._exit(3)", "crashed"),
        ("exit()", "SystemExit"),
        ("return input()", "EOFError"),
        ("return deleted(x)", "'deleted' is not defined (line 2: return deleted(x))"),
        ("return 'x' * 10**7", "returned too much"),
        ("return np.ones(10**6)", "an array of shape (1000000,)"),
        ("return 10**400", "but got"),
        ("return float('nan')", "but got   nan"),
        ("return (", "SyntaxError"),
    ],
)
def test_one_bad_answer_costs_only_that_exercise(body, message):
    answer = f'def middle(x):\n    {body}\nhomework.check("middle", middle)'
    verdicts = grade_cells(
        create_notebook(**RIGHT_ANSWERS | {"middle": answer}), **TIMEOUT
    ).verdicts
    assert verdicts["middle"].status == Status.WRONG and message in verdicts["middle"].message
    assert [verdicts[name].status for name in ("pick", "ratio", "spread")] == [Status.RIGHT] * 3


@pytest.mark.parametrize("prefix", ["#", "%who"], ids=["python", "ipython"])
def test_an_error_names_its_first_cause_and_line(prefix):
    cells = [f"{prefix}\ntable = open('rain.csv')", "total = len(table)"]
    message = get_message("ratio", before=cells, ratio="ratio = total / 7")
    assert (
        message.startswith("FileNotFoundError") and "(line 2: table = open('rain.csv'))" in message
    )


def test_feedback_describes_the_function_as_written_not_as_later_cells_left_it():
    answer = "def spread(x):\n    return sum((x - x.mean()) ** 2) / 4"
    assert "divides by N - 1" in get_message("spread", spread=answer, after=["sum = 0"])


def test_an_answer_can_import_only_what_students_have():
    assert "No module named 'mpmath'" in get_message("ratio", ratio="import mpmath\nratio = 8 / 7")


def test_unseeded_random_code_gives_the_same_value_on_every_run():
    answer = """import os, random, secrets, time, uuid
clock_seeded = np.random.default_rng(int(time.time() * 1e6)).random()
ratio = [np.random.rand(), np.random.default_rng().random(), np.random.RandomState().rand()]
ratio += [random.random(), random.Random().random(), secrets.randbits(30), os.urandom(4).hex()]
ratio += [str(uuid.uuid4()), hash("text"), clock_seeded, random.seed() or random.random()]"""
    first, second = (get_message("ratio", ratio=answer) for _ in range(2))
    assert first == second and first.endswith("] is not right.")


def test_remembering_the_public_cases_earns_nothing():
    (public,) = [k for k in load_assignment("05", PRIVATE).create_keys() if k.name == "spread"]
    table = {case["x"][0]: value for case, value in zip(public.cases, public.expected, strict=True)}
    answer = f"def spread(x):\n    return {table}.get(x[0], 0)"
    assert find_right_answers(create_notebook(spread=answer)) == set()


def test_a_saved_check_that_disagrees_and_an_answer_in_markdown_are_flagged():
    notebook = create_notebook(**RIGHT_ANSWERS)
    for name in ("ratio", "middle"):
        cell = find_answer_cell(notebook, name)
        cell["source"] += f'\nhomework.check("{name}", {name})'
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": ["✓ Right.\n"]}]
    assert grade_cells(notebook).flags == []
    find_answer_cell(notebook, "ratio")["source"] = 'homework.check("ratio", deleted)'
    find_answer_cell(notebook, "spread")["cell_type"] = "markdown"
    markdown_flag, saved_flag = grade_cells(notebook).flags
    assert "spread is in a Markdown" in markdown_flag and 'ratio says "Right"' in saved_flag


def test_a_written_answer_is_found_without_its_heading_or_without_its_id():
    def find_essay(notebook):
        return find_written_answer(read_notebook(json.dumps(notebook).encode()), "essay")

    assert find_essay(create_notebook()) == ""
    assert find_essay(create_notebook(essay="It is optimistic.")) == "It is optimistic."
    notebook = create_notebook(essay="**Your answer to `essay`**\n\nFirst.")
    index = notebook["cells"].index(find_answer_cell(notebook, "essay"))
    notebook["cells"].insert(index + 1, {"cell_type": "markdown", "source": "Second.", "id": "f00"})
    assert find_essay(notebook) == "First.\n\nSecond."
    for cell in notebook["cells"]:
        del cell["id"]
    assert find_essay(notebook) == "First.\n\nSecond."


def test_an_untouched_notebook_without_ids_is_blank_and_unflagged():
    notebook = create_notebook()
    for cell in notebook["cells"]:
        del cell["id"]
    graded = grade_cells(notebook)
    assert {v.status for v in graded.verdicts.values()} == {Status.BLANK} and not graded.flags


def test_a_notebook_past_the_limits_is_refused():
    with pytest.raises(ValueError, match="20,000 lines"):
        grade_cells(create_notebook(after=["x = 1\n" * 20_001]))
    with pytest.raises(ValueError, match="larger than 50 MB"):
        read_notebook(b" " * 50_000_001)


def test_an_answer_may_use_a_lazy_import():
    answer = "lazy from statistics import pvariance\ndef spread(x):\n    return pvariance(list(x))"
    assert find_right_answers(create_notebook(spread=answer)) == {"spread"}


def test_an_ordinary_answer_imports_no_slow_library():
    answer = """def spread(x):
    loaded = __builtins__["__imp" + "ort__"]("sys").__dict__["modu" + "les"]
    return sorted({"IPython", "pandas", "matplotlib", "scipy"} & set(loaded)) or x.var()"""
    assert get_message("spread", spread=answer) == "Right."
