"""The `*** Begin Patch` format of Codex, OpenCode and Hermes, read and applied as leniently as they do."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from chesterton.agents.events import BadPayload

BEGIN = "*** Begin Patch"
_HEADER = r"\*\*\*\s*(Add File|Delete File|Update File|Move File|Move to):(.*)"
_PLAIN = str.maketrans("‐‑‒–—―−‘’‚‛“”„‟\u00a0\u2002\u2003\u2009\u202f\u3000", "-------''''\"\"\"\"      ")
_VIEWS: tuple[Callable[[str], str], ...] = (str, str.rstrip, str.strip, lambda line: line.translate(_PLAIN).strip())
"""From the strictest way to compare two lines to the loosest."""


class Hunk(NamedTuple):
    anchor: str
    """A line somewhere above the change."""
    old: list[str]
    new: list[str]
    at_end: bool = False


class FilePatch(NamedTuple):
    action: Literal["add", "delete", "update"]
    path: str
    hunks: list[Hunk]
    moved_to: str = ""


def parse_patch(text: str) -> list[FilePatch]:
    """Reads every patch in `text`, which may be a shell command around them."""
    files: list[FilePatch] = []
    inside, current = BEGIN not in text, False
    for line in text.replace("\r\n", "\n").split("\n"):
        # In an update, a line that starts with a space is context, whatever it says.
        marker = line.rstrip() if current and files[-1].action == "update" else line.strip()
        if not inside:
            inside = marker.endswith(BEGIN)
        elif marker.startswith("*** End Patch"):
            inside = current = False
        elif header := re.fullmatch(_HEADER, marker):
            _open_file(files, header[1], header[2].strip())
            current = bool(files)
        elif current:
            _add_line(files[-1].hunks, line)
    if not files:
        raise BadPayload("the patch names no file")
    return files


def _open_file(files: list[FilePatch], header: str, path: str) -> None:
    if header == "Move to" and files:
        files[-1] = files[-1]._replace(moved_to=path)
    elif header == "Move File":
        source, _, destination = path.partition("->")
        files.append(FilePatch("update", source.strip(), [], destination.strip()))
    elif header == "Update File":
        files.append(FilePatch("update", path, []))
    elif header != "Move to":
        files.append(FilePatch("add" if header == "Add File" else "delete", path, []))


def _add_line(hunks: list[Hunk], line: str) -> None:
    if line.startswith("@@"):
        hunks.append(Hunk(line[2:].removesuffix("@@").strip(), [], []))
        return
    if not hunks:
        hunks.append(Hunk("", [], []))
    if line.rstrip() == "*** End of File":
        hunks[-1] = hunks[-1]._replace(at_end=True)
    elif line.startswith("+"):
        hunks[-1].new.append(line[1:])
    elif line.startswith("-"):
        hunks[-1].old.append(line[1:])
    else:
        hunks[-1].old.append(line.removeprefix(" "))
        hunks[-1].new.append(line.removeprefix(" "))


def new_text(hunks: Sequence[Hunk]) -> str:
    """An added file, or the stretches that an update leaves behind."""
    return "".join(f"{line}\n" for hunk in hunks for line in hunk.new)


def apply_hunks(text: str, hunks: Sequence[Hunk]) -> str | None:
    """None if a hunk's old lines are not in `text`."""
    lines = text.removesuffix("\n").split("\n") if text else []
    result: list[str] = []
    appended: list[str] = []
    copied = position = 0
    for hunk in hunks:
        old, new = hunk.old, hunk.new
        if hunk.anchor and (anchor := find_lines(lines, [hunk.anchor], position)) is not None:
            position = anchor + 1
        if not old:
            appended += new
            continue
        start = max(position, len(lines) - len(old)) if hunk.at_end else position
        found = find_lines(lines, old, start)
        if found is None and old[-1] == "":
            # A blank line before the next header is layout, not context.
            old, new = old[:-1], new[:-1] if new[-1:] == [""] else new
            found = find_lines(lines, old, position)
        if found is None:
            return None
        result += lines[copied:found] + new
        copied = position = found + len(old)
    return "".join(f"{line}\n" for line in (*result, *lines[copied:], *appended))


def find_lines(lines: Sequence[str], wanted: Sequence[str], start: int = 0) -> int | None:
    """Where `wanted` first stands from `start` on: exactly if it can, else ignoring spacing and typography."""
    if not wanted:
        return start
    for view in _VIEWS:
        # One search in joined text stays linear where comparing line by line would not.
        haystack = "".join(f"\n{view(line)}" for line in lines[start:]) + "\n"
        offset = haystack.find("".join(f"\n{view(line)}" for line in wanted) + "\n")
        if offset >= 0:
            return start + haystack.count("\n", 0, offset)
    return None
