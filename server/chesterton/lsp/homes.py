"""Which project a file or folder belongs to."""

import os
from collections.abc import Iterable
from pathlib import Path

from chesterton.model.source import SETTINGS_FILE
from chesterton.project.layout import repository_top
from chesterton.project.project import find_root
from chesterton.records.discovery import find_logs


def root_of(folder: Path, workspace_folders: Iterable[Path]) -> Path | None:
    """None for a stray folder. Taking that for a project would scan the home folder of anyone who opens a dotfile."""
    root = find_root(next((above for above in (folder, *folder.parents) if os.path.isdir(above)), folder))
    if any(markers(root)):
        return root
    holding = [workspace for workspace in workspace_folders if folder.is_relative_to(workspace)]
    if holding:
        return min(holding, key=lambda workspace: len(workspace.parts))
    return next((above for above in (folder, *folder.parents[:-1]) if _holds_log(above)), None)


def markers(root: Path) -> tuple[bool, bool]:
    """Whether it has settings, and whether it is in a repository. When either changes, so may the project."""
    return os.path.isfile(root / SETTINGS_FILE), repository_top(root) is not None


def _holds_log(folder: Path) -> bool:
    try:
        return bool(find_logs(os.listdir(folder)))
    except OSError:
        return False
