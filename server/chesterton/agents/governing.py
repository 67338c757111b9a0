"""Tells the model the records of the files that it edits, once per context."""

from collections.abc import Sequence

from chesterton.agents.events import Event
from chesterton.agents.policy import fitting
from chesterton.agents.session import Session
from chesterton.analysis.analysis import Analysis
from chesterton.analysis.memo import digest
from chesterton.app.privacy import for_agents
from chesterton.app.why import why
from chesterton.model.entry import Entry
from chesterton.model.text import shorten
from chesterton.project.project import Project

_BUDGET = 3500
_LONGEST_WHOLE_ENTRY = 900


def governing_text(project: Project, analysis: Analysis, paths: Sequence[str], session: Session, event: Event) -> str:
    def mark(entry: Entry) -> str:
        """A subagent has a context of its own, and an entry that was edited is news again."""
        return digest(ascii([event.payload.get("agent_id"), entry.path, entry.text]).encode())

    linked = [link.entry for path in paths for link in why(analysis, path) if link.entry.status == "active"]
    shown = set(session.recall("shown"))
    fresh = {key: entry for entry in for_agents(project, linked) if (key := mark(entry)) not in shown}
    if not fresh:
        return ""
    told = fitting([_words(entry) for entry in fresh.values()], _BUDGET)
    session.remember("shown", list(fresh)[: len(told)])
    left = len(fresh) - len(told)
    more = [f"{left} more are linked: `chesterton why PATH` or the `why` tool lists them."] if left else []
    return "\n".join([f"This project's records on {shorten(', '.join(paths), 200)}:", *told, *more])


def _words(entry: Entry) -> str:
    text = entry.text.strip()
    if len(text.encode()) <= _LONGEST_WHOLE_ENTRY:
        return f"\n{text}"
    constraints = entry.field("constraints")
    parts = [shorten(entry.reason, 250), shorten(constraints.value, 250) if constraints else ""]
    return "\n".join(
        [f"\n## {entry.id}: {shorten(entry.title, 120)}", *filter(None, parts), f"(In full: {entry.path})"]
    )
