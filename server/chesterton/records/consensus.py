"""Headings of one level are nearly always alike: all entries, or all topics that have entries under them.

A first reading judges each section alone. This finds the few that it set against their peers.
"""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from chesterton.records.blocks import Block, governs
from chesterton.records.fields import weight
from chesterton.records.markdown import Document
from chesterton.records.sections import Section
from chesterton.records.sifting import is_recorded

# A topic with more entries than this for each of its peers is the log, and they are the notes around it.
_PARTS_FOR_EACH_PEER = 2


class Consensus(NamedTuple):
    entries: frozenset[Section] = frozenset()
    """Sections that are entries, though they have parts that look like some."""
    lists: frozenset[Section] = frozenset()
    """Sections that only gather their list, though they look like entries."""


def find_consensus(document: Document, root: Section, blocks: list[Block]) -> Consensus:
    blocks = sorted(blocks, key=lambda block: block.first)
    starts = [block.first for block in blocks]
    cohorts: dict[tuple[int, bool], dict[Section, list[Block]]] = defaultdict(dict)
    # To read these another way would swallow a record or part an entry from its rules.
    settled: set[Section] = set()
    waiting = list(root.children)
    while waiting:
        section = waiting.pop()
        inner = blocks[bisect_left(starts, section.first) : bisect_left(starts, section.end)]
        is_entry = bool(inner) and inner[0].first == section.first
        if not is_entry:
            waiting += section.children
        if is_entry and is_recorded(document, inner[0]):
            continue
        if is_entry and (section.title.sure or governs(inner[0]) or any(f.key == "status" for f in inner[0].fields)):
            settled.add(section)
        if (section.may_be_entry or (inner and section.role == "container")) and section.has_content:
            older = [block for block in inner if not is_recorded(document, block)]
            if len(older) < len(inner):
                settled.add(section)
            cohorts[section.level, bool(section.title.id)][section] = [] if is_entry else older
    entries: set[Section] = set()
    lists: set[Section] = set()
    for cohort in cohorts.values():
        whole = [section for section, inner in cohort.items() if not inner]
        parted = {section: inner for section, inner in cohort.items() if inner}
        listing = [inner for inner in parted.values() if all(block.shape == "item" for block in inner)]
        if len(whole) >= 2 and 2 * len(whole) >= len(cohort):
            weak = {s: inner for s, inner in parted.items() if _may_hold(document, s, inner)}
            if sum(map(len, weak.values())) <= _PARTS_FOR_EACH_PEER * len(whole):
                entries.update(weak.keys() - settled)
        elif len(listing) >= 2 and 2 * len(listing) > len(cohort):
            lists.update(set(whole) - settled)
    return Consensus(frozenset(entries), frozenset(lists))


def _may_hold(document: Document, section: Section, parts: list[Block]) -> bool:
    """A heading over nothing but a table is no entry, whatever the rows are."""
    lines = document.lines[section.body : section.end]
    return (
        section.may_be_entry and not _stand_alone(parts) and any(line.text and "|" not in line.text for line in lines)
    )


def _stand_alone(parts: list[Block]) -> bool:
    """Whether they are entries whatever is around them."""
    marked = sum(bool(part.title.sure or part.title.is_counted or part.title.date) for part in parts)
    headed = [part for part in parts if part.shape in ("heading", "run")]
    full = sum(weight(part.fields) > 1 or bool(part.title.id) for part in headed)
    return marked > 1 or full > 1 or any(part.title.sure for part in headed) or any(map(governs, parts))
