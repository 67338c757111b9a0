"""Decides which parts of a log are its entries.

Each section is judged by the strongest sign that it shows: an id, then fields of its own, then entries inside it,
then a date or number. Sections and bullets with no sign are entries too, unless the log mostly has a stronger shape.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block, Group, is_signed, weight
from chesterton.records.fields import LIST_KEYS, PROSE_KEYS, Labelled, read_fields
from chesterton.records.ids import id_key
from chesterton.records.lists import is_bold, read_items
from chesterton.records.markdown import Document
from chesterton.records.sections import Section, read_sections
from chesterton.records.sifting import is_blank_form, is_recorded, lists_are_details, sift, voters_among
from chesterton.records.statuses import flag_of
from chesterton.records.tables import read_rows
from chesterton.records.titles import Title

_OPENS_A_RUN = ("decision", "date", "title", "id", "context", "tried", "result")
# A heading of more words than this makes a statement. A shorter one may only name a topic.
_TOPIC_WORDS = 3
_NAMES_A_LIST = re.compile(
    r"(?i)\W*(?:\w+ )?(?:decisions|lessons|mistakes|failures|gotchas|pitfalls|notes)\b|.{0,40}的(?:坑|经验|教训)$"
)


class Outline:
    def __init__(self, document: Document, kind: RecordKind) -> None:
        self._document = document
        self._kind = kind
        self._plain: list[tuple[Section, Group]] = []
        self._items_of: dict[Section, list[Block]] = {}
        self._fields_of: dict[Section, list[Labelled]] = {}
        self.root = read_sections(document, kind)
        self._lists: dict[Section, list[Block]] = {}
        self._takes_lists = True
        self._loosely = False
        blocks = self._read()
        if lists_are_details(document, blocks, list(self._lists.values())):
            self._takes_lists = False
            blocks = self._read()
        self.blocks = sift(document, blocks, kind)
        if all(is_recorded(document, block) for block in self.blocks):
            self.blocks = self._read_loosely() or self.blocks

    def _read_loosely(self) -> list[Block]:
        """The last resort, for a log that is only paragraphs. One or two that look like entries may be its preface."""
        self._loosely = self._takes_lists = True
        self._items_of.clear()
        self._fields_of.clear()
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
            yield from (block for child in section.children if child.holds_ids for block in self._visit(child, group))
            return
        inner_group = self._group(section, group)
        small = [block._replace(group=inner_group) for block in self._small_entries(section)]
        listed = any(block.title.sure or block.shape == "run" or self._numbers_run_on for block in small)
        if not listed and self._has_entry_fields(section):
            yield from self._with_nested(section, group, [c for c in section.children if _follows(section, c)])
            return
        waiting = len(self._plain)
        inner = [*small, *(block for child in section.children for block in self._visit(child, inner_group))]
        owns = _is_dated_entry(section) or (title.id and section.may_be_entry and all(b.shape == "item" for b in inner))
        if inner and owns and not listed and not any(map(is_signed, inner)):
            del self._plain[waiting:]
            for part in (section, *section.children):
                self._lists.pop(part, None)
            yield self._block(section, group)
        elif inner:
            yield from inner
        elif title.date_range and not title.words and not title.id:
            del self._plain[waiting:]
            yield from self._under_date(section, group)
        elif section.may_be_entry and section.has_content and title.is_marked:
            del self._plain[waiting:]
            yield self._block(section, group)
        elif section.may_be_entry and section.has_content:
            self._plain.append((section, group))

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
        found = found or [item._replace(group=inner) for item in self._items(section)]
        return found or ([self._block(section, group)] if section.has_content else [])

    def _has_entry_fields(self, section: Section) -> bool:
        if section.holds_ids or not section.may_be_entry:
            return False
        fields = self._own_fields(section)
        parts = (child for child in section.children if not child.is_label and not _follows(section, child))
        rival = max((weight(self._own_fields(child)) for child in parts), default=0)
        if not {field.key for field in fields} & (PROSE_KEYS | LIST_KEYS):
            # A status or a date alone may be that of a whole group.
            return weight(fields) > 0 and not rival
        return weight(fields) > 1 or rival < 2

    def _small_entries(self, section: Section) -> list[Block]:
        is_main = not (section.may_be_entry or section.is_aside or section.is_label or self.root.holds_ids)
        rows = read_rows(self._document, section.body, section.own_end, self._kind, is_main=is_main)
        if section.is_aside and not section.is_index:
            return [row for row in rows if row.title.id]
        if weight(self._own_fields(section)) > 1 and section.may_be_entry and not self._numbers_run_on:
            return self._runs(section)
        found = [*rows, *self._entry_items(section, beside_rows=bool(rows))]
        is_summary = section.is_index and not any(row.title.id for row in rows)
        older = [block for block in found if not is_recorded(self._document, block)]
        if older and (is_summary or not (self._numbers_run_on or any(map(is_signed, older)))):
            self._lists[section] = older
            found = [block for block in found if self._takes_lists or is_recorded(self._document, block)]
        return found or self._runs(section)

    def _entry_items(self, section: Section, *, beside_rows: bool) -> list[Block]:
        items = self._items(section)
        if with_ids := [item for item in items if item.title.sure]:
            return with_ids
        if self._numbers_run_on:
            return [item for item in items if item.title.id]
        signed = [item for item in items if (item.title.date_range and item.title.words) or weight(item.fields)]
        if section.is_index or beside_rows or section.title.id or (section.title.date_range and section.title.words):
            return signed if not section.may_be_entry else []
        return items if 2 * len(signed) >= len(items) or self._is_a_list(section, items) else signed

    def _is_a_list(self, section: Section, items: list[Block]) -> bool:
        """Whether the section only gathers its bullets, rather than being an entry or an introduction that has some."""
        if not section.may_be_entry:
            is_numbered = self._kind == "failure" and all(item.title.id for item in items)
            has_sections = not self._loosely and any(c.may_be_entry or c.holds_ids for c in section.children)
            return not section.is_label and (is_numbered or not has_sections)
        lines = self._document.lines
        listed = sum(item.end - item.first for item in items)
        others = sum(line.kind == "text" for line in lines[section.body : section.own_end]) - listed
        is_topic = len(section.title.words.split()) <= _TOPIC_WORDS and len(section.title.words.encode()) < 30
        is_topic = is_topic or bool(_NAMES_A_LIST.match(section.title.words))
        titled = 2 * sum(is_bold(self._document, item) and len(item.title.words) > 15 for item in items) > len(items)
        is_bare = others < max(2, titled * len(items) // 2) and not section.children
        return is_bare and (titled or (is_topic and self._kind == "failure"))

    @cached_property
    def _numbers_run_on(self) -> bool:
        """Whether one numbered list runs through the whole log, whatever headings part it."""
        lines = self._document.lines
        numbers = [found[0] for line in lines if line.kind == "text" and (found := re.match(r"\d+[.)、]", line.text))]
        sections = sum(line.level > 1 for line in lines)
        return not self.root.holds_ids and len(set(numbers)) > max(0.9 * len(numbers), 2 * sections, 9)

    def _runs(self, section: Section) -> list[Block]:
        fields = self._own_fields(section)
        telling = [field for field in fields if field.key in PROSE_KEYS or field.key in _OPENS_A_RUN]
        if weight(fields) < 2 or not telling or telling[0].key not in _OPENS_A_RUN or section.holds_ids:
            return []
        starts = [field.line for field in telling if field.key == telling[0].key]
        if section.may_be_entry and (section.title.words or section.title.id or len(starts) < 2):
            return []
        later = (part.first for part in section.outermost_unlabelled() if part.first > starts[-1])
        ends = [*starts[1:], next(later, section.end)]
        document = self._document
        runs = (
            Block("run", first, end, Title("", document.lines[first].start), read_fields(document, first, end))
            for first, end in zip(starts, ends, strict=True)
        )
        return [
            run for run in runs if any(f.key in PROSE_KEYS for f in run.fields) and not is_blank_form(document, run)
        ]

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

    def _own_fields(self, section: Section) -> list[Labelled]:
        """Those of its own text and its label subsections, but not of the list items or subsections in it."""
        if section not in self._fields_of:
            lines = self._document.lines
            end = next((child.first for child in section.children if not child.is_label), section.end)
            inside = {i for item in self._items(section) if weight(item.fields) for i in range(item.first, item.end)}
            # Plain bullets that stand before a section's fields do not own them.
            if not any(item.title.is_marked for item in self._items(section)):
                inside = {index for index in inside if lines[index].indent}
            own = [field for field in read_fields(self._document, section.body, end) if field.line not in inside]
            later = [child.as_field for child in section.children if child.is_label and child.first >= end]
            self._fields_of[section] = own + later
        return self._fields_of[section]

    def _items(self, section: Section) -> list[Block]:
        if section not in self._items_of:
            self._items_of[section] = read_items(
                self._document, section.body, section.own_end, self._kind, loosely=self._loosely
            )
        return self._items_of[section]

    def _group(self, section: Section, group: Group) -> Group:
        title = section.title
        if title.date_range and not title.id:
            group = group._replace(date=title.date, date_line=section.first)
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
    gathers = _NAMES_A_LIST.fullmatch(title.words[:80])
    return bool(title.date and title.words) and not gathers and section.may_be_entry
