"""The editor at the other end: what it can do, and what we ask of it."""

import logging
import traceback
import uuid
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from time import monotonic
from typing import Any, NamedTuple, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from chesterton.model.errors import UserError
from chesterton.model.text import Unit, shorten

logger = logging.getLogger(__name__)

_REPLY_SECONDS = 1
_QUIET_SECONDS = 0.3


class Abilities(NamedTuple):
    unit: Unit = "utf-16"
    markdown: bool = True
    action_literals: bool = False
    applies_edits: bool = False
    document_changes: bool = False
    creates_files: bool = False
    shows_documents: bool = False
    shows_progress: bool = False
    refreshes_lenses: bool = False
    watches_files: bool = False
    nested_symbols: bool = False
    asks: bool = False


def abilities_of(capabilities: types.ClientCapabilities, unit: str) -> Abilities:
    def offered(name: str) -> Any:
        value: Any = capabilities
        for part in name.split("."):
            value = getattr(value, part, None)
        return value

    formats = offered("text_document.hover.content_format")
    operations = offered("workspace.workspace_edit.resource_operations") or ()
    return Abilities(
        unit=cast(Unit, unit),
        markdown=not formats or types.MarkupKind.Markdown in formats,
        action_literals=bool(offered("text_document.code_action.code_action_literal_support")),
        applies_edits=bool(offered("workspace.apply_edit")),
        # Neovim takes document changes, but advertises only the operations that need them.
        document_changes=bool(offered("workspace.workspace_edit.document_changes") or operations),
        creates_files=types.ResourceOperationKind.Create in operations,
        shows_documents=bool(offered("window.show_document.support")),
        shows_progress=bool(offered("window.work_done_progress")),
        refreshes_lenses=bool(offered("workspace.code_lens.refresh_support")),
        watches_files=bool(offered("workspace.did_change_watched_files.dynamic_registration")),
        nested_symbols=bool(offered("text_document.document_symbol.hierarchical_document_symbol_support")),
        asks=offered("window.show_message") is not None,
    )


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.can = Abilities()
        self.wants_lenses = True
        self.wants_updates = False
        self.gone: Future[None] = Future()
        self._faults: set[tuple[str, str, int | None]] = set()
        self._lens_refresh: Future[None] | None = None
        self._lenses_outdated = False

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(type=kind, message=_notice(message)))

    def ask(self, question: str, choices: list[str], then: Callable[[str], object]) -> None:
        """Calls `then` on the reading thread, if a choice is made."""

        def answered(reply: Future[Any]) -> None:
            answer = None if reply.cancelled() or reply.exception() else reply.result()
            if isinstance(answer, dict) and answer.get("title") in choices:
                self.guarded(then, answer["title"])

        actions = [types.MessageActionItem(title=choice) for choice in choices]
        params = types.ShowMessageRequestParams(type=types.MessageType.Info, message=_notice(question), actions=actions)
        self.server.window_show_message_request(params).add_done_callback(answered)

    def guarded(self, work: Callable[..., object], *arguments: object) -> object:
        """For work that no response speaks for."""
        try:
            return work(*arguments)
        except UserError as error:
            self.tell(str(error), types.MessageType.Error)
        except Exception as error:
            self.fault(error)
        return None

    def log(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.server.window_log_message(types.LogMessageParams(type=kind, message=message))

    def fault(self, error: BaseException) -> None:
        """Reports a bug of ours, once for each place that raises, however many keystrokes run into it."""
        frames = traceback.extract_tb(error.__traceback__)
        place = (type(error).__name__, *((frames[-1].filename, frames[-1].lineno) if frames else ("", None)))
        if place not in self._faults:
            self._faults.add(place)
            logger.error("internal error", exc_info=error)
            self.log("".join(traceback.format_exception(error)), types.MessageType.Error)
            summary = shorten(f"{type(error).__name__}: {error}", 200)
            self.tell(
                f"internal error, so results may be incomplete ({summary}). The server's log has the details.",
                types.MessageType.Error,
            )

    def show(self, uri: str, selection: types.Range, otherwise: str) -> None:
        """Opens a place, or says where it is."""
        if self.can.shows_documents:
            self.server.window_show_document(types.ShowDocumentParams(uri=uri, take_focus=True, selection=selection))
        else:
            self.tell(otherwise)

    def apply(self, label: str, edit: types.WorkspaceEdit) -> bool:
        """Waits briefly for the reply, so that whatever follows finds the edit made. False only if it was refused."""
        reply = self.server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit=edit, label=label))
        either: list[Future[Any]] = [reply, self.gone]
        wait(either, _REPLY_SECONDS, FIRST_COMPLETED)
        if not reply.done():
            return True
        answer: object = {"applied": False} if reply.cancelled() or reply.exception() else reply.result()
        return not (isinstance(answer, dict) and answer.get("applied") is False)

    def announce_update(self) -> None:
        if self.wants_updates:
            self.server.protocol.notify("chesterton/didUpdate", {})

    def refresh_lenses(self) -> None:
        """One request is out at a time, so that a client that is slow to reply does not pile them up."""
        self._lenses_outdated = True
        if self.can.refreshes_lenses and (self._lens_refresh is None or self._lens_refresh.done()):
            self._lenses_outdated = False
            self._lens_refresh = self.server.workspace_code_lens_refresh(None)
            self._lens_refresh.add_done_callback(self._lenses_refreshed)

    def _lenses_refreshed(self, _: object) -> None:
        if self._lenses_outdated:
            self.refresh_lenses()


def _notice(message: str) -> str:
    # VS Code turns `[text](command:…)` in a notification into a link, and offers no escape for it.
    return "Chesterton: " + message.replace("](", "] (")


class Progress:
    """Shows how far a check is, once it has lasted long enough to be noticed."""

    def __init__(self, client: Client, title: str) -> None:
        self._client = client
        self._title = title
        self._token = str(uuid.uuid4())
        self._due = monotonic() + _QUIET_SECONDS
        self._creation: Future[None] | None = None
        self._begun = False
        self._percentage = 0

    def report(self, done: int, total: int) -> None:
        if not self._client.can.shows_progress or monotonic() < self._due:
            return
        if self._creation is None:
            params = types.WorkDoneProgressCreateParams(token=self._token)
            self._creation = self._client.server.window_work_done_progress_create(params)
        if not self._creation.done() or self._creation.cancelled() or self._creation.exception():
            return
        self._due = monotonic() + _QUIET_SECONDS
        self._percentage = max(self._percentage, 100 * done // max(total, 1))
        message = f"{done:,} of {total:,} files"
        if self._begun:
            self._send(types.WorkDoneProgressReport(message=message, percentage=self._percentage))
        else:
            self._send(types.WorkDoneProgressBegin(title=self._title, message=message, percentage=self._percentage))
            self._begun = True

    def end(self) -> None:
        if self._begun:
            self._send(types.WorkDoneProgressEnd())

    def _send(self, value: object) -> None:
        self._client.server.progress(types.ProgressParams(token=self._token, value=value))
