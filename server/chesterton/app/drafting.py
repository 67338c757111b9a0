"""Makes the draft of a record from what a user typed or selected."""

import time
from collections.abc import Sequence
from textwrap import dedent

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import distance
from chesterton.analysis.globs import path_problem, tidy_items
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision
from chesterton.analysis.snippets import search
from chesterton.analysis.symbols import SYMBOLS
from chesterton.model.entry import Draft, RecordKind
from chesterton.model.errors import UserError
from chesterton.model.facts import Snippet, Symbol, Wanted
from chesterton.model.limits import MAX_RECORD_BYTES
from chesterton.model.text import Span, line_span, shorten
from chesterton.records.labels import key_of, language_of_log
from chesterton.syntax.languages import language_of

_TITLES = {
    "en": {"decision": "Keep {} as it is", "failure": "An approach in {} failed"},
    "zh": {"decision": "保持 {} 不变", "failure": "{} 中的一种做法失败了"},
}
_ALREADY_CHANGED = {"en": ("Amended", "protected as it stood when recorded"), "zh": ("修订", "以记录时的代码为准")}


def make_draft(
    kind: RecordKind,
    text: str,
    *,
    source: str,
    reason: str = "",
    files: Sequence[str] = (),
    fields: Sequence[tuple[str, str]] = (),
    pinned: bool = False,
    private: bool = False,
    by_agent: bool = False,
) -> Draft:
    """As in a commit message, what follows a blank line in `text` is not part of the title."""
    title, _, rest = text.replace("\r\n", "\n").strip().partition("\n\n")
    if not title:
        raise UserError("a record needs a title. Nothing was recorded")
    _check_size(text, reason, *files, *(part for field in fields for part in field))
    items = tidy_items(files)
    for item in items:
        if problem := path_problem(item.partition("::")[0]):
            raise UserError(f"`{item}` {problem}. Nothing was recorded")
    reason = "\n\n".join(filter(None, (reason.strip(), rest.strip())))
    draft = Draft(kind, title, time.strftime("%Y-%m-%d"), source, reason, files=items, pinned=pinned, private=private)
    if by_agent and any(key_of(label) == "source" for label, _ in fields):
        raise UserError("`Source` is filled in for you, and says who wrote the record. Nothing was recorded")
    if by_agent and any(key_of(label) == "supersedes" for label, _ in fields):
        # An agent proposes a successor, and a person makes it one.
        fields = [(label, value) for label, value in fields if key_of(label) != "status"]
        draft = draft._replace(status="proposed")
    return draft._replace(fields=tuple(fields))


def _check_size(*texts: str) -> None:
    try:
        size = sum(len(text.encode()) for text in texts)
    except UnicodeEncodeError as error:
        raise UserError("the record's text is not UTF-8. Nothing was recorded") from error
    if size > MAX_RECORD_BYTES:
        raise UserError(f"a record may hold at most {MAX_RECORD_BYTES >> 10} KiB. Nothing was recorded")


def draft_from_selection(
    analysis: Analysis,
    path: str,
    span: Span,
    kind: RecordKind,
    *,
    title: str = "",
    reason: str = "",
    protect: bool = False,
    source: str,
) -> Draft:
    now = analysis.snapshot.now
    if analysis.catalog.is_record_file(path):
        return make_draft(kind, title or shorten(span.of(now.text(path) or b"")), source=source, reason=reason)
    span = _trimmed(now.text(path) or b"", span)
    symbols = now.facts(path, SYMBOLS).symbols
    whole = _whole_symbols(now, path, symbols, span)
    named = whole or _symbols_around(symbols, span)
    places = [Locator("file", path, name) for name in dict.fromkeys([symbol.name for symbol in named] or [""])]
    items = tuple(map(str, places))
    language = _language_near(analysis, path)
    title = title.strip() or _TITLES[language][kind].format(shorten(", ".join(one.symbol or path for one in places)))
    draft = make_draft(kind, title, source=source, reason=reason, files=items)
    code = _quotable(now, path, span) if kind == "failure" or (protect and not whole) else ""
    if code:
        _check_size(code)
        grammar = language_of(path)
        return draft._replace(code=code, code_language=grammar.name if grammar else "")
    if not (protect and kind == "decision"):
        return draft
    # The code as it is selected is the code that is meant, so that it differs from the base is no warning.
    if any(analysis.change.fate(place).state == "changed" for place in places):
        label, words = _ALREADY_CHANGED[language]
        draft = draft._replace(fields=((label, f"{draft.date} {words}"),))
    return draft._replace(protect=items)


def _language_near(analysis: Analysis, path: str) -> str:
    catalog = analysis.catalog
    nearest = min((log.path for log in catalog.logs if log.entries), key=lambda log: distance(log, path), default=None)
    if nearest is None:
        return analysis.snapshot.now.settings.language or "en"
    return language_of_log(analysis.snapshot.now.text(nearest) or b"")


def _trimmed(text: bytes, span: Span) -> Span:
    chosen = text[span.start : span.end]
    if not chosen.strip():
        return Span(span.start, span.start)
    return Span(span.end - len(chosen.lstrip()), span.start + len(chosen.rstrip()))


def _whole_symbols(now: Revision, path: str, symbols: Sequence[Symbol], span: Span) -> list[Symbol]:
    """The outermost definitions that were selected, if nothing else was. Selecting a name selects what it names."""
    text = now.text(path) or b""
    one_line = b"\n" not in text[span.start : span.end]
    chosen = [
        symbol
        for symbol in symbols
        if span.contains(symbol.name_span) and (one_line or not text[span.end : symbol.span.end].strip(b" \t\n;,"))
    ]
    outermost = [s for s in chosen if not any(o.span != s.span and o.span.contains(s.span) for o in chosen)]
    tokens = now.facts(path, Wanted(tokens=True)).tokens if outermost and not one_line else ()
    selected = (token for token in tokens if span.start <= token.start < span.end and any(map(str.isalnum, token.text)))
    loose = any(not any(s.span.start <= token.start < s.span.end for s in outermost) for token in selected)
    return [] if loose else outermost


def _symbols_around(symbols: Sequence[Symbol], span: Span) -> list[Symbol]:
    around = [symbol for symbol in symbols if symbol.span.contains(span)]
    return sorted(around, key=lambda symbol: symbol.span.end - symbol.span.start)[:1]


def _quotable(now: Revision, path: str, span: Span) -> str:
    """The selection, widened to whole lines if need be, as code that a rule finds again. Empty if neither is found."""
    text = now.text(path) or b""
    if span.start == span.end:
        return ""
    first = line_span(text, span.start)
    indent = first.of(text).removesuffix(first.of(text).lstrip())
    for part in (span, _trimmed(text, Span(first.start, line_span(text, span.end).end))):
        code = dedent(indent + part.of(text))
        if any(found.span.overlaps(part) for found in search(now, path, Snippet(code)).occurrences):
            return code
    return ""
