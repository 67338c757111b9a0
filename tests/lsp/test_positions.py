"""The server's copy of a buffer stays the client's, and columns are in the unit that was agreed."""

import pytest
from lsprotocol import types

from tests.lsp.shop import CONFIG, DECISIONS, LOG


@pytest.mark.parametrize(("client", "unit"), [("neovim", "utf-8"), ("visual-studio-code", "utf-16")])
async def test_edits_and_findings_land_on_their_words(shop, start, client, unit):
    editor = await start(client)
    assert editor.unit == unit
    for above in ("# a\fb\vc\x1cd\x85e\u2028f\u2029g\n", "a = 1\r", "a = 1\r\n", "\ufeffa = 1\n"):
        editor.change("src/config.py", f"{above}s = '日本😀'; import json\n{CONFIG}")
        editor.replace("src/config.py", "json", "yaml")
        await editor.expect("forbidden-import src/config.py:2")
        [shown] = editor.shown("src/config.py")
        assert editor.words(editor.uri("src/config.py"), shown.range) in ("yaml", "import yaml")
        assert "Violation" in await editor.hover("src/config.py", "yaml")


async def test_a_column_past_the_end_means_the_end_of_the_line(editor):
    editor.open("src/config.py", "import yam\n" + CONFIG)
    far = types.Position(line=0, character=99)
    event = types.TextDocumentContentChangePartial(range=types.Range(start=far, end=far), text="l")
    editor.change("src/config.py", "import yaml\n" + CONFIG, event)
    await editor.expect("forbidden-import src/config.py:1")
    beyond = types.HoverParams(text_document=editor.identifier("src/cart.py"), position=types.Position(999, 999))
    assert await editor.text_document_hover_async(beyond) is None


async def test_a_lone_surrogate_takes_one_column(shop, start):
    editor = await start("visual-studio-code")
    editor.change("src/config.py", "s = '\ud83d'; import yaml\n" + CONFIG)
    await editor.expect("forbidden-import src/config.py:1")
    assert editor.shown("src/config.py")[0].range.end == editor.range("src/config.py", "yaml").end


async def test_closed_files_with_a_bom_crlf_or_latin_1_are_read_like_any_other(shop, start):
    windows = {LOG: DECISIONS, "src/config.py": "import yaml\n" + CONFIG}
    shop.commit({path: "\ufeff" + text.replace("\n", "\r\n") for path, text in windows.items()})
    shop.commit({"src/cart.py": b"# caf\xe9\n"})
    editor = await start()
    await editor.expect("forbidden-import src/config.py:1")
    assert editor.shown("src/config.py")[0].range.end == editor.range("src/config.py", "yaml").end
    editor.reload(LOG)
    await editor.expect("forbidden-import src/config.py:1")
