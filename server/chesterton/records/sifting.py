"""Drops what has the shape of an entry but is none: index lines, blank forms and the notes around the entries."""

import re

from chesterton.records.blocks import Block, weight
from chesterton.records.fields import PROSE_KEYS
from chesterton.records.ids import id_key
from chesterton.records.labels import RULE_KEYS
from chesterton.records.markdown import Document

_PROMPT = re.compile(r"[\s*_-]*(?:\[[^\]]*\]|<[^>]*>|\([^)]*\)|\{[^}]*\}|（[^）]*）|\.\.\.|…|)[\s*_.]*")


def sift(document: Document, blocks: list[Block]) -> list[Block]:
    blocks = _without_index(sorted(blocks, key=lambda block: block.first))
    blocks = [block for block in blocks if block.title.sure or not is_blank_form(document, block)]
    with_ids = sum(block.title.sure for block in blocks)
    # Where entries have ids, a dated note or a numbered introduction is not one more.
    if with_ids > 2 or 0 < with_ids >= sum(not (block.title.sure or _has_substance(block)) for block in blocks):
        return [block for block in blocks if block.title.sure or block.title.named or _has_substance(block)]
    if 3 * sum(block.title.is_marked or bool(block.group.date) for block in blocks) > 2 * len(blocks):
        return [block for block in blocks if block.title.is_marked or block.group.date or weight(block.fields)]
    return blocks


def is_blank_form(document: Document, block: Block) -> bool:
    """Whether every field of prose is empty, or only says in brackets what belongs there."""
    values = [field.value(document) for field in block.fields if field.key in PROSE_KEYS]
    is_dated = block.title.date or any(field.key == "source" for field in block.fields)
    return len(values) > 1 and not is_dated and all(len(value) < 300 and _PROMPT.fullmatch(value) for value in values)


def _has_substance(block: Block) -> bool:
    has_rules = any(field.key in RULE_KEYS for field in block.fields)
    return has_rules or (block.shape == "heading" and weight(block.fields) > 1)


def _without_index(blocks: list[Block]) -> list[Block]:
    """A row or bullet that repeats a section is its index line, and may hold the only word on its status."""
    sections = {name: i for i, block in enumerate(blocks) if block.shape == "heading" for name in _names(block)}
    kept = dict(enumerate(blocks))
    for position, block in enumerate(blocks):
        repeated = next((sections[name] for name in _names(block) if name in sections), None)
        if block.shape != "heading" and repeated is not None and not _has_substance(block):
            del kept[position]
            lacking = {"status", "date"} - {field.key for field in kept[repeated].fields}
            kept[repeated] = kept[repeated]._replace(lent=tuple(f for f in block.fields if f.key in lacking))
    return list(kept.values())


def _names(block: Block) -> list[str]:
    if block.title.sure:
        return [id_key(block.title.id)]
    return [name for name in (block.title.words.casefold(), block.shape != "item" and id_key(block.title.id)) if name]
