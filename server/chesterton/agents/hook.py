"""`chesterton hook`. Whatever goes wrong here, the agent goes on and the user is told.

Exit status 2 means "block" to most agents and argparse exits with it, so the arguments are read by hand.
"""

import json
import sys
from typing import NamedTuple

from chesterton.agents.dialects import DIALECTS, read_event
from chesterton.agents.events import BadPayload, Event, Payload, Reply
from chesterton.agents.faults import failure
from chesterton.model.limits import MAX_PAYLOAD_BYTES

AGENTS = (*DIALECTS, "aider")
_USAGE = f"""usage: chesterton hook --agent {{{",".join(AGENTS)}}}

Answers one event of a coding agent, given as JSON on standard input.
`chesterton setup AGENT` installs it. For Aider: chesterton hook --agent aider --check FILE..."""


class Arguments(NamedTuple):
    agent: str
    files: list[str]
    unknown: list[str]


def main(words: list[str]) -> int:
    if "--help" in words or "-h" in words:
        print(_USAGE)
        return 0
    arguments = _read_arguments(words)
    if arguments.agent not in AGENTS:
        given = f"does not know the agent {arguments.agent!r}" if arguments.agent else "needs --agent"
        print(f"chesterton hook {given}, so nothing was checked. Agents: {', '.join(AGENTS)}", file=sys.stderr)
        return 1
    event = None
    try:
        if arguments.agent == "aider":
            from chesterton.agents.aider import lint

            reply = lint(arguments.files)
        else:
            event = read_event(arguments.agent, _read_payload())
            reply = _respond(event)
    except KeyboardInterrupt:
        raise
    # ast-grep reports its faults as BaseException.
    except BaseException as error:
        reply = failure(event, error)
    if arguments.unknown:
        reply = reply.noting(
            f"The hook ignored {' '.join(arguments.unknown)}; run `chesterton setup {arguments.agent}`."
        )
    return _send(arguments.agent, event, reply._replace(notice=reply.notice and f"Chesterton: {reply.notice}"))


def _read_arguments(words: list[str]) -> Arguments:
    agent, rest = "", []
    remaining = iter(words)
    for word in remaining:
        if word == "--agent":
            agent = next(remaining, "")
        elif word.startswith("--agent="):
            agent = word.partition("=")[2]
        else:
            rest.append(word)
    agent = agent.strip().lower()
    if agent != "aider":
        return Arguments(agent, [], rest)
    flags = [word for word in rest if word.startswith("--")]
    return Arguments(agent, [word for word in rest if word not in flags], [flag for flag in flags if flag != "--check"])


def _read_payload() -> Payload:
    if sys.stdin is None or sys.stdin.isatty():
        raise BadPayload("the hook expects an agent's event as JSON on standard input")
    raw = sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)
    if len(raw) > MAX_PAYLOAD_BYTES:
        raise BadPayload(f"the hook's input is larger than {MAX_PAYLOAD_BYTES >> 20} MiB")
    try:
        payload = json.loads(raw.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError) as error:
        raise BadPayload(f"the hook's input is not JSON ({error})") from error
    if not isinstance(payload, dict):
        raise BadPayload("the hook's input is not a JSON object")
    return payload


def _respond(event: Event) -> Reply:
    if event.moment == "idle":
        return Reply()
    from chesterton.agents.respond import respond

    return respond(event)


def _send(agent: str, event: Event | None, reply: Reply) -> int:
    if reply.notice:
        print(reply.notice, file=sys.stderr)
    if agent == "aider":
        # Aider hands the model whatever a failing lint command printed.
        if reply.reason:
            sys.stdout.buffer.write(f"{reply.reason}\n".encode(errors="replace"))
        return int(reply.verdict == "deny")
    dialect = DIALECTS[agent]
    # Claude Code drops a `systemMessage` from before compaction, but shows the error of a hook that failed.
    notice_key = "" if agent == "claude" and event and event.moment == "compacting" else dialect.notice_key
    answer = dialect.answer(event, reply) if event else {}
    if reply.notice and notice_key:
        answer[notice_key] = reply.notice
    if answer:
        sys.stdout.buffer.write(json.dumps(answer, ensure_ascii=False).encode(errors="replace") + b"\n")
    return int(bool(reply.notice) and not notice_key and reply.verdict == "pass")
