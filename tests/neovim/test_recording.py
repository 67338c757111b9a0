import pytest

from tests.neovim.shop import LOG


def record(editor, title, reason):
    editor.answer("Decision", title)
    editor.answer("Why", reason)
    return editor.told("recorded")


def test_record_and_protect_then_delete_and_restore(shop, edit):
    editor = edit("pay.py").attached()
    editor.type("8GVGgra")
    editor.choose("Record and protect")
    assert "total" in editor.prompted("Decision")
    assert record(editor, "Round once", "Rounding each price lost cents.").endswith("DEC-0004 in DECISION_LOG.md.")

    log = shop.read("DECISION_LOG.md")
    assert log.startswith(LOG)
    assert "- Protect: `pay.py::total`" in log.removeprefix(LOG)
    assert editor.place() == ("DECISION_LOG.md", "## DEC-0004: Round once")
    assert editor.text() == log

    editor.run(":quit<CR>9GK")
    assert "Rounding each price lost cents." in editor.popup()
    editor.run("8GdG")
    editor.until(editor.codes, ["protected-deleted"])
    assert editor.eval("&modified")
    editor.type("Ggra")
    editor.choose("Restore")
    editor.until(editor.codes, [])
    assert "def total(prices):" in editor.text()


@pytest.mark.parametrize("leave", [":hide edit pay.py", ":split pay.py"])
def test_unsaved_edits_of_the_log_survive_a_record_and_the_next_save(shop, edit, leave):
    editor = edit("DECISION_LOG.md").attached()
    editor.run(f"Go<CR>## DEC-0004: Still being typed<Esc>{leave}<CR>")
    editor.attached().type("8GVGgra")
    editor.choose("Record as decision")
    record(editor, "Round once", "Cents were lost.")
    assert "## DEC-0005: Round once" in shop.read("DECISION_LOG.md")

    editor.run("ggA of the shop<Esc>:write<CR>")
    log = shop.read("DECISION_LOG.md")
    assert log == editor.text()
    assert log.startswith("# Decisions of the shop\n")
    assert (log.count("## DEC-0004: Still being typed"), log.count("Round once")) == (1, 1)


def test_a_log_buffer_that_cannot_be_saved_gets_the_record_too(shop, edit):
    editor = edit("DECISION_LOG.md").attached()
    editor.run("ggA of the shop<Esc>:set readonly<CR>:hide edit pay.py<CR>")
    editor.attached().type("9G:Chesterton record<CR>")
    record(editor, "Round once", "Cents were lost.")
    assert "Round once" in shop.read("DECISION_LOG.md")
    assert editor.text().startswith("# Decisions of the shop\n")
    assert editor.text().count("Round once") == 1


def test_an_open_log_shows_each_record_once(shop, edit):
    editor = edit("-o", "pay.py", "DECISION_LOG.md").attached()
    for number, title in [(4, "Round once"), (5, "Keep the label")]:
        editor.type("<C-w>t9G:Chesterton record<CR>")
        record(editor, title, "")
        editor.until(editor.place, ("DECISION_LOG.md", f"## DEC-000{number}: {title}"))
    assert editor.text() == shop.read("DECISION_LOG.md")
    assert editor.eval("[&modified, winnr('$')]") == [0, 2]


@pytest.mark.parametrize("answers", [["<Esc>"], ["<C-u><CR>"], ["<CR>", "<Esc>"], ["<CR>", "<C-c>"]])
def test_cancelling_writes_and_saves_nothing(shop, edit, answers):
    editor = edit("DECISION_LOG.md").attached()
    editor.run("ggA of the shop<Esc>:hide edit pay.py<CR>")
    editor.attached().type("8GVGgra")
    editor.choose("Record and protect")
    for prompt, keys in zip(["Decision", "Why"], answers, strict=False):
        editor.prompted(prompt)
        editor.type(keys)
    editor.until(lambda: editor.eval("mode()"), "n")
    # The server writes in the order asked, so a record would be on disk before this answer.
    editor.type(":Chesterton record failure<CR>")
    editor.answer("What failed", "Rounding each price")
    editor.answer("Lesson", "")
    editor.told("recorded FAIL-0002")
    assert shop.git("status", "--porcelain") == " M FAILURES.md\n"


@pytest.mark.parametrize("start", [":Chesterton record protect<CR>", "<Cmd>Chesterton record protect<CR>"])
def test_a_selection_within_a_line_is_protected_exactly(shop, edit, start):
    editor = edit("pay.py").attached()
    editor.type(f"9G$v0fr{start}")
    record(editor, "价格只舍入一次 | <b>", 'It\'s "cents" % #')
    added = shop.read("DECISION_LOG.md").removeprefix(LOG)
    assert "价格只舍入一次" in added
    assert 'It\'s "cents" % #' in added
    assert "\n  rounded = round(sum(prices), 2)\n" in added


def test_a_failure_quotes_the_selected_lines(shop, edit):
    editor = edit("pay.py")
    editor.type(":10Chesterton record failure<CR>")
    editor.answer("What failed", "Returning a pair")
    editor.answer("Lesson", "Callers want a number.")
    editor.told("recorded FAIL-0002 in FAILURES.md")
    assert "return label, rounded" in shop.read("FAILURES.md")
    assert "Callers want a number." in shop.read("FAILURES.md")


def test_the_first_record_starts_the_log(repo, edit):
    repo.commit({"a.py": "def f():\n    return 1\n"})
    editor = edit("a.py").attached()
    editor.type("VG:Chesterton record protect<CR>")
    record(editor, "Keep f", "It is called by name.")
    assert editor.place() == ("DECISION_LOG.md", "## DEC-0001: Keep f")
    assert editor.text() == repo.read("DECISION_LOG.md")


def test_code_edited_behind_an_open_prompt_is_not_recorded(shop, edit):
    editor = edit("pay.py").attached()
    editor.lua("_G.asked = {}; vim.ui.input = function(_, reply) table.insert(_G.asked, reply) end")
    editor.run("8GVG:Chesterton record protect<CR>")
    editor.until(lambda: editor.lua("return #_G.asked"))
    editor.run("ggdd")
    editor.lua("_G.asked[1]('Round once'); _G.asked[2]('')")
    editor.told("nothing was recorded")
    assert shop.read("DECISION_LOG.md") == LOG


def test_the_servers_refusal_is_shown(shop, edit):
    broken = LOG + "<<<<<<< ours\n- Pinned: yes\n=======\n- Pinned: no\n>>>>>>> theirs\n"
    shop.write({"DECISION_LOG.md": broken})
    editor = edit("pay.py").attached()
    editor.type("9G:Chesterton record<CR>")
    editor.answer("Decision", "Round once")
    editor.answer("Why", "")
    editor.told("conflict")
    assert shop.read("DECISION_LOG.md") == broken
