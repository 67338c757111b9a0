"""Decides which parts of a log are its entries.

Each section is judged by the strongest sign that it shows: an id, then fields of its own, then entries inside it,
then a date or number. Sections and bullets with no sign are entries too, unless the log mostly has a stronger shape.
The log is then read again with what the first reading showed of it as a whole.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block, Group, is_signed
from chesterton.records.consensus import Consensus, find_consensus
from chesterton.records.contents import Contents
from chesterton.records.fields import LIST_KEYS, PROSE_KEYS, read_fields, weight
from chesterton.records.gathering import NAMES_A_LIST, are_sentences, gathers_list, topics_over_lists
from chesterton.records.ids import id_key
from chesterton.records.markdown import Document
from chesterton.records.recorded import with_all_records
from chesterton.records.runs import read_runs
from chesterton.records.sections import Section, read_sections
from chesterton.records.sifting import is_recorded, lists_are_details, sift, voters_among
from chesterton.records.statuses import flag_of
from chesterton.records.tables import read_rows


class Outline:
    def __init__(self, document: Document, kind: RecordKind) -> None:
        self._document = document
        self._kind = kind
        self._plain: list[tuple[Section, Group]] = []
        self._contents = Contents(document, kind)
        self.root = read_sections(document, kind)
        self._lists: dict[Section, list[Block]] = {}
        self._takes_lists = True
        self._has_ids = any(section.title.sure and not section.is_recorded for section in self.root.descendants())
        self._topics = frozenset() if self._has_ids else topics_over_lists(self._contents, self.root)
        self._consensus = Consensus()
        blocks = self._read()
        if lists_are_details(document, blocks, list(self._lists.values())):
            self._takes_lists = False
            blocks = self._read()
        self._consensus = find_consensus(document, self.root, blocks)
        if any(self._consensus):
            blocks = self._read()
        self.blocks = sift(document, blocks, kind)
        if all(is_recorded(document, block) for block in self.blocks):
            self.blocks = self._read_loosely() or self.blocks
        self.blocks = with_all_records(self._contents, self.root, self.blocks)

    def _read_loosely(self) -> list[Block]:
        """The last resort, for a log that is only paragraphs. One or two that look like entries may be its preface."""
        self._contents, self._takes_lists = Contents(self._document, self._kind, loosely=True), True
        blocks = sift(self._document, self._read(), self._kind)
        return blocks if sum(not is_recorded(self._document, block) for block in blocks) > 2 else []

    def _read(self) -> list[Block]:
        self._plain.clear()
        found = list(self._visit(self.root, Group()))
        return [*found, *self._plain_entries(found)]

    def _visit(self, section: Section, group: Group) -> Iterator[Block]:
        title = section.title
        if title.sure and not title.placeholder and not section.is_range:
            yield from self._with_id(section, group)
            return
        if title.is_counted and section.may_be_entry and section.has_content and not section.holds_ids:
            yield from self._with_nested(section, group, [c for c in section.children if c.title.is_counted])
            return
        if section.is_template:
            yield from self._after_template(section, group)
            return
        if section in self._topics:
            yield from self._under_topic(section, self._group(section, group))
            return
        if section in self._consensus.entries:
            yield self._block(section, group)
            return
        inner_group = self._group(section, group)
        small = [block._replace(group=inner_group) for block in self._small_entries(section)]
        listed = any(block.title.sure or block.shape == "run" or self._numbers_run_on for block in small)
        if not (listed or (small and section in self._consensus.lists)) and self._has_entry_fields(section):
            yield from self._with_nested(section, group, [c for c in section.children if _follows(section, c)])
            return
        waiting = len(self._plain)
        in_runs = {index for run in small if run.shape == "run" for index in range(run.first, run.end)}
        parts = [child for child in section.children if child.first not in in_runs]
        inner = [*small, *(block for child in parts for block in self._visit(child, inner_group))]
        claims_all = (title.named and title.words) or (title.id and all(block.shape == "item" for block in inner))
        owns = _is_dated_entry(section) or (claims_all and section.may_be_entry)
        if inner and owns and not listed and not any(map(is_signed, inner)):
            del self._plain[waiting:]
            for part in (section, *section.children):
                self._lists.pop(part, None)
            yield self._block(section, group)
        elif inner:
            yield from inner
        elif title.is_bare_date:
            del self._plain[waiting:]
            yield from self._under_date(section, group)
        elif section.may_be_entry and section.has_content and title.is_marked:
            del self._plain[waiting:]
            yield self._block(section, group)
        elif section.may_be_entry and section.has_content:
            self._plain.append((section, group))

    def _after_template(self, section: Section, group: Group) -> Iterator[Block]:
        """Entries that were added under the template's heading. One that only has a date may be its example."""
        dated = [child for child in section.children if _is_dated_entry(child)]
        for child in section.children:
            if child.holds_ids or (len(dated) > 1 and _is_dated_entry(child)):
                yield from self._visit(child, group)
        if not section.role:
            # `Decisions (D-###)` only shows the form of the ids under it.
            rows = read_rows(self._document, section.body, section.own_end, self._kind, is_main=False)
            yield from (row for row in rows if row.title.sure)

    def _under_topic(self, section: Section, group: Group) -> Iterator[Block]:
        rows = read_rows(self._document, section.body, section.own_end, self._kind, is_main=False)
        yield from (block._replace(group=group) for block in (*rows, *self._contents.items(section)))
        yield from (block for child in section.children for block in self._visit(child, group))

    def _with_id(self, section: Section, group: Group) -> Iterator[Block]:
        key = id_key(section.title.id)
        nested = [c for c in section.children if c.holds_ids and id_key(c.title.id) != key and not c.is_label]
        return self._with_nested(section, group, nested)

    def _with_nested(self, section: Section, group: Group, nested: list[Section]) -> Iterator[Block]:
        """An entry, and those that were set a heading level too deep after it."""
        yield self._block(section, group, nested[0].first if nested else section.end)
        for child in nested:
            yield from self._visit(child, group)

    def _under_date(self, section: Section, group: Group) -> list[Block]:
        """A bare date heads its subsections, else its bullets, else it is the entry itself."""
        inner = self._group(section, group)
        found = [self._block(child, inner) for child in section.children if child.may_be_entry]
        listed = [item for child in section.children if not child.key for item in self._contents.items(child)]
        items = [*self._contents.items(section), *(listed if are_sentences(self._document, listed) else ())]
        found = found or [item._replace(group=inner) for item in items]
        return found or ([self._block(section, group)] if section.has_content else [])

    def _has_entry_fields(self, section: Section) -> bool:
        if section.holds_ids or not section.may_be_entry:
            return False
        fields = self._contents.fields(section)
        parts = (child for child in section.children if not child.is_label and not _follows(section, child))
        rival = max((weight(self._contents.fields(child)) for child in parts), default=0)
        if not {field.key for field in fields} & (PROSE_KEYS | LIST_KEYS):
            # A status or a date alone may be that of a whole group.
            return weight(fields) > 0 and not rival
        return weight(fields) > 1 or rival < 2

    def _small_entries(self, section: Section) -> list[Block]:
        is_main = not (section.may_be_entry or section.is_aside or section.is_label or self._has_ids)
        rows = read_rows(self._document, section.body, section.own_end, self._kind, is_main=is_main)
        if section.is_aside and not section.is_index:
            recorded = [
                block for block in (*rows, *self._contents.items(section)) if is_recorded(self._document, block)
            ]
            return [*(row for row in rows if row.title.id and not is_recorded(self._document, row)), *recorded]
        is_list = self._numbers_run_on or section in self._consensus.lists
        if weight(self._contents.fields(section)) > 1 and section.may_be_entry and not is_list:
            return read_runs(self._contents, section)
        found = [*rows, *self._entry_items(section, beside_rows=bool(rows))]
        is_summary = section.is_index and not any(row.title.id for row in rows)
        older = [block for block in found if not is_recorded(self._document, block)]
        is_sure = self._numbers_run_on or any(map(is_signed, older))
        if older and (is_summary or not is_sure):
            self._lists[section] = older
            found = [block for block in found if self._takes_lists or is_recorded(self._document, block)]
        return found or read_runs(self._contents, section)

    def _entry_items(self, section: Section, *, beside_rows: bool) -> list[Block]:
        items = self._contents.items(section)
        if any(item.title.sure for item in items):
            return [item for item in items if item.title.sure or (item.title.date_range and item.title.words)]
        if self._numbers_run_on:
            return [item for item in items if item.title.id]
        signed = [
            item
            for item in items
            if ((item.title.date_range or item.title.flag) and item.title.words) or weight(item.fields)
        ]
        if section.is_index or beside_rows or section.title.id or section.title.has_dated_subject:
            return signed if not section.may_be_entry else []
        return items if 2 * len(signed) >= len(items) or self._is_a_list(section, items) else signed

    def _is_a_list(self, section: Section, items: list[Block]) -> bool:
        """Whether the section only gathers its bullets, rather than being an entry or an introduction that has some."""
        if section in self._consensus.lists:
            return len(items) > 1
        if not section.may_be_entry:
            is_numbered = self._kind == "failure" and all(item.title.id for item in items)
            has_sections = not self._contents.loosely and any(c.may_be_entry or c.holds_ids for c in section.children)
            return not section.is_label and (is_numbered or not has_sections)
        return not section.children and gathers_list(self._document, section, items, self._kind, self._has_one_section)

    @cached_property
    def _has_one_section(self) -> bool:
        return sum(s.may_be_entry and s.has_content and not s.is_recorded for s in self.root.descendants()) == 1

    @cached_property
    def _numbers_run_on(self) -> bool:
        """Whether one numbered list runs through the whole log, whatever headings part it."""
        lines = self._document.lines
        numbers = [found[0] for line in lines if line.kind == "text" and (found := re.match(r"\d+[.)、]", line.text))]
        sections = sum(line.level > 1 for line in lines)
        return not self._has_ids and len(set(numbers)) > max(0.9 * len(numbers), 2 * sections, 9)

    def _plain_entries(self, found: list[Block]) -> list[Block]:
        """Of the sections with no sign, those at the heading level that most entries have."""
        plain = [self._block(section, group) for section, group in self._plain]
        voters = {block.first for block in voters_among(self._document, [*found, *plain])}
        found = [block for block in found if block.first in voters]
        votes = Counter(section.level for section, _ in self._plain)
        votes.update(self._document.lines[block.first].level for block in found if block.shape == "heading")
        small = [block for block in found if block.shape != "heading"]
        if not votes or len(found) > 2 * votes.total() or sum(map(is_signed, small)) > votes.total():
            return []
        level = max(votes, key=lambda level: (votes[level], -level))
        return [block for block in plain if self._document.lines[block.first].level == level]

    def _group(self, section: Section, group: Group) -> Group:
        title = section.title
        if title.date_range and not title.id:
            group = group._replace(date=title.date, date_line=section.first)
        group = group._replace(is_aside=section.is_aside or (group.is_aside and section.role != "container"))
        return group._replace(status=flag_of(title.words, self._kind) or group.status)

    def _block(self, section: Section, group: Group, end: int | None = None) -> Block:
        end = section.end if end is None else end
        fields = read_fields(self._document, section.body, end)
        return Block("heading", section.first, end, section.title, fields, group)


def _follows(section: Section, child: Section) -> bool:
    """Whether a subsection is the next entry, set a level too deep."""
    return _is_dated_entry(section) and _is_dated_entry(child) and bool(child.title.date_range)


def _is_dated_entry(section: Section) -> bool:
    """`2026-03-02: Prices are integers` is one. `2026-03-02` and `2026-03-02 decisions` head a day's entries."""
    title = section.title
    gathers = NAMES_A_LIST.fullmatch(title.words[:80])
    return bool(title.date and title.words) and not (gathers or title.is_bare_date) and section.may_be_entry
