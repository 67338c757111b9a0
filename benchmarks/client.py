"""Just enough of an editor to type into either language server and wait for its diagnostics."""

import json
import os
import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.measure import Failed

_PATIENCE_SECONDS = 300
_INCREMENTAL = 2
_CAPABILITIES = {
    "textDocument": {"publishDiagnostics": {"versionSupport": True}, "hover": {"contentFormat": ["markdown"]}},
    "window": {"workDoneProgress": True},
}


class Editor:
    def __init__(self, command: Sequence[str], root: Path) -> None:
        self.diagnostics: dict[str, Any] = {}
        self._replies: dict[int, Any] = {}
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._root, self._count = root, 0
        self._lines: dict[str, list[str]] = {}
        self.process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> "Editor":
        folder = {"uri": self._root.as_uri(), "name": self._root.name}
        params = {"processId": os.getpid(), "rootUri": folder["uri"], "workspaceFolders": [folder]}
        sync = self.request("initialize", {**params, "capabilities": _CAPABILITIES})["capabilities"]["textDocumentSync"]
        self._incremental = (sync["change"] if isinstance(sync, dict) else sync) == _INCREMENTAL
        self._send(method="initialized", params={})
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def uri(self, path: str) -> str:
        return (self._root / path).as_uri()

    def open(self, path: str) -> list[str]:
        """Returns the buffer's lines, which follow its edits."""
        text = (self._root / path).read_text("utf-8")
        self._lines[path] = text.split("\n")
        document = {"uri": self.uri(path), "languageId": "python", "version": 0, "text": text}
        self._send(method="textDocument/didOpen", params={"textDocument": document})
        return self._lines[path]

    def edit(self, path: str, line: int, start: int, end: int, text: str) -> list[Any]:
        """Replaces part of one ASCII line, and waits for the diagnostics of that version."""
        lines, uri = self._lines[path], self.uri(path)
        lines[line : line + 1] = (lines[line][:start] + text + lines[line][end:]).split("\n")
        place = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        change = {"range": place, "text": text} if self._incremental else {"text": "\n".join(lines)}
        self._count += 1
        document = {"uri": uri, "version": self._count}
        self._send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]})
        self.wait(lambda: self.diagnostics.get(uri, {}).get("version") == document["version"])
        return self.diagnostics[uri]["diagnostics"]

    def request(self, method: str, params: Any) -> Any:
        self._count += 1
        self._send(id=self._count, method=method, params=params)
        self.wait(lambda: self._count in self._replies)
        return self._replies.pop(self._count)

    def wait(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            try:
                message = self._inbox.get(timeout=_PATIENCE_SECONDS)
            except queue.Empty:
                message = None
            if message is None:
                raise Failed(f"{self.process.args[0]} stopped answering")
            if "method" not in message:
                self._replies[message["id"]] = message.get("result")
            elif "id" in message:
                self._send(id=message["id"], result=None)
            elif message["method"] == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]

    def _send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _read(self) -> None:
        length = 0
        for header in self.process.stdout:
            if header.lower().startswith(b"content-length:"):
                length = int(header.partition(b":")[2])
            elif not header.strip():
                self._inbox.put(json.loads(self.process.stdout.read(length)))
        self._inbox.put(None)
