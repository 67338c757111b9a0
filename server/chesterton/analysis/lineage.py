"""Pairs each entry of the base with the entry that it has become."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import cache

from chesterton.analysis.catalog import Catalog, Identity, identity, log_of
from chesterton.analysis.revision import Revision
from chesterton.model.entry import Entry

# Tried in turn: unchanged, retitled, moved to another log, renumbered, and retitled where the title was the id.
_SAMENESS: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: (log_of(entry), entry.key, entry.title),
    lambda entry: (entry.key, entry.title),
    lambda entry: (log_of(entry), entry.title.casefold()) if entry.title else None,
    lambda entry: (log_of(entry), entry.key),
    lambda entry: entry.text.partition("\n")[2].strip() or None if entry.id_span is None else None,
)
_MOST_COMPARED = 50
_SAME_REASON = 0.85


def pair_entries(base: Catalog, now: Catalog, revision: Revision) -> list[tuple[Entry, Entry | None]]:
    """`revision` is the one that `now` was read from. An entry that was only regrouped is left out."""
    heirs: dict[Identity, Entry] = {}
    unpaired, unclaimed = list(base.entries), list(now.entries)
    for sameness in _SAMENESS:
        waiting: dict[Hashable, list[Entry]] = {}
        for entry in unclaimed:
            waiting.setdefault(sameness(entry), []).append(entry)
        for old in unpaired:
            if (mark := sameness(old)) is not None and waiting.get(mark):
                heirs[identity(old)] = waiting[mark].pop(0)
        unpaired = [old for old in unpaired if identity(old) not in heirs]
        unclaimed = [entry for entries in waiting.values() for entry in entries]
    for old in unpaired[:_MOST_COMPARED]:
        if old.id_span is None:
            heir = next((entry for entry in unclaimed[:_MOST_COMPARED] if _reads_alike(old, entry)), None)
            if heir:
                heirs[identity(old)] = heir
                unclaimed.remove(heir)
    regrouped = _regrouped((old for old in unpaired if identity(old) not in heirs), now, revision)
    return [(old, heirs.get(identity(old))) for old in base.entries if identity(old) not in regrouped]


def _reads_alike(old: Entry, new: Entry) -> bool:
    before, after = (set(re.findall(r"[a-z0-9_]+|\w", entry.text.casefold())) for entry in (old, new))
    return len(before & after) >= 0.7 * max(len(before), len(after))


def _regrouped(unpaired: Iterable[Entry], now: Catalog, revision: Revision) -> set[Identity]:
    """Those whose words all still stand in active entries.

    In a log with no ids, added text can tip whether a topic or each point under it is taken for the entry.
    """

    @cache
    def standing(path: str) -> set[str]:
        headings = (line for line in (revision.text(path) or b"").decode().splitlines() if line.startswith("#"))
        active = (entry for entry in now.entries_in(path) if entry.status == "active")
        return {"", *headings, *(line for entry in active for line in entry.text.splitlines())}

    plain = (old for old in unpaired if old.id_span is None and not (old.rules or old.files))
    return {identity(old) for old in plain if standing(old.path).issuperset(old.text.splitlines())}


def new_amendments(old: Entry | None, new: Entry) -> list[str]:
    """An amendment needs words: a bare date, or the label alone, accepts nothing."""
    known = old.amendments if old else ()
    dropped = [text for text in known if text not in new.amendments]
    return [text for text in new.amendments if text not in known and _gives_new_reason(text, dropped)]


def _gives_new_reason(amendment: str, dropped: list[str]) -> bool:
    """Correcting a typo in an old amendment must not accept today's change."""
    from difflib import SequenceMatcher

    from chesterton.records.dates import DATE, find_date

    def reason_in(text: str) -> str:
        return "".join(filter(str.isalnum, re.sub(DATE, "", text).casefold()))

    reason = reason_in(amendment)
    same_day = (reason_in(text) for text in dropped if find_date(text) == find_date(amendment))
    retouched = any(SequenceMatcher(None, reason, other).ratio() >= _SAME_REASON for other in same_day)
    return any(map(str.isalpha, reason)) and not retouched
