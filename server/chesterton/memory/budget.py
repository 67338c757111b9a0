"""Fits pieces of text, each with shorter forms, into a number of bytes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

Grade = Literal["full", "partial", "title", "left-out"]
CUT = " […]"


class Form(NamedTuple):
    grade: Grade
    text: str
    """With its last line end."""


class Piece(NamedTuple):
    section: str
    place: int
    """Orders the pieces of a section."""
    forms: tuple[Form, ...]
    """Shortest first."""
    id: str = ""
    """Of the record or boot file that it shows."""


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def trimmed(text: str, most: int) -> str:
    """The beginning, within `most` bytes, marked if it is not the whole."""
    if size(text) <= most:
        return text
    start = text.encode(errors="replace")[: most - size(CUT)].decode(errors="ignore")
    whole_words = start.rpartition(" ")[0]
    return (whole_words if len(whole_words) > len(start) - 20 and whole_words else start).rstrip() + CUT


def in_turn(*lanes: Sequence[Piece]) -> list[Piece]:
    """One from each lane, then the next of each, so that a long lane does not crowd out a short one."""
    return [piece for row in zip_longest(*lanes) for piece in row if piece]


class Page:
    def __init__(self, headings: Mapping[str, str]) -> None:
        """`headings` has every section, in the order of the page."""
        self._headings = headings
        self._chosen: dict[str, dict[int, tuple[Piece, Form]]] = {section: {} for section in headings}
        self.used = 0

    def blank(self) -> "Page":
        return Page(self._headings)

    def offer(self, pieces: Iterable[Piece], ceiling: float, widest: float = float("inf")) -> None:
        """Gives each piece its longest form, of at most `widest` bytes, that keeps the page within `ceiling`.

        A piece's shortest form is never too wide, and no piece gets shorter than it already is.
        """
        for piece in pieces:
            chosen = self._chosen[piece.section]
            held = size(chosen[piece.place][1].text) if piece.place in chosen else 0
            heading = 0 if chosen else size(self._headings[piece.section])
            for form in reversed(piece.forms):
                growth = size(form.text) - held + heading
                if (size(form.text) <= widest or form is piece.forms[0]) and 0 < growth <= ceiling - self.used:
                    chosen[piece.place] = piece, form
                    self.used += growth
                    break

    def grade(self, piece: Piece) -> Grade:
        shown = self._chosen[piece.section].get(piece.place)
        return shown[1].grade if shown else "left-out"

    def size_of(self, *sections: str) -> int:
        return sum(size(self._section(section)) for section in sections)

    @property
    def text(self) -> str:
        return "".join(map(self._section, self._headings))

    def _section(self, section: str) -> str:
        shown = "".join(form.text for _, (_, form) in sorted(self._chosen[section].items()))
        return self._headings[section] + shown if shown else ""
