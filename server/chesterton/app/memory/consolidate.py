"""Bounds the memory by moving what is over into archives, from which it can be brought back."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import groupby
from typing import Any, Literal, NamedTuple

from chesterton import storage
from chesterton.analysis.catalog import BOOT_FOLDER
from chesterton.app.memory import files
from chesterton.app.memory.boot import refresh_critical
from chesterton.app.memory.shelf import Shelf
from chesterton.app.memory.usage import last_recalled, note_recalled
from chesterton.app.report import JSON_VERSION
from chesterton.memory import journal
from chesterton.memory.archiving import Pair, bring_back, put_away
from chesterton.memory.chain import holding, sameness
from chesterton.memory.retention import LATEST_KEPT, NOTE_DAYS, Clock, Why, stale_entries, stale_notes
from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.project.project import Project
from chesterton.records.archives import archive_of, is_archive, original_of
from chesterton.records.discovery import is_adr


class Move(NamedTuple):
    id: str
    kind: str
    title: str
    why: Why | Literal["restored"]
    path: str
    to: str
    """Empty for a record that would read differently in another file, such as a row of a table. It stays."""


class Consolidation(NamedTuple):
    moves: list[Move]
    applied: bool


def consolidate(project: Project, *, apply: bool = False, for_agent: bool = False) -> Consolidation:
    with storage.locked(project.prepare_local()) if apply else nullcontext():
        shelf = Shelf.open(project, for_agent=for_agent)
        clock = Clock(shelf.today, last_recalled(project))
        # The journal comes first, so that one in a newer format stops this before anything has moved.
        moves = [*_checkpoints(shelf, clock, apply), *_records(shelf, clock, apply), *_boot_files(shelf, apply)]
        if apply:
            refresh_critical(project)
        return Consolidation(moves, apply)


def _pair(shelf: Shelf, path: str) -> Pair:
    live, archive = (files.read(shelf.project, one) or b"" for one in (path, archive_of(path)))
    return Pair(path, shelf.analysis.catalog.kinds.get(path, "notes"), live, archive, shelf.language)


def _records(shelf: Shelf, clock: Clock, apply: bool) -> Iterator[Move]:
    project, analysis = shelf.project, shelf.analysis

    def names_a_file(entry: Entry) -> bool:
        found = (analysis.records.resolver.locate(target, entry.path) for target in (*entry.files, *entry.mentions))
        return any(one.kind == "glob" or one.path in analysis.snapshot.now.paths for one in found)

    # A folder with one file a record has no file that grows, and other people's hand-over files are only read.
    entries = [e for e in shelf.entries if not (is_archive(e.path) or is_adr(e.path) or BOOT_FOLDER in e.path)]
    notes = [note for note in shelf.notes if shelf.is_own(note.path)]
    stale = [*stale_entries(entries, clock, names_a_file), *stale_notes(notes, clock)]
    for path, group in groupby(stale, lambda pair: pair[0].path):
        reasons = list(group)
        to = archive_of(path)
        # Git would not show the archive to anyone else, and the engine would not read it.
        is_seen = path not in analysis.snapshot.now.paths or project.belongs(to)
        after, moved = put_away(_pair(shelf, path), [record for record, _ in reasons] if is_seen else [])
        if apply and moved:
            files.write(project, to, after.archive)
            files.write(project, path, after.live)
        spans = {record.span for record in moved}
        yield from (Move(r.id, r.kind, r.title, why, path, to if r.span in spans else "") for r, why in reasons)


def _boot_files(shelf: Shelf, apply: bool) -> Iterator[Move]:
    for file in shelf.boot:
        holds_records = file.path in shelf.note_files or shelf.analysis.catalog.entries_in(file.path)
        if file.is_expired(shelf.today) and not (file.pinned or holds_records or is_archive(file.path)):
            to = "" if (shelf.project.root / archive_of(file.path)).exists() else archive_of(file.path)
            if apply and to:
                _rename(shelf.project, file.path, to)
            yield Move(file.path, "boot", "", "expired", file.path, to)


def _rename(project: Project, path: str, to: str) -> None:
    try:
        project.locate(path).rename(project.locate(to))
    except OSError as error:
        raise UserError(f"cannot move {path}: {error.strerror}") from error


def _checkpoints(shelf: Shelf, clock: Clock, apply: bool) -> Iterator[Move]:
    """Those that hold an open conclusion or question stay, and so do those that resolve something of one that stays."""
    project = shelf.project
    chain = shelf.chain(journal.read_journal(project.local / journal.FILE).checkpoints)
    put_by = {sameness(note.title) for note in shelf.archived_notes}
    still_open = (*holding(chain, "conclusions"), *holding(chain, "questions"))
    needed = {item.checkpoint.id for item in still_open if sameness(item.text) not in put_by}
    old, kept_texts = [], set[str]()
    for one in chain[:-LATEST_KEPT]:
        if (
            one.id in needed
            or kept_texts.intersection(one.resolved)
            or not clock.is_unused(one.id, one.date, NOTE_DAYS)
        ):
            kept_texts.update(one.conclusions, one.questions, one.failures)
        else:
            old.append(one)
    if apply and old:
        journal.move(project.local / journal.FILE, project.local / journal.ARCHIVE, {one.id for one in old})
    path, to = (files.local_path(project, name) for name in (journal.FILE, journal.ARCHIVE))
    return (Move(one.id, "checkpoint", one.date, "unused", path, to) for one in old)


def restore(project: Project, id: str, *, for_agent: bool = False) -> Consolidation:
    """`id` is that of a record, a note or a checkpoint, or the path of a boot file."""
    id = id.strip()
    with storage.locked(project.prepare_local()):
        shelf = Shelf.open(project, for_agent=for_agent)
        move = _restore_record(shelf, id) or _restore_checkpoint(project, id.upper()) or _restore_boot_file(shelf, id)
        if move is None:
            raise UserError(f"no archive holds `{id}`. `chesterton recall` searches the archives too")
        note_recalled(project, [move.id], shelf.today)
        refresh_critical(project)
        return Consolidation([move], applied=True)


def _restore_record(shelf: Shelf, id: str) -> Move | None:
    catalog = shelf.analysis.catalog
    keys = {id.lower(), *(entry.key for entry in catalog.find_all(id))}
    logged = shelf.visible(entry for log in catalog.logs if is_archive(log.path) for entry in log.entries)
    found: Sequence[Entry] = [record for record in (*logged, *shelf.archived_notes) if record.key in keys]
    if not found:
        return None
    record, path = found[-1], original_of(found[-1].path)
    after = bring_back(_pair(shelf, path), record)
    files.write(shelf.project, path, after.live)
    files.write(shelf.project, record.path, after.archive)
    return Move(record.id, record.kind, record.title, "restored", record.path, path)


def _restore_checkpoint(project: Project, id: str) -> Move | None:
    if id not in journal.read_journal(project.local / journal.ARCHIVE).lines:
        return None
    journal.move(project.local / journal.ARCHIVE, project.local / journal.FILE, {id})
    path, to = (files.local_path(project, name) for name in (journal.ARCHIVE, journal.FILE))
    return Move(id, "checkpoint", "", "restored", path, to)


def _restore_boot_file(shelf: Shelf, path: str) -> Move | None:
    if archive_of(path) not in (file.path for file in shelf.boot):
        return None
    if (shelf.project.root / path).exists():
        raise UserError(f"{path} exists again, so {archive_of(path)} cannot take its place. Nothing was changed")
    _rename(shelf.project, archive_of(path), path)
    return Move(path, "boot", "", "restored", archive_of(path), path)


def consolidation_json(done: Consolidation) -> dict[str, Any]:
    items = [move._asdict() | {"to": move.to or None} for move in done.moves]
    return {"version": JSON_VERSION, "applied": done.applied, "items": items}
