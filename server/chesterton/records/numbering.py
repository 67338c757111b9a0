"""The next free id."""

import re
from collections.abc import Iterable

from chesterton.records.ids import id_key
from chesterton.records.naming import id_of_file

_COUNTER = re.compile(r"(.*?)(\d{1,18})[a-z]?")


def next_id(like: str, taken: Iterable[str]) -> str:
    """An id with the prefix and width of `like`, past it and past all of that prefix. File names count by their id."""
    shape = _COUNTER.fullmatch(like)
    ids = {id_of_file(one) if one.lower().endswith(".md") else one for one in taken} | {like}
    if shape is None:
        return next(fresh for number in range(2, len(ids) + 3) if (fresh := f"{like}-{number}") not in ids)
    series = id_key(shape[1] + "0")
    counted = (found for found in map(_COUNTER.fullmatch, ids) if found and id_key(found[1] + "0") == series)
    return f"{shape[1]}{max(int(found[2]) for found in counted) + 1:0{len(shape[2])}}"


def next_dated_id(like: str, date: str, taken: Iterable[str]) -> str:
    """As `next_id`, but an id such as `DEC-2026-07-03-001` takes the new date and counts within it."""
    dated = re.fullmatch(r"(\D+)20\d\d(-?)[01]\d\2[0-3]\d(?:-(\d+)|.*)", like)
    if dated:
        like = f"{dated[1]}{date.replace('-', dated[2])}-{'0' * len(dated[3] or '00')}"
    return next_id(like, taken)
