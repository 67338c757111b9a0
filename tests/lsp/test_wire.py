"""What no well-behaved client library would send, and the life of the process."""

import io
import json
import queue
import signal
import subprocess
import sys
import threading

import pytest

from chesterton.lsp.server import Server
from tests.lsp.editor import PATIENCE_SECONDS
from tests.lsp.shop import AUTH, CONFIG
from tests.support.tools import CHESTERTON

# The real server, with one of its functions replaced.
PATCHED = """
import os, threading, time
from chesterton.checks.pipeline import Checker
from chesterton.lsp.main import main
real = Checker.run
def run(*arguments, **options):
    {body}
Checker.run = run
{prelude}
main(["serve"])
"""
NEVER_ENDS = "threading.Event().wait()"
LONG_SCAN = """
    while not (options.get("only") or os.path.exists("build")):
        options["progress"](1, 4)
        time.sleep(0.02)
    return real(*arguments, **options)
"""


class Wire:
    def __init__(self, root, checks=None, prelude=""):
        self.root, self.inbox, self.heard = root, queue.Queue(), []
        command = (
            [sys.executable, "-c", PATCHED.format(body=checks, prelude=prelude)]
            if checks
            else [*CHESTERTON, "serve", "--stdio"]
        )
        self.process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        while header := self.process.stdout.readline():
            assert header.startswith(b"Content-Length: "), header
            while self.process.stdout.readline().strip():
                pass
            self.inbox.put(json.loads(self.process.stdout.read(int(header.split()[1]))))

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send(self, method, params=None, **more):
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def hear(self, wanted):
        while not (self.heard and wanted(self.heard[-1])):
            self.heard.append(self.inbox.get(timeout=PATIENCE_SECONDS))
        return self.heard.pop()

    def ask(self, method, params=None):
        self.send(method, params, id=method)
        return self.hear(lambda message: message.get("id") == method)

    def begin(self, **params):
        reply = self.ask("initialize", {"rootUri": self.root.as_uri(), "capabilities": {}} | params)
        self.send("initialized", {})
        return reply["result"]["capabilities"]

    def document(self, **more):
        return {"textDocument": {"uri": (self.root / "src/auth.py").as_uri(), **more}}

    def edit(self, version):
        self.send("textDocument/didChange", self.document(version=version) | {"contentChanges": [{"text": ""}]})

    def status(self):
        return self.process.wait(PATIENCE_SECONDS)


@pytest.fixture
def connect(shop):
    wires = []
    yield lambda *patches: wires.append(Wire(shop.root, *patches)) or wires[-1]
    for wire in wires:
        wire.process.kill()
        wire.process.wait()


def test_every_request_gets_an_answer(connect):
    wire = connect()
    assert wire.ask("workspace/symbol", {"query": ""})["error"]["code"] == -32002
    future = {"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [999]}}}}
    capabilities = wire.begin(capabilities=future, trace="shouting")
    assert "diagnosticProvider" not in capabilities

    negative = wire.document() | {"position": {"line": -1, "character": 0}}
    assert wire.ask("textDocument/hover", negative)["error"]["code"] == -32602
    assert wire.ask("textDocument/hover")["error"]["code"] == -32602
    assert wire.ask("textDocument/formatting", {})["error"]["code"] == -32601
    assert wire.ask("textDocument/didSave", wire.document())["error"]["code"] == -32600
    whole_line = {"start": {"line": 3, "character": 0}, "end": {"line": 3, "character": 2**53 - 1}}
    context = {"diagnostics": [{"range": whole_line, "message": "another tool's"}]}
    assert wire.ask("textDocument/codeAction", wire.document() | {"range": whole_line, "context": context})["result"]
    for body, code in ((b"{not json", -32700), (b"\xff\xfe\xff", -32700), (b"[1]", -32600)):
        wire.write(body)
        assert wire.hear(lambda message: "error" in message)["error"]["code"] == code
    wire.send("$/cancelRequest", {"id": "never sent"})
    wire.send("textDocument/didOpen", {"textDocument": 1})

    assert wire.ask("shutdown") == {"jsonrpc": "2.0", "id": "shutdown", "result": None}
    assert wire.ask("workspace/symbol", {"query": ""})["error"]["code"] == -32600
    wire.send("exit")
    assert wire.status() == 0
    assert not [message for message in wire.heard if message.get("method") == "window/showMessage"]


def test_a_waiting_request_can_be_cancelled_while_others_are_stuck(connect):
    wire = connect(NEVER_ENDS)
    wire.begin()
    for number in range(20):
        wire.send("textDocument/hover", wire.document() | {"position": {"line": 3, "character": 5}}, id=number)
    wire.send("$/cancelRequest", {"id": 19})
    assert wire.hear(lambda message: message.get("id") == 19)["error"]["code"] == -32800


def test_messages_leave_nothing_behind():
    server, document = Server(), {"uri": "untitled:1", "version": 0}
    server.protocol.set_writer(output := io.BytesIO())

    def receive(method, params, **more):
        server.protocol.receive(json.dumps({"method": method, "params": params, **more}).encode())

    receive("initialize", {"capabilities": {}}, id=0)
    receive("textDocument/didOpen", {"textDocument": document | {"languageId": "", "text": ""}})
    before = len(server.protocol._request_futures)
    for _ in range(200):
        receive("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": "a"}]})
    assert output.getvalue().count(b"publishDiagnostics") == 200
    assert len(server.protocol._request_futures) == before


