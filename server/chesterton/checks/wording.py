"""Pieces that the messages of several checks share."""

from collections.abc import Iterable

from chesterton.analysis.locator import Locator
from chesterton.model.entry import Entry
from chesterton.model.finding import Finding
from chesterton.model.text import START, Span, shorten


def quoted(text: object) -> str:
    return f"`{shorten(str(text), 80)}`"


def maybe_moved(candidates: Iterable[Locator]) -> str:
    places = [quoted(place) for place in candidates]
    listed = " or ".join(places[:3]) + (" or elsewhere" if len(places) > 3 else "")
    return f" (it may have moved to {listed}; the move is ambiguous, so relink it by hand)" if len(places) > 1 else ""


def not_checked(entry: Entry, path: str, why: str) -> Finding:
    return Finding("not-checked", path, START, f"{entry.id} was not checked here, because {why}", entry, subject=why)


def cause_of(path: str, symbol: str = "") -> tuple[str, ...]:
    return (path, *symbol.split(".")) if symbol else (path,)


def cause_at(path: str, span: Span) -> tuple[str, ...]:
    """For a match, which shares its cause only with other matches at that very place."""
    return (f"{path}\0{span.start}",)


def layout_free(code: str) -> str:
    """For a fingerprint, which a formatter must not change."""
    return "".join(code.replace("'", '"').replace(",", "").replace(";", "").split())
