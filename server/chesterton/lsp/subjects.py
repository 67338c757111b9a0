"""What the cursor stands on: the id of an entry, or an item of one."""

from collections.abc import Iterator
from typing import NamedTuple

from chesterton.analysis.comments import citations_in
from chesterton.analysis.reach import named_targets
from chesterton.lsp.request import Document
from chesterton.model.entry import Entry, Target
from chesterton.model.text import Span, line_span
from chesterton.records.ids import find_citations


class Cited(NamedTuple):
    entry: Entry
    span: Span


def ids_in_record_file(document: Document, within: Span) -> Iterator[Cited]:
    catalog = document.analysis.catalog
    for written, (start, end) in find_citations(document.text[within.start : within.end], catalog.prefixes):
        if entry := catalog.find(written, near=document.path):
            yield Cited(entry, Span(within.start + start, within.start + end))


def cited_at(document: Document, offset: int) -> Cited | None:
    if document.analysis.catalog.is_record_file(document.path):
        cited = ids_in_record_file(document, line_span(document.text, offset))
    else:
        cited = (Cited(one.entry, one.span) for one in citations_in(document.analysis, document.path) if one.entry)
    return next((one for one in cited if one.span.start <= offset <= one.span.end), None)


def items_of(entry: Entry) -> list[Target]:
    return list({target.span: target for target in (*entry.mentions, *named_targets(entry))}.values())


def item_at(entry: Entry, offset: int) -> Target | None:
    return next((target for target in items_of(entry) if target.span.start <= offset <= target.span.end), None)
