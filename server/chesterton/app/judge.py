"""What an agent's change brings about: new findings, and concessions that only a person may make."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.comments import waivers_in
from chesterton.analysis.lineage import new_amendments, pair_entries
from chesterton.analysis.snapshot import Snapshot
from chesterton.analysis.symbols import spans_of
from chesterton.app.check import check
from chesterton.app.novelty import added_findings
from chesterton.checks.pipeline import Checker
from chesterton.checks.settle import essence_of
from chesterton.model.finding import Finding
from chesterton.project.project import Project


class Verdict(NamedTuple):
    analysis: Analysis
    findings: list[Finding]
    concessions: list[str]
    """Sentences that name entries by id alone, so that they hold no private text."""


def judge_edit(project: Project, texts: Mapping[str, bytes | None]) -> Verdict:
    """`texts` is what the edit would leave in each file. None deletes the file."""
    saved = project.snapshot()
    texts = project.own_texts(saved, texts)
    # With no history, what is on disk is the only thing that an edit can be measured against.
    footing = saved if saved.base else saved.as_base()
    before = Analysis(footing)
    after = Analysis(footing.with_texts(texts), before)
    standing = Checker().run(after, only=texts.keys())
    on_disk = saved.listing.paths
    findings = added_findings(before, after, standing, lambda p: p if p in on_disk else after.change.origin(p))
    if not footing.changed.union(footing.private_logs).isdisjoint(texts):
        known = set(map(essence_of, findings))
        further = _against_uncommitted_work(footing, after, texts, standing)
        findings += [finding for finding in further if essence_of(finding) not in known]
    return Verdict(after, findings, list(_concessions(before, after, texts.keys(), findings)))


def judge_since(project: Project, commit: str | None) -> Verdict:
    after, findings, _ = check(project, base=commit, new=True)
    earlier = after.snapshot.at_base()
    concessions = _concessions(Analysis(earlier), after, after.snapshot.changed, findings) if earlier else ()
    return Verdict(after, findings, list(concessions))


def _against_uncommitted_work(
    saved: Snapshot, after: Analysis, texts: Mapping[str, bytes | None], standing: list[Finding]
) -> Iterator[Finding]:
    """The base knows nothing of a decision, a guard or protected code that was written a minute ago."""
    unlike_the_base = set(map(essence_of, standing))
    for finding in Checker().run(Analysis(saved.as_base().with_texts(texts)), only=()):
        # Going back to what the base has is no offence.
        again = essence_of(finding) in unlike_the_base or _is_new_code(after, finding)
        if finding.code in ("decision-weakened", "guard-removed") or (finding.code == "protected-changed" and again):
            yield finding


def _is_new_code(after: Analysis, finding: Finding) -> bool:
    base, origin, symbol = after.snapshot.base, after.change.origin(finding.path), finding.cause[1:]
    return not (base and origin) or (bool(symbol) and all(symbol) and not spans_of(base, origin, ".".join(symbol)))


def _concessions(before: Analysis, after: Analysis, paths: Collection[str], findings: list[Finding]) -> Iterator[str]:
    code = [path for path in paths if not after.catalog.is_record_file(path)]
    # Counted over all the files, so that moving waived code adds no waiver.
    old = Counter((waiver.id, waiver.reason) for path in code for waiver in waivers_in(before.snapshot.now, path))
    for path in sorted(code):
        for waiver in waivers_in(after.snapshot.now, path):
            old[waiver.id, waiver.reason] -= 1
            if old[waiver.id, waiver.reason] < 0:
                yield f"It adds a waiver of {waiver.id or 'an entry'} in {path}."
    if before.catalog is after.catalog:
        return
    weakened = {finding.entry.key for finding in findings if finding.code == "decision-weakened" and finding.entry}
    for was, now in pair_entries(before.catalog, after.catalog, after.snapshot.now):
        if was.private and now and not now.private:
            yield f"It makes the private record {was.id} public."
        if was.status != "active" or was.key in weakened:
            continue
        if now and now.status == "active":
            if new_amendments(was, now):
                yield f"It amends {was.id}."
        elif now or was.kind == "decision":
            successor = after.catalog.successor(now) if now else None
            yield f"It retires {was.id}{f' in favour of {successor.id}' if successor else ''}."
