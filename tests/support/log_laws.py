"""What must hold for any bytes at all that are taken for a log. The fuzzer and the tests of its finds share this."""

from contextlib import suppress

from chesterton.model.entry import Draft
from chesterton.model.errors import UserError
from chesterton.model.text import normalise
from chesterton.records.discovery import is_adr
from chesterton.records.edits import add_field
from chesterton.records.ids import citation_keys, find_citations, id_prefix
from chesterton.records.writer import add_adr, add_record
from tests.support.logs import kind_of, read


def check_reading(path, raw):
    log, text = read(raw, path), normalise(raw)
    spans = [problem.span for problem in log.problems]
    for entry in log.entries:
        assert entry.span.of(text) == entry.text
        assert entry.key == citation_keys(entry.id)[0] != ""
        find_citations(text, {id_prefix(entry.id)})
        spans += [entry.heading, add_field(entry, text, "amended", "x").span]
        spans += [part.span for part in (*entry.fields, *entry.files, *entry.mentions, *entry.rules)]
    for start, end in spans:
        assert 0 <= start <= end <= len(text)
        text[start:end].decode()
    assert (
        read(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"), path).entries == log.entries or "\ufeff" in text.decode()
    )


def check_writing(path, raw, words):
    draft = Draft(kind_of(path), words.strip() or "Title", "2026-03-02", "cli", reason=words)
    with suppress(UserError):
        addition = add_adr("adr", {path: raw}, draft) if is_adr(path) else add_record(path, raw, draft)
        old = b"" if is_adr(path) else raw
        before, after = read(old, path).entries, read(addition.data, addition.path).entries
        assert len(after) == len(before) + 1
        assert sum(len(entry.rules) for entry in after) == sum(len(entry.rules) for entry in before)
        assert is_insertion(old, addition.data)


def is_insertion(old, new):
    kept = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    return len(new) > len(old) and new.endswith(old[kept:])
