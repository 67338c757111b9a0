"""Adds a record to a log. Nothing is returned until it has been read back as that record and no other change."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from chesterton.model.entry import Draft, Entry, Log, RecordKind
from chesterton.model.errors import UserError
from chesterton.model.finding import Edit
from chesterton.model.text import START, line_number, normalise
from chesterton.records.adr_folder import AdrFolder
from chesterton.records.edits import apply_edits
from chesterton.records.labels import language_of_log
from chesterton.records.markdown import Document, unescape
from chesterton.records.numbering import next_dated_id
from chesterton.records.placing import Layout
from chesterton.records.reader import read_log
from chesterton.records.rendering import title_spellings

_FIRST_IDS = {"decision": "DEC-0000", "failure": "FAIL-0000"}
_LOG_TITLES = {
    ("decision", "en"): "Decision log",
    ("decision", "zh"): "决策日志",
    ("failure", "en"): "Failures",
    ("failure", "zh"): "失败记录",
}


class Addition(NamedTuple):
    id: str
    path: str
    data: bytes
    """The whole new file."""
    edit: Edit


def add_record(
    path: str, raw: bytes | None, draft: Draft, *, taken: Iterable[str] = (), language: str = "", like: str = ""
) -> Addition:
    """`raw` is None for a log that does not exist yet.

    `language` and `like`, an id whose style to follow, are used where the log has no entries to go by.
    """
    raw = raw or b""
    log = _writable(path, raw, draft.kind)
    text = normalise(raw).decode()
    if not text.strip():
        language = language or language_of_log(draft.title + draft.reason)
    layout = Layout(path, text, draft.kind, language)
    like = layout.like or like or _FIRST_IDS[draft.kind]
    fresh = next_dated_id(like, draft.date, [*taken, *(e.id for e in log.entries)])
    heading = "" if text.strip() else f"# {_LOG_TITLES[draft.kind, 'zh' if language == 'zh' else 'en']}\n\n"
    for edit in _attempts(layout, draft, fresh):
        addition, entry = _read_back(log, raw, edit._replace(text=heading + edit.text), draft.kind)
        if entry and _says(entry, draft):
            return addition
    raise UserError(f"A record added to {path} would not read back as written. Add it by hand, or use another log.")


def insert_entry(path: str, raw: bytes, kind: RecordKind, entry_text: str) -> Addition:
    """Puts an entry that was written for one version of a log into another."""
    log = _writable(path, raw, kind)
    layout = Layout(path, normalise(raw).decode(), kind)
    entry_text = entry_text.strip("\n")
    beside = [layout.beside_neighbour(entry_text)] if layout.neighbour else []
    for edit in [*beside, layout.appended(entry_text)]:
        addition, entry = _read_back(log, raw, edit, kind)
        if entry:
            return addition
    raise UserError(f"The new record does not fit into the unsaved text of {path}. Save or revert that file first.")


def add_adr(folder: str, files: Mapping[str, bytes], draft: Draft, *, taken: Iterable[str] = ()) -> Addition:
    """A new file, named and laid out like the latest of `files`."""
    adrs = AdrFolder(files, draft, taken)
    path = posixpath.join(folder, adrs.new_name)
    for text in adrs.renderings():
        data = text.replace("\n", adrs.line_end).encode()
        entries = read_log(path, data, draft.kind).entries
        if len(entries) == 1 and _says(entries[0], draft):
            return Addition(entries[0].id, path, data, Edit(path, START, text))
    raise UserError(f"A record added to {folder} would not read back as written. Add it by hand, or use another log.")


def _writable(path: str, raw: bytes, kind: RecordKind) -> Log:
    log = read_log(path, raw, kind)
    for problem in log.problems:
        if problem.hides_entries:
            line = line_number(normalise(raw), problem.span.start)
            raise UserError(f"Nothing was added to {path}. Line {line}: {problem.message}")
    document = Document(normalise(raw).decode())
    # What is left open at the end hides nothing yet, but it would hide the new record.
    fences = (fence.first for fence in document.fences.values() if fence.end == len(document.lines))
    if (left_open := next(fences, document.open_comment)) is not None:
        raise UserError(f"Nothing was added to {path}. Line {left_open + 1} opens a fence or comment. Close it.")
    return log


def _attempts(layout: Layout, draft: Draft, fresh: str) -> Iterator[Edit]:
    titles = title_spellings(draft)
    yield from filter(None, (layout.like_neighbours(draft, fresh, title) for title in titles))
    yield from (layout.at_the_end(draft, fresh, title) for title in titles)
    # Alone in a heading, `Q27` is a word. `Q-27` is the same id, and is read as one.
    yield from (layout.at_the_end(draft, re.sub(r"^([A-Z]+)(?=\d)", r"\1-", fresh), title) for title in titles)


def _read_back(log: Log, raw: bytes, edit: Edit, kind: RecordKind) -> tuple[Addition, Entry | None]:
    """The entry is None unless the edit adds just one and leaves the others as they were."""
    data = apply_edits(raw, [edit])
    after = read_log(log.path, data, kind)
    end = edit.span.start + len(edit.text.encode())
    new = [entry for entry in after.entries if edit.span.start <= entry.span.start < end]
    others = Counter((entry.title, entry.status, entry.text) for entry in after.entries if entry not in new)
    intact = others == Counter((entry.title, entry.status, entry.text) for entry in log.entries)
    if len(new) != 1 or not intact or any(problem.hides_entries for problem in after.problems):
        return Addition("", log.path, data, edit), None
    return Addition(new[0].id, log.path, data, edit), new[0]


def _says(entry: Entry, draft: Draft) -> bool:
    states_status = any(field.key == "status" for field in entry.fields) and bool(draft.fields)
    return entry.title == unescape(title_spellings(draft)[-1]) and (states_status or entry.status == draft.status)
