"""Where a file or a symbol went between two revisions."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import pairwise
from posixpath import basename, splitext

from chesterton.analysis.globs import fixed_folder, matcher
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision
from chesterton.analysis.symbols import SYMBOLS, fingerprinted, last_segment
from chesterton.model.facts import Symbol, Token, Wanted
from chesterton.model.limits import MAX_SOURCE_BYTES
from chesterton.syntax.languages import language_of

_WORD = re.compile(rb"[\w\x80-\xff]+")
_ALIKE = 0.5
_TOO_CLOSE_TO_CALL = 0.1
# Past this many new files, only those that kept the file's name or its very bytes are compared.
_MOST_COMPARED = 400
# Up to this many changed files, looking at each costs less than working out which to skip.
_FEW_CHANGED = 30


class Transition:
    """Each answer is a list of the likeliest places: one is a move, and more are an ambiguous one."""

    def __init__(self, before: Revision, after: Revision, changed: Collection[str], present: Collection[str]) -> None:
        """`present` is the files of `after`."""
        self.before = before
        self.after = after
        self.present = present
        self._changed = changed
        self._phrases: dict[tuple[bool, str], frozenset[int]] = {}
        self._destinations: dict[str, list[str]] = {}
        self._tokens: dict[str, tuple[Token, ...]] = {}

    @cached_property
    def deleted(self) -> list[str]:
        return sorted(path for path in self._changed if path not in self.present and path in self.before.paths)

    @cached_property
    def added(self) -> list[str]:
        return sorted(path for path in self._changed if path in self.present and path not in self.before.paths)

    def destinations(self, path: str) -> list[str]:
        if path not in self._destinations:
            found = self._likeliest(path, self.added, forward=True)
            if len(found) == 1 and self._likeliest(found[0], self.deleted, forward=False) != [path]:
                found = []
            self._destinations[path] = found
        return self._destinations[path]

    def origin(self, path: str) -> str | None:
        """The name that a present file had before, which is usually the same."""
        if path in self.before.paths:
            return path
        found = self._likeliest(path, self.deleted, forward=False)
        return found[0] if len(found) == 1 and self.destinations(found[0]) == [path] else None

    def moves_out_of(self, glob: str) -> tuple[tuple[str, str], ...]:
        matches = matcher(glob)
        moves = ((path, self.destinations(path)) for path in self.deleted if matches(path))
        return tuple((old, new[0]) for old, new in moves if len(new) == 1 and not matches(new[0]))

    def _likeliest(self, path: str, candidates: list[str], *, forward: bool) -> list[str]:
        namesakes = [other for other in candidates if basename(other) == basename(path)]
        if len(namesakes) > 1:
            # In a renamed folder, the file that kept most of its path is the one.
            kept = {other: _shared_ending(path, other) for other in namesakes}
            most = max(kept.values())
            namesakes = [other for other in namesakes if kept[other] == most]

        def score(other: str) -> float:
            return self._likeness(path, other) if forward else self._likeness(other, path)

        if len(namesakes) == 1 and score(namesakes[0]) >= 1 - _TOO_CLOSE_TO_CALL:
            return namesakes
        scores = {other: score(other) for other in (candidates if len(candidates) <= _MOST_COMPARED else namesakes)}
        if len(candidates) > _MOST_COMPARED:
            scores |= dict.fromkeys(self._copies(path, forward=forward), 1.0)
        best = max(scores.values(), default=0.0)
        # A copy that is exact beats one that is nearly so, however near.
        floor = 1.0 if best == 1 else max(_ALIKE, best - _TOO_CLOSE_TO_CALL)
        close = [other for other, value in scores.items() if value >= floor]
        return [other for other in close if other in namesakes] or close

    def _copies(self, path: str, *, forward: bool) -> list[str]:
        text = (self.before if forward else self.after).text(path)
        return self._by_content[forward].get(hash(text), []) if text else []

    @cached_property
    def _by_content(self) -> dict[bool, dict[int, list[str]]]:
        index: dict[bool, dict[int, list[str]]] = {True: {}, False: {}}
        for forward, revision, paths in ((True, self.after, self.added), (False, self.before, self.deleted)):
            for path in paths:
                index[forward].setdefault(hash(revision.text(path)), []).append(path)
        return index

    def _likeness(self, old: str, new: str) -> float:
        """Pairs of neighbouring words are compared, so that reformatting does not hide a move."""
        if _was_shelved(old, new):
            return 0.0
        was, now = self._phrases_of(old, after=False), self._phrases_of(new, after=True)
        if was == now and self.before.text(old) == self.after.text(new):
            return 1.0 if was or basename(old) == basename(new) else 0.0
        if not was or not now or family_of(old) != family_of(new):
            return 0.0
        shared = len(was & now)
        grown = shared / len(was) >= 0.8 and shared >= 8
        return min(0.99, max(shared / max(len(was), len(now)), _ALIKE if grown else 0.0))

    def _phrases_of(self, path: str, *, after: bool) -> frozenset[int]:
        if (after, path) not in self._phrases:
            text = (self.after if after else self.before).text(path) or b""
            words = _WORD.findall(text[:MAX_SOURCE_BYTES])
            self._phrases[after, path] = frozenset(map(hash, pairwise([b"", *words])))
        return self._phrases[after, path]

    def symbol_destinations(self, path: str, name: str, *, now_at: str | None) -> list[Locator]:
        """Where the symbol's body, intact, has newly appeared. `now_at` is what became of its file."""
        old_symbols = fingerprinted(self.before, path, "*").symbols
        old = [symbol for symbol in old_symbols if symbol.name == name]
        if not old:
            return []
        body = old[0].body_fingerprint
        words = self._words_of(path, old[0]) if len(self._changed) > _FEW_CHANGED else set()
        found = [
            Locator("file", other, symbol.name)
            for other in sorted(self._changed)
            if other in self.present and family_of(other) == family_of(path) and self._holds(other, words)
            for symbol in self._new_symbols(other, path if other == now_at else other)
            if symbol.body_fingerprint == body and _is_code(symbol) == _is_code(old[0])
        ]
        if namesakes := [place for place in found if last_segment(place.symbol) == last_segment(name)]:
            return list(dict.fromkeys(namesakes))
        # A value such as `3` or `true` says too little to be followed under another name into another file.
        found = [place for place in found if place.path == now_at or _is_code(old[0])]
        remaining = {symbol.name for symbol in self.after.facts(now_at, SYMBOLS).symbols} if now_at else set()
        twins = {symbol.name for symbol in old_symbols if symbol.body_fingerprint == body} - remaining
        return list(dict.fromkeys(found)) if len(twins) == 1 or len(found) > 1 else []

    def _words_of(self, path: str, symbol: Symbol) -> set[bytes]:
        """Names that any intact copy of the body spells out. A file without them needs no parse, now or before."""
        if path not in self._tokens:
            self._tokens[path] = self.before.facts(path, Wanted(tokens=True)).tokens
        text, tokens = self.before.text(path) or b"", self._tokens[path]
        inside = (token for token in tokens if symbol.name_span.end <= token.start < symbol.span.end)
        written = {token.text for token in inside if text.startswith(token.text.encode(), token.start)}
        return {word.encode() for word in written - set(symbol.name.split(".")) if word.isidentifier()}

    def _holds(self, path: str, words: set[bytes]) -> bool:
        text = self.after.text(path) or b""
        return all(word in text for word in words)

    def _new_symbols(self, path: str, old_path: str) -> list[Symbol]:
        known = {symbol.name for symbol in self.before.facts(old_path, SYMBOLS).symbols}
        fresh = {symbol.name for symbol in self.after.facts(path, SYMBOLS).symbols} - known
        return [s for s in fingerprinted(self.after, path, "*").symbols if s.name in fresh] if fresh else []


