"""Finds where deleted code stood in a file as it is now, and how to put it back."""

from collections.abc import Sequence
from typing import NamedTuple

from chesterton.model.finding import Edit
from chesterton.model.text import Span

# Past this many pairs of lines, aligning the edited middle of a file would delay a keystroke.
_MOST_PAIRS = 100_000_000
_COMMENT_OPENERS = (b"#", b"//", b"/*", b"*", b"--")
_CLOSERS = (b"}", b")", b"]", b"end")


class _Line(NamedTuple):
    start: int
    end: int
    """After its line end."""
    text: bytes

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Site(NamedTuple):
    span: Span
    """Where to show that the code is gone."""
    restore: tuple[Edit, ...]
    """Empty when the code shared its lines with other code."""


def site_of(old: bytes, spans: Sequence[Span], path: str, new: bytes) -> Site:
    """Of several definitions (overloads, accessors), those that stood together with the first come back with it."""
    lost = spans[0]
    for span in spans[1:]:
        if not old[lost.end : span.start].strip(b" \t\n;,"):
            lost = Span(lost.start, span.end)
    old_lines, new_lines = _lines(old), _lines(new)
    inside = [
        i for i, line in enumerate(old_lines) if line.start < max(lost.end, lost.start + 1) and lost.start < line.end
    ]
    if not inside:
        return Site(Span(0, 0), ())
    first, last = inside[0], inside[-1]
    whole_lines = _stands_alone(old[old_lines[first].start : lost.start], old[lost.end : old_lines[last].end])
    rest = old_lines[:first] + old_lines[last + 1 :]
    # Deleting the last item of a list takes the comma off the one before it.
    survivors = align([line.text.rstrip(b",") for line in rest], [line.text.rstrip(b",") for line in new_lines])
    # Comments above the code come back with it if they went with it.
    cut = first
    while first and first - 1 not in survivors and old_lines[first - 1].text.lstrip().startswith(_COMMENT_OPENERS):
        first -= 1
    earliest = next((survivors[i] + 1 for i in range(first - 1, -1, -1) if i in survivors), 0)
    latest = next((survivors[i] for i in range(cut, len(rest)) if i in survivors), len(new_lines))
    at = next((i for i in range(earliest, latest) if _can_follow(old_lines[first], new_lines[i])), latest)

    gap = Span(new_lines[at - 1].end if at else 0, new_lines[at].start if at < len(new_lines) else len(new))
    start = old_lines[first - 1].end if first else 0
    end = old_lines[last + 1].start if last + 1 < len(old_lines) else len(old)
    code = old[start:end]
    if gap.start and not new[: gap.start].endswith(b"\n"):
        code = b"\n" + code
    if at < len(new_lines) and not code.endswith(b"\n"):
        code += b"\n"
    replaced = gap
    if first and at and old_lines[first - 1].text == new_lines[at - 1].text + b",":
        replaced = Span(new_lines[at - 1].start + len(new_lines[at - 1].text), gap.end)
        code = b"," + new[replaced.start : gap.start] + code
    restore = (Edit(path, replaced, code.decode()),) if whole_lines else ()
    return Site(_shown(new_lines, at, gap, old_lines[first].start - start, new), restore)


def _shown(lines: list[_Line], at: int, gap: Span, blank_before: int, text: bytes) -> Span:
    """The blank line that was left behind, else the line that took its place."""
    if gap.end > gap.start:
        offset = text.rfind(b"\n", 0, min(gap.start + blank_before, gap.end - 1)) + 1
        return Span(offset, offset)
    if not lines:
        return Span(0, 0)
    line = lines[min(at, len(lines) - 1)]
    return Span(line.start + line.indent, line.start + len(line.text))


def _lines(text: bytes) -> list[_Line]:
    """Those that are not blank."""
    lines, start = [], 0
    for line in text.split(b"\n"):
        end = min(start + len(line) + 1, len(text))
        if line.strip():
            lines.append(_Line(start, end, line.rstrip()))
        start = end
    return lines


def _stands_alone(before: bytes, after: bytes) -> bool:
    after = after.strip().lstrip(b",; ")
    return not before.strip() and (not after or after.startswith(_COMMENT_OPENERS))


def _can_follow(restored: _Line, line: _Line) -> bool:
    """Whether code put before `line` lands beside it, and not inside the definition that ends there."""
    return line.indent < restored.indent or (
        line.indent == restored.indent and not line.text.lstrip().startswith(_CLOSERS)
    )


def align(old: list[bytes], new: list[bytes]) -> dict[int, int]:
    """For each old line that survives, its place among the new."""
    head = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    room = min(len(old), len(new)) - head
    tail = next((i for i in range(room) if old[-1 - i] != new[-1 - i]), room)
    pairs = {i: i for i in range(head)} | {len(old) - 1 - i: len(new) - 1 - i for i in range(tail)}
    old_middle, new_middle = old[head : len(old) - tail], new[head : len(new) - tail]
    if 0 < len(old_middle) * len(new_middle) <= _MOST_PAIRS:
        from difflib import SequenceMatcher

        blocks = SequenceMatcher(None, old_middle, new_middle).get_matching_blocks()
        pairs |= {head + a + i: head + b + i for a, b, size in blocks for i in range(size)}
    return pairs
