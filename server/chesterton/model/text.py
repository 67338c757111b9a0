"""Text as the engine sees it: UTF-8 with no BOM and LF line ends, addressed by byte offsets."""

from bisect import bisect_right
from itertools import accumulate
from typing import Literal, NamedTuple

Unit = Literal["utf-8", "utf-16", "utf-32"]
"""What a column counts, in the protocol's words. `utf-32` is code points."""


class Span(NamedTuple):
    """Byte offsets into normalised text. The end is exclusive."""

    start: int
    end: int

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def of(self, text: bytes) -> str:
        return text[self.start : self.end].decode(errors="replace")


START = Span(0, 0)


def normalise(raw: bytes) -> bytes:
    """Lines and columns of the result are those that an editor shows for `raw`."""
    if not raw.isascii():
        raw = raw.decode("utf-8-sig", "replace").encode()
    return raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in raw else raw


def is_binary(text: bytes) -> bool:
    return b"\0" in text[:8000]


def shorten(text: str, width: int = 60) -> str:
    """On one line, for a message."""
    line = " ".join(text[: 8 * width].split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def line_span(text: bytes, offset: int) -> Span:
    """The line that holds `offset`, without its line end."""
    end = text.find(b"\n", offset)
    return Span(text.rfind(b"\n", 0, offset) + 1, len(text) if end < 0 else end)


def line_number(text: bytes, offset: int) -> int:
    """Counted from 1."""
    return text.count(b"\n", 0, offset) + 1


class LineIndex:
    """Converts between offsets and zero-based (line, column). Only LF ends a line: a form feed does not."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split(b"\n"))][:-1]

    @property
    def line_count(self) -> int:
        return len(self._starts)

    def line(self, line: int) -> Span:
        if line >= len(self._starts):
            return Span(len(self.text), len(self.text))
        return line_span(self.text, self._starts[line])

    def position(self, offset: int, unit: Unit = "utf-32") -> tuple[int, int]:
        offset = min(offset, len(self.text))
        line = bisect_right(self._starts, offset) - 1
        before = self.text[self._starts[line] : offset]
        if unit == "utf-8" or before.isascii():
            return line, len(before)
        characters = before.decode(errors="ignore")
        return line, len(characters) if unit == "utf-32" else len(characters.encode("utf-16-le")) // 2

    def offset(self, line: int, column: int, unit: Unit = "utf-32") -> int:
        """A column past the end of its line means that end, and one inside a character means its start."""
        start, end = self.line(line)
        content = self.text[start:end]
        if unit == "utf-8":
            before = content[:column].decode(errors="ignore")
        elif unit == "utf-16":
            before = content.decode().encode("utf-16-le")[: 2 * column].decode("utf-16-le", "ignore")
        else:
            before = content.decode()[:column]
        return start + len(before.encode())
