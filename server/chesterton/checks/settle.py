"""From all that the checks found to what is reported: amendments, precedence, waivers, severity and order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import identity
from chesterton.analysis.comments import Waiver
from chesterton.analysis.memo import digest
from chesterton.checks.waivers import apply_waivers
from chesterton.model.codes import CODES
from chesterton.model.finding import Finding


def settle(analysis: Analysis, found: Iterable[Finding], waivers: Mapping[str, Sequence[Waiver]]) -> list[Finding]:
    amended = analysis.rulebook.amended
    unique = {_sameness(finding): finding for finding in reversed(list(found))}
    standing = (
        f for f in unique.values() if not (f.entry and CODES[f.code].amendable and identity(f.entry) in amended)
    )
    by_path: dict[str, list[Finding]] = {path: [] for path in waivers}
    for finding in _one_per_cause(list(standing)):
        by_path.setdefault(finding.path, []).append(finding)
    settled: list[Finding] = []
    for path in sorted(by_path):
        findings = apply_waivers(analysis, path, waivers[path], by_path[path]) if path in waivers else by_path[path]
        seen: Counter[str] = Counter()
        for finding in sorted(findings, key=lambda f: (f.span, CODES[f.code].rank, f.code, f.what)):
            essence = "\0".join((path, *essence_of(finding)))
            seen[essence] += 1
            info, entry = CODES[finding.code], finding.entry
            severity = (entry.severity if entry and info.in_code else None) or info.severity
            settled.append(
                finding._replace(severity=severity, fingerprint=digest(ascii((essence, seen[essence])).encode()))
            )
    return settled


def essence_of(finding: Finding) -> tuple[str, str, str]:
    """What makes it the same finding in another revision of its file."""
    return finding.code, finding.entry.key if finding.entry else "", finding.subject


def _sameness(finding: Finding) -> tuple[object, ...]:
    """An entry may reach one place by several of its items, and a file is unchecked once however many rules tried."""
    owner = identity(finding.entry) if finding.entry else None
    if finding.code == "not-checked":
        return finding.code, finding.path
    if finding.code == "protected-changed":
        return finding.code, owner, finding.cause, finding.span
    if finding.cause and finding.code.startswith(("governed", "protected-deleted")) and "" not in finding.cause:
        return finding.code, owner, finding.cause
    return finding.code, owner, finding.path, finding.span, finding.subject


def _one_per_cause(findings: list[Finding]) -> list[Finding]:
    lowest_at: dict[tuple[str, ...], int] = {}
    lowest_within: dict[tuple[str, ...], int] = {}
    for finding in findings:
        rank, cause = CODES[finding.code].rank, finding.cause
        lowest_at[cause] = min(rank, lowest_at.get(cause, rank))
        for depth in range(1, len(cause) + 1):
            lowest_within[cause[:depth]] = min(rank, lowest_within.get(cause[:depth], rank))

    def outranked(finding: Finding) -> bool:
        rank, cause = CODES[finding.code].rank, finding.cause
        around = (lowest_at.get(cause[:depth], rank) for depth in range(1, len(cause)))
        return bool(cause) and min(lowest_within[cause], *around, rank) < rank

    return _without_parts_of_deleted([finding for finding in findings if not outranked(finding)])


def _without_parts_of_deleted(findings: list[Finding]) -> list[Finding]:
    """Where a deleted file or function is reported, the governed or guarded code that was in it is not."""
    deleted = {(f.entry.key, f.cause) for f in findings if f.code == "governed-deleted" and f.entry}
    places = {cause for _, cause in deleted}

    def is_part(finding: Finding) -> bool:
        around = [finding.cause[:depth] for depth in range(1, len(finding.cause))]
        if finding.code == "governed-deleted" and finding.entry:
            return any((finding.entry.key, cause) in deleted for cause in around)
        return finding.code == "guard-removed" and not places.isdisjoint(around)

    return [finding for finding in findings if not is_part(finding)]
