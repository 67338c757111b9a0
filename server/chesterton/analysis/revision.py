"""One state of the project's files, and what can be read from it."""

from collections.abc import Callable, Collection, Hashable
from functools import cached_property
from typing import Any

from chesterton.analysis.globs import selector
from chesterton.analysis.listing import Listing
from chesterton.analysis.memo import Job, Memo
from chesterton.model.errors import UserError
from chesterton.model.facts import FileFacts, Wanted
from chesterton.model.source import SETTINGS_FILE, Overlay, Settings, Source, Unreadable
from chesterton.model.text import LineIndex, normalise

_TEXTS_KEPT = 64


def extract_facts(path: str, text: bytes, wanted: Wanted) -> FileFacts:
    from chesterton.syntax.extract import extract

    return extract(path, text, wanted)


def _parse_settings(path: str, raw: bytes, _: None) -> Settings:
    from chesterton.analysis.settings import parse_settings

    return parse_settings(path, raw)


class Revision:
    def __init__(self, source: Source, memo: Memo, *, past: bool = False) -> None:
        """A `past` revision's broken settings count as none: nobody can repair a commit."""
        self.source = source
        self.memo = memo
        self.past = past
        self._unsaved: Collection[str] = ()
        self._texts: dict[str, bytes | None] = {}
        self._lines: dict[str, LineIndex] = {}

    def with_texts(self, texts: dict[str, bytes | None]) -> "Revision":
        revision = Revision(Overlay(self.source, texts), self.memo)
        revision._unsaved = texts
        if revision.source.paths is self.source.paths and SETTINGS_FILE not in texts:
            revision.settings, revision.listing = self.settings, self.listing
        return revision

    @cached_property
    def settings(self) -> Settings:
        try:
            raw = self.source.read(SETTINGS_FILE)
            return self.memo.get(_parse_settings, SETTINGS_FILE, raw) if raw and raw.strip() else Settings()
        except Unreadable as error:
            raise UserError(f"{SETTINGS_FILE} cannot be read: {error}") from error
        except UserError:
            if self.past:
                return Settings()
            raise

    @cached_property
    def listing(self) -> Listing:
        """Without excluded files and nested projects."""
        paths = self.source.paths
        marker = "/" + SETTINGS_FILE
        nested = [path.removesuffix(SETTINGS_FILE) for path in paths if path.endswith(marker)]
        if nested or self.settings.exclude:
            left_out = selector([*nested, *self.settings.exclude])
            paths = frozenset(path for path in paths if not left_out(path))
        return Listing(paths)

    @property
    def paths(self) -> Collection[str]:
        return self.listing.paths

    def raw(self, path: str) -> bytes | None:
        """None if the file is absent or unreadable."""
        try:
            return self.source.read(path)
        except Unreadable:
            return None

    def text(self, path: str) -> bytes | None:
        texts = self._texts
        if path not in texts:
            if len(texts) >= _TEXTS_KEPT:
                texts = self._texts = {}
            raw = self.raw(path)
            texts[path] = None if raw is None else normalise(raw)
        return texts[path]

    def lines(self, path: str) -> LineIndex:
        known = self._lines
        if path not in known:
            if len(known) >= _TEXTS_KEPT:
                known = self._lines = {}
            known[path] = LineIndex(self.text(path) or b"")
        return known[path]

    def why_unreadable(self, path: str) -> str:
        try:
            self.source.read(path)
        except Unreadable as error:
            return str(error)
        return ""

    def facts(self, path: str, wanted: Wanted) -> FileFacts:
        text = self.text(path)
        if text is None:
            return FileFacts(unknown=self.why_unreadable(path))
        # Tokens take many times the room of their file, so they are not kept.
        if wanted.tokens:
            return extract_facts(path, text, wanted)
        facts: FileFacts = self.memo.get_all([self.job(extract_facts, path, text, wanted)])[0]
        return facts

    def job(self, function: Callable[[str, bytes, Any], Any], path: str, content: bytes, question: Hashable) -> Job:
        return Job(function, path, content, question, lasting=path not in self._unsaved)
