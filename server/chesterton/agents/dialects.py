"""Each agent's names for events, and its form of an answer. They cannot be merged: Codex ignores an answer, a denial
too, that holds one key which it does not know."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from chesterton.agents.events import BadPayload, Event, Moment, Payload, Reply, text_at

Answer = dict[str, Any]
GEMINI_SUMMARY = "<state_snapshot>"


class Dialect(NamedTuple):
    moments: Mapping[str, Moment]
    answer: Callable[[Event, Reply], Answer]
    notice_key: str
    """Where an answer puts words for the user. Empty if the agent shows only what a failed hook printed."""
    context_at: Moment = "before-tool"
    """When the model can be told about the file that it edits."""
    asks: bool = False


def read_event(agent: str, payload: Payload) -> Event:
    name = text_at(payload, "hook_event_name")
    # Cursor runs Claude Code's hooks, and spells their events with a small first letter.
    moment = next((m for known, m in DIALECTS[agent].moments.items() if known.lower() == name.lower()), None)
    if moment is None:
        raise BadPayload(f"{name[:60]!r} is not an event that we know from {agent}; run `chesterton setup {agent}`")
    if moment == "start":
        sources: dict[str, Moment] = {"compact": "compacted", "resume": "resume"}
        moment = sources.get(text_at(payload, "source", default=""), moment)
    tool = text_at(payload, "tool_name") if moment in ("before-tool", "after-tool") else ""
    cwd = text_at(payload, "cwd", default="") or os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd()
    if not os.path.isdir(cwd):
        raise BadPayload(f"the agent's folder, {cwd[:200]}, does not exist")
    session = text_at(payload, "session_id", "conversation_id", default="")
    return Event(agent, name, moment, Path(cwd), session, payload, tool.rpartition(".")[2].lower())


def can_ask(event: Event) -> bool:
    """Plugins say whether their agent has a user to ask. Cursor takes `ask` for a pass."""
    return event.payload.get("can_ask") is True or (
        DIALECTS[event.agent].asks and "cursor_version" not in event.payload
    )


def gemini_summary(payload: Payload) -> dict[str, Any] | None:
    """The message that stands for Gemini's compressed history. No event says that there is one."""
    request = payload.get("llm_request")
    messages = request.get("messages") if isinstance(request, dict) else None
    if not isinstance(messages, list):
        raise BadPayload("the hook's input has no `llm_request.messages`")
    return next((m for m in messages[:3] if isinstance(m, dict) and GEMINI_SUMMARY in str(m.get("content"))), None)


def _claude(event: Event, reply: Reply) -> Answer:
    if event.moment == "stop":
        return {"decision": "block", "reason": reply.reason} if reply.verdict == "deny" else {}
    specific: Answer = {}
    # Never `allow`, which would skip the user's own permission prompt.
    if reply.verdict != "pass":
        specific = {"permissionDecision": reply.verdict, "permissionDecisionReason": reply.reason}
    if reply.context:
        specific["additionalContext"] = reply.context
    return {"hookSpecificOutput": {"hookEventName": event.name, **specific}} if specific else {}


def _gemini(event: Event, reply: Reply) -> Answer:
    if event.moment == "prompt" and reply.context and not reply.failed and (summary := gemini_summary(event.payload)):
        messages = [
            {**summary, "content": f"{summary['content']}\n\n{reply.context}"} if message is summary else message
            for message in event.payload["llm_request"]["messages"]
        ]
        return {"hookSpecificOutput": {"hookEventName": event.name, "llm_request": {"messages": messages}}}
    if reply.verdict == "deny":
        return {"decision": "deny", "reason": reply.reason}
    return {} if event.moment in ("before-tool", "prompt") else _claude(event, reply)


def _vibe(event: Event, reply: Reply) -> Answer:
    if reply.verdict == "deny":
        return {"decision": "deny", "reason": reply.reason}
    return (
        {"hook_specific_output": {"additional_context": reply.context}}
        if event.moment == "after-tool" and reply.context
        else {}
    )


def _hermes(event: Event, reply: Reply) -> Answer:
    if reply.verdict == "deny":
        return {"decision": "block", "reason": reply.reason}
    return {"context": reply.context} if event.moment == "prompt" and reply.context else {}


def _plugin(event: Event, reply: Reply) -> Answer:
    answer: Answer = {} if reply.verdict == "pass" else {"decision": reply.verdict, "reason": reply.reason}
    return answer | ({"context": reply.context} if reply.context else {}) | ({"failed": True} if reply.failed else {})


def _idle(names: str) -> dict[str, Moment]:
    return dict.fromkeys(names.split(), "idle")


_CLAUDE: Mapping[str, Moment] = {
    "SessionStart": "start",
    "PreToolUse": "before-tool",
    "PreCompact": "compacting",
    "Stop": "stop",
    **_idle("PostToolUse PostToolUseFailure PostCompact UserPromptSubmit PermissionRequest Notification"),
    **_idle("SubagentStart SubagentStop SessionEnd"),
}
_GEMINI: Mapping[str, Moment] = {
    "SessionStart": "start",
    "BeforeModel": "prompt",
    "BeforeTool": "before-tool",
    "AfterTool": "after-tool",
    "AfterAgent": "stop",
    **_idle("PreCompress BeforeAgent AfterModel BeforeToolSelection Notification SessionEnd"),
}
_VIBE: Mapping[str, Moment] = {
    "pre_tool": "before-tool",
    "post_tool": "after-tool",
    "post_agent": "stop",
    "before_tool": "before-tool",
    "after_tool": "after-tool",
    "post_agent_turn": "stop",
}
_HERMES: Mapping[str, Moment] = {
    "pre_tool_call": "before-tool",
    "pre_llm_call": "prompt",
    **_idle("post_tool_call post_llm_call on_session_start on_session_end"),
}

DIALECTS = {
    "claude": Dialect(_CLAUDE, _claude, "systemMessage", asks=True),
    "codex": Dialect(_CLAUDE, _claude, "systemMessage"),
    "gemini": Dialect(_GEMINI, _gemini, "systemMessage", context_at="after-tool"),
    "opencode": Dialect(_CLAUDE, _plugin, "notice"),
    "pi": Dialect(_CLAUDE, _plugin, "notice"),
    "vibe": Dialect(_VIBE, _vibe, "system_message", context_at="after-tool"),
    "hermes": Dialect(_HERMES, _hermes, "", context_at="idle"),
}
