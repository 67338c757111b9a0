"""A project on disk: where it is, and snapshots of it."""

import os
import time
from collections.abc import Hashable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Self

from chesterton.analysis.globs import selector
from chesterton.analysis.listing import folders_above
from chesterton.analysis.revision import Revision
from chesterton.analysis.snapshot import Snapshot
from chesterton.model.entry import FileKind, RecordKind
from chesterton.model.errors import UserError
from chesterton.model.source import SETTINGS_FILE, Overlay
from chesterton.model.text import normalise
from chesterton.project.cache import FOLDER, Cache, make_ignored_folder
from chesterton.project.git import Git, find_git
from chesterton.project.history import GitHistory
from chesterton.project.layout import git_folders, repository_top
from chesterton.project.sources import Disk, is_foreign, walk
from chesterton.project.state import State, Survey, find_commit, read_state, start_survey
from chesterton.project.workers import ProjectMemo
from chesterton.records.archives import archive_of


def find_root(start: Path) -> Path:
    """The nearest folder with settings, else the top of the repository, else the folder given."""
    start = Path(os.path.realpath(start))
    folder = start if start.is_dir() else start.parent
    return next((f for f in (folder, *folder.parents) if (f / SETTINGS_FILE).is_file() or git_folders(f)), folder)


class Project:
    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self._cache = Cache(self.root)
        self._memo = ProjectMemo(self._cache)
        self._past: tuple[Revision, GitHistory] | None = None
        self._git: Git | None = None
        self._survey: Survey | None = None

    @classmethod
    def open(cls, start: Path) -> Self:
        return cls(find_root(start))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cache.close()
        for call in self._survey or ():
            call.abandon()
        if self._git:
            self._git.close()

    @property
    def git(self) -> Git | None:
        """Looked for each time until it is found, since a folder can become a repository while it is open."""
        if self._git is None and (top := repository_top(self.root)) and (program := find_git()):
            git = Git(program, top, self.root)
            # To a repository that ignores it, a project is no more than a folder.
            if not git.prefix or not git.start("check-ignore", "--", f"./{git.prefix}{SETTINGS_FILE}").output(
                tolerate=[1]
            ):
                self._git = git
        return self._git

    @cached_property
    def local(self) -> Path:
        """The folder of the journal and the private records. Worktrees share it."""
        top = repository_top(self.root)
        folders = git_folders(top) if top else None
        if not (top and folders):
            return self.root / FOLDER
        return folders.common / "chesterton" / ("" if top == self.root else "projects" / self.root.relative_to(top))

    def prepare_local(self) -> Path:
        """The local layer, ready to be written in."""
        if self.local == self.root / FOLDER:
            try:
                make_ignored_folder(self.locate(FOLDER))
            except OSError as error:
                raise UserError(f"cannot write in {self.local}: {error.strerror}. Nothing was changed") from error
        return self.local

    @cached_property
    def private_logs(self) -> dict[RecordKind, str]:
        folder = Path(os.path.relpath(self.local, self.root)).as_posix()
        return {"decision": f"{folder}/private/DECISION_LOG.md", "failure": f"{folder}/private/FAILURES.md"}

    @cached_property
    def _private_files(self) -> dict[str, FileKind]:
        logs = self.private_logs
        files: dict[str, FileKind] = {name: kind for kind, path in logs.items() for name in (path, archive_of(path))}
        return files | {logs["decision"].rpartition("/")[0] + "/STAGING.md": "notes"}

    def relative(self, path: Path) -> str | None:
        real = Path(os.path.realpath(self.root / path))
        for private in self._private_files:
            if real == Path(os.path.normpath(self.root / private)):
                return private
        if not real.is_relative_to(self.root):
            return None
        return "" if real == self.root else real.relative_to(self.root).as_posix()

    def locate(self, path: str) -> Path:
        if self.relative(Path(path)) is None:
            raise UserError(f"{path} leads outside the project at {self.root}")
        return Path(os.path.normpath(self.root / path))

    def belongs(self, path: str) -> bool:
        if path in self._private_files:
            return True
        folders = [self.root / folder for folder in folders_above(path)[:-1]]
        if any(
            folder.name in (".git", FOLDER) or git_folders(folder) or (folder / SETTINGS_FILE).is_file()
            for folder in folders
        ):
            return False
        if selector(Revision(Disk(self.root, (), ()), self._memo, past=True).settings.exclude)(path):
            return False
        if git := self.git:
            return not git.start("check-ignore", "--", f"./{git.prefix}{path}").output(tolerate=[1, 128])
        return not any(is_foreign(str(folder)) for folder in folders)

    def own_texts(self, snapshot: Snapshot, texts: Mapping[str, bytes | None]) -> dict[str, bytes | None]:
        """Proposed content, less that for files which the project ignores."""
        return {path: text for path, text in texts.items() if path in snapshot.listing.paths or self.belongs(path)}

    def head(self) -> str | None:
        return find_commit(git, "HEAD") if (git := self.git) else None

    def why_no_base(self) -> str:
        if self.git:
            return "the repository has no commit yet"
        if repository_top(self.root) is None:
            return "this is not a git repository"
        return "the repository ignores this project" if find_git() else "git is not installed"

    def stamp(self) -> Hashable:
        """Changes with a commit, a checkout, staging or a private record."""
        files = [self.root / path for path in self._private_files]
        top = repository_top(self.root)
        for folder in dict.fromkeys((top and git_folders(top)) or ()):
            files += [
                folder / name
                for name in ("HEAD", "index", "logs/HEAD", "packed-refs", "refs/heads", "reftable", "info/exclude")
            ]
        return tuple((s.st_mtime_ns, s.st_size, s.st_ino) for file in files if file.exists() and (s := file.stat()))

    def look_ahead(self) -> None:
        """Lets git survey the disk for the next snapshot while the caller imports. No file may be written between."""
        if self._survey is None and (git := self.git):
            self._survey = start_survey(git, staged=False)

    def snapshot(
        self, *, base: str | None = None, staged: bool = False, originals: Mapping[str, bytes] | None = None
    ) -> Snapshot:
        """The state of the disk, or of the index. `originals` stand in for the base where there is no history."""
        git = self.git
        if git is None and (base is not None or staged):
            needs = "--staged" if staged else "--base"
            raise UserError(
                f"{needs} needs {'git, which is not installed' if repository_top(self.root) else 'a git repository'}"
            )
        private = self._private_files
        if git is None:
            state = State(Disk(self.root, walk(self.root), private), None, None, set(), frozenset())
        else:
            survey = start_survey(git, staged=True) if staged else self._survey or start_survey(git, staged=False)
            self._survey = self._survey if staged else None
            state = read_state(git, survey, self.root, private, base, staged=staged)
        now, past, history, changed = Revision(state.now, self._memo), None, None, state.changed
        if git and state.commit and state.base:
            if self._past is None or self._past[1].commit != state.commit:
                self._past = Revision(state.base, self._memo, past=True), GitHistory(git, state.commit, self._cache)
            past, history = self._past
        elif originals is not None:
            past = Revision(Overlay(state.now, dict(originals)), self._memo, past=True)
            changed = {path for path, raw in originals.items() if now.text(path) != normalise(raw)}
        # Reading the paths here also makes broken settings fail here.
        changed = {path for path in changed if path in now.paths or (past and path in past.paths)}
        today = time.strftime("%Y-%m-%d")
        return Snapshot(
            now, past, frozenset(changed), today=today, history=history, private_logs=private, links=state.links
        )
