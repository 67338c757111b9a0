"""Carries memory between Chesterton and the notes files that agents keep for themselves."""

import time

from chesterton import storage
from chesterton.analysis.analysis import Analysis
from chesterton.app.memory import files
from chesterton.app.memory.notes import add_notes, files_of, new_note
from chesterton.app.memory.recover import gather
from chesterton.app.memory.shelf import Shelf
from chesterton.memory.brief import DEFAULT_BUDGET, compose
from chesterton.memory.marked import with_block, without_block
from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_NOTES_TAKEN_IN
from chesterton.project.project import Project
from chesterton.records.discovery import find_logs
from chesterton.records.notes import read_notes

_NOTES_ENDINGS = (".md", ".markdown", ".mdc", ".txt", ".cursorrules", ".windsurfrules", ".clinerules", ".goosehints")


def take_in(project: Project, path: str, *, source: str) -> list[Entry]:
    """Copies the open notes of a file into the task notes, and returns the new ones. Private ones stay behind."""
    path = _notes_file(project, path)
    raw = files.read(project, path)
    if raw is None:
        raise UserError(f"there is no file {path}")
    today = time.strftime("%Y-%m-%d")
    current = (
        note for note in read_notes(path, raw).entries if note.status == "active" and not "" < note.until < today
    )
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
            f"{source}, from {path}",
            files_of(note),
            pinned=note.pinned,
        )._replace(date=note.date, until=note.until)
        for note in found
    ]
    return [note for note, is_new in add_notes(project, notes, private=False) if is_new] if notes else []


def export(
    project: Project, path: str = "AGENTS.md", *, budget: int = DEFAULT_BUDGET, with_checkpoints: bool = False
) -> bool:
    """Puts the brief in the file's marked block, never with private records. Returns whether the file changed."""
    path = _notes_file(project, path, may_be_local=True)
    with storage.locked(project.prepare_local()):
        if with_checkpoints and project.belongs(path):
            raise UserError(
                f"checkpoints hold the user's messages, so they go only into a file that git ignores, not {path}"
            )
        shelf = Shelf(project, with_private=False)
        brief = compose(gather(shelf, shelf.journal() if with_checkpoints else None), budget)
        before = files.read(project, path) or b""
        return _save(project, path, before, with_block(path, before, brief.text))


def withdraw(project: Project, path: str) -> bool:
    """Takes the marked block out. Returns whether there was one."""
    path = _notes_file(project, path, may_be_local=True)
    with storage.locked(project.prepare_local()):
        before = files.read(project, path) or b""
        return _save(project, path, before, without_block(path, before))


def _save(project: Project, path: str, before: bytes, after: bytes) -> bool:
    if after != before:
        files.write(project, path, after)
    return after != before


def _notes_file(project: Project, given: str, *, may_be_local: bool = False) -> str:
    """An agent names the file, so it must not be code, settings, a log or anything private."""
    is_local = may_be_local and given.rpartition("/")[0] == ".chesterton"
    path = given if is_local else files.within_project(project, given)
    if not path:
        raise UserError(f"{given} is not a file of the project")
    if not path.lower().endswith(_NOTES_ENDINGS):
        raise UserError(f"{path} is not a Markdown or text file of notes")
    catalog = Analysis(project.snapshot()).catalog
    is_handover = not may_be_local and catalog.kinds.get(path) == "notes"
    if catalog.is_record_file(path) or find_logs([path]):
        raise UserError(
            f"{path} is {'read in place already' if is_handover else 'a file of records'}; name another file"
        )
    return path
