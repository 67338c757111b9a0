"""A record ends up on disk, no unsaved edit of the log is lost, and saving that buffer does not lose the record."""

import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.shop import AUTH, DECISIONS, LOG, SIGN

RECORDING = ["Record as decision", "Record and protect", "Record as failure", "Record as task note"]
TYPED = "\n## DEC-0003: Typed by hand\n- Context: Not saved yet.\n"


async def record(editor, title="Hex digests", **more):
    return await editor.command("recordDecision", editor.selection("src/auth.py", SIGN) | {"title": title} | more)


def ids(repo):
    return sorted(entry["id"] for entry in repo.json("list")["entries"])


async def test_recording_is_offered_on_a_selection_or_on_request_and_never_unasked(editor):
    assert list(await editor.actions("src/auth.py", SIGN)) == RECORDING
    invoked, automatic = types.CodeActionTriggerKind.Invoked, types.CodeActionTriggerKind.Automatic
    assert list(await editor.actions("src/auth.py", "digest.hex", cursor=True, trigger_kind=invoked)) == RECORDING
    assert not await editor.actions("src/auth.py", "digest.hex", cursor=True, trigger_kind=automatic)
    assert not await editor.actions("src/auth.py", SIGN, only=[types.CodeActionKind.SourceOrganizeImports])
    assert not await editor.actions(LOG, "plain comparison")


async def test_record_and_protect_writes_opens_and_takes_effect(shop, editor):
    result = await editor.run((await editor.actions("src/auth.py", SIGN))["Record and protect"])
    written = shop.read(LOG)
    assert written.startswith(DECISIONS) and "Protect: `src/auth.py::sign`" in written and "Source: editor" in written
    assert (result["id"], result["uri"]) == ("DEC-0003", editor.uri(LOG))
    assert written.split("\n")[result["line"]].startswith("## DEC-0003")
    assert [(one.uri, one.selection.start.line) for one in editor.shown_documents] == [(result["uri"], result["line"])]

    assert "protected by DEC-0003" in await editor.hover("src/auth.py", "digest.hex")
    editor.replace("src/auth.py", SIGN, "")
    await editor.until(lambda: [one.code for one in editor.shown("src/auth.py")] == ["protected-deleted"])


async def test_part_of_a_function_is_quoted_from_the_unsaved_buffer(shop, editor):
    editor.change("src/auth.py", AUTH.replace("sha256", "sha512"))
    selection = editor.selection("src/auth.py", 'digest = hmac.digest(key, body, "sha512")')
    await editor.command("recordDecision", selection | {"title": "Long", "reason": "Audit.", "protect": True})
    failure = await editor.command("recordFailure", selection | {"title": "Slow", "reason": "It timed out."})
    assert all(words in shop.read(LOG) for words in ("Protect code", "sha512", "Audit.", "`src/auth.py::sign`"))
    assert (failure["id"], failure["uri"]) == ("FAIL-0001", editor.uri("FAILURES.md"))
    assert all(words in shop.read("FAILURES.md") for words in ("Failed code", "sha512", "It timed out."))
    assert not editor.shown_documents


async def test_the_barest_client_can_record(shop, start):
    editor = await start("bare")
    action = (await editor.actions("src/auth.py", SIGN))["Record as decision"]
    assert isinstance(action, types.Command)
    await editor.run(action)
    assert "## DEC-0003" in shop.read(LOG) and f"DEC-0003 at {LOG}:15" in editor.messages[0].message


async def test_an_unsaved_log_gets_the_record_beside_its_edits(shop, editor):
    editor.change(LOG, DECISIONS + TYPED)
    result = await record(editor)
    assert result["id"] == "DEC-0004"
    assert "Hex digests" in shop.read(LOG) and "Typed by hand" not in shop.read(LOG)
    assert editor.text(LOG).startswith(DECISIONS + TYPED)
    assert editor.text(LOG).split("\n")[result["line"]] == "## DEC-0004: Hex digests"
    editor.save(LOG)
    await editor.expect()
    assert ids(shop) == ["DEC-0001", "DEC-0002", "DEC-0003", "DEC-0004"] and shop.read(LOG) == editor.text(LOG)


@pytest.mark.parametrize(("client", "notify"), [("plain", True), ("plain", False), ("neovim", True)])
async def test_a_buffer_that_never_takes_the_records_cannot_save_them_away(shop, start, client, notify):
    editor = await start(client)
    editor.accepts_edits = False
    editor.change(LOG, DECISIONS + TYPED)
    await record(editor, "First")
    await record(editor, "Second")
    assert "DEC-0005: Second" in await editor.hover("src/auth.py", "digest.hex")
    for words in ("Saved once.", "Saved twice."):
        editor.change(LOG, f"{editor.text(LOG)}{words}\n")
        editor.save(LOG, notify=notify)
        await editor.until(lambda: "Second" in shop.read(LOG))
        assert shop.read(LOG).startswith(editor.text(LOG))
    assert ids(shop) == [f"DEC-000{number}" for number in range(1, 6)]


