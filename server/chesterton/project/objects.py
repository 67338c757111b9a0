"""The index and commits as sources of files."""

import os
import posixpath
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property

from chesterton.model.source import Unreadable
from chesterton.project.git import Git
from chesterton.project.sources import LEADS_OUT

ABSENT, _LINK, _SUBMODULE = "000000", "120000", "160000"
_MOST_LINKS = 8


class Objects:
    """Files as git stores them."""

    def __init__(self, git: Git, list_objects: Callable[[], Iterable[str]]) -> None:
        """`list_objects` gives lines as `ls-tree` and `ls-files --stage` print them."""
        self._git = git
        self._list_objects = list_objects

    @cached_property
    def _objects(self) -> Mapping[str, str]:
        cut = len(self._git.prefix)
        parts = (line.partition("\t") for line in self._list_objects() if not line.startswith(_SUBMODULE))
        return {path[cut:]: details for details, _, path in parts}

    @property
    def paths(self) -> Collection[str]:
        return self._objects.keys()

    def read(self, path: str) -> bytes | None:
        for _ in range(_MOST_LINKS):
            if path not in self._objects:
                return None
            mode, *rest = self._objects[path].split()
            raw = _content(self._git, max(rest, key=len))
            if mode != _LINK:
                return raw
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), os.fsdecode(raw)))
            if path.startswith(("/", "../")):
                raise Unreadable(LEADS_OUT)
        raise Unreadable("it is a link that leads round in a loop")


def commit_source(git: Git, commit: str) -> Objects:
    return Objects(git, lambda: git.start("ls-tree", "-r", "-z", commit, *git.within).items())


class Index:
    """Every run needs its paths and few need its objects, so those are left as lines until they are asked for."""

    def __init__(self, git: Git, lines: list[str]) -> None:
        """From `ls-files -v --stage`, which puts a letter before each line."""
        cut = lines[0].index("\t") + 1 + len(git.prefix) if lines else 0
        unusual = [line for line in lines if not line.startswith("H 100")]
        self.paths = frozenset([line[cut:] for line in lines])
        if submodules := [line[cut:] for line in unusual if line.startswith(_SUBMODULE, 2)]:
            self.paths = self.paths.difference(submodules)
        self.links = frozenset(line[cut:] for line in unusual if line.startswith(_LINK, 2))
        self.unwatched = [line[cut:] for line in unusual if line[0] not in "HM"]
        """Files that git has been told not to look at, so that it reports no change in them."""
        self.read = Objects(git, lambda: (line[2:] for line in lines)).read


class Head:
    """The latest commit, listed from the index and the few differences from it, which saves listing it again."""

    def __init__(self, git: Git, commit: str, index: Index, modes: Mapping[str, str]) -> None:
        """`modes` has the commit's mode for every path at which the index may differ."""
        self._git = git
        self._commit = commit
        self._links = index.links.union(path for path, mode in modes.items() if mode == _LINK)
        self._listed = commit_source(git, commit)
        held = {path for path, mode in modes.items() if mode not in (ABSENT, _SUBMODULE)}
        differing = [path for path in modes if (path in held) != (path in index.paths)]
        self.paths = index.paths.symmetric_difference(differing) if differing else index.paths

    def read(self, path: str) -> bytes | None:
        if path not in self.paths:
            return None
        if path in self._links or not path.isprintable():
            return self._listed.read(path)
        return _content(self._git, f"{self._commit}:{self._git.prefix}{path}")


def _content(git: Git, name: str) -> bytes:
    raw = git.read_object(name)
    if raw is None:
        raise Unreadable("this clone does not hold its content")
    return raw
