"""The stretch of a log that holds one entry, before its fields are understood."""

from typing import Literal, NamedTuple

from chesterton.model.entry import Status
from chesterton.records.fields import LIST_KEYS, Labelled, weight
from chesterton.records.titles import Title

Shape = Literal["heading", "item", "row", "run", "file"]
"""A `run` is fields with nothing above them, the first of which recurs to open each entry."""


class Group(NamedTuple):
    """What the headings above an entry say of it."""

    date: str = ""
    date_line: int | None = None
    status: Status | None = None
    is_aside: bool = False


class Block(NamedTuple):
    shape: Shape
    first: int
    end: int
    """Line indexes. The end is exclusive."""
    title: Title
    fields: list[Labelled]
    group: Group = Group()
    header: int = 0
    """The line of a row's table header."""
    lent: tuple[Labelled, ...] = ()
    """The status and date that only its line in an index gives."""


def governs(block: Block) -> bool:
    """Whether it names files or has rules, so that to overlook it would end a protection."""
    return any(field.key in LIST_KEYS for field in block.fields)


def is_signed(block: Block) -> bool:
    """Whether more than its place in the log makes it an entry. Any list may be numbered, so a number does not."""
    title = block.title
    return bool(title.sure or title.named or title.date or title.date_range or weight(block.fields))
