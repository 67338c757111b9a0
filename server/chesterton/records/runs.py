"""Entries that are only fields, with nothing above them: the first label recurs to open each."""

from chesterton.records.blocks import Block
from chesterton.records.contents import Contents
from chesterton.records.fields import PROSE_KEYS, read_fields, weight
from chesterton.records.sections import Section
from chesterton.records.sifting import is_blank_form
from chesterton.records.titles import Title

_OPENS_A_RUN = ("decision", "date", "title", "id", "context", "tried", "result")


def read_runs(contents: Contents, section: Section) -> list[Block]:
    starts, document = _starts(contents, section), contents.document
    if not starts or (section.may_be_entry and (section.title.words or section.title.id or len(starts) < 2)):
        return []
    later = (part.first for part in section.outermost_unlabelled() if part.first > starts[-1])
    runs = (
        Block("run", first, end, Title("", document.lines[first].start), read_fields(document, first, end))
        for first, end in zip(starts, [*starts[1:], next(later, section.end)], strict=True)
    )
    return [run for run in runs if any(f.key in PROSE_KEYS for f in run.fields) and not is_blank_form(document, run)]


def _starts(contents: Contents, section: Section) -> list[int]:
    fields = contents.fields(section)
    telling = [field for field in fields if field.key in PROSE_KEYS or field.key in _OPENS_A_RUN]
    if not telling or telling[0].key not in _OPENS_A_RUN or section.holds_ids:
        return []
    opening = [field for field in telling if field.key == telling[0].key]
    # A `Decision` label under a `Decision` heading is the same entry's.
    is_headed = bool(contents.document.lines[opening[0].line].level)
    starts = [field.line for field in opening if not is_headed or contents.document.lines[field.line].level]
    repeats = len(starts) > 1 and telling[0].key == "decision" and not section.may_be_entry
    # Labels with whole entries under them are a template's, and the entries were added below it.
    below = (item for part in section.children if part.is_label for item in contents.items(part))
    return starts if (weight(fields) > 1 or repeats) and not any(weight(item.fields) > 1 for item in below) else []
