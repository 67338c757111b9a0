import re
import shutil
import subprocess

import pytest

from tests.neovim.editor import PLUGIN
from tests.support.repo import Repo


def test_the_list_puts_this_files_entries_first_and_opens_them(shop, edit):
    editor = edit("settings.py").attached()
    editor.run("Oimport yaml<Esc>")
    items = editor.listed("DEC-0002: Settings stay in TOML [this file, 1 finding]")
    assert items[0][:2] == ("DECISION_LOG.md", 8)
    assert sorted(text.split(":")[0] for _, _, text in items[1:]) == ["DEC-0001", "DEC-0003", "FAIL-0001"]
    editor.run("<CR>")
    assert editor.place() == ("DECISION_LOG.md", "## DEC-0002: Settings stay in TOML")


@pytest.mark.parametrize(
    ("only", "title", "listed"), [("Failures", "failures", "FAIL-0001"), ("file", "this file's records", "DEC-0001")]
)
def test_the_list_can_be_narrowed(shop, edit, only, title, listed):
    editor = edit("pay.py")
    editor.run(f":Chesterton list {only} <CR>")
    assert [text.split(":")[0] for _, _, text in editor.quickfix(title)] == [listed]


def test_an_empty_list_says_how_to_start(repo, edit):
    editor = edit()
    editor.run(":Chesterton list<CR>")
    editor.told("no records yet")
    assert editor.eval("winnr('$')") == 1


def test_why_is_about_the_line_or_the_whole_file(shop, edit):
    editor = edit("pay.py")
    editor.run("9G:Chesterton why<CR>")
    editor.told("no record is linked to this line")
    editor.run(":Chesterton why file<CR>")
    assert "leaked the key" in editor.popup()


def test_with_no_argument_it_offers_its_subcommands(shop, edit):
    editor = edit("pay.py")
    editor.type("5G:Chesterton<CR>")
    editor.choose("why")
    assert "DEC-0001" in editor.popup()


def test_completion_and_mistakes(edit):
    editor = edit()
    for line, words in {
        "Chesterton re": ["record", "recall", "restart"],
        "1,1Chesterton  record p": ["protect", "progress"],
        "'<,'>Chesterton record d": ["decision"],
        "silent Chest list ": ["decisions", "failures", "file"],
        "Chesterton list file ": [],
        "Chesterton recall ": [],
    }.items():
        editor.run("V<Esc>")
        assert editor.lua("return vim.fn.getcompletion(..., 'cmdline')", line) == words, line
    editor.run(":Chesterton lsit<CR>:Chesterton record all<CR>:Chesterton brief me<CR>")
    editor.told("there is no command `lsit`")
    editor.told("`record` takes one of: decision, protect")
    editor.told("`brief` takes no argument")


def test_a_task_note_reaches_the_hover_and_the_brief(shop, edit):
    editor = edit("pay.py").attached()
    editor.type("9GVgra")
    editor.choose("Record as task note")
    editor.choose("Confirmed fact")
    editor.answer("Confirmed fact", "Prices arrive in cents")
    editor.told("recorded the note")
    path, line = editor.place()
    assert "Prices arrive in cents" in line
    assert line in shop.read(path)
    editor.run(":quit<CR>9GK")
    assert "Prices arrive in cents" in editor.popup()

    for _ in range(2):
        before = editor.eval("bufnr()")
        editor.run(":Chesterton brief<CR>")
        editor.until(lambda: editor.eval("bufnr()"), lambda now, before=before: now != before)
        assert "Prices arrive in cents" in editor.text()
    editor.run("q")
    assert editor.eval("[winnr('$'), expand('%:.')]") == [1, "pay.py"]


def test_a_note_of_a_named_kind_asks_only_for_its_text(shop, edit):
    editor = edit("pay.py")
    editor.type(":Chesterton record next<CR>")
    editor.answer("Next step", "Move totals to integers")
    editor.told("recorded the note")
    assert "Move totals to integers" in shop.run("recover").stdout


def test_a_checkpoint_can_be_recalled(shop, edit):
    editor = edit("pay.py")
    editor.type(":Chesterton checkpoint<CR>")
    editor.answer("Conclusion (may be empty)", 'The gateway is "idempotent" | 幂等')
    editor.told("saved checkpoint")
    editor.run(":Chesterton recall gateway<CR>")
    editor.until(editor.text, lambda text: 'The gateway is "idempotent" | 幂等' in text)


def test_recall_opens_a_hit(shop, edit):
    editor = edit("pay.py")
    editor.run(":Chesterton recall zeppelin<CR>")
    editor.told('nothing recorded matches "zeppelin"')
    editor.type(":Chesterton recall<CR>")
    editor.answer("Recall", "duplicate orders")
    editor.until(editor.text, lambda text: "A 409 means that the order exists." in text)
    editor.run("<CR>")
    assert editor.place() == ("FAILURES.md", "## FAIL-0001: Retrying a 409 made duplicate orders")


def test_init_makes_a_plain_folder_a_project(tmp_path, edit):
    plain = Repo(tmp_path / "plain", git=False).write({"a.py": "x = 1\n"})
    editor = edit("a.py", folder=plain.root)
    editor.run(":Chesterton list<CR>")
    editor.told("this is no project")
    editor.run(":Chesterton init zh<CR>")
    created = [path for path, _, _ in editor.quickfix("created files")]
    assert "DECISION_LOG.md" in created
    assert "决策" in plain.read("DECISION_LOG.md")
    editor.run(":cclose<CR>")
    editor.attached()


def health(editor):
    editor.run(":checkhealth chesterton<CR>")
    return editor.until(editor.text, lambda text: "enabled" in text)


def test_checkhealth_reports_the_server_and_the_project(shop, edit):
    shop.write({"release": "--skip-tests\n"})
    report = health(edit())
    assert re.search(r"OK Server \d\S+ is running", report)
    assert "项目 a: errors 1, warnings 0" in report
    assert "ERROR" not in report
    assert "WARNING" not in report


def test_checkhealth_names_what_is_missing(edit):
    report = health(edit(init="vim.lsp.config('chesterton', { cmd = { 'no-such-server' } })"))
    assert "WARNING The plugin is not enabled" in report
    assert "ERROR `no-such-server` was not found" in report


def test_checkhealth_reports_a_server_that_exits(edit):
    assert "the server did not start" in health(edit(init="require('chesterton').setup({ cmd = { 'false' } })"))


def test_the_help_covers_every_subcommand_and_option(edit):
    editor = edit()
    options = editor.lua("return vim.tbl_keys(require('chesterton.config').options)")
    subcommands = editor.eval("getcompletion('Chesterton ', 'cmdline')")
    tags = [line.split("\t")[0] for line in (PLUGIN / "doc/tags").read_text().splitlines()]
    mentioned = re.findall(r":help (chesterton[\w-]*)", "".join(file.read_text() for file in PLUGIN.rglob("*.lua")))
    wanted = {*(f":Chesterton-{name}" for name in subcommands), *(f"chesterton.{name}" for name in options), *mentioned}
    assert wanted <= set(tags)


def test_the_help_tags_are_current(nvim, tmp_path):
    """They are committed, since plugin managers build none for a subfolder."""
    shutil.copy(PLUGIN / "doc/chesterton.txt", tmp_path)
    subprocess.run([nvim, "--clean", "-es", "-c", "helptags ."], cwd=tmp_path, stdin=subprocess.DEVNULL, check=True)
    assert (tmp_path / "tags").read_text() == (PLUGIN / "doc/tags").read_text()
