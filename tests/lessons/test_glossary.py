"""The glossary's entries are sorted and unique, and link to sections that exist."""

import re
import unicodedata
from urllib.parse import unquote

import nbformat
import pytest

from course_tools.paths import GLOSSARY_NAME, NOTEBOOK_DIRECTORY, list_lessons
from tests.lessons.test_structure import TERMS

ENTRY = re.compile(r"\*\*(.+?)\*\*: .+")
LINK = re.compile(r"\[([^\[\]]+)\]\(([^)#]+)#([^)]+)\)")


def read_markdown(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def compute_sort_key(term):
    """Return the words of term, in lower case and without accents or punctuation."""
    decomposed = unicodedata.normalize("NFD", term.lower())
    unaccented = "".join(c for c in decomposed if not unicodedata.combining(c))
    return tuple(re.findall(r"[a-z0-9]+", unaccented))


@pytest.fixture(scope="module")
def entries():
    """The (letter heading, term, paragraph) of each entry, in the glossary's order."""
    _, *sections = read_markdown(NOTEBOOK_DIRECTORY / GLOSSARY_NAME).split("\n\n## ")
    parsed_entries = []
    for section in sections:
        letter, *paragraphs = section.split("\n\n")
        for paragraph in paragraphs:
            match = ENTRY.fullmatch(paragraph)
            assert match, f"expected '**term**: definition' on one line, got {paragraph!r}"
            parsed_entries.append((letter, match[1], paragraph))
    assert parsed_entries
    return parsed_entries


def test_each_entry_links_to_headings_that_exist(entries):
    # JupyterLab derives a heading's id by replacing its spaces with hyphens.
    targets = {
        (heading.split()[0], path.name, heading.replace(" ", "-"))
        for path in list_lessons()
        for heading in re.findall(r"(?m)^## (.+)", read_markdown(path))
    }
    for _, term, paragraph in entries:
        links = {
            (text, name, unquote(fragment)) for text, name, fragment in LINK.findall(paragraph)
        }
        assert links, f"{term!r} has no link"
        assert links - targets == set(), term


def test_entries_are_unique_sorted_and_under_their_initial_letter(entries):
    keys = [compute_sort_key(term) for _, term, _ in entries]
    assert keys == sorted(set(keys))
    assert [term for letter, term, _ in entries if term[0].upper() != letter] == []


@pytest.mark.parametrize("lesson", TERMS)
def test_each_standard_term_has_an_entry_that_links_to_its_lesson(entries, lesson):
    terms = "\n".join(term for _, term, paragraph in entries if f"]({lesson}_" in paragraph)
    missing_terms = [
        term
        for term in TERMS[lesson].split(", ")
        if not re.search(rf"\b{re.escape(term)}\b", terms)
    ]
    assert missing_terms == []
