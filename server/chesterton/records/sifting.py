"""Drops what has the shape of an entry but is none: index lines, blank forms and the notes around the entries."""

import re
from collections.abc import Callable

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block, governs, is_signed
from chesterton.records.fields import LIST_KEYS, PROSE_KEYS, names_us_as_source, weight
from chesterton.records.ids import id_key
from chesterton.records.labels import RULE_KEYS
from chesterton.records.markdown import Document
from chesterton.records.statuses import status_of

_PROMPT = re.compile(r"[\s*_-]*(?:\[[^\]]*\]|<[^>]*>|\([^)]*\)|\{[^}]*\}|（[^）]*）|\.\.\.|…|)[\s*_.]*")
# With more bullets than this for each section, a log is a list that has a few sections.
_DETAILS_AN_ENTRY = 4
_TOPIC_BYTES = 24

_Test = Callable[[Block], bool]


def sift(document: Document, blocks: list[Block], kind: RecordKind) -> list[Block]:
    blocks = _without_index(sorted(blocks, key=lambda block: block.first))
    blocks = _without_retirements(document, blocks, kind)
    blocks = [block for block in blocks if block.title.sure or not is_blank_form(document, block)]
    blocks = _without_asides(document, _without_side_tables(document, blocks))
    voters = voters_among(document, blocks)
    for select in (_among_ids, _among_marked, _among_forms):
        if (stands := select(document, voters)) is not None:
            return [block for block in blocks if stands(block) or governs(block) or is_recorded(document, block)]
    return blocks


def _among_ids(document: Document, voters: list[Block]) -> _Test | None:
    """Where entries have ids, a dated bullet or a numbered introduction is not one more."""
    levels = {_level(document, block) for block in voters if block.title.sure}
    with_ids = sum(block.title.sure or block.title.is_counted for block in voters)
    # Many dated entries are the log as it was kept before it had ids.
    has_dated_part = sum(bool(block.title.date and not block.title.id) for block in voters) > max(with_ids, 4)

    def stands(block: Block) -> bool:
        title = block.title
        is_peer = _level(document, block) in levels and (
            title.date_range or title.date or title.flag or block.group.date
        )
        is_dated = (is_peer and title.words) or (has_dated_part and title.date)
        return bool(title.sure or title.is_counted or is_dated) or _has_substance(block)

    others = sum(not (stands(block) or governs(block) or is_recorded(document, block)) for block in voters)
    return (lambda block: block.title.named or stands(block)) if with_ids > 2 or 0 < with_ids >= others else None


def _among_marked(document: Document, voters: list[Block]) -> _Test | None:
    """Among dated or numbered entries, a plain heading is one only if it has a field or makes a statement."""
    levels = {_level(document, block) for block in voters if block.title.date} - {0}

    def is_marked(block: Block) -> bool:
        return block.title.is_marked or bool(block.group.date)

    def stands(block: Block) -> bool:
        states = _level(document, block) in levels and len(block.title.words.encode()) > _TOPIC_BYTES
        return is_marked(block) or states or bool(weight(block.fields))

    return stands if _prevail(document, voters, is_marked) else None


def _among_forms(document: Document, voters: list[Block]) -> _Test | None:
    """Among sections with fields, one that has none is an entry only at their level."""
    levels = {_level(document, block) for block in voters if _has_substance(block)}

    def stands(block: Block) -> bool:
        return _level(document, block) in levels or block.title.is_marked or bool(weight(block.fields))

    return stands if _prevail(document, voters, _has_substance) else None


def _level(document: Document, block: Block) -> int:
    return document.lines[block.first].level


def _prevail(document: Document, blocks: list[Block], is_of_kind: _Test) -> bool:
    """Whether such blocks are most of the log. A table of tips has many rows, but little of the text."""
    kind = list(filter(is_of_kind, blocks))
    by_length = len(kind) > 1 and 3 * _length(document, kind) > 2 * _length(document, blocks)
    return len(kind) > 1 and (by_length or 3 * len(kind) > 2 * len(blocks))


def _length(document: Document, blocks: list[Block]) -> int:
    return sum(document.lines[block.end - 1].end - document.lines[block.first].start for block in blocks)


def _without_asides(document: Document, blocks: list[Block]) -> list[Block]:
    """The parts of an introduction or an appendix, unless that is where the log keeps most of its entries."""
    voters = voters_among(document, blocks)
    aside = {
        block.first
        for block in voters
        if block.group.is_aside and not (block.title.sure or block.title.named or block.title.date)
        if not (_has_substance(block) or governs(block) or is_recorded(document, block))
    }
    return [block for block in blocks if block.first not in aside] if 2 * len(aside) < len(voters) else blocks


