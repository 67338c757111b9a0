"""The rules in force: today's, and those of the base that were given up without an amendment."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from chesterton.analysis.catalog import Catalog, Identity, identity
from chesterton.analysis.change import Change
from chesterton.analysis.lineage import new_amendments, pair_entries
from chesterton.analysis.listing import Listing
from chesterton.analysis.locator import Locator
from chesterton.analysis.reach import Reach
from chesterton.analysis.scope import Scope, ScopeIndex, reaches
from chesterton.analysis.snapshot import Snapshot
from chesterton.analysis.symbols import is_within
from chesterton.analysis.weakening import Scales, Weakening
from chesterton.model.entry import Entry, Rule, Target
from chesterton.model.text import START, Span
from chesterton.syntax.languages import Language, language_of


class Binding(NamedTuple):
    """A rule with its scope resolved."""

    entry: Entry
    rule: Rule
    scope: Scope
    inherited: bool = False
    """It is the base's, and today's log no longer holds it."""


class Watch(NamedTuple):
    """An item of an entry that names something which should exist."""

    entry: Entry
    role: Literal["protect", "files", "scope", "group", "except", "mention"]
    locator: Locator
    span: Span
    """Where to report on it in the log."""
    written: Target | None
    """None if today's log does not name it: it is the base's, or one file of a protected folder."""


class Rulebook:
    def __init__(self, snapshot: Snapshot, now: Catalog, base: Catalog, change: Change, reach: Reach) -> None:
        self.reach = reach
        self.entries: list[Entry] = []
        """Those that raise findings. One that was weakened carries the base's terms."""
        self.bindings: list[Binding] = []
        self.watches: list[Watch] = []
        self.weakenings: list[Weakening] = []
        self.amended: set[Identity] = set()
        self._languages: dict[Scope, frozenset[Language]] = {}
        deleted = change.since_base.deleted if change.since_base else []
        self._files = (snapshot.listing, Listing(deleted))
        self._deleted_names = {path.rpartition("/")[2] for path in deleted}

        scales = Scales(snapshot, now, change, reach)
        pairs: Sequence[tuple[Entry, Entry | None]] = (
            [(entry, entry) for entry in now.entries] if base is now else pair_entries(base, now, snapshot.now)
        )
        forebears = {identity(new): old for old, new in pairs if new}
        carried: set[Identity] = set()
        for entry in now.entries:
            if new_amendments(forebears.get(identity(entry)), entry):
                self.amended.add(identity(entry))
        for old, new in pairs:
            if old.status != "active" or (new and identity(new) in self.amended) or _has_successor(now, old, new):
                continue
            weakening = scales.weigh(old, new) if old is not new or snapshot.hidden else None
            if weakening:
                self.weakenings.append(weakening)
            if old is not new:
                self._carry(old, new, weakening)
                carried.update([identity(new)] if new else [])
        for entry in now.entries:
            if entry.status == "active" and identity(entry) not in carried:
                self._add(entry, forebears.get(identity(entry)))

    def _add(self, entry: Entry, old: Entry | None) -> None:
        self.entries.append(entry)
        self.bindings += [Binding(entry, rule, self.reach.of_rule(entry, rule)) for rule in entry.rules]
        self.watches += self._watches(entry)
        # Prose that was written since the base may well be about a file's removal.
        known = {target.path for target in old.mentions} if old else set()
        self.watches += self._mentions(entry, known)

    def _carry(self, old: Entry, new: Entry | None, weakening: Weakening | None) -> None:
        if new and new.status == "active":
            softened = weakening and any("severity" in loss for loss in weakening.losses)
            entry = new._replace(
                severity=old.severity if softened else new.severity, waivable=old.waivable and new.waivable
            )
            self._add(entry, old)
            if (old.text, old.path) == (new.text, new.path):
                return
        else:
            # Its place is today's, so that findings can point at it. A deleted one has none.
            place = new or old._replace(span=START, heading=START, id_span=None)
            entry = old._replace(path=place.path, span=place.span, heading=place.heading, id_span=place.id_span)
            entry = entry._replace(fields=new.fields if new else ())
            self.entries.append(entry)
        rules = weakening.rules if weakening else ()
        self.bindings += [Binding(entry, rule, self.reach.of_rule(old, rule), inherited=True) for rule in rules]
        # What the base named is watched until the change is accepted, so that a file and its line cannot go together.
        self.watches += [
            watch._replace(entry=entry, span=entry.heading, written=None)
            for watch in self._watches(old)
            if watch.role in ("protect", "files", "scope")
        ]

    def _watches(self, entry: Entry) -> Iterator[Watch]:
        resolver = self.reach.resolver
        excepted = Scope((), self.reach.locators(entry, entry.excepts))

        def watch(role: Literal["protect", "files", "scope", "group", "except"], target: Target) -> Watch:
            return Watch(entry, role, resolver.locate(target, entry.path), target.span, target)

        yield from (watch("files", target) for target in entry.files)
        yield from (watch("except", target) for target in entry.excepts)
        for rule in entry.rules:
            yield from (watch("scope", target) for target in rule.scope)
            if rule.kind == "change-together":
                yield from (watch("group", target) for target in (*rule.targets, *rule.followers))
            elif rule.kind == "protect":
                whole = watch("protect", rule.targets[0])
                yield whole
                if whole.locator.kind == "glob":
                    scope = excepted._replace(included=(whole.locator,))
                    for path in dict.fromkeys(path for listing in self._files for path in scope.files(listing)):
                        yield whole._replace(locator=Locator("file", path, whole.locator.symbol), written=None)

    def _mentions(self, entry: Entry, known: set[str]) -> Iterator[Watch]:
        for target in entry.mentions:
            if target.path in known and target.path.rpartition("/")[2] in self._deleted_names:
                locator = self.reach.resolver.mentioned(target, entry.path)
                if locator:
                    yield Watch(entry, "mention", locator._replace(symbol=""), target.span, target)

    @cached_property
    def index(self) -> ScopeIndex[Binding]:
        """The rules that are checked file by file."""
        elsewhere = ("protect", "protect-code", "change-together")
        return ScopeIndex((binding.scope, binding) for binding in self.bindings if binding.rule.kind not in elsewhere)

    def languages(self, scope: Scope) -> frozenset[Language]:
        if scope not in self._languages:
            # One file of each ending is enough to ask about.
            samples = {path[path.rfind(".") :]: path for path in scope.files(self._files[0])}
            self._languages[scope] = frozenset(filter(None, map(language_of, samples.values())))
        return self._languages[scope]

    def governs(self, entry: Entry, path: str) -> bool:
        """A rule may reach further than its entry's `Files`, and that does not widen what the prose speaks of."""
        named = entry.files or [target for rule in entry.rules for target in rule.scope]
        return any(reaches(locator, path) for locator in self.reach.locators(entry, named))

    def excepts(self, entry: Entry, place: Locator) -> bool:
        holes = self.reach.locators(entry, entry.excepts)
        return any(reaches(hole, place.path) and is_within(place.symbol, hole.symbol) for hole in holes)


def _has_successor(now: Catalog, old: Entry, new: Entry | None) -> bool:
    if new is None:
        heirs = (entry for entry in now.entries if entry.status == "active" and not entry.private)
        return any(now.means(written, old, heir.path) for heir in heirs for written in heir.supersedes)
    seen = set()
    successor = now.successor(new) if new.status != "active" else None
    while successor and identity(successor) not in seen:
        seen.add(identity(successor))
        successor = now.entry_at(successor.path, successor.span.start)
        if successor and successor.status == "active":
            return not successor.private
        successor = now.successor(successor) if successor else None
    return False
