"""A log as lines, each marked as text, heading, code or hidden.

This is looser than CommonMark on purpose, as logs are: a fence may open on a label's line, `---` under a paragraph
is a divider, and `##DEC-1` is a heading. It is one pass, which is what lets a log be re-read on each keystroke.
Offsets here count characters. `Document.span` turns them into the bytes that the model uses.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from chesterton.model.source import BRIEF_BEGIN, BRIEF_END
from chesterton.model.text import Span

LineKind = Literal["blank", "text", "heading", "divider", "fence", "code", "hidden", "matter"]
"""A `fence` opens a block and `code` is the rest of it. `matter` is front matter."""

BULLET = r"(?:[-*+•][ \t　\xa0]+|[-•](?=[^\x00-\x7f])|\d{1,9}[.)][ \t\xa0]+|\d{1,9}[、．）][ \t]*)"
CODE_SPAN = (
    r"(?<![`\\])(?P<ticks>`{1,20})(?!`)(?P<code>(?:[^\n]|\n(?![ \t]*(?:\n|[-*+] ))){1,2000}?)(?<!`)(?P=ticks)(?!`)"
)

_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t　\xa0]+|$|(?<=##)(?=[^#]))")
_FENCE = re.compile(
    rf"([ \t>]*{BULLET}?)(?:[^`~:：]{{1,40}}[:：][* \t]*(?=```\w*\s*$))?(`{{3,}}(?=[^`]*$)|~{{3,}}(?=[^~]*$))(.*)"
)
_DIVIDER = re.compile(r" {0,3}(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,}|={3,} *)$")
_CONFLICT = re.compile(r"(?:<{7}|>{7})(?: |$)")
_ESCAPE = re.compile(rf"{CODE_SPAN}|\\(?P<mark>[!-/:-@\[-`{{-~])|&#(?P<number>\d{{2,6}});")
_STRIDE = 128
_LONGEST_QUOTATION = 100


class Line(NamedTuple):
    start: int
    text: str
    kind: LineKind
    level: int = 0
    """Of a heading."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def indent(self) -> int:
        margin = self.text[: len(self.text) - len(self.text.lstrip())]
        return len(margin) + 3 * margin.count("\t") + margin.count("　")


