"""Where a new entry goes in a log, and what it looks like there."""

import re
from itertools import count, pairwise

from chesterton.model.entry import Draft, RecordKind
from chesterton.model.finding import Edit
from chesterton.records.blocks import Block
from chesterton.records.ids import split_id
from chesterton.records.labels import language_of_log
from chesterton.records.lists import ITEM
from chesterton.records.markdown import Document
from chesterton.records.naming import first_line, id_in_comment, name_blocks, slug
from chesterton.records.reader import find_blocks
from chesterton.records.rendering import Part, Style, parts_of, render_fields, style_of
from chesterton.records.sections import heading_title
from chesterton.records.tables import columns_of, title_column
from chesterton.records.titles import Title

_EXAMPLES = 10


class Layout:
    def __init__(self, path: str, text: str, kind: RecordKind, language: str = "") -> None:
        self._path = path
        self._kind = kind
        self._document = document = Document(text)
        blocks = find_blocks(document, path, kind)[0]
        named = list(zip(blocks, name_blocks(document, blocks, kind), strict=True))
        # Entries filed under "Rejected" or the like are no neighbours for a new one.
        named = [pair for pair in named if pair[0].group.status in (None, "active")] or named
        named = [pair for pair in named if pair[0].title.sure] or named
        numbers = [int(parts[2]) for block, _ in named if (parts := split_id(block.title.id))]
        self._on_top = (_direction(numbers) or _direction([name.date for _, name in named if name.date])) < 0
        near = named if self._on_top else named[::-1]
        self._near = [block for block, _ in near[:_EXAMPLES]]
        written = [name.id for block, name in near if block.title.id and not name.is_made_up]
        written = written or [
            one for block, _ in near if re.fullmatch(r"\w+-\d+", one := id_in_comment(document, block))
        ]
        self.like = next((one for one in written if "." not in one), written[0] if written else "")
        """The id of the nearest entry that has one written."""
        guess = language_of_log(text) if blocks or not language else language
        self._style = style_of([(document, block) for block in self._near], guess)

    @property
    def neighbour(self) -> Block | None:
        return self._near[0] if self._near else None

    def like_neighbours(self, draft: Draft, fresh: str, title: str) -> Edit | None:
        """None where the draft cannot take their shape, as a block of code cannot in a table."""
        block = self.neighbour
        if block is None or block.shape == "file":
            return None
        if block.shape == "row":
            text = self._row(block, draft, fresh, title)
        else:
            text = self._entry(block, draft, fresh, title)
        return self.beside_neighbour(text, draft.date) if text else None

    def at_the_end(self, draft: Draft, fresh: str, title: str) -> Edit:
        """As a section in the standard form."""
        style = Style(self._style.language)
        fields = render_fields(parts_of(draft, style, dated=False, with_status=draft.kind == "decision"), style)
        joint = "：" if style.language == "zh" else ": "
        return self.appended(f"## {fresh}{joint}{title}\n{fields}")

    def appended(self, entry: str) -> Edit:
        text = self._document.text
        gap = "\n" * (2 - min(len(text) - len(text.rstrip("\n")), 2)) if text else ""
        return self._insertion(len(text), f"{gap}{entry}\n")

    def beside_neighbour(self, entry: str, date: str = "") -> Edit:
        block, lines = self._near[0], self._document.lines
        joint, first = self._joint(), first_line(self._document, block)
        group = block.group.date_line
        if date and group is not None and (heading := self._group_heading(group, date)):
            if block.shape == "row":
                entry = f"{lines[block.header].text}\n{lines[block.header + 1].text}\n{entry}"
            entry, joint, first = f"{heading}\n\n{entry}", joint if joint != "\n" else "\n\n", group
        if self._on_top:
            return self._insertion(lines[first].start, entry + joint)
        return self._insertion(lines[self._document.last_content(block.first, block.end)].end, joint + entry)

    def _insertion(self, offset: int, text: str) -> Edit:
        return Edit(self._path, self._document.span(offset, offset), text)

    def _joint(self) -> str:
        """What parts one entry from the next: a line end, a blank line or a divider."""
        lines = self._document.lines
        for earlier, later in [sorted(self._near[:2], key=lambda block: block.first)] * (len(self._near) > 1):
            between = self._document.text[
                lines[self._document.last_content(earlier.first, earlier.end)].end : lines[later.first].start
            ]
            if earlier.shape == later.shape and re.fullmatch(r"\n\n?(?:(?:---+|\*\*\*+)\n\n?)?", between):
                return between
        return "\n" if self._near[0].shape in ("row", "item") else "\n\n"

    def _group_heading(self, index: int, date: str) -> str:
        """Empty if the new entry belongs in the group that is there."""
        title = heading_title(self._document, index, self._kind)
        start, end = title.date_range or (0, 0)
        written = self._document.text[start:end]
        if title.date == date or (not title.date and date.startswith(written)):
            return ""
        return f"{'#' * self._document.lines[index].level} {date if title.date else date[:7]}"

    def _entry(self, block: Block, draft: Draft, fresh: str, title: str) -> str:
        style, line = self._style, self._document.lines[block.first]
        with_status = "status" in dict(style.labels) or (
            draft.kind == "decision" and not style.labels and block.shape == "heading"
        )
        dated = block.title.date_range is not None
        if block.shape == "run":
            key = block.fields[0].key
            parts = parts_of(draft, style, dated=key == "date", with_status=with_status)
            opening = {key: draft.date if key == "date" else fresh if key == "id" else title}
            opening.update(
                {"decision" if draft.kind == "decision" else "tried": title} if key in ("date", "id") else {}
            )
            first, *rest = (Part(key, style.label(key), value) for key, value in opening.items())
            joint = "\n\n" if style.spaced or style.section else "\n"
            return render_fields([first], style) + joint + render_fields([*rest, *parts], style)
        opening_line = retitled(self._document, line.start, block.title, fresh, draft.date, title)
        if block.shape == "heading" and not line.text.lstrip().startswith("#"):
            opening_line = f"{'#' * line.level} {opening_line}"
        if block.shape == "item" and line.text.startswith("**") and not block.title.is_marked:
            # A bold paragraph opens an entry only as a sentence.
            opening_line = opening_line.removesuffix("**") + ("。**" if style.language == "zh" else ".**")
        if len(style.section) <= line.level or block.shape == "item":
            style = style._replace(sectioned=frozenset())
        item = ITEM.match(opening_line)
        if block.shape == "item" and item and item["bullet"]:
            before = style.before.lstrip() if style.labels else "- "
            style = style._replace(before=" " * item.end() + before, gap=False)
        fields = render_fields(parts_of(draft, style, dated=dated, with_status=with_status), style)
        if hidden_id := id_in_comment(self._document, block):
            opening_line = f"<!-- {fresh if hidden_id == self.like else self._worded_id(draft)} -->\n{opening_line}"
        return opening_line + ("\n\n" if style.gap else "\n") + fields

    def _worded_id(self, draft: Draft) -> str:
        words = slug(re.sub("[^A-Za-z0-9]+", " ", draft.title)).upper()
        worded = f"DECISION-{words or draft.date}"
        tries = (f"{worded}-{number}" if number > 1 else worded for number in count(1))
        return next(one for one in tries if not re.search(rf"{one}(?![\w-])", self._document.text))

    def _row(self, block: Block, draft: Draft, fresh: str, title: str) -> str:
        keys = [key for key, _ in columns_of(self._document, block.header)]
        parts = parts_of(draft, self._style, dated=False, with_status="status" in keys)
        if any(part.fence is not None for part in parts):
            return ""
        cells = [""] * len(keys)
        column = title_column(keys, self._kind) or 0
        cells[column] = title
        if block.title.id:
            written = _as_written(block.title, fresh)
            cells[0] = written if column else f"{written}: {title}"
        further = []
        for part in parts:
            if part.key in keys and not cells[keys.index(part.key)]:
                cells[keys.index(part.key)] = part.value
            else:
                further.append(f"{part.label}: {part.value}")
        cells[-1] = "<br>".join(piece + " " * piece.endswith("\\") for piece in [cells[-1], *further])
        return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in cells) + " |"


