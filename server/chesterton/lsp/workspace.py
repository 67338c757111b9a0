"""The client's folders and buffers, and the projects that they belong to."""

import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from time import monotonic

from lsprotocol import types

from chesterton.lsp.buffers import Buffer, apply_changes, encode
from chesterton.lsp.client import Client
from chesterton.lsp.diagnostics import Publisher
from chesterton.lsp.homes import markers, root_of
from chesterton.lsp.live import LiveProject
from chesterton.lsp.owed import OwedRecords
from chesterton.lsp.uris import Spellings, real_path


class Workspace:
    """`buffers` and `projects` are replaced, never changed, so that a request can hold on to them."""

    def __init__(self, client: Client) -> None:
        self.buffers: Mapping[str, Buffer] = {}
        self.projects: Mapping[Path, LiveProject] = {}
        self.owed = OwedRecords()
        self._client = client
        self._publisher = Publisher(client)
        self._folders: dict[Path, str] = {}
        self._spellings = Spellings([])
        self._closed = False
        self._lock = threading.RLock()

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        with self._lock:
            gone = set(map(real_path, removed))
            self._folders = {folder: uri for folder, uri in self._folders.items() if folder not in gone}
            self._folders |= {folder: uri for uri in added if (folder := real_path(uri))}
            self._spellings = Spellings(list(self._folders.values()))
            self.rearrange()

    def open(self, item: types.TextDocumentItem) -> None:
        raw, file = encode(item.text), real_path(item.uri)
        with self._lock:
            self._publisher.forget(item.uri)
            buffer = self._housed(Buffer(item.uri, item.version, raw, raw, file, bool(file and os.path.exists(file))))
            if buffer.root:
                self._project(buffer.root)
            self._put(buffer)

    def edit(self, uri: str, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> Buffer | None:
        with self._lock:
            if buffer := self._find(uri):
                raw = apply_changes(buffer.raw, changes, self._client.can.unit)
                self._put(buffer._replace(version=version, raw=raw, saved=False))
                if buffer.root is None:
                    self._publisher.acknowledge(self.buffers[buffer.uri])
            return buffer and self.buffers[buffer.uri]

    def save(self, uri: str) -> Buffer | None:
        with self._lock:
            if buffer := self._find(uri):
                self._put(buffer._replace(saved=True))
                self.rearrange()
            self.refresh([uri])
            return buffer

    def close(self, uri: str) -> None:
        with self._lock:
            if buffer := self._find(uri):
                self.buffers = {key: other for key, other in self.buffers.items() if other is not buffer}
                self.owed.forget(buffer.uri)
                self._publisher.forget(buffer.uri)
                self.refresh([uri])
                self.rearrange()

    def recomplete(self, uri: str) -> None:
        """Takes in a change to what the buffer is owed."""
        with self._lock:
            if buffer := self.buffers.get(uri):
                self._put(buffer)

    def refresh(self, uris: Iterable[str]) -> None:
        files = list(filter(None, map(real_path, uris)))
        for root, project in self.projects.items():
            if any(file.is_relative_to(root) for file in files):
                project.refresh()

    def project_of(self, file: Path, *, stray_too: bool = False) -> LiveProject | None:
        folder = file if os.path.isdir(file) else file.parent
        with self._lock:
            root = root_of(folder, self._folders) or (folder if stray_too else None)
            return self._project(root) if root else None

    def rearrange(self) -> None:
        """Starts and stops projects to match the folders and buffers, and gives each its buffers."""
        with self._lock:
            if self._closed:
                return
            self.buffers = {uri: self._housed(buffer) for uri, buffer in self.buffers.items()}
            wanted = self._wanted_roots()
            stopping = [p for root, p in self.projects.items() if root not in wanted or p.markers != markers(root)]
            self.projects = {root: project for root, project in self.projects.items() if project not in stopping}
            for project in stopping:
                project.stop()
            for root in wanted:
                self._project(root).set_buffers(buffers_of(root, self.buffers))
            if stopping:
                self._client.announce_update()

    def shut_down(self, seconds: float) -> None:
        """Gives the projects this long to save their caches."""
        self._closed = True
        deadline, projects = monotonic() + seconds, list(self.projects.values())
        for project in projects:
            project.stop()
        for project in projects:
            project.join(max(0, deadline - monotonic()))

    def _wanted_roots(self) -> list[Path]:
        roots = [root for folder in self._folders if (root := root_of(folder, self._folders))]
        roots += [buffer.root for buffer in self.buffers.values() if buffer.root]
        inner = sorted(root for project in self.projects.values() for root in project.nested if markers(root)[0])
        roots += [root for root in inner if any(root.is_relative_to(folder) for folder in self._folders)]
        return list(dict.fromkeys(roots))

    def _project(self, root: Path) -> LiveProject:
        if root not in self.projects:
            project = LiveProject(root, self._client, self._publisher, self.rearrange)
            project.spellings = self._spellings
            project.set_buffers(buffers_of(root, self.buffers))
            self.projects = {**self.projects, root: project}
            project.start()
        return self.projects[root]

    def _housed(self, buffer: Buffer) -> Buffer:
        if buffer.file is None:
            return buffer
        root = root_of(buffer.file.parent, self._folders)
        return buffer._replace(root=root, path=buffer.file.relative_to(root).as_posix() if root else "")

    def _find(self, uri: str) -> Buffer | None:
        return find_buffer(self.buffers, uri)

    def _put(self, buffer: Buffer) -> None:
        """The buffer goes last: of two on one file, the one that was touched later counts."""
        others = {uri: other for uri, other in self.buffers.items() if uri != buffer.uri}
        self.buffers = {**others, buffer.uri: self.owed.complete(buffer)}
        if buffer.root and buffer.root in self.projects:
            self.projects[buffer.root].set_buffers(buffers_of(buffer.root, self.buffers))


def find_buffer(buffers: Mapping[str, Buffer], uri: str) -> Buffer | None:
    """By any spelling of its file."""
    if uri in buffers:
        return buffers[uri]
    file = real_path(uri)
    return next((buffer for buffer in reversed(list(buffers.values())) if file and buffer.file == file), None)


def buffers_of(root: Path, buffers: Mapping[str, Buffer]) -> tuple[Buffer, ...]:
    return tuple(buffer for buffer in buffers.values() if buffer.root is not None and buffer.root == root)
