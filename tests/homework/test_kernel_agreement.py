"""The grader must compute what a real ipykernel computes."""

import json
import random
import shutil
from dataclasses import replace

import pytest
from jupyter_client.manager import start_new_kernel

from course_lib.checks.key import Status
from course_lib.checks.notebook import compute_cell_ids
from course_lib.checks.runner_process import RUNNER_COMMAND
from course_tools.assignment import load_assignment
from tests.homework import answer_styles as styles
from tests.homework.classroom import PRIVATE, create_code_cell, create_keys, grade_cells

DATA_FILES = {"data/rain.csv": b"rain\n1\n1.2857142857\n"}
STYLES = [
    pytest.param(name, is_right, cells, id=f"{name}-{'right' if is_right else 'wrong'}-{title}")
    for name, is_right, group in [
        ("ratio", True, styles.RIGHT_NUMBERS),
        ("ratio", False, styles.WRONG_NUMBERS),
        ("spread", True, styles.RIGHT_FUNCTIONS),
        ("spread", False, styles.WRONG_FUNCTIONS),
    ]
    for title, cells in group.items()
]


@pytest.fixture(scope="module")
def run_in_kernel(tmp_path_factory):
    """Return a function that runs cells in a reset kernel, and returns what they printed."""
    directory = tmp_path_factory.mktemp("kernel")
    check_data = load_assignment("05", PRIVATE).create_check_data(is_handout=False).to_json()
    for name, content in (DATA_FILES | {"checks/05-test.json": check_data.encode()}).items():
        (directory / name).parent.mkdir()
        (directory / name).write_bytes(content)
    manager, client = start_new_kernel(cwd=directory)

    def run(notebook):
        messages = []
        reset = "get_ipython().reset()\nhomework = __import__('course_lib').Homework('05-test')"
        client.execute_interactive(reset, silent=True, timeout=60)
        for cell in notebook["cells"]:
            options = {"stop_on_error": False, "allow_stdin": False, "timeout": 60}
            client.execute_interactive(cell["source"], output_hook=messages.append, **options)
        return "".join(message["content"].get("text", "") for message in messages)

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def command(request):
    return request.getfixturevalue("sandbox") if shutil.which("bwrap") else RUNNER_COMMAND


def create_cells(sources, are_unchanged):
    cells = map(create_code_cell, sources)
    cell_ids = compute_cell_ids(sources)
    triples = zip(cells, cell_ids, are_unchanged, strict=True)
    return {"cells": [cell | {"id": id_ if unchanged else ""} for cell, id_, unchanged in triples]}


@pytest.mark.parametrize(("name", "is_right", "cells"), STYLES)
def test_answer_style_gets_the_kernels_verdict(run_in_kernel, command, name, is_right, cells):
    sources = [*cells] if styles.LESSON in cells else [styles.LESSON, *cells]
    index = sources.index(styles.LESSON)
    sources[index : index + 1] = styles.LESSON_CELLS
    is_unchanged = [index <= i < index + len(styles.LESSON_CELLS) for i in range(len(sources))]
    notebook = create_cells(sources, is_unchanged)
    checked = {"cells": notebook["cells"].copy()}
    if "homework.check" not in "".join(sources):
        checked["cells"].append(create_code_cell(f'homework.check("{name}", {name})'))
    verdicts = [
        line[0] == "✓" for line in run_in_kernel(checked).splitlines() if line[:1] in tuple("✓✗○")
    ]
    assert any(verdicts if name == "spread" else verdicts[-1:]) == is_right
    verdict = grade_cells(notebook, command=command, data_files=DATA_FILES).verdicts[name]
    assert (verdict.status == Status.RIGHT) == is_right, verdict.message


def generate_statement(rng):
    a, b = rng.sample("abcdef", 2)
    n = rng.randint(2, 9)
    return rng.choice([
        f"{a} = {b}",
        f"{a} = {b}[::-1]",
        f"{a} = {b}.copy()",
        f"{a} = {a} + {b}",
        f"{a} += {n}",
        f"{a}[{n % 3}] -= {b}[0]",
        f"np.add({a}, {n}, out={b})",
        f"{a}.sort()",
        f"modify({a})",
        f"for _ in range({n}):\n    advance()",
        f"def modify(v):\n    v *= -1\n    v[0] += {n}",
        f"def advance():\n    {a}[1] += {n}",
        f"def advance():\n    global {a}\n    {a} = {b} - {n}",
        f"box['item'] = {a}",
        f"box['item'][2] += {n}",
        f"{a} = {b} + np.random.randint(9)",
        f"def spread(x):\n    {a}[0] += 1\n    return np.random.rand()",
        f"assert {a}[0] % 2",
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(30))
def test_generated_program_gets_the_kernels_value(run_in_kernel, command, seed):
    rng = random.Random(seed)
    sources = [
        "import numpy as np\nnp.random.seed(1)",
        *(f"{name} = np.array({rng.sample(range(50), 3)})" for name in "abcdef"),
        "box = {'item': np.zeros(3)}",
        "def modify(v):\n    v += 1\ndef advance():\n    pass",
    ]
    is_unchanged = [True] * len(sources)
    for _ in range(rng.randint(3, 20)):
        sources.append("\n".join(generate_statement(rng) for _ in range(rng.randint(1, 3))))
        is_unchanged.append("spread" not in sources[-1] and rng.random() < 0.6)
    sources += [f"ratio = {rng.choice('abcdef')}", generate_statement(rng), "print(ratio.tolist())"]
    notebook = create_cells(sources, [*is_unchanged, False, False, False])
    expected = json.loads(run_in_kernel(notebook))
    keys = [
        replace(key, expected=[expected], tolerance=0) if key.name == "ratio" else key
        for key in create_keys()
    ]
    verdict = grade_cells(notebook, keys, command=command).verdicts["ratio"]
    assert verdict.status == Status.RIGHT, (expected, verdict.message)
