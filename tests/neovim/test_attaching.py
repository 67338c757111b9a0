import os
import sys
from pathlib import Path

import pytest

from tests.neovim.editor import PLUGIN, SERVER, SETUP
from tests.neovim.shop import FILES
from tests.support.repo import Repo

OTHER_SERVER = f"dofile([[{Path(__file__).with_name('other_server.lua')}]])"
ENABLE = f"vim.lsp.config('chesterton', {{ cmd = {SERVER} }}); vim.lsp.enable('chesterton')"
COUNT_SERVERS = "return #vim.lsp.get_clients({ name = 'chesterton', _uninitialized = true })"


@pytest.mark.parametrize("init", [SETUP, ENABLE], ids=["setup", "enable"])
def test_a_file_with_no_filetype_is_checked(shop, edit, init):
    editor = edit("release", init=init).attached()
    assert editor.eval("&filetype") == ""
    editor.run("A --skip-tests<Esc>")
    editor.until(editor.codes, ["forbidden-text"])
    editor.run(":hide edit pay.py<CR>")
    editor.until(editor.signs)
    assert editor.lua(COUNT_SERVERS) == 1


def test_the_server_is_found_on_the_path(shop, edit):
    path = f"vim.env.PATH = [[{Path(sys.executable).parent}{os.pathsep}]] .. vim.env.PATH"
    editor = edit("pay.py", init=f"{path}; require('chesterton').setup()")
    editor.until(editor.signs, {4: "◆", 5: "┊"})


def test_a_late_setup_takes_in_the_files_already_open(shop, edit):
    editor = edit("release", init="")
    editor.until(lambda: editor.eval("v:vim_did_enter"))
    assert editor.lua(COUNT_SERVERS) == 0
    editor.lua(f"{SETUP}; {SETUP}")
    editor.attached()
    assert editor.lua(COUNT_SERVERS) == 1


def test_a_new_buffer_is_checked_once_it_has_a_name(shop, edit):
    shop.commit({"DECISION_LOG.md": "## DEC-0001: No secrets\n- Forbid text: `hunter2`\n"})
    editor = edit()
    editor.run("ihunter2<Esc>:write password<CR>")
    editor.until(editor.codes, ["forbidden-text"])


def test_it_works_beside_another_server(shop, edit):
    editor = edit("pay.py", init=f"{OTHER_SERVER}; {SETUP}")
    editor.until(editor.servers, ["chesterton", "other"])
    editor.until(editor.virtual_text, [(4, "Protected by DEC-0001: Signatures are checked in constant time")])
    editor.run("5GK")
    assert "other hover" in editor.popup()
    assert "protected by DEC-0001" in editor.popup()
    editor.run("4G4dd")
    editor.until(editor.codes, ["other-code", "protected-deleted"])
    editor.run(":Chesterton findings<CR>")
    assert ["DEC-0001" in text for _, _, text in editor.quickfix("findings")] == [True]


def test_a_filetype_keeps_its_own_completion(shop, edit):
    editor = edit("style.css").attached()
    assert editor.eval("&omnifunc") == "csscomplete#CompleteCSS"
    editor.run(":edit DECISION_LOG.md<CR>")
    assert editor.attached().eval("&omnifunc") == "v:lua.vim.lsp.omnifunc"


@pytest.mark.parametrize("name", ["../stray.py", ".git/COMMIT_EDITMSG", "plugin://host/pay.py"])
def test_what_is_no_file_of_a_project_is_left_alone(shop, edit, name):
    editor = edit(name)
    editor.run(":Chesterton record<CR>")
    editor.told("not a file of a project")
    assert editor.lua(COUNT_SERVERS) == 0


def test_a_log_makes_a_project_without_git(tmp_path, edit):
    plain = Repo(tmp_path / "plain", git=False).write(FILES)
    editor = edit("pay.py", folder=plain.root).attached()
    editor.run("4G4dd")
    editor.until(editor.codes, ["protected-deleted"])


def test_one_server_follows_two_projects_and_commands_mean_the_current_one(shop, tmp_path, edit):
    log = "## DEC-0001: No secrets\n- Forbid text: `hunter2`\n"
    Repo(tmp_path / "other").commit({"DECISION_LOG.md": log, "a.txt": "hunter2\n"})
    editor = edit("pay.py").attached()
    editor.run(":edit ../other/a.txt<CR>")
    editor.until(editor.codes, ["forbidden-text"])
    assert len(editor.listed("DEC-0001: No secrets [1 finding]")) == 1
    assert editor.lua(COUNT_SERVERS) == 1


def test_a_missing_server_is_reported_once(shop, edit):
    editor = edit("pay.py", init="require('chesterton').setup({ cmd = { 'no-such-server' } })")
    editor.told("`no-such-server` was not found")
    editor.run(":edit release<CR>:edit settings.py<CR>")
    assert len(editor.notices()) == 1


def test_bad_options_are_named_and_the_checks_still_run(shop, edit):
    editor = edit("pay.py", init=f"require('chesterton').setup({{ cmd = {SERVER}, sign = false, signs = 'no' }})")
    editor.told("there is no option `sign`")
    editor.told("`signs` must be true or false")
    editor.until(editor.signs)


def test_restart_keeps_unsaved_findings(shop, edit):
    editor = edit("release").attached()
    editor.run("A --skip-tests<Esc>")
    editor.until(editor.codes, ["forbidden-text"])
    editor.run(":Chesterton restart<CR>")
    editor.told("restarted")
    assert editor.lua("return vim.lsp.get_clients()[1].id") == 2
    editor.until(editor.codes, ["forbidden-text"])


def test_the_helps_recipe_leaves_buffers_out(shop, edit):
    recipe = (PLUGIN / "doc/chesterton.txt").read_text().rpartition(">lua\n")[2].partition("\n<")[0]
    editor = edit("vendor/tool", init=f"{SETUP}\n{recipe}")
    editor.run(":split vendor/tool.py<CR>:split pay.py<CR>")
    editor.attached()
    assert editor.lua("return vim.tbl_keys(vim.lsp.get_clients()[1].attached_buffers)") == [editor.eval("bufnr()")]


def test_a_project_opened_through_a_symlink(shop, tmp_path, edit):
    (tmp_path / "link").symlink_to(shop.root)
    editor = edit("link/pay.py", folder=tmp_path)
    editor.until(editor.signs, {4: "◆", 5: "┊"})
    editor.run(":Chesterton list file<CR>")
    assert [line for _, line, _ in editor.quickfix("this file's records")] == [3]


def test_broken_settings_are_named_instead_of_an_empty_list(shop, edit):
    shop.write({"chesterton.toml": "decisions = 3\n"})
    editor = edit("pay.py").attached()
    editor.run(":Chesterton findings<CR>:checkhealth chesterton<CR>")
    editor.until(editor.text, lambda text: "cannot be checked" in text and "decisions" in text)
    assert not any("no findings" in notice for notice in editor.notices())
