"""Which records may be put away, and how to move them without changing what any record means."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from chesterton.memory.chain import sameness
from chesterton.memory.recency import newest_first
from chesterton.model.entry import Entry
from chesterton.records.notes import is_done

Why = Literal["expired", "finished", "repeated", "unused"]
NOTE_DAYS = 90
"""For checkpoints too."""
FAILURE_DAYS = 365
LATEST_KEPT = 10
"""The latest failures, and the latest checkpoints, stay however old they are."""


class Clock(NamedTuple):
    today: str
    recalled: Mapping[str, str]
    """By id, the last day on which it was recalled or restored."""

    def is_unused(self, id: str, written: str, days: int) -> bool:
        """What has no date has no known age."""
        limit = (date.fromisoformat(self.today) - timedelta(days)).isoformat()
        return bool(written) and max(written, self.recalled.get(id, "")) < limit


def stale_entries(
    entries: Sequence[Entry], clock: Clock, names_a_file: Callable[[Entry], bool]
) -> Iterator[tuple[Entry, Why]]:
    """Never a pinned record, a decision that is active or proposed, or a failure whose rules are in force."""
    failures = newest_first(entry for entry in entries if entry.kind == "failure" and entry.status == "active")
    latest = {entry.id for entry in failures[:LATEST_KEPT]}
    repeats = _repeats(failures)
    for entry in entries:
        if entry.pinned or entry.status == "proposed":
            continue
        if entry.status != "active":
            yield entry, "expired" if entry.status == "expired" else "finished"
        elif entry.kind == "failure" and not entry.rules:
            if (entry.path, entry.span) in repeats:
                yield entry, "repeated"
            elif (
                entry.id not in latest
                and clock.is_unused(entry.id, entry.date, FAILURE_DAYS)
                and not names_a_file(entry)
            ):
                yield entry, "unused"


def stale_notes(notes: Sequence[Entry], clock: Clock) -> Iterator[tuple[Entry, Why]]:
    """A goal, a done criterion or a next step stays for as long as it is not ticked."""
    repeats = _repeats(sorted((note for note in notes if note.status == "active"), key=lambda note: not note.pinned))
    for note in notes:
        if note.pinned:
            continue
        if note.status != "active":
            yield note, "finished" if is_done(note) else "expired"
        elif (note.path, note.span) in repeats:
            yield note, "repeated"
        elif note.kind not in ("goal", "criterion", "next") and clock.is_unused(note.id, note.date, NOTE_DAYS):
            yield note, "unused"


def _repeats(records: Iterable[Entry]) -> set[Hashable]:
    """The places of those that say what an earlier one of the same file says."""
    seen: set[Hashable] = set()
    repeats: set[Hashable] = set()
    for record in records:
        fields = [f.value for f in record.fields if f.key not in ("date", "source", "status", "pinned")]
        prose = [record.text.partition("\n")[2]] if record.kind == "failure" and not fields else []
        words = (record.path, record.kind, *(sameness(text).rstrip(".。") for text in (record.title, *fields, *prose)))
        if words in seen:
            repeats.add((record.path, record.span))
        seen.add(words)
    return repeats


def meaning(entry: Entry) -> Hashable:
    """All that a move must leave as it is. Status, date and privacy can come from the text around an entry."""
    rules = tuple((rule.kind, rule.value, tuple(target[:2] for target in rule.targets)) for rule in entry.rules)
    return entry.key, entry.title, entry.status, entry.until, entry.private, entry.supersedes, rules


def movable(entries: Sequence[Entry], is_safe: Callable[[Sequence[Entry]], bool]) -> list[Entry]:
    """As many as can be moved together. Halving finds a few that cannot in a few trials."""
    chosen: list[Entry] = []
    waiting = [list(entries)]
    while waiting:
        group = waiting.pop()
        if group and is_safe([*chosen, *group]):
            chosen += group
        elif len(group) > 1:
            waiting += [group[len(group) // 2 :], group[: len(group) // 2]]
    return chosen
