"""One state of one project, in the client's terms."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import identity
from chesterton.lsp.buffers import Buffer, Mapper
from chesterton.lsp.uris import Spellings
from chesterton.model.entry import Entry
from chesterton.model.text import START, Span, Unit


def line_start(line: int) -> types.Range:
    position = types.Position(line=line, character=0)
    return types.Range(start=position, end=position)


class View:
    def __init__(
        self, root: Path, analysis: Analysis, buffers: Sequence[Buffer], spellings: Spellings, unit: Unit
    ) -> None:
        self.root = root
        self.analysis = analysis
        self.buffers = {buffer.path: buffer for buffer in buffers if buffer.path in analysis.snapshot.texts}
        self._spellings = spellings
        self._unit = unit
        self._mappers: dict[str, Mapper] = {}

    def holds(self, path: str) -> bool:
        """False for a file that is ignored, excluded or missing."""
        return path in self.analysis.snapshot.listing.paths or path in self.analysis.catalog.kinds

    def text(self, path: str) -> bytes:
        return self.analysis.snapshot.now.text(path) or b""

    def uri(self, path: str) -> str:
        buffer = self.buffers.get(path)
        return buffer.uri if buffer else self._spellings.uri(self.root, path)

    def mapper(self, path: str) -> Mapper:
        if path not in self._mappers:
            self._mappers[path] = Mapper(self.text(path), self.buffers.get(path), self._unit)
        return self._mappers[path]

    def range(self, path: str, span: Span) -> types.Range:
        return line_start(0) if span == START else self.mapper(path).range(span)

    def location(self, path: str, span: Span) -> types.Location:
        return types.Location(uri=self.uri(path), range=self.range(path, span))

    def line_of(self, entry: Entry) -> int:
        """Counted from 0."""
        return self.mapper(entry.path).position(entry.heading.start).line

    def current(self, entry: Entry) -> Entry | None:
        """The entry as the logs have it now. A finding may carry the base's, whose offsets mean nothing today."""
        catalog = self.analysis.catalog
        there = next((one for one in catalog.find_all(entry.id) if identity(one) == identity(entry)), None)
        return there or catalog.find(entry.id, near=entry.path)
