"""Starts real VS Code, as code-server on loopback with a home of its own, and opens it in Chromium."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.support.tools import REPOSITORY, require, unavailable
from tests.vscode.editor import PATIENCE, Editor, eventually

VSIX = REPOSITORY / "client-vscode" / "chesterton.vsix"
SERVER = Path(sys.executable).with_name("chesterton")
SETTINGS = {
    # code-server saves by itself unless told not to, which would hide every mistake with unsaved buffers.
    "files.autoSave": "off",
    "chat.disableAIFeatures": True,
    "editor.autoIndent": "none",
    "editor.minimap.enabled": False,
    "editor.quickSuggestions": {"other": "off"},
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "typescript.disableAutomaticTypeAcquisition": True,
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
_SERVING = "--bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check --disable-proxy"
_BROWSING = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@contextmanager
def vscode(home: Path, repo, *, programs, trusted=True, environment=None, settings=None, scale=1):
    """Yields an editor on `repo`. Its PATH holds git and `programs` (a path for each name), and nothing else."""
    node = require("node", folder="code-server", on_path=False)
    chromium = require("chromium")
    if not VSIX.exists():
        unavailable("the extension is not packaged; .ci/install-vscode does that")
    for folder in ("bin", "User", "Machine"):
        (home / folder).mkdir(parents=True)
    for name, program in {"git": require("git"), **programs}.items():
        (home / "bin" / name).symlink_to(program)
    (home / "User" / "settings.json").write_text(json.dumps(SETTINGS | (settings or {})))
    password = secrets.token_hex()
    variables = {"HOME": str(home), "PATH": str(home / "bin"), "PASSWORD": password, "EXTENSIONS_GALLERY": "{}"}
    # As when started from a terminal, VS Code then keeps this PATH and asks no login shell for another.
    variables |= {"VSCODE_CLI": "1", "LANG": "C.UTF-8", **(environment or {})}
    # The package's own launcher would take whichever Node.js is on PATH.
    command = [node, node.parents[1] / "share/code-server/out/node/entry.js", "--user-data-dir", home]
    subprocess.run([*command, "--install-extension", VSIX], env=variables, check=True, timeout=PATIENCE)
    command += _SERVING.split() + (["--disable-workspace-trust"] if trusted else [])
    with _serving(command, variables, home / "output.log") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_BROWSING.split())
        page = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE * 1000)
        page.route(re.compile(rf"^(?!{re.escape(address)}/)https?:"), lambda route: route.abort())
        page.request.post(f"{address}/login", form={"password": password}, max_redirects=0)
        page.goto(f"{address}/?{urlencode({'folder': repo.root})}")
        page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()
        yield Editor(page, repo, home)
        browser.close()


@contextmanager
def _serving(command, variables, log):
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield eventually(lambda: re.search(r"listening on (http://127\.0\.0\.1:\d+)", log.read_text()))[1]
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()
