"""Finds the labelled values in a run of lines, in any of the ways that people set a label off."""

import re
from typing import NamedTuple

from chesterton.records.labels import RULE_KEYS, key_of
from chesterton.records.markdown import BULLET, Document, Fence, Line, cells_of, heading_start, is_table_ruler

PROSE_KEYS = frozenset(
    ("context", "decision", "reason", "constraints", "options", "effects", "tried", "result", "cause", "lesson", "fix")
)
LIST_KEYS = RULE_KEYS | {"files", "except", "scope"}
_TELLING_KEYS = PROSE_KEYS | LIST_KEYS | {"status", "date", "supersedes"}
_OWN_SOURCE = re.compile(r"(?:command line|editor|agent)\b")
_SHORT_KEYS = frozenset(("id", "status", "date", "other"))

_LABEL = r"[^\s:：*`|\\\[<][^:：*`|\\]{0,59}?"
_FIELD = re.compile(
    rf"[\s>]*(?P<bullet>{BULLET})?(?:"
    rf"(?P<mark>\*\*|__|\*|_)(?P<marked>{_LABEL})(?:\s?[:：]\s?(?P=mark)|(?P=mark)\s?[:：]"
    rf"|(?P<loose>[.?]?(?P=mark)(?:\s[—–-](?=\s))?))"
    rf"|(?P<plain>{_LABEL})\s?[:：](?![:/\\]))[ \t　\xa0]*"
)
_FURTHER = re.compile(rf"(?:\*\*|(?<=[|·;，；] )|(?<=[|·；　]))({_LABEL})(?:[:：]\*\*|\*\*[:：]|[:：])[ \t]*")
_BULLET = re.compile(rf"\s*{BULLET}")


class Labelled(NamedTuple):
    """A field, with character offsets into the document."""

    key: str
    label: str
    line: int
    start: int
    value_start: int
    end: int
    fences: tuple[Fence, ...] = ()

    def value(self, document: Document) -> str:
        return document.text[self.value_start : self.end]


class _Opening(NamedTuple):
    key: str
    label: str
    value_column: int
    bulleted: bool = False
    marked: bool = False


def read_fields(document: Document, first: int, end: int) -> list[Labelled]:
    """A field under a heading such as `Decision` is found too, and that heading's value takes it in."""
    lines = document.lines
    openings = {i: opening for i in range(first, end) if (opening := _opening(lines[i]))}
    fields: list[Labelled] = []
    covered = first
    for index in range(first, end):
        line, opening = lines[index], openings.get(index)
        if opening and line.kind == "heading":
            fields.append(_field(document, index, opening, _end_of_section(lines, openings, index, end)))
        elif opening and index >= covered:
            last = _end_of_value(lines, openings, index, end)
            fields += _split(document, _field(document, index, opening, last))
            covered = last if opening.key not in ("", "other", "references") or line.kind == "matter" else covered
        elif opening and opening.key in LIST_KEYS and (_is_set_off(line, opening) or opening.key in RULE_KEYS):
            # A rule counts even where it is set under another field, such as Constraints.
            fields.append(_field(document, index, opening, _end_of_value(lines, openings, index, end)))
        elif opening and not opening.key and _is_set_off(line, opening):
            # It may be a misspelt rule.
            fields.append(_field(document, index, opening, index + 1))
        elif line.kind == "text" and line.text.lstrip().startswith("|"):
            fields += _row_field(document, index, end)
    return fields


def weight(fields: list[Labelled]) -> int:
    """How many different fields there are of those that entries have and other sections lack."""
    return len({field.key for field in fields} & _TELLING_KEYS)


def names_us_as_source(document: Document, fields: list[Labelled]) -> bool:
    return any(field.key == "source" and _OWN_SOURCE.match(field.value(document)) for field in fields)


def read_cell_fields(document: Document, index: int, start: int, end: int) -> list[Labelled]:
    """The fields that follow line breaks in a table cell, which is where a row keeps those that have no column."""
    breaks = [(start + m.start(), start + m.end()) for m in re.finditer(r"(?<!\\)<br ?/?>", document.text[start:end])]
    fields = []
    for (cut, left), (right, _) in zip(breaks, [*breaks[1:], (end, end)], strict=False):
        opening = _opening(Line(left, document.text[left:right], "text"))
        if opening and opening.key:
            fields.append(Labelled(opening.key, opening.label, index, cut, left + opening.value_column, right))
    return fields


def label_key(line: Line) -> str:
    """The meaning of the label that opens a line, if one does."""
    opening = _opening(line)
    return opening.key if opening else ""


