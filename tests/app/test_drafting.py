"""A selection is the text between « and »."""

import pytest

from chesterton.analysis.analysis import Analysis
from chesterton.app.check import check
from chesterton.app.drafting import draft_from_selection, make_draft
from chesterton.app.recording import record
from chesterton.model.errors import UserError
from chesterton.model.text import Span
from chesterton.project.project import Project


def protect(repo, path, marked, *, kind="decision", base=None):
    """Records the selection, and gives what was drafted and what is found afterwards."""
    text = marked.replace("«", "").replace("»", "")
    repo.commit({path: base or text}).write({path: text})
    span = Span(len(marked.partition("«")[0].encode()), len(marked.replace("«", "").partition("»")[0].encode()))
    with Project(repo.root) as project:
        draft = draft_from_selection(Analysis(project.snapshot()), path, span, kind, protect=True, source="test")
        record(project, draft)
        return draft, [finding.code for finding in check(project).findings]


@pytest.mark.parametrize(
    ("path", "marked", "symbols", "code"),
    [
        ("a.py", "«def f():\n    return 1\n\n»def g(): pass\n", ["f"], ""),
        ("a.py", "@cache\n«def f():\n    return 1»\n", ["f"], ""),
        ("a.py", "def «f»():\n    return 1\n", ["f"], ""),
        ("a.py", "def f():\n    ret«»urn 1\n", ["f"], ""),
        ("a.py", "«# Both.\nA = 1\nclass B:\n    def f(self): pass\n»", ["A", "B"], ""),
        ("a.ts", "export «const f = () => {\n  go();\n}»;\n", ["f"], ""),
        ("a.py", "def f(a):\n    «if a:\n        go(a)»\n    return a\n", ["f"], "if a:\n    go(a)"),
        ("a.py", "def f(a):\n    x = g«o(a, 2»)\n    return x\n", ["f"], "x = go(a, 2)"),
        ("a.py", "«start()\ndef f(): pass»\n", [""], "start()\ndef f(): pass"),
        ("a.py", 'def f():\n    «say("```")»\n', ["f"], 'say("```")'),
        ("a.py", "«»import os\n", [""], ""),
        ("a b.conf", "a = 1\n«b = 2»\n", [""], "b = 2"),
    ],
)
def test_whole_symbols_are_protected_by_name_and_less_by_quoting(repo, path, marked, symbols, code):
    draft, findings = protect(repo, path, marked)
    files = tuple(f"{path}::{symbol}".removesuffix("::") for symbol in symbols)
    assert (draft.files, draft.code, draft.protect, findings) == (files, code, () if code else files, [])


def test_protecting_code_that_was_just_edited_raises_nothing(repo):
    assert protect(repo, "a.py", "«def f():\n    return 2»\n", base="def f():\n    return 1\n")[1] == []


def test_a_failure_quotes_the_code(repo):
    draft, findings = protect(repo, "a.py", "def f(order):\n    «retry(post, order)»\n", kind="failure")
    assert (draft.code, draft.protect, findings) == ("retry(post, order)", (), ["failure-repeated"])


def test_the_title_is_in_the_logs_language(repo):
    repo.write({"DECISION_LOG.md": "## DEC-0001：配置保持不变\n- 状态: 已生效\n"})
    assert protect(repo, "a.py", "«A = 1»\n")[0].title == "保持 A 不变"


def test_an_agents_successor_is_proposed():
    fields = [("取代", "DEC-0001"), ("Status", "active")]
    draft = make_draft("decision", "Next", source="agent", fields=fields, by_agent=True)
    assert (draft.status, draft.fields) == ("proposed", (("取代", "DEC-0001"),))


def test_an_agent_cannot_sign_as_someone_else():
    with pytest.raises(UserError, match="Source"):
        make_draft("decision", "Next", source="agent", fields=[("来源", "the owner")], by_agent=True)
