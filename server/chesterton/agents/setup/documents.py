"""Reads and writes an agent's settings so that its comments, indentation, line ends and BOM stay."""

import codecs
import io
import json
import re
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.util import load_yaml_guess_indent
from tomlkit.exceptions import TOMLKitError

from chesterton.model.errors import UserError

Table = MutableMapping[str, Any]


class Document(NamedTuple):
    content: Table
    dump: Callable[[], bytes]


def read_document(path: Path, raw: bytes) -> Document:
    readers = {".json": ("JSON", _json), ".toml": ("TOML", _toml)}
    language, read = readers.get(path.suffix, ("YAML", _yaml))
    try:
        content, dump = read(raw.decode("utf-8-sig").replace("\r\n", "\n"))
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8; save it as UTF-8. Nothing was changed") from error
    except (ValueError, RecursionError, YAMLError, TOMLKitError) as error:
        hint = " (comments and trailing commas cannot be kept)" if language == "JSON" else ""
        raise UserError(
            f"{path} is not valid {language}{hint}: {' '.join(str(error).split())}. Nothing was changed"
        ) from error
    if not isinstance(content, MutableMapping):
        raise UserError(f"{path} does not hold a table of settings. Nothing was changed")
    mark = codecs.BOM_UTF8 if raw.startswith(codecs.BOM_UTF8) else b""
    line_end = "\r\n" if b"\r\n" in raw else "\n"
    return Document(content, lambda: mark + dump().replace("\n", line_end).encode(errors="backslashreplace"))


def _json(text: str) -> tuple[Any, Callable[[], str]]:
    content = json.loads(text.strip() or "{}")
    indent = found[0] if (found := re.search(r"(?m)^[ \t]+(?=\")", text)) else "  "
    ending = text[len(text.rstrip()) :] if text.strip() else "\n"
    return content, lambda: json.dumps(content, indent=indent, ensure_ascii=False) + ending if content else ""


def _toml(text: str) -> tuple[Any, Callable[[], str]]:
    content = tomlkit.parse(text)
    return content, lambda: tomlkit.dumps(content).rstrip("\n") + "\n"


def _yaml(text: str) -> tuple[Any, Callable[[], str]]:
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = 4096
    content, indent, offset = load_yaml_guess_indent(text, yaml=yaml)
    yaml.indent(mapping=2, sequence=max(indent or 2, (offset or 0) + 2), offset=offset or 0)
    # The library keeps comments only beside content.
    comments = text.rstrip("\n") + "\n" if content is None and text.strip() else ""
    content = {} if content is None else content

    def dump() -> str:
        stream = io.StringIO()
        yaml.dump(content, stream)
        written = stream.getvalue()
        return comments + (written if content else re.sub(r"(?m)^\s*\{\}\n", "", written))

    return content, dump