class Fence(NamedTuple):
    first: int
    """The index of the opening line."""
    end: int
    """The index past its last line of code."""
    info: str
    closed: bool


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines: list[Line] = []
        self.fences: dict[int, Fence] = {}
        self.conflicts: list[int] = []
        self.open_comment: int | None = None
        chunks = () if text.isascii() else range(0, len(text), _STRIDE)
        self._bytes_before = [0, *accumulate(len(text[i : i + _STRIDE].encode()) for i in chunks)]
        self._texts = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._texts)]
        self._read_front_matter()
        while len(self.lines) < len(self._texts):
            self._read_block(len(self.lines))

    def span(self, start: int, end: int) -> Span:
        return Span(self._offset(start), self._offset(end))

    def line_span(self, index: int) -> Span:
        return self.span(self.lines[index].start, self.lines[index].end)

    def last_content(self, first: int, end: int) -> int:
        """The index of the last line in the range that is more than a gap or divider before what follows."""
        while end - 1 > first and self.lines[end - 1].kind in ("blank", "divider", "hidden"):
            end -= 1
        return end - 1

    def table_before(self, index: int) -> int | None:
        """The header line of the last table that starts above a line."""
        count = bisect_left(self._rulers, index)
        return self._rulers[count - 1] - 1 if count else None

    @cached_property
    def _rulers(self) -> list[int]:
        return [index for index, line in enumerate(self.lines) if index and is_table_ruler(line)]

    def repeats_lead(self, index: int) -> bool:
        """Whether the bold phrase that opens a line opens several, as a label does."""
        return self._leads[self.lines[index].text[2:].partition("**")[0]] > 2

    @cached_property
    def _leads(self) -> Counter[str]:
        return Counter(line.text[2:].partition("**")[0] for line in self.lines if line.text.startswith("**"))

    def _offset(self, offset: int) -> int:
        if len(self._bytes_before) == 1:
            return offset
        return self._bytes_before[offset // _STRIDE] + len(self.text[offset - offset % _STRIDE : offset].encode())

    def _add(self, kind: LineKind, count: int = 1, level: int = 0) -> None:
        for index in range(len(self.lines), len(self.lines) + count):
            self.lines.append(Line(self._starts[index], self._texts[index], kind, level))

    def _read_front_matter(self) -> None:
        texts = [text.rstrip() for text in self._texts[:300]]
        first = next((index for index, text in enumerate(texts) if text), 0)
        if texts[first] == "---" and "---" in texts[first + 1 :]:
            matter = texts[first + 1 : texts.index("---", first + 1)]
            opening = next((text for text in matter if not text.startswith("# ")), "")
            if re.match(r"[\w -]+[:：]", opening) and not any(text.startswith("## ") for text in matter):
                self._add("hidden", first + 1)
                self._add("matter", len(matter))
                self._add("hidden")

    def _read_block(self, index: int) -> None:
        text = self._texts[index]
        content = text.strip()
        if not content:
            self._add("blank")
        elif heading := _HEADING.match(text):
            self._add("heading", level=len(heading[1]))
        elif ("```" in text or "~~~" in text) and (fence := _FENCE.match(text)):
            self._read_fence(index, len(fence[1].expandtabs(4)), fence[2], fence[3].strip())
        elif content.startswith("<!--"):
            # What Chesterton itself keeps between its markers only repeats the records.
            closer = BRIEF_END if content == BRIEF_BEGIN else "-->"
            last = next((i for i in range(index, len(self._texts)) if closer in self._texts[i]), None)
            self.open_comment = index if last is None else None
            self._add("hidden", (len(self._texts) if last is None else last + 1) - index)
        elif _CONFLICT.match(text):
            self.conflicts.append(index)
            self._add("divider")
        elif _DIVIDER.match(text):
            self._add("divider")
        else:
            self._add("heading" if (level := self._underlined(index)) else "text", level=level)
            self._add("hidden", bool(level))

    def _underlined(self, index: int) -> int:
        """The level of a heading that is made by underlining a lone line."""
        under = self._texts[index + 1].rstrip() if index + 1 < len(self._texts) else ""
        text = self._texts[index].rstrip()
        if len(under) < 3 or under.strip(under[0]) or under[0] not in "=-" or (index and self.lines[-1].kind == "text"):
            return 0
        is_prose = text.endswith((".", "。")) or text.startswith(("-", "*", "|", " ", ">")) or len(text) > 120
        return 0 if is_prose or (under == "---" and len(text) > 3) else 1 + (under[0] == "-")

    def _read_fence(self, first: int, indent: int, marks: str, info: str) -> None:
        quoted = self._texts[first].lstrip().startswith(">")
        end, closed = self._past_inner_fences(first, marks) if info in ("md", "markdown") else first + 1, False
        while end < len(self._texts):
            text = self._texts[end]
            content = text.lstrip(" \t>" if quoted else " \t")
            closed = content.startswith(marks) and not content.rstrip().strip(marks[0])
            closed = closed and len(text[: -len(content)].expandtabs(4)) < indent + 4 + 2 * bool(indent)
            # A fence inside a list item or a quotation ends with it, closed or not.
            if closed or (indent > 1 and text.startswith("##")) or (quoted and ">" not in text):
                break
            end += 1
        self.fences[first] = Fence(first, end, info, closed)
        self._add("fence")
        self._add("code", end - first - 1 + closed)

    @cached_property
    def _fence_lines(self) -> list[int]:
        return [index for index, text in enumerate(self._texts) if "```" in text and _FENCE.match(text)]

    def _past_inner_fences(self, first: int, marks: str) -> int:
        """People quote Markdown that has code blocks without making the outer fence longer. The line that ends it."""
        is_inside = False
        for index in range(first + 1, min(first + _LONGEST_QUOTATION, len(self._texts))):
            text = self._texts[index].strip()
            if text == marks and not is_inside:
                # Read rightly, the fences that follow pair off.
                return first + 1 if (len(self._fence_lines) - bisect_right(self._fence_lines, index)) % 2 else index
            if text.startswith(marks):
                if is_inside != (text == marks):
                    break
                is_inside = not is_inside
        return first + 1


def heading_start(line: Line) -> int:
    """The column at which a heading's words start."""
    marks = _HEADING.match(line.text)
    return marks.end() if marks else 0


def unescape(text: str) -> str:
    """Backslash escapes and numeric references, outside code, become what they stand for."""
    return _ESCAPE.sub(_unescaped, text) if "\\" in text or "&#" in text else text


def _unescaped(match: re.Match[str]) -> str:
    if match["number"] and int(match["number"]) > 31 and not 0xD800 <= int(match["number"]) <= 0xDFFF:
        return chr(int(match["number"]))
    return match["mark"] or match[0]


def cells_of(line: Line) -> list[tuple[int, int]]:
    """Where the content of each cell of a table row starts and ends in the document."""
    bars = [bar.start() for bar in re.finditer(r"(?<!\\)\|", line.text)]
    edges = [-1, *bars, len(line.text)]
    cells = []
    for left, right in pairwise(edges):
        content = line.text[left + 1 : right]
        if content.strip() or (left >= 0 and right < len(line.text)):
            start = line.start + right - len(content.lstrip())
            cells.append((start, start + len(content.strip())))
    return cells


def is_table_ruler(line: Line) -> bool:
    return line.kind == "text" and "|" in line.text and "-" in line.text and not line.text.strip("|-: \t")
