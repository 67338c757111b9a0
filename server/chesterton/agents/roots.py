"""Which project an agent's file belongs to. An agent works in several, and writes outside all of them."""

import os
from pathlib import Path

from chesterton.model.source import SETTINGS_FILE
from chesterton.project.layout import git_folders
from chesterton.project.project import find_root


def home_of(path: Path, working_root: Path) -> Path | None:
    """None for a file such as `/tmp/notes.txt`, whose whole folder would otherwise be searched for logs."""
    root = find_root(path)
    if (root / SETTINGS_FILE).is_file():
        return root
    if not git_folders(root):
        if not path.is_relative_to(working_root):
            return None
        root = working_root
    # Hermes runs its hooks wherever it is started, and some people keep their home folder in git.
    return None if root in (root.parent, Path(os.path.realpath(os.path.expanduser("~")))) else root
