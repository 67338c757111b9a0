"""Commands that record a selection."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from chesterton.app.drafting import draft_from_selection
from chesterton.app.memory.notes import record_note
from chesterton.app.recording import record, target_log
from chesterton.lsp.commands import arguments
from chesterton.lsp.commands.showing import show
from chesterton.lsp.keeper import write_record
from chesterton.lsp.request import Document, Request
from chesterton.lsp.view import line_start
from chesterton.model.entry import Draft, Entry, RecordKind
from chesterton.model.text import START, line_number, normalise

SOURCE = "editor"


def record_decision(request: Request, argument: arguments.Record) -> dict[str, Any]:
    return _record(request, argument, "decision")


def record_failure(request: Request, argument: arguments.Record) -> dict[str, Any]:
    return _record(request, argument, "failure")


def record_task_note(request: Request, argument: arguments.Note) -> dict[str, Any]:
    document = request.required_document(argument.uri)
    draft = _plain_draft(document, argument.range, "decision")
    text = argument.text or _note_title(draft)

    def write() -> Entry:
        return record_note(document.project.disk.project, argument.kind, text, source=SOURCE, files=draft.files)

    return _write(request, document, write, opens=not argument.text)


def record_target(request: Request, argument: arguments.RecordTarget) -> dict[str, Any]:
    document, kind = request.required_document(argument.uri), argument.kind
    if kind == "decision" or kind == "failure":
        log = target_log(document.analysis, kind, document.path)
        return {"uri": document.view.uri(log), "title": _plain_draft(document, argument.range, kind).title}
    title = _note_title(_plain_draft(document, argument.range, "decision"))
    return {"uri": document.view.uri(_notes_file(document)), "title": title}


def _record(request: Request, argument: arguments.Record, kind: RecordKind) -> dict[str, Any]:
    document = request.required_document(argument.uri)
    analysis, buffers = document.analysis, document.view.buffers
    draft = draft_from_selection(
        analysis,
        document.path,
        document.span(argument.range.to_protocol()),
        kind,
        title=argument.title,
        reason=argument.reason,
        protect=argument.protect,
        source=SOURCE,
    )
    if argument.protect:
        document.project.recorded_texts[document.path] = document.text
    unsaved = {path: buffer.effective for path, buffer in buffers.items() if analysis.catalog.is_log(path)}

    def write() -> Entry:
        recorded = record(document.project.disk.project, draft, near=document.path, unsaved=unsaved)
        if recorded.warning:
            request.client.tell(recorded.warning, types.MessageType.Warning)
        return recorded.entry

    return _write(request, document, write, opens=not argument.title)


def _write(request: Request, document: Document, write: Callable[[], Entry], *, opens: bool) -> dict[str, Any]:
    entry = write_record(request.workspace, request.client, document, write)
    file = document.project.disk.project.locate(entry.path).resolve()
    # An open file is shown as its buffer will be once it has caught up, with the user's unsaved lines in it.
    buffer = next((buffer for buffer in request.workspace.buffers.values() if buffer.file == file), None)
    text = normalise(buffer.effective if buffer else file.read_bytes())
    found = text.find(entry.text.strip().encode())
    line = line_number(text, entry.span.start if found < 0 else found) - 1
    uri = buffer.uri if buffer else document.view.uri(entry.path)
    if opens and request.client.can.shows_documents:
        show(request, uri, line_start(line))
    elif opens:
        request.client.tell(f"recorded {entry.id} at {entry.path}:{line + 1}. Add the reason there.")
    return {"id": entry.id, "uri": uri, "line": line}


def _plain_draft(document: Document, selection: arguments.Range | None, kind: RecordKind) -> Draft:
    span = document.span(selection.to_protocol()) if selection else START
    return draft_from_selection(document.analysis, document.path, span, kind, source=SOURCE)


def _note_title(draft: Draft) -> str:
    return f"See {', '.join(draft.files)}" if draft.files else draft.title


def _notes_file(document: Document) -> str:
    noted = [path for path, kind in document.analysis.catalog.kinds.items() if kind == "notes"]
    staging = document.analysis.snapshot.now.settings.staging or "STAGING.md"
    return staging if staging in noted else next((path for path in noted if path.startswith(".init.d/")), staging)
