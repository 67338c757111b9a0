"""The tree of a log's headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from chesterton.model.entry import RecordKind
from chesterton.records.fields import Labelled, label_key
from chesterton.records.ids import split_id
from chesterton.records.markdown import Document, heading_start
from chesterton.records.statuses import flag_of
from chesterton.records.titles import Title, read_title

_TEMPLATE = re.compile(
    r"(?i)\W*(?:(?:new |the )?(?:entry|decision|adr|record|log|lesson|failure)s? )*(?:template|format|example)s?"
    r"(?: (?:entry|for .*|\(.*))?\W*|\W*\w{0,6}(?:模板|格式|示例|テンプレート)\W*"
    r"|\W*(?:plantilla|formato|modelo|modèle|vorlage|шаблон|템플릿)(?: \w+){0,3}\W*"
)
_INDEX = re.compile(
    r"(?i)\W*(?:\w+ ){0,2}(?:index|summary|overview|(?:table of )?contents|toc)\W*"
    r"|\W*\w{0,4}(?:索引|目录|总览|一览|汇总|总结|目次|목차)\W*"
)
_ASIDE = re.compile(
    r"(?i)\W*(?:how to .*(?:log|file|document|entry|entries|decisions?|lessons?)|how to use|how this .*"
    r"|about(?: this .*)?|purpose|introduction"
    r"|usage|conventions?|legend|status(?:es| \w+)|guidelines|instructions|rules|maintenance|(?:change"
    r"|revision) ?(?:log|history)"
    r"|references?|related(?: \w+)?|see also|notes?|links|open (?:questions|items)|todo|next steps|glossary|appendix.*"
    r"|(?:further|recommended) reading|future (?:work|considerations|decisions|improvements|enhancements)"
    r"|what (?:i|we)\W?(?:d|would) do (?:differently|next|with more).*"
    r"|后续(?:行动|计划|工作)|下一步|待办(?:事项)?"
    r"|(?:记录|使用|维护|填写|编写|写入|更新|文档|状态|编号|决策|追加){0,2}(?:说明|规则|规范|约定|目的)"
    r"|(?:记录|記録|使用|填写)方[法式]"
    r"|\w{0,4}(?:简介|门槛|参考|参考资料|(?:变更|更新|修订)(?:记录|历史)))\W*"
)
_CONTAINER = re.compile(
    r"(?i)\W*(?:\w+ ){0,2}(?:decisions|decisions? (?:log|records?)|lessons(?: learn(?:ed|t))?|failures|failure log"
    r"|entries|adrs)\W*"
    r"|\W*(?:log|records)\W*|\W*\w{0,4}(?:决策|失败|踩坑)(?:日志|记录|列表)\W*"
)
_NAMES_THE_LOG = re.compile(r"(?i)\b(?:decisions? log|decisions|lessons|failures)\W*$|决策(?:日志|记录)$")
# A subheading that stands under this many headings is a label, whatever its words.
_RECURRING = 3
_TO_FILL_IN = re.compile(
    r"(?i)[\s*_-]*(?:\[[^\]]*\]|<[^>]*>|[(（]?(?:none(?: yet)?|tbd|todo|暂无|待补充)[.。]?[)）]?)[\s*_.]*"
)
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
        self.recurs = False
        # The writer escapes a title that happens to be such a word as `Template` or `Rejected`.
        self._is_escaped = "&#" in document.lines[first].text
        self.key = label_key(document.lines[first]) if level and not title.sure else ""

    @property
    def own_end(self) -> int:
        return self.children[0].first if self.children else self.end

    @property
    def is_label(self) -> bool:
        """`Context` is a field. `Decision: use TOML` is an entry's own heading."""
        words = self._document.lines[self.first].text.rstrip(":：* ")
        heads_entries = self.key in ("decision", "lesson", "result", "context")
        titled = bool(self.key) and (":" in words or "：" in words) and (heads_entries or self._has_own_status)
        # `Product` and `Implementation` are as often topics that have entries under them.
        is_topic = self.key in ("other", "references") and len(self.children) > 1
        is_known = bool(self.key) and not titled and not is_topic
        return (is_known or self.recurs) and not self.is_log_title and not _CONTAINER.fullmatch(self.title.words[:80])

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
        return self.title.placeholder or (self._is(_TEMPLATE) and not self.title.date)

    @property
    def is_index(self) -> bool:
        return self._is(_INDEX)

    @property
    def is_aside(self) -> bool:
        """Whether it is about the log, as an introduction is."""
        return not self.title.date and (self._is(_ASIDE) or self.is_index)

    @property
    def is_range(self) -> bool:
        """`DEC-001 to DEC-010` heads those entries."""
        return bool(self.children and _RANGE.fullmatch(self.title.words[:80]))

    @property
    def may_be_entry(self) -> bool:
        if self.is_log_title or self.is_label or self.is_aside or self.title.placeholder:
            return False
        gathers = _CONTAINER.fullmatch(re.split(r" ?[(（]| [—–-] ", self.title.words)[0][:80])
        return bool(self.title.date or self.title.id or self._is_escaped) or not (gathers or flag_of(self.title.words))

    @property
    def has_content(self) -> bool:
        last = self._document.last_content(self.body - 1, self.end)
        is_alone = self._document.last_content(self.body - 1, last) < self.body
        return last >= self.body and not (is_alone and _TO_FILL_IN.fullmatch(self._document.lines[last].text[:300]))

    def outermost_unlabelled(self) -> Iterator["Section"]:
        """The subsections that are no label, including those that stand under one."""
        for child in self.children:
            yield from child.outermost_unlabelled() if child.is_label else [child]

    def _is(self, expression: re.Pattern[str]) -> bool:
        return (
            not self._is_escaped and len(self.title.words) < 80 and expression.fullmatch(self.title.words) is not None
        )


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
        section.recurs = is_plain and len(parents[title.words.casefold()]) >= _RECURRING
    if sections and (not sections[0].title.is_marked or _NAMES_THE_LOG.search(sections[0].title.words[-30:])):
        sections[0].is_log_title = [s for s in sections if s.level == 1] == sections[:1] and not sections[0].title.id
    return root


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
        for index in indexes:
            if runs or any(titles[other].sure for other in indexes[:3]):
                titles[index] = titles[index]._replace(sure=True)
            elif not titles[index].sure:
                titles[index] = heading_title(document, index, kind, with_id=False)
