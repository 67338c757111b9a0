"""Ids: which spellings mean the same entry, and where code cites one."""

import re
from collections.abc import Collection
from functools import lru_cache

from chesterton.model.text import Span

NUMBERED = "#"
"""The prefix of an id that is only a number, or an ADR's file name. Code cites those as `ADR 24`."""

WORDED_ID = r"DECISION(?!-(?:LOG|ENTRY|ENTRIES|START|BEGIN|END|TEMPLATE)\b)(?:-[A-Z0-9]+)+"
"""An id that is words in capitals, such as `DECISION-KEEP-TOML`. `DECISION-LOG-START` only marks a place."""

_WORDED = "DECISION-…"

DASHES = "[‐‑–－]"
"""What word processors and input methods type for the hyphen of an id."""

# Words that stand before the number of an entry in a log whose own ids are bare numbers.
_GENERIC_PREFIXES = ("ADR", "DECISION", "LESSON", "FAILURE")
_PARTS = r"([^\W\d_]+(?:[-_][^\W\d_]+)*|)([-_. ]?[#§]? ?)(\d{1,18})(?!\d)(.*)"
_CLUES = {NUMBERED: (b"adr", b"decision"), "ADR-": (b"adr",), _WORDED: (b"decision-",)}
_DATED_SLUG = r"\d{4}-?\d\d(?:-?\d\d)?-[a-z][a-z0-9-]*[a-z0-9]"


def split_id(written: str) -> tuple[str, str, str, str] | None:
    """`DEC-0007a` is its letters, their joint, its digits and the rest."""
    parts = re.fullmatch(_PARTS, written) if len(written) < 200 else None
    return (parts[1], parts[2], parts[3], parts[4]) if parts else None


def id_key(written: str) -> str:
    written = re.sub(DASHES, "-", written.strip()).upper()
    parts = split_id(written)
    if parts is None:
        return written
    letters, _, digits, rest = parts
    return f"{letters}{'-' if letters else ''}{int(digits)}{rest}"


def citation_keys(written: str) -> tuple[str, ...]:
    """The keys of the entries that `written` may mean, the likeliest first."""
    key = id_key(written)
    letters, _, rest = key.partition("-")
    return (key, rest) if rest and letters in _GENERIC_PREFIXES else (key,)


def id_prefix(written: str) -> str:
    """What citations of this id start with: `DEC-`, `D`, `NUMBERED`, or nothing for an id made from a title."""
    if re.fullmatch(WORDED_ID, written) and not written[-1].isdigit():
        return _WORDED
    parts = split_id(written)
    if parts is None:
        return ""
    letters, joint, _, rest = parts
    if not letters:
        return NUMBERED
    is_slug = letters.islower() and ("-" in letters or re.search("[^\\W\\d_]{2}", rest))
    return "" if is_slug else letters.upper() + joint[:1].strip(" #")


def find_citations(text: bytes, prefixes: Collection[str]) -> list[tuple[str, Span]]:
    # Most files cite nothing, and a search for plain bytes says so far sooner than the expression can.
    lowered = text.lower()
    clues = [clue for prefix in prefixes if prefix for clue in _CLUES.get(prefix, (prefix.encode().lower(),))]
    expression = _citation(frozenset(prefixes)) if any(clue in lowered for clue in clues) else None
    found = expression.finditer(text) if expression else ()
    return [(match[match.lastindex or 0].decode(), Span(*match.span(match.lastindex or 0))) for match in found]


@lru_cache(maxsize=16)
def _citation(prefixes: frozenset[str]) -> re.Pattern[bytes] | None:
    # `Dec-24` is a date and `d3` a library, so a prefix is all upper case, or all lower case before a hyphen.
    starts = {re.escape(prefix) for prefix in prefixes - {"", NUMBERED, _WORDED}}
    starts |= {start.lower() for start in starts if start.endswith("-") and len(start) > 3}
    forms = [rf"((?:{'|'.join(sorted(starts))})\d{{1,18}}(?:[-.]\d+)*[A-Za-z]?)"] if starts else []
    if prefixes & {NUMBERED, "ADR", "ADR-"}:
        forms.insert(0, rf"((?:ADR|adr)[- ]?#?(?:{_DATED_SLUG}|\d{{1,18}}))")
    if _WORDED in prefixes:
        forms.insert(0, rf"({WORDED_ID})")
    if NUMBERED in prefixes:
        forms += [r"([Dd]ecision #\d{1,18})", r"(?i:decision(?:s|_log|-log))(?:\.md)? (§ ?\d{1,18})"]
    return re.compile(rf"(?<![\w-])(?:{'|'.join(forms)})(?!\w)".encode()) if forms else None
