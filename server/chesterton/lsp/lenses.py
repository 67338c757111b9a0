"""Lenses: on code, the entries that govern it; in a log, what each entry governs and its findings."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from lsprotocol import types

from chesterton.analysis.claims import claims_of
from chesterton.analysis.links import Link, links_in, one_per_entry
from chesterton.analysis.locator import Locator
from chesterton.analysis.symbols import spans_of
from chesterton.lsp.request import Document, Request
from chesterton.lsp.view import View
from chesterton.model.entry import Entry
from chesterton.model.finding import Finding
from chesterton.model.text import START, Span, line_span, shorten

# A glob can cover thousands of files, and every lens is sent again at each keystroke in the log.
_PLACES_IN_A_LENS = 50
_PLACES_IN_A_LOG = 5000


def code_lenses(request: Request, params: types.CodeLensParams) -> list[types.CodeLens] | None:
    document = request.document(params.text_document.uri) if request.client.wants_lenses else None
    if document is None:
        return None
    return list(_in_log(document) if document.is_log else _in_code(document)) or None


def entry_reference(view: View, entry: Entry) -> dict[str, Any]:
    return {"id": entry.id, "title": entry.title, "uri": view.uri(entry.path), "line": view.line_of(entry)}


def command(title: str, name: str, argument: dict[str, Any]) -> types.Command:
    # In VS Code, `$(name)` in a title is an icon.
    return types.Command(title=title.replace("$(", "$\u200b("), command=f"chesterton.{name}", arguments=[argument])


def open_entry(title: str, view: View, entry: Entry) -> types.Command:
    return command(title, "openEntry", {"uri": view.uri(entry.path), "line": view.line_of(entry)})


def _in_code(document: Document) -> Iterator[types.CodeLens]:
    places: dict[Span, list[Link]] = {}
    for link in links_in(document.analysis, document.path):
        if link.kind != "cites" and link.entry.status == "active" and link.entry.kind in ("decision", "failure"):
            first_line = Span(link.span.start, line_span(document.text, link.span.start).end) if link.span else START
            places.setdefault(first_line, []).append(link)
    for span, found in sorted(places.items()):
        links = one_per_entry(found)
        entry, view = links[0].entry, document.view
        title = f"{_lead(links[0])} {entry.id}: {shorten(entry.title, 70)}".rstrip(": ")
        if len(links) == 1:
            action = open_entry(title, view, entry)
        else:
            listed = {"uri": view.uri(document.path), "entries": [entry_reference(view, one.entry) for one in links]}
            action = command(f"{title} (+{len(links) - 1} more)", "showEntries", listed)
        yield types.CodeLens(range=document.range(span), command=action)


def _lead(link: Link) -> str:
    if link.protected:
        return "Protected by"
    if link.entry.kind == "failure":
        return "Past failure"
    return "Governed by" if link.kind == "governs" else "Mentioned in"


def findings_by_entry(
    project_findings: Sequence[Sequence[Finding]], view: View
) -> dict[tuple[str, int], list[Finding]]:
    """Keyed by the entry's file and offset today."""
    grouped: dict[tuple[str, int], list[Finding]] = {}
    for findings in project_findings:
        for finding in findings:
            if finding.entry and (entry := view.current(finding.entry)):
                grouped.setdefault((entry.path, entry.span.start), []).append(finding)
    return grouped


def _in_log(document: Document) -> Iterator[types.CodeLens]:
    view, checked = document.view, document.project.checked(document.view)
    findings = findings_by_entry(list(checked.findings.values()), view) if checked else {}
    entries = document.analysis.catalog.entries_in(document.path)
    places = _Places(view, most=min(_PLACES_IN_A_LENS, 1 + _PLACES_IN_A_LOG // (1 + len(entries))))
    for entry in entries:
        heading = document.range(entry.heading)
        yield types.CodeLens(range=heading, command=places.command(entry))
        if checked and (found := findings.get((entry.path, entry.span.start))):
            where = [checked.view.location(one.path, one.span) for one in found[:_PLACES_IN_A_LENS]]
            title = "1 finding" if len(found) == 1 else f"{len(found)} findings"
            yield types.CodeLens(range=heading, command=command(title, "showPlaces", {"places": where}))


class _Places:
    """What entries govern. Many name the same folder, which is expanded once."""

    def __init__(self, view: View, *, most: int) -> None:
        self._most = most
        self._view = view
        self._analysis = view.analysis
        self._files: dict[Locator, list[str]] = {}

    def command(self, entry: Entry) -> types.Command:
        claims = list(claims_of(entry, self._analysis.rulebook.reach))
        named = dict.fromkeys(claim.locator for claim in claims)
        verb = "Protects" if claims and all(claim.protected for claim in claims) else "Governs"
        if not named:
            mentioned = (self._analysis.records.resolver.mentioned(target, entry.path) for target in entry.mentions)
            named, verb = dict.fromkeys(one for one in mentioned if one and one.path != entry.path), "Mentions"
        covered = (
            (path, locator.symbol)
            for locator in named
            for path in self._expand(locator)
            if not claims or any(claim.scope.parts(path) for claim in claims)
        )
        places = [self._locate(path, symbol) for path, symbol in islice(covered, self._most)]
        names = [shorten(str(locator), 50) for locator in islice(named, 2)]
        title = f"{verb} {', '.join(names)}" + (f" and {len(named) - 2} more" if len(named) > 2 else "")
        if not named:
            title = "Applies to the whole project" if entry.rules else "Names no file"
        status = "" if entry.status == "active" else f"{entry.status.title()} · "
        return command(status + title, "showPlaces", {"places": places})

    def _expand(self, locator: Locator) -> list[str]:
        listing = self._analysis.snapshot.listing
        if locator.kind != "glob":
            return [locator.path] if locator.path in listing.paths else []
        if locator not in self._files:
            self._files[locator] = list(islice(listing.matching(locator.path), _PLACES_IN_A_LENS))
        return self._files[locator]

    def _locate(self, path: str, symbol: str) -> types.Location:
        spans = spans_of(self._analysis.snapshot.now, path, symbol) if symbol else []
        return self._view.location(path, Span(spans[0].start, spans[0].start) if spans else START)
