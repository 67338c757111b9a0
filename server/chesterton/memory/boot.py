"""Boot files: what they say, for how long and for which modules."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from chesterton.analysis.globs import path_problem, selector, tidy_path
from chesterton.memory.templates import is_template_line
from chesterton.model.entry import Entry
from chesterton.model.text import normalise
from chesterton.records.dates import DATE, find_date
from chesterton.records.note_labels import field_named, is_flag, is_must_read, is_yes, items_in, split_label
from chesterton.records.note_outline import without_comments

_EVERYTHING = {"all", "everything", "*", "全部", "所有", "全局", "所有模块", "全部模块"}


class BootFile(NamedTuple):
    path: str
    text: str
    """Without comments, records and what is left of the template. Empty if only headings remain."""
    until: str
    applies: tuple[str, ...]
    spares: tuple[str, ...]
    pinned: bool
    private: bool
    has_unclear_expiry: bool

    @property
    def is_scoped(self) -> bool:
        return bool(self.applies or self.spares)

    def is_expired(self, today: str) -> bool:
        return "" < self.until < today

    def applies_to(self, paths: Sequence[str]) -> bool:
        """With no file in play, nothing rules it out."""
        inside = (path for path in paths if not self.applies or _is_among(path, self.applies))
        return not paths or any(not _is_among(path, self.spares) for path in inside)


def _is_among(path: str, modules: Iterable[str]) -> bool:
    """A module is a path, a glob, or the (dotted) name of a folder or file at any depth."""
    lowered = path.lower()
    names = f"/{lowered.rpartition('.')[0] if '.' in lowered.rpartition('/')[2] else lowered}/"
    for written in modules:
        module = tidy_path(written.lower())
        if module in _EVERYTHING or (not path_problem(module) and selector([module])(lowered)):
            return True
        if f"/{module.strip('/')}/" in f"/{lowered}/" or f"/{module.replace('.', '/')}/" in names:
            return True
    return False


def read_boot_file(path: str, raw: bytes, records: Iterable[Entry], is_withheld: Callable[[str], bool]) -> BootFile:
    """`records` are those written in the file. The brief grades them one by one, so they are not part of its text.
    Nor are the lines that are withheld."""
    whole = normalise(raw)
    text = without_comments(whole)
    for start, end in sorted((entry.span for entry in records), reverse=True):
        text = text[:start] + text[end:]
    lines = [line.rstrip() for line in text.decode(errors="replace").split("\n")]
    terms = _opening_terms(whole.decode().split("\n"))
    expiry = terms.get("until", "")
    # A period, "2026-01-01 to 2026-06-30", ends with its later date.
    until = max(map(find_date, re.findall(DATE, expiry)), default="")
    own = [line for line in lines if not line or line.startswith("#") or not is_template_line(path, line)]
    own = [line for line in own if not is_withheld(line)]
    says = any(not line.startswith("#") and line.strip(" -") and not _term(line)[0] for line in own)
    return BootFile(
        path,
        re.sub(r"\n{3,}", "\n\n", "\n".join(own)).strip("\n") if says else "",
        until=until,
        has_unclear_expiry=any(map(str.isdigit, expiry)) and not until,
        applies=tuple(items_in(terms.get("applies", ""))),
        spares=tuple(items_in(terms.get("spares", ""))),
        pinned=is_must_read(path) or is_yes(terms.get("pinned", "no")),
        # Wherever the line stands: there is no telling how much of the file it was meant for.
        private=any(
            key == "private" and is_flag(value) and is_yes(value) for key, value in [*map(_term, lines), *terms.items()]
        ),
    )


def _term(line: str) -> tuple[str, str]:
    label, value = split_label(line)
    return field_named(label), value


def _opening_terms(lines: list[str]) -> dict[str, str]:
    """The labelled lines before the first prose: plain, quoted, as headings, in a comment or in front matter."""
    terms: dict[str, str] = {}
    key = ""
    for line in lines:
        bare = line.strip().removeprefix("<!--").removesuffix("-->").strip()
        # One line may hold several, as in `Expires: 2030-01-31 | Applies to: api`.
        parts = [split_label(part) for part in re.split(r"[|;；·](?=[^|;；·:：]{1,30}[:：](?!:))", bare.lstrip("#"))]
        if parts[0][0]:
            for label, value in parts:
                key = field_named(label)
                terms[key] = f"{terms.get(key, '')} {value}".strip()
        elif key in ("applies", "spares") and bare.startswith(("- ", "* ")):
            terms[key] += bare[1:]
        elif bare.strip("->") and not bare.startswith("#"):
            break
        else:
            key = ""
    return terms
