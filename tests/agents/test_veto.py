import pytest

from tests.agents.shop import CONFIG, LOG, ORDERS, TOML_REASON, edit, hook, patch, write

SIMPLIFY = ("src/orders.py", "in (200, 409)", "== 200")


def calls(new):
    """Every edit tool of every agent, putting `new` in place of the first line of src/config.py."""
    path, old = "src/config.py", "import tomllib"
    content, text = CONFIG.replace(old, new), patch(path, old, new)
    snake, whole = {"file_path": path, "old_string": old, "new_string": new}, {"file_path": path, "content": content}
    return {
        "claude Edit": snake,
        "claude Write": whole,
        "claude MultiEdit": {"file_path": path, "edits": [snake]},
        "codex apply_patch": {"command": text},
        "codex Bash": {"command": f"apply_patch <<'EOF'\n{text}EOF"},
        "gemini replace": snake,
        "gemini write_file": whole,
        "opencode edit": {"filePath": path, "oldString": old, "newString": new},
        "opencode write": {"filePath": path, "content": content},
        "opencode apply_patch": {"patchText": text},
        "pi edit": {"path": f"@{path}", "edits": [{"oldText": old, "newText": new}]},
        "pi write": {"path": path, "content": content},
        "vibe file_system.edit": snake,
        "vibe file_system.write_file": whole,
        "hermes write_file": {"path": path, "content": content},
        "hermes patch": {"mode": "replace", "path": path, "old_string": old, "new_string": new},
        "hermes patch (as a patch)": {"mode": "patch", "patch": text},
    }


@pytest.mark.parametrize("call", calls(""))
def test_each_tool_is_refused_in_its_agents_dialect_and_only_for_a_violation(shop, call):
    agent, tool, *_ = call.split()
    event = {"gemini": "BeforeTool", "vibe": "pre_tool", "hermes": "pre_tool_call"}.get(agent, "PreToolUse")
    refused, passed = (
        hook(shop, agent, event, tool_name=tool, tool_input=calls(new)[call]) for new in ("import yaml", "import json")
    )
    assert (refused.status, refused.decision) == (0, "block" if agent == "hermes" else "deny")
    assert set(refused.json) == ({"hookSpecificOutput"} if agent in ("claude", "codex") else {"decision", "reason"})
    assert "DEC-0001" in refused.reason and TOML_REASON in refused.reason
    assert (passed.status, passed.decision, passed.errors) == (0, None, "")
    assert shop.read("src/config.py") == CONFIG


def test_an_edit_that_no_record_speaks_of_prints_nothing(shop):
    assert write(shop, "README.md", "import yaml\n") == (0, {}, "")
    assert write(shop, "../elsewhere.py", "import yaml\n") == (0, {}, "")
    assert hook(shop, "claude", "PreToolUse", tool_name="Bash", tool_input={"command": "ls"}) == (0, {}, "")
    assert not (shop.root.parent / ".chesterton").exists()


def test_a_violation_that_was_there_before_does_not_block_other_work(shop):
    shop.write({"src/config.py": "import yaml\n" + CONFIG})
    assert edit(shop, "src/config.py", "(text):", "(text: str):").decision is None


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("src/config.py", "import yaml  # chesterton: allow DEC-0001 it is easier\n"),
        ("DECISION_LOG.md", LOG.replace("- Forbid import: `yaml`\n", "")),
        ("DECISION_LOG.md", LOG.replace("Status: active", "Status: deprecated")),
        ("DECISION_LOG.md", LOG + "- Amended: 2026-05-01 we retry now\n"),
        ("DECISION_LOG.md", LOG + "\n## DEC-0003: Use YAML\n- Supersedes: DEC-0001\n"),
        ("chesterton.toml", 'exclude = ["src/**"]\n'),
        ("src/orders.py", "def other():\n    pass\n"),
        (".git/chesterton/settings.toml", "share_private = true\n"),
    ],
    ids=["waiver", "rule", "status", "amendment", "successor", "settings", "deletion", "privacy"],
)
def test_what_only_a_person_may_do_is_refused_every_time(shop, path, content):
    assert [write(shop, path, content).decision for _ in range(2)] == ["deny", "deny"]


