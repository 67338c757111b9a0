"""The files, or symbols in them, that an entry or a rule covers."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from chesterton.analysis.globs import fixed_folder, matcher
from chesterton.analysis.listing import Listing, folders_above
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision
from chesterton.analysis.symbols import spans_of
from chesterton.model.text import Span

T = TypeVar("T")
EVERYWHERE = (Locator("glob", "**"),)


def reaches(locator: Locator, path: str) -> bool:
    if locator.kind == "glob":
        return matcher(locator.path)(path)
    return locator.kind == "file" and locator.path == path


class Scope(NamedTuple):
    included: tuple[Locator, ...]
    excluded: tuple[Locator, ...] = ()

    def parts(self, path: str) -> list[str]:
        """The symbols of the file that are covered. The empty name stands for all of it."""
        if self.excluded and any(not locator.symbol and reaches(locator, path) for locator in self.excluded):
            return []
        return [locator.symbol for locator in self.included if reaches(locator, path)]

    def names(self, path: str) -> bool:
        """Whether the file is named individually, not by folder or glob."""
        return any(locator.kind == "file" and locator.path == path for locator in self.included)

    def regions(self, revision: Revision, path: str) -> list[Span]:
        parts = self.parts(path)
        if "" in parts:
            return [Span(0, len(revision.text(path) or b""))]
        return [span for symbol in parts for span in spans_of(revision, path, symbol)]

    def holds(self, revision: Revision, path: str, span: Span) -> bool:
        if not any(region.start <= span.start <= region.end for region in self.regions(revision, path)):
            return False
        holes = (locator.symbol for locator in self.excluded if locator.symbol and reaches(locator, path))
        return not any(hole.contains(span) for symbol in holes for hole in spans_of(revision, path, symbol))

    def files(self, listing: Listing) -> list[str]:
        found: dict[str, None] = {}
        for locator in self.included:
            if locator.kind == "glob":
                found.update(dict.fromkeys(listing.matching(locator.path)))
            elif locator.path in listing.paths:
                found[locator.path] = None
        return [path for path in found if self.parts(path)] if self.excluded else list(found)


class ScopeIndex(Generic[T]):
    """Finds the items whose scope covers a file, without trying every scope."""

    def __init__(self, items: Iterable[tuple[Scope, T]]) -> None:
        by_scope: dict[Scope, list[tuple[int, T]]] = {}
        for order, (scope, item) in enumerate(items):
            by_scope.setdefault(scope, []).append((order, item))
        self._groups = list(by_scope.items())
        self._by_folder: dict[str, set[int]] = {}
        self._by_place: dict[str, set[int]] = {}
        for number, (scope, _) in enumerate(self._groups):
            for locator in scope.included:
                place = fixed_folder(locator.path) if locator.kind == "glob" else locator.path
                self._by_place.setdefault(place, set()).add(number)

    def covering(self, path: str) -> list[T]:
        """In the order in which they were given."""
        folder = path[: path.rfind("/") + 1]
        if folder not in self._by_folder:
            places = folders_above(path)
            self._by_folder[folder] = {number for place in places for number in self._by_place.get(place, ())}
        numbers = self._by_folder[folder].union(self._by_place.get(path, ()))
        found = [pair for number in numbers if self._groups[number][0].parts(path) for pair in self._groups[number][1]]
        if len(numbers) > 1:
            found.sort(key=lambda pair: pair[0])
        return [item for _, item in found]
