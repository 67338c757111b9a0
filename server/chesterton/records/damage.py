"""What can be wrong with a log as a whole, so that entries go missing from it."""

import re
from collections.abc import Iterator

from chesterton.model.entry import Problem, RecordKind
from chesterton.model.limits import MAX_LOG_BYTES
from chesterton.model.text import START, line_span, normalise
from chesterton.records.fields import LIST_KEYS, label_key
from chesterton.records.labels import RULE_KEYS
from chesterton.records.markdown import BULLET, Document, Fence, Line
from chesterton.records.titles import read_title

_ESCAPED_HEADING = re.compile(r"\\#(?:\\?#){1,5} ")
_COLOUR = re.compile(r"\x1b\[[\d;:]*[mK]")


def size_problem(raw: bytes) -> Problem | None:
    if len(raw) <= MAX_LOG_BYTES:
        return None
    message = f"This log is larger than {MAX_LOG_BYTES >> 20} MiB, so it is not read. Split it into several logs."
    return Problem(START, message, None, True)


def encoding_problem(raw: bytes) -> Problem | None:
    try:
        # UTF-16 without a byte order mark decodes, into text that is half NULs.
        position = raw.decode().find("\0")
    except UnicodeDecodeError as error:
        position = error.start
    if position < 0:
        return None
    span = line_span(normalise(raw), len(normalise(raw[:position])))
    return Problem(span, "This log is not UTF-8 text, so it cannot be read in full. Save it as UTF-8.", None, True)


def colour_problem(document: Document) -> Problem | None:
    """Output pasted into a code block may keep its colours. Anywhere else they change what a line says."""
    if "\x1b" not in document.text:
        return None
    lines = document.lines
    coloured = [i for i, line in enumerate(lines) if line.kind not in ("code", "hidden") and _COLOUR.search(line.text)]
    if not coloured:
        return None
    hiding = [i for i in coloured if _hides_structure(lines[i])]
    message = "This log holds terminal colour codes (ESC[…m), so it is not read as it looks. Remove them."
    return Problem(document.line_span((hiding or coloured)[0]), message, None, bool(hiding))


def structure_problems(document: Document, kind: RecordKind) -> Iterator[Problem]:
    if document.conflicts:
        message = "This log has merge conflict markers. Resolve the conflict."
        yield Problem(document.line_span(document.conflicts[0]), message, None, True)
    for fence in document.fences.values():
        if _swallows(document, fence, kind):
            message = "This code fence is not closed, so it hides the entries or rules after it. Close it."
            yield Problem(document.line_span(fence.first), message, None, True)
    if (escaped := _first_escaped_heading(document)) is not None:
        message = "This log was saved with a backslash before each Markdown mark, as in “\\## Title”. Remove them."
        yield Problem(document.line_span(escaped), message, None, True)
    first = document.open_comment
    if first is not None and any(map(_is_part_of_a_log, document.lines[first + 1 :])):
        message = "This comment is not closed, so it hides the entries or rules after it. Close it with -->."
        yield Problem(document.line_span(first), message, None, True)


def _first_escaped_heading(document: Document) -> int | None:
    """Editors that show formatted text escape pasted Markdown. Beside real headings, an escape is meant."""
    if any(line.level > 1 for line in document.lines):
        return None
    return next(
        (i for i, line in enumerate(document.lines) if line.kind == "text" and _ESCAPED_HEADING.match(line.text)), None
    )


def _hides_structure(line: Line) -> bool:
    plain = line._replace(text=_COLOUR.sub("", line.text))
    opens = re.match(rf"\s*(?:#|\||```|~~~|{BULLET})", plain.text) and not re.match(r"\s*[^\s\x1b]", line.text)
    return bool(opens or line.level) or label_key(plain) != label_key(line) or label_key(plain) in LIST_KEYS


def _swallows(document: Document, fence: Fence, kind: RecordKind) -> bool:
    inside = document.lines[fence.first + 1 : fence.end]
    if not fence.closed:
        return any(map(_is_part_of_a_log, inside))
    # A fence left open is closed by the next block's fence. It shows by holding an entry and then that block's start.
    marks = document.lines[fence.end].text.strip()
    reopened = next((i for i, line in enumerate(inside) if re.match(rf"\s*{re.escape(marks)}\w", line.text)), 0)
    titles = (read_title(line.text.lstrip("# "), 0, kind) for line in inside[:reopened] if line.text.startswith("##"))
    return fence.info not in ("md", "markdown") and any(title.sure and not title.placeholder for title in titles)


def _is_part_of_a_log(line: Line) -> bool:
    return bool(re.match(r"##+ |\d+\. \**\d{4}-", line.text)) or label_key(line._replace(kind="text")) in RULE_KEYS
