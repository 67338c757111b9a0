"""From the paths that a user types to a project and the paths within it."""

import os
from collections.abc import Sequence
from pathlib import Path

from chesterton.model.errors import UserError
from chesterton.project.project import Project, find_root


def project_for(typed: Sequence[str] = ()) -> Project:
    """The project that holds the first path, else the one that holds the current folder."""
    here = find_root(Path.cwd())
    if not typed:
        return Project(here)
    first = Path(os.path.realpath(typed[0]))
    existing = next(path for path in (first, *first.parents) if path.exists())
    root = find_root(existing)
    # With neither settings nor git to mark a root, a folder under the current one is part of this project.
    unmarked = not any((root / marker).exists() for marker in ("chesterton.toml", ".git"))
    holds_all = all(Path(os.path.realpath(path)).is_relative_to(root) for path in typed)
    is_own = unmarked and first.is_relative_to(here) and not (first == root and _has_log(root) and not _has_log(here))
    return Project(here if is_own or not holds_all else root)


def _has_log(folder: Path) -> bool:
    from chesterton.records.discovery import find_logs

    return bool(find_logs([*os.listdir(folder), *(f"docs/{path.name}" for path in folder.glob("docs/*.md"))]))


def in_project(project: Project, typed: str) -> str:
    """A path is read from the current folder, or from the root if only that finds it: results name files so."""
    typed = typed.replace("\\", "/")
    path = Path(typed).absolute()
    if not os.path.lexists(path) and os.path.lexists(project.root / typed):
        path = project.root / typed
    # A link that is named is meant itself, wherever it leads.
    folder = project.relative(path.parent) if path.is_symlink() and not path.is_dir() else None
    relative = project.relative(path) if folder is None else f"{folder}/{path.name}".lstrip("/")
    if relative is None:
        raise UserError(f"{typed} is outside the project at {project.root}")
    return relative
