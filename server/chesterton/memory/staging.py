"""Changes to a file of task notes. Every other byte stays."""

import re
from collections.abc import Iterable, Sequence

from chesterton.memory.marked import gap_after
from chesterton.model.entry import Entry, NoteKind
from chesterton.model.finding import Edit
from chesterton.model.text import Span, normalise
from chesterton.records.edits import apply_edits
from chesterton.records.markdown import unescape
from chesterton.records.note_labels import field_label, field_named, kind_named, section_title, split_label
from chesterton.records.note_outline import sections_of
from chesterton.records.notes import checkbox_span, read_notes
from chesterton.records.rendering import as_text

_TICKABLE = ("goal", "criterion", "next")


def render_note(
    kind: NoteKind,
    title: str,
    language: str,
    *,
    date: str,
    source: str,
    files: Sequence[str] = (),
    until: str = "",
    pinned: bool = False,
    private: bool = False,
    tickable: bool = False,
) -> str:
    yes = "是" if language == "zh" else "yes"
    fields = {
        "date": date,
        "source": as_text(source),
        "files": ", ".join(f"`{file}`" for file in files),
        "until": until,
        "pinned": yes if pinned else "",
        "private": yes if private else "",
    }
    lines = [f"- {'[ ] ' if tickable or kind in _TICKABLE else ''}{_as_note_text(title)}"]
    return "\n".join(lines + [f"  - {field_label(key, language)}: {value}" for key, value in fields.items() if value])


def _as_note_text(title: str) -> str:
    """Escaped so that it is read back, and rendered, as words: not as a label, a checkbox or a heading."""
    text = as_text(title)
    label = split_label(text)[0]
    if kind_named(label) or field_named(label):
        text = re.sub("[:：]", lambda colon: "\\:" if colon[0] == ":" else f"&#{ord(colon[0])};", text, count=1)
    return "\\" + text if re.match(r"[#>~]|[-*+_ ]+($| )|\[.\]", text) else text


def one_line(text: str) -> str:
    """The words of a note as they will be read back."""
    return unescape(as_text(text))


def with_note(path: str, raw: bytes, kind: NoteKind, note: str, language: str) -> bytes:
    """Puts a rendered note at the end of the first section of its kind, or of a new one."""
    text = normalise(raw)
    sections = sections_of(text)
    index = next((i for i, section in enumerate(sections) if section.kind == kind and section.level > 1), None)
    if index is None:
        end, added = len(text), f"{gap_after(text)}## {section_title(kind, language)}\n\n{note}\n"
    else:
        start = sections[index].start
        limit = sections[index + 1].start if index + 1 < len(sections) else len(text)
        end = min(len(text[:limit].rstrip(b"\n")) + 1, len(text))
        follows_item = any(
            start < old.span.start < limit and checkbox_span(old) for old in read_notes(path, raw).entries
        )
        before = gap_after(text[:end])
        added = f"{before[1:] if follows_item else before}{note}\n" + ("\n" if end == limit < len(text) else "")
    return apply_edits(raw, [Edit(path, Span(end, end), added)])


def with_ticks(raw: bytes, notes: Iterable[Entry]) -> bytes:
    return apply_edits(raw, [Edit(note.path, span, "[x] ") for note in notes if (span := checkbox_span(note))])


def without_entries(raw: bytes, entries: Iterable[Entry]) -> bytes:
    """Takes whole lines out, with the empty ones after them if an empty one comes before."""
    text = normalise(raw)
    spans: list[Span] = []
    path = ""
    for entry in sorted(entries, key=lambda entry: entry.span):
        path, start = entry.path, text.rfind(b"\n", 0, entry.span.start) + 1
        end = text.find(b"\n", start + len(text[start : entry.span.end].rstrip())) + 1 or len(text)
        if spans and start <= spans[-1].end:
            start = spans.pop().start
        while text.endswith(b"\n\n", 0, start) and text.startswith(b"\n", end):
            end += 1
        spans.append(Span(start, end))
    if spans and spans[-1].end == len(text) and text.endswith(b"\n\n", 0, spans[-1].start):
        spans[-1] = Span(spans[-1].start - 1, len(text))
    return apply_edits(raw, [Edit(path, span, "") for span in spans])


def reads_as_task_notes(raw: bytes) -> bool:
    """Whether a file has our sections or is only a list. Anything else named STAGING.md describes a deployment."""
    sections = sections_of(normalise(raw))
    if any(kind_named(section.title) not in (None, "note") for section in sections):
        return True
    return len(sections) <= 1 and all(map(checkbox_span, read_notes("", raw).entries))
