"""Where a revision's bytes come from. Disk, index, commit, unsaved buffer and proposed edit differ only here."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

SETTINGS_FILE = "chesterton.toml"
BRIEF_BEGIN, BRIEF_END = "<!-- chesterton:begin -->", "<!-- chesterton:end -->"
"""Around the part of a Markdown file that we keep up to date."""


class Unreadable(Exception):
    """A file exists but its bytes cannot be had. The message is a clause: "it is larger than 32 MiB"."""


class Source(Protocol):
    @property
    def paths(self) -> Collection[str]:
        """Every file of the project, root-relative with `/`. Membership tests are quick."""

    def read(self, path: str) -> bytes | None:
        """The raw bytes, or None if there is no such file. Raises `Unreadable`."""


class Step(NamedTuple):
    """One commit."""

    before: Source
    after: Source
    changed: frozenset[str]


class History(Protocol):
    """The commits that led to the base."""

    @property
    def commit(self) -> str:
        """The base itself."""

    def touching(self, path: str) -> tuple[str, ...]:
        """The latest commits that changed `path`, newest first."""

    def endings(self) -> Mapping[str, str]:
        """The files that recent commits deleted or renamed, each with the last commit that did, newest first."""

    def step(self, commit: str) -> Step: ...

    def recall(self, question: str) -> tuple[str, ...] | None:
        """What an earlier run remembered about the base."""

    def remember(self, question: str, answer: Sequence[str]) -> None: ...

    def holding(self, word: str) -> tuple[str, ...]:
        """The files of the base that hold `word`, in any letter case."""


class Overlay:
    """A source with some files replaced, added or (None) removed."""

    def __init__(self, under: Source, texts: Mapping[str, bytes | None]) -> None:
        self._under = under
        self._texts = texts
        added = [path for path, text in texts.items() if text is not None and path not in under.paths]
        removed = [path for path, text in texts.items() if text is None and path in under.paths]
        self.paths = frozenset(under.paths).union(added).difference(removed) if added or removed else under.paths

    def read(self, path: str) -> bytes | None:
        return self._texts[path] if path in self._texts else self._under.read(path)


class Settings(NamedTuple):
    """What `chesterton.toml` says."""

    decisions: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    staging: str = ""
    exclude: tuple[str, ...] = ()
    language: str = ""
