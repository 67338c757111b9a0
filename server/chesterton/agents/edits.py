"""Rebuilds the files that a tool call would leave behind. A hook is given the request, never the result."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chesterton.agents.events import BadPayload, Event, Payload, text_at
from chesterton.agents.patches import BEGIN, FilePatch, apply_hunks, find_lines, new_text, parse_patch
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_FILE_BYTES
from chesterton.model.text import normalise

_WRITE_TOOLS = ("write", "write_file")
_REPLACE_TOOLS = ("edit", "multiedit", "replace", "patch")
_SHELL_TOOLS = ("bash", "shell", "exec_command", "run_shell_command", "terminal")
PATH_KEYS = ("file_path", "filePath", "path", "notebook_path")
_PATCH_KEYS = ("command", "patchText", "patch", "input")


class Replacement(NamedTuple):
    old: str
    new: str
    everywhere: bool


class Rewrite(NamedTuple):
    path: Path
    content: str


class Replace(NamedTuple):
    path: Path
    replacements: list[Replacement]


class Patch(NamedTuple):
    path: Path
    destination: Path
    patch: FilePatch


class CellEdit(NamedTuple):
    """Notebooks are not rebuilt: only the cell's new source is known."""

    path: Path
    source: str


Request = Rewrite | Replace | Patch | CellEdit


class Proposal(NamedTuple):
    texts: dict[Path, str | None]
    """Whole files. None deletes one."""
    fragments: dict[Path, str]
    """The new text of files that could not be rebuilt, since some agents match more loosely than we do."""


def requests_of(event: Event) -> list[Request]:
    """Empty for a tool that edits nothing, as far as its input shows."""
    tool = event.tool
    if tool not in (*_WRITE_TOOLS, *_REPLACE_TOOLS, *_SHELL_TOOLS, "apply_patch", "notebookedit"):
        return []
    given = event.payload.get("tool_input")
    if not isinstance(given, dict):
        raise BadPayload("`tool_input` in the hook's input is not an object")
    if tool in _SHELL_TOOLS:
        return list(_shell_patches(event.cwd, given))
    if tool == "apply_patch" or given.get("mode") == "patch" or "patchText" in given:
        return list(_patches(event.cwd, text_at(given, *_PATCH_KEYS)))
    written = text_at(given, *PATH_KEYS)
    # pi drops the `@` with which models mention a file.
    path = resolve(event.cwd, written.removeprefix("@") if event.agent == "pi" else written)
    if tool == "notebookedit":
        return [CellEdit(path, text_at(given, "new_source", default=""))]
    if tool in _WRITE_TOOLS:
        return [Rewrite(path, text_at(given, "content"))]
    edits = given.get("edits", [given])
    # Some models send the list as JSON text, and pi accepts that.
    with suppress(TypeError, ValueError):
        edits = json.loads(edits)
    if not isinstance(edits, list) or not all(isinstance(edit, dict) for edit in edits):
        raise BadPayload("`edits` in the hook's input is not a list of objects")
    replacements = [_replacement(edit) for edit in edits]
    return [Replace(path, replacements)]


def resolve(cwd: Path, written: str) -> Path:
    if not written or "\0" in written:
        raise BadPayload("the hook's input names no usable file")
    return Path(os.path.realpath(cwd / os.path.expanduser(written)))


def _replacement(edit: Payload) -> Replacement:
    return Replacement(
        _lines(text_at(edit, "old_string", "oldString", "oldText")),
        _lines(text_at(edit, "new_string", "newString", "newText")),
        any(edit.get(key) in (True, "true") for key in ("replace_all", "replaceAll", "allow_multiple")),
    )


def _shell_patches(cwd: Path, given: Payload) -> Iterator[Patch]:
    command = given.get("command", given.get("cmd"))
    command = "\n".join(map(str, command)) if isinstance(command, list) else text_at(given, "command", "cmd")
    before, begin, _ = command.partition(BEGIN)
    if begin and re.search(r"\bapply_?patch\b", before):
        cwd /= text_at(given, "workdir", default="")
        for folder in re.finditer(r"""\bcd\s+(?:"([^"\n]+)"|'([^'\n]+)'|([^\s;&]+))\s*(?:&&|;|\n)""", before):
            cwd = resolve(cwd, folder[1] or folder[2] or folder[3])
        yield from _patches(cwd, command)


def _patches(cwd: Path, text: str) -> Iterator[Patch]:
    for patch in parse_patch(text):
        yield Patch(resolve(cwd, patch.path), resolve(cwd, patch.moved_to or patch.path), patch)


def propose(requests: list[Request]) -> Proposal:
    texts: dict[Path, str | None] = {}
    fragments: dict[Path, str] = {}

    def current(path: Path) -> str:
        return (texts[path] or "") if path in texts else _read(path)

    for request in requests:
        match request:
            case Rewrite(path, content):
                texts[path] = content
            case CellEdit(path, source):
                fragments[path] = source
            case Replace(path, replacements):
                if (text := _replace(current(path), replacements)) is not None:
                    texts[path] = text
                else:
                    fragments[path] = "\n".join(replacement.new for replacement in replacements)
            case Patch(path, _, patch) if patch.action != "update":
                texts[path] = new_text(patch.hunks) if patch.action == "add" else None
            case Patch(path, destination, patch):
                if (text := apply_hunks(current(path), patch.hunks)) is not None:
                    texts[path] = None
                    texts[destination] = text
                else:
                    fragments[destination] = new_text(patch.hunks)
    if fragments:
        from textwrap import dedent

        fragments = {path: dedent(text) for path, text in fragments.items()}
    return Proposal(texts, fragments)


def _read(path: Path) -> str:
    if not path.is_file():
        return ""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is larger than {MAX_FILE_BYTES >> 20} MiB")
    return normalise(path.read_bytes()).decode()


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n")


def _replace(text: str, replacements: list[Replacement]) -> str | None:
    for old, new, everywhere in replacements:
        if not old:
            # Agents take an empty `old` to mean "create the file".
            text = new
        elif old in text:
            text = text.replace(old, new, -1 if everywhere else 1)
        elif (replaced := _replace_loosely(text, old, new)) is not None:
            text = replaced
        else:
            return None
    return text


def _replace_loosely(text: str, old: str, new: str) -> str | None:
    """Whole lines, whatever their indentation. The new ones take the file's."""
    lines, wanted = text.split("\n"), old.strip("\n").split("\n")
    start = find_lines(lines, wanted)
    if start is None:
        return None
    given, actual = _indentation(wanted[0]), _indentation(lines[start])
    shifted = [actual + line.removeprefix(given) for line in new.strip("\n").split("\n")]
    return "\n".join([*lines[:start], *shifted, *lines[start + len(wanted) :]])


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