def retitled(document: Document, start: int, old: Title, fresh: str, date: str, title: str) -> str:
    """The neighbour's opening line, from `start`, with the new entry's id, date and words in place of its own."""
    lead = document.text[start : old.start]
    changes = [(old.id_range, _as_written(old, fresh)), (old.date_range, date)]
    for (left, right), text in sorted(((where, text) for where, text in changes if where), reverse=True):
        lead = lead[: left - start] + text + lead[right - start :]
    lead = re.sub(
        r"<a [^>]*>(?:</a>)?|~~|\]\([^)]*\)|[✅❌⚠️🟢🟡🔴]+ ?|(?<=\d\d)[ T]\d\d:\d\d(?::\d\d)?",
        lambda m: "]" * m[0].startswith("]"),
        lead,
    )
    if old.flag_words and old.flag_words in lead:
        lead = re.sub(rf"{re.escape(old.flag_words)}[\s:—–-]*", "", lead)
    if not old.words and lead[-1:] not in (" ", "："):
        lead += " " if lead.endswith(":") else ": "
    bold = document.text.startswith("**", old.start)
    closing = "**" * (bold or lead.count("**") % 2) + "]" * (lead.count("[") > lead.count("]"))
    return f"{lead}{'**' * bold}{title}{closing}"


def _as_written(old: Title, fresh: str) -> str:
    """Item 7 of a list is FAIL-0007, and is written as 7."""
    if joint := re.search("[ #]+", old.id):
        return fresh.replace("-", joint[0], 1)
    return str(int(fresh[5:])).zfill(len(old.id)) if old.id.isdecimal() and fresh.startswith("FAIL-") else fresh


def _direction(values: list[int] | list[str]) -> int:
    """Positive if they mostly rise, and negative if they mostly fall."""
    marks = [str(value).zfill(20) for value in values]
    return sum((later > earlier) - (later < earlier) for earlier, later in pairwise(marks))
