"""`stale-citation`: a comment cites an entry that does not exist or no longer holds."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.comments import citations_in, waivers_in
from chesterton.model.finding import Finding


def check_citations(analysis: Analysis, path: str) -> Iterator[Finding]:
    catalog = analysis.catalog
    if any(problem.hides_entries for log in catalog.logs for problem in log.problems):
        return
    for written, span, entry in citations_in(analysis, path):
        if entry and entry.status in ("active", "proposed"):
            continue
        # A waiver that names such an entry is reported as a waiver.
        if any(waiver.comment.contains(span) for waiver in waivers_in(analysis.snapshot.now, path)):
            continue
        if entry is None:
            what = f"{written} is cited here, but no log has such an entry"
        else:
            successor = catalog.successor(entry)
            what = f"{entry.id} is cited here, but it is {entry.status}{f' by {successor.id}' if successor else ''}"
        yield Finding("stale-citation", path, span, what, entry, written, entry.title if entry else "")