def _opening(line: Line) -> _Opening | None:
    if line.kind == "heading":
        start = heading_start(line)
        label, colon, value = line.text[start:].replace("：", ":").partition(":")
        label = re.sub(r"^(?:\d\d?[.、](?:\d\d? )?|[一二三四五六七八九]、) ?|<!--.*", "", label[:80]).strip(" \t*_#")
        column = len(line.text) - len(value.lstrip("* \t")) if colon else len(line.text)
        return _Opening(key, label, column) if (key := key_of(label)) else None
    match = _FIELD.match(line.text) if line.kind in ("text", "matter", "fence") else None
    if not match:
        return None
    label = (match["marked"] or match["plain"]).strip()
    key = key_of(label)
    # Without a colon, emphasis makes a label only of a known word that ends there: `**Why.** Because`.
    if (loose := match["loose"]) and not (key and (loose != match["mark"] or match.end() == len(line.text))):
        return None
    if not key and (len(label.split()) > 5 or re.search("[,，。;；]", label)):
        return None
    return _Opening(key, label, match.end(), bool(match["bullet"]), bool(match["mark"]))


def _is_set_off(line: Line, opening: _Opening) -> bool:
    """As opposed to a wrapped line of prose that happens to start with a word and a colon."""
    return opening.bulleted or line.text.startswith("`", opening.value_column)


def _end_of_section(lines: list[Line], openings: dict[int, _Opening], first: int, end: int) -> int:
    for index in range(first + 1, end):
        line = lines[index]
        if line.level and (line.level <= lines[first].level or index in openings):
            return index
        if index in openings and openings[index].key and openings[first].key not in PROSE_KEYS:
            return index
    return end


def _end_of_value(lines: list[Line], openings: dict[int, _Opening], first: int, end: int) -> int:
    own, indent = openings[first], lines[first].indent
    empty = own.value_column == len(lines[first].text)
    listing, after_gap = False, False
    for index in range(first + 1, end):
        line, other = lines[index], openings.get(index)
        if line.kind in ("blank", "code"):
            after_gap = line.kind == "blank"
            continue
        if line.kind in ("heading", "divider", "hidden") or line.indent < indent - 1:
            return index
        if other and other.key and own.key in LIST_KEYS and not (other.key == "other" or line.kind == "matter"):
            return index
        if line.indent <= indent + (own.bulleted and bool(other and other.bulleted)):
            bulleted = bool(_BULLET.match(line.text))
            if other and (other.key or line.kind == "matter" or (other.marked and not bulleted)):
                return index
            if own.bulleted and bulleted:
                return index
            listing = bulleted and (empty or listing)
            runs_on = not after_gap and (own.key in PROSE_KEYS or lines[index - 1].text.rstrip().endswith((",", "、")))
            is_paragraph = own.key in PROSE_KEYS and not own.bulleted
            if not (empty or listing or runs_on or is_paragraph or (line.kind == "fence" and own.key in RULE_KEYS)):
                return index
        empty = after_gap = False
    return end


def _field(document: Document, first: int, opening: _Opening, end: int) -> Labelled:
    line = document.lines[first]
    last = document.lines[document.last_content(first, end)]
    start = line.start + opening.value_column
    value = document.text[start : last.end]
    start += len(value) - len(value.lstrip()) if value.strip() else 0
    fences = tuple(document.fences[i] for i in range(first, end) if i in document.fences)
    return Labelled(opening.key, opening.label, first, line.start, start, start + len(value.strip()), fences)


def _split(document: Document, field: Labelled) -> list[Labelled]:
    """`**Date:** 2026-03-02 · **Status:** accepted` is two fields. Prose is never split, whatever it quotes."""
    fields = [field]
    if field.key in _SHORT_KEYS:
        line_end = min(field.end, document.lines[field.line].end, field.value_start + 400)
        for match in _FURTHER.finditer(document.text, field.value_start, line_end):
            if (key := key_of(match[1])) and fields[-1].key in _SHORT_KEYS:
                before = document.text[fields[-1].value_start : match.start()].rstrip(" |·;，；　")
                fields[-1] = fields[-1]._replace(end=fields[-1].value_start + len(before))
                fields.append(Labelled(key, match[1], field.line, match.start(), match.end(), field.end))
    return fields


def _row_field(document: Document, index: int, end: int) -> list[Labelled]:
    """A row of a two-column table of labels and values. A header row of two labels is not one."""
    line = document.lines[index]
    cells = cells_of(line)
    if len(cells) != 2:
        return []
    label, value = (document.text[start:stop].strip("*_:： ") for start, stop in cells)
    is_header = index + 1 < end and is_table_ruler(document.lines[index + 1])
    key = key_of(label[:80])
    if not key or (is_header and (key not in _SHORT_KEYS or key_of(value[:80]))):
        return []
    return [Labelled(key, label, index, line.start, *cells[1])]
