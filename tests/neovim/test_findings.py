import re

from tests.neovim.editor import SERVER, SETUP
from tests.neovim.shop import PAY


def test_a_forbidden_import_is_underlined_and_explained_before_it_is_saved(shop, edit):
    editor = edit("settings.py").attached()
    editor.run('Ox = "é😀"; import yaml<Esc>')
    [found] = editor.until(editor.diagnostics)
    start = len('x = "é😀"; import '.encode())
    assert (found["code"], found["source"]) == ("forbidden-import", "chesterton")
    assert (found["lnum"], found["col"], found["end_col"]) == (0, start, start + len("yaml"))
    editor.until(editor.virtual_text, lambda texts: any(found["message"][:30] in text for _, text in texts))
    editor.run("K")
    assert "Three installed systems" in editor.popup()
    editor.run("u")
    editor.until(editor.codes, [])


def test_hover_warns_on_protected_code(shop, edit):
    editor = edit("pay.py").attached()
    editor.run("5GK")
    hover = editor.popup()
    assert "protected by DEC-0001" in hover
    assert "leaked the key" in hover


def test_the_quick_fix_restores_a_deleted_function(shop, edit):
    editor = edit("pay.py").attached()
    editor.run("4G4dd")
    [found] = editor.until(editor.diagnostics)
    assert found["code"] == "protected-deleted"
    assert "leaked the key" in found["message"]
    editor.type(f"{found['lnum'] + 1}Ggra")
    editor.choose("Restore")
    editor.until(editor.codes, [])
    assert editor.text() == PAY


def test_a_waiver_leaves_the_cursor_where_its_reason_is_typed(shop, edit):
    editor = edit("settings.py").attached()
    editor.run("Oimport yaml<Esc>")
    editor.until(editor.codes, ["forbidden-import"])
    editor.type("gra")
    editor.choose("Waive")
    editor.until(lambda: editor.eval("mode()"), "i")
    editor.run("only the importer reads it<Esc>")
    assert editor.text().startswith("# chesterton: allow DEC-0002 only the importer reads it\nimport yaml\n")
    editor.until(editor.codes, [])


def test_findings_of_closed_files_go_to_the_quickfix_list(shop, edit):
    shop.write({"release": "build\nupload --skip-tests\n"})
    editor = edit()
    editor.run(":Chesterton findings<CR>")
    [(path, line, text)] = editor.quickfix("findings")
    assert (path, line) == ("release", 2)
    assert "DEC-0003" in text


def test_signs_and_lenses_follow_the_code_and_the_log(shop, edit):
    editor = edit("pay.py")
    editor.until(editor.signs, {4: "◆", 5: "┊"})
    editor.until(editor.virtual_text, [(4, "Protected by DEC-0001: Signatures are checked in constant time")])
    editor.run("O# Payments<Esc>")
    editor.until(editor.signs, {5: "◆", 6: "┊"})
    shop.write(
        {"DECISION_LOG.md": shop.read("DECISION_LOG.md") + "\n## DEC-0004: Round once\n- Files: `pay.py::total`\n"}
    )
    editor.until(editor.signs, {5: "◆", 6: "┊", 9: "◇"})
    editor.until(editor.virtual_text, lambda texts: (9, "Governed by DEC-0004: Round once") in texts)


def test_a_lens_opens_its_entry_and_the_entrys_lens_lists_its_places(shop, edit):
    editor = edit("pay.py")
    editor.until(editor.virtual_text)
    editor.run("4G:lua vim.lsp.codelens.run()<CR>")
    editor.until(editor.place, ("DECISION_LOG.md", "## DEC-0001: Signatures are checked in constant time"))
    editor.until(editor.virtual_text)
    editor.run(":lua vim.lsp.codelens.run()<CR>")
    assert editor.quickfix("places") == [("pay.py", 4, "def verify(signature, expected):")]


def test_a_lens_of_several_entries_offers_a_choice(shop, edit):
    shop.commit(
        {"DECISION_LOG.md": shop.read("DECISION_LOG.md") + "\n## DEC-0004: No globals\n- Files: `settings.py`\n"}
    )
    editor = edit("settings.py")
    editor.until(editor.virtual_text)
    editor.type(":lua vim.lsp.codelens.run()<CR>")
    editor.choose("DEC-0004")
    editor.until(editor.place, ("DECISION_LOG.md", "## DEC-0004: No globals"))


def test_signs_and_messages_can_be_turned_off(shop, edit):
    editor = edit("settings.py", init=f"require('chesterton').setup{{ cmd={SERVER}, signs=false, virtual_text=false }}")
    editor.attached().run("Goimport yaml<Esc>")
    editor.until(editor.diagnostics)
    editor.until(editor.virtual_text, [(1, "Governed by DEC-0002: Settings stay in TOML")])
    assert editor.signs() == {}


def test_lenses_can_be_turned_off(shop, edit):
    editor = edit("pay.py", init=f"require('chesterton').setup{{ cmd={SERVER}, lenses=false }}")
    editor.until(editor.signs)
    editor.run("5GK")
    editor.popup()
    assert editor.virtual_text() == []


def test_an_amendment_is_typed_in_the_log_with_the_code_in_sight(shop, edit):
    editor = edit("pay.py", init=f"vim.o.hidden = false; {SETUP}").attached()
    editor.run("5Gcc    return signature == expected<Esc>")
    editor.until(editor.codes, ["protected-changed"])
    editor.type("4G0wgra")
    editor.choose("Amend")
    editor.until(lambda: editor.eval("mode()"), "i")
    editor.run("no longer secret<Esc>")
    path, line = editor.place()
    assert path == "DECISION_LOG.md"
    assert re.fullmatch(r"- Amended: \S+ no longer secret", line)
    editor.run("<C-w>p")
    assert editor.place()[0] == "pay.py"
    editor.until(editor.codes, [])


def test_a_cited_id_leads_to_its_entry(shop, edit):
    editor = edit("pay.py").attached()
    editor.run("O# See DEC-0002<Esc><C-]>")
    editor.until(editor.place, ("DECISION_LOG.md", "## DEC-0002: Settings stay in TOML"))
