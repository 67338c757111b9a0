"""Connects the protocol's methods to the workspace and the features."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException
from pygls.lsp.server import LanguageServer

from chesterton.lsp import actions, commands, completion, hover, lenses, navigation, renames
from chesterton.lsp.client import Client, abilities_of
from chesterton.lsp.keeper import restore_after_close, restore_after_save
from chesterton.lsp.lifetime import when_gone
from chesterton.lsp.request import Request
from chesterton.lsp.tasks import suggest_checkpoint
from chesterton.lsp.uris import real_path
from chesterton.lsp.wire import Protocol, Writer, lenient_converter, read_bodies, request_failed
from chesterton.lsp.workspace import Workspace, find_buffer
from chesterton.model.errors import UserError
from chesterton.model.version import VERSION

_READERS = 6
_FAREWELL_SECONDS = 1.5
_SIGNAL_SECONDS = 0.5
_ANY_FILE = types.FileOperationRegistrationOptions(
    filters=[types.FileOperationFilter(scheme="file", pattern=types.FileOperationPattern(glob="**/*"))]
)
_QUERIES: list[tuple[str, Callable[[Request, Any], Any], object]] = [
    (types.TEXT_DOCUMENT_HOVER, hover.hover, None),
    (types.TEXT_DOCUMENT_CODE_LENS, lenses.code_lenses, None),
    (
        types.TEXT_DOCUMENT_CODE_ACTION,
        actions.code_actions,
        types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
    ),
    (
        types.TEXT_DOCUMENT_COMPLETION,
        completion.complete,
        types.CompletionOptions(trigger_characters=completion.TRIGGERS),
    ),
    (types.TEXT_DOCUMENT_DEFINITION, navigation.definition, None),
    (types.TEXT_DOCUMENT_REFERENCES, navigation.references, None),
    (types.TEXT_DOCUMENT_DOCUMENT_LINK, navigation.document_links, None),
    (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, navigation.outline, None),
    (types.WORKSPACE_SYMBOL, navigation.workspace_symbols, None),
    (types.WORKSPACE_WILL_RENAME_FILES, renames.will_rename, _ANY_FILE),
]


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("chesterton", VERSION, protocol_cls=Protocol, converter_factory=lenient_converter)
        self._client = Client(self)
        self._projects = Workspace(self._client)
        self._readers = ThreadPoolExecutor(_READERS, "read")
        # Writes happen in the order asked for, and an exit waits for them.
        self._writer = ThreadPoolExecutor(1, "write")
        self._folders: list[str] = []
        self._exiting = threading.Lock()
        self._register()

    def _register(self) -> None:
        for method, query, options in _QUERIES:
            self.feature(method, options)(partial(self._submit, self._readers, query))
        # The commands are registered for the sake of the capabilities. `_execute` runs them.
        for name in commands.COMMANDS:
            self.command(name)(lambda: None)
        workspace = self._projects
        handlers: list[tuple[str, Callable[[Any], object], object]] = [
            (types.INITIALIZE, self._initialize, None),
            (types.INITIALIZED, self._initialized, None),
            (types.EXIT, lambda _: self._exit(), None),
            (types.WORKSPACE_EXECUTE_COMMAND, self._execute, None),
            (types.TEXT_DOCUMENT_DID_OPEN, lambda params: workspace.open(params.text_document), None),
            (types.TEXT_DOCUMENT_DID_CHANGE, self._did_change, None),
            (types.TEXT_DOCUMENT_DID_SAVE, self._did_save, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, self._did_close, None),
            (types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._did_change_configuration, None),
            (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._did_change_folders, None),
            (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._did_change_files, None),
            (types.WORKSPACE_DID_RENAME_FILES, self._did_rename, _ANY_FILE),
            (types.WORKSPACE_DID_DELETE_FILES, self._did_create_or_delete, _ANY_FILE),
            (types.WORKSPACE_DID_CREATE_FILES, self._did_create_or_delete, _ANY_FILE),
        ]
        for method, handler, options in handlers:
            self.feature(method, options)(partial(self._client.guarded, handler))

    def serve(self, incoming: BinaryIO, outgoing: BinaryIO, *, editor: int | None) -> NoReturn:
        self.protocol.set_writer(Writer(outgoing))
        if editor:
            when_gone(editor, self._exit)
        try:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.default_int_handler)
            threading.Thread(target=self._read, args=[incoming], name="receive", daemon=True).start()
            # Only this thread runs signal handlers, and a signal that another thread caught does not wake it.
            while True:
                time.sleep(_SIGNAL_SECONDS)
        finally:
            self._exit()

    def _read(self, incoming: BinaryIO) -> None:
        """There is no event loop between a keystroke and its check."""
        try:
            for body in read_bodies(incoming):
                self._client.guarded(self.protocol.receive, body)
        finally:
            self._exit()

    def _exit(self) -> NoReturn:
        """A normal exit would wait for every thread, and a long scan would outlive its editor."""
        self._exiting.acquire()
        try:
            self._client.gone.set_result(None)
            self._writer.shutdown()
            self._projects.shut_down(_FAREWELL_SECONDS)
        finally:
            os._exit(0 if self.protocol.was_shut_down else 1)

    def report_server_error(self, error: Exception, source: object) -> None:
        """A request's error is in its response already."""
        if isinstance(error, UserError):
            self._client.log(str(error))
        elif source is not FeatureRequestError:
            self._client.fault(error)

    def _submit(self, pool: ThreadPoolExecutor, answer: Callable[[Request, Any], Any], params: object) -> Future[Any]:
        return pool.submit(self._answer, answer, Request(self._projects, self._client), params)

    def _answer(self, answer: Callable[[Request, Any], Any], request: Request, params: object) -> Any:
        try:
            return answer(request, params)
        except JsonRpcException:
            raise
        except UserError as error:
            if isinstance(params, types.ExecuteCommandParams):
                raise request_failed(str(error)) from error
            # The project's own check meets the same trouble, and says so once.
            return None
        except BaseException as error:
            self._client.fault(error)
            if isinstance(params, types.ExecuteCommandParams):
                raise JsonRpcException(f"Internal error: {error!r}", types.ErrorCodes.InternalError) from error
            # An error response would be shown again at every move of the cursor.
            return None

    def _execute(self, params: types.ExecuteCommandParams) -> Future[Any]:
        command = commands.COMMANDS.get(params.command)
        return self._submit(self._writer if command and command.writes else self._readers, commands.execute, params)

    def _initialize(self, params: types.InitializeParams) -> None:
        encoding = self.workspace.position_encoding
        self._client.can = abilities_of(params.capabilities, getattr(encoding, "value", encoding) or "utf-16")
        self._configure(params.initialization_options)
        root = params.root_uri or (params.root_path and Path(params.root_path).absolute().as_uri())
        self._folders = [folder.uri for folder in params.workspace_folders or ()] or ([root] if root else [])
        if params.process_id:
            when_gone(params.process_id, self._exit)

    def _initialized(self, _: object) -> None:
        self._projects.change_folders(self._folders)
        if self._client.can.watches_files:
            # We watch as well, but an editor sees changes that we cannot, as on a folder mounted from another system.
            watchers = [types.FileSystemWatcher(glob_pattern="**/*")]
            registration = types.Registration(
                id="chesterton-files",
                method=types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
                register_options=types.DidChangeWatchedFilesRegistrationOptions(watchers=watchers),
            )
            self.client_register_capability(types.RegistrationParams(registrations=[registration]))

    def _configure(self, options: object) -> None:
        for key, attribute in (("codeLens", "wants_lenses"), ("notifyUpdates", "wants_updates")):
            value = options.get(key) if isinstance(options, dict) else None
            if isinstance(value, bool):
                setattr(self._client, attribute, value)
            elif value is not None:
                self._client.tell(f"the option `{key}` must be true or false.", types.MessageType.Warning)

    def _did_change_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict):
            self._configure(params.settings.get("chesterton"))
            self._client.refresh_lenses()

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        before = find_buffer(self._projects.buffers, uri)
        after = self._projects.edit(uri, params.text_document.version, params.content_changes)
        if before and after and after.root and self._projects.projects[after.root].holds_notes(after.path):
            suggest_checkpoint(self._client, before.raw, after.raw, partial(self._checkpoint, uri))

    def _checkpoint(self, uri: str, conclusion: str) -> None:
        def write(request: Request) -> None:
            argument = {"uri": uri, "conclusion": conclusion}
            commands.execute(request, types.ExecuteCommandParams(command="chesterton.checkpoint", arguments=[argument]))
            self._client.tell("the checkpoint is written.")

        self._writer.submit(self._client.guarded, write, Request(self._projects, self._client))

    def _did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        buffer = self._projects.save(params.text_document.uri)
        if buffer and (debts := self._projects.owed.of(buffer.uri)):
            self._writer.submit(self._client.guarded, restore_after_save, self._projects, self._client, buffer, debts)

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        buffer = find_buffer(self._projects.buffers, params.text_document.uri)
        debts = self._projects.owed.of(buffer.uri) if buffer else ()
        self._projects.close(params.text_document.uri)
        if debts:
            self._writer.submit(self._client.guarded, restore_after_close, self._projects, self._client, buffer, debts)

    def _did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        added, removed = params.event.added, params.event.removed
        self._projects.change_folders([folder.uri for folder in added], [folder.uri for folder in removed])

    def _did_change_files(self, params: types.DidChangeWatchedFilesParams) -> None:
        files = [str(file) for change in params.changes if (file := real_path(change.uri))]
        for project in self._projects.projects.values():
            self._readers.submit(self._client.guarded, project.watcher.notice, files)

    def _did_rename(self, params: types.RenameFilesParams) -> None:
        self._projects.refresh(uri for file in params.files for uri in (file.old_uri, file.new_uri))

    def _did_create_or_delete(self, params: types.CreateFilesParams | types.DeleteFilesParams) -> None:
        self._projects.refresh(file.uri for file in params.files)
