"""What a request may read: the buffers as they were when it arrived."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from lsprotocol import types

from chesterton.analysis.analysis import Analysis
from chesterton.lsp.client import Client
from chesterton.lsp.live import LiveProject
from chesterton.lsp.uris import real_path
from chesterton.lsp.view import View
from chesterton.lsp.workspace import Workspace, buffers_of, find_buffer
from chesterton.model.errors import UserError
from chesterton.model.finding import Finding
from chesterton.model.text import Span


class Document(NamedTuple):
    """One file of a project."""

    project: LiveProject
    view: View
    path: str

    @property
    def analysis(self) -> Analysis:
        return self.view.analysis

    @property
    def text(self) -> bytes:
        return self.view.text(self.path)

    @property
    def is_log(self) -> bool:
        return self.analysis.catalog.is_log(self.path)

    def offset(self, position: types.Position) -> int:
        return self.view.mapper(self.path).offset(position)

    def span(self, selection: types.Range) -> Span:
        return self.view.mapper(self.path).span(selection)

    def range(self, span: Span) -> types.Range:
        return self.view.range(self.path, span)

    def findings(self) -> Sequence[Finding]:
        return self.project.findings_in(self.view, self.path)


class Request:
    def __init__(self, workspace: Workspace, client: Client) -> None:
        self.workspace = workspace
        self.client = client
        self.buffers = workspace.buffers

    def view(self, project: LiveProject) -> View:
        return project.view(buffers_of(project.root, self.buffers))

    def views(self) -> Iterator[View]:
        """Of every project whose settings can be read."""
        for project in self.workspace.projects.values():
            with suppress(UserError):
                yield self.view(project)

    def project(self, uri: str | None) -> LiveProject:
        """That of a file or folder, even a stray one. Without either, the first."""
        if uri is None:
            project = next(iter(self.workspace.projects.values()), None)
        elif file := real_path(uri):
            project = self.workspace.project_of(file, stray_too=True)
        else:
            raise UserError(f"{uri} is not a file on disk. Save it in a project first")
        if project is None:
            raise UserError("no folder is open")
        return project

    def required_document(self, uri: str) -> Document:
        """For a command, which says why it cannot work on a file."""
        project, file = self.project(uri), real_path(uri)
        path = file.relative_to(project.root).as_posix() if file else ""
        buffer = find_buffer(self.buffers, uri)
        if buffer and buffer.root is None and not buffer.saved:
            raise UserError(f"{path} is in no project yet. Save it first")
        view = self.view(project)
        if not view.holds(path):
            raise UserError(
                f"{path} is not a file of the project at {project.root}: it is missing, ignored or excluded"
            )
        return Document(project, view, path)

    def document(self, uri: str) -> Document | None:
        """None for a file that no project holds, and while the settings are broken, which a diagnostic says."""
        buffer = find_buffer(self.buffers, uri)
        file = buffer.file if buffer else real_path(uri)
        project = self.workspace.projects.get(buffer.root) if buffer and buffer.root else None
        project = project or (self.workspace.project_of(file) if file else None)
        if file is None or project is None:
            return None
        try:
            document = Document(project, self.view(project), file.relative_to(project.root).as_posix())
            return document if document.view.holds(document.path) else None
        except UserError:
            return None
