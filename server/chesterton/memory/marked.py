"""A generated block inside a file that is otherwise somebody else's."""

import re

from chesterton.model.errors import UserError
from chesterton.model.finding import Edit
from chesterton.model.source import BRIEF_BEGIN, BRIEF_END
from chesterton.model.text import Span, normalise
from chesterton.records.edits import apply_edits


def _find(path: str, text: bytes) -> Span | None:
    begins, ends = (
        list(re.finditer(rb"^%b[ \t]*$" % mark.encode(), text, re.MULTILINE)) for mark in (BRIEF_BEGIN, BRIEF_END)
    )
    if not begins and not ends:
        return None
    if len(begins) != 1 or len(ends) != 1 or ends[0].start() < begins[0].start():
        raise UserError(f"{path} needs one line {BRIEF_BEGIN} and then one line {BRIEF_END}. Nothing was changed")
    return Span(begins[0].start(), min(ends[0].end() + 1, len(text)))


def with_block(path: str, raw: bytes, content: str) -> bytes:
    """Replaces the block, or adds it at the end."""
    text = normalise(raw)
    # A record that quotes a marker must not end the block, nor an open comment hide what follows it.
    block = f"{BRIEF_BEGIN}\n{content.replace('<!--', '&lt;!--')}{BRIEF_END}\n"
    if span := _find(path, text):
        return apply_edits(raw, [Edit(path, span, block)])
    return apply_edits(raw, [Edit(path, Span(len(text), len(text)), gap_after(text) + block)])


def gap_after(text: bytes) -> str:
    """What leaves one empty line after `text`."""
    return "" if not text or text.endswith(b"\n\n") else "\n" if text.endswith(b"\n") else "\n\n"
