"""Runs the marked-up cases, and the examples of the findings reference."""

from pathlib import Path

import pytest

from chesterton.analysis.analysis import Analysis
from chesterton.app.check import check
from chesterton.app.fixes import fixes_for
from chesterton.app.report import finding_json
from chesterton.checks.pipeline import Checker
from chesterton.model.codes import CODES
from chesterton.project.project import Project
from chesterton.records.edits import apply_edits
from tests.support.cases import mismatches, parse_case, read_cases
from tests.support.tools import REPOSITORY

REFERENCE = REPOSITORY / "docs/findings.md"
CASES = [case for page in (*sorted(Path(__file__).parent.glob("cases/*.md")), REFERENCE) for case in read_cases(page)]


def as_json(analysis, findings):
    return [finding_json(analysis, finding) for finding in findings]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(repo, case):
    repo.commit(case.base)
    with Project(repo.root) as project:
        unsaved = typed_into_buffers(project, case)
    repo.write(case.change)
    if case.options & {"committed", "branch"}:
        repo.commit()
    options = {"base": "HEAD~1" if "branch" in case.options else None, "new": "new" in case.options}
    with Project(repo.root) as project:
        analysis, findings, _ = check(project, **options)
        found = as_json(analysis, findings)
        assert mismatches(case, found) == []
        if not case.options:
            assert_remedies_work(project, analysis, findings)
    with Project(repo.root) as project:
        assert as_json(*check(project, **options)[:2]) == found, "the cache gave another result"
    assert unsaved in (None, found), "unsaved buffers gave another result"


def typed_into_buffers(project, case):
    """The change made one file at a time, as an editor would check it."""
    if case.options or ".gitignore" in case.change:
        return None
    checker, analysis, texts = Checker(), Analysis(project.snapshot()), {}
    findings = checker.run(analysis)
    for path, text in case.change.items():
        texts[path] = text if text is None else text.encode()
        analysis = Analysis(analysis.snapshot.with_texts(texts), analysis)
        findings = checker.run(analysis)
    return as_json(analysis, findings)


def assert_remedies_work(project, analysis, findings):
    now = analysis.snapshot.now
    for finding in findings:
        for fix in fixes_for(project, analysis, finding):
            if fix.kind in ("restore", "relink", "renumber", "remove-waiver", "make-rule"):
                paths = {edit.path for edit in fix.edits}
                texts = {p: apply_edits(now.raw(p) or b"", [e for e in fix.edits if e.path == p]) for p in paths}
                after = Checker().run(Analysis(analysis.snapshot.with_texts(texts)))
                left, was = (sum(one.code == finding.code for one in found) for found in (after, findings))
                assert left < was, f"{fix.title} left {finding.code}: {texts}"
                assert len(after) <= len(findings) or fix.kind == "make-rule", f"{fix.title} added findings: {texts}"


def test_the_reference_has_an_example_of_every_code():
    assert {wanted.code for case in read_cases(REFERENCE) for wanted in case.expected} == set(CODES)


def test_an_unmarked_or_missing_finding_is_a_mismatch():
    case = parse_case("", "=== a.py\n+import yaml  <~ forbidden-import\n")
    stray = {"code": "forbidden-import", "path": "a.py", "line": 2, "severity": "error", "message": "m"}
    assert mismatches(case, [stray]) == [
        "missing forbidden-import at a.py:1",
        "unexpected forbidden-import at a.py:2: m",
    ]
