"""From a path as a record writes it to the place in the project that it means."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from chesterton.analysis.globs import fixed_folder, is_glob, path_problem
from chesterton.analysis.listing import Listing, folders_above
from chesterton.analysis.snapshot import Snapshot
from chesterton.model.entry import Target


class Locator(NamedTuple):
    kind: Literal["file", "glob", "invalid"]
    """A folder is the glob `folder/`."""
    path: str
    symbol: str = ""

    def __str__(self) -> str:
        return f"{self.path}::{self.symbol}" if self.symbol else self.path


class Resolver:
    """Tries the root, then the log's folder and those above it, then a unique suffix.

    What existed at the base counts as much as what exists now. Otherwise a deleted file's link would slide
    to another file of that name, and its protection would end in silence.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._now = snapshot.listing
        self._base = snapshot.base
        self._history = snapshot.history
        self._resolved: dict[tuple[str, str], Locator] = {}

    def locate(self, target: Target, log: str) -> Locator:
        key = (target.path, log[: log.rfind("/") + 1])
        if key not in self._resolved:
            self._resolved[key] = self._resolve(target.path, log)
        found = self._resolved[key]
        return found._replace(symbol=target.symbol) if target.symbol else found

    def mentioned(self, target: Target, log: str) -> Locator | None:
        """The one file, present now or at the base, that a word of prose means."""
        found = self._find(target.path, _candidates(target.path, log), list(self._listings()))
        return found._replace(symbol=target.symbol) if found and found.kind == "file" else None

    def forbidden(self, target: Target, log: str) -> list[Locator]:
        """What `Forbid file` means. It should match nothing, so no listing can choose between root and log's folder."""
        candidates = _candidates(target.path, log)
        return [Locator("glob", path) for path in candidates] or [Locator("invalid", target.path)]

    def _resolve(self, written: str, log: str) -> Locator:
        candidates = _candidates(written, log)
        if not candidates:
            return Locator("invalid", written)
        if candidates[0] in self._now.paths:
            return Locator("file", candidates[0])
        return (
            self._find(written, candidates, list(self._listings()))
            or self._find(written, candidates, [self._former])
            or Locator("glob" if is_glob(written) or written.endswith("/") else "file", candidates[0])
        )

    def _listings(self) -> Iterator[Listing]:
        yield self._now
        if self._base:
            yield self._base.listing

    @cached_property
    def _former(self) -> Listing:
        return Listing(self._history.endings() if self._history else ())

    def _find(self, written: str, candidates: list[str], listings: list[Listing]) -> Locator | None:
        for path in candidates:
            for listing in listings:
                if found := _in_listing(path, listing):
                    return found
        if candidates:
            for listing in reversed(listings):
                if found := _by_suffix(written, listing):
                    return found
        return None


def _candidates(written: str, log: str) -> list[str]:

    folders = [""] if log.startswith((".git/", "../")) else ["", *folders_above(log)[:-1]]
    ending = "/" if written.endswith("/") else ""
    paths = (posixpath.normpath(posixpath.join(folder, written)) + ending for folder in folders)
    return ["**" if path in (".", "./") else path for path in paths if not path_problem(path)]


def _in_listing(path: str, listing: Listing) -> Locator | None:
    if path in listing.paths:
        return Locator("file", path)
    folder = path.rstrip("/") + "/"
    # Route folders such as `app/[id]/` are names, not character classes.
    literal = path.replace("[", "[[]")
    if listing.has_folder(folder):
        return Locator("glob", literal.rstrip("/") + "/")
    if is_glob(path):
        for glob in dict.fromkeys((path, literal, folder)):
            if any(listing.matching(glob)) and (glob != folder or "*" not in path):
                return Locator("glob", glob)
    return None


def _by_suffix(written: str, listing: Listing) -> Locator | None:
    folder = fixed_folder(written) if is_glob(written) else written.rstrip("/") + "/"
    files = listing.ending_with(written) if not written.endswith("/") else []
    if len(files) == 1:
        return Locator("file", files[0])
    folders = listing.ending_with(folder) if folder and not files else []
    return _in_listing(folders[0] + written[len(folder) :], listing) if len(folders) == 1 else None
