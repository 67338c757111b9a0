"""Cuts a file of task notes into sections, and into the list items and paragraphs that they hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chesterton.model.entry import Field, NoteKind
from chesterton.model.source import BRIEF_BEGIN, BRIEF_END
from chesterton.model.text import START, Span
from chesterton.records.dates import find_date
from chesterton.records.note_labels import field_named, is_flag, kind_named, kind_of_heading, split_label

ITEM = r"\s*(?:[-*+•](?:\s+|$)|\d{1,9}(?:[.)](?:\s+|$|(?=[^\0-~]))|[、．）]\s*))(?:\[([ xX✓✔√])\](?:\s+|$))?"
_HEADING = r" {0,3}(#{1,6})(?:\s+(.*)|$)"


class Line(NamedTuple):
    text: str
    span: Span


class Section(NamedTuple):
    kind: NoteKind | None
    title: str
    start: int
    level: int


class Block(NamedTuple):
    lines: list[Line]
    sections: tuple[Section, ...]
    """Those that hold it, outermost first."""


def sections_of(text: bytes) -> list[Section]:
    return outline(text)[1]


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


def _lines(text: bytes) -> Iterator[Line]:
    start = 0
    for line in without_comments(text).split(b"\n"):
        yield Line(line.decode().rstrip(), Span(start, start + len(line)))
        start += len(line) + 1


def outline(text: bytes) -> tuple[list[Block], list[Section]]:
    blocks: list[Block] = []
    sections: list[Section] = []
    within: dict[int, Section] = {}
    current: list[Line] = []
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
                blocks.append(Block([line._replace(text=title)], tuple(within.values())))
        elif not fence and re.fullmatch(r"[-=*_ ]{3,}", words):
            current = []
        elif current and (fence or words.startswith(("```", "~~~")) or _continues(current, line, gap=gap)):
            current.append(line)
        else:
            current = [line]
            blocks.append(Block(current, tuple(within.values())))
        if fence:
            fence = "" if words.startswith(fence) and not words.strip(fence[0]) else fence
        elif (opened := re.match(r"`{3,}(?=[^`]*$)|~{3,}", words)) and line.span < last_fence.get(words[0], START):
            fence = opened[0]
        gap = False
    return blocks, sections


def _heading(line: str, below: str, current: list[Line], *, gap: bool) -> tuple[int, str]:
    if found := re.match(_HEADING, line):
        return len(found[1]), (found[2] or "").rstrip("# ")
    # Above the line that closes front matter there is a label, and above a rule any sentence.
    could_head = (gap or not current) and not re.match(ITEM, line) and not split_label(line)[0]
    if re.fullmatch("={3,}|-{3,}", below) and could_head and (below[0] == "=" or kind_of_heading(line)):
        return 1 if below[0] == "=" else 2, line.strip()
    # `Next steps:` or `**Next steps**` on a line of its own heads what follows.
    label, value = split_label(line)
    title = label if label and not value else line if re.fullmatch(r"\*\*[^*]+\*\*", line) else ""
    is_nested = current and line[0].isspace()
    return (7, title) if kind_named(title) and not is_nested and not re.match(ITEM, line) else (0, "")


def indent_of(line: Line) -> int:
    return len(line.text.expandtabs(4)) - len(line.text.expandtabs(4).lstrip())


def _continues(block: list[Line], line: Line, *, gap: bool) -> bool:
    if indent_of(line) > indent_of(block[0]) + 1:
        return True
    if gap:
        return False
    if field_on(block[0], scopes=True):
        return bool(field_on(line, scopes=True))
    return bool(field_on(line)) or not (re.match(ITEM, line.text) or kind_named(split_label(line.text)[0]))


def field_on(line: Line, *, scopes: bool = False) -> Field | None:
    label, value = split_label(line.text)
    key = field_named(label)
    if not key or not value or (key in ("applies", "spares") and not scopes):
        return None
    if (key in ("date", "until") and not find_date(value)) or (key in ("pinned", "private") and not is_flag(value)):
        return None
    end = line.span.start + len(line.text.encode())
    return Field(key, label, value, line.span, Span(end - len(value.encode()), end))
