"""Digests of code that change when its meaning may have, and not when it is only reformatted."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from hashlib import blake2b
from threading import Lock

from chesterton.model.facts import Symbol
from chesterton.model.text import Span
from chesterton.syntax.outline import Definition, definitions_in
from chesterton.syntax.parsing import Parsed
from chesterton.syntax.shape import GROUP, MEMBER_OF, SEPARATOR, STRING, Nested, marks_in, shape_of
from chesterton.syntax.statements import nodes_in

_MOVABLE = ("function", "method", "class", "key", "scope")
_ITSELF = ("self", "this", "cls", "Self", "static")
_MOST_CHARACTERS = 4_000_000
_MOST_RANGES = 24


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
        for start in self._starts[bisect_left(self._starts, span.start + 1) : bisect_left(self._starts, span.end)]:
            inner = self._movable[start]
            if start >= at and self._recall(inner.span) is not None and self._is_lifted(inner):
                parts.append((at, start))
                at = inner.span.end
        parts = [(start, end) for start, end in [*parts, (at, span.end)] if text[start:end].strip()]
        return parts if len(parts) <= _MOST_RANGES else [(max(0, span.start), span.end)]

    def _is_lifted(self, definition: Definition) -> bool:
        parent = nodes_in(self._parsed, definition.span)[0].parent
        return parent is not None and parent.type in self._parsed.grammar.blocks

    def _key(self, span: Span) -> Hashable:
        text = self._parsed.text
        column = span.start - text.rfind(b"\n", max(0, span.start - 200), span.start)
        return (
            self._parsed.grammar.language.name,
            min(column, 200),
            blake2b(text[span.start : span.end], digest_size=16).digest(),
        )

    def _recall(self, span: Span) -> str | None:
        if span not in self._known:
            self._known[span] = _memory.shapes.get(self._key(span)) if self._is_sound(span) else None
        return self._known[span]

    def _keep(self, span: Span, shape: str) -> None:
        self._known[span] = shape
        if self._is_sound(span):
            _memory.keep(self._key(span), shape)

    def _is_sound(self, span: Span) -> bool:
        """Near an error, the same text may parse in another way."""
        return not (self._parsed.root.has_error and self._parsed.at(*span).has_error)


def with_fingerprints(parsed: Parsed, symbols: list[Symbol], names: Iterable[str]) -> list[Symbol]:
    whole = set(names)
    endings = ("",) if "*" in whole else tuple("." + name for name in whole)
    fingerprinter = Fingerprinter(parsed)
    return [fingerprinter.of_symbol(s) if s.name in whole or s.name.endswith(endings) else s for s in symbols]


def _anonymous(shape: str, symbol: Symbol, language: str) -> str:
    """Without `export`, the symbol's name, and what it calls itself by. A namesake on another object stays."""
    name = symbol.name.rpartition(".")[2]
    parts = shape.removeprefix(f"export{SEPARATOR}").removeprefix(f"default{SEPARATOR}").split(SEPARATOR)
    places = [index for index, part in enumerate(parts) if part == name or part == STRING + name]
    bare = [index for index in places if _neighbour(parts, index, -1) not in MEMBER_OF]
    own = (bare or places)[:1]
    if symbol.kind in ("class", "module"):
        own += [index for index in bare if parts[index] == name]
    elif symbol.kind in ("function", "method"):
        for index in places:
            # In a Python method, the bare name is some other function's.
            direct = index in bare and (symbol.kind == "function" or language != "python")
            if _neighbour(parts, index, 1) == "(" and (direct or _neighbour(parts, index - 1, -1) in _ITSELF):
                own.append(index)
    for index in own:
        parts[index] = ""
    return SEPARATOR.join(parts)


def _neighbour(parts: list[str], index: int, step: int) -> str:
    index += step
    while 0 <= index < len(parts) and parts[index].startswith(GROUP):
        index += step
    return parts[index] if 0 <= index < len(parts) else ""
