"""Gives each file, glob and symbol one fate between the base and now, following it through earlier commits too."""

from collections.abc import Collection
from functools import cached_property

from chesterton.analysis.fate import SYNTAX_ERROR, Fate, Former, Loss
from chesterton.analysis.globs import matcher
from chesterton.analysis.locator import Locator
from chesterton.analysis.moves import Transition, renamed_glob
from chesterton.analysis.past import Past
from chesterton.analysis.revision import Revision
from chesterton.analysis.snapshot import Snapshot
from chesterton.analysis.symbol_fate import compare
from chesterton.analysis.symbols import SYMBOLS, definitions, full_name, is_within, last_segment, may_hide

_MOST_HOPS = 12


class Change:
    def __init__(self, snapshot: Snapshot, previous: "Change | None" = None, edited: Collection[str] = ()) -> None:
        """`previous` is of a snapshot with the same base and paths, which differs only in `edited`."""
        self._snapshot = snapshot
        self._past: Past = previous._past if previous else Past(snapshot)
        self._fates: dict[Locator, Fate] = {}
        self._losses: dict[str, tuple[Loss, ...]] = {}
        if previous:
            # Editing a new file can turn another's deletion into a move out of a glob.
            steady = ("file",) if previous.since_base and previous.since_base.deleted else ("file", "glob")
            self._fates = {
                locator: fate
                for locator, fate in previous._fates.copy().items()
                if locator.path not in edited and locator.kind in steady and not (fate.moved or fate.gone)
            }
            self._losses = {path: () for path, lost in previous._losses.copy().items() if not lost}
            for path in edited:
                self._losses.pop(path, None)

    @cached_property
    def since_base(self) -> Transition | None:
        snapshot = self._snapshot
        if snapshot.base is None:
            return None
        return Transition(snapshot.base, snapshot.now, snapshot.changed, snapshot.listing.paths)

    def origin(self, path: str) -> str | None:
        """The path at the base of a present file. None if it is new, or there is no base."""
        return self.since_base.origin(path) if self.since_base else None

    def fate(self, locator: Locator) -> Fate:
        fate = self._fates.get(locator)
        if fate is None:
            fate = self._fates[locator] = self._follow(locator, _MOST_HOPS)
        return fate

    def _follow(self, locator: Locator, hops: int) -> Fate:
        if locator.kind == "invalid":
            return Fate("unknown")
        if locator.kind == "glob":
            fate = self._glob(locator)
        else:
            fate = self._symbol(locator) if locator.symbol else self._file(locator)
        if fate.state != "absent" or not hops:
            return fate
        ending = self._past.ending(locator, fate.now.path if fate.now else None)
        if len(ending.candidates) != 1:
            return fate._replace(candidates=ending.candidates, former=ending.former)
        onward = self._follow(ending.candidates[0], hops - 1)
        return onward if onward.gone else onward._replace(moved=True)

    def _file(self, locator: Locator) -> Fate:
        snapshot, path = self._snapshot, locator.path
        if path in snapshot.listing.paths and path not in snapshot.changed:
            return Fate("same", locator)
        if path in snapshot.listing.paths:
            return self._compare_file(self.origin(path), locator)
        if not (self.since_base and path in self.since_base.before.paths):
            return Fate("absent")
        found = [Locator("file", other) for other in self.since_base.destinations(path)]
        if len(found) == 1:
            return self._compare_file(path, found[0])._replace(moved=True)
        return Fate("deleted", former=Former(path, self.since_base.before.text(path) or b""), candidates=tuple(found))

    def _compare_file(self, old_path: str | None, now: Locator) -> Fate:
        base = self._snapshot.base
        text = base.text(old_path) if base and old_path else None
        if old_path is None or text is None:
            return Fate("same", now)
        return Fate(
            "same" if text == self._snapshot.now.text(now.path) else "changed", now, former=Former(old_path, text)
        )

    def _glob(self, locator: Locator) -> Fate:
        lost = self.since_base and any(map(matcher(locator.path), self.since_base.deleted))
        moves = self.since_base.moves_out_of(locator.path) if self.since_base else ()
        if any(self._snapshot.listing.matching(locator.path)):
            return Fate("same", locator, strays=moves)
        if renamed := renamed_glob(locator, moves):
            return Fate("same", renamed, moved=True)
        return Fate("deleted" if lost else "absent", strays=moves)

    def _symbol(self, locator: Locator) -> Fate:
        snapshot = self._snapshot
        file = self.fate(locator._replace(symbol=""))
        path = file.now.path if file.now else None
        old_path = file.former.path if file.former and file.state != "absent" else None
        old_name = self._name_in(snapshot.base, old_path, locator.symbol) if snapshot.base and old_path else None
        here = Locator("file", path, old_name or locator.symbol) if path else None
        if here:
            facts = snapshot.now.facts(here.path, SYMBOLS)
            if facts.unknown:
                return Fate("unknown", here, file.moved, why_unknown=facts.unknown)
            name = old_name or self._name_in(snapshot.now, here.path, locator.symbol)
            if name and (present := definitions(facts.symbols, name)):
                here = here._replace(symbol=name)
                if snapshot.base and old_path and old_name:
                    old = Locator("file", old_path, old_name)
                    return compare(snapshot.base, old, snapshot.now, here)._replace(moved=file.moved)
                return Fate("same", here, file.moved, symbols=tuple(present))
            if may_hide(facts, snapshot.now.text(here.path) or b"", last_segment(here.symbol)):
                return Fate("unknown", here, file.moved, why_unknown=SYNTAX_ERROR)
        if not (self.since_base and old_path and old_name):
            return Fate("deleted" if file.state == "deleted" else "absent", here, candidates=file.candidates)
        base = self.since_base.before
        found = self.since_base.symbol_destinations(old_path, old_name, now_at=path)
        if len(found) == 1:
            present = definitions(snapshot.now.facts(found[0].path, SYMBOLS).symbols, found[0].symbol)
            return Fate("same", found[0], True, symbols=tuple(present))
        spans = tuple(symbol.span for symbol in definitions(base.facts(old_path, SYMBOLS).symbols, old_name))
        return Fate(
            "deleted", here, former=Former(old_path, base.text(old_path) or b"", spans), candidates=tuple(found)
        )

    def _name_in(self, revision: Revision, path: str, written: str) -> str | None:
        name = full_name(revision.facts(path, SYMBOLS).symbols, written)
        # A method must not stand in for a function of its name that an earlier commit deleted.
        return None if name and name != written and self._past.had_symbol(path, written) else name

    def losses(self, locator: Locator) -> tuple[Loss, ...]:
        """The outermost functions, classes and methods that a file had at the base and has no more."""
        fate = self.fate(locator)
        if fate.state != "changed" or locator.symbol or not (fate.now and fate.former and self.since_base):
            return ()
        path = fate.now.path
        if path not in self._losses:
            self._losses[path] = self._lost_from(self.since_base, fate.former.path, path)
        return self._losses[path]

    def _lost_from(self, transition: Transition, old_path: str, path: str) -> tuple[Loss, ...]:
        facts, text = transition.after.facts(path, SYMBOLS), transition.after.text(path) or b""
        if facts.unknown:
            return ()
        present = {symbol.name for symbol in facts.symbols}
        was = transition.before.facts(old_path, SYMBOLS).symbols
        functions = {symbol.name for symbol in was if symbol.kind in ("function", "method")}
        losses: list[Loss] = []
        for symbol in was:
            if (
                symbol.name not in present
                and symbol.kind in ("function", "method", "class")
                and symbol.name.rpartition(".")[0] not in functions
                and not any(is_within(symbol.name, loss.symbol.name) for loss in losses)
                and not may_hide(facts, text, last_segment(symbol.name))
            ):
                losses.append(Loss(symbol, tuple(transition.symbol_destinations(old_path, symbol.name, now_at=path))))
        return tuple(losses)
