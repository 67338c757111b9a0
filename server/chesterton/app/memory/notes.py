"""Writes task notes."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from chesterton import storage
from chesterton.analysis.globs import path_problem, tidy_items
from chesterton.app.memory import files as disk
from chesterton.app.memory.init import choose_staging, create
from chesterton.memory.staging import one_line, render_note, with_note, without_entries
from chesterton.memory.templates import STAGING, STANDING_NOTES, templates
from chesterton.model.entry import Entry, NoteKind
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_NOTE_CHARACTERS
from chesterton.model.text import line_number, normalise, shorten
from chesterton.project.project import Project
from chesterton.records.dates import find_date
from chesterton.records.note_labels import field_named, is_yes, items_in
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
    fields: Sequence[tuple[str, str]] = (),
) -> Entry:
    """On disk when it returns. The same words a second time give the same note, with any new files, pin or end.

    Of the `fields`, those that a note does not have, such as a reason, are added to its words.
    """
    own: dict[str, str] = {}
    for label, value in fields:
        key = field_named(label)
        if key == "files":
            files = [*files, *items_in(value)]
        elif key in ("date", "until", "source", "pinned", "private"):
            own[key] = value
        else:
            text = text.strip() and f"{text.strip()} ({label}: {value})"
    pinned = pinned or is_yes(own.get("pinned", "no"))
    note = new_note(kind, text, own.get("source", source), files, pinned=pinned)
    dated = note._replace(date=_day(own.get("date", "")), until=_day(own.get("until", "")))
    return add_notes(project, [dated], private=private or is_yes(own.get("private", "no")))[0][0]


def _day(written: str) -> str:
    if written and not find_date(written):
        raise UserError(f"`{shorten(written)}` is not a date; write it as YYYY-MM-DD. Nothing was recorded")
    return find_date(written)


def new_note(kind: str, text: str, source: str, files: Sequence[str], *, pinned: bool) -> NewNote:
    kinds: tuple[NoteKind, ...] = get_args(NoteKind)
    if kind not in kinds:
        raise UserError(f"`{kind}` is not a kind of task note; they are {', '.join(kinds)}. Nothing was recorded")
    title = one_line(text[: 2 * MAX_NOTE_CHARACTERS])
    items = tidy_items(files)
    everything = text + source + "".join(items)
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
        settings = disk.settings_of(project)
        language = disk.language_for(project, settings)
        path = disk.private_notes(project) if private else choose_staging(project, settings)[0]
        before = disk.read(project, path)
        raw = templates(language)[STAGING].encode() if before is None else before
        standing = _standing(path, raw, private=private, today=time.strftime("%Y-%m-%d"))
        wanted = {(note.kind, note.title): note for note in notes}
        news = {key: merged for key, note in wanted.items() if (merged := _beyond(standing.get(key), note))}
        raw = without_entries(raw, (standing[key] for key in news if key in standing))
        for kind in dict.fromkeys(note.kind for note in news.values()):
            rendered = (_rendered(note, language, private=private) for note in news.values() if note.kind == kind)
            raw = with_note(path, raw, kind, "\n".join(rendered), language)
        written = _standing(path, raw, private=private, today="")
        if not wanted.keys() <= written.keys():
            raise UserError(
                f"a note added to {path} would not read back as written; look there for an open comment, "
                "or a `Private` line that covers its section. Nothing was recorded"
            )
        if path == STAGING and not disk.staging_file(project, settings):
            # Only beside the boot folder does that name mean task notes.
            create(project, STANDING_NOTES, templates(language)[STANDING_NOTES])
        if raw != before:
            disk.write(project, path, raw)
        return [(written[key], key in news) for key in wanted]


def _standing(path: str, raw: bytes, *, private: bool, today: str) -> dict[tuple[str, str], Entry]:
    """A note that is marked private in a tracked file must not come back as the answer to a public one."""
    notes = (note for note in read_notes(path, raw).entries if note.status == "active" and note.private == private)
    return {(note.kind, note.title): note for note in notes if not note.is_expired(today)}


def _beyond(old: Entry | None, note: NewNote) -> NewNote | None:
    """The two as one. None if the new one adds nothing."""
    if old is None:
        return note
    if set(note.files) <= set(files_of(old)) and note.pinned <= old.pinned and note.until in ("", old.until):
        return None
    files = tuple(dict.fromkeys(files_of(old) + note.files))
    return note._replace(files=files, pinned=note.pinned or old.pinned, until=note.until or old.until)


def files_of(note: Entry) -> tuple[str, ...]:
    return tuple(target.item for target in note.files)


def _rendered(note: NewNote, language: str, *, private: bool) -> str:
    return render_note(
        note.kind,
        note.title,
        language,
        date=note.date or time.strftime("%Y-%m-%d"),
        source=note.source,
        files=note.files,
        until=note.until,
        pinned=note.pinned,
        private=private,
    )


def note_json(project: Project, note: Entry) -> dict[str, Any]:
    line = line_number(normalise(disk.read(project, note.path) or b""), note.span.start)
    shown = {name: getattr(note, name) for name in ("id", "kind", "title", "status", "path")}
    return shown | {"line": line, "text": note.text}
