"""Looks a dead link up in the commit that ended it."""

from typing import NamedTuple

from chesterton.analysis.fate import Former
from chesterton.analysis.globs import matcher
from chesterton.analysis.locator import Locator
from chesterton.analysis.moves import Transition, renamed_glob
from chesterton.analysis.revision import Revision
from chesterton.analysis.snapshot import Snapshot
from chesterton.analysis.symbols import SYMBOLS, definitions, full_name, last_segment


class Ending(NamedTuple):
    candidates: tuple[Locator, ...] = ()
    """Where that commit put it. Exactly one is a move."""
    former: Former | None = None


class Past:
    """Its answers depend on the base alone, so they outlast every edit."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._history = snapshot.history
        self._memo = snapshot.now.memo
        self._endings: dict[tuple[Locator, str | None], Ending] = {}
        self._had: dict[tuple[str, str], bool] = {}

    def ending(self, locator: Locator, file_now: str | None) -> Ending:
        """`file_now` is the present path of a symbol's file."""
        key = (locator, file_now)
        if key not in self._endings:
            if locator.kind == "glob":
                self._endings[key] = self._glob(locator)
            else:
                self._endings[key] = self._symbol(locator, file_now) if locator.symbol else self._file(locator.path)
        return self._endings[key]

    def had_symbol(self, path: str, name: str) -> bool:
        if (path, name) not in self._had:
            self._had[path, name] = self._last_with(path, name, exactly=True) is not None
        return self._had[path, name]

    def _transition(self, commit: str) -> Transition:
        assert self._history
        step = self._history.step(commit)
        before, after = (Revision(source, self._memo, past=True) for source in (step.before, step.after))
        return Transition(before, after, step.changed, step.after.paths)

    def _file(self, path: str) -> Ending:
        commit = self._history.endings().get(path) if self._history else None
        if commit is None:
            return Ending()
        return Ending(tuple(Locator("file", new) for new in self._transition(commit).destinations(path)))

    def _glob(self, locator: Locator) -> Ending:
        matches = matcher(locator.path)
        endings = self._history.endings() if self._history else {}
        commit = next((commit for path, commit in endings.items() if matches(path)), None)
        renamed = renamed_glob(locator, self._transition(commit).moves_out_of(locator.path)) if commit else None
        return Ending((renamed,) if renamed else ())

    def _symbol(self, locator: Locator, file_now: str | None) -> Ending:
        for path in dict.fromkeys(filter(None, (file_now, locator.path))):
            if found := self._last_with(path, locator.symbol, exactly=False):
                transition, name = found
                onward = [path] if path in transition.present else transition.destinations(path)
                now_at = onward[0] if len(onward) == 1 else None
                if now_at and definitions(transition.after.facts(now_at, SYMBOLS).symbols, name):
                    # It went with its file, and its story goes on under that file's name.
                    places = [Locator("file", now_at, name)]
                else:
                    places = transition.symbol_destinations(path, name, now_at=now_at)
                spans = tuple(s.span for s in definitions(transition.before.facts(path, SYMBOLS).symbols, name))
                return Ending(tuple(places), Former(path, transition.before.text(path) or b"", spans))
        return Ending()

    def _last_with(self, path: str, written: str, *, exactly: bool) -> tuple[Transition, str] | None:
        """The latest commit that took the symbol out of the file, and the symbol's full name."""
        word = last_segment(written).encode()
        for commit in self._history.touching(path) if self._history else ():
            transition = self._transition(commit)
            if word not in (transition.before.text(path) or b""):
                continue
            name = full_name(transition.before.facts(path, SYMBOLS).symbols, written)
            wanted = name == written or not exactly
            if name and wanted and not definitions(transition.after.facts(path, SYMBOLS).symbols, name):
                return transition, name
        return None
