"""Completion: in a log, of labels, values, paths, symbols and ids; in code, of the ids that a comment cites."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lsprotocol import types

from chesterton.analysis.catalog import distance
from chesterton.analysis.comments import COMMENTS, has_comments
from chesterton.analysis.globs import tidy_path
from chesterton.analysis.symbols import SYMBOLS
from chesterton.lsp.request import Document, Request
from chesterton.model.entry import RecordKind, Target
from chesterton.model.text import START, Span, line_span, shorten
from chesterton.records.labels import key_of, language_of_log, spellings

TRIGGERS = ["-", "/", ":", "`"]
_MOST_ITEMS = 200
_LONGEST_LINE = 2000
_Kind = types.CompletionItemKind
_PATH_FIELDS = ("files", "except", "protect", "forbid-file", "change-together")
_VALUES = {
    "status": ("active", "proposed", "superseded", "deprecated", "rejected"),
    "severity": ("error", "warning", "info"),
    "waivable": ("yes", "no"),
    "pinned": ("yes", "no"),
    "private": ("yes", "no"),
}
_BULLET = r"\s*(?P<bullet>[-*+]\s+)?(?P<bold>\*\*|__)?"
_LABEL = re.compile(_BULLET + r"(?P<typed>[^\W\d_][\w ]*)?")
_FIELD = re.compile(_BULLET + r"(?P<label>[^:：`*]{1,40}?)(?:\*\*|__)?\s*[:：](?:\*\*|__)?\s*(?P<value>.*)")
_LAST_ITEM = re.compile(r"[^\s,，、;；`\"']*$")
_LAST_WORD = re.compile(r"[A-Za-z0-9_-]*$")
_DIRECTIVE = re.compile(r"(?i)chesterton\s*[:：]\s*(?:allow|keep)\s+$")


class _Offer(NamedTuple):
    typed: str
    """What it replaces, which ends at the cursor."""
    text: str
    kind: types.CompletionItemKind
    label: str = ""
    detail: str = ""


def complete(request: Request, params: types.CompletionParams) -> types.CompletionList | None:
    document = request.document(params.text_document.uri)
    if document is None:
        return None
    offset = document.offset(params.position)
    before = Span(line_span(document.text, offset).start, offset).of(document.text)
    if len(before) > _LONGEST_LINE:
        return None
    kind = document.analysis.catalog.kinds.get(document.path)
    if kind == "decision" or kind == "failure":
        offers = _in_log(document, kind, before, offset)
    else:
        offers = _in_code(document, before, offset)
    items = [
        types.CompletionItem(
            label=offer.label or offer.text,
            kind=offer.kind,
            detail=offer.detail or None,
            sort_text=f"{number:03}",
            text_edit=types.TextEdit(
                range=document.range(Span(offset - len(offer.typed.encode()), offset)), new_text=offer.text
            ),
        )
        for number, offer in enumerate(islice(offers, _MOST_ITEMS))
    ]
    return types.CompletionList(is_incomplete=True, items=items) if items else None


def _in_code(document: Document, before: str, offset: int) -> Iterator[_Offer]:
    typed = _last(_LAST_WORD, before)
    expected = bool(_DIRECTIVE.search(before.removesuffix(typed)))
    offers = list(_ids(document, typed, expected=expected))
    last_typed = offset - 1 - (len(before) - len(before.rstrip()))
    if offers and (document.analysis.catalog.is_record_file(document.path) or _in_comment(document, last_typed)):
        yield from offers


def _in_comment(document: Document, offset: int) -> bool:
    now = document.analysis.snapshot.now
    comments = now.facts(document.path, COMMENTS).comments if has_comments(document.path) else ()
    return any(comment.span.start <= offset < comment.span.end for comment in comments)


def _in_log(document: Document, kind: RecordKind, before: str, offset: int) -> Iterator[_Offer]:
    field = _FIELD.fullmatch(before)
    key, value = (key_of(field["label"]), field["value"]) if field else ("", before)
    quoted, item = before.count("`") % 2 == 1, _last(_LAST_ITEM, value)
    if quoted:
        item = before.rpartition("`")[2]
    if key in _VALUES and re.fullmatch(r"[A-Za-z]*", value):
        yield from (_Offer(value, word, _Kind.EnumMember) for word in _VALUES[key] if word.startswith(value.lower()))
    elif key in _PATH_FIELDS or (quoted and (re.search(r"\sin\s+`", value) or "/" in item or "::" in item)):
        yield from _places(document, item)
    elif not before.lstrip().startswith("#"):
        yield from _ids(document, _last(_LAST_WORD, value), expected=key == "supersedes")
        label = _LABEL.fullmatch(before)
        if label and (label["bullet"] or label["typed"]):
            yield from _labels(document, kind, label, offset)


def _labels(document: Document, kind: RecordKind, typing: re.Match[str], offset: int) -> Iterator[_Offer]:
    typed, language = typing["typed"] or "", language_of_log(document.text)
    after = document.text[offset : line_span(document.text, offset).end].strip()
    ending = "" if after else f"{typing['bold'] or ''}: "
    # Many logs mix the two, so what begins no label in the log's own language is tried in the other.
    for tried in (language, "en" if language == "zh" else "zh"):
        if labels := [label for _, label in spellings(kind, tried) if label.casefold().startswith(typed.casefold())]:
            yield from (_Offer(typed, label + ending, _Kind.Property, label) for label in labels)
            return


def _ids(document: Document, typed: str, *, expected: bool) -> Iterator[_Offer]:
    """Unless an id is `expected`, only once a prefix has been typed in full: `de` begins too many words."""
    catalog = document.analysis.catalog
    prefixes = [prefix.rstrip("-_ ").upper() for prefix in catalog.prefixes if prefix]
    if not expected and not any(typed == prefix or typed.upper().startswith(prefix + "-") for prefix in prefixes):
        return
    matching = (entry for entry in reversed(catalog.entries) if entry.id.upper().startswith(typed.upper()))
    nearest = sorted(matching, key=lambda entry: (entry.status != "active", distance(entry.path, document.path)))
    offered = set()
    for entry in nearest:
        if entry.id not in offered:
            offered.add(entry.id)
            status = "" if entry.status == "active" else f" ({entry.status})"
            yield _Offer(typed, entry.id, _Kind.Reference, detail=shorten(entry.title, 80) + status)


def _places(document: Document, item: str) -> Iterator[_Offer]:
    analysis = document.analysis
    written, separator, typed = tidy_path(item).partition("::")
    if separator:
        locator = analysis.records.resolver.locate(Target(written, "", START), document.path)
        symbols = analysis.snapshot.now.facts(locator.path, SYMBOLS).symbols if locator.kind == "file" else ()
        kinds = {symbol.name: symbol.kind for symbol in symbols if typed.casefold() in symbol.name.casefold()}
        for name, kind in kinds.items():
            yield _Offer(typed, name, _Kind.Class if kind == "class" else _Kind.Function, detail=kind)
        return
    cut = written.rfind("/") + 1
    typed, paths = written[cut:], analysis.snapshot.listing.under(written[:cut])
    for name in dict.fromkeys("".join(path[cut:].partition("/")[:2]) for path in paths):
        if name.casefold().startswith(typed.casefold()):
            yield _Offer(typed, name, _Kind.Folder if name.endswith("/") else _Kind.File)


def _last(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[0] if match else ""
