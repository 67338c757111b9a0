"""`protected-duplicated` across files: a protected name was defined again, differently, in its entry's scope."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.locator import Locator
from chesterton.analysis.moves import family_of
from chesterton.analysis.rulebook import Watch
from chesterton.analysis.scope import EVERYWHERE
from chesterton.analysis.symbols import SYMBOLS, definitions, fingerprinted, last_segment
from chesterton.checks.wording import quoted
from chesterton.model.finding import Finding
from chesterton.syntax.languages import language_of


class Duplicates:
    def __init__(self, analysis: Analysis) -> None:
        self.involved: set[str] = set()
        """The files whose result depends on another file."""
        self._by_name: dict[str, list[Watch]] = {}
        for watch in analysis.rulebook.watches:
            if watch.role == "protect" and watch.locator.kind == "file" and watch.locator.symbol:
                self._by_name.setdefault(last_segment(watch.locator.symbol), []).append(watch)

    def check(self, analysis: Analysis, path: str) -> Iterator[Finding]:
        now, base, language = analysis.snapshot.now, analysis.snapshot.base, language_of(path)
        if not (self._by_name and base and language and language.is_code):
            return
        origin = analysis.change.origin(path)
        known = {symbol.name for symbol in base.facts(origin, SYMBOLS).symbols} if origin else set()
        for symbol in now.facts(path, SYMBOLS).symbols:
            if symbol.name in known:
                continue
            for watch in self._by_name.get(last_segment(symbol.name), ()):
                if watch.locator.path == path:
                    continue
                self.involved.add(path)
                if self._is_rival(analysis, watch, Locator("file", path, symbol.name)):
                    what = f"This is a second definition of {quoted(watch.locator)}, which {watch.entry.id} protects"
                    yield Finding("protected-duplicated", path, symbol.name_span, what, watch.entry, symbol.name)

    def _is_rival(self, analysis: Analysis, watch: Watch, new: Locator) -> bool:
        now, entry = analysis.snapshot.now, watch.entry
        fate = analysis.change.fate(watch.locator)
        own = fate.now
        if not (own and fate.symbols) or own.symbol != new.symbol or own.path == new.path:
            return False
        scope = analysis.rulebook.reach.of_entry(entry)
        if not scope._replace(included=scope.included or EVERYWHERE).parts(new.path):
            return False
        if family_of(own.path) != family_of(new.path):
            return False
        ours, theirs = (
            {s.body_fingerprint for s in definitions(fingerprinted(now, place.path, [new.symbol]).symbols, new.symbol)}
            for place in (own, new)
        )
        return not theirs <= ours
