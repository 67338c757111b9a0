from lsprotocol import types

from tests.lsp.shop import CART, DECISIONS, LOG

CITING = "# Why: DEC-1, not DEC-0099.\n" + CART


def places(editor, locations):
    return locations and [(editor.path(one.uri), editor.words(one.uri, one.range)) for one in locations]


async def definition(editor, name, words):
    return places(editor, await editor.text_document_definition_async(types.DefinitionParams(**editor.at(name, words))))


async def references(editor, name, words):
    params = types.ReferenceParams(**editor.at(name, words), context=types.ReferenceContext(include_declaration=False))
    return places(editor, await editor.text_document_references_async(params))


async def completions(editor, name, text):
    """At the end of `text`. Each is given as the line that accepting it would leave."""
    editor.change(name, text)
    params = types.CompletionParams(text_document=editor.identifier(name), position=editor.position(text, len(text)))
    found = await editor.text_document_completion_async(params)
    line = text.rpartition("\n")[2]
    return found and [
        line.removesuffix(editor.words(editor.uri(name), item.text_edit.range)) + item.text_edit.new_text
        for item in found.items
    ]


async def test_definition_and_references_lead_both_ways(editor):
    editor.change("src/cart.py", CITING)
    assert await definition(editor, "src/cart.py", "DEC-1") == [(LOG, "DEC-0001")]
    assert await definition(editor, LOG, "auth.py::verify") == [("src/auth.py", "verify")]
    assert await references(editor, LOG, "DEC-0001") == [("src/cart.py", "DEC-1"), ("src/auth.py", "verify")]
    [(path, heading)] = await references(editor, "src/auth.py", "verify")
    assert path == LOG and heading.startswith("## DEC-0001")


async def test_the_files_own_language_server_is_left_to_answer_the_rest(editor):
    editor.change("src/cart.py", CITING)
    assert await definition(editor, "src/cart.py", "DEC-0099") is None
    assert await definition(editor, "src/auth.py", "verify") is None
    assert await references(editor, "src/auth.py", "compare_digest") is None
    code = editor.identifier("src/auth.py")
    assert await editor.text_document_document_symbol_async(types.DocumentSymbolParams(text_document=code)) is None
    assert await editor.text_document_document_link_async(types.DocumentLinkParams(text_document=code)) is None


async def test_a_logs_paths_are_links(editor):
    editor.change(LOG, DECISIONS + "- Evidence: src/cart.py and src/gone.py\n")
    links = await editor.text_document_document_link_async(types.DocumentLinkParams(editor.identifier(LOG)))
    assert {editor.words(editor.uri(LOG), link.range): link.target for link in links} == {
        "src/auth.py::verify": editor.uri("src/auth.py") + "#L4",
        "src/config.py": editor.uri("src/config.py"),
        "src/cart.py": editor.uri("src/cart.py"),
    }


async def test_outline_and_symbol_search(shop, start):
    names = ["DEC-0001: Signatures are checked in constant time", "DEC-0002: Settings stay in TOML"]
    for client, shape in (("neovim", types.DocumentSymbol), ("bare", types.SymbolInformation)):
        editor = await start(client)
        outline = await editor.text_document_document_symbol_async(types.DocumentSymbolParams(editor.identifier(LOG)))
        assert [(type(symbol), symbol.name) for symbol in outline] == [(shape, name) for name in names]
    for query, expected in (("toml settings", names[1:]), ("dec-1", names[:1]), ("", names), ("verify", None)):
        found = await editor.workspace_symbol_async(types.WorkspaceSymbolParams(query=query))
        assert (found and [symbol.name for symbol in found]) == expected


async def test_completion_in_a_log(editor):
    for typed, expected in {
        "- Forbid im": ["- Forbid import: "],
        "- **waiv": ["- **Waivable**: "],
        "- Status: de": ["- Status: deprecated"],
        "- Files: `s": ["- Files: `src/"],
        "- 关联文件：src/auth.py、src/c": [
            "- 关联文件：src/auth.py、src/cart.py",
            "- 关联文件：src/auth.py、src/config.py",
        ],
        "- Protect: `src/auth.py::": ["- Protect: `src/auth.py::verify", "- Protect: `src/auth.py::sign"],
        "- Forbid import: `a` in `sr": ["- Forbid import: `a` in `src/"],
        "- Supersedes: ": ["- Supersedes: DEC-0002", "- Supersedes: DEC-0001"],
        "- Context: see DEC-0001": ["- Context: see DEC-0001"],
        "- Context: we de": None,
        "- Forbid import: `s": None,
        "- Files: `../": None,
        "## DEC-": None,
        "": None,
    }.items():
        assert await completions(editor, LOG, DECISIONS + typed) == expected, typed


async def test_labels_are_completed_in_the_logs_language(editor):
    assert "- 约束: " in await completions(editor, LOG, "## DEC-0001：配置\n- 状态: 已生效\n- 背景: 旧系统。\n- ")


async def test_a_label_begun_in_the_other_language_is_completed_too(editor):
    chinese = "## DEC-0001：配置\n- 状态: 已生效\n- 背景: 旧系统。\n"
    assert await completions(editor, LOG, chinese + "- Forbid i") == ["- Forbid import: "]
    assert await completions(editor, LOG, "## DEC-0001: Settings\n- Status: active\n- 关联") == ["- 关联文件: "]


async def test_in_code_only_ids_in_comments_are_completed(editor):
    for typed, expected in {
        "# 见 DEC-": ["# 见 DEC-0002", "# 见 DEC-0001"],
        "# chesterton: allow ": ["# chesterton: allow DEC-0002", "# chesterton: allow DEC-0001"],
        "# we de": None,
        "month = DEC-": None,
        "name = 'DEC-": None,
        "path = src/": None,
    }.items():
        assert await completions(editor, "src/cart.py", CART + typed) == expected, typed
