"""The text of a file and of its archive after records were moved between them."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

from chesterton.memory.marked import gap_after
from chesterton.memory.retention import meaning, movable
from chesterton.memory.staging import with_note, without_entries
from chesterton.model.entry import Entry, RecordKind
from chesterton.model.errors import UserError
from chesterton.model.finding import Edit
from chesterton.model.text import Span, normalise
from chesterton.records.archives import archive_of
from chesterton.records.edits import apply_edits
from chesterton.records.notes import read_notes
from chesterton.records.reader import read_log
from chesterton.records.writer import insert_entry

_TITLES = {
    "en": "# Archive\n\n<!-- Moved here by `chesterton consolidate`. `--restore ID` moves a record back. -->\n",
    "zh": "# 归档\n\n<!-- 由 `chesterton consolidate` 移到这里。用 `--restore ID` 可以移回。 -->\n",
}


class Pair(NamedTuple):
    """A file of records and its archive."""

    path: str
    kind: RecordKind | Literal["notes"]
    live: bytes
    archive: bytes
    language: str

    def read(self, path: str, raw: bytes) -> tuple[Entry, ...]:
        return (read_notes(path, raw) if self.kind == "notes" else read_log(path, raw, self.kind)).entries

    def archived(self, raw: bytes) -> tuple[Entry, ...]:
        return self.read(archive_of(self.path), raw)


def put_away(pair: Pair, records: Sequence[Entry]) -> tuple[Pair, list[Entry]]:
    """Moves those that read the same afterwards, and that leave the others reading the same. Returns them too."""
    written = {entry.span: entry for entry in pair.read(pair.path, pair.live)}
    before = pair.archived(pair.archive)
    # After a crash between the two writes, the archive has them already.
    there = {entry.text.strip() for entry in before}

    def moved_away(group: Sequence[Entry]) -> Pair:
        arriving = [entry for entry in group if entry.text.strip() not in there]
        return pair._replace(live=without_entries(pair.live, group), archive=_extended(pair, pair.archive, arriving))

    def is_safe(group: Sequence[Entry]) -> bool:
        moved = moved_away(group)
        spans = {entry.span for entry in group}
        staying = [entry for span, entry in written.items() if span not in spans]
        arriving = [entry for entry in group if entry.text.strip() not in there]
        return _same(pair.read(pair.path, moved.live), staying, _whole) and _same(
            pair.archived(moved.archive), [*before, *arriving], _core(pair)
        )

    wanted = [written[record.span] for record in records if record.span in written]
    able = [one for one in wanted if _same(pair.archived(_extended(pair, b"", [one])), [one], _core(pair))]
    chosen = movable(able, is_safe)
    return (moved_away(chosen) if chosen else pair), chosen


def bring_back(pair: Pair, record: Entry) -> Pair:
    before = pair.read(pair.path, pair.live)
    live = pair.live
    if record.text.strip() not in {entry.text.strip() for entry in before}:
        if pair.kind == "notes":
            live = _with_notes(pair.path, live, [record], pair.language)
        else:
            live = insert_entry(pair.path, live, pair.kind, record.text.rstrip("\n") + "\n").data
        written = next(entry for entry in pair.archived(pair.archive) if entry.span == record.span)
        if not _same(pair.read(pair.path, live), [*before, written], _core(pair)):
            raise UserError(f"{record.id} would not read the same in {pair.path}; move it by hand. Nothing was changed")
    return pair._replace(live=live, archive=without_entries(pair.archive, [record]))


def _whole(entry: Entry) -> Hashable:
    return meaning(entry), entry.text.strip()


def _core(pair: Pair) -> Callable[[Entry], Hashable]:
    # A note that expired with its file is in the archive because it expired, and needs no date to say so.
    return (lambda note: (note.id, note.status, note.private)) if pair.kind == "notes" else _whole


def _same(found: Sequence[Entry], wanted: Sequence[Entry], key: Callable[[Entry], Hashable]) -> bool:
    return Counter(map(key, found)) == Counter(map(key, wanted))


def _extended(pair: Pair, archive: bytes, arriving: Sequence[Entry]) -> bytes:
    path, archive = archive_of(pair.path), archive or _TITLES[pair.language].encode()
    if pair.kind == "notes" or not arriving:
        return _with_notes(path, archive, arriving, pair.language)
    text = normalise(archive)
    added = gap_after(text) + "\n".join(record.text.rstrip() + "\n" for record in arriving)
    return apply_edits(archive, [Edit(path, Span(len(text), len(text)), added)])


def _with_notes(path: str, raw: bytes, notes: Sequence[Entry], language: str) -> bytes:
    for kind in dict.fromkeys(note.kind for note in notes):
        if kind not in ("decision", "failure"):
            texts = [note.text for note in notes if note.kind == kind]
            all_items = all(text.startswith("- ") for text in texts)
            raw = with_note(path, raw, kind, ("\n" if all_items else "\n\n").join(texts), language)
    return raw
