"""What each agent's settings must hold, and what its user must then approve."""

import json
import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from chesterton.agents.aider import BRIEF
from chesterton.agents.installed import HOOK_FILES

_EDIT_SECONDS = 60
_OTHER_SECONDS = 120
"""Generous, since a hook that is timed out passes the edit, and the first run in a large project fills the cache."""


class Setting(NamedTuple):
    file: str
    keys: tuple[str, ...]
    value: Any
    listed: bool = False
    """Whether `keys` lead to a list that the value is one item of."""


class Plan(NamedTuple):
    approval: str
    settings: Sequence[Setting] = ()
    plugin: str = ""
    """The text of the agent's hook file, where that file is wholly ours."""


def own_program() -> list[str]:
    """The bare name if it leads to this installation, so that the settings can be committed and shared."""
    script = shutil.which("chesterton", path=sysconfig.get_path("scripts"))
    if script is None:
        # Without -P, a project's own `yaml.py` would run in place of the library.
        return [sys.executable, "-P", "-m", "chesterton"]
    found = shutil.which("chesterton")
    return ["chesterton"] if found and os.path.samefile(found, script) else [script]


def plan_for(agent: str, program: list[str]) -> Plan:
    arguments = [*program, "hook", "--agent", agent]
    # Forward slashes and double quotes are what cmd, PowerShell and Git Bash have in common.
    on_windows = " ".join(f'"{word}"' if " " in word else word for word in arguments).replace("\\", "/")
    hook = on_windows if os.name == "nt" else shlex.join(arguments)
    server = {"command": program[0], "args": [*program[1:], "mcp"]}
    if agent == "opencode":
        return Plan(
            "Restart OpenCode. It loads the plugin without asking. This plugin is for OpenCode 1.x.",
            [Setting("opencode.json", ("mcp", "chesterton"), {"type": "local", "command": [*program, "mcp"]})],
            _plugin(agent, arguments),
        )
    if agent == "pi":
        return Plan(
            "Start pi here and trust the project when it asks, or run /reload. Until then it loads no extension.",
            [Setting(".pi/mcp.json", ("mcpServers", "chesterton"), server | {"exposure": "direct"})],
            _plugin(agent, arguments),
        )
    plans = {"claude": _claude, "codex": _codex, "gemini": _gemini, "vibe": _vibe, "hermes": _hermes, "aider": _aider}
    return plans[agent](hook, server)


def _plugin(agent: str, arguments: list[str]) -> str:
    bridge, own = ((files(__package__) / "plugins" / f"{name}.js").read_text("utf-8") for name in ("bridge", agent))
    return bridge.replace('["chesterton", "hook"]', json.dumps(arguments)) + "\n" + own


def _grouped(agent: str, hook: str, matchers: dict[str, str], *, per_second: int = 1) -> list[Setting]:
    """The nesting that Claude Code began."""
    settings = []
    for event, matcher in matchers.items():
        handler = {
            "type": "command",
            "command": hook,
            "timeout": (_EDIT_SECONDS if matcher else _OTHER_SECONDS) * per_second,
        }
        group = ({"matcher": matcher} if matcher else {}) | {"hooks": [handler]}
        settings.append(Setting(HOOK_FILES[agent], ("hooks", event), group, listed=True))
    return settings


def _claude(hook: str, server: dict[str, Any]) -> Plan:
    matchers = {
        "SessionStart": "",
        "PreToolUse": "Edit|Write|MultiEdit|NotebookEdit|Bash",
        "PreCompact": "",
        "Stop": "",
    }
    return Plan(
        "Restart Claude Code here, trust the folder, and approve the `chesterton` MCP server when it asks. "
        "/hooks lists the hooks.",
        [
            *_grouped("claude", hook, matchers),
            Setting(".mcp.json", ("mcpServers", "chesterton"), server | {"alwaysLoad": True}),
        ],
    )


def _codex(hook: str, server: dict[str, Any]) -> Plan:
    matchers = {"SessionStart": "", "PreToolUse": "apply_patch|Bash", "PreCompact": "", "Stop": ""}
    return Plan(
        "Start Codex here, trust the project, then open /hooks and approve all four hooks. "
        "Codex skips a hook that is not approved, without a warning.",
        [
            *_grouped("codex", hook, matchers),
            Setting(".codex/config.toml", ("mcp_servers", "chesterton"), server | {"startup_timeout_sec": 60}),
        ],
    )


def _gemini(hook: str, server: dict[str, Any]) -> Plan:
    edits = "^(write_file|replace)$"
    matchers = {"SessionStart": "", "BeforeModel": "", "BeforeTool": edits, "AfterTool": edits, "AfterAgent": ""}
    # Gemini takes any other status, such as 127 where we are not installed, for a denial.
    command = hook if os.name == "nt" else f"{hook} || exit 1"
    return Plan(
        "Restart Gemini CLI here and trust the folder: it runs a project's hooks and MCP servers only then. "
        "/hooks lists the hooks.",
        [
            *_grouped("gemini", command, matchers, per_second=1000),
            Setting(HOOK_FILES["gemini"], ("mcpServers", "chesterton"), server),
        ],
    )


def _vibe(hook: str, server: dict[str, Any]) -> Plan:
    events = {"pre_tool": {"match": "re:edit|write_file|bash"}, "post_tool": {"match": "*"}, "post_agent": {}}
    hooks = [
        {"name": f"chesterton-{event}", "type": event, **match, "command": hook, "timeout": float(_EDIT_SECONDS)}
        for event, match in events.items()
    ]
    return Plan(
        "Restart Vibe here and trust the folder: it reads .vibe/ only then.",
        [
            *(Setting(HOOK_FILES["vibe"], ("hooks",), one, listed=True) for one in hooks),
            Setting(
                ".vibe/config.toml", ("mcp_servers",), {"name": "chesterton", "transport": "stdio", **server}, True
            ),
        ],
    )


def _hermes(hook: str, server: dict[str, Any]) -> Plan:
    file, handler = HOOK_FILES["hermes"], {"command": hook, "timeout": _EDIT_SECONDS}
    return Plan(
        "Restart Hermes and approve both hooks when it asks (--accept-hooks where it cannot ask). "
        "These settings are your user's, so they apply in every project.",
        [
            Setting(file, ("hooks", "pre_tool_call"), {"matcher": "write_file|patch|terminal", **handler}, listed=True),
            Setting(file, ("hooks", "pre_llm_call"), handler, listed=True),
            Setting(file, ("mcp_servers", "chesterton"), server),
        ],
    )


def _aider(hook: str, server: dict[str, Any]) -> Plan:
    file = HOOK_FILES["aider"]
    return Plan(
        "Start Aider in the project's root, and approve its offer to fix lint errors: it checks after it writes, so it "
        "cannot refuse an edit. Aider runs one linter for a file, and this one takes the place of any other.",
        [Setting(file, ("read",), BRIEF, listed=True), Setting(file, ("lint-cmd",), f"{hook} --check", listed=True)],
    )
