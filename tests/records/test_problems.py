"""A log that cannot work as written says so, and one that can is left in peace."""

import pytest

from chesterton.model.limits import MAX_LOG_BYTES
from tests.support.logs import entry_with, read

LATER = "\n## DEC-0002: Two\n- Forbid import: `pickle`\n"


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("Forbid imprt: `marshal`", "Did you mean “Forbid import”"),
        ("**Portect:** a.py", "Did you mean “Protect”"),
        ("Forbid module: `marshal`", "is not a label"),
        ("禁止导如: `marshal`", "禁止导"),
        ("Flies: `src/`", "Did you mean “Files”"),
        ("Forbid import `marshal`", "needs a colon"),
        ("Forbid import:", "has no value"),
        ("Forbid import: `marshal", "backtick"),
        ("Forbid import: anything that parses YAML", "backticks"),
        ("Forbid import: `a, b`", "backticks of its own"),
        ("Protect: the retry loop", "backticks"),
        ("Change together: `a.py`", "two or more"),
        ("Protect code:\n  ```py\n  a = 1", "not closed"),
        ("Until: 01/02/2027", "2027-01-02 or 2027-02-01"),
        ("Until: 2027-02-30", "not a day"),
        ("Waivable: nope", "yes or no"),
        ("Private: secret", "yes or no"),
    ],
)
def test_a_slip_is_reported_and_other_rules_stand(field, words):
    text = f"## DEC-0001: One\n- Forbid import: `pickle`\n- {field}\n{LATER}"
    log = read(text)
    (problem,) = log.problems
    assert words in problem.message
    assert (problem.entry, problem.hides_entries, problem.span.start) == ("DEC-0001", False, text.index(f"- {field}\n"))
    assert [rule.value for entry in log.entries for rule in entry.rules] == ["pickle", "pickle"]


@pytest.mark.parametrize(
    "field",
    [
        "Project: `shop`",
        "Protection: we rely on the firewall",
        "Required: `python3`",
        "Requires: `python3`",
        "Require review: yes",
        "Expected: `200`",
        "Prohibited: pushing to main",
        "Until: we migrate",
        "Severity: High",
        "Protect `a.py` from edits.",
        "Context: A fence at the end:\n```\nnever closed",
    ],
)
def test_ordinary_prose_is_no_slip(field):
    assert not entry_with(f"- {field}").rules


@pytest.mark.parametrize(
    ("raw", "words", "line"),
    [
        (f"## DEC-0001: One\n```text\nexample\n{LATER}".encode(), "fence is not closed", "```text"),
        (f"## DEC-0001: One\n```text\na\n{LATER}```py\nb\n```\n".encode(), "fence is not closed", "```text"),
        (f"## DEC-0001: One\n<!-- note\n{LATER}".encode(), "comment is not closed", "<!-- note"),
        (f"<<<<<<< HEAD\n## DEC-0002: One\n======={LATER}>>>>>>> b\n".encode(), "conflict", "<<<<<<< HEAD"),
        ("# Log\n## DEC-0001: 保留\n".encode("gbk"), "not UTF-8", None),
        (LATER.encode("utf-16"), "not UTF-8", None),
        (LATER.encode("utf-16-le"), "not UTF-8", None),
        (b" " * (MAX_LOG_BYTES + 1), "larger than 8 MiB", None),
    ],
    ids=range(8),
)
def test_damage_that_hides_entries(raw, words, line):
    (problem,) = read(raw).problems
    assert words in problem.message
    assert problem.hides_entries
    assert line is None or problem.span.of(raw) == line


def test_a_rule_outside_every_entry_is_reported():
    (problem,) = read(f"# Decisions\n\n- Forbid import: `yaml`\n{LATER}").problems
    assert "in no entry" in problem.message


def test_a_slip_is_reported_in_a_log_without_bullets():
    (problem,) = read("## D-1: One\nContext: Old sites.\nForbid imprt: `yaml`\n").problems
    assert "Forbid import" in problem.message
