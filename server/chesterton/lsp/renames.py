"""Renaming a file or folder in the editor offers the edit that keeps the logs pointing at it."""

import os
from pathlib import Path

from lsprotocol import types

from chesterton.checks.relinking import relink_edits
from chesterton.lsp.edits import workspace_edit
from chesterton.lsp.request import Request
from chesterton.lsp.uris import spelled_path


def will_rename(request: Request, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
    moves = [(_renamed(file.old_uri), _renamed(file.new_uri)) for file in params.files]
    parts = []
    for view in request.views():
        inside = {
            old.relative_to(view.root).as_posix(): new.relative_to(view.root).as_posix()
            for old, new in moves
            if old and new and view.root in old.parents and view.root in new.parents
        }
        if edits := relink_edits(view.analysis, inside) if inside else []:
            parts.append(workspace_edit(view, edits, request.client.can))
    steps = [step for part in parts if part for step in part.document_changes or ()]
    changes = {uri: edits for part in parts if part for uri, edits in (part.changes or {}).items()}
    return types.WorkspaceEdit(document_changes=steps or None, changes=changes or None) if parts else None


def _renamed(uri: str) -> Path | None:
    """Renaming a symlink moves the link, and not what it points to."""
    path = spelled_path(uri)
    return path and Path(os.path.realpath(path.parent), path.name)
