"""Gives each block its id, title and date, making up a stable id where the log has none."""

import re
from collections import Counter
from typing import NamedTuple

from chesterton.model.entry import RecordKind
from chesterton.model.text import shorten
from chesterton.records.blocks import Block
from chesterton.records.dates import find_date
from chesterton.records.fields import Labelled, label_key
from chesterton.records.ids import WORDED_ID
from chesterton.records.markdown import BULLET, Document, Line
from chesterton.records.titles import Range, plain_title, read_title

_TITLE_KEYS = ("title", "decision", "tried", "result", "context", "lesson")
# `DEC-3 amendment` adds to an earlier entry, so its id is no duplicate.
_FOLLOW_UP = re.compile(
    r"(?i)\W*(?:amend(?:ment|ed)|addendum|updated?|revis(?:ion|ed|ited)|correction|follow-?up|fix|补充|修订|更正|更新)"
    r"(?: ?[\d:：(（)）—–,，]| -|$)"
)
_COMMENTED_ID = re.compile(rf"\s*<!--\s*(?:{WORDED_ID}|(?i:DEC|ADR|FAIL)-\d{{1,8}})\s*-->\s*")
_SLUG_WORDS = 6
_SLUG_WIDTH = 40


class Name(NamedTuple):
    id: str
    id_range: Range | None
    title: str
    date: str
    is_made_up: bool = False


def name_blocks(document: Document, blocks: list[Block], kind: RecordKind) -> list[Name]:
    names = [_written_name(document, block, kind) for block in blocks]
    numbers = [name.id for name in names if name.id.isdecimal()]
    # Markdown numbers a list of `1.`, `1.`, `1.` by itself. Lists that start again have numbers, but no ids.
    counted = numbers[:2] == ["1", "1"] and blocks[0].shape == "item" and blocks[0].end == blocks[1].first
    restarts = numbers.count("1") > 1 and not counted and any(block.shape != "heading" for block in blocks)
    restarts = restarts or min(numbers.count("1"), numbers.count("2")) > 1
    restarts = restarts or any(numbers[i : i + 2] == ["1", "2"] for i in range(2, len(numbers)) if numbers[0] == "1")
    seen: Counter[str] = Counter()
    written: set[str] = set()
    for position, name in enumerate(names):
        if name.id in written and _FOLLOW_UP.match(name.title):
            name = name._replace(id="", id_range=None, title=f"{name.id} {name.title}")
        written.add(name.id or "#")
        if counted and name.id.isdecimal():
            name = name._replace(id=str(position + 1), id_range=None)
        elif restarts and name.id.isdecimal():
            seen[name.id] += 1
            name = name._replace(id="", id_range=None) if seen[name.id] > 1 else name
        if not name.id:
            made = slug_id(name.date, name.title) or kind
            seen[made] += 1
            name = name._replace(id=made if seen[made] == 1 else f"{made}-{seen[made]}", is_made_up=True)
        elif kind == "failure" and name.id.isdecimal():
            name = name._replace(id=f"FAIL-{int(name.id):04}", id_range=None)
        names[position] = name
    return names


def slug(title: str, words: int = _SLUG_WORDS, width: int = _SLUG_WIDTH) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower().replace("'", ""))[:words])[:width].rstrip("-")


def slug_id(date: str, title: str) -> str:
    return "-".join(filter(None, (date, slug(title))))


def id_of_file(path: str) -> str:
    """`0007-x.md` is `0007` and `ADR-007-x.md` is `ADR-007`. A dated or unnumbered file goes by its whole name."""
    stem = path.rpartition("/")[2].rpartition(".")[0]
    dated = re.match(r"(?:19|20)\d\d(?:-?[01]\d)", stem)
    numbered = re.match(r"(?:[A-Z]{1,12}[-_]?|(?i:adr|dec)[-_]?)?\d{1,6}(?=$|[-_. ])", stem)
    return numbered[0] if numbered and not dated else stem.replace(" ", "-")


def id_in_comment(document: Document, block: Block) -> str:
    """Some logs keep ids out of sight, as `<!-- DECISION-KEEP-TOML -->` above each heading."""
    first = first_line(document, block)
    return document.lines[first].text.strip("<!-> \t") if first < block.first else ""


def first_line(document: Document, block: Block) -> int:
    """That of the comment with its id, if it has one."""
    above = range(block.first - 1, max(block.first - 3, -1), -1) if block.shape == "heading" else ()
    index = next((index for index in above if document.lines[index].kind != "blank"), block.first)
    line = document.lines[index]
    return index if line.kind == "hidden" and _COMMENTED_ID.fullmatch(line.text) else block.first


def _written_name(document: Document, block: Block, kind: RecordKind) -> Name:
    title = block.title
    first = {field.key: field for field in reversed(block.fields) if field.end > field.value_start}
    # A `Decision` heading whose value opens with other fields is told by a later field of its name.
    first |= {
        f.key: f
        for f in block.fields
        if f.key in first and _opens_with_label(document, first[f.key]) and f.line > first[f.key].line
    }
    values = {key: field.value(document) for key, field in first.items()}
    if not title.id and "id" in first and block.shape != "row" and first["id"].label.lower().endswith(("id", "编号")):
        start = first["id"].value_start + values["id"].startswith(("'", '"'))
        written = read_title(values["id"].strip("'\""), start, kind)
        title = title._replace(id=written.id, id_range=written.id_range)
    if not title.id and (hidden := id_in_comment(document, block)):
        start = document.text.index(hidden, document.lines[first_line(document, block)].start)
        title = title._replace(id=hidden, id_range=(start, start + len(hidden)))
    words = title.words or next((_first_sentence(values[key]) for key in _TITLE_KEYS if key in values), "")
    if not words:
        lines = document.lines[block.first + 1 : block.end]
        words = next(
            (_first_sentence(line.text.lstrip("# ")) for line in lines if line.kind in ("text", "heading")), ""
        )
    dates = (values.get("date", ""), title.date, values.get("status", ""), *(f.value(document) for f in block.lent))
    date = next(filter(None, map(find_date, filter(None, dates))), block.group.date)
    # A waiver names its entry in one word, so `ADR #3` goes by `ADR-3`.
    return Name(re.sub("[ #]+", "-", title.id), title.id_range, words, date)


def _opens_with_label(document: Document, field: Labelled) -> bool:
    opening = field.value(document).partition("\n")[0]
    return bool(document.lines[field.line].level and label_key(Line(0, opening, "text")))


def _first_sentence(value: str) -> str:
    paragraph = re.sub(rf"^\s*{BULLET}", "", value[:1000]).split("\n\n")[0]
    return shorten(plain_title(re.split(r"(?<!\\)\.\s|。|\n\s*[-*] ", paragraph)[0].strip()), 200)
