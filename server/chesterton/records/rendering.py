"""A draft as Markdown, in the dress of the entries that it will stand among."""

import re
import textwrap
from collections import Counter
from typing import NamedTuple

from chesterton.model.entry import Draft
from chesterton.records.blocks import Block
from chesterton.records.edits import quote
from chesterton.records.fields import LIST_KEYS, PROSE_KEYS, Labelled
from chesterton.records.labels import RULE_KEYS, key_of, label_for, language_of_labels
from chesterton.records.lists import DASH_LIKE
from chesterton.records.markdown import CODE_SPAN, Document
from chesterton.records.rules import CODE_KEYS
from chesterton.records.statuses import status_of
from chesterton.records.titles import read_title

_CHINESE_STATUSES = {
    "active": "已生效",
    "proposed": "提议中",
    "superseded": "已取代",
    "deprecated": "已废弃",
    "rejected": "已否决",
    "expired": "已过期",
}
_MARKUP = re.compile(rf"{CODE_SPAN}|(?P<mark><(?=[A-Za-z/!?])|\\(?=[!-/:-@\[-`{{-~]|$)|&(?=#)|`|(?<=\])\()")


class Style(NamedTuple):
    language: str
    before: str = "- "
    after: str = ": "
    """What stands before and after a label."""
    section: str = ""
    """The heading marks of fields that are subsections."""
    spaced: bool = False
    """Whether blank lines part the fields."""
    gap: bool = False
    """Whether a blank line follows the heading."""
    labels: tuple[tuple[str, str], ...] = ()
    """The log's own label for each key, in the order that it uses them."""
    sectioned: frozenset[str] = frozenset()
    active: str = ""
    """The log's own word for an entry in force."""

    def label(self, key: str) -> str:
        return dict(self.labels).get(key) or label_for(key, self.language)


class Part(NamedTuple):
    key: str
    label: str
    value: str
    """Markdown on one line, or the code for a fence."""
    fence: str | None = None
    """The language, if the value is to be fenced."""


def style_of(examples: list[tuple[Document, Block]], language: str) -> Style:
    """What most of these entries do. The nearest comes first."""
    fields = [
        (document, field)
        for document, block in examples
        for field in block.fields
        if field.key and document.lines[field.line].kind != "matter"
    ]
    by_key: dict[str, Counter[tuple[str, int]]] = {}
    for document, field in fields:
        by_key.setdefault(field.key, Counter())[field.label, document.lines[field.line].level] += 1
    usual = {key: uses.most_common(1)[0][0] for key, uses in by_key.items() if 3 * uses.total() >= len(examples)}
    levels = {key: level for key, (_, level) in usual.items() if level}
    style = Style(
        language_of_labels([field.label for _, field in fields]) or language,
        section="#" * min(levels.values(), default=0),
        # `Files created` means files when it is read, but would say too much of a new entry's.
        labels=tuple((key, label) for key, (label, _) in usual.items() if key != "files" or not label.endswith("ed")),
        sectioned=frozenset(levels.keys() - LIST_KEYS),
        active=_word_for_active(fields),
    )
    dresses = Counter(dress for document, field in fields if (dress := _dress(document, field)))
    for (before, after, spaced), count in dresses.most_common(1):
        if 2 * count >= len(examples):
            style = style._replace(before=before, after=after, spaced=spaced)
    for document, block in examples[:1]:
        second = (block.header if block.shape == "file" else block.first) + 1
        style = style._replace(gap=second + 1 < block.end and document.lines[second].kind == "blank")
    return style


def _dress(document: Document, field: Labelled) -> tuple[str, str, bool] | None:
    line = document.lines[field.line]
    found = re.match(rf"( *(?:[-*+] +)?[*_]*){re.escape(field.label)}([*_]*[:：][*_]*)( ?)", line.text)
    if line.kind != "text" or not found:
        return None
    bulleted = bool(re.match(r" *[-*+] ", found[1]))
    spaced = not bulleted and document.lines[field.line - 1].kind == "blank"
    return found[1], found[2] + (found[3] if found[2].endswith("：") else " "), spaced


def _word_for_active(fields: list[tuple[Document, Labelled]]) -> str:
    values = (field.value(document) for document, field in fields if field.key == "status")
    words = (
        re.match(r"(?i)accepted|active|approved|adopted|decided|已(?:接受|采纳|生效|批准)", value) for value in values
    )
    return next((word[0] for word in words if word and status_of(word[0]) == "active"), "")


def as_text(text: str) -> str:
    """On one line, where it can start no field or entry, and with HTML and links disarmed."""
    return _MARKUP.sub(lambda match: "\\" + match[0] if match["mark"] else match[0], _one_line(text))


