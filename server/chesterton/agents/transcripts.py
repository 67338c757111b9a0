"""Takes from a session what a checkpoint keeps: the user's own words, the failed actions and the files in play.

No agent promises its transcript's format, so whatever is not recognised is skipped.
"""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO

from chesterton.agents.edits import PATH_KEYS
from chesterton.agents.events import BadPayload
from chesterton.agents.patches import BEGIN, parse_patch
from chesterton.model.limits import MAX_TRANSCRIPT_LINE_BYTES
from chesterton.model.text import shorten

_FIRST_MESSAGES = 100
_LATEST_MESSAGES = 400
_LATEST_FAILURES = 20
_LATEST_FILES = 50
_OPEN_CALLS = 200
_MESSAGE_CHARACTERS = 20_000
_NOT_THE_USER = (
    "<command-name>",
    "<command-message>",
    "<local-command-",
    "<bash-",
    "<task-notification>",
    "<hook_prompt",
    "[Request interrupted",
    "Stop hook feedback:",
)


class Gleanings:
    """Its size is bounded, however long the session."""

    def __init__(self) -> None:
        self.recognised = False
        """Whether anything had a shape that we know."""
        self.failures: deque[str] = deque(maxlen=_LATEST_FAILURES)
        self.files: deque[str] = deque(maxlen=_LATEST_FILES)
        """The most recent last."""
        self._first: list[str] = []
        self._latest: deque[str] = deque(maxlen=_LATEST_MESSAGES)
        self._calls: dict[str, str] = {}

    @property
    def messages(self) -> list[str]:
        return [*self._first, *self._latest]

    def add_message(self, text: str) -> None:
        text = _without_reminders(text).strip()
        if text and not text.startswith(_NOT_THE_USER):
            kept = self._first if len(self._first) < _FIRST_MESSAGES else self._latest
            kept.append(_encodable(text[:_MESSAGE_CHARACTERS]))

    def add_call(self, call_id: object, name: object, given: object) -> None:
        arguments = given if isinstance(given, dict) else {"command": given}
        texts = [value for value in arguments.values() if isinstance(value, str)]
        paths = [path for key in PATH_KEYS if isinstance(path := arguments.get(key), str)]
        for patch in (text for text in texts if BEGIN in text):
            with suppress(BadPayload):
                paths += [file.moved_to or file.path for file in parse_patch(patch)]
        for path in paths:
            self.add_file(path)
        # A private record's text must not come back in a brief as the command that failed to write it.
        if arguments.get("private") or any("--private" in text or "chesterton/private/" in text for text in texts):
            return
        command = next((text for key in ("command", "cmd") if isinstance(text := arguments.get(key), str)), "")
        self._calls[str(call_id)] = shorten(f"{name} {', '.join(paths)}" if paths else command or str(name), 200)
        if len(self._calls) > _OPEN_CALLS:
            del self._calls[next(iter(self._calls))]

    def add_result(self, call_id: object, error: str | None) -> None:
        action = self._calls.pop(str(call_id), None)
        if action is not None and error is not None:
            # The cause is as often at the end of an output as at its start.
            words = error if len(error) <= 400 else f"{error[:150]} … {error[-250:]}"
            self.failures.append(_encodable(f"{action}: {' '.join(words.split())}"))

    def add_file(self, path: str) -> None:
        if 0 < len(path) < 4096 and path.isprintable():
            with suppress(ValueError):
                self.files.remove(path)
            self.files.append(path)


def read_transcript(file: BinaryIO) -> Gleanings:
    """Claude Code's or Codex's JSON lines."""
    gleanings = Gleanings()
    for line in _lines(file):
        try:
            record = _object(json.loads(line.decode("utf-8-sig", "replace")))
        except (ValueError, RecursionError):
            continue
        if record.get("type") in ("user", "assistant", "attachment"):
            gleanings.recognised = True
            _read_claude(gleanings, record)
        elif record.get("type") in ("event_msg", "response_item"):
            gleanings.recognised = True
            _read_codex(gleanings, _object(record.get("payload")))
    return gleanings


def read_steps(steps: Iterable[object]) -> Gleanings:
    """What our plugins send: `{message}`, `{call, tool, input}` and `{result, error}`."""
    gleanings = Gleanings()
    for step in map(_object, steps):
        gleanings.recognised = True
        gleanings.add_message(_text(step.get("message")))
        if "call" in step:
            gleanings.add_call(step["call"], step.get("tool"), step.get("input"))
        if "result" in step:
            gleanings.add_result(step["result"], _text(step["error"]) if step.get("error") else None)
    return gleanings


def _lines(file: BinaryIO) -> Iterator[bytes]:
    whole = True
    while piece := file.readline(MAX_TRANSCRIPT_LINE_BYTES):
        ends = piece.endswith(b"\n") or len(piece) < MAX_TRANSCRIPT_LINE_BYTES
        if whole and ends:
            yield piece
        whole = ends


def _read_claude(gleanings: Gleanings, record: dict[str, Any]) -> None:
    if any(record.get(flag) for flag in ("isMeta", "isCompactSummary", "isSidechain")):
        return
    attachment = _object(record.get("attachment"))
    by_user = _object(record.get("origin") or attachment.get("origin")).get("kind", "human") == "human"
    if attachment.get("type") == "queued_command" and by_user:
        gleanings.add_message(_text(attachment.get("prompt")))
    content = _object(record.get("message")).get("content")
    for block in _objects(content):
        if block.get("type") == "tool_use":
            gleanings.add_call(block.get("id"), block.get("name"), block.get("input"))
        elif block.get("type") == "tool_result":
            gleanings.add_result(
                block.get("tool_use_id"), _text(block.get("content")) if block.get("is_error") else None
            )
    if record["type"] == "user" and by_user:
        gleanings.add_message(_text(content))


def _read_codex(gleanings: Gleanings, payload: dict[str, Any]) -> None:
    kind, item = payload.get("type"), _object(payload.get("item"))
    # Messages in the role `user` also hold AGENTS.md and the like. These events hold only what was typed.
    if kind == "item_completed" and item.get("type") == "UserMessage":
        gleanings.add_message(_text(item.get("content")))
    elif kind == "user_message":
        gleanings.add_message(_text(payload.get("message")))
    elif kind in ("function_call", "custom_tool_call"):
        given = payload.get("input", payload.get("arguments", ""))
        with suppress(ValueError, TypeError, RecursionError):
            given = json.loads(given)
        gleanings.add_call(payload.get("call_id"), payload.get("name"), given)
    elif kind in ("function_call_output", "custom_tool_call_output"):
        gleanings.add_result(payload.get("call_id"), _codex_error(_text(payload.get("output"))))


def _codex_error(output: str) -> str | None:
    head, marker, printed = output.partition("Output:\n")
    status = re.search(r"(?:exited with code|Exit code:) (-?\d+)", head[:500])
    if status and marker:
        return None if status[1] == "0" else f"exit {status[1]}: {printed}"
    return output if re.match(r"Command blocked|Script failed|\w+ (verification )?failed", output[:200]) else None


def _without_reminders(text: str) -> str:
    first, *rest = text.split("<system-reminder>")
    return first + "".join(part.partition("</system-reminder>")[2] for part in rest)


def _text(content: object) -> str:
    """Of a string, or of a list of blocks."""
    if isinstance(content, str):
        return content
    return "\n".join(text for block in _objects(content) if isinstance(text := block.get("text"), str))


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _encodable(text: str) -> str:
    """JSON can spell half a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
