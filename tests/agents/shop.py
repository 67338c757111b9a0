"""The project that these tests' agents work in, and a way to call the hook as they do."""

import json
from typing import NamedTuple

TOML_REASON = "Three installed systems still ship TOML files"
LOG = f"""\
# Decisions

## DEC-0001: Settings stay in TOML
- Status: active
- Context: {TOML_REASON}.
- Files: `src/**`
- Forbid import: `yaml`

## DEC-0002: A 409 from the order API means success
- Context: Retrying trips the upstream rate limit.
- Protect: `src/orders.py::submit`
"""
CONFIG = "import tomllib\n\n\ndef load(text):\n    return tomllib.loads(text)\n"
ORDERS = "def submit(order):\n    status = post(order)\n    return status in (200, 409)\n"
FILES = {"DECISION_LOG.md": LOG, "src/config.py": CONFIG, "src/orders.py": ORDERS, "README.md": "# Shop\n"}

GOAL = "Move order submission to the v2 gateway"
FACT = "A 409 on submit is an idempotent hit"
EXCLUDED = "Wrapping submit in a tenacity loop"


def take_notes(repo):
    for kind, text in (("goal", GOAL), ("fact", FACT), ("excluded", EXCLUDED)):
        done = repo.run("record", kind, text)
        assert done.returncode == 0, done.stderr
    return repo


class Answer(NamedTuple):
    status: int
    json: dict
    errors: str

    @property
    def specific(self):
        return self.json.get("hookSpecificOutput", {})

    @property
    def decision(self):
        return self.specific.get("permissionDecision") or self.json.get("decision")

    @property
    def reason(self):
        return self.specific.get("permissionDecisionReason") or self.json.get("reason")

    @property
    def context(self):
        vibe = self.json.get("hook_specific_output", {}).get("additional_context")
        return self.specific.get("additionalContext") or self.json.get("context") or vibe or ""


def hook(repo, agent, event, *flags, **fields):
    payload = {"hook_event_name": event, "session_id": "s1", "cwd": str(repo.root), **fields}
    return raw_hook(repo, json.dumps(payload), "--agent", agent, *flags)


def raw_hook(repo, text, *arguments):
    done = repo.run("hook", *arguments, input=text)
    return Answer(done.returncode, json.loads(done.stdout or "{}"), done.stderr)


def edit(repo, path, old, new, *, agent="claude", **fields):
    given = {"file_path": str(repo.root / path), "old_string": old, "new_string": new}
    return hook(repo, agent, "PreToolUse", tool_name="Edit", tool_input=given, **fields)


def write(repo, path, content, *, agent="claude", **fields):
    given = {"file_path": str(repo.root / path), "content": content}
    return hook(repo, agent, "PreToolUse", tool_name="Write", tool_input=given, **fields)


def patch(path, old, new):
    return f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch\n"
