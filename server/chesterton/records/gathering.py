"""Whether a heading is only a topic over a list of entries, or an entry whose details are a list."""

import re
from collections import Counter

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block
from chesterton.records.contents import Contents
from chesterton.records.fields import LIST_KEYS, weight
from chesterton.records.lists import has_headline, is_bold, states_a_claim
from chesterton.records.markdown import Document
from chesterton.records.sections import Section
from chesterton.records.sifting import is_recorded

NAMES_A_LIST = re.compile(
    r"(?i)\W*(?:\w+ )?(?:decisions|lessons|mistakes|failures|gotchas|pitfalls|notes)\b|.{0,40}的(?:坑|经验|教训)$"
)
_NAMES_A_PERIOD = re.compile(r"(?i)\W*(?:milestone|phase|sprint|week|day|session|iteration) ?\d+\W*")
_ENDS_IN_PLURAL = re.compile(r"(?i)\b(?:decisions|constraints|choices|trade-?offs|principles)\W*$")
_DAY_FIRST = re.compile(r"\d\d?[-/月]\d\d?日?(?:[:：]| [—–-] )")
_DECIDES = re.compile(
    r"(?i)^\W*(?:use|keep|adopt|drop|remove|replace|add|pin|ban|avoid|prefer|choose|no|never|always|don't|why)\b"
    r"|\b(?:to|over|not|only|for|is|are)\b|[:：]|[使采选改启弃]用|选择|保留|禁止|移除|删除|放弃|引入|[到为不只]"
)
# A heading of more words than this makes a statement. A shorter one may only name a topic.
_TOPIC_WORDS = 3
_TOPIC_CHARACTERS = 4
# In bytes, by which a Chinese sentence is about as long as an English one. Shorter bullets are fragments.
_SENTENCE = 90
_CLAUSE = 50


def gathers_list(document: Document, section: Section, items: list[Block], kind: RecordKind, is_alone: bool) -> bool:
    """`is_alone` is for the only section of its log."""
    are_long = are_sentences(document, items)
    words = section.title.words
    if 2 * sum(_is_titled(document, item, are_long) for item in items) > len(items):
        return 3 * _listed(document, items) >= 2 * _size(document, section.body, section.own_end)
    lines = document.lines[section.body : section.own_end]
    if sum(line.kind == "text" for line in lines) - sum(item.end - item.first for item in items) > 1:
        return False
    if all(_DAY_FIRST.match(item.title.words) for item in items):
        return True
    if kind == "failure":
        is_topic = len(words.split()) <= _TOPIC_WORDS and len(words.encode()) < 30
        is_numbered = all(item.title.id for item in items)
        return bool(NAMES_A_LIST.match(words)) or (is_topic and (are_long or is_numbered))
    names_list = bool(NAMES_A_LIST.match(words) or _NAMES_A_PERIOD.fullmatch(words) or _ENDS_IN_PLURAL.search(words))
    return are_long and (names_list or (is_alone and len(items) > 2 and not section.title.is_marked))


def topics_over_lists(contents: Contents, root: Section) -> frozenset[Section]:
    """The sections that only gather their items, if such items are most of the log. Numbers then only count topics."""
    document = contents.document
    lists: dict[Section, list[Block]] = {}
    whole = _size(document, 0, root.own_end)
    for section in (section for section in root.descendants() if not section.is_recorded):
        added = [item for item in contents.items(section) if is_recorded(document, item)]
        items = [item for item in contents.items(section) if not is_recorded(document, item)]
        whole += _size(document, section.first, section.own_end) - _listed(document, added)
        if items and _may_be_topic(contents, section):
            lists[section] = items
    return _headlined(document, lists, whole) or _filed_by_subject(contents, lists, whole)


def _headlined(document: Document, lists: dict[Section, list[Block]], whole: int) -> frozenset[Section]:
    lists = {s: items for s, items in lists.items() if 2 * sum(has_headline(document, i) for i in items) > len(items)}
    items = [item for items in lists.values() for item in items]
    prevail = len(items) > 2 * len(lists) and 5 * _listed(document, items) > 3 * whole
    return frozenset(lists if prevail and are_sentences(document, items) else ())


def _filed_by_subject(contents: Contents, lists: dict[Section, list[Block]], whole: int) -> frozenset[Section]:
    """Headings such as `Storage` and `界面` decide nothing, so where there is little else, each bullet must."""
    document = contents.document
    # A heading such as `Decisions` says where the entries are, and so that the other lists are none.
    if any(section.role == "container" and not section.is_log_title for section in lists):
        return frozenset()
    lists = {section: items for section, items in lists.items() if _is_a_subject(contents, section)}
    items = [item for items in lists.values() for item in items]
    labels = Counter(label for s in lists for label in {field.label for field in contents.fields(s)})
    is_form = 2 * max(labels.values(), default=0) > len(lists)
    listed = _listed(document, items)
    prevail = len(lists) > 2 and len(items) >= 3 * len(lists) and 3 * listed > 2 * whole
    return frozenset(lists if prevail and not is_form and listed >= _CLAUSE * len(items) else ())


def _is_a_subject(contents: Contents, section: Section) -> bool:
    words = re.sub(r" ?[(（].*| (?:and|&)(?= )", "", section.title.words[:200])
    is_short = len(words.split()) <= _TOPIC_WORDS and len(re.findall("[一-鿿]", words)) <= _TOPIC_CHARACTERS
    has_sign = section.title.is_marked or section.title.flag or weight(contents.fields(section))
    has_prose = contents.document.last_content(section.body - 1, contents.items(section)[0].first) >= section.body
    return is_short and not (has_sign or _DECIDES.search(words) or (has_prose and not section.is_log_title))


def _may_be_topic(contents: Contents, section: Section) -> bool:
    title = section.title
    has_own_fields = any(field.key in LIST_KEYS | {"status"} for field in contents.fields(section))
    is_entry = has_own_fields or title.named or title.has_dated_subject
    return not (is_entry or section.is_aside or section.is_label or section.is_template)


def are_sentences(document: Document, items: list[Block]) -> bool:
    return _listed(document, items) >= _SENTENCE * len(items)


def _is_titled(document: Document, item: Block, is_long: bool) -> bool:
    return states_a_claim(document, item) or (is_long and is_bold(document, item) and len(item.title.words) > 15)


def _listed(document: Document, items: list[Block]) -> int:
    return sum(_size(document, item.first, item.end) for item in items)


def _size(document: Document, first: int, end: int) -> int:
    return sum(len(line.text.encode()) for line in document.lines[first:end])
