"""Reads task notes: each list item or paragraph is one note, of the kind that its label or its section names."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256

from chesterton.model.entry import Entry, Field, Log, Problem, Target
from chesterton.model.limits import MAX_LOG_BYTES
from chesterton.model.text import START, Span, normalise
from chesterton.records.dates import find_date
from chesterton.records.markdown import unescape
from chesterton.records.note_labels import (
    is_must_read,
    is_yes,
    items_in,
    kind_named,
    split_label,
)
from chesterton.records.note_outline import ITEM, Block, Section, field_on, indent_of, outline


def note_id(kind: str, title: str) -> str:
    """Made from the words, so that two branches never give one id to different notes and the file needs no ids."""
    return "NOTE-" + sha256(f"{kind} {' '.join(title.split())}".encode(errors="replace")).hexdigest()[:8]


def is_done(note: Entry) -> bool:
    return note.field("done") is not None


def ticked_ids(notes: Iterable[Entry]) -> list[str]:
    """A tick on one of a note's own items counts too. It changes the note's words, and so its id."""
    return [note.id for note in notes if is_done(note) or re.search(r"[-*+.)] \[[xX✓✔√]\] ", note.title)]


def read_notes(path: str, raw: bytes) -> Log:
    """A ticked note has the status `expired`. Fields that open the file, or a section, hold for all of its notes."""
    if len(raw) > MAX_LOG_BYTES:
        return Log(path, (), (Problem(START, f"These notes are larger than {MAX_LOG_BYTES >> 20} MiB", None, True),))
    text = normalise(raw)
    notes: list[Entry] = []
    shared: dict[tuple[Section, ...], list[Field]] = {}
    blocks: list[Block] = []
    for block in outline(text)[0]:
        opens_file = not blocks and len(block.sections) <= 1 and not any(section.kind for section in block.sections)
        fields = [field for line in block.lines if (field := field_on(line, scopes=opens_file))]
        if len(fields) == len(block.lines):
            shared.setdefault(() if opens_file else block.sections, []).extend(fields)
        else:
            blocks.append(block)
            # Beside a note, not under it, the mark may be meant for the items that follow too.
            beside = (field_on(line) for line in block.lines if indent_of(line) <= indent_of(block.lines[0]))
            shared.setdefault(block.sections, []).extend(f for f in beside if f and f.key == "private")
    distinct = {place: {(f.key, f.value): f for f in fields}.values() for place, fields in shared.items()}
    for block in blocks:
        depths = range(len(block.sections), -1, -1)
        inherited = [field for depth in depths for field in distinct.get(block.sections[:depth], ())]
        if note := _note(path, text, block, inherited):
            notes.append(note)
    return Log(path, tuple(notes))


def checkbox_span(note: Entry) -> Span | None:
    """The note's checkbox with the space after it, or the empty place for one. None if the note is no list item."""
    marker = re.match(ITEM, note.text.partition("\n")[0])
    if marker is None:
        return None
    start, end = marker.start(1) - 1 if marker[1] else marker.end(), marker.end()
    return Span(*(note.span.start + len(note.text[:index].encode()) for index in (start, end)))


def _note(path: str, text: bytes, block: Block, inherited: list[Field]) -> Entry | None:
    first = block.lines[0]
    marker = re.match(ITEM, first.text)
    own = {line: field for line in block.lines[1:] if (field := field_on(line))}
    opening = first.text[marker.end() if marker else 0 :]
    kind = next((section.kind for section in reversed(block.sections) if section.kind), None)
    label, value = split_label(opening)
    if value and (named := kind_named(label)) and (kind in (None, "note") or not marker):
        kind, opening = named, value
    prose = [opening, *(line.text for line in block.lines[1:] if line not in own)]
    title = unescape(" ".join(" ".join(prose).split()))
    if not title:
        return None
    box = marker[1] if marker else None
    kind = kind or ("next" if box else "note")
    fields = [*own.values(), *inherited]
    if box and box != " ":
        fields.append(Field("done", "", box, first.span, first.span))
    if block.sections and not block.sections[-1].kind and block.sections[-1].level > 1:
        # "Redis" means little without the "Tried on Monday" above it.
        fields.append(Field("heading", "", block.sections[-1].title, first.span, first.span))
    values = {field.key: field.value for field in reversed(fields)}
    span = Span(first.span.start, block.lines[-1].span.end)
    dated = [values.get("date", ""), title[:14], *(section.title for section in reversed(block.sections))]
    return Entry(
        id=note_id(kind, title),
        key=note_id(kind, title).lower(),
        kind=kind,
        title=title,
        path=path,
        span=span,
        heading=first.span,
        text=span.of(text),
        status="expired" if "done" in values else "active",
        date=next(filter(None, map(find_date, dated)), ""),
        until=find_date(values.get("until", "")),
        fields=tuple(fields),
        files=tuple(t for f in fields if f.key == "files" for t in _targets(text, f.value_span, items_in(f.value))),
        mentions=tuple(_targets(text, span, _path_words(title))),
        pinned=is_must_read(path) or is_yes(values.get("pinned", "no")),
        private=any(field.key == "private" and is_yes(field.value) for field in fields),
        source=unescape(values.get("source", "")),
    )


def _path_words(prose: str) -> list[str]:
    quoted = re.findall(r"`([^`]{1,300})`", prose)
    bare = (word.rstrip(".:") for word in re.findall(r"[\w./\\:#@+-]+", re.sub(r"`[^`]*`", " ", prose), re.ASCII))
    words = dict.fromkeys([*quoted, *bare])
    return [word for word in words if "://" not in word and re.search(r"\w/\w|\w\.[A-Za-z]\w{0,7}($|[:#])", word)]


def _targets(text: bytes, within: Span, items: list[str]) -> Iterator[Target]:
    for item in items:
        start = text.find(item.encode(), within.start, within.end)
        path, *names = re.split(r"::|#", re.sub(r"(:\d+(-\d+)?|#L\d+)+$", "", item))
        if start >= 0 and path:
            span = Span(start, start + len(item.encode()))
            yield Target(path.replace("\\", "/").removeprefix("./"), ".".join(names), span)
