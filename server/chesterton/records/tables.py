"""Entries that are the rows of a table."""

import re
from collections.abc import Iterator

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block
from chesterton.records.dates import DATE
from chesterton.records.fields import Labelled, names_us_as_source, read_cell_fields
from chesterton.records.labels import key_of
from chesterton.records.markdown import Document, cells_of, is_table_ruler
from chesterton.records.titles import Title, plain_title, read_title

_TITLE_KEYS: dict[RecordKind, tuple[str, ...]] = {
    "decision": ("decision", "title"),
    "failure": ("title", "result", "tried", "context", "decision", "lesson"),
}
_NO_TITLES = ("id", "date", "status")
_DECISION_ID = re.compile(r"(?:DEC|ADR|D)-\d")
_LINKED_PAGE = re.compile(r"\]\((?:#|[^)\s]{0,200}\d{3}[^)\s]{0,200}\.md\))")


def read_rows(document: Document, first: int, end: int, kind: RecordKind, *, is_main: bool) -> list[Block]:
    """`is_main` is for a table that stands directly in the log, which holds entries whatever its columns are called."""
    rows = list(_rows(document, first, end, kind, is_main, True))
    # Where most rows have no id, one that opens with an id only speaks of that entry.
    with_ids = sum(bool(row.title.id) for row in rows)
    return list(_rows(document, first, end, kind, is_main, False)) if 0 < 2 * with_ids < len(rows) else rows


def _rows(document: Document, first: int, end: int, kind: RecordKind, is_main: bool, ids: bool) -> Iterator[Block]:
    lines = document.lines
    header = document.table_before(first)
    columns = [] if header is None else columns_of(document, header)
    is_titled, is_broken = _has_title(columns, kind), True
    for index in range(first, end):
        line = lines[index]
        if line.kind != "text" or "|" not in line.text:
            # People leave blank lines between the rows of a table that they append to.
            is_broken = is_broken or line.kind not in ("blank", "hidden")
        elif index + 1 < end and is_table_ruler(lines[index + 1]):
            header, columns, is_broken = index, columns_of(document, index), False
            is_titled = is_main or _has_title(columns, kind)
        elif header is not None and not is_table_ruler(line) and (not is_broken or _resumes(document, index, columns)):
            row = _row(document, index, columns, kind, ids)
            # Whatever its columns are called, a table of `D-7` and `D-8` goes on with the log.
            if row and (is_titled or _DECISION_ID.match(row.title.id) or names_us_as_source(document, row.fields)):
                yield row._replace(header=header)


def _has_title(columns: list[tuple[str, str]], kind: RecordKind) -> bool:
    return any(key in _TITLE_KEYS[kind] for key, _ in columns)


def _resumes(document: Document, index: int, columns: list[tuple[str, str]]) -> bool:
    """Rows are added at the end of the file, even when other text has come between them and their table."""
    line = document.lines[index]
    return line.text.startswith("|") and len(cells_of(line)) == len(columns) > 2


def columns_of(document: Document, header: int) -> list[tuple[str, str]]:
    """The (key, label) of each column. A first column of dates is known by them, whatever its label."""
    labels = [document.text[start:end].strip("*_ ")[:80] for start, end in cells_of(document.lines[header])]
    keys = [_column_key(label) for label in labels]
    first_cells = [cell for line in document.lines[header + 2 : header + 3] for cell in cells_of(line)[:1]]
    if keys[:1] == [""] and any(re.fullmatch(DATE, document.text[start:end].strip("*")) for start, end in first_cells):
        keys[0] = "date"
    return list(zip(keys, labels, strict=True))


def title_column(keys: list[str], kind: RecordKind) -> int | None:
    """Failing a known label, the first unknown one of a table that numbers or dates its rows."""
    guess = keys.index("") if len(keys) > 2 and keys[0] in ("id", "date") and "" in keys else None
    return next((keys.index(key) for key in _TITLE_KEYS[kind] if key in keys), guess)


def _column_key(label: str) -> str:
    """`Decision taken` goes by its first word, and `Decision / status` is not the label `Decision status`."""
    if key_of(label.partition("/")[0]) == "decision":
        return "decision"
    if key := key_of(label):
        return key
    key = key_of(label.partition(" ")[0])
    return key if key in ("decision", "reason", "context", "lesson", "date", "options") else ""


def _row(document: Document, index: int, columns: list[tuple[str, str]], kind: RecordKind, ids: bool) -> Block | None:
    cells = cells_of(document.lines[index])
    column = title_column([key for key, _ in columns], kind)
    if column is None or len(cells) <= column or len(cells) < 2:
        return None
    own, fields = [], []
    for (key, label), (start, end) in zip(columns, cells, strict=False):
        further = read_cell_fields(document, index, start, end)
        own.append(Labelled(key, label, index, start, start, further[0].start if further else end))
        fields += [own[-1], *further]
    if not own[column].value(document) and names_us_as_source(document, fields):
        # A record is titled in the column that its writer chose, and a label learnt since may suggest another.
        filled = (i for i, field in enumerate(own) if field.value(document) and field.key not in _NO_TITLES)
        column = next(filled, column)
    named = own[column]
    if not named.value(document).strip(" -—.…") or any(_LINKED_PAGE.search(document.text, *cell) for cell in cells[:2]):
        return None
    lead = read_title(fields[0].value(document), fields[0].value_start, kind)
    has_id_column = column > 0 and bool(lead.id) and not lead.words
    title = _title(named.value(document), named.value_start, kind, with_id=ids and not has_id_column)
    if has_id_column:
        title = title._replace(id=lead.id, id_range=lead.id_range, sure=not lead.is_numbered)
        title = title._replace(flag=title.flag or lead.flag)
    elif not title.sure and title.id:
        title = _title(named.value(document), named.value_start, kind, with_id=False)
    if title.placeholder or lead.placeholder:
        return None
    return Block("row", index, index + 1, title, [field for field in fields if field.end > field.value_start])


def _title(cell: str, offset: int, kind: RecordKind, *, with_id: bool) -> Title:
    """A cell that opens with a bold phrase is titled by it."""
    title = read_title(cell, offset, kind, with_id=with_id)
    bold = re.match(r"\*\*([^*]{12,})\*\*", title.words)
    return title._replace(words=plain_title(bold[1])) if bold else title
