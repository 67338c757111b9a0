"""Finding or installing the server, and a project with no log. Each test starts a VS Code of its own."""

import os
import signal
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.tools import TOOLS, unavailable
from tests.vscode.editor import eventually
from tests.vscode.launch import SERVER, vscode

BROKEN_RULE = {
    "DECISION_LOG.md": "## DEC-0001: Settings stay in TOML\n- Forbid import: `yaml`\n",
    "app.py": "import yaml\n",
}


@pytest.fixture
def start(repo, tmp_path):
    @contextmanager
    def started(**options):
        with vscode(tmp_path / "home", repo, **options) as editor, editor.evidence(tmp_path):
            yield editor

    return started


def add_program(repo, path, script):
    repo.write({path: f"#!/bin/sh\n{script}\n"})
    (repo.root / path).chmod(0o755)


def test_one_click_installs_the_server_and_failures_say_what_to_do(repo, start, tmp_path):
    if not (TOOLS / "wheelhouse").exists():
        unavailable("the server's dependencies are not downloaded; .ci/install-vscode does that")
    repo.commit(BROKEN_RULE)
    index = tmp_path / "index"
    with start(programs={}, environment={"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": index.as_uri()}) as editor:
        environments = editor.home / "User/globalStorage/chesterton.chesterton"
        editor.notification("is not installed").get_by_role("button", name="Install").click()
        failure = editor.notification("needs Python 3.11 or later")

        (editor.home / "bin/python3").symlink_to(sys.executable)
        failure.get_by_role("button", name="Try again").click()
        expect(editor.notification("pip could not install")).to_contain_text("Check the network")
        assert list(environments.iterdir()) == []

        (environments / "server-abandoned").mkdir()
        os.utime(environments / "server-abandoned", (0, 0))
        index.symlink_to(TOOLS / "wheelhouse")
        editor.command("Notifications: Clear All Notifications")
        editor.show_side_view()
        editor.side.get_by_role("button", name="Install the server").click()
        editor.notification("Installing Chesterton")
        editor.notification("the server is installed")
        editor.open("app.py")
        expect(editor.errors).to_have_count(1)
        [installed] = environments.iterdir()
        assert editor.servers_started() == [str(installed / "bin/chesterton")]

        (installed / "installed").write_text("the digest of an earlier release")
        editor.command("Chesterton: Restart the server")
        expect(editor.notification("carries a newer server").get_by_role("button", name="Update")).to_be_visible()


def test_the_setting_comes_first_then_the_projects_environment_then_path(repo, start):
    repo.commit(BROKEN_RULE)
    add_program(repo, "tools/ours", f'exec "{SERVER}" "$@"')
    add_program(repo, ".venv/bin/chesterton", f'exec "{SERVER}" "$@"')
    repo.write({".vscode/settings.json": '{"chesterton.serverPath": "${workspaceFolder}/tools/ours"}'})
    with start(programs={"chesterton": SERVER}, trusted=False) as editor:
        on_path = str(editor.home / "bin/chesterton")
        editor.wait_for_server()
        editor.open("app.py")
        expect(editor.errors).to_have_count(1)
        assert str(repo.root) not in editor.log(), "an untrusted workspace chose a program"
        assert editor.servers_started() == [on_path]

        editor.command("Workspaces: Manage Workspace Trust")
        editor.page.get_by_role("button", name="Trust", exact=True).click()
        eventually(lambda: editor.servers_started()[-1] == str(repo.root / "tools/ours"))
        trust_page = editor.page.locator(".workspace-trust-editor")
        trust_page.focus()
        editor.press("Escape")
        expect(trust_page).to_be_hidden()

        editor.configure({"chesterton.serverPath": "no/such/file"})
        expect(editor.notification("no/such/file")).to_contain_text("or clear it")

        editor.configure({})
        eventually(lambda: editor.servers_started()[-1] == str(repo.root / ".venv/bin/chesterton"))

        add_program(repo, ".venv/bin/chesterton", "echo 'its Python was removed'; exit 127")
        editor.command("Chesterton: Restart the server")
        eventually(lambda: editor.servers_started()[-1] == on_path)
        assert "its Python was removed" in editor.log()


def test_a_project_with_no_log_is_shown_how_to_start(repo, start):
    repo.commit({"app.py": "import yaml\n"})
    with start(programs={"chesterton": SERVER}) as editor:
        editor.wait_for_server()
        editor.show_side_view()
        expect(editor.side).to_contain_text("no decision log yet")
        expect(editor.status).to_have_count(0)
        assert repo.git("status", "--short", "--ignored") == ""

        editor.side.get_by_role("button", name="Create the files").click()
        editor.choose("English")
        expect(editor.tab).to_contain_text("DECISION_LOG.md")
        expect(editor.side).to_contain_text("no entries yet")
        expect(editor.status).to_be_visible()

        editor.configure({"chesterton.enable": False})
        expect(editor.side).to_contain_text("turned off")
        expect(editor.status).to_have_count(0)


def test_a_server_that_dies_is_started_again_but_not_for_ever(repo, start):
    repo.commit(BROKEN_RULE)
    add_program(repo, ".venv/bin/chesterton", f'echo $$ > "{repo.root}/.git/server"; exec "{SERVER}" "$@"')
    with start(programs={}) as editor:
        for starts in range(1, 5):
            editor.wait_for_server(starts)
            os.kill(int(repo.read(".git/server")), signal.SIGKILL)
        complaint = editor.notification("keeps stopping")
        assert len(editor.servers_started()) == 4

        complaint.get_by_role("button", name="Restart").click()
        editor.open("app.py")
        expect(editor.errors).to_have_count(1)
