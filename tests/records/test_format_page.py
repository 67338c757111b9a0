"""The examples and tables of docs/log-format.md are true."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from chesterton.records.discovery import find_logs
from chesterton.records.labels import RULE_KEYS, key_of, spellings
from tests.support.logs import entry_with, read

PAGE = (Path(__file__).parents[2] / "docs" / "log-format.md").read_text(encoding="utf-8")
# An example's info string is `markdown PATH: ID ID`.
EXAMPLES = [token for token in MarkdownIt().parse(PAGE) if token.type == "fence"]


def rows_under(heading):
    """The code spans of each cell of each row of the first table in a section."""
    table = re.search(rf"(?s)\n## {heading}\n.*?\n\|---[^\n]*\n(.*?)\n\n", PAGE)[1]
    return [[re.findall("`([^`]+)`", cell) for cell in row.strip("|").split("|")] for row in table.split("\n")]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.info)
def test_an_example_reads_as_the_entries_that_it_names(example):
    _, path, *ids = example.info.split()
    log = read(example.content, path.rstrip(":"))
    assert [entry.id for entry in log.entries] == ids
    assert not log.problems
    assert all(entry.reason or entry.rules for entry in log.entries)
    fields = [field for entry in log.entries for field in entry.fields]
    assert all(field.key for field in fields)
    assert {rule.kind for entry in log.entries for rule in entry.rules} == {field.key for field in fields} & RULE_KEYS


def test_the_labels_are_those_that_completion_offers():
    listed = {(row[0][0], row[1][0]) for row in rows_under("Fields") + rows_under("Rules")}
    offered = {key for kind in ("decision", "failure") for key, _ in spellings(kind, "en")}
    assert {key_of(english) for english, _ in listed} == offered
    assert all(key_of(english) == key_of(chinese) for english, chinese in listed)


def test_the_status_words():
    for (status,), words in rows_under("Status"):
        assert {entry_with(f"- Status: {word}").status for word in words} == {status}


def test_the_file_names():
    for kind, (_, names) in zip(("decision", "failure", "decision"), rows_under("Where logs are found"), strict=True):
        assert find_logs(names) == dict.fromkeys(names, kind)
