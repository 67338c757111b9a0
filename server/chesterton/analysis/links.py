"""Which entries speak of a place in the code, and which places an entry speaks of."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import Identity, identity
from chesterton.analysis.claims import Claim, claims_of
from chesterton.analysis.comments import COMMENTS, citations_in
from chesterton.analysis.globs import fixed_folder
from chesterton.analysis.locator import Locator
from chesterton.analysis.scope import Scope
from chesterton.analysis.snippets import is_prose, search
from chesterton.analysis.symbols import SYMBOLS, definitions, full_name
from chesterton.model.entry import Entry, Target
from chesterton.model.facts import Snippet, Symbol
from chesterton.model.finding import Place
from chesterton.model.text import START, Span, line_span


class Link(NamedTuple):
    entry: Entry
    kind: Literal["governs", "mentions", "cites"]
    path: str
    span: Span | None = None
    """None for the whole file. For a citation: the comment with the statement that it speaks of."""
    symbol: str = ""
    protected: bool = False
    """Whether an active entry protects it."""
    name_span: Span | None = None
    """The symbol's name, or the cited id."""
    glob: str = ""
    """The folder or glob that links it, if it is not named individually."""


def links_in(analysis: Analysis, path: str) -> list[Link]:
    """Most specific first."""
    links: list[Link] = []
    is_record = analysis.catalog.is_record_file(path)
    for claim in analysis.claims.covering(path):
        if not is_record or claim.locator.kind == "file":
            links += _governed(analysis, claim, path)
    for entry, locator in analysis.records.mentions.get(path, ()):
        symbols = _symbols(analysis, path, locator.symbol)
        links += [Link(entry, "mentions", path, s.span, s.name, name_span=s.name_span) for s in symbols]
        links += [] if symbols else [Link(entry, "mentions", path)]
    links += _cited(analysis, path)
    unique: dict[tuple[Identity, Span | None], Link] = {}
    for link in _by_specificity(links):
        unique.setdefault((identity(link.entry), link.span), link)
    return list(unique.values())


def links_at(analysis: Analysis, path: str, offset: int, end: int | None = None) -> list[Link]:
    """One for each entry that is linked to the place, or to any of the range up to `end`."""
    last = offset if end is None else end
    near = (
        link
        for link in links_in(analysis, path)
        if not link.span or (link.span.start <= last and offset <= link.span.end)
    )
    return one_per_entry(near)


def links_under(analysis: Analysis, folder: str) -> list[Link]:
    """What is linked to any file in a folder, which is empty or ends with `/`. Citations are not looked for."""
    links: dict[tuple[Identity, str], Link] = {}
    for path in analysis.snapshot.listing.under(folder):
        for claim in analysis.claims.covering(path):
            glob = claim.locator.path if claim.locator.kind == "glob" else ""
            links.setdefault((identity(claim.entry), glob), Link(claim.entry, "governs", path, glob=glob))
        for entry, _ in analysis.records.mentions.get(path, ()):
            links.setdefault((identity(entry), ""), Link(entry, "mentions", path))
    return _by_specificity(list(links.values()))


def one_per_entry(links: Iterable[Link]) -> list[Link]:
    unique: dict[Identity, Link] = {}
    for link in links:
        unique.setdefault(identity(link.entry), link)
    return list(unique.values())


def links_of(analysis: Analysis, entry: Entry) -> list[Link]:
    """What the entry governs and mentions. `citations_of` has the comments that cite it."""
    links = [
        link
        for claim in claims_of(entry, analysis.rulebook.reach)
        for path in claim.scope.files(analysis.snapshot.listing)
        if claim.locator.kind == "file" or not analysis.catalog.is_record_file(path)
        for link in _governed(analysis, claim, path)
    ]
    for target in entry.mentions:
        locator = analysis.records.resolver.mentioned(target, entry.path)
        if locator and locator.path in analysis.snapshot.listing.paths and locator.path != entry.path:
            links.append(Link(entry, "mentions", locator.path))
    unique: dict[tuple[str, Span | None], Link] = {}
    for link in _by_specificity(links):
        unique.setdefault((link.path, link.span), link)
    return list(unique.values())


def places_of(analysis: Analysis, entry: Entry, target: Target) -> list[Place]:
    """Where one item of an entry leads now: a symbol's name, or the start of each file."""
    if target in entry.mentions:
        mentioned = analysis.records.resolver.mentioned(target, entry.path)
        locators: tuple[Locator, ...] = (mentioned,) if mentioned else ()
    else:
        locators = analysis.rulebook.reach.locators(entry, [target])
    places = [
        Place(path, span)
        for locator in locators
        for path in Scope((locator,)).files(analysis.snapshot.listing)
        for span in [symbol.name_span for symbol in _symbols(analysis, path, locator.symbol)] or [START]
    ]
    return [place for place in places if place.span != START] or places


def _symbols(analysis: Analysis, path: str, written: str) -> list[Symbol]:
    if not written:
        return []
    symbols = analysis.snapshot.now.facts(path, SYMBOLS).symbols
    return definitions(symbols, full_name(symbols, written) or written)


def _governed(analysis: Analysis, claim: Claim, path: str) -> Iterator[Link]:
    entry, locator, now = claim.entry, claim.locator, analysis.snapshot.now
    glob = locator.path if locator.kind == "glob" else ""
    link = Link(entry, "governs", path, protected=claim.protected and entry.status == "active", glob=glob)
    if claim.code:
        found = search(now, path, Snippet(claim.code)).occurrences if not (glob and is_prose(path)) else ()
        yield from (link._replace(span=one.span) for one in found if claim.scope.holds(now, path, one.span))
    elif not locator.symbol:
        yield link
    elif symbols := _symbols(analysis, path, locator.symbol):
        yield from (link._replace(span=s.span, symbol=s.name, name_span=s.name_span) for s in symbols)


def _cited(analysis: Analysis, path: str) -> Iterator[Link]:
    now = analysis.snapshot.now
    for citation in citations_in(analysis, path):
        if citation.entry:
            comment = next(c for c in now.facts(path, COMMENTS).comments if c.span.contains(citation.span))
            statement = comment.statement or line_span(now.text(path) or b"", citation.span.start)
            span = Span(min(comment.span.start, statement.start), max(comment.span.end, statement.end))
            yield Link(citation.entry, "cites", path, span, name_span=citation.span)


def _by_specificity(links: list[Link]) -> list[Link]:
    def breadth(link: Link) -> tuple[int, ...]:
        entry = link.entry
        if link.span:
            return 0, not link.protected, link.span.end - link.span.start
        # An entry that names three files says more about each than one that names thirty.
        named = len(entry.files) + len(entry.mentions)
        if link.glob:
            return 3, not link.protected, -fixed_folder(link.glob).count("/"), named
        return 1 if link.kind == "governs" else 2, not link.protected, named

    newest_first = sorted(links, key=lambda link: (link.entry.date, link.entry.span.start), reverse=True)
    return sorted(newest_first, key=lambda link: (link.entry.status != "active", breadth(link)))
