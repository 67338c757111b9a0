"""Commands for the memory: the brief, checkpoints, recall, and a project's first files."""

from typing import Any

from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.init import init
from chesterton.app.memory.recall import recall
from chesterton.app.memory.recover import recover
from chesterton.lsp.commands import arguments
from chesterton.lsp.request import Request
from chesterton.lsp.workspace import buffers_of

_FILES_IN_PLAY = 5


def brief(request: Request, argument: arguments.InProject) -> dict[str, Any]:
    document = request.document(argument.uri) if argument.uri else None
    paths = [document.path] if document and not document.analysis.catalog.is_record_file(document.path) else []
    return {"text": recover(request.project(argument.uri).disk.project, paths=paths).text}


def write_checkpoint(request: Request, argument: arguments.Checkpoint) -> dict[str, Any]:
    project = request.project(argument.uri)
    view = request.view(project)
    catalog = view.analysis.catalog
    opened = [buffer.path for buffer in buffers_of(project.root, request.buffers)]
    files = [path for path in opened if view.holds(path) and not catalog.is_record_file(path)][-_FILES_IN_PLAY:]
    conclusions = [argument.conclusion] if argument.conclusion else []
    return {"id": checkpoint(project.disk.project, source="editor", files=files, conclusions=conclusions).id}


def recall_entries(request: Request, argument: arguments.Recall) -> dict[str, Any]:
    project = request.project(argument.uri)
    return {
        "entries": [
            {
                "id": hit.id,
                "kind": hit.kind,
                "title": hit.title,
                "status": hit.status,
                "text": hit.text,
                "date": hit.date,
                "source": hit.source,
                "uri": None if hit.kind == "checkpoint" else project.spellings.uri(project.root, hit.path),
                "line": max(0, hit.line - 1),
            }
            for hit in recall(project.disk.project, argument.query)
        ]
    }


def init_project(request: Request, argument: arguments.Init) -> dict[str, Any]:
    project = request.project(argument.uri)
    created = init(project.disk.project, argument.language)
    project.refresh()
    request.workspace.rearrange()
    return {"created": [project.spellings.uri(project.root, path) for path in created]}
