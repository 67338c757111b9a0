"""The list of critical decisions in the boot folder."""

import re
from collections.abc import Callable, Iterable

from chesterton.memory.recency import newest_first
from chesterton.model.entry import Entry
from chesterton.model.text import shorten
from chesterton.records.archives import is_archive

LATEST_LISTED = 10


def critical_lines(entries: Iterable[Entry]) -> str:
    """The list goes into a tracked file, so no private record is in it."""
    shown = newest_first(e for e in entries if e.status == "active" and not e.private and not is_archive(e.path))
    latest = [entry for entry in shown if entry.kind == "decision"][:LATEST_LISTED]
    pinned = [entry for entry in shown if entry.pinned]
    lines = [_line(entry, " 📌") for entry in reversed(pinned)]
    return "".join(lines + [_line(entry, "") for entry in reversed(latest) if not entry.pinned])


def _line(entry: Entry, mark: str) -> str:
    return f"- `{entry.id}`{mark} {shorten(entry.title, 160)}\n"


def is_outdated(line: str, find: Callable[[str], Entry | None]) -> bool:
    """Whether a line outside the marked block is one of ours that lost its marker, or is about a record that
    no longer belongs in the list."""
    listed = re.match(r"- `([^`]+)` ", line)
    if listed and (find(listed[1]) or re.fullmatch(r"[A-Z]+-\d{3,}", listed[1])):
        return True
    cited = (find(id) for id in re.findall(r"[A-Za-z]+-?\d[A-Za-z\d-]*", line))
    subject = next(filter(None, cited), None)
    return subject is not None and (subject.private or subject.status != "active")
