"""Reads task notes: each list item or paragraph is one note, of the kind that its label or its section names."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from chesterton.model.entry import Entry, Field, Log, NoteKind, Problem, Target
from chesterton.model.limits import MAX_LOG_BYTES
from chesterton.model.source import BRIEF_BEGIN, BRIEF_END
from chesterton.model.text import START, Span, normalise
from chesterton.records.dates import find_date
from chesterton.records.markdown import unescape
from chesterton.records.note_labels import (
    field_named,
    is_flag,
    is_must_read,
    is_yes,
    items_in,
    kind_named,
    kind_of_heading,
    split_label,
)

_ITEM = r"\s*(?:[-*+•](?:\s+|$)|\d{1,9}(?:[.)](?:\s+|$|(?=[^\0-~]))|[、．）]\s*))(?:\[([ xX✓✔√])\](?:\s+|$))?"
_HEADING = r" {0,3}(#{1,6})(?:\s+(.*)|$)"


class _Line(NamedTuple):
    text: str
    span: Span


class Section(NamedTuple):
    kind: NoteKind | None
    title: str
    start: int
    level: int


class _Block(NamedTuple):
    lines: list[_Line]
    sections: tuple[Section, ...]
    """Those that hold it, outermost first."""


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
    blocks: list[_Block] = []
    for block in _outline(text)[0]:
        opens_file = not blocks and len(block.sections) <= 1 and not any(section.kind for section in block.sections)
        fields = [field for line in block.lines if (field := _field(line, scopes=opens_file))]
        if len(fields) == len(block.lines):
            shared.setdefault(() if opens_file else block.sections, []).extend(fields)
        else:
            blocks.append(block)
            # Beside a note, not under it, the mark may be meant for the items that follow too.
            beside = (_field(line) for line in block.lines if _indent(line) <= _indent(block.lines[0]))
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
    marker = re.match(_ITEM, note.text.partition("\n")[0])
    if marker is None:
        return None
    start, end = marker.start(1) - 1 if marker[1] else marker.end(), marker.end()
    return Span(*(note.span.start + len(note.text[:index].encode()) for index in (start, end)))


def sections_of(text: bytes) -> list[Section]:
    return _outline(text)[1]


def without_comments(text: bytes) -> bytes:
    """With comments that open a line, and generated blocks, blanked. Offsets stay as they were."""
    kept, position = [], 0
    opening = re.compile(rb"^[ \t]*(<!--)", re.MULTILINE)
    while found := opening.search(text, position):
        closing = BRIEF_END.encode() if text.startswith(BRIEF_BEGIN.encode(), found.start(1)) else b"-->"
        end = text.find(closing, found.end())
        if end < 0:
            break
        end += len(closing)
        kept += [text[position : found.start()], re.sub(rb"[^\n]", b" ", text[found.start() : end])]
        position = end
    return b"".join([*kept, text[position:]])


def _lines(text: bytes) -> Iterator[_Line]:
    start = 0
    for line in without_comments(text).split(b"\n"):
        yield _Line(line.decode().rstrip(), Span(start, start + len(line)))
        start += len(line) + 1


def _outline(text: bytes) -> tuple[list[_Block], list[Section]]:
    blocks: list[_Block] = []
    sections: list[Section] = []
    within: dict[int, Section] = {}
    current: list[_Line] = []
    fence, gap = "", False
    lines = list(_lines(text))
    # A fence that never closes is taken as plain text, so that it hides no note.
    last_fence = {line.text.strip()[0]: line.span for line in lines if re.fullmatch(r"\s*(`{3,}|~{3,})", line.text)}
    for line, below in zip(lines, [*(line.text for line in lines[1:]), ""], strict=True):
        words = line.text.strip()
        if not words:
            gap = True
            continue
        level, title = (0, "") if fence else _heading(line.text, below, current, gap=gap)
        if level:
            label, value = split_label(title)
            # A file's title names its subject, as in "Payment goals", and not the kind of all that is in it.
            kind = kind_of_heading(title) if level > 1 else kind_named(title) or kind_named(label)
            sections.append(Section(kind, title, line.span.start, level))
            within = {depth: section for depth, section in within.items() if depth < level} | {level: sections[-1]}
            current = []
            if value and kind_named(label):
                blocks.append(_Block([line._replace(text=title)], tuple(within.values())))
        elif not fence and re.fullmatch(r"[-=*_ ]{3,}", words):
            current = []
        elif current and (fence or words.startswith(("```", "~~~")) or _continues(current, line, gap=gap)):
            current.append(line)
        else:
            current = [line]
            blocks.append(_Block(current, tuple(within.values())))
        if fence:
            fence = "" if words.startswith(fence) and not words.strip(fence[0]) else fence
        elif (opened := re.match(r"`{3,}(?=[^`]*$)|~{3,}", words)) and line.span < last_fence.get(words[0], START):
            fence = opened[0]
        gap = False
    return blocks, sections


def _heading(line: str, below: str, current: list[_Line], *, gap: bool) -> tuple[int, str]:
    if found := re.match(_HEADING, line):
        return len(found[1]), (found[2] or "").rstrip("# ")
    # Above the line that closes front matter there is a label, and above a rule any sentence.
    could_head = (gap or not current) and not re.match(_ITEM, line) and not split_label(line)[0]
    if re.fullmatch("={3,}|-{3,}", below) and could_head and (below[0] == "=" or kind_of_heading(line)):
        return 1 if below[0] == "=" else 2, line.strip()
    # `Next steps:` or `**Next steps**` on a line of its own heads what follows.
    label, value = split_label(line)
    title = label if label and not value else line if re.fullmatch(r"\*\*[^*]+\*\*", line) else ""
    is_nested = current and line[0].isspace()
    return (7, title) if kind_named(title) and not is_nested and not re.match(_ITEM, line) else (0, "")


def _indent(line: _Line) -> int:
    return len(line.text.expandtabs(4)) - len(line.text.expandtabs(4).lstrip())


def _continues(block: list[_Line], line: _Line, *, gap: bool) -> bool:
    if _indent(line) > _indent(block[0]) + 1:
        return True
    if gap:
        return False
    if _field(block[0], scopes=True):
        return bool(_field(line, scopes=True))
    return bool(_field(line)) or not (re.match(_ITEM, line.text) or kind_named(split_label(line.text)[0]))


def _field(line: _Line, *, scopes: bool = False) -> Field | None:
    label, value = split_label(line.text)
    key = field_named(label)
    if not key or not value or (key in ("applies", "spares") and not scopes):
        return None
    if (key in ("date", "until") and not find_date(value)) or (key in ("pinned", "private") and not is_flag(value)):
        return None
    end = line.span.start + len(line.text.encode())
    return Field(key, label, value, line.span, Span(end - len(value.encode()), end))


def _note(path: str, text: bytes, block: _Block, inherited: list[Field]) -> Entry | None:
    first = block.lines[0]
    marker = re.match(_ITEM, first.text)
    own = {line: field for line in block.lines[1:] if (field := _field(line))}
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
