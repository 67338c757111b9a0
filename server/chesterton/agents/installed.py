"""Where each agent keeps our hook, and which agents have it."""

import os
import re
from pathlib import Path

HOOK_FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "opencode": ".opencode/plugins/chesterton.js",
    "pi": ".pi/extensions/chesterton.js",
    "vibe": ".vibe/hooks.toml",
    "hermes": "config.yaml",
    "aider": ".aider.conf.yml",
}


def settings_folder(agent: str, root: Path) -> Path:
    """Hermes has no settings for one project."""
    return Path(os.environ.get("HERMES_HOME") or "~/.hermes").expanduser() if agent == "hermes" else root


def runs_our_hook(text: str) -> bool:
    """Whether `text` holds our command, as a command line or as a list of arguments."""
    return re.search(r"""chesterton(\.exe)?[\\"',\s]+hook[\\"',\s]+--agent\b""", text) is not None


def installed_agents(root: Path) -> list[str]:
    """Those whose settings run our hook. Whether the user has approved it is known only to the agent."""
    files = {agent: settings_folder(agent, root) / name for agent, name in HOOK_FILES.items()}
    readable = {agent: file for agent, file in files.items() if os.path.isfile(file) and os.access(file, os.R_OK)}
    return [agent for agent, file in readable.items() if runs_our_hook(file.read_bytes().decode(errors="replace"))]
