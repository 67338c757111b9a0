"""Entries that are list items, or paragraphs that open with an id, a date or a bold sentence."""

import re
from collections.abc import Iterator

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block
from chesterton.records.fields import label_key, read_fields
from chesterton.records.markdown import BULLET, Document, Line, is_table_ruler
from chesterton.records.roles import is_to_fill_in
from chesterton.records.titles import Title, plain_title, read_title

ITEM = re.compile(rf" {{0,3}}(?P<bullet>{BULLET})?")
DASH_LIKE = ("—", "–", "-", "|", "｜", "·")
_LINK_TO_ENTRY = re.compile(r"\**\[[^\]]{1,300}\]\((?:#|[^)\s]{1,300}\.md)")
_HEADLINE_BYTES = 30
# The dated line that memory-bank tools put in every new log.
_STAMP = "Log of updates made"
_BOLD_LEAD = re.compile(r"\*\*((?:[^*]|\*(?!\*))+)\*\*")
_BOLD_PHRASE = re.compile(r"\*\*[^*]{2,300}(?<![:：])\*\*(?![:：])")
_HEADLINE_ALONE = re.compile(rf"({_BOLD_PHRASE.pattern})\W*(?:\([^()]*\)\W*)?")


def read_items(document: Document, first: int, end: int, kind: RecordKind, *, loosely: bool = False) -> list[Block]:
    """Every outermost item in the range. Whether they are entries is for the caller to judge.

    `loosely` takes any line that starts with an id, a date or a bold phrase for one.
    """
    openings = list(_openings(document, first, end, kind, loosely))
    blocks = []
    for (index, title), (following, _) in zip(openings, [*openings[1:], (end, None)], strict=False):
        stop = _end_of_item(document.lines, index, following)
        words = document.lines[index].text[_margin(document.lines[index]) :]
        is_filler = document.last_content(index, stop) == index and is_to_fill_in(words)
        if not (title.placeholder or is_filler or _LINK_TO_ENTRY.match(words)):
            blocks.append(Block("item", index, stop, title, read_fields(document, index + 1, stop)))
    return blocks


def is_bold(document: Document, block: Block) -> bool:
    line = document.lines[block.first]
    return line.text.startswith("**", _margin(line))


def states_a_claim(document: Document, block: Block) -> bool:
    return _is_a_claim(_BOLD_LEAD.match(_unwrapped(document.lines, block.first), _margin(document.lines[block.first])))


def is_run_of_claims(document: Document, items: list[Block]) -> bool:
    """Whether several items, and most, each open with a bold sentence."""
    claims = sum(item.shape == "item" and states_a_claim(document, item) for item in items)
    return claims > 1 and 2 * claims > len(items)


def has_headline(document: Document, block: Block) -> bool:
    """Whether it opens with a bold phrase that is too long for a label."""
    bold = _BOLD_PHRASE.match(_unwrapped(document.lines, block.first), _margin(document.lines[block.first]))
    return bool(bold and len(bold[0].encode()) >= _HEADLINE_BYTES)


def _margin(line: Line) -> int:
    item = ITEM.match(line.text)
    return item.end() if item else 0


def _openings(document: Document, first: int, end: int, kind: RecordKind, loosely: bool) -> Iterator[tuple[int, Title]]:
    indent: int | None = None
    under_paragraph = in_table = False
    for index in range(first, end):
        line = document.lines[index]
        in_table = is_table_ruler(line) or (in_table and ("|" in line.text or line.kind == "blank"))
        item = ITEM.match(line.text) if line.kind == "text" else None
        if not item or (indent is not None and line.indent > indent + 1) or line.text.startswith(("|", ">")):
            continue
        # A row need not start with a bar.
        if in_table and not item["bullet"] and not _has_field_under(document.lines, index):
            continue
        title = _title(line._replace(text=_unwrapped(document.lines, index)), item, kind)
        if not item["bullet"] and line.text.startswith("**") and re.match(r"[A-Z]+[-.]\d", title.id):
            title = title._replace(sure=_opens_paragraph(document, index, title))
        is_bold_number = not item["bullet"] and line.text.startswith("**") and title.is_numbered
        marked = title.sure or title.named or bool(title.date_range) or is_bold_number
        if title.words.rstrip(".") == _STAMP or (label_key(line) and not (title.named and title.id)):
            continue
        if item["bullet"]:
            if marked or not under_paragraph:
                indent = line.indent
                yield index, title
        elif (
            (marked and (loosely or _opens_paragraph(document, index, title)))
            or (_opens_with_a_claim(document.lines, index) and not document.repeats_lead(index))
            or (loosely and _BOLD_PHRASE.match(line.text))
        ):
            indent, under_paragraph = line.indent, True
            yield index, title


