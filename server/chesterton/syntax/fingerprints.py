"""Digests of code that change when its meaning may have, and not when it is only reformatted."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from hashlib import blake2b
from itertools import pairwise
from threading import Lock

from chesterton.model.facts import Symbol
from chesterton.model.text import Span
from chesterton.syntax.outline import definitions_in
from chesterton.syntax.parsing import Parsed
from chesterton.syntax.shape import GROUP, MEMBER_OF, SEPARATOR, STRING, Nested, marks_in, shape_of
from chesterton.syntax.statements import nodes_in

_MOVABLE = ("function", "method", "class", "key", "scope")
_ITSELF = ("self", "this", "cls", "Self", "static")
_MOST_CHARACTERS = 4_000_000
_MOST_RANGES = 60


class _Memory:
    """The shapes of definitions by their text, so that an edit costs only the definitions that it is in."""

    def __init__(self) -> None:
        self.shapes: dict[Hashable, str] = {}
        self._size = 0
        self._lock = Lock()

    def keep(self, key: Hashable, shape: str) -> None:
        with self._lock:
            self._size += len(shape) + 200
            if self._size > _MOST_CHARACTERS:
                self.shapes, self._size = {}, len(shape)
            self.shapes[key] = shape


_memory = _Memory()


def digest(shape: str) -> str:
    return blake2b(shape.encode(), digest_size=10).hexdigest()


class Fingerprinter:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed
        self._movable = {one.span.start: one for one in reversed(definitions_in(parsed)) if one.role in _MOVABLE}
        self._starts = sorted(self._movable)
        self._known: dict[Span, str | None] = {}
        """Once a shape is counted on, it must not vanish when the shared memory is emptied."""
        self._keys: dict[Span, Hashable] = {}
        self._blocks: dict[Span, int] = {}
        """The id of the block that a definition is a statement of."""

    def of_file(self) -> str:
        parsed = self._parsed
        marks = marks_in(parsed, parsed.root, self._unknown_parts(Span(-1, len(parsed.text) + 1)))
        return digest(SEPARATOR.join(shape_of(parsed, [parsed.root], marks, self).parts))

    def of_symbol(self, symbol: Symbol) -> Symbol:
        parsed, span = self._parsed, symbol.span
        shape = self._recall(span)
        if shape is None:
            nodes = nodes_in(parsed, span)
            marks = marks_in(parsed, nodes[0].parent or parsed.root, self._unknown_parts(span))
            shape = SEPARATOR.join(shape_of(parsed, nodes, marks, self).parts)
            self._keep(span, shape)
        body = _anonymous(shape, symbol, parsed.grammar.language.name)
        return symbol._replace(fingerprint=digest(shape), body_fingerprint=digest(body))

    def starting_at(self, start: int) -> Nested | None:
        one = self._movable.get(start)
        return Nested(one.span.end, (one.name, one.variant), self._recall(one.span)) if one else None

    def learn(self, start: int, shape: str) -> None:
        self._keep(self._movable[start].span, shape)

    def _unknown_parts(self, span: Span) -> list[tuple[int, int]]:
        """The span without the definitions in it that need no walk."""
        text, parts, at = self._parsed.text, [], max(0, span.start)
        touched: set[int] = set()
        for start in self._starts[bisect_left(self._starts, span.start + 1) : bisect_left(self._starts, span.end)]:
            inner = self._movable[start]
            if start >= at and self._recall(inner.span) is not None and inner.span in self._blocks:
                # Each block is touched once, since it may have a mark of its own.
                parts.append((at, start + (self._blocks[inner.span] not in touched)))
                touched.add(self._blocks[inner.span])
                at = inner.span.end
        parts = [(start, end) for start, end in [*parts, (at, span.end)] if text[start:end].strip()]
        return parts if len(parts) <= _MOST_RANGES else [(max(0, span.start), span.end)]

    def _key(self, span: Span) -> Hashable:
        """None near an error. There, and under another parent, the same text may parse in another way."""
        if span not in self._keys:
            text, nodes = self._parsed.text, nodes_in(self._parsed, span)
            parent = nodes[0].parent or nodes[0]
            content = blake2b(text[span.start : span.end], digest_size=16).digest()
            key = (self._parsed.grammar, parent.type, nodes[-1].type, nodes[0].start_point[1], content)
            self._keys[span] = None if any(node.has_error for node in nodes) else key
            if parent.type in self._parsed.grammar.blocks:
                self._blocks[span] = parent.id
        return self._keys[span]

    def _recall(self, span: Span) -> str | None:
        if span not in self._known:
            self._known[span] = _memory.shapes.get(self._key(span))
        return self._known[span]

    def _keep(self, span: Span, shape: str) -> None:
        self._known[span] = shape
        if key := self._key(span):
            _memory.keep(key, shape)


def with_fingerprints(parsed: Parsed, symbols: list[Symbol], names: Iterable[str]) -> list[Symbol]:
    whole = set(names)
    endings = ("",) if "*" in whole else tuple("." + name for name in whole)
    fingerprinter = Fingerprinter(parsed)
    return [fingerprinter.of_symbol(s) if s.name in whole or s.name.endswith(endings) else s for s in symbols]


def _anonymous(shape: str, symbol: Symbol, language: str) -> str:
    """Without `export`, the symbol's name, and what it calls itself by. A namesake on another object stays."""
    name = symbol.name.rpartition(".")[2]
    shape = SEPARATOR + shape.removeprefix(f"export{SEPARATOR}").removeprefix(f"default{SEPARATOR}") + SEPARATOR
    if symbol.kind == "key":
        shape = shape.replace(SEPARATOR + STRING + name + SEPARATOR, SEPARATOR + name + SEPARATOR, 1)
    first, *pieces = shape.split(SEPARATOR + name + SEPARATOR)
    uses = [(_tokens(before[-200:])[-2:], _tokens(after[:200])[:1]) for before, after in pairwise([first, *pieces])]
    is_member = [bool(before) and before[-1] in MEMBER_OF for before, _ in uses]
    definition = is_member.index(False) if False in is_member else 0
    # In a Python method, the bare name is some other function's.
    calls_bare = symbol.kind == "function" or (symbol.kind == "method" and language != "python")
    kept = [first]
    for index, (before, after) in enumerate(uses):
        if symbol.kind in ("class", "module"):
            own = not is_member[index]
        else:
            own = after == ["("] and (before[0] in _ITSELF if is_member[index] else calls_bare)
        kept += ["" if own or index == definition else name, pieces[index]]
    return SEPARATOR.join(kept)


def _tokens(shape: str) -> list[str]:
    return [part for part in shape.split(SEPARATOR) if not part.startswith(GROUP)]
