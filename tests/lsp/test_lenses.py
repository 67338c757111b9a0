from lsprotocol import types

from tests.lsp.shop import CONFIG, DECISIONS, LOG


def titles(lenses):
    return [(lens.range.start.line + 1, lens.command.title) for lens in lenses]


async def test_lenses_mark_governed_files_and_symbols_and_open_their_entry(editor):
    assert titles(await editor.lenses("src/config.py")) == [(1, "Governed by DEC-0002: Settings stay in TOML")]
    [lens] = await editor.lenses("src/auth.py")
    assert titles([lens]) == [(4, "Protected by DEC-0001: Signatures are checked in constant time")]
    await editor.run(lens.command)
    [shown] = editor.shown_documents
    assert (shown.uri, shown.selection.start) == (editor.uri(LOG), editor.range(LOG, "## DEC-0001").start)


async def test_a_lens_for_several_entries_asks_which(editor):
    editor.change(LOG, DECISIONS + "\n## DEC-0003: Few globals\n- Files: `src/**`\n")
    [lens] = await editor.lenses("src/config.py")
    assert lens.command.title.endswith("(+1 more)")
    editor.answer = "DEC-0003"
    await editor.run(lens.command)
    [shown] = await editor.until(lambda: editor.shown_documents)
    assert shown.selection.start == editor.range(LOG, "## DEC-0003").start


async def test_an_entrys_lenses_say_what_it_governs_and_count_its_findings(editor):
    editor.change("src/config.py", "import yaml\n" + CONFIG)
    await editor.expect("forbidden-import src/config.py:1")
    lenses = await editor.lenses(LOG)
    assert titles(lenses) == [(3, "Protects src/auth.py::verify"), (8, "Governs src/config.py"), (8, "1 finding")]
    await editor.run(lenses[0].command)
    [shown] = editor.shown_documents
    assert (shown.uri, shown.selection.start.line) == (editor.uri("src/auth.py"), 3)


async def test_a_client_that_cannot_open_files_is_told_the_place(shop, start):
    editor = await start("bare")
    [lens] = await editor.lenses("src/auth.py")
    await editor.run(lens.command)
    assert editor.messages[0].message.endswith(f"{LOG}:3") and not editor.shown_documents


async def test_lenses_are_refreshed_with_the_log_and_can_be_turned_off(shop, start):
    editor = await start("visual-studio-code", options={"codeLens": False, "notifyUpdates": "often"})
    assert await editor.lenses("src/auth.py") is None
    assert "`notifyUpdates`" in editor.messages[0].message
    settings = {"chesterton": {"codeLens": True}}
    editor.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings=settings))
    assert await editor.lenses("src/auth.py")

    before = editor.lens_refreshes
    editor.replace(LOG, "active (2026-03-02)", "deprecated")
    await editor.until(lambda: editor.lens_refreshes > before)
    assert await editor.lenses("src/auth.py") is None
