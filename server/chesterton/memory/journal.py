"""The checkpoint journal: one JSON object a line, only ever appended to. Each line states its format."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chesterton.model.errors import UserError
from chesterton.storage import replace, sync_folder

FILE = "journal.jsonl"
ARCHIVE = "journal.archive.jsonl"
FORMAT = 1


class Checkpoint(NamedTuple):
    """What is new since its parent."""

    id: str
    parent: str
    time: str
    """ISO, local, with its offset."""
    source: str
    session: str = ""
    worktree: str = ""
    """Git's name for a linked worktree. Each has a chain of its own."""
    messages: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    """The most recent last."""
    conclusions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    resolved: tuple[str, ...] = ()
    """Earlier questions, failed actions and conclusions that no longer hold."""
    done: tuple[str, ...] = ()
    """The ids of all task notes that were ticked at the time."""

    @property
    def date(self) -> str:
        return self.time[:10]

    @property
    def number(self) -> int:
        return int(self.id.removeprefix("CP-"))


class Journal(NamedTuple):
    checkpoints: list[Checkpoint]
    lines: dict[str, int]
    """By id, counted from 1."""
    torn: bool
    """Whether the last line is not a whole checkpoint. Such a line is skipped wherever it stands."""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error


def read_journal(path: Path) -> Journal:
    found: dict[str, Checkpoint] = {}
    lines, torn = {}, False
    for number, line in enumerate(read_bytes(path).split(b"\n"), 1):
        if checkpoint := _decode(path, line):
            found[checkpoint.id], lines[checkpoint.id] = checkpoint, number
        if line.strip():
            torn = checkpoint is None
    return Journal(sorted(found.values(), key=lambda checkpoint: checkpoint.number), lines, torn)


def _decode(path: Path, line: bytes) -> Checkpoint | None:
    try:
        written = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(written, dict) or not isinstance(version := written.get("version"), int):
        return None
    if version > FORMAT:
        raise UserError(
            f"{path} has checkpoints in format {version}, and this Chesterton knows formats up to {FORMAT}. "
            "Upgrade Chesterton. Nothing was changed"
        )
    values = []
    for name in Checkpoint._fields:
        default = Checkpoint._field_defaults.get(name)
        value = written.get(name, default)
        if default == ():
            if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
                return None
            value = tuple(value)
        elif not isinstance(value, str):
            return None
        values.append(value)
    checkpoint = Checkpoint._make(values)
    return checkpoint if checkpoint.id.removeprefix("CP-").isdecimal() and len(checkpoint.id) < 20 else None


def append(path: Path, checkpoint: Checkpoint) -> None:
    """On disk when it returns. The caller holds the lock."""
    line = json.dumps({"version": FORMAT, **checkpoint._asdict()}, ensure_ascii=False).encode(errors="replace") + b"\n"
    try:
        # It holds what the user typed, which may be secret.
        with open(path, "a+b", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            # A torn line stays, and is closed so that it cannot swallow this one.
            pending = memoryview(line if file.read(1) in (b"", b"\n") else b"\n" + line)
            try:
                while pending:
                    pending = pending[file.write(pending) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(size)
                raise
        if not size:
            sync_folder(path.parent)
            sync_folder(path.parent.parent)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}. The checkpoint was not saved") from error


def move(source: Path, target: Path, ids: Collection[str]) -> None:
    """Writes the target first, so that a crash leaves a checkpoint in both files, never in neither.

    The caller holds the lock.
    """
    present = read_journal(target).lines
    leaving = {number: id for id, number in read_journal(source).lines.items() if id in ids}
    lines = list(enumerate(read_bytes(source).split(b"\n"), 1))
    arriving = [line + b"\n" for number, line in lines if number in leaving and leaving[number] not in present]
    before = read_bytes(target)
    try:
        target.touch(0o600)
    except OSError as error:
        raise UserError(f"cannot write {target}: {error.strerror}. Nothing was changed") from error
    replace(target, b"".join([before, b"\n" if before[-1:] not in (b"", b"\n") else b"", *arriving]))
    replace(source, b"\n".join(line for number, line in lines if number not in leaving))
