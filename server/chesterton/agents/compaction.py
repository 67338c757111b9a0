"""Treats compaction as a reboot: write a checkpoint before it, and read the brief after."""

import os

from chesterton.agents.events import BadPayload, Event, Reply, text_at
from chesterton.agents.faults import for_model
from chesterton.agents.session import Session
from chesterton.agents.transcripts import Gleanings, read_steps, read_transcript
from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.recover import recover
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_CONTEXT_BYTES
from chesterton.project.project import Project

_FILES_IN_PLAY = 3
# Codex does not list MCP tools to the model until it searches for them.
_TOOLS = (
    "Chesterton's MCP tools (or the `chesterton` command) keep this memory: `record` saves a goal, fact, excluded "
    "approach, decision or failure; `recall` searches; `why` explains a file."
)


def save_checkpoint(project: Project, event: Event) -> Reply:
    gleanings = _glean(event)
    checkpoint(
        project,
        source=event.agent,
        session=event.session,
        messages=gleanings.messages,
        failures=list(gleanings.failures),
        files=[os.path.join(event.cwd, path) for path in gleanings.files],
        local_only=True,
    )
    return Reply()


def give_brief(project: Project, session: Session, event: Event) -> Reply:
    unsaid = session.latest("unsaid")
    closing = f"{for_model(unsaid)}\n{_TOOLS}" if unsaid else _TOOLS
    in_play = list(dict.fromkeys(reversed(session.recall("edited"))))[:_FILES_IN_PLAY]
    budget = MAX_CONTEXT_BYTES - len(closing.encode(errors="replace")) - 2
    brief = recover(project, paths=in_play, budget=budget, session=event.session)
    session.remember("unsaid", [""] if unsaid else [])
    return Reply(context=f"{brief.text.rstrip()}\n\n{closing}", notice=unsaid)


def _glean(event: Event) -> Gleanings:
    if isinstance(steps := event.payload.get("steps"), list):
        return read_steps(steps)
    path = event.cwd / os.path.expanduser(text_at(event.payload, "transcript_path"))
    if not path.is_file():
        raise UserError(f"there is no transcript at {path}")
    with path.open("rb") as file:
        gleanings = read_transcript(file)
        if file.tell() and not gleanings.recognised:
            raise BadPayload(f"nothing in {path} reads as a transcript; the agent's format may have changed")
    return gleanings
