"""Decides which parts of a log are its entries.

Each section is judged by the strongest sign that it shows: an id, then fields of its own, then entries inside it,
then a date or number. A section with no sign is an entry only if those like it are, or if the log has nothing better.
"""

import re
from collections import Counter
from collections.abc import Iterator

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block, Group, weight
from chesterton.records.fields import LIST_KEYS, PROSE_KEYS, Labelled, read_fields
from chesterton.records.ids import id_key
from chesterton.records.labels import RULE_KEYS
from chesterton.records.lists import is_bold, read_items
from chesterton.records.markdown import Document
from chesterton.records.sections import Section, read_sections
from chesterton.records.statuses import flag_of
from chesterton.records.tables import read_rows
from chesterton.records.titles import Title

_OPENS_A_RUN = ("decision", "date", "title", "id", "context", "tried", "result")


class Outline:
    def __init__(self, document: Document, kind: RecordKind) -> None:
        self._document = document
        self._kind = kind
        self._unmarked: list[tuple[Section, Group]] = []
        self.root = read_sections(document, kind)
        marked = list(self._visit(self.root, Group()))
        self.blocks = _without_index(sorted([*marked, *self._like(marked)], key=lambda block: block.first))

    def _visit(self, section: Section, group: Group) -> Iterator[Block]:
        title = section.title
        if title.sure and not title.placeholder and not section.is_range:
            yield from self._with_id(section, group)
            return
        if section.is_template:
            yield from (block for child in section.children if child.holds_ids for block in self._visit(child, group))
            return
        fields = [] if section.holds_ids else self._own_fields(section)
        inner_group = self._group(section, group)
        small = self._small_entries(section, inner_group, fields)
        listed = any(block.title.sure or block.shape == "run" for block in small)
        if section.may_be_entry and not listed and self._has_entry_fields(section, fields):
            yield self._block(section, section.end, group)
            return
        waiting = len(self._unmarked)
        inner = [*small, *(block for child in section.children for block in self._visit(child, inner_group))]
        if inner:
            yield from inner
        elif title.date_range and not title.words and section.level and not title.id:
            yield from self._under_date(section, group, waiting)
        elif section.may_be_entry and (title.named or title.date or title.id) and section.has_content:
            del self._unmarked[waiting:]
            yield self._block(section, section.end, group)
        elif not section.is_aside:
            self._unmarked.append((section, group))

    def _with_id(self, section: Section, group: Group) -> Iterator[Block]:
        key = id_key(section.title.id)
        nested = [c for c in section.children if c.holds_ids and id_key(c.title.id) != key and not c.is_label]
        yield self._block(section, nested[0].first if nested else section.end, group)
        for child in nested:
            yield from self._visit(child, group)

    def _under_date(self, section: Section, group: Group, waiting: int) -> list[Block]:
        """A bare date heads its subsections, else its bullets, else it is the entry itself."""
        inner = self._group(section, group)
        del self._unmarked[waiting:]
        found = [self._block(child, child.end, inner) for child in section.children if child.may_be_entry]
        found = found or [item._replace(group=inner) for item in self._items(section)]
        return found or ([self._block(section, section.end, group)] if section.has_content else [])

    def _own_fields(self, section: Section) -> list[Labelled]:
        """Those of its own text and its label subsections, but not of the list items or subsections in it."""
        end = next((child.first for child in section.children if not child.is_label), section.end)
        fields = read_fields(self._document, section.body, end)
        if any(self._document.lines[field.line].indent > 1 for field in fields):
            inside = {i for item in self._items(section) if weight(item.fields) for i in range(item.first, item.end)}
            fields = [
                field for field in fields if field.line not in inside or not self._document.lines[field.line].indent
            ]
        return fields + [child.as_field for child in section.children if child.is_label and child.first >= end]

    def _has_entry_fields(self, section: Section, fields: list[Labelled]) -> bool:
        keys = {field.key for field in fields}
        if not keys & (PROSE_KEYS | LIST_KEYS):
            # A status or a date alone may be that of a whole group.
            return weight(fields) > 0 and not any(weight(self._own_fields(child)) for child in section.children)
        rivals = (child for child in section.children if not child.is_label and weight(self._own_fields(child)) > 1)
        return weight(fields) > 1 or next(rivals, None) is None

    def _small_entries(self, section: Section, group: Group, fields: list[Labelled]) -> list[Block]:
        rows = list(read_rows(self._document, section.body, section.own_end, self._kind))
        if section.is_aside and not section.is_index:
            return [row for row in rows if row.title.id]
        items = self._items(section)
        numbered = self._kind == "failure" and not (section.title.id or section.title.date or weight(fields))
        signs = [i.title.sure or bool(i.title.date_range and i.title.words) or weight(i.fields) > 0 for i in items]
        if not section.is_index and 2 * sum(signs) >= len(items) and not any(i.title.sure for i in items):
            signs = [True] * len(items)
        items = [item for item, sign in zip(items, signs, strict=True) if sign or (numbered and item.title.id)]
        if weight(fields) > 1 and section.may_be_entry:
            rows, items = [], []
        return [block._replace(group=group) for block in [*rows, *items] or self._runs(section, fields)]

    def _runs(self, section: Section, fields: list[Labelled]) -> list[Block]:
        telling = [field for field in fields if field.key in PROSE_KEYS or field.key in _OPENS_A_RUN]
        if weight(fields) < 2 or not telling or telling[0].key not in _OPENS_A_RUN:
            return []
        starts = [field.line for field in telling if field.key == telling[0].key]
        if section.may_be_entry and (section.title.words or section.title.id or len(starts) < 2):
            return []
        limit = next((child.first for child in section.children if not child.is_label), section.end)
        ends = [*starts[1:], limit if limit > starts[-1] else section.end]
        runs = [(first, end, read_fields(self._document, first, end)) for first, end in zip(starts, ends, strict=True)]
        return [
            Block("run", first, end, Title("", self._document.lines[first].start), own)
            for first, end, own in runs
            if any(
                field.key in PROSE_KEYS and re.match(r"[\s*-]*[^\s*\[<-]", field.value(self._document)) for field in own
            )
        ]

    def _like(self, marked: list[Block]) -> list[Block]:
        """The unmarked sections or items that are entries all the same."""
        lines = self._document.lines
        plain = [(s, group) for s, group in self._unmarked if s.may_be_entry and s.has_content]
        if marked:
            levels = {
                lines[block.first].level for block in marked if block.shape == "heading" and not _is_marked(block)
            }
            if any(block.title.sure for block in marked) or 2 * sum(map(_is_marked, marked)) > len(marked) + 1:
                levels = set()
            listed = any(block.shape == "item" and not _is_marked(block) for block in marked)
            if not listed:
                return [self._block(s, s.end, group) for s, group in plain if s.level in levels]
        lists = [(s, [i._replace(group=self._group(s, g)) for i in self._items(s)]) for s, g in self._unmarked]
        items = [item for _, found in lists for item in found]
        bold = [item for item in items if is_bold(self._document, item)]
        only_lists = all(
            found and found[0].first <= s.body + 1 for s, found in lists if s.may_be_entry and s.has_content
        )
        if marked or not plain or (only_lists and (self._kind == "failure" or 2 * len(bold) > len(items))):
            return bold if 2 * len(bold) > len(items) else items
        counts = Counter(section.level for section, _ in plain)
        level = max(counts, key=lambda level: (counts[level], -level))
        return [self._block(s, s.end, group) for s, group in plain if s.level == level]

    def _items(self, section: Section) -> list[Block]:
        return read_items(self._document, section.body, section.own_end, self._kind)

    def _group(self, section: Section, group: Group) -> Group:
        title = section.title
        if title.date_range and not title.id:
            group = group._replace(date=title.date, date_line=section.first)
        return group._replace(status=flag_of(title.words, self._kind) or group.status)

    def _block(self, section: Section, end: int, group: Group) -> Block:
        return Block(
            "heading", section.first, end, section.title, read_fields(self._document, section.body, end), group
        )


