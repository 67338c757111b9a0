"""Asks git which files there are, what the base is, and which files differ from it."""

from collections.abc import Collection
from pathlib import Path

from chesterton.model.errors import UserError
from chesterton.model.source import Source
from chesterton.project.git import Git
from chesterton.project.sources import Disk, Objects, by_path


def read_state(
    git: Git, root: Path, private: Collection[str], base: str | None, *, staged: bool
) -> tuple[Source, str | None, set[str]]:
    listing = git.start("ls-files", "-z", "--stage", *git.within)
    options = ("-z", "--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "--ignore-submodules=all")
    status = git.start("status", *options, "-uno" if staged else "-uall", *git.within, reads_files=True)
    tracked = by_path(git, listing.items())
    index = Objects(git, lambda: tracked)
    head, states = _read_status(git, status.items())
    commit = head if base is None else _merge_base(git, base, head)
    changed = {path for path, state in states.items() if not staged or state[0] != "."}
    if commit and head and commit != head:
        between = git.start("diff-tree", "-r", "-z", "--no-renames", "--name-only", commit, head, *git.within)
        changed.update(git.relative(between.items()))
    if staged:
        if unmerged := [path for path, state in states.items() if state.startswith("U")]:
            raise UserError(f"{unmerged[0]} has a merge conflict, so nothing is staged for it. Resolve that first")
        return _Staged(index, Disk(root, (), private), private), commit, changed
    untracked = [path for path, state in states.items() if state == "?"]
    deleted = [path for path, state in states.items() if state.endswith("D")]
    return Disk(root, frozenset(tracked).union(untracked).difference(deleted), private, index), commit, changed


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


def _read_status(git: Git, lines: list[str]) -> tuple[str | None, dict[str, str]]:
    """HEAD, and by path git's two letters for the index and the disk, or `?` for a file that it does not track."""
    head, states, cut = None, {}, len(git.prefix)
    for line in lines:
        if line.startswith("# branch.oid ") and not line.endswith("(initial)"):
            head = line.rpartition(" ")[2]
        elif line.startswith("? ") and not line.endswith("/"):
            states[line[2 + cut :]] = "?"
        elif line.startswith("1 "):
            states[line.split(" ", 8)[8][cut:]] = line[2:4]
        elif line.startswith("u "):
            fields = line.split(" ", 10)
            states[fields[10][cut:]] = "UD" if fields[6] == "000000" else "UU"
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
