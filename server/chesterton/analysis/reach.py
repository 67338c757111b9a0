"""Resolves what an entry names into scopes, following whatever has moved."""

from collections.abc import Iterable, Iterator, Mapping

from chesterton.analysis.change import Change
from chesterton.analysis.locator import Locator, Resolver
from chesterton.analysis.scope import EVERYWHERE, Scope
from chesterton.model.entry import Entry, Rule, Target

Followed = Mapping[Locator, tuple[Locator, ...]]
"""Where the things that a locator covered have gone, for those locators from which any have."""

DEPENDENCY_RULES = ("forbid-dependency", "allow-only-dependency")


def named_targets(entry: Entry) -> Iterator[Target]:
    """Every item that names something which should exist."""
    yield from entry.files
    yield from entry.excepts
    for rule in entry.rules:
        yield from rule.scope
        if rule.kind != "forbid-file":
            yield from rule.targets
            yield from rule.followers


def follow(change: Change, locators: Iterable[Locator]) -> Followed:
    followed = {}
    for locator in locators:
        fate = change.fate(locator)
        if fate.state == "same" and not fate.moved and not fate.strays:
            continue
        places = [fate.now] if fate.moved and fate.now else []
        places += [Locator("file", new, locator.symbol) for _, new in fate.strays]
        if fate.now and not locator.symbol:
            moved = [loss.candidates[0] for loss in change.losses(locator) if len(loss.candidates) == 1]
            places += [place for place in moved if place.path != fate.now.path]
        if places:
            followed[locator] = tuple(places)
    return followed


class Reach:
    def __init__(self, resolver: Resolver, followed: Followed) -> None:
        self.resolver = resolver
        self.followed = followed

    def locators(self, entry: Entry, targets: Iterable[Target]) -> tuple[Locator, ...]:
        found = [self.resolver.locate(target, entry.path) for target in targets]
        return tuple(dict.fromkeys(place for locator in found for place in (locator, *self.followed.get(locator, ()))))

    def of_entry(self, entry: Entry) -> Scope:
        """What `Files` governs, which is nothing if there is no such field."""
        return Scope(self.locators(entry, entry.files), self.locators(entry, entry.excepts))

    def of_rule(self, entry: Entry, rule: Rule) -> Scope:
        if rule.kind == "forbid-file":
            included = tuple(place for target in rule.targets for place in self.resolver.forbidden(target, entry.path))
            # A plain name forbids the folder of that name too.
            included += tuple(place._replace(path=place.path + "/") for place in included if "*" not in place.path)
        elif rule.scope or (entry.files and rule.kind not in DEPENDENCY_RULES):
            included = self.locators(entry, rule.scope or entry.files)
        else:
            included = EVERYWHERE
        return Scope(included, self.locators(entry, entry.excepts))
