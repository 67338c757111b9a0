"""A log as other branches and other worktrees have it."""

import os
from collections.abc import Iterator
from contextlib import suppress

from chesterton.model.source import Unreadable
from chesterton.project.git import Git
from chesterton.project.sources import read_file


def versions_elsewhere(git: Git, path: str) -> set[bytes]:
    """The versions of a file or, for a folder (ending with `/`), of its files' names joined with NUL."""
    if "\n" in path:
        return set()
    return {*_on_branches(git, git.prefix + path.rstrip("/")), *_in_worktrees(git, git.prefix + path)}


def _on_branches(git: Git, path: str) -> Iterator[bytes]:
    tips = set(git.start("for-each-ref", "--format=%(objectname)", "refs/heads", "refs/remotes").output().split())
    names = os.fsencode("".join(f"{tip}:{path}\n" for tip in tips))
    found = git.start("cat-file", "--batch-check", fed=True).output(feed=names).splitlines()
    for name, kind in {tuple(line.split()[:2]) for line in found}:
        if kind == "tree":
            yield os.fsencode(git.start("ls-tree", "-z", "--name-only", name).output())
        elif kind == "blob":
            with suppress(Unreadable):
                yield git.read_object(name) or b""


def _in_worktrees(git: Git, path: str) -> Iterator[bytes]:
    """Agents that work side by side each have one, and record in it long before they commit."""
    for line in git.start("worktree", "list", "--porcelain").output().splitlines():
        top = os.path.join(line.removeprefix("worktree "), "")
        if line.startswith("worktree ") and top != os.path.join(git.top, ""):
            with suppress(Unreadable, OSError):
                if path.endswith("/"):
                    yield os.fsencode("\0".join(os.listdir(top + path)))
                else:
                    yield read_file(top + path, top) or b""
