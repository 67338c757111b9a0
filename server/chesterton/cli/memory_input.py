"""What `checkpoint` and `verify` are given, as flags or as JSON."""

import json
import select
import sys
from argparse import Namespace
from pathlib import Path
from typing import BinaryIO

from chesterton.memory.chain import PARTS
from chesterton.memory.marking import QUESTIONS
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_ANSWER_BYTES, MAX_PAYLOAD_BYTES
from chesterton.model.text import shorten


def checkpoint_parts(arguments: Namespace) -> dict[str, list[str]]:
    parts = {name: getattr(arguments, name) for name in (*PARTS, "files", "resolved")}
    is_piped = arguments.texts == ["-"]
    parts["conclusions"] = [*([] if is_piped else arguments.texts), *parts["conclusions"]]
    if not (is_piped or (not any(parts.values()) and _is_input_waiting())):
        return parts
    given = _parsed(_read(sys.stdin.buffer, MAX_PAYLOAD_BYTES, "the checkpoint").strip() or b"{}", "the checkpoint")
    if not isinstance(given, dict) or not given.keys() <= parts.keys():
        raise UserError(f"a checkpoint is a JSON object whose keys are among {', '.join(parts)}. It was not saved")
    for name, value in given.items():
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            raise UserError(f"`{name}` must be a string or a list of strings. The checkpoint was not saved")
        parts[name] = [*parts[name], *texts]
    return parts


def _is_input_waiting() -> bool:
    """An agent's shell may leave standard input open and never write to it. Windows cannot tell."""
    if sys.platform == "win32" or sys.stdin is None or sys.stdin.isatty():
        return False
    return bool(select.select([sys.stdin], [], [], 0.05)[0])


def given_answers(arguments: Namespace) -> object:
    given: str = arguments.answers
    if flags := {name: answer for name in QUESTIONS if (answer := getattr(arguments, name)) is not None}:
        if given:
            raise UserError("give the answers as JSON or with flags, not both")
        return flags
    if given.lstrip().startswith("{"):
        return _parsed(given, "the answers")
    if given in ("", "-") and (sys.stdin is None or sys.stdin.isatty()):
        raise UserError(
            'give the answers as JSON: chesterton verify \'{"goal": "…", "constraints": "…", "next": "…"}\''
        )
    try:
        with sys.stdin.buffer if given in ("", "-") else Path(given).open("rb") as file:
            return _parsed(_read(file, MAX_ANSWER_BYTES, "the answers"), "the answers")
    except OSError as error:
        raise UserError(f"cannot read the answers from {shorten(given)}: {error.strerror}") from error


def _read(file: BinaryIO, most: int, what: str) -> bytes:
    raw = file.read(most + 1)
    if len(raw) > most:
        raise UserError(f"cannot read {what}: the input is larger than {most >> 10} KiB")
    return raw


def _parsed(text: str | bytes, what: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"cannot read {what}: the input is not valid JSON: {error}") from error
