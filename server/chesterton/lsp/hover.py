"""Hover: the violation first, then the warning on protected code, then the entries that speak of the place."""

from collections.abc import Iterable

from lsprotocol import types

from chesterton.analysis.catalog import identity
from chesterton.analysis.comments import guards_in
from chesterton.analysis.links import Link, links_at
from chesterton.lsp.markup import PlainText, markup_for
from chesterton.lsp.request import Document, Request
from chesterton.lsp.subjects import cited_at
from chesterton.lsp.view import View
from chesterton.model.codes import CODES, DELETIONS
from chesterton.model.entry import Entry
from chesterton.model.finding import Finding
from chesterton.model.text import Span, line_span, shorten

ENTRIES_SHOWN = 3
_FIELD_WIDTH = 400
_TOLD_FIELDS = ("context", "decision", "reason", "constraints", "tried", "result", "lesson")


def hover(request: Request, params: types.HoverParams) -> types.Hover | None:
    document = request.document(params.text_document.uri)
    if document is None:
        return None
    offset, markup, view = document.offset(params.position), markup_for(request.client.can.markdown), document.view
    here = Span(offset, offset)
    findings = findings_at(document, here)
    cited = cited_at(document, offset)
    links = links_at(document.analysis, document.path, offset)
    link_of = {identity(link.entry): link for link in links}
    entries = _distinct(
        [
            *(view.current(finding.entry) or finding.entry for finding in findings if finding.entry),
            *([cited.entry] if cited else []),
            *(link.entry for link in links),
        ]
    )
    if document.is_log and (own := document.analysis.catalog.entry_at(document.path, offset)):
        entries = [entry for entry in entries if identity(entry) != identity(own)]

    sections = [_violation(markup, finding) for finding in findings[:ENTRIES_SHOWN]]
    if not findings:
        sections.append(_warning(markup, document, links, here))
    sections += [card(markup, view, entry, link_of.get(identity(entry))) for entry in entries[:ENTRIES_SHOWN]]
    if rest := entries[ENTRIES_SHOWN:]:
        place = f"{document.path}:{params.position.line + 1}"
        sections.append([f"And {len(rest)} more. {markup.code(f'chesterton why {place}')} lists them all."])
    content = markup.content(sections)
    return types.Hover(contents=content, range=cited and document.range(cited.span)) if content.value else None


def findings_at(document: Document, span: Span) -> list[Finding]:
    """Gravest first. What is gone has no extent, so its finding takes the whole line."""

    def reach(finding: Finding) -> Span:
        if finding.span.start == finding.span.end or finding.code in DELETIONS:
            text = document.text
            lines = Span(line_span(text, finding.span.start).start, line_span(text, finding.span.end).end)
            return lines if lines.of(text).strip() else _gap_around(text, lines.start)
        return finding.span

    near = [one for one in document.findings() if reach(one).start <= span.end and span.start <= reach(one).end]
    return sorted(near, key=lambda finding: ("error", "warning", "info").index(finding.severity))


def _gap_around(text: bytes, offset: int) -> Span:
    """The blank lines there, and the start of the next line: a deletion leaves the cursor at any of these."""
    start, end = len(text[:offset].rstrip()), len(text) - len(text[offset:].lstrip())
    return Span(start and line_span(text, start).end + 1, line_span(text, end).start if end < len(text) else end)


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    return list({identity(entry): entry for entry in entries}.values())


def _violation(markup: PlainText, finding: Finding) -> list[str]:
    lead = "Violation" if finding.severity == "error" and CODES[finding.code].in_code else finding.severity.title()
    return [f"⚠ {markup.strong(f'{lead}: {finding.what}.')}", markup.text(shorten(finding.reason, _FIELD_WIDTH))]


def _warning(markup: PlainText, document: Document, links: list[Link], here: Span) -> list[str]:
    if protecting := [link for link in links if link.protected]:
        first = protecting[0]
        subject = f"`{first.symbol}`" if first.symbol else "This code" if first.span else "This file"
        ids = ", ".join(link.entry.id for link in protecting[:ENTRIES_SHOWN])
        return [f"⚠ {markup.strong(f'Warning: {subject} is protected by {ids}.')} Do not remove or change it."]
    for guard in guards_in(document.analysis.snapshot.now, document.path):
        if guard.statement.contains(here):
            return [f"⚠ {markup.strong('Warning: a comment guards this code.')}", markup.text(shorten(guard.text, 200))]
    return []


def card(markup: PlainText, view: View, entry: Entry, link: Link | None = None) -> list[str]:
    """An entry in a few paragraphs: its heading, its own words, and where it stands."""
    place = markup.code(f"{entry.path}:{view.line_of(entry) + 1}")
    if entry.kind not in ("decision", "failure"):
        words = markup.text(shorten(entry.title or entry.text, _FIELD_WIDTH))
        label = "Task note" if entry.kind == "note" else f"Task note ({entry.kind})"
        return [f"{markup.strong(label + ':')} {words}", " · ".join(filter(None, [entry.date, place]))]
    catalog = view.analysis.catalog
    successor = catalog.successor(entry)
    status = f"superseded by {successor.id}" if successor and entry.status == "superseded" else entry.status
    heading = markup.strong(shorten(f"{entry.id}: {entry.title}".rstrip(": "), 200))
    told = [field for field in entry.fields if field.key in _TOLD_FIELDS and field.value.strip()]
    body = [f"{markup.strong(f.label + ':')} {markup.text(shorten(f.value, _FIELD_WIDTH))}" for f in told[:4]]
    if not body and entry.reason != entry.title:
        body = [markup.text(shorten(entry.reason, _FIELD_WIDTH))]
    related = dict.fromkeys(other.id for other in catalog.see_also(entry))
    facts = [
        _relation(markup, link) if link else "",
        "failure" if entry.kind == "failure" else "",
        entry.date,
        f"until {entry.until}" if entry.until else "",
        "private" if entry.private else "",
        markup.text(f"see also {', '.join(related)}") if related else "",
        place,
    ]
    label = "" if entry.status == "active" else f" ({markup.text(status)}, not in force)"
    return [heading + label, *body, " · ".join(filter(None, facts))]


def _relation(markup: PlainText, link: Link) -> str:
    if link.kind == "cites":
        return "Cited here"
    verb = "Protects" if link.protected else link.kind.title()
    if name := link.symbol or ("" if link.span else link.glob):
        return f"{verb} {markup.code(name)}"
    return f"{verb} this code" if link.span else f"{verb} this file"
