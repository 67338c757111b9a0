"""Walks TOML and JSON for keys and strings with their positions, which the standard parsers do not give."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from chesterton.model.limits import MAX_MANIFEST_ITEMS, MAX_MANIFEST_NESTING
from chesterton.model.text import Span, line_number

_JSON_SPACE = re.compile(rb"\s*+")
_JSON_STRING = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"')
_JSON_SCALAR = re.compile(rb"true|false|null|-?\d[\d.eE+-]*+")
_TOML_SPACE = re.compile(rb"(?:\s++|#[^\n]*+)*+")
_TOML_LINE_END = re.compile(rb"[ \t]*+(?:#[^\n]*+)?(?:\n|\Z)")
_TOML_STRING = re.compile(
    rb""" \"{3}(?:[^"\\]++|\\.|"(?!""))*+"{3,5} | '{3}(?:[^']++|'(?!''))*+'{3,5}
        | "(?:[^"\\\n]++|\\[^\n])*+" | '[^'\n]*+' """,
    re.VERBOSE | re.DOTALL,
)
_TOML_SCALAR = re.compile(rb"true|false|[+-]?(?:inf|nan|\d[\w.:+-]*+(?:[ ]\d\d:[\w.:+-]++)?)")
_BARE_KEY = re.compile(rb"[\w-]++")


class Broken(Exception):
    """The message is a clause that says why a manifest cannot be read."""


class Word(NamedTuple):
    text: str
    span: Span
    """Inside the quotes."""

    def part(self, start: int, end: int) -> "Word":
        """With an escape in the word, positions inside it are unknown, and a part keeps the span of the whole."""
        if len(self.text.encode()) != self.span.end - self.span.start:
            return Word(self.text[start:end], self.span)
        offset = self.span.start + len(self.text[:start].encode())
        return Word(self.text[start:end], Span(offset, offset + len(self.text[start:end].encode())))


class Leaf(NamedTuple):
    keys: tuple[Word, ...]
    """From the top of the file. The items of an array share its keys."""
    value: Word | None = None
    """None where a table opens."""

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(key.text for key in self.keys)


class _Walker:
    """JSON. TOML's arrays and inline tables have the same shape, with other tokens."""

    format, assignment, allows_trailing_comma = "JSON", b":", False
    space, string, scalar = _JSON_SPACE, _JSON_STRING, _JSON_SCALAR

    def __init__(self, text: bytes) -> None:
        self.text, self.position, self.count = text, 0, 0

    def document(self) -> Iterator[Leaf]:
        yield from self.value((), 0)
        if not self.at_end():
            self.fail()

    def value(self, keys: tuple[Word, ...], depth: int) -> Iterator[Leaf]:
        self.count_item()
        if max(depth, len(keys)) > MAX_MANIFEST_NESTING:
            raise Broken(f"it is nested more than {MAX_MANIFEST_NESTING} deep")
        if self.accept(b"["):
            for _ in self.items(b"]"):
                yield from self.value(keys, depth + 1)
        elif self.accept(b"{"):
            yield Leaf(keys)
            for _ in self.items(b"}"):
                yield from self.pair(keys, depth + 1)
        else:
            yield Leaf(keys, self.word(self.scalar))

    def pair(self, keys: tuple[Word, ...], depth: int) -> Iterator[Leaf]:
        keys += self.key()
        self.expect(self.assignment)
        yield from self.value(keys, depth)

    def items(self, closer: bytes) -> Iterator[None]:
        if self.accept(closer):
            return
        yield None
        while not self.accept(closer):
            self.expect(b",")
            if self.allows_trailing_comma and self.accept(closer):
                return
            yield None

    def key(self) -> tuple[Word, ...]:
        return (self.key_part(None),)

    def key_part(self, bare: re.Pattern[bytes] | None) -> Word:
        self.count_item()
        return self.word(bare)

    def count_item(self) -> None:
        self.count += 1
        if self.count > MAX_MANIFEST_ITEMS:
            raise Broken(f"it has more than {MAX_MANIFEST_ITEMS:,} keys and values")

    def word(self, bare: re.Pattern[bytes] | None) -> Word:
        self.take(self.space)
        start = self.position
        if token := self.take(self.string):
            quotes = 3 if token.startswith((b'"""', b"'''")) else 1
            try:
                text = self.unescape(token) if b"\\" in token else token[quotes:-quotes].decode()
                # JSON's escapes can spell half of a surrogate pair, which could not be stored or printed.
                return Word(text.encode(errors="replace").decode(), Span(start + quotes, self.position - quotes))
            except ValueError:
                self.fail()
        if not (bare and (token := self.take(bare))):
            self.fail()
        return Word(token.decode(), Span(start, self.position))

    def unescape(self, token: bytes) -> str:
        return str(json.loads(token.decode()))

    def take(self, pattern: re.Pattern[bytes]) -> bytes:
        match = pattern.match(self.text, self.position)
        self.position = match.end() if match else self.position
        return match[0] if match else b""

    def accept(self, token: bytes) -> bool:
        self.take(self.space)
        found = self.text.startswith(token, self.position)
        self.position += len(token) if found else 0
        return found

    def expect(self, token: bytes) -> None:
        if not self.accept(token):
            self.fail()

    def at_end(self) -> bool:
        self.take(self.space)
        return self.position == len(self.text)

    def fail(self) -> NoReturn:
        raise Broken(f"it is not valid {self.format} (line {line_number(self.text, self.position)})")


class _TomlWalker(_Walker):
    """Takes TOML 1.1's inline tables, which may span lines."""

    format, assignment, allows_trailing_comma = "TOML", b"=", True
    space, string, scalar = _TOML_SPACE, _TOML_STRING, _TOML_SCALAR

    def document(self) -> Iterator[Leaf]:
        table: tuple[Word, ...] = ()
        while not self.at_end():
            closer = b"]]" if self.accept(b"[[") else b"]" if self.accept(b"[") else b""
            if closer:
                table = self.key()
                self.expect(closer)
                yield Leaf(table)
            else:
                yield from self.pair(table, 0)
            if not _TOML_LINE_END.match(self.text, self.position):
                self.fail()

    def key(self) -> tuple[Word, ...]:
        words = [self.key_part(_BARE_KEY)]
        while self.accept(b"."):
            words.append(self.key_part(_BARE_KEY))
        return tuple(words)

    def unescape(self, token: bytes) -> str:
        import tomllib

        return str(tomllib.loads(f"value = {token.decode()}")["value"])


def json_leaves(text: bytes) -> list[Leaf]:
    return list(_Walker(text).document())


def toml_leaves(text: bytes) -> list[Leaf]:
    return list(_TomlWalker(text).document())


def is_under(path: tuple[str, ...], table: tuple[str, ...]) -> bool:
    """Whether `path` is `table` or lies within it. `*` in `table` stands for any one key."""
    return len(path) >= len(table) and all(wanted in ("*", key) for wanted, key in zip(table, path, strict=False))


def keyed_entries(leaves: list[Leaf], table: tuple[str, ...]) -> list[tuple[Word, dict[str, Word]]]:
    """Each key of a table, once however many dotted keys spell it, with its settings. A plain value is setting ``."""
    entries: dict[tuple[str, ...], tuple[Word, dict[str, Word]]] = {}
    depth = len(table)
    for leaf in leaves:
        if len(leaf.keys) > depth and is_under(path := leaf.path, table):
            _, settings = entries.setdefault(path[: depth + 1], (leaf.keys[depth], {}))
            if leaf.value:
                settings[".".join(path[depth + 1 :])] = leaf.value
    return list(entries.values())
