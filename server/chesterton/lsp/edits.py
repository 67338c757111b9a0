"""Turns the engine's edits into the client's."""

from collections.abc import Iterable

from lsprotocol import types

from chesterton.lsp.buffers import Buffer, Mapper
from chesterton.lsp.client import Abilities
from chesterton.lsp.view import View
from chesterton.model.finding import Edit
from chesterton.model.text import Span


def text_edit(edit: Edit, text: bytes, mapper: Mapper, *, crlf: bool) -> types.TextEdit:
    span, new = edit.span, edit.text
    # Lines inserted after the last line end leave a blank line behind in Neovim. Before it, they do not.
    if span.start == len(text) and text.endswith(b"\n") and new.endswith("\n"):
        span, new = Span(len(text) - 1, len(text) - 1), "\n" + new[:-1]
    return types.TextEdit(range=mapper.range(span), new_text=new.replace("\n", "\r\n") if crlf else new)


def buffer_edit(buffer: Buffer, edit: types.TextEdit, can: Abilities) -> types.WorkspaceEdit:
    if can.document_changes:
        return types.WorkspaceEdit(document_changes=[_document_edit(buffer.uri, buffer.version, [edit])])
    return types.WorkspaceEdit(changes={buffer.uri: [edit]})


def workspace_edit(view: View, edits: Iterable[Edit], can: Abilities) -> types.WorkspaceEdit | None:
    """None if a file must be created and the client cannot do that, or if a buffer lacks the record to be edited."""
    by_path: dict[str, list[Edit]] = {}
    for edit in edits:
        by_path.setdefault(edit.path, []).append(edit)
    changes: dict[str, list[types.TextEdit]] = {}
    steps: list[types.TextDocumentEdit | types.CreateFile] = []
    for path, own in by_path.items():
        uri, raw, buffer = view.uri(path), view.analysis.snapshot.now.raw(path), view.buffers.get(path)
        if buffer and any(added.start < e.span.end <= added.end for added in buffer.additions for e in own):
            return None
        if raw is not None:
            changes[uri] = [text_edit(edit, view.text(path), view.mapper(path), crlf=b"\r\n" in raw) for edit in own]
        elif can.creates_files:
            # Without the option, Neovim empties a file that has appeared meanwhile.
            steps.append(types.CreateFile(uri=uri, options=types.CreateFileOptions(ignore_if_exists=True)))
            empty = types.Range(start=types.Position(line=0, character=0), end=types.Position(line=1, character=0))
            changes[uri] = [types.TextEdit(range=empty, new_text="".join(edit.text for edit in own))]
        else:
            return None
        steps.append(_document_edit(uri, buffer.version if buffer else None, changes[uri]))
    return types.WorkspaceEdit(document_changes=steps) if can.document_changes else types.WorkspaceEdit(changes=changes)


def _document_edit(uri: str, version: int | None, edits: list[types.TextEdit]) -> types.TextDocumentEdit:
    document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
    return types.TextDocumentEdit(text_document=document, edits=edits)
