import os
import re

import pytest

# Small matrices gain nothing from threads, and the test workers already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption(
        "--lesson", help="Test only this lesson's notebook, claims, exercises and explorers."
    )


def pytest_collection_modifyitems(config, items):
    if option := config.getoption("--lesson"):
        from course_tools.paths import find_lesson
        from tests.support import list_shown_explorers

        lesson = find_lesson(option).name[:2]
        explorers = [re.escape(f"[{name}]") for name in list_shown_explorers(lesson)]
        patterns = [rf"notebooks/{lesson}_", f"test_{lesson}_claims", rf"\[{lesson}(_\w+)?\]"]
        is_selected = re.compile("|".join([*patterns, *explorers])).search
        items[:] = [
            item for item in items if is_selected(item.nodeid) and "test_site" not in item.nodeid
        ]


def skip_or_fail(reason):
    (pytest.fail if os.environ.get("WORKBOOK_NO_SKIPS") else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def private_configuration(tmp_path_factory):
    """`workbook handout` archives the shipped set's editions in the user's configuration."""
    directory = tmp_path_factory.mktemp("configuration")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("click.get_app_dir", lambda _: str(directory))
        patch.setenv("XDG_CONFIG_HOME", str(directory))
        yield


@pytest.fixture(scope="module")
def browser():
    from tests.browser import MISSING_CHROMIUM_MESSAGE, find_chromium, launch_chromium

    if not find_chromium():
        skip_or_fail(MISSING_CHROMIUM_MESSAGE)
    with launch_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def sandbox():
    from course_tools.errors import WorkbookError
    from course_tools.grading.sandbox import create_sandbox_command

    try:
        return create_sandbox_command([])
    except WorkbookError as error:
        skip_or_fail(error.message)
