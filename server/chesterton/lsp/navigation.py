"""From code to entries and back: definition, references, links, outline and symbol search."""

from itertools import islice

from lsprotocol import types

from chesterton.analysis.catalog import identity
from chesterton.analysis.comments import citations_of
from chesterton.analysis.links import links_in, links_of, one_per_entry, places_of
from chesterton.lsp.request import Document, Request
from chesterton.lsp.subjects import cited_at, ids_in_record_file, item_at, items_of
from chesterton.lsp.view import View
from chesterton.model.entry import Entry
from chesterton.model.text import START, Span, shorten
from chesterton.records.ids import citation_keys

_MOST_RESULTS = 1000


def definition(request: Request, params: types.DefinitionParams) -> list[types.Location] | None:
    """Only from ids and from a log's items. A name in code is its own language server's to resolve."""
    document = request.document(params.text_document.uri)
    if document is None:
        return None
    view, offset = document.view, document.offset(params.position)
    own = document.analysis.catalog.entry_at(document.path, offset)
    if own and (item := item_at(own, offset)) and (places := places_of(document.analysis, own, item)):
        return [view.location(*place) for place in places[:_MOST_RESULTS]]
    if cited := cited_at(document, offset):
        return [view.location(cited.entry.path, cited.entry.id_span or cited.entry.heading)]
    return None


def references(request: Request, params: types.ReferenceParams) -> list[types.Location] | None:
    document = request.document(params.text_document.uri)
    if document is None:
        return None
    view, offset = document.view, document.offset(params.position)
    cited = cited_at(document, offset)
    if entry := cited.entry if cited else document.analysis.catalog.entry_at(document.path, offset):
        return _references_to(document, entry, declaration=params.context.include_declaration) or None
    links = links_in(document.analysis, document.path)
    naming = one_per_entry(one for one in links if one.name_span and one.name_span.contains(Span(offset, offset)))
    return [view.location(link.entry.path, link.entry.heading) for link in naming] or None


def _references_to(document: Document, entry: Entry, *, declaration: bool) -> list[types.Location]:
    analysis, view = document.analysis, document.view
    places: list[tuple[str, Span]] = [(entry.path, entry.id_span or entry.heading)] if declaration else []
    places += citations_of(analysis, entry)
    for path in analysis.catalog.kinds:
        cited = ids_in_record_file(document._replace(path=path), Span(0, len(view.text(path))))
        places += [
            (path, one.span)
            for one in cited
            if identity(one.entry) == identity(entry) and not (path == entry.path and entry.heading.contains(one.span))
        ]
    places += [(link.path, link.name_span or link.span or START) for link in links_of(analysis, entry)]
    return [view.location(*place) for place in islice(dict.fromkeys(places), _MOST_RESULTS)]


def document_links(request: Request, params: types.DocumentLinkParams) -> list[types.DocumentLink] | None:
    document = request.document(params.text_document.uri)
    if document is None:
        return None
    analysis, view, links = document.analysis, document.view, []
    resolver, reach = analysis.records.resolver, analysis.rulebook.reach
    for entry in analysis.catalog.entries_in(document.path):
        for item in items_of(entry):
            named = [resolver.mentioned(item, entry.path)] if item in entry.mentions else reach.locators(entry, [item])
            if any(locator and locator.kind == "file" for locator in named):
                for path, span in places_of(analysis, entry, item)[:1]:
                    line = "" if span == START else f"#L{view.range(path, span).start.line + 1}"
                    links.append(types.DocumentLink(range=document.range(item.span), target=view.uri(path) + line))
    return links or None


def outline(
    request: Request, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    document = request.document(params.text_document.uri)
    if document is None or not document.is_log:
        return None
    entries = document.analysis.catalog.entries_in(document.path)
    if not request.client.can.nested_symbols:
        return [_symbol(document.view, entry, entry.span) for entry in entries] or None
    return [
        types.DocumentSymbol(
            name=_name(entry),
            detail=entry.status,
            kind=_kind(entry),
            tags=_tags(entry),
            range=document.range(
                Span(min(entry.span.start, entry.heading.start), max(entry.span.end, entry.heading.end))
            ),
            selection_range=document.range(entry.heading),
        )
        for entry in entries
    ] or None


def workspace_symbols(request: Request, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation] | None:
    words = params.query.casefold().split()
    keys = citation_keys(params.query.strip()) if words else ()
    found = (
        _symbol(view, entry, entry.heading)
        for view in request.views()
        for entry in view.analysis.catalog.entries
        if entry.key in keys or all(word in f"{entry.id}: {entry.title}".casefold() for word in words)
    )
    return list(islice(found, _MOST_RESULTS)) or None


def _symbol(view: View, entry: Entry, span: Span) -> types.SymbolInformation:
    return types.SymbolInformation(
        name=_name(entry),
        kind=_kind(entry),
        tags=_tags(entry),
        location=view.location(entry.path, span),
        container_name=entry.path,
    )


def _name(entry: Entry) -> str:
    return shorten(f"{entry.id}: {entry.title}".rstrip(": "), 200)


def _kind(entry: Entry) -> types.SymbolKind:
    return types.SymbolKind.Event if entry.kind == "failure" else types.SymbolKind.Key


def _tags(entry: Entry) -> list[types.SymbolTag] | None:
    return None if entry.status in ("active", "proposed") else [types.SymbolTag.Deprecated]
