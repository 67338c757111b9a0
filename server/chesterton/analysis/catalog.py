"""All the records of one revision, each with the status that it really has."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache

from chesterton.analysis.globs import selector
from chesterton.analysis.listing import folders_above
from chesterton.analysis.revision import Revision
from chesterton.model.entry import Entry, FileKind, Log, Problem
from chesterton.model.source import Settings
from chesterton.model.text import START
from chesterton.records.archives import archive_of, is_archive, original_of
from chesterton.records.discovery import find_logs, is_adr, is_boot_file
from chesterton.records.ids import citation_keys, id_prefix

BOOT_FOLDER = ".init.d/"
Identity = tuple[str, int, str]


def _read(path: str, raw: bytes, kind: FileKind) -> Log:
    if kind == "notes":
        from chesterton.records.notes import read_notes

        return read_notes(path, raw)
    from chesterton.records.reader import read_log

    return read_log(path, raw, kind)


def find_record_files(paths: Collection[str], settings: Settings, *, booted: bool) -> dict[str, FileKind]:
    found: dict[str, FileKind] = {}
    staging = settings.staging or ("STAGING.md" if booted else "")
    for path in (staging, BOOT_FOLDER + "03-staging-notes.md"):
        if path in paths:
            found[path] = "notes"
    found.update(find_logs(paths))
    configured: list[tuple[tuple[str, ...], FileKind]] = [
        (settings.notes, "notes"),
        (settings.decisions, "decision"),
        (settings.failures, "failure"),
    ]
    for globs, kind in configured:
        if globs:
            found.update(dict.fromkeys(filter(selector(globs), paths), kind))
    found.update(
        {archive_of(path): kind for path, kind in found.items() if kind != "notes" and archive_of(path) in paths}
    )
    return found


def log_of(entry: Entry) -> str:
    """The file, or the ADR folder, within which the entry's id should be unique."""
    return log_at(entry.path)


@lru_cache(maxsize=4096)
def log_at(path: str) -> str:
    return path.rpartition("/")[0] + "/" if is_adr(path) else path


def identity(entry: Entry) -> Identity:
    return entry.path, entry.span.start, entry.key


