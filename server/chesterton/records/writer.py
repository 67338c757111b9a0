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
from chesterton.records.adr import read_file_block
from chesterton.records.edits import apply_edits
from chesterton.records.labels import language_of_log
from chesterton.records.markdown import Document, unescape
from chesterton.records.naming import id_of_file, slug
from chesterton.records.numbering import next_dated_id, next_id
from chesterton.records.placing import Layout, retitled, title_spellings
from chesterton.records.reader import read_log
from chesterton.records.rendering import as_text, parts_of, render_fields, style_of

__all__ = ["Addition", "add_adr", "add_record", "insert_entry", "next_id"]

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
    path: str, raw: bytes | None, draft: Draft, *, taken: Iterable[str] = (), language: str = ""
) -> Addition:
    """`raw` is None for a log that does not exist yet. `language` is used where the log has no entries to go by."""
    raw = raw or b""
    log = _writable(path, raw, draft.kind)
    text = normalise(raw).decode()
    if not text.strip():
        language = language or language_of_log(draft.title + draft.reason)
    layout = Layout(path, text, draft.kind, language)
    fresh = next_dated_id(layout.like or _FIRST_IDS[draft.kind], draft.date, [*taken, *(e.id for e in log.entries)])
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
    documents = {path: Document(normalise(files[path]).decode()) for path in sorted(files, key=_age, reverse=True)}
    found = ((path, document, read_file_block(document, path, draft.kind)) for path, document in documents.items())
    records = [(path, document, block) for path, document, block in found if block]
    ids = [*taken, *files, *(block.title.id for _, _, block in records)]
    examples = [(document, block) for _, document, block in records[:10]]
    style = style_of(examples, language_of_log(examples[0][0].text if examples else draft.title + draft.reason))
    like = records[0] if records else None
    name = _adr_name(like[0] if like else "0000-.md", draft, ids)
    path = posixpath.join(folder, name)
    fields = render_fields(parts_of(draft, style, dated=False, with_status=True), style)
    for title in title_spellings(draft):
        heading = f"# {title}"
        if like:
            heading = _adr_heading(like[1], like[2].header, like[2].title.id, id_of_file(name), ids, draft, title)
        edit = Edit(path, START, f"{heading}\n\n{fields}\n")
        data = edit.text.replace("\n", "\r\n" if like and b"\r\n" in files[like[0]] else "\n").encode()
        entries = read_log(path, data, draft.kind).entries
        if len(entries) == 1 and _says(entries[0], draft):
            return Addition(entries[0].id, path, data, edit)
    raise UserError(f"A record added to {folder} would not read back as written. Add it by hand, or use another log.")


def _age(path: str) -> tuple[bool, int, str]:
    """Orders file names by their number, since ADR-9 is older than ADR-10."""
    name = posixpath.basename(path)
    number = re.search(r"\d{1,6}", id_of_file(name))
    is_dated = id_of_file(name) == name.rpartition(".")[0] and re.match(r"\d{4}-?\d\d", name)
    return bool(number), 0 if is_dated or not number else int(number[0]), name


def _adr_name(like: str, draft: Draft, taken: list[str]) -> str:
    old, words = id_of_file(like), slug(draft.title, 10, 60) or draft.kind
    if dated := re.match(r"(?:19|20)\d\d(-?)[01]\d(\1[0-3]\d)?(?!\d)", old):
        stem = f"{draft.date[: 10 if dated[2] else 7].replace('-', dated[1])}-{words}"
    elif re.fullmatch(r"[A-Za-z]*[-_]?\d+", old):
        return f"{next_id(old, taken)}{'_' if posixpath.basename(like).startswith(old + '_') else '-'}{words}.md"
    else:
        # A name such as `index` or `0001` would not be taken for this record's.
        stem = f"{draft.date}-{words}"
    used = {id_of_file(one) if one.endswith(".md") else one for one in taken}
    return f"{next_id(stem + '-1', used) if stem in used else stem}.md"


def _adr_heading(document: Document, index: int, old: str, new: str, taken: list[str], draft: Draft, title: str) -> str:
    from chesterton.records.sections import heading_title

    line = document.lines[index]
    written = heading_title(document, index, draft.kind) if line.text.startswith("#") else None
    number = re.search(r"\d+$", new)
    if written and written.id and number and (written.sure or written.is_numbered):
        fresh = re.sub(r"\d+[a-z]?$", lambda old: str(int(number[0])).zfill(len(old[0])), written.id)
        return retitled(document, line.start, written, fresh, draft.date, title)
    in_front_matter = document.lines[0].text == "---" and re.search(rf"(?m)^id: *['\"]?{re.escape(old)}", document.text)
    return f"---\nid: {next_id(old, taken)}\n---\n\n# {title}" if in_front_matter else f"# {title}"


def _writable(path: str, raw: bytes, kind: RecordKind) -> Log:
    log = read_log(path, raw, kind)
    for problem in log.problems:
        if problem.hides_entries:
            line = line_number(normalise(raw), problem.span.start)
            raise UserError(f"Nothing was added to {path}. Line {line}: {problem.message}")
    return log


def _attempts(layout: Layout, draft: Draft, fresh: str) -> Iterator[Edit]:
    titles = title_spellings(draft)
    yield from filter(None, (layout.like_neighbours(draft, fresh, title) for title in titles))
    yield from (layout.at_the_end(draft, fresh, title) for title in titles)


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
    return entry.title == unescape(as_text(draft.title, thorough=True)) and (
        states_status or entry.status == draft.status
    )
