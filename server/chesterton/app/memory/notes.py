"""Writes task notes."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from chesterton import storage
from chesterton.analysis.globs import path_problem
from chesterton.app.memory import files as disk
from chesterton.app.memory.init import choose_staging, create
from chesterton.memory.staging import added_note, render_note, with_note, without_entries
from chesterton.memory.templates import STAGING, STANDING_NOTES, templates
from chesterton.model.entry import Entry, NoteKind
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_NOTE_CHARACTERS
from chesterton.model.text import line_number, normalise
from chesterton.project.project import Project
from chesterton.records.notes import read_notes


class NewNote(NamedTuple):
    kind: NoteKind
    title: str
    source: str
    files: tuple[str, ...] = ()
    pinned: bool = False
    date: str = ""
    until: str = ""


def record_note(
    project: Project,
    kind: str,
    text: str,
    *,
    source: str,
    files: Sequence[str] = (),
    pinned: bool = False,
    private: bool = False,
) -> Entry:
    """On disk when it returns. The same words a second time give the same note, with any new files or pin."""
    return add_notes(project, [new_note(kind, text, source, files, pinned=pinned)], private=private)[0][0]


def new_note(kind: str, text: str, source: str, files: Sequence[str], *, pinned: bool) -> NewNote:
    kinds: tuple[NoteKind, ...] = get_args(NoteKind)
    if kind not in kinds:
        raise UserError(f"`{kind}` is not a kind of task note; they are {', '.join(kinds)}. Nothing was recorded")
    title = " ".join(text.split())
    items = tuple(dict.fromkeys(item.strip().replace("\\", "/").removeprefix("./") for item in files if item.strip()))
    everything = title + "".join(items)
    if not title:
        raise UserError("a note needs some text. Nothing was recorded")
    if len(everything) > MAX_NOTE_CHARACTERS:
        raise UserError(f"a note may hold at most {MAX_NOTE_CHARACTERS} characters. Nothing was recorded")
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in everything):
        raise UserError("the note's text is not UTF-8. Nothing was recorded")
    for item in items:
        unwritable = "`" in item or len(item.splitlines()) > 1
        if problem := "holds a backtick or a line break" if unwritable else path_problem(item.partition("::")[0]):
            raise UserError(f"`{item}` {problem}. Nothing was recorded")
    return NewNote(kinds[kinds.index(kind)], title, source, items, pinned)


def add_notes(project: Project, notes: Sequence[NewNote], *, private: bool) -> list[tuple[Entry, bool]]:
    """In one write. Each note comes back with whether it changed the file."""
    with storage.locked(project.prepare_local()):
        settings = project.snapshot().now.settings
        language = disk.language_for(project, settings)
        path = disk.private_notes(project) if private else choose_staging(project, settings)[0]
        before = disk.read(project, path)
        raw = templates(language)[STAGING].encode() if before is None else before
        changed = []
        for note in notes:
            data = _with(path, raw, note, language, private=private)
            changed.append(data != raw)
            raw = data
        added = [added_note(path, raw, note.kind, note.title) for note in notes]
        if path == STAGING and not disk.staging_file(project, settings):
            # Only beside the boot folder does that name mean task notes.
            create(project, STANDING_NOTES, templates(language)[STANDING_NOTES])
        if raw != before:
            disk.write(project, path, raw)
        return list(zip(added, changed, strict=True))


def _with(path: str, raw: bytes, note: NewNote, language: str, *, private: bool) -> bytes:
    today = time.strftime("%Y-%m-%d")
    same = (old for old in read_notes(path, raw).entries if (old.kind, old.title) == (note.kind, note.title))
    # A note that is marked private in a tracked file must not come back as the answer to a public one.
    if old := next(
        (o for o in same if o.status == "active" and not "" < o.until < today and o.private == private), None
    ):
        named = tuple(f"{target.path}::{target.symbol}".removesuffix("::") for target in old.files)
        if set(note.files) <= set(named) and note.pinned <= old.pinned:
            return raw
        raw = without_entries(raw, [old])
        files = tuple(dict.fromkeys(named + note.files))
        note = note._replace(files=files, pinned=note.pinned or old.pinned, until=old.until)
    rendered = render_note(
        note.kind,
        note.title,
        language,
        date=note.date or today,
        source=note.source,
        files=note.files,
        until=note.until,
        pinned=note.pinned,
        private=private,
    )
    return with_note(path, raw, note.kind, rendered, language)


def note_json(project: Project, note: Entry) -> dict[str, Any]:
    line = line_number(normalise(disk.read(project, note.path) or b""), note.span.start)
    shown = {name: getattr(note, name) for name in ("id", "kind", "title", "status", "path")}
    return shown | {"line": line, "text": note.text}
