"""Writes a record to disk, and keeps it there whatever happens to the buffers that are open on its file."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from chesterton import storage
from chesterton.lsp.buffers import Buffer, Mapper
from chesterton.lsp.client import Client
from chesterton.lsp.edits import buffer_edit, text_edit
from chesterton.lsp.owed import Debt, paid
from chesterton.lsp.request import Document
from chesterton.lsp.workspace import Workspace
from chesterton.model.entry import Entry
from chesterton.model.text import normalise
from chesterton.project.project import Project

_SAVE_NOTICE_SECONDS = 2
"""How long after writing a file an editor may take to say that it saved it."""


def write_record(workspace: Workspace, client: Client, document: Document, write: Callable[[], Entry]) -> Entry:
    """`write` puts the record on disk. Buffers that are open on its file are then owed it."""
    project, logs = document.project, document.analysis.catalog.kinds
    engine = project.disk.project
    with storage.locked(engine.prepare_local()):
        opened = (b for b in workspace.buffers.values() if b.path in logs or b.path.endswith(".md"))
        before = {buffer.uri: normalise(_read(buffer.file)) for buffer in opened}
        entry = write()
    project.refresh()
    # A first log makes a project of a stray folder.
    workspace.rearrange()
    file = engine.locate(entry.path).resolve()
    for buffer in workspace.buffers.values():
        if buffer.file == file and buffer.uri in before:
            debt = Debt(entry, before[buffer.uri])
            workspace.owed.add(buffer.uri, debt)
            workspace.recomplete(buffer.uri)
            # The buffer may have been saved just now, before it was known to be owed anything.
            _restore(workspace, buffer, [debt])
            watch = partial(client.guarded, _watch, workspace, client, buffer.uri, debt)
            threading.Thread(target=watch, name=f"keep {entry.id}", daemon=True).start()
            # An editor reloads an unedited buffer by itself, and an edit from us would only make it dirty.
            if client.can.applies_edits and normalise(buffer.effective) != before[buffer.uri]:
                _hand_over(workspace, client, buffer.uri)
    return entry


def _hand_over(workspace: Workspace, client: Client, uri: str) -> None:
    for debt in workspace.owed.unsent(uri):
        buffer = workspace.buffers.get(uri)
        if buffer and not debt.is_in(buffer.raw):
            text = normalise(buffer.raw)
            mapper = Mapper(text, buffer._replace(additions=()), client.can.unit)
            edit = text_edit(debt.insertion(buffer.raw), text, mapper, crlf=b"\r\n" in buffer.raw)
            if client.apply(f"Record {debt.entry.id}", buffer_edit(buffer, edit, client.can)):
                workspace.owed.mark_sent(uri, debt)


def restore_after_save(workspace: Workspace, client: Client, buffer: Buffer, debts: Sequence[Debt]) -> None:
    if ids := ", ".join(_restore(workspace, buffer, debts)):
        client.tell(f"the save left out {ids}, so it was put back in {buffer.path}. Reload the file to see it.")


def restore_after_close(workspace: Workspace, client: Client, buffer: Buffer, debts: Sequence[Debt]) -> None:
    """For an editor that saves and closes with no word of the save, sooner than `_watch` looks."""
    if _was_saved(buffer, debts, _read(buffer.file)):
        restore_after_save(workspace, client, buffer, debts)


def _was_saved(buffer: Buffer, debts: Sequence[Debt], on_disk: bytes) -> bool:
    """The file holds the buffer's edits. Its old text alone proves nothing, since git restores that too."""
    return debts[0].before != normalise(on_disk) == normalise(buffer.raw)


def _restore(workspace: Workspace, buffer: Buffer, debts: Sequence[Debt]) -> list[str]:
    """Adds to the buffer's file the records that it lacks, and returns their ids."""
    if buffer.root is None or buffer.file is None:
        return []
    with Project(buffer.root) as project, storage.locked(project.prepare_local()):
        raw = _read(buffer.file)
        lost = [debt for debt in debts if not debt.is_in(raw)]
        if lost:
            storage.replace(buffer.file, paid(raw, lost)[0])
    workspace.refresh([buffer.uri])
    return [debt.entry.id for debt in lost]


def _watch(workspace: Workspace, client: Client, uri: str, debt: Debt) -> None:
    """If the file loses the record with no word of a save, either it was saved, or git or a person meant that."""
    while debt in (debts := workspace.owed.of(uri)) and (buffer := workspace.buffers.get(uri)) and buffer.file:
        raw = _read(buffer.file)
        if not debt.is_in(raw):
            if _was_saved(buffer, debts, raw):
                restore_after_save(workspace, client, buffer, debts)
            elif _age(buffer.file) >= _SAVE_NOTICE_SECONDS:
                workspace.owed.forget(uri, [debt])
                workspace.recomplete(uri)
        time.sleep(_SAVE_NOTICE_SECONDS / 4)


def _read(file: Path | None) -> bytes:
    try:
        return file.read_bytes() if file else b""
    except FileNotFoundError:
        return b""


def _age(file: Path) -> float:
    """Some editors save by moving the old file away first, which shows in its folder's time."""
    return time.time() - next(place for place in (file, *file.parents) if place.exists()).stat().st_mtime