def test_stray_output_stays_out_of_the_protocol(connect):
    wire = connect("print('stray', flush=True); os.system('echo child; cat'); return real(*arguments, **options)")
    wire.begin()
    wire.send("textDocument/didOpen", wire.document(languageId="python", version=1, text=""))
    assert wire.hear(lambda message: message.get("method") == "textDocument/publishDiagnostics")


def test_the_disk_is_polled_when_the_system_has_no_watches_left(shop, connect):
    exhausted = "import watchfiles\ndef watch(*_, **__): raise OSError('watch limit reached')\nwatchfiles.watch = watch"
    wire = connect("return real(*arguments, **options)", exhausted)
    wire.begin()
    for text, count in (("import yaml\n", 1), ("import json\n", 0)):
        shop.write({"src/config.py": text + CONFIG})
        assert len(wire.hear(lambda message: "diagnostics" in message["params"])["params"]["diagnostics"]) == count


def test_a_fault_is_shown_once_however_many_keystrokes_meet_it(connect):
    wire = connect("raise KeyError('a bug')")
    wire.begin()
    assert "a bug" in wire.hear(lambda message: message.get("method") == "window/showMessage")["params"]["message"]
    wire.send("textDocument/didOpen", wire.document(languageId="python", version=0, text=""))
    for version in range(1, 20):
        wire.edit(version)
        assert (
            wire.ask("textDocument/hover", wire.document() | {"position": {"line": 0, "character": 0}})["result"]
            is None
        )
    assert not [message for message in wire.heard if message.get("method") == "window/showMessage"]
    wire.edit(20)
    assert wire.hear(lambda message: message["params"].get("version") == 20)


def test_open_files_are_served_while_the_first_scan_runs(connect):
    wire = connect(LONG_SCAN)
    wire.begin()
    reply = wire.ask("textDocument/hover", wire.document() | {"position": {"line": 3, "character": 5}})
    assert "DEC-0001" in reply["result"]["contents"]["value"]
    wire.send("textDocument/didOpen", wire.document(languageId="python", version=0, text=AUTH))
    wire.edit(1)
    [shown] = wire.hear(lambda message: message["params"].get("version") == 1)["params"]["diagnostics"]
    assert shown["code"] == "protected-deleted"


def test_a_list_says_that_a_check_is_under_way_and_its_end_is_announced(connect):
    wire = connect(LONG_SCAN)
    wire.begin(initializationOptions={"notifyUpdates": True})
    listing = ("workspace/executeCommand", {"command": "chesterton.list"})
    assert wire.ask(*listing)["result"]["projects"][0]["checking"]
    (wire.root / "build").mkdir()
    while wire.ask(*listing)["result"]["projects"][0]["checking"]:
        wire.hear(lambda message: message["method"] == "chesterton/didUpdate")


def test_a_long_scan_shows_progress_and_ends_it(connect):
    wire = connect(LONG_SCAN)
    wire.begin(capabilities={"window": {"workDoneProgress": True}})
    create = wire.hear(lambda message: message.get("method") == "window/workDoneProgress/create")
    wire.write(json.dumps({"jsonrpc": "2.0", "id": create["id"], "result": None}).encode())
    begun = wire.hear(lambda message: message.get("method") == "$/progress")["params"]
    assert begun["token"] == create["params"]["token"]
    assert (begun["value"]["kind"], begun["value"]["percentage"]) == ("begin", 25)
    (wire.root / "build").mkdir()
    assert wire.hear(lambda message: message.get("params", {}).get("value") == {"kind": "end"})


@pytest.mark.parametrize("ending", ["exit", "end of input", "SIGINT", "SIGTERM", "editor gone"])
def test_a_busy_server_does_not_outlive_its_editor(connect, ending):
    wire = connect(NEVER_ENDS)
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as editor:
        wire.begin(processId=editor.pid)
        wire.ask("workspace/symbol", {"query": ""})
        if ending == "exit":
            wire.send("exit")
        elif ending == "end of input":
            wire.process.stdin.close()
        elif ending == "editor gone":
            editor.communicate()
        else:
            wire.process.send_signal(getattr(signal, ending))
        assert wire.status() == 1


def test_the_server_starts_without_the_slow_imports_of_its_commands():
    probe = "import sys, chesterton.lsp.server; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pydantic", "mcp", "ast_grep_py"}.intersection(loaded)
