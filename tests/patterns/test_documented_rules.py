import re

from chesterton.syntax.patterns import search
from tests.support.languages import language_named
from tests.support.tools import REPOSITORY

PAGE = (REPOSITORY / "docs/rules.md").read_text("utf-8")


def test_the_table_of_patterns():
    rows = re.findall(r"^\| `([^`]+)` \| (`.*) \| (`.*) \|$", PAGE.partition("## Text")[0], re.MULTILINE)
    assert len(rows) == 3
    for pattern, matching, other in rows:
        for cell, expected in ((matching, True), (other, False)):
            for code in re.findall(r"`([^`]+)`", cell):
                assert bool(search(language_named("python"), code.encode(), [pattern]).matches) is expected, code


def test_the_fenced_rule(repo):
    log = re.search(r"````markdown\n(.*?)````", PAGE, re.DOTALL)[1]
    repo.commit({"DECISION_LOG.md": log, "a.py": "def f():\n    time.sleep(1)\nasync def g():\n    time.sleep(1)\n"})
    assert [(one["code"], one["line"]) for one in repo.json("check")["findings"]] == [("forbidden-code", 4)]
