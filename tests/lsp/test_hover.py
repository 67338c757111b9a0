from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types
from markdown_it import MarkdownIt

from chesterton.lsp.markup import Markdown
from tests.lsp.shop import CART, CONFIG, DECISIONS, LOG, VERIFY

LURES = [
    "[run](command:workbench.action.quit)",
    "![x](https://example.invalid/x.png)",
    "<command:quit>",
    '<a href="command:quit">run</a>',
    "\\[run\\](command:quit)",
    "`[run](command:quit)",
    "``a` [run](command:quit) `",
    "[run]: command:quit",
    "https://example.invalid/[run](command:quit)",
]
PIECES = [*LURES, *"[]()<>`\\*_!&#|~ \n:a1.", "``", "&lt;", "www.", "a@b", "    ", "command:quit"]
INERT = {"paragraph_open", "paragraph_close", "inline", "hr", "text", "code_inline", "strong_open", "strong_close"}


def constructs(markdown):
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    renderer.validateLink = lambda _: True
    return {one.type for token in renderer.parse(markdown) for one in (token, *(token.children or ()))}


async def test_hover_leads_with_the_violation_then_the_warning_then_the_entry(editor):
    protected = await editor.hover("src/auth.py", "compare_digest")
    assert protected.startswith("⚠ **Warning: `verify` is protected by DEC-0001")
    assert "A plain comparison leaked the key." in protected and f"{LOG}:3" in protected
    assert (await editor.hover("src/config.py", "load")).startswith("**DEC-0002: Settings stay in TOML**")

    editor.change("src/config.py", "import yaml\n" + CONFIG)
    violation = await editor.hover("src/config.py", "yaml")
    assert violation.startswith("⚠ **Violation") and "Three installed systems" in violation


async def test_hover_on_a_deletion_site_gives_the_reason(editor):
    editor.replace("src/auth.py", VERIFY, "")
    [shown] = await editor.until(lambda: editor.shown("src/auth.py"))
    params = types.HoverParams(text_document=editor.identifier("src/auth.py"), position=shown.range.start)
    lead = (await editor.text_document_hover_async(params)).contents.value.split("---")[0]
    assert "Violation" in lead and "`verify`" in lead and "leaked the key" in lead


async def test_nothing_is_answered_where_nothing_is_linked(editor):
    assert await editor.hover("src/auth.py", "def sign") is None
    assert await editor.hover("src/cart.py", "total") is None
    assert await editor.hover(LOG, "plain comparison") is None
    assert await editor.lenses("src/cart.py") is None


async def test_three_entries_are_shown_most_specific_first_then_a_count(editor):
    files = ["src/**", "src/cart.py::total", "**", "src/cart.py", "src/*.py"]
    entries = "".join(f"\n## DEC-001{n}: Rule {n}\n- Files: `{item}`\n" for n, item in enumerate(files))
    editor.change(LOG, DECISIONS + entries)
    sections = (await editor.hover("src/cart.py", "sum")).split("\n\n---\n\n")
    assert [section[:10] for section in sections[:2]] == ["**DEC-0011", "**DEC-0013"]
    assert len(sections) == 4 and sections[3].startswith("And 2 more")


async def test_citations_mentions_guards_and_retired_entries(editor):
    editor.change(LOG, DECISIONS + "\n## DEC-0003: Cents\n- Status: deprecated\n- Context: See src/cart.py.\n")
    assert "(deprecated, not in force)" in await editor.hover("src/cart.py", "total")
    editor.change(LOG, DECISIONS)
    editor.change("src/cart.py", f"{CART}\n# See DEC-2.\nA = 1\n# Do not remove: old tills send it.\nB = 2\n")
    assert (await editor.hover("src/cart.py", "DEC-2")).startswith("**DEC-0002")
    assert "guards this code" in await editor.hover("src/cart.py", "B = 2")


async def test_a_client_without_markdown_gets_plain_text(shop, start, monkeypatch):
    capabilities = types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(
            hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.PlainText])
        )
    )
    monkeypatch.setattr("tests.lsp.editor.capabilities_of", lambda _: capabilities)
    assert (await (await start()).hover("src/config.py", "load")).startswith("DEC-0002: Settings stay in TOML\n")


async def test_a_repositorys_text_cannot_become_a_link(editor):
    for lure in LURES:
        name = f"src/{lure.replace('/', '')}.py"
        entry = (
            f"## DEC-0003: Mind {lure}\n- Context: {lure}\n  {lure}\n- Files: `src/**`\n- Forbid text: `run|png|quit`\n"
        )
        editor.change(LOG, f"{DECISIONS}\n{entry}")
        editor.open(name, "")
        editor.change(name, f"# Do not remove: {lure}\nA = 1\n")
        why = await editor.command("why", {"uri": editor.uri(name)})
        for markdown in (await editor.hover(name, lure[5:]), await editor.hover(name, "A = 1"), why["markdown"]):
            assert markdown and "DEC-0003" in markdown and constructs(markdown) <= INERT, lure


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_stays_text(words):
    markup = Markdown()
    for written in (markup.text(words), markup.strong(f"a{words}."), markup.code(words)):
        assert constructs(written) <= INERT, written


async def test_a_deletion_site_reaches_to_where_the_deletion_left_the_cursor(editor):
    editor.replace("src/auth.py", VERIFY + "\n\n", "")
    await editor.until(lambda: editor.shown("src/auth.py"))
    for line, character, warns in [(0, 11, False), (1, 0, True), (2, 0, True), (3, 0, True), (3, 4, False)]:
        position = types.Position(line=line, character=character)
        params = types.HoverParams(text_document=editor.identifier("src/auth.py"), position=position)
        assert bool(await editor.text_document_hover_async(params)) == warns, position
