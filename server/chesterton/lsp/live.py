"""Keeps one project's findings in step with its buffers and its disk."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from lsprotocol import types

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.snapshot import Snapshot
from chesterton.checks.pipeline import Checker
from chesterton.lsp.buffers import Buffer
from chesterton.lsp.client import Client, Progress
from chesterton.lsp.diagnostics import Converter, Findings, Publisher, settings_diagnostic
from chesterton.lsp.disk import Disk
from chesterton.lsp.homes import markers
from chesterton.lsp.uris import Spellings
from chesterton.lsp.view import View
from chesterton.lsp.watcher import Watcher
from chesterton.model.errors import UserError
from chesterton.model.finding import Finding
from chesterton.model.source import SETTINGS_FILE

_PATIENCE_SECONDS = 0.25
"""How long a request, or an open file, waits for the check that is under way before it is served on its own."""


class Checked(NamedTuple):
    view: View
    findings: Findings


class _Superseded(Exception):
    """The buffers have changed since this check began."""


class _Long(Exception):
    """This check has kept the open files waiting long enough."""


class LiveProject:
    def __init__(self, root: Path, client: Client, publisher: Publisher, rearranged: Callable[[], None]) -> None:
        self.root = root
        self.markers = markers(root)
        self.disk = Disk(root)
        self.spellings = Spellings([])
        self.nested: frozenset[Path] = frozenset()
        """The roots of the projects inside this one."""
        self.error = ""
        self.recorded_texts: dict[str, bytes] = {}
        """Each file as it was when its code was last protected, which may be the only copy of that code."""
        self._client = client
        self._publisher = publisher
        self._rearranged = rearranged
        self._buffers: tuple[Buffer, ...] = ()
        self._checker = Checker(keep_on_syntax_error=True)
        self._converter = Converter()
        self._latest: tuple[Snapshot, tuple[Buffer, ...], View] | None = None
        self._view_lock = threading.Lock()
        self._checked: Checked | None = None
        self._finished = threading.Condition()
        self._told = ""
        self._behind = False
        """Whether a long scan is unfinished."""
        self._news = False
        """Whether the diagnostics have changed since the client last heard of an update."""
        self._wake, self._stopped, self._read = threading.Event(), threading.Event(), threading.Event()
        self._awaited = threading.Event()
        self.watcher = Watcher(self.disk, self._stopped, self.refresh, rearranged)
        self._checking = threading.Thread(target=self._check_until_stopped, name=f"check {root}", daemon=True)

    def start(self) -> None:
        self._wake.set()
        self._checking.start()
        threading.Thread(target=self._watch, name=f"watch {self.root}", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._wake.set()

    def join(self, seconds: float) -> None:
        self._checking.join(seconds)

    def set_buffers(self, buffers: tuple[Buffer, ...]) -> None:
        if buffers != self._buffers:
            self._buffers = buffers
            self._wake.set()

    def refresh(self) -> None:
        self.disk.invalidate()
        self._wake.set()

    def announce_when_checked(self) -> None:
        """For a client that was told that a check is under way, and must hear of its end even if it changes nothing."""
        self._awaited.set()
        self._wake.set()

    def view(self, buffers: tuple[Buffer, ...]) -> View:
        """Raises `UserError` while the settings are broken."""
        with self._view_lock:
            saved, latest = self.disk.snapshot(self._buffers), self._latest
            if latest and latest[0] is saved and latest[1] == buffers:
                return latest[2]
            texts = {buffer.path: buffer.effective for buffer in buffers if self._counts(buffer, saved)}
            analysis = Analysis(saved.with_texts(texts, opened=texts), latest[2].analysis if latest else None)
            view = View(self.root, analysis, buffers, self.spellings, self._client.can.unit)
            if buffers == self._buffers:
                self._latest = saved, buffers, view
            return view

    def _counts(self, buffer: Buffer, saved: Snapshot) -> bool:
        """A tab left open on a deleted file does not bring it back, unless it has edits to save."""
        if buffer.path in saved.now.source.paths:
            return True
        return self.disk.belongs(buffer.path) and (not buffer.saved or os.path.exists(self.root / buffer.path))

    def holds_notes(self, path: str) -> bool:
        """As of the last check, since the reading thread must not wait for the next."""
        checked = self._checked
        return checked is not None and checked.view.analysis.catalog.kinds.get(path) == "notes"

    def findings_in(self, view: View, path: str) -> Sequence[Finding]:
        checked = self.checked(view, _PATIENCE_SECONDS if self._checked else 0)
        if checked and checked.view is view:
            return checked.findings.get(path, ())
        return _by_file(Checker(keep_on_syntax_error=True).run(view.analysis, only=[path])).get(path, ())

    def checked(self, view: View, seconds: float = _PATIENCE_SECONDS) -> Checked | None:
        """The check of `view` if it ends in time, else the last that did."""
        with self._finished:
            self._finished.wait_for(lambda: self._checked and self._checked.view is view, seconds)
            return self._checked

    def _watch(self) -> None:
        self._read.wait()
        try:
            self.watcher.run()
        except BaseException as error:
            self._client.fault(error)

    def _check_until_stopped(self) -> None:
        while self._wake.wait() and not self._stopped.is_set():
            self._wake.clear()
            buffers = self._buffers
            try:
                self._check(buffers)
            except _Superseded:
                continue
            except UserError as error:
                self._refuse(str(error), buffers)
            except BaseException as error:
                self._client.fault(error)
                self._publisher.publish(self, {}, buffers, self._outdated(buffers), partial=True)
            self._read.set()
        self._read.set()
        self._publisher.publish(self, {}, ())
        self.disk.project.close()

    def _check(self, buffers: tuple[Buffer, ...]) -> None:
        view, before = self.view(buffers), self._checked
        self._read.set()
        if not before or before.view.analysis.snapshot.saved is not view.analysis.snapshot.saved:
            self._find_nested(view.analysis.snapshot.saved)
        findings = self._scan(view, buffers)
        with self._finished:
            self._checked, self.error, self._told = Checked(view, findings), "", ""
            self._finished.notify_all()
        self._publish(view, findings, buffers)
        differed, self._news = self._news, False
        relinked = not before or before.view.analysis.records is not view.analysis.records
        if relinked or (differed and any(map(view.analysis.catalog.is_log, view.buffers))):
            self._client.refresh_lenses()
        if relinked or differed or self._awaited.is_set():
            self._awaited.clear()
            self._client.announce_update()

    def _scan(self, view: View, buffers: tuple[Buffer, ...]) -> Findings:
        """When a scan turns out to be long, as the first or one after a new rule, the open files are served first."""
        progress, started = Progress(self._client, f"Checking {self.root.name}"), monotonic()
        served = not view.buffers

        def report(done: int, total: int) -> None:
            if self._buffers is not buffers or self._stopped.is_set():
                raise _Superseded
            if not served and (self._behind or monotonic() - started > _PATIENCE_SECONDS):
                raise _Long
            progress.report(done, total)

        try:
            try:
                findings = self._checker.run(view.analysis, progress=report)
            except _Long:
                self._behind = served = True
                early = _by_file(self._checker.run(view.analysis, only=list(view.buffers)))
                self._publish(view, {path: early.get(path, ()) for path in view.buffers}, buffers, partial=True)
                findings = self._checker.run(view.analysis, progress=report)
        finally:
            progress.end()
        self._behind = False
        return _by_file(findings)

    def _publish(self, view: View, findings: Findings, buffers: tuple[Buffer, ...], *, partial: bool = False) -> None:
        diagnostics = self._converter.convert(view, findings, discreet=self.disk.discreet)
        self._news |= self._publisher.publish(self, diagnostics, buffers, self._outdated(buffers), partial=partial)

    def _outdated(self, buffers: tuple[Buffer, ...]) -> list[str]:
        current = {buffer.uri: buffer.version for buffer in self._buffers}
        return [buffer.uri for buffer in buffers if current.get(buffer.uri) != buffer.version]

    def _find_nested(self, saved: Snapshot) -> None:
        marker = "/" + SETTINGS_FILE
        nested = frozenset((self.root / path).parent for path in saved.now.source.paths if path.endswith(marker))
        if nested != self.nested:
            self.nested = nested
            self._rearranged()

    def _refuse(self, message: str, buffers: tuple[Buffer, ...]) -> None:
        """Nothing can be checked, as `check` would say too. Half-typed settings get a diagnostic and no message."""
        settings = next((buffer for buffer in buffers if buffer.path == SETTINGS_FILE), None)
        diagnostics = {}
        if message.startswith(SETTINGS_FILE):
            file = self.root / SETTINGS_FILE
            raw = settings.raw if settings else file.read_bytes() if os.access(file, os.R_OK) else b""
            uri = settings.uri if settings else self.spellings.uri(self.root, SETTINGS_FILE)
            diagnostics = {uri: [settings_diagnostic(raw, message, self._client.can.unit)]}
        self._publisher.publish(self, diagnostics, buffers, self._outdated(buffers))
        if message != self._told and not (diagnostics and settings and not settings.saved):
            self._told = message
            self._client.tell(f"{self.root.name} is not being checked. {message}", types.MessageType.Error)
        if message != self.error:
            self._checked, self.error = None, message
            self._client.refresh_lenses()
            self._client.announce_update()


def _by_file(findings: list[Finding]) -> Findings:
    files: dict[str, list[Finding]] = {}
    for finding in findings:
        files.setdefault(finding.path, []).append(finding)
    return files
