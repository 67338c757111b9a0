"""Asks git which files there are, what the base is, and which files differ from it."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from chesterton.model.errors import UserError
from chesterton.model.source import Source
from chesterton.project.git import Call, Git
from chesterton.project.objects import ABSENT, Head, Index, commit_source
from chesterton.project.sources import Disk


class State(NamedTuple):
    now: Source
    commit: str | None
    base: Source | None
    changed: set[str]
    links: frozenset[str]


class _Status(NamedTuple):
    letters: str
    """Git's two, for the index and the disk, or `?` for a file that it does not track."""
    mode_at_head: str


class Survey(NamedTuple):
    """The two commands that say which files there are and which have changed, under way."""

    listing: Call
    status: Call


def start_survey(git: Git, *, staged: bool) -> Survey:
    listing = git.start("ls-files", "-z", "-v", "--stage", *git.within)
    options = ("-z", "--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "--ignore-submodules=all")
    status = git.start("status", *options, "-uno" if staged else "-uall", *git.within, reads_files=True)
    return Survey(listing, status)


def read_state(
    git: Git, survey: Survey, root: Path, private: Collection[str], base: str | None, *, staged: bool
) -> State:
    index = Index(git, survey.listing.items())
    head, states = _read_status(git, survey.status.items())
    changed = {path for path, state in states.items() if not staged or state.letters[0] != "."}
    commit = head if base is None else _merge_base(git, base, head)
    then: Source | None = None
    if commit and head and commit != head:
        between = git.start("diff-tree", "-r", "-z", "--no-renames", "--name-only", commit, head, *git.within)
        changed.update(git.relative(between.items()))
        then = commit_source(git, commit)
    elif commit:
        then = Head(git, commit, index, {path: state.mode_at_head for path, state in states.items()})
    if staged:
        if unmerged := [path for path, state in states.items() if state.letters.startswith("U")]:
            raise UserError(f"{unmerged[0]} has a merge conflict, so nothing is staged for it. Resolve that first")
        return State(_Staged(index, Disk(root, (), private), private), commit, then, changed, index.links)
    untracked = [path for path, state in states.items() if state.letters == "?"]
    deleted = [path for path, state in states.items() if state.letters.endswith("D")]
    paths = index.paths.union(untracked).difference(deleted) if untracked or deleted else index.paths
    changed.update(path for path in index.unwatched if os.path.lexists(root / path))
    return State(Disk(root, paths, private, index), commit, then, changed, index.links)


def find_commit(git: Git, name: str) -> str | None:
    found = git.start("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
    return found.output(tolerate=[1]).strip() or None


def _merge_base(git: Git, base: str, head: str | None) -> str:
    commit = find_commit(git, base)
    if commit and head and (found := git.start("merge-base", commit, head).output(tolerate=[1]).strip()):
        return found
    problem = f"HEAD shares no history with `{base}`" if commit else f"git knows no commit named `{base}`"
    if git.start("rev-parse", "--is-shallow-repository").output().strip() == "true":
        problem += ". This clone is shallow: run `git fetch --unshallow`, or check out with full history"
    raise UserError(f"cannot find the base: {problem}")


def _read_status(git: Git, lines: list[str]) -> tuple[str | None, dict[str, _Status]]:
    head, cut = None, len(git.prefix)
    states: dict[str, _Status] = {}
    for line in lines:
        if line.startswith("# branch.oid ") and not line.endswith("(initial)"):
            head = line.rpartition(" ")[2]
        elif line.startswith("? ") and not line.endswith("/"):
            # After `git rm --cached`, a file has been listed already, as deleted from the index.
            path = line[2 + cut :]
            states[path] = _Status("?", states[path].mode_at_head if path in states else ABSENT)
        elif line.startswith("1 "):
            fields = line.split(" ", 8)
            states[fields[8][cut:]] = _Status(fields[1], fields[3])
        elif line.startswith("u "):
            fields = line.split(" ", 10)
            states[fields[10][cut:]] = _Status("UD" if fields[6] == ABSENT else "UU", fields[4])
    return head, states


class _Staged:
    """The index, and beside it the private logs, which are never staged."""

    def __init__(self, index: Source, disk: Source, private: Collection[str]) -> None:
        self.paths = index.paths
        self._index = index
        self._disk = disk
        self._private = private

    def read(self, path: str) -> bytes | None:
        return (self._disk if path in self._private else self._index).read(path)
