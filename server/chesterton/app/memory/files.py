"""Where the memory's files are. They are read from the disk, so that they work when git ignores them too."""

import os
import re
from pathlib import Path

from chesterton import storage
from chesterton.analysis.catalog import BOOT_FOLDER
from chesterton.memory.templates import AGENT_INIT, STAGING
from chesterton.memory.words import HAN
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_LOG_BYTES
from chesterton.model.source import SETTINGS_FILE, Settings
from chesterton.project.layout import git_folders, repository_top
from chesterton.project.project import Project


def local_path(project: Project, name: str) -> str:
    """A file of the local layer, from the root."""
    return Path(os.path.relpath(project.local / name, project.root)).as_posix()


def private_notes(project: Project) -> str:
    return local_path(project, f"private/{STAGING}")


def is_private(project: Project, path: str) -> bool:
    return path.rpartition("/")[0] == local_path(project, "private")


def locate(project: Project, path: str) -> Path:
    return Path(os.path.normpath(project.root / path)) if is_private(project, path) else project.locate(path)


def read(project: Project, path: str) -> bytes | None:
    file = locate(project, path)
    try:
        if not file.is_file():
            return None
        if file.stat().st_size > MAX_LOG_BYTES:
            raise UserError(f"{path} is larger than {MAX_LOG_BYTES >> 20} MiB")
        raw = file.read_bytes()
        raw.decode()
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8; save it as UTF-8") from error
    return raw


def write(project: Project, path: str, data: bytes) -> None:
    """The caller holds the lock."""
    if len(data) > MAX_LOG_BYTES:
        raise UserError(f"{path} would grow past {MAX_LOG_BYTES >> 20} MiB. Nothing was changed")
    storage.replace(locate(project, path), data)


def settings_of(project: Project) -> Settings:
    """Without a snapshot, whose calls to git would keep other writers waiting for the lock."""
    raw = read(project, SETTINGS_FILE)
    if not raw:
        return Settings()
    from chesterton.analysis.settings import parse_settings

    return parse_settings(SETTINGS_FILE, raw)


def is_booted(project: Project) -> bool:
    return (project.root / BOOT_FOLDER).is_dir()


def staging_file(project: Project, settings: Settings) -> str:
    """Empty where no file holds task notes."""
    return settings.staging or (STAGING if is_booted(project) else "")


def language_for(project: Project, settings: Settings) -> str:
    """That of the settings, else that of the files that `init` writes: of a first heading, or of a bare list."""
    for path in (
        () if settings.language else (AGENT_INIT, staging_file(project, settings), "DECISION_LOG.md", "决策日志.md")
    ):
        try:
            text = ((path and read(project, path)) or b"").decode("utf-8-sig")
        except UserError:
            continue
        if opening := re.search(r"^#.*", text, re.MULTILINE) or re.search(r"\S.*", text):
            return "zh" if re.search(f"[{HAN}]", opening[0]) else "en"
    return settings.language or "en"


def worktree_name(project: Project) -> str:
    top = repository_top(project.root)
    folders = git_folders(top) if top else None
    return folders.own.name if folders and folders.own != folders.common else ""


def within_project(project: Project, given: str) -> str:
    """From the root. Empty for a path that is outside the project or in its local layer."""
    path = (project.relative(Path(given.replace("\\", "/"))) if "\0" not in given else None) or ""
    return "" if {".git", ".chesterton", ".."}.intersection(path.lower().split("/")) else path