def renamed_glob(glob: Locator, moves: Collection[tuple[str, str]]) -> Locator | None:
    """The glob under its folder's new name, if that is what most of the moves amount to."""
    folder = fixed_folder(glob.path)
    homes = Counter(
        new.removesuffix(old[len(folder) :]) for old, new in moves if ("/" + new).endswith("/" + old[len(folder) :])
    )
    if not folder or not homes:
        return None
    home, count = homes.most_common(1)[0]
    return glob._replace(path=home + glob.path[len(folder) :]) if home and 2 * count > len(moves) else None


def _is_code(symbol: Symbol) -> bool:
    return symbol.kind not in ("constant", "key")


def _was_shelved(old: str, new: str) -> bool:
    """`pay.py.bak` holds the same bytes as `pay.py` did, but nothing runs them."""
    language = language_of(old)
    return bool(language and language.is_code) and basename(new).startswith(basename(old)) and not language_of(new)


def family_of(path: str) -> str:
    """Files of one family can take each other's content: `a.js` may become `a.ts`."""
    language = language_of(path)
    name = language.name if language else splitext(path)[1].lower()
    return {"typescript": "javascript", "tsx": "javascript", "cpp": "c"}.get(name, name)


def _shared_ending(one: str, other: str) -> int:
    pairs = list(zip(reversed(one.split("/")), reversed(other.split("/")), strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))
