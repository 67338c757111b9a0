"""Carries memory between Chesterton and the notes files that agents keep for themselves."""

import time

from chesterton import storage
from chesterton.app.memory import files
from chesterton.app.memory.notes import add_notes, files_of, new_note
from chesterton.app.memory.recover import gather
from chesterton.app.memory.shelf import Shelf
from chesterton.memory.brief import DEFAULT_BUDGET, compose
from chesterton.memory.marked import with_block
from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_NOTES_TAKEN_IN
from chesterton.project.project import Project
from chesterton.records.discovery import find_logs
from chesterton.records.notes import read_notes

_NOTES_ENDINGS = (".md", ".markdown", ".mdc", ".cursorrules", ".windsurfrules", ".clinerules", ".goosehints")


def take_in(project: Project, path: str, *, source: str) -> list[Entry]:
    """Copies the open notes of a file into the task notes, and returns the new ones. Private ones stay behind."""
    path = _notes_file(Shelf(project, with_private=False), path)
    raw = files.read(project, path)
    if raw is None:
        raise UserError(f"there is no file {path}")
    today = time.strftime("%Y-%m-%d")
    current = (note for note in read_notes(path, raw).entries if note.status == "active" and not note.is_expired(today))
    found = [note for note in current if not note.private]
    if len(found) > MAX_NOTES_TAKEN_IN:
        raise UserError(
            f"{path} has more than {MAX_NOTES_TAKEN_IN} notes. To have it read in place, "
            f'put notes = ["{path}"] in chesterton.toml. Nothing was recorded'
        )
    notes = [
        new_note(
            note.kind,
            note.title,
            path if source == path else f"{source}, from {path}",
            files_of(note),
            pinned=note.pinned,
        )._replace(date=note.date, until=note.until)
        for note in found
    ]
    return [note for note, is_new in add_notes(project, notes, private=False) if is_new] if notes else []


def export(project: Project, path: str = "AGENTS.md", *, budget: int = DEFAULT_BUDGET) -> bool:
    """Puts the brief in the file's marked block, and returns whether the file changed.

    The file may be tracked, so it gets nothing from the journal and nothing private, whatever the local settings say.
    """
    with storage.locked(project.prepare_local()):
        shelf = Shelf(project, with_private=False)
        path = _notes_file(shelf, path)
        before = files.read(project, path) or b""
        after = with_block(path, before, compose(gather(shelf, None), budget).text)
        if after != before:
            files.write(project, path, after)
        return after != before


def _notes_file(shelf: Shelf, given: str) -> str:
    """An agent names the file, so it must not be code, settings, a log or anything private."""
    path = files.within_project(shelf.project, given)
    if not path:
        raise UserError(f"{given} is not a file of the project")
    if not path.lower().endswith(_NOTES_ENDINGS):
        raise UserError(f"{path} is not a Markdown file of notes")
    if shelf.analysis.catalog.is_record_file(path) or path in shelf.note_files or find_logs([path]):
        raise UserError(f"{path} is one of the files that Chesterton reads in place; name another")
    return path
