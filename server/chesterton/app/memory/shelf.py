"""Everything that a project remembers, as one reader may see it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import BOOT_FOLDER
from chesterton.app.memory import files
from chesterton.app.privacy import shares_private
from chesterton.memory import journal
from chesterton.memory.boot import BootFile, read_boot_file
from chesterton.memory.critical import is_outdated
from chesterton.memory.journal import Checkpoint, Journal
from chesterton.memory.secrets import Secrets
from chesterton.memory.templates import AGENT_INIT, CRITICAL, STANDING_NOTES
from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.project.project import Project
from chesterton.records.archives import SESSION_ARCHIVE, archive_of, is_archive
from chesterton.records.notes import read_notes


class Shelf:
    def __init__(self, project: Project, *, with_private: bool) -> None:
        self.project = project
        self.analysis = Analysis(project.snapshot())
        self.today = self.analysis.snapshot.today
        settings = self.analysis.snapshot.now.settings
        self.staging = files.staging_file(project, settings)
        self.language = files.language_for(project, settings)
        damaged = (log for log in self.analysis.catalog.logs if any(problem.hides_entries for problem in log.problems))
        self.unreadable = {f"{log.path} is damaged (`chesterton check` says where)" for log in damaged}
        """A clause for each file. It grows as files are read."""
        self._with_private = with_private

    @classmethod
    def open(cls, project: Project, *, for_agent: bool) -> "Shelf":
        return cls(project, with_private=not for_agent or shares_private(project))

    def visible(self, entries: Iterable[Entry]) -> list[Entry]:
        hidden = set() if self._with_private else {file.path for file in self._boot if file.private}
        return [e for e in entries if (self._with_private or not e.private) and e.path not in hidden]

    @cached_property
    def entries(self) -> list[Entry]:
        """Archived ones too."""
        pinned = {file.path for file in self._boot if file.pinned}
        return [e._replace(pinned=True) if e.path in pinned else e for e in self.visible(self.analysis.catalog.entries)]

    @cached_property
    def note_files(self) -> list[str]:
        kinds = self.analysis.catalog.kinds
        named = sorted(path for path, kind in kinds.items() if kind == "notes" and not is_archive(path))
        own = [self.staging, STANDING_NOTES, files.private_notes(self.project), SESSION_ARCHIVE]
        return [path for path in dict.fromkeys([*own, *named]) if path and kinds.get(path, "notes") == "notes"]

    @cached_property
    def notes(self) -> list[Entry]:
        return self.visible(self._notes)

    @cached_property
    def archived_notes(self) -> list[Entry]:
        return self.visible(self._archived_notes)

    @cached_property
    def _notes(self) -> list[Entry]:
        return self._read_notes(self.note_files)

    @cached_property
    def _archived_notes(self) -> list[Entry]:
        return self._read_notes(map(archive_of, self.note_files))

    def _read_notes(self, paths: Iterable[str]) -> list[Entry]:
        return [
            note._replace(
                private=note.private or files.is_private(self.project, path),
                status="expired" if note.is_expired(self.today) else note.status,
            )
            for path in paths
            for note in read_notes(path, self.read(path)).entries
        ]

    @cached_property
    def boot(self) -> list[BootFile]:
        """In the order in which they are read. Archived ones too."""
        return [file for file in self._boot if self._with_private or not file.private]

    @cached_property
    def _boot(self) -> list[BootFile]:
        names: list[str] = []
        with suppress(FileNotFoundError, NotADirectoryError):
            names = sorted(os.listdir(self.project.root / BOOT_FOLDER))
        paths = [BOOT_FOLDER + name for name in names if name.lower().endswith((".md", ".markdown", ".txt"))]
        logs = {log.path: log.entries for log in self.analysis.catalog.logs}
        found = []
        for path in (AGENT_INIT, archive_of(AGENT_INIT), *paths):
            if raw := self.read(path):
                notes = [note for note in (*self._notes, *self._archived_notes) if note.path == path]
                found.append(read_boot_file(path, raw, [*logs.get(path, ()), *notes], partial(self._is_withheld, path)))
        return found

    def _is_withheld(self, path: str, line: str) -> bool:
        return self._secrets.are_in(line) or (path == CRITICAL and is_outdated(line, self.analysis.catalog.find))

    @cached_property
    def _secrets(self) -> Secrets:
        records = () if self._with_private else (*self.analysis.catalog.entries, *self._notes, *self._archived_notes)
        return Secrets(record for record in records if record.private)

    def read(self, path: str) -> bytes:
        """One file that cannot be read must not cost an agent all the rest."""
        try:
            return files.read(self.project, path) or b""
        except UserError as error:
            self.unreadable.add(str(error))
            return b""

    def journal(self, name: str = journal.FILE) -> Journal:
        read = journal.read_journal(self.project.local / name)
        return read._replace(checkpoints=[self._secrets.taken_from(one) for one in read.checkpoints])

    def chain(self, checkpoints: Iterable[Checkpoint]) -> list[Checkpoint]:
        """Those of this worktree."""
        name = files.worktree_name(self.project)
        return [checkpoint for checkpoint in checkpoints if checkpoint.worktree == name]

    def is_task_file(self, path: str) -> bool:
        return path in (self.staging, STANDING_NOTES, files.private_notes(self.project))

    def is_own(self, path: str) -> bool:
        """Whether Chesterton writes these notes. Hand-over files are only read."""
        return self.is_task_file(path) or path == SESSION_ARCHIVE