async def test_saving_and_quitting_at_once_keeps_the_record(shop, start):
    editor = await start("plain")
    windows = "\ufeff" + (DECISIONS + TYPED).replace("\n", "\r\n")
    editor.change(LOG, windows)
    await record(editor)
    editor.save(LOG)
    editor.close(LOG)
    await editor.shutdown_session()
    written = shop.read(LOG)
    assert written.startswith(windows) and "Hex digests\r\n" in written and "\n" not in written.replace("\r\n", "")


async def test_a_half_typed_log_costs_neither_the_record_nor_the_typing(shop, start):
    editor = await start("plain")
    editor.change(LOG, DECISIONS + "- Protect code:\n```python\nunfinished")
    await record(editor)
    editor.save(LOG)
    await editor.until(lambda: "Hex digests" in shop.read(LOG))
    assert shop.read(LOG).startswith(editor.text(LOG) + "\n")


async def test_an_unedited_log_is_left_to_reload_and_is_safe_if_it_does_not(shop, editor):
    editor.open(LOG)
    await record(editor)
    assert not editor.applied
    editor.replace(LOG, "# Decisions", "# Our decisions")
    editor.save(LOG)
    await editor.until(lambda: "Hex digests" in shop.read(LOG))
    assert shop.read(LOG).startswith("# Our decisions")


async def test_a_record_that_the_user_has_seen_can_be_deleted(shop, editor):
    editor.open(LOG)
    await record(editor)
    editor.reload(LOG)
    editor.change(LOG, DECISIONS)
    editor.save(LOG)
    await editor.shutdown_session()
    assert shop.read(LOG) == DECISIONS


async def test_a_record_that_git_took_away_is_not_brought_back(shop, editor):
    editor.open(LOG)
    await record(editor)
    shop.git("checkout", LOG)
    while await editor.hover("src/auth.py", "digest.hex"):
        assert shop.read(LOG) == DECISIONS
        await asyncio.sleep(0.1)
    editor.save(LOG)
    await editor.shutdown_session()
    assert shop.read(LOG) == DECISIONS


async def test_ids_pass_other_branches_and_one_another(shop, start):
    shop.git("checkout", "-qb", "other")
    shop.commit({LOG: DECISIONS + "\n## DEC-0007: Elsewhere\n- Context: Unmerged.\n"})
    shop.git("checkout", "-q", "main")
    editor = await start()
    results = await asyncio.gather(*(record(editor, title) for title in "ABC"))
    assert [result["id"] for result in results] == ["DEC-0008", "DEC-0009", "DEC-0010"]


async def test_the_target_is_named_without_writing(shop, editor):
    target = await editor.command("recordTarget", editor.selection("src/auth.py", SIGN) | {"kind": "failure"})
    assert target["uri"] == editor.uri("FAILURES.md") and "sign" in target["title"]
    assert (await editor.command("recordTarget", {"uri": editor.uri("src/cart.py")}))["uri"] == editor.uri(LOG)
    assert shop.git("status", "--porcelain") == ""


async def test_bad_arguments_are_refused_by_name_and_write_nothing(shop, editor):
    shop.write({"build/out.py": "a = 1\n"})
    good = editor.selection("src/auth.py", SIGN)
    backwards = {"start": {"line": -1, "character": 0}, "end": {"line": 0, "character": 0}}
    invalid, failed = types.ErrorCodes.InvalidParams, types.LSPErrorCodes.RequestFailed
    for arguments, code, words in [
        ([], invalid, "uri: Field required"),
        (["text"], invalid, "the argument"),
        ([good, good], invalid, "one argument"),
        ([good | {"title": 7}], invalid, "title"),
        ([good | {"titel": "Typo"}], invalid, "titel"),
        ([good | {"range": backwards}], invalid, "range.start.line"),
        ([good | {"jsonrpc": "2.0", "id": 1}], invalid, "jsonrpc"),
        ([good | {"uri": "untitled:1"}], failed, "not a file on disk"),
        ([good | {"uri": editor.uri("build/out.py")}], failed, "ignored"),
    ]:
        with pytest.raises(JsonRpcException, match=words) as refusal:
            await editor.command("recordDecision", *arguments)
        assert refusal.value.code == code
    with pytest.raises(JsonRpcException, match="not a command"):
        await editor.command("nonsense")
    assert shop.read(LOG) == DECISIONS

    await record(editor, None, reason=None)
    assert "None" not in shop.read(LOG)


async def test_saving_unannounced_and_closing_at_once_keeps_the_record(shop, start):
    editor = await start("plain")
    editor.change(LOG, DECISIONS + TYPED)
    await record(editor)
    editor.save(LOG, notify=False)
    editor.close(LOG)
    await editor.shutdown_session()
    assert shop.read(LOG).startswith(DECISIONS + TYPED) and "Hex digests" in shop.read(LOG)


@pytest.mark.parametrize(("accepts", "sent"), [(True, 2), (False, 3)])
async def test_a_record_is_sent_to_a_buffer_again_only_if_it_was_refused(editor, accepts, sent):
    editor.accepts_edits = accepts
    editor.apply = lambda _: None  # As a client that has yet to report the change.
    editor.change(LOG, DECISIONS + TYPED)
    await record(editor, "First")
    await record(editor, "Second")
    assert len(editor.applied) == sent