class Catalog:
    def __init__(self, revision: Revision, today: str, private_logs: Mapping[str, FileKind]) -> None:
        booted = revision.listing.has_folder(BOOT_FOLDER)
        self.kinds = find_record_files(revision.paths, revision.settings, booted=booted)
        self.kinds.update(private_logs)
        # Later files lose to earlier ones when they repeat an entry.
        order = sorted(self.kinds, key=lambda p: (p in private_logs, BOOT_FOLDER in p, is_archive(p), p.count("/"), p))
        self.raws = {path: revision.raw(path) for path in order}
        read = [log for path in order if (log := self._load(revision, path, private=path in private_logs))]
        self.logs = tuple(log for log in read if self.kinds[log.path] != "notes")
        self.notes = tuple(note for log in read if self.kinds[log.path] == "notes" for note in log.entries)
        self._index(_without_repeats(self.logs), today)

    def _load(self, revision: Revision, path: str, *, private: bool) -> Log | None:
        raw = self.raws[path]
        if raw is None:
            why = revision.why_unreadable(path)
            return Log(path, (), (Problem(START, f"This log cannot be read: {why}", None, True),)) if why else None
        log: Log = revision.memo.get_all([revision.job(_read, path, raw, self.kinds[path])])[0]
        return log._replace(entries=tuple(entry._replace(private=True) for entry in log.entries)) if private else log

    def _index(self, written: list[Entry], today: str) -> None:
        dated = [
            entry._replace(status="expired") if entry.status == "active" and entry.is_expired(today) else entry
            for entry in written
        ]
        self._by_key = _group(dated, lambda entry: entry.key)
        self._retired_by: dict[Identity, Entry] = {}
        for entry in dated:
            if entry.status == "active" and not entry.private:
                for old in self._named(entry.supersedes, entry):
                    self._retired_by[identity(old)] = entry
        self.entries = tuple(
            entry._replace(status="superseded") if identity(entry) in self._retired_by else entry for entry in dated
        )
        self._by_key = _group(self.entries, lambda entry: entry.key)
        self._by_path = _group([*self.entries, *self.notes], lambda entry: entry.path)

    def _named(self, ids: Iterable[str], by: Entry) -> list[Entry]:
        found = (self.find(written, near=by.path) for written in ids)
        return [entry for entry in found if entry and identity(entry) != identity(by)]

    def find(self, written: str, near: str = "") -> Entry | None:
        """The entry that an id means in the file `near`: that of the nearest log."""
        return min(self.find_all(written), key=lambda entry: distance(entry.path, near), default=None)

    def find_all(self, written: str) -> list[Entry]:
        return next((self._by_key[key] for key in citation_keys(written) if key in self._by_key), [])

    def means(self, written: str, entry: Entry, near: str) -> bool:
        """Whether an id in the file `near` stands for the entry, which may be one that only the base has."""
        if entry.key not in citation_keys(written):
            return False
        nearest = self.find(written, near)
        return nearest is None or distance(entry.path, near)[1:] <= distance(nearest.path, near)[1:]

    def entries_in(self, path: str) -> list[Entry]:
        return self._by_path.get(path, [])

    def entry_at(self, path: str, offset: int) -> Entry | None:
        return next((e for e in reversed(self.entries_in(path)) if e.span.start <= offset <= e.span.end), None)

    def successor(self, entry: Entry) -> Entry | None:
        return self._retired_by.get(identity(entry)) or next(iter(self._named(entry.superseded_by, entry)), None)

    def see_also(self, entry: Entry) -> list[Entry]:
        """The entries whose `Supersedes` names this one among other words."""
        return self._see_also.get(identity(entry), [])

    @cached_property
    def _see_also(self) -> dict[Identity, list[Entry]]:
        pointers: dict[Identity, list[Entry]] = {}
        for entry in self.entries:
            for target in self._named(entry.see_also, entry):
                pointers.setdefault(identity(target), []).append(entry)
        return pointers

    @cached_property
    def prefixes(self) -> frozenset[str]:
        return frozenset(id_prefix(entry.id) for entry in self.entries)

    def is_log(self, path: str) -> bool:
        return self.kinds.get(path, "notes") != "notes"

    def is_record_file(self, path: str) -> bool:
        return path in self.kinds or is_boot_file(path) or self._is_archive(path)

    def _is_archive(self, path: str) -> bool:
        return is_archive(path) and original_of(path) in self.kinds


def distance(log: str, path: str) -> tuple[bool, bool, int]:
    """Orders logs by how near they are to a file: the file itself, then the logs of the folders that hold it."""
    home = home_of(log)
    return log != path, not path.startswith(home), -sum(path.startswith(f) for f in folders_above(home + "_"))


def home_of(log: str) -> str:
    """The folder that a log speaks for: `packages/a/` for `packages/a/docs/adr/0001-x.md`."""
    folders = log.split("/")[: -2 if is_adr(log) else -1]
    keepers = {"doc", "docs", "documentation", "architecture", "governance", "memory-bank", "文档"}
    kept = next((i for i, name in enumerate(folders) if name.lower() in keepers or name.startswith(".")), len(folders))
    return "".join(name + "/" for name in folders[:kept])


def _group(entries: Iterable[Entry], key: Callable[[Entry], str]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return groups


def _without_repeats(logs: Iterable[Log]) -> list[Entry]:
    """A copy in the boot folder gives way to the main log's entry, and so does the same text under a second name."""
    entries: list[Entry] = []
    keys: set[str] = set()
    copies: set[tuple[str, str]] = set()
    for log in logs:
        home = home_of(log.path)
        if BOOT_FOLDER in log.path:
            fresh = [entry for entry in log.entries if entry.key not in keys]
        else:
            fresh = [entry for entry in log.entries if (home, entry.text) not in copies]
        entries += fresh
        keys.update(entry.key for entry in fresh)
        copies.update((home, entry.text) for entry in fresh)
    return entries
