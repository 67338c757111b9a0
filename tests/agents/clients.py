"""Starts each agent's real client, installed for these tests, with a fresh home, a dummy key and the scripted model."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.support.tools import require, unavailable

_NAMESPACE = ["unshare", "--map-root-user", "--net"]
_CODEX_FEATURES_OFF = """apps plugins remote_plugin plugin_sharing daemon_auto_start daemon_updates in_app_updates
api_key_model_discovery api_key_cyber_access_programs model_catalog_lookup skill_mcp_dependency_install tool_suggest
browser_use browser_use_external computer_use image_generation workspace_dependencies system_proxy_fallback
unbounded_connection_retries enable_request_compression"""


class Client(NamedTuple):
    arguments: list
    """The prompt follows them."""
    environment: dict
    files: dict
    """By path from the home folder."""
    aside: str = ""
    """Words that mark a request for a summary."""
    full: int = 190_000


class Run(NamedTuple):
    output: str
    requests: list
    """As JSON text. The first is answered by the first step of the script."""
    asides: list


def codex(root):
    settings = f"""
model = "gpt-5.5"
model_provider = "scripted"
model_auto_compact_token_limit = 150000
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel = {{exporter = "none", trace_exporter = "none", metrics_exporter = "none"}}
model_providers.scripted = {{name = "scripted", base_url = "MODEL_URL/v1", env_key = "KEY", wire_api = "responses"}}
projects."{root}".trust_level = "trusted"
""" + "".join(f"features.{name} = false\n" for name in _CODEX_FEATURES_OFF.split())
    arguments = ["exec", "-s", "workspace-write", "--dangerously-bypass-hook-trust"]
    # Otherwise the script can outrun the server's start.
    arguments += ["-c", "mcp_servers.chesterton.required=true"]
    return Client(arguments, {"KEY": "dummy"}, {".codex/config.toml": settings}, "CONTEXT CHECKPOINT COMPACTION")


def claude(root):
    environment = {
        "ANTHROPIC_BASE_URL": "MODEL_URL",
        "ANTHROPIC_API_KEY": "dummy",
        "CLAUDE_CODE_AUTO_COMPACT_WINDOW": "150000",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
    }
    arguments = [
        "--model",
        "claude-sonnet-4-5",
        "--permission-mode",
        "acceptEdits",
        "--allowedTools=Bash,mcp__chesterton",
        "-p",
    ]
    return Client(arguments, environment, {}, "create a detailed summary of")


def gemini(root):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "model": {"compressionThreshold": 0.1},
    }
    environment = {
        "GOOGLE_GEMINI_BASE_URL": "MODEL_URL",
        "GEMINI_API_KEY": "dummy",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }
    arguments = ["--model", "gemini-2.5-pro", "--approval-mode", "yolo", "-p"]
    return Client(arguments, environment, {".gemini/settings.json": json.dumps(settings)})


def pi(root):
    provider = {"baseUrl": "MODEL_URL/v1", "api": "openai-completions", "apiKey": "dummy"}
    models = {"providers": {"scripted": provider | {"models": [{"id": "scripted", "contextWindow": 200_000}]}}}
    settings = {"compaction": {"keepRecentTokens": 1}}
    files = {".pi/agent/models.json": json.dumps(models), ".pi/agent/settings.json": json.dumps(settings)}
    return Client(["--approve", "--model", "scripted/scripted", "-p"], {"PI_OFFLINE": "1"}, files)


def opencode(root):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": "MODEL_URL/v1", "apiKey": "dummy"},
        "models": {"scripted": {"limit": {"context": 180_000, "output": 4000}}},
    }
    settings = {"provider": {"scripted": provider}, "model": "scripted/scripted", "enabled_providers": ["scripted"]}
    off = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "SHARE", "DEFAULT_PLUGINS")
    environment = {f"OPENCODE_DISABLE_{name}": "true" for name in off} | {"npm_config_offline": "true"}
    return Client(["run"], environment, {".config/opencode/opencode.json": json.dumps(settings)})


CLIENTS = {client.__name__: client for client in (claude, codex, gemini, opencode, pi)}


@cache
def _can_isolate():
    return sys.platform == "linux" and subprocess.run([*_NAMESPACE, "true"], capture_output=True).returncode == 0


def run_agent(agent, repo, prompt, steps):
    program = require(agent, folder="agents", on_path=False)
    if not _can_isolate():
        unavailable("agents are run only in a network namespace, which `unshare` cannot make here")
    client, home = CLIENTS[agent](repo.root), repo.root.parent / "home"
    home.mkdir(exist_ok=True)
    path = os.pathsep.join([str(program.parent), str(Path(sys.executable).parent), os.defpath])
    environment = {"HOME": str(home), "PATH": path, "LANG": "C.UTF-8", "PWD": str(repo.root)}
    done = repo.run("setup", agent, env=environment)
    assert done.returncode == 0, done.stderr
    job = {
        "command": [str(program), *client.arguments, prompt],
        "environment": environment | client.environment,
        "files": {str(home / name): text for name, text in client.files.items()},
        "steps": steps,
        "aside": client.aside,
        "full": client.full,
        "isolated": True,
    }
    job_file = home / "job.json"
    job_file.write_text(json.dumps(job))
    command = [*_NAMESPACE, sys.executable, str(Path(__file__).with_name("scripted_model.py")), str(job_file)]
    result = json.loads(subprocess.run(command, cwd=repo.root, stdout=subprocess.PIPE, check=True).stdout)
    assert result["status"] == 0, result["output"]
    turns, asides = ([r["text"] for r in result["requests"] if r["aside"] is aside] for aside in (False, True))
    return Run(result["output"], turns, asides)
