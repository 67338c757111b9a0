"""The write-ahead step: what a summary would lose goes to the disk first."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from chesterton import storage
from chesterton.app.memory import files as disk
from chesterton.app.memory.boot import catch_up_critical
from chesterton.app.report import JSON_VERSION
from chesterton.memory import journal
from chesterton.memory.brief_words import phrase
from chesterton.memory.chain import PARTS, Part, clipped, fresh, holding, of_session, resolve, sameness
from chesterton.memory.journal import Checkpoint
from chesterton.memory.staging import render_note, with_note, with_ticks
from chesterton.model.entry import Entry, NoteKind
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_CHECKPOINT_ITEMS
from chesterton.model.source import Settings
from chesterton.project.project import Project
from chesterton.records.archives import SESSION_ARCHIVE
from chesterton.records.notes import is_done, read_notes, ticked_ids

_MOST_FILES = 20


def checkpoint(
    project: Project,
    *,
    source: str,
    session: str = "",
    messages: Iterable[str] = (),
    failures: Iterable[str] = (),
    files: Iterable[str] = (),
    conclusions: Sequence[str] = (),
    questions: Sequence[str] = (),
    resolved: Sequence[str] = (),
    local_only: bool = False,
) -> Checkpoint:
    """Synced when it returns. `resolved` are words from earlier questions, failed actions or conclusions.

    With `local_only` no file of the project changes, as befits a checkpoint that nobody asked for.
    """
    if len(conclusions) + len(questions) + len(resolved) > MAX_CHECKPOINT_ITEMS:
        raise UserError(
            f"a checkpoint takes at most {MAX_CHECKPOINT_ITEMS} conclusions and questions. It was not saved"
        )
    settings = _settings(project)
    in_play = [path for given in reversed(list(files)) if (path := disk.within_project(project, given))]
    said = [text for text in map(clipped, messages) if text]
    with storage.locked(project.prepare_local()):
        file, worktree = project.local / journal.FILE, disk.worktree_name(project)
        earlier = journal.read_journal(file).checkpoints
        chain = [one for one in earlier if one.worktree == worktree]
        archived = _session_notes(project)
        open_items = [item.text for part in PARTS[:-1] for item in holding(chain, part)]
        open_items += [note.title for note in archived if not is_done(note)]
        ended = tuple(
            resolve(words, list({sameness(text): text for text in open_items}.values())) for words in resolved
        )
        own = [one for one in chain if one.session == session]
        # The last message is kept even if it repeats an earlier one, since the brief shows which came last.
        new_messages = fresh(said[:-1], (text for one in own for text in one.messages))

        def unknown(part: Part, texts: Iterable[str]) -> tuple[str, ...]:
            return fresh(texts, (item.text for item in holding(chain, part)))

        made = Checkpoint(
            id=f"CP-{(earlier[-1].number if earlier else 0) + 1:04}",
            parent=chain[-1].id if chain else "",
            time=datetime.now().astimezone().isoformat(timespec="seconds"),
            source=clipped(source),
            session=clipped(session),
            worktree=worktree,
            messages=(*new_messages, *said[-1:]),
            failures=fresh(failures, _known_failures(chain, session)),
            files=tuple(map(clipped, reversed(list(dict.fromkeys(in_play))[:_MOST_FILES]))),
            conclusions=unknown("conclusions", conclusions),
            questions=unknown("questions", questions),
            resolved=ended,
            done=tuple(_ticked(project, settings)),
        )
        journal.append(file, made)
        if local_only:
            return made
        try:
            _archive(project, made, settings)
        except UserError as error:
            raise UserError(f"{made.id} was saved, but {SESSION_ARCHIVE} was not updated: {error}") from error
        # The brief does not depend on the list, and `record` reports what is wrong with it.
        with suppress(UserError):
            catch_up_critical(project)
        return made


def _known_failures(chain: Sequence[Checkpoint], session: str) -> list[str]:
    """A transcript still holds a failed action after it was resolved. One that is given by hand has failed again."""
    if session:
        return [text for one in chain if one.session == session for text in one.failures]
    return [item.text for item in holding(of_session(chain, ""), "failures")]


def _settings(project: Project) -> Settings:
    """Broken settings must not cost a checkpoint. Every other command reports them."""
    try:
        return disk.settings_of(project)
    except UserError:
        return Settings()


def _notes_in(project: Project, path: str) -> tuple[Entry, ...]:
    with suppress(UserError):
        return read_notes(path, (path and disk.read(project, path)) or b"").entries
    return ()


def _session_notes(project: Project) -> list[Entry]:
    return [note for note in _notes_in(project, SESSION_ARCHIVE) if not note.private]


def _ticked(project: Project, settings: Settings) -> list[str]:
    return ticked_ids(_notes_in(project, disk.staging_file(project, settings)))


def _archive(project: Project, made: Checkpoint, settings: Settings) -> None:
    """Copies what was given in so many words, and nothing from a transcript, to where a colleague can read it."""
    before = disk.read(project, SESSION_ARCHIVE) if made.conclusions or made.questions or made.resolved else None
    if before is None:
        return
    language = disk.language_for(project, settings)
    ended = set(map(sameness, made.resolved))
    still_open = [note for note in read_notes(SESSION_ARCHIVE, before).entries if not is_done(note)]
    raw = with_ticks(before, (note for note in still_open if sameness(note.title) in ended))
    known = {sameness(note.title) for note in still_open}
    given: tuple[tuple[NoteKind, tuple[str, ...]], ...] = (("fact", made.conclusions), ("note", made.questions))
    for kind, texts in given:
        titles = [text for text in texts if sameness(text) not in known]
        source = f"{made.source}, {made.id}"
        notes = [render_note(kind, t, language, date=made.date, source=source, tickable=kind == "note") for t in titles]
        raw = with_note(SESSION_ARCHIVE, raw, kind, "\n".join(notes), language) if notes else raw
    if raw != before:
        disk.write(project, SESSION_ARCHIVE, raw)


def suggestion(project: Project) -> str:
    """A sentence that asks for a checkpoint, if a task was ticked off since the last one."""
    settings, worktree = _settings(project), disk.worktree_name(project)
    chain = [one for one in journal.read_journal(project.local / journal.FILE).checkpoints if one.worktree == worktree]
    due = set(_ticked(project, settings)).difference(chain[-1].done if chain else ())
    return phrase("ticked", disk.language_for(project, settings)) if due else ""


def checkpoint_json(made: Checkpoint) -> dict[str, Any]:
    """Counts, not text: the caller gave the text."""
    counts = {part: len(getattr(made, part)) for part in (*PARTS, "files", "resolved")}
    return {"version": JSON_VERSION, "id": made.id, "parent": made.parent or None, "time": made.time, "added": counts}
