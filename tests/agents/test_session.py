"""The start of a session, its compactions and its end."""

import json

import pytest

from tests.agents.shop import CONFIG, FACT, GOAL, LOG, ORDERS, TOML_REASON, edit, hook, take_notes

WORDS = "Leave the Rotterdam warehouse alone"


@pytest.fixture
def transcript(shop, tmp_path):
    use = {"type": "tool_use", "id": "1", "name": "Edit", "input": {"file_path": str(shop.root / "src/orders.py")}}
    result = {"type": "tool_result", "tool_use_id": "1", "content": "String not found", "is_error": True}
    turns = [("user", WORDS), ("assistant", [use]), ("user", [result])]
    path = tmp_path / "session.jsonl"
    path.write_text(
        "".join(json.dumps({"type": kind, "message": {"content": content}}) + "\n" for kind, content in turns)
    )
    return str(path)


def test_the_brief_after_compaction_holds_the_checkpoint_and_no_tracked_file_does(shop, transcript):
    take_notes(shop).commit()
    assert hook(shop, "claude", "PreCompact", trigger="auto", transcript_path=transcript) == (0, {}, "")
    brief = hook(shop, "claude", "SessionStart", source="compact").context
    for words in (GOAL, FACT, WORDS, "String not found", "src/orders.py", "DEC-0002"):
        assert words in brief
    assert shop.git("status", "--porcelain") == ""


@pytest.mark.parametrize("agent", ["claude", "codex"])
@pytest.mark.parametrize("content", [None, "Not a transcript.\n"])
def test_a_failed_checkpoint_is_loud_and_is_said_again_after_compaction(shop, tmp_path, transcript, agent, content):
    if content:
        (tmp_path / "other").write_text(content)
    failed = hook(shop, agent, "PreCompact", trigger="auto", transcript_path=str(tmp_path / "other"))
    assert "FAILED" in failed.errors and failed.decision is None and "continue" not in failed.json
    assert failed.status == 1 if agent == "claude" else "FAILED" in failed.json["systemMessage"]
    after = hook(shop, agent, "SessionStart", source="compact")
    assert "FAILED" in after.json["systemMessage"] and "FAILED" in after.context
    hook(shop, agent, "PreCompact", trigger="auto", transcript_path=transcript)
    assert hook(shop, agent, "SessionStart", source="compact").errors == ""


def test_agents_with_no_start_event_get_the_brief_at_their_first_chance(shop):
    take_notes(shop)
    assert GOAL in hook(shop, "hermes", "pre_llm_call").json["context"]
    read = {"tool_name": "file_system.read_file", "tool_input": {"file_path": "README.md"}}
    assert GOAL in hook(shop, "vibe", "post_tool", **read).json["hook_specific_output"]["additional_context"]
    assert hook(shop, "vibe", "post_tool", **read).json == {}


def test_gemini_requests_are_left_alone_until_they_hold_a_summary(shop):
    take_notes(shop)
    messages = [{"role": "user", "content": "Hello"}, {"role": "model", "content": "Hi"}]
    assert hook(shop, "gemini", "BeforeModel", llm_request={"messages": messages}).json == {}
    summary = {"role": "user", "content": "<state_snapshot>x</state_snapshot>"}
    answer = hook(shop, "gemini", "BeforeModel", llm_request={"messages": [summary, *messages]})
    first, *rest = answer.specific["llm_request"]["messages"]
    assert first["content"].startswith(summary["content"]) and GOAL in first["content"] and rest == messages


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"src/config.py": "import yaml\n"}, TOML_REASON),
        ({"src/config.py": "import yaml  # chesterton: allow DEC-0001 easier\n"}, "waiver"),
        ({"src/orders.py": ORDERS.replace("409", "201")}, "rate limit"),
        ({"DECISION_LOG.md": LOG.replace("- Forbid import: `yaml`\n", "")}, "DEC-0001"),
    ],
    ids=["error", "waiver", "protected", "weakened"],
)
def test_stop_sees_what_the_agent_did_even_if_it_committed_and_compacted(shop, files, words):
    hook(shop, "codex", "SessionStart", source="startup")
    hook(shop.commit(files), "codex", "SessionStart", source="compact")
    stopped = hook(shop, "codex", "Stop", stop_hook_active=False)
    assert stopped.decision == "block" and words in stopped.reason


def test_stop_blocks_once_and_then_tells_the_user(shop):
    shop.write({"src/config.py": "import yaml\n"})
    assert hook(shop, "claude", "Stop", stop_hook_active=True).decision is None
    assert hook(shop, "claude", "Stop", stop_hook_active=False).decision == "block"
    again = hook(shop, "claude", "Stop", stop_hook_active=False)
    assert again.decision is None and TOML_REASON in again.json["systemMessage"]


def test_stop_is_silent_about_earlier_work_and_only_mentions_what_the_user_was_asked(shop):
    shop.commit({"src/old.py": "import yaml\n"})
    shop.write(
        {"src/config.py": "import yaml\n" + CONFIG, "src/b.py": "import yaml  # chesterton: allow DEC-0001 why\n"}
    )
    hook(shop, "claude", "SessionStart", source="startup")
    assert hook(shop, "claude", "Stop") == (0, {}, "")
    assert edit(shop, "src/orders.py", "409", "201").decision == "ask"
    stopped = hook(shop.write({"src/orders.py": ORDERS.replace("409", "201")}), "claude", "Stop")
    assert stopped.decision is None and "DEC-0002" in stopped.json["systemMessage"]
    assert hook(shop, "claude", "Stop") == (0, {}, "")


def test_a_ticked_task_suggests_a_checkpoint_once(shop):
    shop.commit({".init.d/00-project-brief.md": "# Shop\n", "STAGING.md": "## Progress\n- [ ] Port submit\n"})
    assert hook(shop, "claude", "Stop").json == {}
    shop.write({"STAGING.md": "## Progress\n- [x] Port submit\n"})
    assert "checkpoint" in hook(shop, "claude", "Stop").json["systemMessage"]
    assert hook(shop, "claude", "Stop").json == {}


def test_hermes_hears_of_an_unchecked_edit_and_of_the_edited_files_at_its_next_turn(shop):
    assert hook(shop, "hermes", "pre_tool_call", tool_name="patch", tool_input={}).status == 1
    hook(shop, "hermes", "pre_tool_call", tool_name="write_file", tool_input={"path": "src/a.py", "content": ""})
    context = hook(shop, "hermes", "pre_llm_call").context
    assert "NOT checked" in context and "src/a.py" in context and TOML_REASON in context


def test_a_project_with_no_commit_is_checked_too(repo):
    hook(repo.write({"DECISION_LOG.md": LOG, "src/orders.py": ORDERS}), "claude", "SessionStart", source="startup")
    assert hook(repo, "claude", "Stop").json == {}
    assert hook(repo.write({"src/a.py": "import yaml\n"}), "claude", "Stop").decision == "block"
