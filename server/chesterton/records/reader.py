"""Reads a log."""

from collections.abc import Iterator

from chesterton.model.entry import Log, Problem, RecordKind
from chesterton.model.text import normalise
from chesterton.records.adr import read_file_block
from chesterton.records.blocks import Block
from chesterton.records.damage import colour_problem, encoding_problem, size_problem, structure_problems
from chesterton.records.discovery import adr_folder_of, is_adr, is_doubtful, is_front_page
from chesterton.records.entries import EntryReader
from chesterton.records.fields import PROSE_KEYS, label_key, weight
from chesterton.records.labels import RULE_KEYS
from chesterton.records.markdown import Document, Line
from chesterton.records.naming import name_blocks
from chesterton.records.outline import Outline
from chesterton.records.sections import Section

# A log with no entries may have this many lines of introduction before it is said to be not understood.
_LONGEST_INTRODUCTION = 12


def read_log(path: str, raw: bytes, kind: RecordKind) -> Log:
    if too_large := size_problem(raw):
        return Log(path, (), (too_large,))
    document = Document(normalise(raw).decode())
    blocks, root = find_blocks(document, path, kind)
    if not blocks and is_doubtful(path) and not encoding_problem(raw) and not any(map(_is_a_rule, document.lines)):
        return Log(path, (), ())
    problems = list(structure_problems(document, kind))
    entries = []
    for block, name in zip(blocks, name_blocks(document, blocks, kind), strict=True):
        reader = EntryReader(document, block, name, kind)
        entries.append(reader.read(path))
        problems += reader.problems
    outside = _lines_outside(document, root, blocks) if root else []
    problems += _stray_rules(document, outside)
    if undecodable := encoding_problem(raw):
        return Log(path, tuple(entries), (undecodable,))
    if coloured := colour_problem(document):
        # Whatever else looks wrong in such a log has this one cause.
        return Log(path, tuple(entries), (coloured,) if coloured.hides_entries else (coloured, *problems))
    return Log(path, tuple(entries), tuple(problems), not entries and len(outside) > _LONGEST_INTRODUCTION)


def find_blocks(document: Document, path: str, kind: RecordKind) -> tuple[list[Block], Section | None]:
    """With the tree of sections, unless the file is one record or no log."""
    outline = Outline(document, kind)
    if is_doubtful(path) and not is_adr(path) and not _are_surely_records(path, outline.blocks):
        return [], None
    with_ids = [block for block in outline.blocks if block.title.sure and block.shape == "heading"]
    top = next((line.level for line in document.lines if line.level), 0)
    # A file in an ADR folder may still be a log of many entries.
    is_log = len(with_ids) > 1 and len({document.lines[block.first].level for block in with_ids}) == 1
    is_one = is_adr(path) or (not outline.blocks and top and _has_own_status(document, path))
    if is_one and not is_log:
        block = read_file_block(document, path, kind)
        return [block] if block and (not is_doubtful(path) or _has_a_form(block)) else [], None
    return outline.blocks, outline.root


def _are_surely_records(path: str, blocks: list[Block]) -> bool:
    """A page about records may describe their form, or name one, but does so once."""
    telling = [
        block for block in blocks if block.title.sure or block.title.named or block.title.date or _has_a_form(block)
    ]
    if is_front_page(path):
        return len(telling) > 1 or any(block.title.sure and block.shape == "heading" for block in telling)
    has_status = any(field.key == "status" for block in blocks for field in block.fields)
    return has_status or len(telling) > 1 or any(block.title.is_marked for block in telling)


def _has_a_form(block: Block) -> bool:
    keys = {field.key for field in block.fields}
    return bool(keys & {"status", "decision"} and keys & PROSE_KEYS) and weight(block.fields) > 1


def _is_a_rule(line: Line) -> bool:
    """Even one that an unclosed fence hides."""
    return label_key(line._replace(kind="text")) in RULE_KEYS


def _has_own_status(document: Document, path: str) -> bool:
    """Elsewhere than in front matter or an ADR folder, a status at the top is that of the page."""
    lines = (line for line in document.lines[:50] if line.kind == "matter" or adr_folder_of(path))
    return any(label_key(line) == "status" for line in lines)


def _lines_outside(document: Document, root: Section, blocks: list[Block]) -> list[int]:
    """The lines of text that are in no entry, template or section about the log."""
    accounted = {index for block in blocks for index in range(block.first, block.end)}
    waiting = [root]
    while waiting:
        section = waiting.pop()
        if section.is_template or (section.is_aside and section.title.words.casefold() != "rules"):
            accounted.update(range(section.first, section.end))
        else:
            waiting += section.children
    return [index for index, line in enumerate(document.lines) if line.kind == "text" and index not in accounted]


def _stray_rules(document: Document, outside: list[int]) -> Iterator[Problem]:
    for index in outside:
        if "`" in document.lines[index].text and label_key(document.lines[index]) in RULE_KEYS:
            message = (
                "This rule is in no entry, so it has no effect. Put it under a heading such as “## DEC-0001: Title”."
            )
            yield Problem(document.line_span(index), message)
