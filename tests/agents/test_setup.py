import json
import os
import shlex
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml

from chesterton.agents.installed import HOOK_FILES, installed_agents, settings_folder

OTHER_HOOK = {"matcher": "Bash", "hooks": [{"type": "command", "command": "audit"}]}
JSON_SETTINGS = json.dumps({"名": 1, "hooks": {"PreToolUse": [OTHER_HOOK]}}, indent=4, ensure_ascii=False) + "\n"
OTHER_SERVER = json.dumps({"mcpServers": {"db": {"command": "db"}}}, indent="\t")
THEIRS = {
    "claude": {".claude/settings.json": JSON_SETTINGS, ".mcp.json": OTHER_SERVER},
    "codex": {
        ".codex/hooks.json": JSON_SETTINGS,
        ".codex/config.toml": '# Ours.\nmodel = "m"  # why\n\n[mcp_servers.db]\ncommand = "db"\n',
    },
    "gemini": {".gemini/settings.json": "\ufeff" + JSON_SETTINGS.replace("\n", "\r\n")},
    "opencode": {"opencode.json": OTHER_SERVER},
    "pi": {".pi/mcp.json": OTHER_SERVER},
    "vibe": {
        ".vibe/hooks.toml": '# Ours.\n[[hooks]]\nname = "audit"\ntype = "pre_tool"\ncommand = "audit"\n',
        ".vibe/config.toml": 'mcp_servers = [{name = "db", command = "db"}]\n\n[tools]\na = 1\n',
    },
    "hermes": {
        "config.yaml": '# Ours.\nmodel:\n  default: "m"  # why\nhooks:\n  pre_tool_call:\n    - command: audit\n'
    },
    "aider": {".aider.conf.yml": "# Ours.\nread:\n- CONVENTIONS.md  # why\ndark-mode: true\n"},
}


def files_in(folder):
    found = (path for path in folder.rglob("*") if not {".git", ".chesterton"} & set(path.parts))
    return {path: path.read_bytes() for path in found if path.is_file()}


def setup(repo, *arguments, **options):
    done = repo.run("setup", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("theirs", [False, True], ids=["new", "merged"])
@pytest.mark.parametrize("agent", HOOK_FILES)
def test_setup_can_be_repeated_and_undone(shop, agent, theirs):
    for name, text in THEIRS[agent].items() if theirs else ():
        path = settings_folder(agent, shop.root) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    before = files_in(shop.root.parent)
    assert installed_agents(shop.root) == []
    said = setup(shop, agent, cwd="src")
    assert any(word in said for word in ("approve", "trust", "without asking"))
    assert installed_agents(shop.root) == [agent]
    once = files_in(shop.root.parent)
    for path, data in once.items():
        if parse := {".json": json.loads, ".toml": tomllib.loads, ".yaml": yaml.safe_load}.get(path.suffix):
            assert parse(data.decode("utf-8-sig"))
    assert "already" in setup(shop, agent)
    assert files_in(shop.root.parent) == once
    setup(shop, agent, "--undo")
    assert files_in(shop.root.parent) == before
    assert "not set up" in setup(shop, agent, "--undo")


def test_an_older_hook_is_replaced_and_its_neighbour_stays(shop):
    old = {"type": "command", "command": "/old/bin/chesterton hook --agent claude --strict"}
    group = {"matcher": "Bash", "hooks": [*OTHER_HOOK["hooks"], old]}
    server = {"chesterton": {"command": "/old/bin/chesterton", "env": {"A": "1"}}}
    shop.write({".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [group]}})})
    setup(shop.write({".mcp.json": json.dumps({"mcpServers": server})}), "claude")
    theirs, ours = json.loads(shop.read(".claude/settings.json"))["hooks"]["PreToolUse"]
    assert theirs == OTHER_HOOK and ours["hooks"][0]["command"].endswith("hook --agent claude")
    assert "/old/" not in shop.read(".mcp.json") and '"env"' in shop.read(".mcp.json")


@pytest.mark.parametrize(
    ("agent", "name", "text"),
    [
        ("claude", ".mcp.json", '{"mcpServers": '),
        ("claude", ".mcp.json", "[]"),
        ("claude", ".mcp.json", '{"mcpServers": [1]}'),
        ("claude", ".claude/settings.json", '{"hooks": {"Stop": "x"}}'),
        ("codex", ".codex/config.toml", "a = = 1"),
        ("aider", ".aider.conf.yml", "a: [1"),
        ("aider", ".aider.conf.yml", "a: 1".encode("utf-16")),
        ("pi", ".pi/extensions/chesterton.js", "// Someone's own."),
    ],
)
def test_settings_that_cannot_be_merged_are_named_and_nothing_changes(shop, agent, name, text):
    before = files_in(shop.write({name: text}).root)
    done = shop.run("setup", agent)
    assert done.returncode == 2 and Path(name).name in done.stderr and "Traceback" not in done.stderr
    assert files_in(shop.root) == before


@pytest.mark.parametrize("text", ["read: NOTES.md\n", "# Only a comment.\n", "read:\n", "read: [NOTES.md]"])
def test_aider_keeps_what_it_already_reads(shop, text):
    setup(shop.write({".aider.conf.yml": text}), "aider")
    *theirs, ours = yaml.safe_load(shop.read(".aider.conf.yml"))["read"]
    assert theirs == ["NOTES.md"] * ("NOTES" in text) and shop.read(ours)
    assert shop.git("status", "--porcelain") == "?? .aider.conf.yml\n"
    assert ("# Only" in shop.read(".aider.conf.yml")) == ("# Only" in text)


def test_the_command_is_portable_only_where_path_leads_to_this_installation(shop):
    setup(shop, "claude", env=os.environ | {"PATH": os.defpath})
    command = json.loads(shop.read(".claude/settings.json"))["hooks"]["Stop"][0]["hooks"][0]["command"]
    program = Path(shlex.split(command)[0])
    assert program.is_absolute()
    setup(shop, "claude", env=os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.defpath}"})
    assert shop.read(".claude/settings.json").count('"chesterton hook --agent claude"') == 4


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_gemini_is_not_blocked_where_chesterton_is_missing(shop):
    setup(shop, "gemini")
    command = json.loads(shop.read(".gemini/settings.json"))["hooks"]["BeforeTool"][0]["hooks"][0]["command"]
    missing = "no-such-program " + command[command.index("hook --agent") :]
    assert subprocess.run(missing, shell=True, capture_output=True).returncode == 1
