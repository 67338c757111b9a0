"""Turns findings into diagnostics, and publishes only what the client does not have yet."""

import re
import threading
from collections.abc import Mapping, Sequence

from lsprotocol import types

from chesterton.analysis.catalog import Identity, identity
from chesterton.lsp.buffers import Buffer, Mapper
from chesterton.lsp.client import Client
from chesterton.lsp.view import View
from chesterton.model.entry import Entry
from chesterton.model.finding import Finding
from chesterton.model.text import START, LineIndex, Span, Unit, line_span, normalise, shorten

SOURCE = "chesterton"
SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}
Findings = Mapping[str, Sequence[Finding]]
"""By file."""
Diagnostics = Mapping[str, list[types.Diagnostic]]
"""By URI."""


def diagnostic_of(view: View, finding: Finding, entry: types.Location | None, *, discreet: bool) -> types.Diagnostic:
    """Agents read diagnostics too, so a `discreet` one holds no text of a private record."""
    related = None
    if entry and finding.entry:
        title = "a private record" if discreet and finding.entry.private else finding.entry.title
        label = shorten(f"{finding.entry.id}: {title}", 120)
        related = [types.DiagnosticRelatedInformation(location=entry, message=label)]
    return types.Diagnostic(
        range=view.range(finding.path, finding.span),
        message=finding.message(for_agent=discreet),
        severity=SEVERITIES[finding.severity],
        code=finding.code,
        source=SOURCE,
        related_information=related,
    )


def entry_location(view: View, entry: Entry | None) -> types.Location | None:
    """For an entry that was deleted, the log that held it."""
    if entry and (current := view.current(entry)):
        return view.location(current.path, current.heading)
    return view.location(entry.path, START) if entry and view.holds(entry.path) else None


def settings_diagnostic(raw: bytes, message: str, unit: Unit) -> types.Diagnostic:
    """On the line of the key, or the line, that the message names."""
    text, span = normalise(raw), Span(0, 0)
    if line := re.search(r"\(at line (\d+)", message):
        span = LineIndex(text).line(int(line[1]) - 1)
    elif (key := re.search(r"`([^`]+)`", message)) and (
        written := re.search(rb"(?m)^[ \t\[\"']*" + re.escape(key[1].encode()), text)
    ):
        span = line_span(text, written.start())
    return types.Diagnostic(
        range=Mapper(text, None, unit).range(span),
        message=message,
        severity=types.DiagnosticSeverity.Error,
        code="bad-settings",
        source=SOURCE,
    )


class Converter:
    """Converts one project's findings, run after run. A keystroke in code converts only the files that it affected."""

    def __init__(self) -> None:
        self._setting: object = None
        self._files: dict[str, tuple[object, str, list[types.Diagnostic]]] = {}
        self._entries: dict[Identity, types.Location | None] = {}

    def convert(self, view: View, findings: Findings, *, discreet: bool) -> Diagnostics:
        analysis = view.analysis
        setting = (
            analysis.snapshot.saved,
            analysis.records,
            {buffer.uri for buffer in view.buffers.values()},
            discreet,
        )
        if setting != self._setting:
            self._setting, self._files, self._entries = setting, {}, {}
        files = {}
        for path, found in findings.items():
            state, known = (found, view.buffers.get(path)), self._files.get(path)
            if known is None or known[0] != state:
                converted = [diagnostic_of(view, one, self._locate(view, one), discreet=discreet) for one in found]
                known = state, view.uri(path), converted
            files[path] = known
        self._files = files
        return {uri: diagnostics for _, uri, diagnostics in files.values()}

    def _locate(self, view: View, finding: Finding) -> types.Location | None:
        if finding.entry is None:
            return None
        key = identity(finding.entry)
        if key not in self._entries:
            self._entries[key] = entry_location(view, finding.entry)
        return self._entries[key]


class Publisher:
    """Knows what the client shows. Two projects can speak of one file, and each keeps its own share."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._lock = threading.Lock()
        self._shares: dict[object, dict[str, list[types.Diagnostic]]] = {}
        self._versions: dict[str, int] = {}

    def publish(
        self,
        project: object,
        diagnostics: Diagnostics,
        buffers: Sequence[Buffer],
        outdated: Sequence[str] = (),
        *,
        partial: bool = False,
    ) -> bool:
        """Replaces the project's share, but for the `outdated` URIs and, if `partial`, those that are not given.

        Returns whether any list differed.
        """
        versions = {buffer.uri: buffer.version for buffer in buffers}
        differed = False
        with self._lock:
            share = self._shares.setdefault(project, {})
            diagnostics = {**share, **diagnostics} if partial else diagnostics
            # Clears go first: to the client, a file's old and new URI may be the same. New versions go last, so that
            # a client which has heard of one has all that came of it.
            uris = {*share, *diagnostics, *versions}.difference(outdated)
            for uri in sorted(uris, key=lambda uri: (self._versions.get(uri) != versions.get(uri), uri in diagnostics)):
                wanted, shown = diagnostics.get(uri, []), share.pop(uri, [])
                if wanted:
                    share[uri] = wanted
                differs = wanted is not shown and wanted != shown
                if differs or (uri in versions and self._versions.get(uri) != versions[uri]):
                    self._send(uri, versions.get(uri))
                differed |= differs
            if not share:
                del self._shares[project]
        return differed

    def acknowledge(self, buffer: Buffer) -> None:
        """For a buffer that no project checks."""
        with self._lock:
            self._send(buffer.uri, buffer.version)

    def forget(self, uri: str) -> None:
        """A buffer that is opened again may count its versions from the start."""
        with self._lock:
            self._versions.pop(uri, None)

    def _send(self, uri: str, version: int | None) -> None:
        if version is not None:
            self._versions[uri] = version
        merged = [diagnostic for share in self._shares.values() for diagnostic in share.get(uri, ())]
        params = types.PublishDiagnosticsParams(uri=uri, diagnostics=merged, version=version)
        self._client.server.text_document_publish_diagnostics(params)
