import pytest

from chesterton.lsp.tasks import newly_ticked
from tests.lsp.shop import LOG, SIGN

STAGING = "# Staging\n\n## Confirmed facts\n- The till is offline at night.\n\n## Next step\n- [ ] Port the loader\n"


@pytest.fixture
def staged(shop):
    return shop.commit({".init.d/00-project-brief.md": "# Shop\n", "STAGING.md": STAGING, "TODO.md": STAGING})


async def note(editor):
    argument = editor.selection("src/auth.py", SIGN) | {"kind": "fact", "text": "Partners expect lower case"}
    return await editor.command("recordNote", argument)


async def test_init_gives_a_project_its_first_log(repo, start):
    editor = await start()
    assert not (await editor.command("list"))["projects"][0]["hasLog"]
    assert editor.uri(LOG) in (await editor.command("init", {"language": "zh"}))["created"]
    assert (await editor.command("list"))["projects"][0]["hasLog"]
    assert await editor.command("init") == {"created": []}


@pytest.mark.parametrize("project", ["shop", "staged"])
async def test_a_task_note_shows_in_hover_brief_and_recall(request, start, project):
    repo = request.getfixturevalue(project)
    editor = await start()
    target = await editor.command("recordTarget", {"uri": editor.uri("src/auth.py"), "kind": "note"})
    result = await note(editor)
    assert result["uri"] == target["uri"]
    assert "Partners expect lower case" in repo.read(editor.path(result["uri"])).split("\n")[result["line"]]
    assert "Task note (fact):** Partners expect" in await editor.hover("src/auth.py", "digest.hex")
    assert "Partners expect" in (await editor.command("brief", {"uri": editor.uri("src/auth.py")}))["text"]
    hit = (await editor.command("recall", {"query": "partners"}))["entries"][0]
    assert (hit["id"], hit["uri"], hit["line"], hit["source"]) == (
        result["id"],
        result["uri"],
        result["line"],
        "editor",
    )


@pytest.mark.parametrize("client", ["neovim", "plain"])
async def test_a_note_and_unsaved_notes_both_survive_a_save(staged, start, client):
    editor = await start(client)
    editor.change("STAGING.md", STAGING.replace("# Staging\n", "# Staging\n\n## Goal\n- Ship it\n") + "- [ ] Test\n")
    await note(editor)
    editor.save("STAGING.md")
    await editor.until(lambda: "Partners" in staged.read("STAGING.md"))
    written = staged.read("STAGING.md")
    assert written.count("Partners") == 1 and "Ship it" in written and written.endswith("- [ ] Test\n")
    assert written.index("offline") < written.index("Partners") < written.index("## Next step")


async def test_a_checkpoints_conclusion_can_be_recalled(editor):
    assert (await editor.command("checkpoint", {"conclusion": "The gateway drops idle sockets"}))["id"]
    assert "idle sockets" in (await editor.command("recall", {"query": "gateway"}))["entries"][0]["text"]
    assert await editor.command("recall", {"query": "zeppelin"}) == {"entries": []}


async def test_ticking_off_a_task_suggests_a_checkpoint(staged, start):
    editor = await start()
    editor.replace("TODO.md", "[ ]", "[x]")
    editor.replace("STAGING.md", "at night", "on Sundays")
    await editor.expect()
    assert not editor.questions

    editor.answer = "Checkpoint"
    editor.replace("STAGING.md", "[ ]", "[x]")
    [told] = await editor.until(lambda: editor.messages)
    [question] = editor.questions
    assert "Port the loader" in question.message and "written" in told.message
    assert "Done: Port the loader" in (await editor.command("brief"))["text"]


async def test_a_client_that_cannot_ask_gets_a_message_that_holds_no_link(staged, start):
    editor = await start("bare")
    editor.change("STAGING.md", "- [ ] [run](command:quit)\n")
    await editor.expect()
    editor.replace("STAGING.md", "[ ]", "[x]")
    [told] = await editor.until(lambda: editor.messages)
    assert "checkpoint" in told.message and "](" not in told.message


@pytest.mark.parametrize(
    ("before", "after", "ticked"),
    [
        ("- [ ] a\r\n", "- [X] a\r\n", ["a"]),
        ("1. [] 迁移", "1. [x] 迁移", ["迁移"]),
        ("- [x ] a", "- [x] a", ["a"]),
        ("- [x] a", "- [ ] a", []),
        ("- [x] a", "- [x] ab", []),
        ("", "- [x] a", []),
        ("- [x] a\n- [ ] a", "- [x] a\n- [ ] a\n", []),
    ],
)
def test_only_a_box_that_was_open_counts_as_ticked(before, after, ticked):
    assert newly_ticked(before.encode(), after.encode()) == ticked
