"""The client's open files, and positions in them."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from chesterton.model.text import LineIndex, Span, Unit, normalise


class Buffer(NamedTuple):
    uri: str
    version: int
    raw: bytes
    original: bytes
    """As it was opened, which is the base where there is no history."""
    file: Path | None
    saved: bool
    """Whether it is unedited since it was read from, or written to, its file."""
    root: Path | None = None
    """That of its project."""
    path: str = ""
    completed: bytes | None = None
    """With the records that its file has gained and that it has not caught up with."""
    additions: tuple[Span, ...] = ()
    """Where those records stand, each in the text that holds it and the earlier ones."""

    @property
    def effective(self) -> bytes:
        """What saving it would leave on disk."""
        return self.raw if self.completed is None else self.completed


def encode(text: str) -> bytes:
    """A lone surrogate becomes `?`, which takes one column like it."""
    return text.encode(errors="replace")


def apply_changes(raw: bytes, changes: Sequence[types.TextDocumentContentChangeEvent], unit: Unit) -> bytes:
    for change in changes:
        if isinstance(change, types.TextDocumentContentChangePartial):
            # Unlike those of `str`, the lines of `bytes` end where the protocol's do.
            lines = raw.splitlines(keepends=True)
            start, end = sorted(_offset(lines, edge, unit) for edge in (change.range.start, change.range.end))
            raw = raw[:start] + encode(change.text) + raw[end:]
        else:
            raw = encode(change.text)
    return raw


def _offset(lines: list[bytes], position: types.Position, unit: Unit) -> int:
    line = lines[position.line].rstrip(b"\r\n") if position.line < len(lines) else b""
    return sum(map(len, lines[: position.line])) + LineIndex(line).offset(0, position.character, unit)


class Mapper:
    """Converts between offsets in the engine's text of a file and positions in the client's."""

    def __init__(self, text: bytes, buffer: Buffer | None, unit: Unit) -> None:
        self._unit = unit
        self._additions = buffer.additions if buffer else ()
        self._mark = BOM_UTF8 if buffer and buffer.raw.startswith(BOM_UTF8) else b""
        self._text = normalise(buffer.raw) if buffer and buffer.additions else text

    @cached_property
    def _index(self) -> LineIndex:
        return LineIndex(self._mark + self._text)

    def position(self, offset: int) -> types.Position:
        for start, end in reversed(self._additions):
            offset = offset if offset <= start else max(start, offset - (end - start))
        line, character = self._index.position(offset + len(self._mark), self._unit)
        return types.Position(line=line, character=character)

    def range(self, span: Span) -> types.Range:
        return types.Range(start=self.position(span.start), end=self.position(span.end))

    def offset(self, position: types.Position) -> int:
        offset = max(0, self._index.offset(position.line, position.character, self._unit) - len(self._mark))
        for start, end in self._additions:
            offset += end - start if offset > start else 0
        return offset

    def span(self, selection: types.Range) -> Span:
        return Span(*sorted((self.offset(selection.start), self.offset(selection.end))))
