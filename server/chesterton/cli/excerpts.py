"""Findings for people: what happened, the code, the recorded reason and the next step."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unicodedata import combining, east_asian_width

from chesterton.analysis.analysis import Analysis
from chesterton.app.check import Report
from chesterton.app.report import Position, line_of, positions
from chesterton.cli.terminal import counted, harmless, paint
from chesterton.model.codes import DELETIONS
from chesterton.model.finding import Finding
from chesterton.model.text import START, is_binary

_WIDEST = 110
_LOST_LINES_SHOWN = 4


def print_findings(root: Path, report: Report, *, discreet: bool) -> None:
    for finding in report.findings:
        print("\n".join(_describe(root, report.analysis, finding, discreet=discreet)), end="\n\n")
    counts = Counter(finding.severity for finding in report.findings)
    nouns = {"error": "error", "warning": "warning", "info": "note"}
    found = ", ".join(counted(count, nouns[severity]) for severity, count in sorted(counts.items()))
    entries = counted(len(report.analysis.rulebook.entries), "active entry", "active entries")
    print(f"{paint(found or 'No findings', 'bold')} ({entries}).")


def _describe(root: Path, analysis: Analysis, finding: Finding, *, discreet: bool) -> Iterator[str]:
    entry, start = finding.entry, positions(analysis, finding.path, finding.span)[0]
    withheld = discreet and entry is not None and entry.private
    margin = " " * len(str(start.line))
    what = finding.message(for_agent=True) if withheld else finding.what
    yield f"{paint(f'{finding.severity}[{finding.code}]', finding.severity)}: {paint(harmless(what), 'bold')}"
    yield f"{margin}{paint('-->', 'dim')} {_clickable(root, finding.path)}:{start.line}:{start.column}"
    if not (withheld and analysis.catalog.is_record_file(finding.path)):
        yield from _excerpt(analysis, finding, margin)
    notes = {"why": "" if withheld else harmless(finding.reason)}
    if entry and entry.path != finding.path:
        notes["see"] = f"{harmless(entry.id)} at {_clickable(root, entry.path)}:{line_of(analysis, entry)}"
    notes["next"] = harmless(finding.advice)
    yield from (f"{margin} {paint(f'= {label}:', 'dim')} {text}" for label, text in notes.items() if text)


def _clickable(root: Path, path: str) -> str:
    return harmless(os.path.relpath(root / path))


def _excerpt(analysis: Analysis, finding: Finding, margin: str) -> Iterator[str]:
    bar, lines = paint("|", "dim"), analysis.snapshot.now.lines(finding.path)
    if finding.code in DELETIONS and finding.remedy and finding.remedy[0].path == finding.path:
        lost = finding.remedy[0].text.strip("\n").split("\n")
        yield f"{margin} {bar}"
        for line in lost[:_LOST_LINES_SHOWN]:
            yield paint(f"{margin[1:]}- | {_visible(line)[:_WIDEST]}", finding.severity)
        if len(lost) > _LOST_LINES_SHOWN:
            yield paint(
                f"{margin[1:]}- | … and {counted(len(lost) - _LOST_LINES_SHOWN, 'more line')}", finding.severity
            )
    elif finding.span != START and not is_binary(lines.text):
        start, end = positions(analysis, finding.path, finding.span)
        before, marked, after = _parts(lines.line(start.line - 1).of(lines.text), start, end)
        yield f"{margin} {bar}"
        yield f"{paint(str(start.line), 'dim')} {bar} {before}{marked}{after}"
        yield f"{margin} {bar} {' ' * _width(before)}{paint('^' * max(1, _width(marked)), finding.severity)}"


def _parts(line: str, start: Position, end: Position) -> tuple[str, str, str]:
    """A minified line is cut down to the part around the finding."""
    first, last = start.column - 1, end.column - 1 if end.line == start.line else len(line)
    left = first - _WIDEST // 3 if last > _WIDEST and first > _WIDEST // 2 else 0
    right = left + _WIDEST
    before = ("…" if left else "") + line[left:first]
    after = line[last:right] + ("…" if len(line) > right else "")
    return _visible(before), _visible(line[first : min(last, right)]), _visible(after)


def _visible(text: str) -> str:
    return harmless(text.replace("\t", "    ").replace("\f", " "))


def _width(text: str) -> int:
    return sum(0 if combining(c) or c == "\u200b" else 2 if east_asian_width(c) in "WF" else 1 for c in text)
