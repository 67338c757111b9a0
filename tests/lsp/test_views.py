"""The commands that feed a client's own views."""

from tests.lsp.editor import plain
from tests.lsp.shop import CONFIG, DECISIONS, LOG, VERIFY


async def test_the_list_puts_the_files_entries_first_and_counts_findings(editor):
    editor.change("src/config.py", "import yaml\n" + CONFIG)
    await editor.expect("forbidden-import src/config.py:1")
    while (listed := await editor.command("list", {"uri": editor.uri("src/config.py")}))["projects"][0].pop("checking"):
        pass
    assert listed["projects"] == [{"uri": editor.uri("."), "hasLog": True, "errors": 1, "warnings": 0}]
    first, second = listed["entries"]
    assert first.pop("reason") and first == {
        "id": "DEC-0002",
        "kind": "decision",
        "title": "Settings stay in TOML",
        "status": "active",
        "date": "2026-03-09",
        "uri": editor.uri(LOG),
        "line": 7,
        "root": editor.uri("."),
        "findings": 1,
        "linked": True,
    }
    assert (second["id"], second["findings"], second["linked"]) == ("DEC-0001", 0, False)
    for nothing in ([], [None], [[]], [{"uri": "untitled:1"}]):
        assert [one["id"] for one in (await editor.command("list", *nothing))["entries"]] == ["DEC-0001", "DEC-0002"]


async def test_why_is_about_a_line_or_a_file(editor):
    async def why(words=None):
        position = words and plain(editor.range("src/auth.py", words).start)
        return await editor.command("why", {"uri": editor.uri("src/auth.py"), "position": position})

    [entry] = (await why("compare_digest"))["entries"]
    assert entry["text"].startswith("## DEC-0001") and entry["text"] in DECISIONS
    assert "leaked the key" in (await why())["markdown"]
    assert await why("digest.hex") == {"entries": [], "markdown": ""}


async def test_marks_follow_the_buffer(editor):
    editor.replace("src/auth.py", "import hmac\n", "import hmac\nimport os\n")
    [mark] = (await editor.command("marks", {"uri": editor.uri("src/auth.py")}))["marks"]
    assert (mark["id"], mark["protected"]) == ("DEC-0001", True)
    assert mark["range"] == plain(editor.range("src/auth.py", VERIFY.rstrip()))
    for name in ("src/cart.py", "src/config.py", "untitled:1"):
        assert await editor.command("marks", {"uri": editor.uri(name)}) == {"marks": []}