def title_spellings(draft: Draft) -> list[str]:
    """Each more escaped than the last, for a title that would be read as more than words: `~~x~~ (rejected)`."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", _one_line(draft.title))
    coded = re.sub(r"^\\?.|\\[.:]$|\\\*|[（）【】—–。：]", lambda match: f"&#{ord(match[0][-1])};", escaped)
    return list(dict.fromkeys([as_text(draft.title), escaped, coded]))


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\0-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff]", "", text).split())


def parts_of(draft: Draft, style: Style, *, dated: bool, with_status: bool) -> list[Part]:
    """`dated` says that the entry's opening line has the date already."""
    given = [_given(label, value) for label, value in draft.fields]
    # A given field replaces the one that would be filled in, but cannot enact a proposal or publish a secret.
    fixed = {"status"} if draft.status != "active" else set()
    given = [part for part in given if part.key not in fixed and not (part.key == "private" and draft.private)]
    replaced = {part.key for part in given} & {"status", "date", "source", "pinned"}
    known = dict(style.labels)
    with_status = (with_status or draft.status != "active") and "status" not in replaced
    dated = dated or "date" in replaced
    status = style.active if draft.status == "active" else ""
    status = status or (_CHINESE_STATUSES[draft.status] if style.language == "zh" else draft.status)
    if with_status and not dated and "date" not in known:
        status += f"（{draft.date}）" if style.language == "zh" else f" ({draft.date})"
        dated = True
    reason_key = "reason" if "reason" in known and "context" not in known else "context"
    yes = "是" if style.language == "zh" else "yes"
    opening = {
        "status": status if with_status else "",
        "date": "" if dated else draft.date,
        "lesson" if draft.kind == "failure" else reason_key: as_text(draft.reason),
    }
    links = {"files": ", ".join(map(quote, draft.files)), "protect": ", ".join(map(quote, draft.protect))}
    closing = {
        "supersedes": ", ".join(
            one if re.match("[A-Z§]", one) else quote(one) for one in map(as_text, draft.supersedes)
        ),
        "source": as_text(draft.source),
        "pinned": yes if draft.pinned else "",
        "private": yes if draft.private else "",
    }
    first, second, third = (
        [Part(key, style.label(key), value) for key, value in values.items() if value and key not in replaced]
        for values in (opening, links, closing)
    )
    order = list(known)
    if "date" in order and "status" in order and order.index("date") < order.index("status"):
        first.sort(key=lambda part: part.key != "date")
    if draft.code.strip():
        key = "failed-code" if draft.kind == "failure" else "protect-code"
        second.append(Part(key, style.label(key), draft.code, re.sub(r"[^\w+#-]", "", draft.code_language)))
    prose = [part for part in given if part.key in PROSE_KEYS]
    state = [part for part in given if part.key in ("status", "date")]
    return [*state, *first, *prose, *second, *(part for part in given if part not in prose + state), *third]


def _given(label: str, value: str) -> Part:
    label = as_text(re.sub(r"[:：*`|\\]", " ", label))
    key = key_of(label)
    if key in CODE_KEYS and len(value.strip().splitlines()) > 1:
        return Part(key, label, value, "")
    if key in RULE_KEYS or key in LIST_KEYS:
        return Part(key, label, re.sub(r"\s*[\r\n]\s*", ", ", value.strip()))
    text = as_text(value)
    # A short field may share its line with others, so nothing in it may look like a label.
    return Part(key, label, re.sub("[:：]", r"\\:", text) if key in ("status", "date", "id", "other") else text)


def render_fields(parts: list[Part], style: Style) -> str:
    sectioned = [part for part in parts if part.key in style.sectioned and part.fence is None]
    lines = ("\n\n" if style.spaced else "\n").join(_line(part, style) for part in parts if part not in sectioned)
    # A paragraph could open with a heading's marks or a label, which a backslash before punctuation prevents.
    sections = [f"{style.section} {part.label}\n\n{_as_paragraph(part)}" for part in sectioned]
    return "\n\n".join(filter(None, [lines, *sections]))


def _as_paragraph(part: Part) -> str:
    if part.key in LIST_KEYS or re.fullmatch(r"\d{4}-\d\d-\d\d", part.value):
        return part.value
    value = re.sub(
        r"^([^:：`]{0,70}?)(?<!\\)([:：])", lambda m: m[1] + ("\\:" if m[2] == ":" else "&#65306;"), part.value
    )
    if part.key in PROSE_KEYS and _would_open_an_entry(value) and value[0].isalnum():
        return f"&#{ord(value[0])};{value[1:]}"
    return re.sub(r"^(\d*)([-+*_#<>|~=.)\[])", r"\1\\\2", value)


def _would_open_an_entry(paragraph: str) -> bool:
    title = read_title(paragraph, 0, "decision")
    return title.is_marked and paragraph[: title.start].rstrip().endswith(DASH_LIKE)


def _line(part: Part, style: Style) -> str:
    opening = f"{style.before}{part.label}{style.after}"
    if part.fence is None:
        return opening + part.value
    code = textwrap.dedent(re.sub(r"\r\n?", "\n", part.value).replace("\0", "")).strip("\n")
    marks = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
    margin = re.match(r" *(?:[-*+] +)?", style.before)
    block = textwrap.indent(f"{marks}{part.fence}\n{code}\n{marks}", " " * (margin.end() if margin else 0))
    return f"{opening.rstrip()}\n{block}"
