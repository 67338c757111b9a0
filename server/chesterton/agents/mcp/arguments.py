"""Reads a tool's arguments as a model meant them. The SDK drops a name that it does not know, and says nothing."""

from collections.abc import Mapping
from typing import Any

from chesterton.model.errors import UserError

# The command line's spellings, and singulars. Each counts only for a tool that lacks it and has the other name.
_ALIASES = {
    "pin": "pinned",
    "for": "paths",
    "path": "paths",
    "files": "paths",
    "file": "files",
    "paths": "files",
    "message": "messages",
    "failure": "failures",
    "conclusion": "conclusions",
    "question": "questions",
    "open_questions": "questions",
    "resolve": "resolved",
    "action": "direction",
}


def understood(given: Mapping[str, Any], schemas: Mapping[str, Any]) -> dict[str, Any]:
    """`schemas` are those of the tool's arguments, by name. A null is as good as nothing."""
    # Gemini CLI adds this argument to every tool, for its own scheduler.
    named = {name: value for name, value in given.items() if name != "wait_for_previous"}
    if "goal" in schemas and isinstance(named.get("answers"), dict):
        named |= named.pop("answers")
    if "contents" in schemas and isinstance(named.get("content"), dict):
        named["contents"] = named.pop("content")
    arguments: dict[str, Any] = {}
    for written, value in named.items():
        name = written if written in schemas else _ALIASES.get(written, "")
        if name not in schemas:
            raise UserError(f"`{written[:60]}` is not an argument; they are {', '.join(schemas)}. Nothing was done")
        if name in arguments:
            raise UserError(f"`{name}` was given twice. Nothing was done")
        # The SDK itself reads a list that was sent as JSON text.
        is_lone = isinstance(value, str) and schemas[name].get("type") == "array" and not value.startswith('["')
        if value is not None:
            arguments[name] = [value] if is_lone else value
    return arguments
