"""A file that is one record, as in an ADR folder."""

import re

from chesterton.model.entry import RecordKind
from chesterton.records.blocks import Block
from chesterton.records.dates import find_date
from chesterton.records.fields import Labelled, label_key, read_fields
from chesterton.records.markdown import Document
from chesterton.records.naming import id_of_file
from chesterton.records.sections import heading_title
from chesterton.records.titles import Title, read_title


def read_file_block(document: Document, path: str, kind: RecordKind) -> Block | None:
    """The id is the front matter's, else the heading's if it has a prefix, else the file name's."""
    lines = document.lines
    if not any(line.kind in ("text", "heading", "matter") for line in lines):
        return None
    heading = next((i for i, line in enumerate(lines) if line.level), None)
    if heading is not None and lines[heading].level > 1 and label_key(lines[heading]):
        heading = None
    fields = [field for field in read_fields(document, 0, len(lines)) if field.line != heading]
    title = Title("", 0) if heading is None else heading_title(document, heading, kind)
    if heading is not None and title.id and not (title.sure or title.is_numbered or title.id.lower() in path.lower()):
        title = heading_title(document, heading, kind, with_id=False)
    matter = {field.key: field for field in reversed(fields) if lines[field.line].kind == "matter"}
    if "title" in matter and (matter["title"].label.lower() == "title" or not title.words):
        stated = read_title(*_unquoted(document, matter["title"]), kind)
        title = stated if stated.sure else title._replace(words=stated.words, placeholder=stated.placeholder)
    if title.placeholder:
        return None
    stated_id, start = _unquoted(document, matter["id"]) if "id" in matter else ("", 0)
    if re.fullmatch(r"\S*\d\S*", stated_id):
        title = title._replace(id=stated_id, id_range=(start, start + len(stated_id)))
    elif not title.id or (title.is_numbered and re.search(r"\d", id_of_file(path))):
        title = title._replace(id=id_of_file(path), id_range=None)
    name = path.rpartition("/")[2]
    title = title._replace(date=title.date or find_date(name), words=title.words or _words_of(name, fields))
    first = next(i for i, line in enumerate(lines) if line.text.strip())
    top = matter["title"].line if "title" in matter else first
    return Block("file", first, len(lines), title, fields, header=top if heading is None else heading)


def _unquoted(document: Document, field: Labelled) -> tuple[str, int]:
    value = field.value(document)
    quoted = re.fullmatch(r"(?s)\"(.*)\"|'(.*)'|[>|][-+]?\s+(.*)", value)
    if quoted and quoted.lastindex:
        return quoted[quoted.lastindex], field.value_start + quoted.start(quoted.lastindex)
    return value, field.value_start


def _words_of(name: str, fields: list[Labelled]) -> str:
    if any(field.key == "title" for field in fields):
        return ""
    return re.sub(r"^(?:[A-Za-z]+-)?[\d_-]+", "", name.rpartition(".")[0]).replace("-", " ").replace("_", " ")
