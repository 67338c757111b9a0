"""Which records are the latest."""

import re
from collections.abc import Iterable

from chesterton.model.entry import Entry


def newest_first(entries: Iterable[Entry]) -> list[Entry]:
    """By date, then by the number in the id, then by place: a log may be written in either direction."""

    def age(entry: Entry) -> tuple[str, list[int], str, int]:
        numbers = [int(digits) for digits in re.findall(r"\d{1,9}", entry.id)] if entry.id_span else []
        return entry.date, numbers, entry.path, entry.span.start

    return sorted(entries, key=age, reverse=True)
