"""What an entry says that it governs, item by item."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chesterton.analysis.locator import Locator
from chesterton.analysis.reach import Reach
from chesterton.analysis.scope import Scope, ScopeIndex
from chesterton.model.entry import Entry


class Claim(NamedTuple):
    entry: Entry
    locator: Locator
    scope: Scope
    """The locator, less the entry's exceptions."""
    protected: bool = False
    code: str = ""
    """For `Protect code`: the claim is to this code alone, wherever it stands in the scope."""


def claims_of(entry: Entry, reach: Reach) -> Iterator[Claim]:
    holes = reach.locators(entry, entry.excepts)

    def claims(locators: Iterable[Locator], protected: bool = False, code: str = "") -> Iterator[Claim]:
        return (Claim(entry, locator, Scope((locator,), holes), protected, code) for locator in locators)

    yield from claims(reach.locators(entry, entry.files))
    for rule in entry.rules:
        yield from claims(reach.locators(entry, rule.scope))
        if rule.kind in ("protect", "change-together"):
            yield from claims(reach.locators(entry, (*rule.targets, *rule.followers)), rule.kind == "protect")
        elif rule.kind == "protect-code":
            yield from claims(reach.of_rule(entry, rule).included, True, rule.value)


def index_claims(entries: Iterable[Entry], reach: Reach) -> ScopeIndex[Claim]:
    return ScopeIndex((claim.scope, claim) for entry in entries for claim in claims_of(entry, reach))