def _is_marked(block: Block) -> bool:
    return bool(block.title.id or block.title.date or block.title.named)


def _without_index(blocks: list[Block]) -> list[Block]:
    """A row or bullet that repeats a section is its index line, and may hold the only word on its status."""
    sections = {name: i for i, block in enumerate(blocks) if block.shape == "heading" for name in _names(block)}
    with_ids = sum(block.title.sure for block in blocks)
    kept: dict[int, Block] = dict(enumerate(blocks))
    for position, block in enumerate(blocks):
        repeated = next((sections[name] for name in _names(block) if name in sections), None)
        if block.shape != "heading" and repeated is not None:
            del kept[position]
            section = kept.get(repeated)
            if section:
                lacking = {"status", "date"} - {field.key for field in section.fields}
                kept[repeated] = section._replace(lent=tuple(field for field in block.fields if field.key in lacking))
        elif with_ids > 1 and not block.title.sure and not _stands_without_id(block):
            del kept[position]
    return list(kept.values())


def _stands_without_id(block: Block) -> bool:
    """In a log whose entries have ids, a dated note or a numbered introduction is not one more."""
    keys = {field.key for field in block.fields}
    return bool(keys & RULE_KEYS) or (block.shape == "heading" and weight(block.fields) > 1)


def _names(block: Block) -> list[str]:
    if block.title.sure:
        return [id_key(block.title.id)]
    return [name for name in (block.title.words.casefold(), block.shape != "item" and id_key(block.title.id)) if name]
