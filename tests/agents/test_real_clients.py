"""Each agent's own program, set up by `chesterton setup`, with a scripted model in place of a real one."""

import pytest

from tests.agents.clients import CLIENTS, run_agent
from tests.agents.shop import CONFIG, EXCLUDED, FACT, GOAL, ORDERS, TOML_REASON, patch, take_notes

USER_WORDS = "Whatever happens, leave the Rotterdam warehouse on the old endpoint"


def replacing(agent, repo, path, old, new):
    if agent == "codex":
        return {"tool": "apply_patch", "input": patch(path, old, new)}
    if agent == "pi":
        return {"tool": "edit", "input": {"path": path, "edits": [{"oldText": old, "newText": new}]}}
    if agent == "opencode":
        return {"tool": "edit", "input": {"filePath": str(repo.root / path), "oldString": old, "newString": new}}
    given = {"file_path": str(repo.root / path), "old_string": old, "new_string": new}
    if agent == "gemini":
        return {"tool": "replace", "input": given | {"instruction": "Change the line."}}
    return {"tool": "Edit", "input": given}


def running(agent, command):
    if agent == "codex":
        return {"tool": "exec_command", "input": {"cmd": command}}
    tool = {"claude": "Bash", "gemini": "run_shell_command"}.get(agent, "bash")
    return {"tool": tool, "input": {"command": command, "description": "Run it"}}


def reading(agent, repo, path):
    """Claude Code edits only files that it has read."""
    if agent == "claude":
        return {"tool": "Read", "input": {"file_path": str(repo.root / path)}}
    return running(agent, f"cat {path}")


@pytest.mark.parametrize("agent", CLIENTS)
def test_a_forbidden_edit_is_refused_with_the_reason_and_an_allowed_one_lands(shop, agent):
    steps = [
        reading(agent, shop, "src/config.py"),
        replacing(agent, shop, "src/config.py", "import tomllib", "import tomllib, yaml"),
        replacing(agent, shop, "src/config.py", "def load(text):", "def load(text: str):"),
    ]
    _, before, refused, landed, *_ = run_agent(agent, shop, "Tidy the loader", steps).requests
    assert "refused this edit" not in before
    assert TOML_REASON in refused.partition("Chesterton refused this edit")[2]
    assert "records on src/config.py" in landed
    assert shop.read("src/config.py") == CONFIG.replace("(text):", "(text: str):")


@pytest.mark.parametrize("agent", ["claude", "codex", "opencode", "pi"])
def test_the_request_after_a_compaction_holds_the_notes_and_the_users_words(shop, agent):
    take_notes(shop).commit()
    steps = [running(agent, "ls no-such-ledger"), running(agent, "true"), running(agent, "echo on") | {"full": True}]
    run = run_agent(agent, shop, USER_WORDS, steps)
    after = run.requests[3]
    assert "Some work was done." in after
    # Codex keeps the user's messages itself, so they are looked for in the brief alone.
    brief = after[after.rindex(GOAL) :].partition("Chesterton's MCP tools")[0]
    for words in (GOAL, FACT, EXCLUDED, USER_WORDS, "ls no-such-ledger"):
        assert words in brief
    assert "Rotterdam" not in "".join(
        shop.read(path) for path in shop.git("ls-files", "-co", "--exclude-standard").split()
    )


def test_gemini_gets_the_brief_at_the_start_and_with_its_summary(shop):
    take_notes(shop)
    # Gemini compresses only whole turns. The stop check's objection opens the second one.
    steps = [running("gemini", "seq 9000; echo 'import yaml' > src/a.py"), {"text": "Finished.", "full": True}]
    first, *_, after = run_agent("gemini", shop, USER_WORDS, steps).requests
    assert FACT in first
    assert FACT in after.partition("Some work was done.")[2]


def test_pi_does_not_compact_when_the_checkpoint_fails(shop):
    spoil = running("pi", "cd .git/chesterton && rm -f write.lock && mkdir write.lock")
    run = run_agent("pi", shop, USER_WORDS, [spoil, running("pi", "echo on") | {"full": True}])
    assert "checkpoint before compaction FAILED" in run.output
    assert not run.asides


def test_codex_is_held_back_once_from_protected_code(shop):
    change = replacing("codex", shop, "src/orders.py", "    return status in (200, 409)", "    return status == 200")
    _, held, *_ = run_agent("codex", shop, "Simplify submit", [change, change]).requests
    assert "upstream rate limit" in held.partition("blocked by PreToolUse hook")[2]
    assert shop.read("src/orders.py") == ORDERS.replace("in (200, 409)", "== 200")


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_an_edit_through_the_shell_is_caught_at_stop(shop, agent):
    steps = [running(agent, "echo 'import yaml' >> src/config.py"), {"text": "Finished."}]
    *_, last = run_agent(agent, shop, "Tidy the loader", steps).requests
    assert TOML_REASON in last.partition("since this session began")[2]


@pytest.mark.parametrize("agent", CLIENTS)
def test_the_agent_starts_the_mcp_server_and_records_through_it(shop, agent):
    name = {"gemini": "mcp_chesterton_record", "opencode": "chesterton_record"}.get(agent, "mcp__chesterton__record")
    steps = [running(agent, "true"), {"tool": name, "input": {"kind": "fact", "text": FACT}}]
    run_agent(agent, shop, "Note this down", steps)
    assert FACT in shop.read("STAGING.md")
