"""Where a repository keeps its own files. Read without git, so that the local layer is found when git is missing."""

import os
from pathlib import Path
from typing import NamedTuple


class GitFolders(NamedTuple):
    own: Path
    common: Path
    """Shared by all worktrees."""


def git_folders(top: Path) -> GitFolders | None:
    """None unless `top` is the top of a checkout."""
    own = top / ".git"
    try:
        if own.is_file():
            own = top / os.fsdecode(own.read_bytes()).removeprefix("gitdir:").strip()
        if not (own / "HEAD").is_file():
            return None
        pointer = own / "commondir"
        common = own / os.fsdecode(pointer.read_bytes()).strip() if pointer.is_file() else own
    except (OSError, ValueError):
        return None
    return GitFolders(own.resolve(), common.resolve())


def repository_top(folder: Path) -> Path | None:
    return next((top for top in (folder, *folder.parents) if git_folders(top)), None)
