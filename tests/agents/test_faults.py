"""Whatever goes wrong in a hook, the agent is not blocked and the user is told."""

import io
import json
import subprocess
import sys

import pytest

from chesterton.agents import respond
from chesterton.agents.dialects import DIALECTS
from chesterton.agents.main import main
from tests.agents.shop import edit, hook, raw_hook, write


def assert_reported(answer, words=""):
    assert answer.status in (0, 1) and answer.decision is None
    assert words in answer.errors and answer.errors.strip() and "Traceback" not in answer.errors
    assert answer.status == 1 or {"systemMessage", "system_message", "notice"} & set(answer.json)


def payload(repo, content):
    given = {"file_path": "src/a.py", "content": content}
    return json.dumps(
        {"hook_event_name": "PreToolUse", "cwd": str(repo.root), "tool_name": "Write", "tool_input": given}
    )


@pytest.mark.parametrize("agent", DIALECTS)
def test_input_that_is_not_json(shop, agent):
    assert_reported(raw_hook(shop, '{"hook_event', "--agent", agent), "not JSON")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        pytest.param("[" * 100_000, id="deep"),
        '{"hook_event_name": 7}',
        '{"hook_event_name": "Renamed"}',
        '{"hook_event_name": "Stop", "cwd": "/no/such/folder"}',
        '{"hook_event_name": "PreToolUse"}',
        '{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": "x"}',
        '{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": "a"}}',
    ],
)
def test_a_malformed_payload(shop, text):
    answer = raw_hook(shop, text, "--agent", "codex")
    assert_reported(answer)
    assert "internal error" not in answer.errors


@pytest.mark.parametrize("arguments", [[], ["--agent"], ["--agent", "nobody"], ["--agnet", "claude"]])
def test_a_missing_or_unknown_agent(shop, arguments):
    assert_reported(raw_hook(shop, "{}", *arguments), "agent")


def test_an_unknown_flag_is_reported_and_the_edit_is_still_judged(shop):
    assert_reported(raw_hook(shop, payload(shop, ""), "--agent=claude", "--strict"), "--strict")
    assert raw_hook(shop, payload(shop, "import yaml"), "--strict", "--agent", "Claude").decision == "deny"


def test_a_bom_and_half_a_surrogate_pair_change_nothing(shop):
    assert raw_hook(shop, "\ufeff" + payload(shop, "import yaml # \ud83d"), "--agent", "claude").decision == "deny"


def test_broken_settings_are_reported_and_may_be_mended(shop):
    shop.write({"chesterton.toml": "exclude = ["})
    assert_reported(write(shop, "src/a.py", "import yaml"), "chesterton.toml")
    assert write(shop, "chesterton.toml", "").decision is None


def test_denying_once_does_not_become_for_ever_when_nothing_can_be_remembered(shop):
    shop.write({".git/chesterton/sessions": "in the way"})
    assert_reported(edit(shop, "src/orders.py", "409", "201", agent="codex"), "rate limit")
    assert write(shop, "src/a.py", "import yaml").decision == "deny"


def test_a_fault_of_ours(shop, monkeypatch, capfd):
    def fail(event):
        raise SystemExit(2)

    monkeypatch.setattr(respond, "respond", fail)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(payload(shop, "").encode())))
    assert main(["hook", "--agent", "claude"]) == 0
    assert "NOT checked: internal error" in json.loads(capfd.readouterr().out)["systemMessage"]


def test_an_event_that_we_have_no_use_for_is_no_fault(shop):
    assert hook(shop, "claude", "PostToolUse") == (0, {}, "")


def test_a_warm_hook_loads_no_heavy_library(shop):
    shop.commit({"chesterton.toml": ""})
    write(shop, "src/a.py", "x = 1")
    command = [sys.executable, "-X", "importtime", "-m", "chesterton", "hook", "--agent", "claude"]
    log = subprocess.run(command, input=payload(shop, "x = 2"), capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "chesterton.app.judge" in loaded
    assert not loaded & {"mcp", "pydantic", "lsprotocol", "markdown_it", "argparse", "yaml", "filelock", "tomlkit"}
