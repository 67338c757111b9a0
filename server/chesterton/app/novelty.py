"""Tells the findings that a change brought from those that were there before it."""

from collections import Counter
from collections.abc import Callable, Sequence

from chesterton.analysis.analysis import Analysis
from chesterton.checks.pipeline import Checker
from chesterton.checks.settle import essence_of
from chesterton.checks.sites import align
from chesterton.model.finding import Finding
from chesterton.model.text import line_number


def added_findings(
    before: Analysis, after: Analysis, findings: Sequence[Finding], origin: Callable[[str], str | None]
) -> list[Finding]:
    """`origin` gives the earlier name of a file, so that renaming one makes none of its findings new."""
    if not findings:
        return []
    origins = {path: origin(path) or path for path in {finding.path for finding in findings}}
    known = Counter((old.path, *essence_of(old)) for old in Checker().run(before, only=set(origins.values())))
    surplus = Counter((origins[finding.path], *essence_of(finding)) for finding in findings)
    surplus.subtract(known)
    old_lines: dict[str, set[int]] = {}

    def stands_on_an_old_line(finding: Finding) -> bool:
        key = (origins[finding.path], *essence_of(finding))
        if not (known[key] and surplus[key] > 0):
            return False
        text = after.snapshot.now.text(finding.path) or b""
        if finding.path not in old_lines:
            old_text = before.snapshot.now.text(origins[finding.path]) or b""
            old_lines[finding.path] = set(align(old_text.split(b"\n"), text.split(b"\n")).values())
        return line_number(text, finding.span.start) - 1 in old_lines[finding.path]

    # Of several that are alike, the new ones are those on new lines.
    added = set()
    for finding in sorted(findings, key=lambda finding: (stands_on_an_old_line(finding), -finding.span.start)):
        key = (origins[finding.path], *essence_of(finding))
        if surplus[key] > 0:
            surplus[key] -= 1
            added.add(finding.fingerprint)
    return [finding for finding in findings if finding.fingerprint in added]
