"""Applies a file's waivers, and reports those that cannot stand: `bad-waiver`."""

from collections.abc import Sequence

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.comments import Waiver
from chesterton.model.codes import CODES
from chesterton.model.entry import Entry
from chesterton.model.finding import Finding
from chesterton.model.text import START


def apply_waivers(analysis: Analysis, path: str, waivers: Sequence[Waiver], findings: list[Finding]) -> list[Finding]:
    """`findings` are all of that file."""
    waived: set[int] = set()
    bad = []
    unchecked = any(finding.code == "not-checked" for finding in findings)
    for waiver in waivers:
        own = [
            (i, f)
            for i, f in enumerate(findings)
            if waiver.id and f.entry and CODES[f.code].waivable and analysis.catalog.means(waiver.id, f.entry, path)
        ]
        hidden = [(i, f) for i, f in own if f.span != START and _covers(waiver, f.span.start)]
        # A finding about the whole file has no statement, so a waiver anywhere in it that does nothing else will do.
        hidden = hidden or [(i, f) for i, f in own if f.span == START]
        entry = hidden[0][1].entry if hidden else analysis.catalog.find(waiver.id, near=path) if waiver.id else None
        if problem := _problem(waiver, entry, hides=bool(hidden) or unchecked):
            bad.append(Finding("bad-waiver", path, waiver.comment, problem, entry, waiver.id))
        else:
            waived.update(index for index, _ in hidden)
    return [finding for index, finding in enumerate(findings) if index not in waived] + bad


def _covers(waiver: Waiver, offset: int) -> bool:
    if waiver.statement and waiver.statement.start <= offset < waiver.statement.end:
        return True
    # Text rules match comments too, and a reason may well repeat the forbidden word.
    return waiver.comment.start <= offset < waiver.comment.end


def _problem(waiver: Waiver, entry: Entry | None, *, hides: bool) -> str:
    if not waiver.id:
        return "This waiver names no entry. Write `chesterton: allow DEC-0001 <reason>`"
    if entry is None:
        return f"This waiver names {waiver.id}, but no log has such an entry"
    if not entry.waivable:
        return f"{entry.id} cannot be waived"
    if not waiver.reason:
        return f"This waiver of {entry.id} counts only once a reason follows the id"
    return "" if hides else f"This waiver of {entry.id} hides nothing, so it can go"
