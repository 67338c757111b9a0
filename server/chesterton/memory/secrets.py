"""Finds the words of private records where something else repeats them."""

from collections.abc import Iterable

from chesterton.memory.chain import sameness
from chesterton.memory.journal import Checkpoint
from chesterton.model.entry import Entry

_PROSE = ("context", "decision", "reason", "constraints", "tried", "result", "lesson")
_SHORTEST = 8
"""In bytes. A shorter text is found in too many others by chance."""


class Secrets:
    """The titles and prose fields of private records."""

    def __init__(self, private: Iterable[Entry]) -> None:
        texts = (text for e in private for text in (e.title, *(f.value for f in e.fields if f.key in _PROSE)))
        self._texts = {sameness(text).rstrip(".。") for text in texts if len(text.encode()) >= _SHORTEST}

    def are_in(self, text: str) -> bool:
        plain = sameness(text) if self._texts else ""
        return any(secret in plain for secret in self._texts)

    def taken_from(self, checkpoint: Checkpoint) -> Checkpoint:
        """Without each item that quotes one, as the command that made the record would."""

        def public(items: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(item for item in items if not self.are_in(item))

        return checkpoint._replace(
            messages=public(checkpoint.messages),
            failures=public(checkpoint.failures),
            conclusions=public(checkpoint.conclusions),
            questions=public(checkpoint.questions),
        )
