"""Prints JSON, and lists of entries."""

import json
import re
from collections.abc import Sequence

from chesterton.analysis.analysis import Analysis
from chesterton.app.report import JSON_VERSION, entry_json, line_of
from chesterton.cli.terminal import harmless, paint
from chesterton.model.entry import Entry


def print_json(value: object) -> None:
    # CI runners obey `##[` anywhere in a line of their log. Escaped, it is the same JSON.
    print(re.sub(r"(?i)##(?=(?:vso|teamcity)?\[)", r"#\\u0023", json.dumps(value, ensure_ascii=False, indent=2)))


def print_entries(analysis: Analysis, entries: Sequence[Entry], format: str) -> None:
    if format == "json":
        print_json({"version": JSON_VERSION, "entries": [entry_json(analysis, entry) for entry in entries]})
        return
    width = min(16, max((len(entry.id) for entry in entries), default=0))
    for entry in entries:
        print(f"{headline(entry, width)}  {paint(where(analysis, entry), 'dim')}")


def headline(entry: Entry, width: int = 0) -> str:
    status = "" if entry.status == "active" else paint(f"[{entry.status}] ", "warning")
    return f"{paint(harmless(entry.id).ljust(width), 'bold')}  {status}{harmless(entry.title)}"


def where(analysis: Analysis, entry: Entry) -> str:
    return harmless(f"{entry.path}:{line_of(analysis, entry)}")
