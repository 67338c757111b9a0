"""Treats compaction as a reboot: write a checkpoint before it, and read the brief after."""

import os
from collections.abc import Sequence
from pathlib import Path

from chesterton.agents.events import BadPayload, Event, Reply, text_at
from chesterton.agents.session import Session
from chesterton.agents.transcripts import Gleanings, read_steps, read_transcript
from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.recover import recover
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_CONTEXT_BYTES
from chesterton.project.project import Project

# Codex does not list MCP tools to the model until it searches for them.
_TOOLS = (
    "Chesterton's MCP tools (or the `chesterton` command) keep this memory: `record` saves a goal, fact, excluded "
    "approach, decision or failure; `recall` searches; `why` explains a file."
)
_LOST = "The checkpoint before the last compaction failed, so the user's recent words may be missing here: ask them."


def save_checkpoint(project: Project, session: Session, event: Event) -> Reply:
    try:
        gleanings = _glean(event)
        checkpoint(
            project,
            source=event.agent,
            session=event.session,
            messages=gleanings.messages,
            failures=list(gleanings.failures),
            files=[os.path.join(event.cwd, path) for path in gleanings.files],
        )
    except Exception as error:
        # Some agents show nothing of this hook, so the next brief says it again.
        session.remember("lost", [str(error) or type(error).__name__])
        raise
    session.remember("lost", [""] if session.latest("lost") else [])
    return Reply()


def give_brief(project: Project, session: Session, event: Event, files: Sequence[Path] = ()) -> Reply:
    lost = session.latest("lost")
    closing = f"{_LOST}\n{_TOOLS}" if lost else _TOOLS
    paths = [relative for path in files if (relative := project.relative(path))]
    brief = recover(project, paths=paths, budget=MAX_CONTEXT_BYTES - len(closing) - 2, session=event.session)
    notice = f"the checkpoint before compaction FAILED: {lost}" if lost else ""
    return Reply(context=f"{brief.text.rstrip()}\n\n{closing}", notice=notice)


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
