"""Each quick fix is applied as an editor would apply it, and must end its finding."""

import pytest
from lsprotocol import types

from tests.lsp.shop import AUTH, CART, CONFIG, DECISIONS, LOG, VERIFY

WITH_YAML = "import yaml\n" + CONFIG


async def offered(editor, name):
    """At the file's first finding."""
    await editor.until(lambda: editor.is_current() and editor.shown(name))
    shown = editor.shown(name)[0]
    context = types.CodeActionContext(diagnostics=[shown])
    cursor = types.Range(start=shown.range.start, end=shown.range.start)
    params = types.CodeActionParams(text_document=editor.identifier(name), range=cursor, context=context)
    return await editor.text_document_code_action_async(params)


async def fix(editor, name, title):
    [action] = [action for action in await offered(editor, name) if action.title.startswith(title)]
    await editor.run(action)
    return action


def type_at_cursor(editor, words):
    shown = editor.shown_documents[-1]
    editor.type_at(shown.uri, shown.selection.start, words)


@pytest.mark.parametrize(("client", "line_end"), [("neovim", "\n"), ("plain", "\r\n"), ("no-literals", "\n")])
async def test_restore(shop, start, client, line_end):
    editor = await start(client)
    editor.change("src/auth.py", AUTH.replace(VERIFY + "\n\n", "").replace("\n", line_end))
    await fix(editor, "src/auth.py", "Restore")
    await editor.expect()
    assert editor.text("src/auth.py") == AUTH.replace("\n", line_end)


async def test_a_fix_creates_a_file_only_in_a_client_that_can(shop, start):
    adr = "# 1. Use TOML\n\n- Status: accepted\n- Forbid import: `yaml`\n"
    shop.commit({LOG: None, "docs/adr/0001-use-toml.md": adr, "src/config.py": WITH_YAML})
    assert not any("Supersede" in action.title for action in await offered(await start("plain"), "src/config.py"))
    editor = await start()
    action = await fix(editor, "src/config.py", "Supersede")
    assert [one.code for one in action.diagnostics] == ["forbidden-import"]
    await editor.expect()
    assert [name[:13] for name in editor.texts] == ["docs/adr/0002"]


async def test_a_waiver_counts_once_its_reason_is_typed_at_the_cursor(editor):
    editor.change("src/config.py", WITH_YAML)
    await fix(editor, "src/config.py", "Waive DEC-0002")
    await editor.expect("bad-waiver src/config.py:1", "forbidden-import src/config.py:2")
    type_at_cursor(editor, "for the importer")
    await editor.expect()
    assert editor.text("src/config.py") == "# chesterton: allow DEC-0002 for the importer\n" + WITH_YAML

    editor.replace("src/config.py", "import yaml\n", "")
    await fix(editor, "src/config.py", "Remove the waiver")
    assert editor.text("src/config.py") == CONFIG


async def test_amend_edits_a_closed_log_and_leads_there(editor):
    editor.replace("src/auth.py", "(given, wanted)\n", "(wanted, given)\n")
    action = await fix(editor, "src/auth.py", "Amend DEC-0001")
    assert action.edit.document_changes[0].text_document.version is None
    type_at_cursor(editor, "The order is free.")
    await editor.expect()
    assert " The order is free.\n\n## DEC-0002" in editor.text(LOG)


async def test_supersede(editor):
    editor.change("src/config.py", WITH_YAML)
    await fix(editor, "src/config.py", "Supersede DEC-0002")
    type_at_cursor(editor, " with YAML")
    await editor.expect()
    assert editor.text(LOG).startswith(DECISIONS + "\n## DEC-0003: Replaces DEC-0002 with YAML\n")


async def test_a_suspicion_becomes_a_rule(editor):
    editor.change("src/config.py", "import pickle\n" + CONFIG)
    await editor.expect("constraint-suspected src/config.py:1")
    await fix(editor, "src/config.py", "Make this a rule")
    await editor.expect("forbidden-import src/config.py:1")


async def test_relink(editor):
    editor.replace("src/auth.py", "def verify", "def matches")
    await editor.expect(f"link-moved {LOG}:6")
    await fix(editor, LOG, "Relink")
    await editor.expect()
    assert "`src/auth.py::matches`" in editor.text(LOG)


async def test_renumber_takes_the_citations_along(editor):
    editor.change("src/cart.py", "# Whole cents: DEC-0002\n" + CART)
    editor.change(LOG, DECISIONS + "\n## DEC-0002: Prices are cents\n- Files: `src/cart.py`\n")
    await fix(editor, LOG, "Renumber")
    await editor.expect()
    assert "## DEC-0003: Prices" in editor.text(LOG) and "DEC-0003" in editor.text("src/cart.py")


async def test_open_the_entry(editor):
    editor.change("src/config.py", WITH_YAML)
    await fix(editor, "src/config.py", "Open DEC-0002")
    assert editor.shown_documents[0].selection.start == editor.range(LOG, "## DEC-0002").start
    assert "Open DEC-0002" in await editor.actions("src/config.py", "import yaml", cursor=True)
    assert not await editor.actions("src/config.py", "def load", cursor=True)


async def test_a_client_that_cannot_edit_is_offered_no_edit(shop, start):
    editor = await start("bare")
    editor.change("src/config.py", WITH_YAML)
    assert [action.title for action in await offered(editor, "src/config.py")] == ["Open DEC-0002"]


async def test_renaming_a_file_or_folder_offers_the_logs_edit(shop, start):
    editor = await start("visual-studio-code")

    async def will_rename(old, new):
        files = [types.FileRename(old_uri=editor.uri(old), new_uri=editor.uri(new))]
        return await editor.workspace_will_rename_files_async(types.RenameFilesParams(files=files))

    assert editor.started.capabilities.workspace.file_operations.will_rename
    assert await will_rename("src/cart.py", "src/basket.py") is None
    editor.apply(await will_rename("src", "lib"))
    assert editor.text(LOG) == DECISIONS.replace("src/", "lib/")


@pytest.mark.parametrize("saved", [True, False])
@pytest.mark.parametrize("code", ["def tax(net):\n    rate = 0.2\n    return net * rate\n", "    rate = 0.2\n"])
async def test_protected_code_that_was_never_committed_is_restored(editor, saved, code):
    name, text = "src/cart.py", CART + "\n\ndef tax(net):\n    rate = 0.2\n    return net * rate\n"
    editor.change(name, text)
    if saved:
        editor.save(name)
    await editor.command("recordDecision", editor.selection(name, code) | {"title": "Tax", "protect": True})
    editor.replace(name, code, "")
    await fix(editor, name, "Restore")
    await editor.expect()
    assert editor.text(name) == text


async def test_of_two_deletions_in_one_place_the_one_asked_about_is_restored(shop, start):
    shop.commit({LOG: DECISIONS.replace("::verify`", "::verify`, `src/auth.py::sign`")})
    editor = await start()
    editor.change("src/auth.py", "import hmac\n")
    await editor.until(lambda: len(editor.shown("src/auth.py")) == 2)
    for shown in editor.shown("src/auth.py"):
        context = types.CodeActionContext(diagnostics=[shown])
        params = types.CodeActionParams(editor.identifier("src/auth.py"), shown.range, context)
        restore = (await editor.text_document_code_action_async(params))[0]
        assert f"def {shown.message.split('`')[1]}(" in restore.edit.document_changes[0].edits[0].new_text
