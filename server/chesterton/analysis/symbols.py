"""Finding a named symbol among a file's definitions."""

from collections.abc import Iterable, Sequence

from chesterton.analysis.revision import Revision
from chesterton.model.facts import FileFacts, Symbol, Wanted
from chesterton.model.text import Span

SYMBOLS = Wanted(symbols=True)


def definitions(symbols: Sequence[Symbol], name: str) -> list[Symbol]:
    return [symbol for symbol in symbols if symbol.name == name]


def full_name(symbols: Sequence[Symbol], written: str) -> str | None:
    """The symbol that a record means: the one of that name, else the only one whose name ends so."""
    ending = "." + written
    names = {symbol.name for symbol in symbols if symbol.name == written or symbol.name.endswith(ending)}
    if written in names:
        return written
    return names.pop() if len(names) == 1 else None


def spans_of(revision: Revision, path: str, written: str) -> list[Span]:
    symbols = revision.facts(path, SYMBOLS).symbols
    return [symbol.span for symbol in definitions(symbols, full_name(symbols, written) or written)]


def fingerprinted(revision: Revision, path: str, names: Iterable[str]) -> FileFacts:
    return revision.facts(path, Wanted(symbols=True, fingerprints=tuple(sorted(set(names)))))


def last_segment(name: str) -> str:
    return name.rpartition(".")[2]


def is_within(name: str, outer: str) -> bool:
    """Whether `name` is `outer` or a part of it. Everything is within the empty name, which is the file."""
    return not outer or name == outer or name.startswith(outer + ".")


def may_hide(facts: FileFacts, text: bytes, word: str) -> bool:
    """Whether a syntax error covers a place where `word` is written."""
    return any(word.encode() in text[start:end] for start, end in facts.errors)
