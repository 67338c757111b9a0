"""An editor for tests: pytest-lsp's client, with buffers, and positions found by their text."""

import asyncio
import re
from pathlib import Path
from time import monotonic

from lsprotocol import converters, types
from pygls.uris import to_fs_path
from pytest_lsp import LanguageClient, client_capabilities
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

PATIENCE_SECONDS = 60
_CONVERTER = converters.get_converter()
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_QUICK_FIXES = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
_MADE_UP_CLIENTS = {
    "bare": {},
    "plain": {"textDocument": {"codeAction": _QUICK_FIXES}},
    "no-literals": {"workspace": {"applyEdit": True}},
}


def capabilities_of(client):
    if client in _MADE_UP_CLIENTS:
        return _CONVERTER.structure(_MADE_UP_CLIENTS[client], types.ClientCapabilities)
    return client_capabilities(client)


def plain(value):
    """As JSON."""
    return _CONVERTER.unstructure(value)


def _converter():
    """lsprotocol takes any code action that has a command for a bare command."""
    converter = converters.get_converter()

    def action(value, _):
        return converter.structure(value, types.Command if isinstance(value.get("command"), str) else types.CodeAction)

    converter.register_structure_hook(types.Command | types.CodeAction, action)
    return converter


class Editor(LanguageClient):
    def __init__(self):
        super().__init__(converter_factory=_converter)
        self.root = Path()
        self.unit = "utf-16"
        self.texts, self.versions, self.published = {}, {}, {}
        self.publishes, self.questions, self.registrations, self.applied = [], [], [], []
        self.updates = self.lens_refreshes = 0
        self.accepts_edits = True
        self.answer = None
        own = {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: self._on_diagnostics,
            types.WORKSPACE_APPLY_EDIT: self._on_edit,
            types.WINDOW_SHOW_MESSAGE_REQUEST: self._on_question,
            types.CLIENT_REGISTER_CAPABILITY: lambda params: self.registrations.extend(params.registrations),
            types.WORKSPACE_CODE_LENS_REFRESH: lambda _: setattr(self, "lens_refreshes", self.lens_refreshes + 1),
            "chesterton/didUpdate": lambda _: setattr(self, "updates", self.updates + 1),
        }
        # pygls sets attributes on a handler, which a bound method does not allow.
        own = {method: lambda params, handle=handle: handle(params) for method, handle in own.items()}
        register_lsp_features(self, DEFAULT_CLIENT_FEATURES | own)

    def _on_diagnostics(self, params):
        self.publishes.append(params)
        self.published[params.uri] = params

    def _on_edit(self, params):
        self.applied.append(params.edit)
        if self.accepts_edits:
            self.apply(params.edit)
        return types.ApplyWorkspaceEditResult(applied=self.accepts_edits)

    def _on_question(self, params):
        self.questions.append(params)
        return next((action for action in params.actions if self.answer and self.answer in action.title), None)

    async def begin(self, root, client, folders, options):
        self.root = root
        folders = [types.WorkspaceFolder(uri=self.uri(name), name=name) for name in folders]
        self.started = await self.initialize_session(
            types.InitializeParams(
                capabilities=capabilities_of(client), workspace_folders=folders, initialization_options=options
            )
        )
        self.unit = self.started.capabilities.position_encoding or "utf-16"

    def uri(self, name):
        return name if re.match(r"[a-z]+:", name) else (self.root / name).as_uri()

    def path(self, uri):
        return Path(to_fs_path(uri)).relative_to(self.root).as_posix()

    def identifier(self, name):
        return types.TextDocumentIdentifier(uri=self.uri(name))

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.root / name).read_bytes().decode("utf-8-sig")

    def open(self, name, text=None):
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 0
        item = types.TextDocumentItem(uri=self.uri(name), language_id="plaintext", version=0, text=self.texts[name])
        self.text_document_did_open(types.DidOpenTextDocumentParams(text_document=item))

    def change(self, name, text, event=None):
        if name not in self.texts:
            self.open(name)
        self.texts[name] = text
        self.versions[name] += 1
        document = types.VersionedTextDocumentIdentifier(uri=self.uri(name), version=self.versions[name])
        events = [event or types.TextDocumentContentChangeWholeDocument(text=text)]
        self.text_document_did_change(types.DidChangeTextDocumentParams(text_document=document, content_changes=events))

    def replace(self, name, old, new):
        """Sends only the part that changed."""
        event = types.TextDocumentContentChangePartial(range=self.range(name, old), text=new)
        self.change(name, self.text(name).replace(old, new, 1), event)

    def save(self, name, *, notify=True):
        (self.root / name).write_bytes(self.texts[name].encode())
        if notify:
            self.text_document_did_save(types.DidSaveTextDocumentParams(text_document=self.identifier(name)))

    def reload(self, name):
        self.change(name, (self.root / name).read_bytes().decode("utf-8-sig"))

    def close(self, name):
        del self.texts[name], self.versions[name]
        self.text_document_did_close(types.DidCloseTextDocumentParams(text_document=self.identifier(name)))

    def apply(self, edit):
        """Leaves every file that it edits open and unsaved, as editors do."""
        changes = dict(edit.changes or {})
        for step in edit.document_changes or ():
            if isinstance(step, types.CreateFile):
                assert step.options.ignore_if_exists
                self.open(self.path(step.uri), "")
            else:
                assert step.text_document.version in (None, self.versions.get(self.path(step.text_document.uri)))
                changes[step.text_document.uri] = step.edits
        for uri, edits in changes.items():
            text = self.text(self.path(uri))
            for one in sorted(edits, key=lambda one: one.range.start, reverse=True):
                text = (
                    text[: self._index(text, one.range.start)] + one.new_text + text[self._index(text, one.range.end) :]
                )
            self.change(self.path(uri), text)

    def position(self, text, index):
        lines, (codec, width) = re.split(r"\r\n|\r|\n", text[:index]), _CODECS[self.unit]
        return types.Position(line=len(lines) - 1, character=len(lines[-1].encode(codec, "surrogatepass")) // width)

    def _index(self, text, position):
        lines, (codec, width) = [*re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text), "", ""], _CODECS[self.unit]
        within = lines[position.line].rstrip("\r\n").encode(codec)[: position.character * width].decode(codec)
        return sum(map(len, lines[: position.line])) + len(within)

    def range(self, name, words):
        text = self.text(name)
        start = text.index(words)
        return types.Range(start=self.position(text, start), end=self.position(text, start + len(words)))

    def words(self, uri, where):
        text = self.text(self.path(uri))
        return text[self._index(text, where.start) : self._index(text, where.end)]

    def type_at(self, uri, position, words):
        name = self.path(uri)
        index = self._index(self.text(name), position)
        self.change(name, self.text(name)[:index] + words + self.text(name)[index:])

    def at(self, name, words):
        return {"text_document": self.identifier(name), "position": self.range(name, words).start}

    def selection(self, name, words):
        return {"uri": self.uri(name), "range": plain(self.range(name, words))}

    def shown(self, name):
        params = self.published.get(self.uri(name))
        return list(params.diagnostics) if params else []

    def findings(self):
        return sorted(
            f"{one.code} {self.path(uri)}:{one.range.start.line + 1}"
            for uri, params in self.published.items()
            for one in params.diagnostics
        )

    async def until(self, holds):
        deadline = monotonic() + PATIENCE_SECONDS
        while not (result := holds()):
            assert monotonic() < deadline, f"gave up waiting, with {self.findings()} and {self.messages}"
            self.assert_no_fault()
            await asyncio.sleep(0.01)
        return result

    def is_current(self):
        latest = {uri: params.version for uri, params in self.published.items()}
        return all(not version or latest.get(self.uri(name)) == version for name, version in self.versions.items())

    async def expect(self, *findings):
        """Waits for exactly these, in the latest version of each changed buffer."""
        await self.until(lambda: self.is_current() and self.findings() == sorted(findings))

    def assert_no_fault(self):
        faults = [entry.message for entry in self.log_messages if entry.type == types.MessageType.Error]
        assert not faults, faults[0]

    async def hover(self, name, words):
        found = await self.text_document_hover_async(types.HoverParams(**self.at(name, words)))
        return found and found.contents.value

    async def lenses(self, name):
        return await self.text_document_code_lens_async(types.CodeLensParams(text_document=self.identifier(name)))

    async def actions(self, name, words, *, cursor=False, **context):
        where = self.range(name, words)
        params = types.CodeActionParams(
            text_document=self.identifier(name),
            range=types.Range(start=where.start, end=where.start) if cursor else where,
            context=types.CodeActionContext(diagnostics=self.shown(name), **context),
        )
        return {action.title: action for action in await self.text_document_code_action_async(params) or ()}

    async def run(self, action):
        if getattr(action, "edit", None):
            self.apply(action.edit)
        command = action if isinstance(action, types.Command) else action.command
        return command and await self.command(command.command.removeprefix("chesterton."), *command.arguments)

    async def command(self, name, *arguments):
        params = types.ExecuteCommandParams(command=f"chesterton.{name}", arguments=list(arguments) or None)
        return await self.workspace_execute_command_async(params)
