import pytest
from lsprotocol import types

from tests.lsp.shop import AUTH, CART, CONFIG, DECISIONS, LOG, SHOP, VERIFY
from tests.support.repo import Repo

WITH_YAML = "import yaml\n" + CONFIG
FORBIDDEN = "forbidden-import src/config.py:1"


async def test_an_unsaved_violation_names_its_entry_and_clears_when_undone(editor):
    editor.change("src/config.py", WITH_YAML)
    await editor.expect(FORBIDDEN)
    [shown] = editor.shown("src/config.py")
    assert (shown.source, shown.severity) == ("chesterton", types.DiagnosticSeverity.Error)
    assert "DEC-0002" in shown.message and "Settings stay in TOML" in shown.message
    [related] = shown.related_information
    assert editor.words(related.location.uri, related.location.range) == "## DEC-0002: Settings stay in TOML"

    editor.change("src/config.py", CONFIG)
    await editor.expect()


async def test_a_deletion_is_reported_where_the_code_stood_and_stays_through_a_syntax_error(editor):
    editor.replace("src/auth.py", VERIFY, "")
    await editor.until(lambda: editor.shown("src/auth.py"))
    [shown] = editor.shown("src/auth.py")
    assert shown.code == "protected-deleted" and "`verify`" in shown.message and 1 <= shown.range.start.line <= 5

    editor.replace("src/auth.py", "digest.hex()", "digest.hex(")
    await editor.until(editor.is_current)
    assert [one.code for one in editor.shown("src/auth.py")] == ["protected-deleted"]


async def test_half_typed_code_is_not_taken_for_a_deletion(editor):
    editor.change("src/auth.py", AUTH)
    await editor.expect()
    editor.replace("src/auth.py", "def verify(given, wanted):", "def verify(given, wanted")
    await editor.expect()


async def test_the_last_of_a_burst_of_edits_gets_its_version_even_with_nothing_to_say(editor):
    for count in range(50):
        editor.change("src/cart.py", CART + "#" * count)
    await editor.expect()
    versions = [params.version for params in editor.publishes]
    assert versions == sorted(versions) and versions[-1] == 50
    assert {params.uri for params in editor.publishes} == {editor.uri("src/cart.py")}
    assert not editor.messages


async def test_closed_files_follow_an_unsaved_log(editor):
    editor.change(LOG, DECISIONS + "- Forbid import: `tomllib`\n")
    await editor.expect(FORBIDDEN)
    editor.close(LOG)
    await editor.expect()


async def test_a_broken_rule_is_a_finding_on_its_line_and_the_rest_still_works(editor):
    editor.change(LOG, DECISIONS + "- Forbid text: `(unclosed`\n")
    editor.change("src/config.py", WITH_YAML)
    await editor.expect(f"bad-rule {LOG}:14", FORBIDDEN)


async def test_disk_commits_and_branches_are_followed_without_the_clients_help(shop, start):
    editor = await start("bare")
    shop.write({"src/auth.py": AUTH.replace("hmac.compare_digest(given, wanted)", "given == wanted")})
    await editor.expect("protected-changed src/auth.py:4")
    shop.git("checkout", "-qb", "work")
    shop.commit()
    await editor.expect()
    shop.commit({"src/config.py": WITH_YAML})
    await editor.expect(FORBIDDEN)
    shop.git("checkout", "-q", "main")
    await editor.expect()
    shop.write({"docs/new/DECISIONS.md": "## ARCH-1: No sums\n- Forbid text: `sum\\(`\n"})
    await editor.expect("forbidden-text src/cart.py:2")


async def test_a_client_that_watches_files_is_asked_to(shop, start):
    editor = await start("visual-studio-code")
    await editor.until(lambda: editor.registrations)
    assert [one.method for one in editor.registrations] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    shop.write({"src/config.py": WITH_YAML})
    event = types.FileEvent(uri=editor.uri("src"), type=types.FileChangeType.Changed)
    editor.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(changes=[event]))
    await editor.expect(FORBIDDEN)


async def test_ignored_files_are_silent_and_new_ones_are_checked_before_they_are_saved(shop, start):
    shop.commit({LOG: DECISIONS + "\n## DEC-0003: No eval\n- Forbid code: `eval($$$)`\n", "build/out.py": ""})
    editor = await start()
    editor.change("build/out.py", "eval(a)\n")
    editor.open("src/new.py", "")
    editor.change("src/new.py", "eval(a)\n")
    await editor.expect("forbidden-code src/new.py:1")
    assert await editor.hover("build/out.py", "eval") is None


async def test_without_git_the_base_is_the_file_as_it_was_opened(tmp_path, start):
    folder = Repo(tmp_path.resolve() / "plain", git=False).write(SHOP)
    editor = await start(root=folder.root)
    editor.replace("src/auth.py", "hmac.compare_digest(given, wanted)", "given == wanted")
    await editor.expect("protected-changed src/auth.py:4")


async def test_broken_settings_name_the_key_and_mending_them_resumes_the_checks(shop, start):
    shop.write({"chesterton.toml": "\ndecision = []\n", "src/config.py": WITH_YAML})
    editor = await start()
    await editor.expect("bad-settings chesterton.toml:2")
    [message] = await editor.until(lambda: editor.messages)
    assert "`decision`" in message.message
    assert await editor.hover("src/auth.py", "verify") is None
    assert "`decision`" in (await editor.command("list"))["projects"][0]["error"]
    shop.write({"chesterton.toml": ""})
    await editor.expect(FORBIDDEN)


async def test_a_private_records_words_are_in_no_diagnostic_until_the_local_setting_allows(shop, start):
    shop.commit({LOG: DECISIONS + "- Private: yes\n", "src/config.py": WITH_YAML})
    editor = await start()
    await editor.expect(FORBIDDEN)
    assert "DEC-0002" in repr(editor.publishes) and "TOML" not in repr(editor.publishes)
    assert "TOML" in await editor.hover("src/config.py", "yaml")
    shop.write({".git/chesterton/settings.toml": "share_private = true\n"})
    await editor.until(lambda: "TOML" in editor.shown("src/config.py")[0].message)


async def test_updates_are_announced_only_on_request_and_only_for_news(shop, start):
    quiet, editor = await start(), await start(options={"notifyUpdates": True})
    await editor.until(lambda: editor.updates == 1)
    editor.change("src/cart.py", CART + "\n")
    await editor.expect()
    for one in (quiet, editor):
        one.change("src/config.py", WITH_YAML)
        await one.expect(FORBIDDEN)
        await one.shutdown_session()
    assert (quiet.updates, editor.updates) == (0, 2)


@pytest.mark.parametrize("heading", ["## Settings stay in TOML", "## 2026-03-09: TOML", "## 7. Settings stay in TOML"])
async def test_a_finding_leads_to_its_entry_whatever_the_style_of_id(shop, start, heading):
    log = f"# Decisions\n\n{heading}\n- Status: active\n- Decision: Keep TOML.\n- Forbid import: `yaml`\n"
    shop.commit({LOG: log, "src/config.py": WITH_YAML})
    editor = await start()
    await editor.expect(FORBIDDEN)
    [related] = editor.shown("src/config.py")[0].related_information
    assert editor.words(related.location.uri, related.location.range) == heading
