"""What an agent tells a hook and what the hook answers, in no agent's dialect."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from chesterton.model.errors import UserError

Moment = Literal["start", "resume", "prompt", "before-tool", "after-tool", "compacting", "compacted", "stop", "idle"]
"""`start` and `compacted` open a new context. `idle` is an event that we know and have no use for."""

Payload = Mapping[str, Any]


class BadPayload(UserError):
    """The agent sent something that its protocol does not describe."""


class Event(NamedTuple):
    agent: str
    name: str
    """The agent's own name for the moment."""
    moment: Moment
    cwd: Path
    session: str
    payload: Payload
    tool: str = ""
    """In lower case, without a namespace."""


class Reply(NamedTuple):
    verdict: Literal["pass", "ask", "deny"] = "pass"
    reason: str = ""
    context: str = ""
    """For the model."""
    notice: str = ""
    """For the user."""
    failed: bool = False
    """Whether the hook could not do its work. The notice says why."""

    def noting(self, notice: str) -> "Reply":
        return self._replace(notice=f"{self.notice} {notice}".strip())


def text_at(payload: Payload, *keys: str, default: str | None = None) -> str:
    """The value of the first key that is there. Without a default, one must be."""
    for key in keys:
        value = payload.get(key)
        if isinstance(value, str):
            return value
        if value is not None:
            raise BadPayload(f"`{key}` in the hook's input is not text")
    if default is None:
        raise BadPayload(f"the hook's input has no `{keys[0]}`")
    return default
