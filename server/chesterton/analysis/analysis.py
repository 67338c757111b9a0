"""Everything that is known about one snapshot, worked out when first asked for."""

from functools import cached_property

from chesterton.analysis.catalog import Catalog, find_record_files
from chesterton.analysis.change import Change
from chesterton.analysis.claims import Claim, index_claims
from chesterton.analysis.locator import Locator, Resolver
from chesterton.analysis.reach import Reach, follow, named_targets
from chesterton.analysis.rulebook import Rulebook
from chesterton.analysis.scope import ScopeIndex
from chesterton.analysis.snapshot import Snapshot
from chesterton.model.entry import Entry
from chesterton.model.source import SETTINGS_FILE


class Records:
    """The records of now and of the base. Editing code leaves all of this as it is."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.resolver = Resolver(snapshot)
        self.rulebook: Rulebook | None = None
        """The latest one that was built. It holds until something moves."""
        self.claims: tuple[Reach, ScopeIndex[Claim]] | None = None

    @cached_property
    def now(self) -> Catalog:
        return Catalog(self._snapshot.now, self._snapshot.today, self._snapshot.private_logs)

    @cached_property
    def base(self) -> Catalog:
        snapshot = self._snapshot
        if snapshot.base is None or not snapshot.changed:
            return self.now
        touched = find_record_files(snapshot.changed, snapshot.now.settings, booted=False)
        if not touched and not any(self.now.is_log(path) or path.endswith(SETTINGS_FILE) for path in snapshot.changed):
            return self.now
        return Catalog(snapshot.base, snapshot.today, {})

    @cached_property
    def mentions(self) -> dict[str, list[tuple[Entry, Locator]]]:
        """By file, what the prose of records and task notes names."""
        found: dict[str, list[tuple[Entry, Locator]]] = {}
        for entry in (*self.now.entries, *self.now.notes):
            for locator in {self.resolver.mentioned(target, entry.path): None for target in entry.mentions}:
                if locator and locator.path != entry.path:
                    found.setdefault(locator.path, []).append((entry, locator))
        return found

    @cached_property
    def locators(self) -> list[Locator]:
        """All that the active entries name."""
        entries = (*self.now.entries, *(self.base.entries if self.base is not self.now else ()))
        active = (entry for entry in entries if entry.status == "active")
        return list({self.resolver.locate(t, entry.path): None for entry in active for t in named_targets(entry)})

    def hold_for(self, snapshot: Snapshot, edited: frozenset[str]) -> bool:
        raws = self.now.raws
        return all(snapshot.now.raw(path) == raws[path] for path in edited if path in raws)


class Analysis:
    """Safe to read from several threads: at worst, two of them work the same thing out."""

    def __init__(self, snapshot: Snapshot, previous: "Analysis | None" = None) -> None:
        self.snapshot = snapshot
        edited = snapshot.edited_since(previous.snapshot) if previous else None
        if previous and edited is not None:
            self.change: Change = Change(snapshot, previous.change, edited)
            reusable = previous.records.hold_for(snapshot, edited)
            self.records: Records = previous.records if reusable else Records(snapshot)
        else:
            self.change, self.records = Change(snapshot), Records(snapshot)

    @property
    def catalog(self) -> Catalog:
        return self.records.now

    @cached_property
    def rulebook(self) -> Rulebook:
        records = self.records
        followed = follow(self.change, records.locators)
        rulebook = records.rulebook
        if rulebook is None or rulebook.reach.followed != followed:
            reach = Reach(records.resolver, followed)
            rulebook = records.rulebook = Rulebook(self.snapshot, records.now, records.base, self.change, reach)
        return rulebook

    @property
    def claims(self) -> ScopeIndex[Claim]:
        """What every record governs, whatever its status."""
        reach, known = self.rulebook.reach, self.records.claims
        if known is None or known[0] is not reach:
            known = self.records.claims = (reach, index_claims((*self.catalog.entries, *self.catalog.notes), reach))
        return known[1]