def _has_field_under(lines: list[Line], index: int) -> bool:
    return index + 1 < len(lines) and "|" not in lines[index + 1].text and bool(label_key(lines[index + 1]))


def _opens_paragraph(document: Document, index: int, title: Title) -> bool:
    """`**D-4: Title**` and `[2026-03-02] - Title` do. A sentence that starts with an id or a date does not."""
    lead = document.text[document.lines[index].start : title.start].strip()
    return lead.startswith(("**", "[")) or lead.endswith((":", "：", *DASH_LIKE))


def _opens_with_a_claim(lines: list[Line], index: int) -> bool:
    """`**Prices are whole cents.** Floats lost one.` does. So does a long bold line. A short phrase is a label."""
    text = _unwrapped(lines, index)
    alone = _HEADLINE_ALONE.fullmatch(text)
    is_headline = bool(alone and len(alone[1].encode()) >= _HEADLINE_BYTES)
    return lines[index - 1].kind != "text" and (is_headline or _is_a_claim(_BOLD_LEAD.match(text)))


def _is_a_claim(bold: re.Match[str] | None) -> bool:
    if not bold or not bold[1].endswith((".", "。")):
        return False
    return len(bold[1].split()) > 3 or (not bold[1].isascii() and len(bold[1]) > 8 and " " not in bold[1])


def _unwrapped(lines: list[Line], index: int) -> str:
    """A line, with the next if the bold phrase that opens it is closed only there."""
    text = lines[index].text
    following = lines[index + 1] if index + 1 < len(lines) else None
    is_open = text.count("**") == 1 and text.startswith("**", _margin(lines[index]))
    wraps = (
        is_open and following and following.kind == "text" and not re.match(rf"\s*(?:{BULLET}|\*\*)", following.text)
    )
    return f"{text} {following.text}" if following and wraps and "**" in following.text else text


def _title(line: Line, item: re.Match[str], kind: RecordKind) -> Title:
    text, offset = line.text[item.end() :], line.start + item.end()
    title = read_title(text, offset, kind)
    if title.id and not (title.sure or title.named or text.startswith(("**", "["))):
        title = read_title(text, offset, kind, with_id=False)
    # The bold part is the title, and what follows it is the entry's prose.
    bold = _BOLD_LEAD.match(text) or _BOLD_LEAD.match(text, title.start - offset)
    if bold and (words := text[max(title.start - offset, bold.start(1)) : bold.end(1)].rstrip(" .:：。")):
        title = title._replace(words=plain_title(words))
    number = re.match(r"\d+", item["bullet"] or "")
    if number and not title.id:
        start = line.start + item.start("bullet")
        return title._replace(id=number[0], id_range=(start, start + number.end()))
    return title


def _end_of_item(lines: list[Line], first: int, limit: int) -> int:
    """A bullet ends at the first unindented paragraph that is not one of its fields."""
    bulleted = bool(lines[first].text[: _margin(lines[first])].strip())
    for index in range(first + 1, limit):
        line = lines[index]
        outside = bulleted and line.kind == "text" and lines[index - 1].kind == "blank" and not line.indent
        if line.kind == "divider" or (outside and not label_key(line)):
            return index
    return limit