def is_recorded(document: Document, block: Block) -> bool:
    """Whether Chesterton added it, going by the source that it names."""
    return names_us_as_source(document, block.fields)


def voters_among(document: Document, blocks: list[Block]) -> list[Block]:
    """The blocks that say what a log's entries look like. Adding records must not change how the old ones are read."""
    older = [block for block in blocks if not is_recorded(document, block)]
    return older if len(older) > 2 or any(is_signed(block) or block.shape != "heading" for block in older) else blocks


def lists_are_details(document: Document, blocks: list[Block], lists: list[list[Block]]) -> bool:
    """Whether the lists with no sign of entries are only parts of a log whose entries have another shape."""
    listed = {block.first for items in lists for block in items}
    others = [block for block in voters_among(document, blocks) if block.first not in listed and block.shape != "item"]
    signed = sum(map(is_signed, others))
    is_outnumbered = signed >= max(len(lists), 2) or len(others) >= max(2 * len(lists), 3)
    return bool(lists) and is_outnumbered and len(listed) <= _DETAILS_AN_ENTRY * len(others)


def is_blank_form(document: Document, block: Block) -> bool:
    """Whether every field of prose is empty, or only says in brackets what belongs there."""
    values = [field.value(document) for field in block.fields if field.key in PROSE_KEYS]
    is_dated = block.title.date or any(field.key == "source" for field in block.fields)
    return len(values) > 1 and not is_dated and all(len(value) < 300 and _PROMPT.fullmatch(value) for value in values)


def _has_substance(block: Block) -> bool:
    has_rules = any(field.key in RULE_KEYS for field in block.fields)
    return has_rules or (block.shape == "heading" and weight(block.fields) > 1)


def _without_index(blocks: list[Block]) -> list[Block]:
    """A row or bullet that repeats a section is its index line, and may hold the only word on its status."""
    sections = {name: i for i, block in enumerate(blocks) if block.shape == "heading" for name in _names(block)}
    kept = dict(enumerate(blocks))
    for position, block in enumerate(blocks):
        repeated = next((sections[name] for name in _names(block) if name in sections), None)
        if block.shape != "heading" and repeated is not None and not _has_substance(block):
            del kept[position]
            lacking = {"status", "date"} - {field.key for field in kept[repeated].fields}
            kept[repeated] = kept[repeated]._replace(lent=tuple(f for f in block.fields if f.key in lacking))
    return list(kept.values())


def _without_side_tables(document: Document, blocks: list[Block]) -> list[Block]:
    """In a log of sections, a short table with no ids or dates compares or sums up."""
    voters = voters_among(document, blocks)
    rows = [block for block in voters if block.shape == "row"]
    sections = [block for block in voters if block.shape == "heading" and (is_signed(block) or block.title.id)]
    keys = {field.key for row in rows for field in row.fields}
    is_short = len(sections) > 2 * len(rows) or (
        len(sections) > 1 and _length(document, sections) > 3 * _length(document, rows)
    )
    if not is_short or any(row.title.is_marked for row in rows) or keys & (LIST_KEYS | {"date"}):
        return blocks
    dropped = {row.first for row in rows}
    return [block for block in blocks if block.first not in dropped]


def _without_retirements(document: Document, blocks: list[Block], kind: RecordKind) -> list[Block]:
    """An entry's id and title, repeated further down with a status that retires it, are a note on that entry."""
    kept: list[Block] = []
    positions: dict[tuple[str, str], int] = {}
    for block in blocks:
        position = positions.setdefault((id_key(block.title.id), block.title.words), len(kept))
        status = next((field for field in block.fields if field.key == "status"), None)
        repeats = block.title.sure and position < len(kept) and not any(f.key in LIST_KEYS for f in block.fields)
        if repeats and status and status_of(words := status.value(document), kind) in ("superseded", "deprecated"):
            title = kept[position].title._replace(flag=status_of(words, kind), flag_words=words)
            kept[position] = kept[position]._replace(title=title)
        else:
            kept.append(block)
    return kept


def _names(block: Block) -> list[str]:
    if block.title.sure:
        return [id_key(block.title.id)]
    return [
        name
        for name in (
            block.title.words.casefold(),
            (block.shape != "item" or block.title.named) and id_key(block.title.id),
        )
        if name
    ]
