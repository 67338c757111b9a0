"""Writes a decision or a failure into the right log, under an id that nobody else has."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chesterton import storage
from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import BOOT_FOLDER, distance, home_of, identity, log_at
from chesterton.app.memory.boot import refresh_critical
from chesterton.checks.log import broken_rules
from chesterton.model.entry import Draft, Entry, Log, RecordKind
from chesterton.model.errors import UserError
from chesterton.project.branches import versions_elsewhere
from chesterton.project.project import Project
from chesterton.records.archives import archive_of
from chesterton.records.discovery import is_adr, is_doubtful
from chesterton.records.reader import read_log
from chesterton.records.writer import Addition, add_adr, add_record

_NEW_LOGS: dict[RecordKind, str] = {"decision": "DECISION_LOG.md", "failure": "FAILURES.md"}


class Recorded(NamedTuple):
    entry: Entry
    analysis: Analysis
    warning: str = ""
    """What else should have been updated and was not. The record itself is safe."""


def target_log(analysis: Analysis, kind: RecordKind, near: str = "") -> str:
    """The log that a new record about `near` goes to, which may not exist yet. An ADR folder ends with `/`."""
    catalog, snapshot = analysis.catalog, analysis.snapshot
    logs = [
        log
        for log in catalog.logs
        if catalog.kinds[log.path] == kind and log.path not in snapshot.private_logs and _takes_records(log)
    ]
    homes = {home_of(log.path) for log in logs}
    # Among the logs of several packages, none speaks for a file that is in no package.
    if not logs or (len(homes) > 1 and not any(near.startswith(home) for home in homes)):
        named = snapshot.now.settings.decisions if kind == "decision" else snapshot.now.settings.failures
        return next((path for path in named if path.endswith(".md") and "*" not in path), _NEW_LOGS[kind])

    def unlikelihood(log: Log) -> tuple[object, ...]:
        other, outside, closeness = distance(log.path, near)
        nearness = other, outside, 0 if outside else closeness
        return (
            *nearness,
            log.unrecognised,
            not log.entries,
            is_doubtful(log.path) and is_adr(log.path),
            is_adr(log.path),
        )

    return log_at(min(logs, key=unlikelihood).path)


def _takes_records(log: Log) -> bool:
    is_history = any(word in log.path.lower() for word in ("archive", "归档"))
    # `adr/log.md` may be one record, about logging, and then has its file's name for an id.
    is_one_record = not is_adr(log.path) and [entry.id for entry in log.entries] == ["log"]
    return (
        BOOT_FOLDER not in log.path
        and not (is_history or is_one_record)
        and bool(log.entries or not is_doubtful(log.path))
    )


def record(project: Project, draft: Draft, *, near: str = "", unsaved: Mapping[str, bytes] | None = None) -> Recorded:
    """The record is on disk when this returns. Its id passes those in the `unsaved` versions of logs too."""
    with storage.locked(project.prepare_local()):
        saved = project.snapshot()
        before = Analysis(saved)
        near = near or next(iter(draft.files), "")
        log = project.private_logs[draft.kind] if draft.private else target_log(before, draft.kind, near)
        if not (log.endswith("/") or log in saved.listing.paths or project.belongs(log)):
            raise UserError(f"{log} is ignored or excluded, so a record in it would not be read. Nothing was recorded")
        addition = compose(before, log, draft, list(taken_ids(project, before, log, draft.kind, unsaved or {})))
        after = Analysis(saved.with_texts({addition.path: addition.data}))
        entry = _read_back(after, addition)
        storage.replace(project.locate(addition.path), addition.data)
        try:
            refresh_critical(project, after)
        except UserError as error:
            return Recorded(entry, after, f"{entry.id} was recorded, but the boot files were not updated: {error}")
        return Recorded(entry, after)


def compose(analysis: Analysis, log: str, draft: Draft, taken: list[str]) -> Addition:
    now = analysis.snapshot.now
    if log.endswith("/"):
        beside = {one.path: now.raw(one.path) or b"" for one in analysis.catalog.logs if _is_in(one.path, log)}
        return add_adr(log.rstrip("/"), beside, draft, taken=taken)
    if why := now.why_unreadable(log):
        raise UserError(f"cannot add to {log}: {why}. Nothing was recorded")
    archived = (entry.id for entry in reversed(analysis.catalog.entries_in(archive_of(log))) if entry.id_span)
    return add_record(log, now.raw(log), draft, taken=taken, language=now.settings.language, like=next(archived, ""))


def _is_in(path: str, log: str) -> bool:
    return log in (path, posixpath.dirname(path) + "/")


def _read_back(analysis: Analysis, addition: Addition) -> Entry:
    entry = next((one for one in analysis.catalog.entries_in(addition.path) if one.id == addition.id), None)
    if entry is None:
        raise UserError(f"a new entry in {addition.path} would not be read back. Nothing was recorded")
    for finding in broken_rules(analysis):
        if finding.entry and identity(finding.entry) == identity(entry):
            raise UserError(f"{finding.what.replace(entry.id, 'the record', 1)}. Nothing was recorded")
    return entry


def taken_ids(
    project: Project, analysis: Analysis, log: str, kind: RecordKind, unsaved: Mapping[str, bytes]
) -> Iterator[str]:
    """Packages number their entries apart. Private records are cited from anywhere, so they share every sequence."""
    private, memo = analysis.snapshot.private_logs, analysis.snapshot.now.memo
    home = home_of(log + "0.md" if log.endswith("/") else log)

    def shares_ids(path: str) -> bool:
        return log in private or path in private or home_of(path) == home

    entries = (*analysis.catalog.entries, *analysis.records.base.entries)
    yield from (entry.id for entry in entries if shares_ids(entry.path))
    texts = [
        (path, raw)
        for path, raw in unsaved.items()
        if shares_ids(path) and (path == log or analysis.catalog.is_log(path))
    ]
    public = target_log(analysis, kind) if log in private else log
    for version in versions_elsewhere(project.git, public) if project.git else ():
        if public.endswith("/"):
            yield from version.decode(errors="replace").split("\0")
        else:
            texts.append((public, version))
    for path, raw in texts:
        yield from memo.get(_ids_in, path, raw, kind)


def _ids_in(path: str, raw: bytes, kind: RecordKind) -> tuple[str, ...]:
    return tuple(entry.id for entry in read_log(path, raw, kind).entries)
