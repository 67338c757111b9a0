"""What hooks remember of one agent session, from one process to the next."""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from chesterton.agents.events import Event
from chesterton.analysis.memo import digest
from chesterton.project.project import Project

_KEPT_SECONDS = 30 * 24 * 3600

Topic = Literal[
    "start",  # The commit that the session began at.
    "inherited",  # What was wrong already then.
    "raised",  # Findings that were put to the agent or the user.
    "noted",  # What the user was told of at a stop.
    "edited",  # Files, the latest last.
    "unsaid",  # Faults that the user may not have seen. An empty one says that they now have.
    "context",  # A new context, whose model has forgotten the two below.
    "warned",  # Findings for which an edit was held back.
    "shown",  # Entries.
]


class Session:
    """A file that is only appended to, so that hooks which run side by side need no lock."""

    def __init__(self, project: Project, event: Event) -> None:
        self._project = project
        name = digest(json.dumps([event.agent, event.session, str(project.root)]).encode())
        self._file = project.local / "sessions" / f"{name}.jsonl"
        self._known: dict[str, list[str]] = {}
        self.problem = ""
        """Why nothing can be remembered, if so."""
        with suppress(OSError):
            for line in self._file.read_bytes().splitlines():
                # A killed hook can leave half a line.
                with suppress(ValueError, TypeError):
                    self._learn(*json.loads(line))

    def recall(self, topic: Topic) -> list[str]:
        return self._known.get(topic, [])

    def latest(self, topic: Topic) -> str:
        return next(reversed(self.recall(topic)), "")

    def remember(self, topic: Topic, values: Iterable[str]) -> None:
        if not (listed := list(values)):
            return
        self._learn(topic, listed)
        try:
            self._project.prepare_local()
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("ab", buffering=0) as file:
                file.write(b"\n" + json.dumps([topic, listed]).encode())
        except OSError as error:
            self.problem = f"cannot write {self._file}: {error.strerror}"

    def _learn(self, topic: str, values: list[str]) -> None:
        if topic == "context":
            self._known.update(shown=[], warned=[])
        self._known.setdefault(topic, []).extend(values)

    def forget_old_sessions(self) -> None:
        with suppress(OSError):
            for item in os.scandir(self._file.parent):
                if item.name != self._file.name and item.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    os.unlink(item)
