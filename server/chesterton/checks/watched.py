"""What became of the files and symbols that entries name: `protected-*`, `governed-*` and `stale-link`."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.fate import SYNTAX_ERROR, Fate, Former
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision, extract_facts
from chesterton.analysis.rulebook import Watch
from chesterton.analysis.symbols import SYMBOLS
from chesterton.checks.rewriting import replaced_share
from chesterton.checks.sites import site_of
from chesterton.checks.wording import cause_of, maybe_moved, not_checked, quoted
from chesterton.model.facts import Wanted
from chesterton.model.finding import Edit, Finding
from chesterton.model.text import START, Span, is_binary, line_span

_WHOLE_FILE = Wanted(file_fingerprint=True)


def check_watch(analysis: Analysis, watch: Watch, fate: Fate) -> Iterator[Finding]:
    if watch.locator.kind == "invalid":
        return
    if (
        watch.role != "except"
        and watch.locator.kind == "file"
        and analysis.rulebook.excepts(watch.entry, watch.locator)
    ):
        return
    if fate.state == "unknown":
        if fate.now and watch.role != "except":
            yield not_checked(watch.entry, fate.now.path, fate.why_unknown)
    elif watch.role == "protect":
        yield from _protected(analysis, watch, fate)
    elif watch.role == "mention":
        if fate.state == "deleted" and not fate.candidates:
            what = f"{quoted(watch.locator)}, which {watch.entry.id} mentions, was deleted"
            yield _in_log("governed-deleted", watch, what)
    elif watch.role != "except":
        yield from _governed(analysis, watch, fate)


def _in_log(code: str, watch: Watch, what: str) -> Finding:
    locator, entry = watch.locator, watch.entry
    return Finding(
        code, entry.path, watch.span, what, entry, str(locator), cause=cause_of(locator.path, locator.symbol)
    )


def _gone(analysis: Analysis, code: str, watch: Watch, fate: Fate, verb: str) -> Finding:
    name = watch.locator.symbol if fate.now else watch.locator
    happened = "was deleted" if fate.former or fate.state == "deleted" else "does not exist"
    what = f"{quoted(name)}, which {watch.entry.id} {verb}, {happened}{maybe_moved(fate.candidates)}"
    finding = _in_log(code, watch, what)
    if fate.now is None:
        if fate.state == "absent" and name == Locator("file", watch.locator.path) and str(name).isidentifier():
            return finding._replace(what=f"{what} (a symbol is written `path::{name}`)")
        return finding._replace(remedy=_bring_back(analysis, fate))
    finding = finding._replace(path=fate.now.path, span=START, cause=cause_of(fate.now.path, fate.now.symbol))
    if fate.former and fate.former.spans:
        path = fate.now.path
        lost = _with_lost_owner(analysis.snapshot.now, path, fate.former)
        site = site_of(fate.former.text, lost, path, analysis.snapshot.now.text(path) or b"")
        return finding._replace(span=site.span, remedy=site.restore)
    return finding


def _with_lost_owner(now: Revision, path: str, former: Former) -> tuple[Span, ...]:
    """A method cannot come back without its class."""
    present = {symbol.name for symbol in now.facts(path, SYMBOLS).symbols}
    was = now.memo.get(extract_facts, former.path, former.text, SYMBOLS).symbols
    owners = (one.span for one in was if one.name not in present and one.span.contains(former.spans[0]))
    outermost = next(owners, former.spans[0])
    return former.spans if outermost == former.spans[0] else (outermost,)


def _bring_back(analysis: Analysis, fate: Fate) -> tuple[Edit, ...]:
    """A whole file that was deleted since the base."""
    former = fate.former if fate.state == "deleted" and not fate.candidates else None
    if former is None or is_binary(former.text) or analysis.snapshot.now.raw(former.path) is not None:
        return ()
    return (Edit(former.path, START, former.text.decode()),)


def _protected(analysis: Analysis, watch: Watch, fate: Fate) -> Iterator[Finding]:
    entry, place = watch.entry, fate.now
    if fate.gone:
        # A protected folder's deleted files are watched one by one, and a symbol need not be in each of its files.
        if fate.state == "deleted" and watch.locator.kind == "glob":
            return
        if fate.state == "deleted" or watch.written:
            yield _gone(analysis, "protected-deleted", watch, fate, "protects")
        return
    if place is None or place.kind == "glob":
        return
    now, cause = analysis.snapshot.now, cause_of(place.path, place.symbol)
    for twin in fate.duplicates:
        what = f"This is a second definition of {quoted(place.symbol)}, which {entry.id} protects"
        yield Finding("protected-duplicated", place.path, twin.name_span, what, entry, place.symbol, cause=cause)
    if fate.state != "changed" or not (fate.former and analysis.snapshot.base):
        return
    text = now.text(place.path) or b""
    what = f"{quoted(place.symbol or place.path)}, which {entry.id} protects, was changed"
    changed = Finding("protected-changed", place.path, line_span(text, 0), what, entry, str(watch.locator), cause=cause)
    if place.symbol:
        yield changed._replace(span=fate.symbols[0].name_span, remedy=_put_back(fate))
        return
    before, after = analysis.snapshot.base.facts(fate.former.path, _WHOLE_FILE), now.facts(place.path, _WHOLE_FILE)
    if after.errors and not before.errors:
        yield not_checked(entry, place.path, SYNTAX_ERROR)
    elif after.unknown or before.fingerprint != after.fingerprint:
        whole = Edit(place.path, Span(0, len(text)), fate.former.text.decode())
        yield changed._replace(remedy=() if after.unknown else (whole,))


def _put_back(fate: Fate) -> tuple[Edit, ...]:
    if not (fate.now and fate.former) or len(fate.former.spans) != len(fate.symbols):
        return ()
    pairs = zip(fate.symbols, fate.former.spans, strict=True)
    return tuple(Edit(fate.now.path, symbol.span, span.of(fate.former.text)) for symbol, span in pairs)


def _governed(analysis: Analysis, watch: Watch, fate: Fate) -> Iterator[Finding]:
    entry, place = watch.entry, fate.now
    if fate.state == "deleted" and watch.locator.kind == "file" and watch.role != "group":
        yield _gone(analysis, "governed-deleted", watch, fate, "governs")
    elif fate.gone and watch.written and not fate.strays:
        what = f"{entry.id} names {quoted(watch.written.item)}, which matches nothing{maybe_moved(fate.candidates)}"
        stale = _in_log("stale-link", watch, what)
        yield stale._replace(cause=cause_of(place.path, place.symbol)) if place else stale
    elif fate.state == "changed" and place and fate.former and watch.role != "group":
        text = analysis.snapshot.now.text(place.path) or b""
        if share := replaced_share(analysis, fate):
            span = fate.symbols[0].name_span if fate.symbols else line_span(text, 0)
            what = f"{share:.0%} of {quoted(place.symbol or place.path)}, which {entry.id} governs, was rewritten"
            cause = cause_of(place.path, place.symbol)
            yield Finding("governed-rewritten", place.path, span, what, entry, str(watch.locator), cause=cause)
        for symbol, candidates in analysis.change.losses(watch.locator):
            if len(candidates) != 1 and not analysis.rulebook.excepts(entry, place._replace(symbol=symbol.name)):
                site = site_of(fate.former.text, (symbol.span,), place.path, text)
                what = f"{quoted(symbol.name)} was deleted from a file that {entry.id} governs{maybe_moved(candidates)}"
                lost = Finding(
                    "governed-deleted", place.path, site.span, what, entry, f"{watch.locator}::{symbol.name}"
                )
                yield lost._replace(cause=cause_of(place.path, symbol.name), remedy=site.restore)
