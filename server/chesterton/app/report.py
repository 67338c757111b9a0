"""Findings and entries in the shapes that programs read."""

from typing import Any, NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.model.entry import Entry
from chesterton.model.finding import Finding
from chesterton.model.text import Span

JSON_VERSION = 1


class Position(NamedTuple):
    """Counted from 1, in code points."""

    line: int
    column: int


def positions(analysis: Analysis, path: str, span: Span) -> tuple[Position, Position]:
    lines = analysis.snapshot.now.lines(path)
    start, end = (Position(line + 1, column + 1) for line, column in map(lines.position, span))
    return start, end


def line_of(analysis: Analysis, entry: Entry) -> int:
    return positions(analysis, entry.path, entry.heading)[0].line


def finding_json(analysis: Analysis, finding: Finding, *, for_agent: bool = False) -> dict[str, Any]:
    start, end = positions(analysis, finding.path, finding.span)
    return {
        "code": finding.code,
        "severity": finding.severity,
        "entry": finding.entry.id if finding.entry else None,
        "entry_path": finding.entry.path if finding.entry else None,
        "path": finding.path,
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "message": finding.message(for_agent=for_agent),
        "fingerprint": finding.fingerprint,
    }


def entry_json(analysis: Analysis, entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "kind": entry.kind,
        "title": entry.title,
        "status": entry.status,
        "path": entry.path,
        "line": line_of(analysis, entry),
        "text": entry.text,
    }
