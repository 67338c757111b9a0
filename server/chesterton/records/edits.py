"""Small changes to a log, and how any edit reaches a file without disturbing its other bytes."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8
from collections.abc import Iterable

from chesterton.model.entry import Entry, Field
from chesterton.model.errors import UserError
from chesterton.model.finding import Edit
from chesterton.model.text import Span
from chesterton.records.labels import label_for, language_of_labels, language_of_log


def quote(text: str) -> str:
    """As a code span, whatever backticks it holds."""
    text = re.sub(r"\s*[\r\n]\s*", " ", text)
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def add_field(entry: Entry, text: bytes, key: str, value: str) -> Edit:
    """After the entry's last field, and dressed like it. The edit's text ends with `value`, which is Markdown."""
    known = [field for field in entry.fields if field.key]
    label = label_for(key, language_of_labels([field.label for field in known]) or language_of_log(entry.text))
    if entry.text.lstrip().startswith("|") and "\n" not in entry.text:
        end = entry.span.start + len(entry.text.rstrip().removesuffix("|").rstrip().encode())
        return Edit(entry.path, Span(end, end), f"<br>{label}: " + value.replace("|", "\\|"))
    body = _end_of_front_matter(text)
    for field in reversed(known):
        dress = _dress(field, text) if field.span.start >= body else None
        if dress:
            spaced = text.endswith(b"\n\n", 0, field.span.start) and not dress[0].strip("*_ ") and dress[0] != "* "
            end = field.span.end + len(text[field.span.end : entry.span.end].partition(b"\n")[0])
            return Edit(entry.path, Span(end, end), "\n" * (1 + spaced) + dress[0] + label + dress[1] + value)
    item = re.match(r" *(?:[-*+]|\d+[.)]) +", entry.text)
    opening = "\n" + " " * item.end() if item else "\n\n" if "\n" in entry.text else "\n"
    return Edit(entry.path, Span(entry.span.end, entry.span.end), f"{opening}- {label}: {value}")


def _end_of_front_matter(text: bytes) -> int:
    return text.find(b"\n---", 3) if re.match(rb"---\n[^\n]+:", text) else 0


def _dress(field: Field, text: bytes) -> tuple[str, str] | None:
    """What stands before and after the label, if it opens a line and has a colon."""
    before, _, after = Span(field.span.start, field.value_span.start).of(text).partition(field.label)
    after = after.partition("\n")[0]
    opens_line = field.span.start == 0 or text[field.span.start - 1] == ord("\n")
    if not opens_line or not re.fullmatch(r"\s*(?:[-*+] +)?[*_]*", before) or not re.search("[:：]", after):
        return None
    return before, after if after.endswith((" ", "：")) else after + " "


def apply_edits(raw: bytes, edits: Iterable[Edit]) -> bytes:
    """The spans refer to the normalised text of `raw`. New lines end as most of the file's lines do."""
    body = raw.removeprefix(BOM_UTF8)
    # Where each CRLF stands once those before it have lost their CR.
    shortened = [match.start() - count for count, match in enumerate(re.finditer(b"\r\n", body))]
    counts = {
        b"\n": body.count(b"\n") - len(shortened),
        b"\r\n": len(shortened),
        b"\r": body.count(b"\r") - len(shortened),
    }
    line_end = max(counts, key=lambda end: counts[end])
    parts, position = [raw[: len(raw) - len(body)]], 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        _require_utf8(edit.path, body)
        start, end = (offset + bisect_left(shortened, offset) for offset in edit.span)
        parts += [body[position:start], edit.text.encode().replace(b"\n", line_end)]
        position = end
    return b"".join([*parts, body[position:]])


def _require_utf8(path: str, raw: bytes) -> None:
    try:
        raw.decode()
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8, so it cannot be changed safely. Save it as UTF-8.") from None
