"""The tree of a log's headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from chesterton.model.entry import RecordKind
from chesterton.records.fields import LIST_KEYS, Labelled, label_key, names_us_as_source, read_fields, weight
from chesterton.records.ids import split_id
from chesterton.records.labels import RULE_KEYS
from chesterton.records.markdown import Document, heading_start
from chesterton.records.roles import Role, is_to_fill_in, role_of
from chesterton.records.statuses import flag_of
from chesterton.records.titles import Title, read_title

_NAMES_THE_LOG = re.compile(r"(?i)\b(?:decisions? log|decisions|lessons|failures)\W*$|决策(?:日志|记录)$")
# A subheading that stands under this many headings is a label, whatever its words.
_RECURRING = 3
_TROUBLES = ("mistakes", "problems", "issues", "errors")
_MILESTONE = re.compile(r"[MP]\d\d?")
_RANGE = re.compile(r"(?:to |through |~ ?|\.* ?)[A-Z]+-?\d+\W*")


class Section:
    def __init__(self, document: Document, first: int, body: int, level: int, title: Title) -> None:
        self._document = document
        self.first = first
        self.body = body
        """The line after the heading."""
        self.end = len(document.lines)
        self.level = level
        self.title = title
        self.children: list[Section] = []
        self.holds_ids = title.sure
        """Whether it or a section in it has an id."""
        self.is_log_title = not level
        self.is_part = False
        """Whether it is a part of an entry, though its words are no known label."""
        # The writer escapes a title that happens to be such a word as `Template` or `Rejected`.
        self._is_escaped = "&#" in document.lines[first].text
        self.key = label_key(document.lines[first]) if level and not title.sure else ""

    @property
    def own_end(self) -> int:
        return self.children[0].first if self.children else self.end

    @cached_property
    def role(self) -> Role:
        """An entry may happen to be titled `Checklist` or `Summary`, and then its fields tell."""
        role = "" if self._is_escaped else role_of(self.title.words)
        if not role or self.is_recorded:
            return ""
        keys = {field.key for field in self.own_fields}
        is_entry = self.has_fields or bool(self.title.id and weight(self.own_fields))
        # A template or a preface shows fields too, but has no number in a series.
        if role in ("aside", "index") or (role in ("template", "preface") and self.title.id and keys & LIST_KEYS):
            return "" if is_entry else role
        if role == "part":
            return "" if keys & (LIST_KEYS | {"status"}) else role
        return "" if role == "example" and keys & RULE_KEYS else role

    @cached_property
    def own_fields(self) -> list[Labelled]:
        return read_fields(self._document, self.body, self.own_end)

    @cached_property
    def is_recorded(self) -> bool:
        """Whether Chesterton added the section, rather than an item or a row in it."""
        is_own = not any(self._document.lines[field.line].indent for field in self.own_fields if field.key == "source")
        return is_own and names_us_as_source(self._document, self.own_fields)

    @property
    def has_fields(self) -> bool:
        return weight(self.own_fields) > 1 or any(field.key in LIST_KEYS for field in self.own_fields)

    @property
    def is_label(self) -> bool:
        """`Context` is a field. `Decision: use TOML` is an entry's own heading."""
        words = self._document.lines[self.first].text.rstrip(":：* ")
        heads_entries = self.key in ("decision", "lesson", "result", "context")
        titled = bool(self.key) and (":" in words or "：" in words) and (heads_entries or self._has_own_status)
        # `Product` and `Mistakes` are as often topics that have entries under them.
        gathers = self.key in ("other", "references") or self.title.words.casefold() in _TROUBLES
        is_topic = gathers and len(self.children) > 1
        is_known = bool(self.key) and not titled and not is_topic
        return (is_known or self.is_part) and not self.is_log_title and self.role != "container"

    @property
    def _has_own_status(self) -> bool:
        opening = self._document.lines[self.body : min(self.own_end, self.body + 6)]
        return any(line.kind == "text" and label_key(line) == "status" for line in opening)

    @property
    def as_field(self) -> Labelled:
        line = self._document.lines[self.first]
        return Labelled(self.key, self.title.words, self.first, line.start, line.end, line.end)

    @property
    def is_template(self) -> bool:
        return self.title.placeholder or (self.role in ("template", "example") and not self.title.date)

    @property
    def is_index(self) -> bool:
        return self.role == "index"

    @property
    def is_aside(self) -> bool:
        """Whether it is about the log, as an introduction is."""
        return not self.title.date and self.role in ("preface", "aside", "index")

    @property
    def is_range(self) -> bool:
        """`DEC-001 to DEC-010` heads those entries."""
        return bool(self.children and _RANGE.fullmatch(self.title.words[:80]))

    @property
    def may_be_entry(self) -> bool:
        if self.is_log_title or self.is_label or self.is_aside or self.title.placeholder:
            return False
        gathers = self.role == "container"
        return bool(self.title.date or self.title.id or self._is_escaped) or not (gathers or flag_of(self.title.words))

    @property
    def has_content(self) -> bool:
        last = self._document.last_content(self.body - 1, self.end)
        is_alone = self._document.last_content(self.body - 1, last) < self.body
        return last >= self.body and not (is_alone and is_to_fill_in(self._document.lines[last].text))

    def descendants(self) -> Iterator["Section"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def outermost_unlabelled(self) -> Iterator["Section"]:
        """The subsections that are no label, including those that stand under one."""
        for child in self.children:
            yield from child.outermost_unlabelled() if child.is_label else [child]


def read_sections(document: Document, kind: RecordKind) -> Section:
    """The root stands for the whole file."""
    root = Section(document, 0, 0, 0, Title("", 0))
    sections = _headings(document, kind)
    path = [root]
    parents: dict[str, set[Section]] = defaultdict(set)
    for section in sections:
        while path[-1].level >= section.level:
            path.pop().end = section.first
        path[-1].children.append(section)
        parents[section.title.words.casefold()].add(path[-1])
        for outer in path:
            outer.holds_ids |= section.holds_ids
        path.append(section)
    for section in sections:
        title = section.title
        is_plain = not (title.is_marked or flag_of(title.words) or _NAMES_THE_LOG.search(title.words[-30:]))
        section.is_part = is_plain and len(parents[title.words.casefold()]) >= _RECURRING
    if sections and [section for section in sections if section.level == 1] == sections[:1]:
        sections[0].is_log_title = _titles_the_log(sections[0])
    for section in (root, *sections):
        numbered = [child for child in section.children if child.title.id]
        # In a numbered series of entries, `8. Tradeoffs` is the next.
        for child in numbered if 3 * sum(bool(child.key) for child in numbered) < len(numbered) else ():
            child.key = ""
        for child in section.children:
            child.is_part |= (child.role == "part" and section.may_be_entry) or _is_detail(section, child)
    return root


def _is_detail(section: Section, child: Section) -> bool:
    is_marked = child.title.sure or child.title.named or child.title.date
    return section.title.words.casefold() == "implementation details" and not (is_marked or child.has_fields)


def _titles_the_log(section: Section) -> bool:
    """Of the only top heading. A number there may be the page's, as in `03. Decisions`."""
    title = section.title
    if title.id:
        is_entry = title.sure or title.named or section.has_fields or any(child.key for child in section.children)
        return len(section.children) > 1 and not is_entry
    return not title.is_marked or bool(_NAMES_THE_LOG.search(title.words[-30:]))


def _headings(document: Document, kind: RecordKind) -> list[Section]:
    lines = document.lines
    indexes = [index for index, line in enumerate(lines) if line.level]
    titles = {index: heading_title(document, index, kind) for index in indexes}
    _settle_ids(document, titles, kind)
    sections: list[Section] = []
    for index, title in titles.items():
        last = sections[-1] if sections else None
        wraps = last and last.body == index and last.level == lines[index].level and len(lines[index - 1].text) > 50
        if last and wraps and not title.is_marked:
            last.title, last.body = last.title._replace(words=f"{last.title.words} {title.words}"), index + 1
        else:
            sections.append(Section(document, index, index + 1, lines[index].level, title))
    return sections


def heading_title(document: Document, index: int, kind: RecordKind, *, with_id: bool = True) -> Title:
    line = document.lines[index]
    start = heading_start(line)
    return read_title(line.text[start:], line.start + start, kind, with_id=with_id)


def _settle_ids(document: Document, titles: dict[int, Title], kind: RecordKind) -> None:
    """An unusual prefix is one if it runs through the log. Otherwise it is a word, as in `S3 for uploads`."""
    by_prefix: dict[str, list[int]] = defaultdict(list)
    for index, title in titles.items():
        if title.id and not title.is_numbered:
            by_prefix[(split_id(title.id) or title.id)[0].upper()].append(index)
    levels = Counter(document.lines[index].level for index in titles)
    for indexes in by_prefix.values():
        ids = {titles[index].id for index in indexes}
        lead = document.text[titles[indexes[0]].start - 3 : titles[indexes[0]].start]
        set_off = "-" in titles[indexes[0]].id and bool(set(lead) & set(":：—"))
        peers = levels[document.lines[indexes[0]].level]
        runs = set_off or (len(ids) > 1 and 2 * len(ids) >= peers) or (len(ids) > 2 and "-" in min(ids))
        runs = runs and not (kind == "decision" and _are_milestones(document, {i: titles[i] for i in indexes}))
        for index in indexes:
            if runs or any(titles[other].sure for other in indexes[:3]):
                titles[index] = titles[index]._replace(sure=True)
            elif not titles[index].sure:
                titles[index] = heading_title(document, index, kind, with_id=False)


def _are_milestones(document: Document, titles: dict[int, Title]) -> bool:
    """`M4` and `P2` name the stages of a project, if the fields of an entry come only under their subheadings."""
    if not all(_MILESTONE.fullmatch(title.id) for title in titles.values()):
        return False
    lines = document.lines
    ends = dict(pairwise([*(index for index, line in enumerate(lines) if line.level), len(lines)]))
    parts = [ends[first] for first in titles if ends[first] in ends and lines[ends[first]].level > lines[first].level]
    weights = {first: weight(read_fields(document, first + 1, ends[first])) for first in {*titles, *parts}}
    entries = sum(weights[part] > 1 and not label_key(lines[part]) for part in parts)
    return 2 * entries > len(titles) and not any(weights[first] for first in titles)
