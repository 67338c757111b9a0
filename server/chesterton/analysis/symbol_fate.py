"""Compares a symbol that is still in its file with its definition at the base."""

import re
from collections import Counter
from collections.abc import Sequence

from chesterton.analysis.fate import SYNTAX_ERROR, Fate, Former
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision
from chesterton.analysis.symbols import SYMBOLS, definitions, fingerprinted
from chesterton.model.facts import FileFacts, Symbol


def compare(base: Revision, old: Locator, now: Revision, new: Locator) -> Fate:
    """Both locators hold full names that their files define."""
    old_text, new_text = base.text(old.path) or b"", now.text(new.path) or b""
    old_facts, new_facts = base.facts(old.path, SYMBOLS), now.facts(new.path, SYMBOLS)
    was, present = definitions(old_facts.symbols, old.symbol), definitions(new_facts.symbols, new.symbol)
    former = Former(old.path, old_text, tuple(symbol.span for symbol in was))
    same = Fate("same", new, symbols=tuple(present), former=former)
    if [symbol.span.of(old_text) for symbol in was] == [symbol.span.of(new_text) for symbol in present]:
        return same
    # An error that the base has too is a gap in the grammar, and no reason to stop comparing.
    if _touches_error(new_facts, present) and not _touches_error(old_facts, was):
        return same._replace(state="unknown", why_unknown=SYNTAX_ERROR)

    was = definitions(fingerprinted(base, old.path, [old.symbol]).symbols, old.symbol)
    present = definitions(fingerprinted(now, new.path, [new.symbol]).symbols, new.symbol)
    old_prints, new_prints = {s.fingerprint for s in was}, {s.fingerprint for s in present}
    changed = [symbol for symbol in present if symbol.fingerprint not in old_prints]
    duplicates = _duplicates(was, present, changed)
    if old_prints <= new_prints:
        return same._replace(duplicates=duplicates)
    return same._replace(state="changed", symbols=tuple(changed or present), duplicates=duplicates)


def _touches_error(facts: FileFacts, symbols: Sequence[Symbol]) -> bool:
    return any(
        error.start <= symbol.span.end and symbol.span.start <= error.end
        for error in facts.errors
        for symbol in symbols
    )


def _duplicates(was: Sequence[Symbol], present: Sequence[Symbol], unlike: Sequence[Symbol]) -> tuple[Symbol, ...]:
    """The new definitions that compete with an old one, rather than overload it."""
    old_variants = {symbol.variant for symbol in was}

    def slot(symbol: Symbol) -> str:
        """A definition under a new condition replaces, when that holds, one that stands under none."""
        return symbol.variant if symbol.variant in old_variants else re.sub(r"[a-z_]+\([^()]*\)", "", symbol.variant)

    surplus = Counter(map(slot, present))
    surplus.subtract(map(slot, was))
    found = []
    for symbol in reversed(unlike):
        if slot(symbol) in old_variants and surplus[slot(symbol)] > 0:
            surplus[slot(symbol)] -= 1
            found.append(symbol)
    return tuple(reversed(found))
