"""A record that Chesterton wrote is an entry, however the text around it has come to be read."""

from bisect import bisect_right
from collections.abc import Iterator

from chesterton.records.blocks import Block, is_signed
from chesterton.records.contents import Contents
from chesterton.records.fields import read_fields
from chesterton.records.markdown import Document
from chesterton.records.sections import Section
from chesterton.records.sifting import is_recorded


def with_all_records(contents: Contents, root: Section, blocks: list[Block]) -> list[Block]:
    """`blocks` are in order. One that has taken in a record ends before it."""
    starts = [block.first for block in blocks]
    missed = []
    kept = list(blocks)
    for record in _records_in(contents, root):
        position = bisect_right(starts, record.first) - 1
        holder = blocks[position] if position >= 0 and record.first < blocks[position].end else None
        if holder and (holder.first == record.first or holder.title.sure):
            continue
        if holder and record.first < kept[position].end:
            kept[position] = _ended(contents.document, holder, record.first)
        missed.append(record)
    return sorted([*kept, *missed], key=lambda block: block.first)


def _records_in(contents: Contents, section: Section) -> Iterator[Block]:
    """In the order of the log."""
    document = contents.document
    if section.title.sure or section.is_template:
        return
    items = [item for item in contents.items(section) if is_recorded(document, item) and is_signed(item)]
    yield from (item for item in items if _has_own_source(document, item))
    if section.may_be_entry and section.is_recorded and not items:
        yield Block("heading", section.first, section.own_end, section.title, section.own_fields)
    for child in section.children:
        yield from _records_in(contents, child)


def _has_own_source(document: Document, item: Block) -> bool:
    """As opposed to a bullet that only stands before the fields of its section."""
    return any(field.key == "source" and document.lines[field.line].indent for field in item.fields)


def _ended(document: Document, block: Block, end: int) -> Block:
    first = block.first if block.shape == "run" else block.first + 1
    return block._replace(end=end, fields=read_fields(document, first, end))