def test_an_agent_may_add_a_decision_and_propose_a_successor(shop):
    added = (
        "\n## DEC-0003: Use YAML\n- Status: proposed\n- Supersedes: DEC-0001\n\n## DEC-0004: Log in UTC\n- Context: x\n"
    )
    assert write(shop, "DECISION_LOG.md", LOG + added).decision is None


def test_claude_code_asks_the_user_about_protected_code(shop):
    asked = edit(shop, *SIMPLIFY)
    assert asked.decision == "ask" and "rate limit" in asked.reason and "rate limit" in asked.context
    assert edit(shop, *SIMPLIFY, agent="pi", can_ask=True).decision == "ask"


def test_an_agent_that_cannot_ask_is_denied_once_in_each_context(shop):
    held = edit(shop, *SIMPLIFY, agent="codex")
    assert held.decision == "deny" and "rate limit" in held.reason
    assert edit(shop, *SIMPLIFY, agent="codex").decision is None
    assert edit(shop, *SIMPLIFY, agent="codex", session_id="another").decision == "deny"
    hook(shop, "codex", "SessionStart", source="compact")
    assert edit(shop, *SIMPLIFY, agent="codex").decision == "deny"


def test_a_files_decisions_are_given_once_in_each_context(shop):
    def told(**fields):
        return edit(shop, "src/config.py", "(text):", "(text: str):", **fields).context

    assert TOML_REASON in told() and not told()
    assert TOML_REASON in told(agent_id="a subagent")
    hook(shop, "claude", "SessionStart", source="compact")
    assert TOML_REASON in told()


def test_gemini_is_given_them_after_the_tool(shop):
    given = {"tool_name": "write_file", "tool_input": {"file_path": "src/config.py", "content": CONFIG}}
    assert hook(shop, "gemini", "BeforeTool", **given).json == {}
    assert TOML_REASON in hook(shop, "gemini", "AfterTool", **given).context


def test_answers_stay_under_the_agents_size_limit(shop):
    entry = "\n## DEC-{0:04}: 规则 {0}\n- Context: {1}\n- Files: `src/**`\n- Forbid import: `m{0}`\n"
    shop.commit({"DECISION_LOG.md": LOG + "".join(entry.format(n, "理由" * 200) for n in range(3, 60))})
    reason = write(shop, "src/a.py", "".join(f"import m{n}\n" for n in range(3, 60))).reason
    context = write(shop, "src/a.py", "").context
    assert all(len(text.encode()) <= 8000 and " more" in text for text in (reason, context))


def test_the_added_text_is_checked_when_the_file_cannot_be_rebuilt(shop):
    assert edit(shop, "src/orders.py", "no such line", "    import yaml").decision == "deny"
    assert edit(shop, "src/orders.py", "no such line", "    import json").decision is None


def test_a_patch_that_moves_a_file_into_scope_is_refused(shop):
    shop.commit({"tool.py": "import yaml\n"})
    text = "*** Begin Patch\n*** Update File: ../tool.py\n*** Move to: tool.py\n*** End Patch"
    given = {"tool_name": "apply_patch", "tool_input": {"command": text}}
    assert hook(shop, "codex", "PreToolUse", cwd=str(shop.root / "src"), **given).decision == "deny"


def test_a_nested_project_is_judged_by_its_own_log(shop):
    shop.commit({"src/sub/chesterton.toml": "", "src/sub/DECISIONS.md": "## DEC-1: No csv\n- Forbid import: `csv`\n"})
    assert write(shop, "src/sub/a.py", "import yaml\n").decision is None
    assert write(shop, "src/sub/a.py", "import csv\n").decision == "deny"


def test_a_folder_without_git_is_protected_too(tmp_path):
    from tests.support.repo import Repo

    plain = Repo(tmp_path.resolve() / "plain", git=False).write({"DECISION_LOG.md": LOG, "src/orders.py": ORDERS})
    assert write(plain, "src/a.py", "import yaml\n").decision == "deny"
    assert edit(plain, *SIMPLIFY).decision == "ask"


def test_aider_is_told_of_errors_and_its_brief_is_refreshed(shop):
    assert shop.run("hook", "--agent", "aider", "--check", "src/config.py").returncode == 0
    done = shop.write({"src/config.py": "import yaml\n"}).run("hook", "--agent", "aider", "--check", "src/config.py")
    assert done.returncode == 1 and TOML_REASON in done.stdout
    assert "DEC-0001" in shop.read(".chesterton/brief.md")
