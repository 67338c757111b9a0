"""Findings, the table of their codes, and the fixes offered for them."""

from typing import Literal, NamedTuple

from chesterton.model.entry import Entry, Severity
from chesterton.model.text import Span


class CodeInfo(NamedTuple):
    severity: Severity
    rank: int
    """Of the findings that share a cause, only those of the lowest rank are reported."""
    summary: str
    amendable: bool = False
    """Whether a new `Amended` field accepts it."""
    in_code: bool = True
    """Whether it is about code, so that an entry's `Severity` applies to it."""
    waivable: bool = False
    """Whether it stands on code that is there, which a waiver can stand beside."""


CODES: dict[str, CodeInfo] = {
    "bad-rule": CodeInfo("error", 0, "A rule or log cannot work as written", in_code=False),
    "link-moved": CodeInfo("warning", 1, "A governed file or symbol was renamed or moved", in_code=False),
    "forbidden-import": CodeInfo("error", 2, "An import that a decision forbids", waivable=True),
    "forbidden-dependency": CodeInfo("error", 2, "A dependency that a decision forbids", waivable=True),
    "forbidden-code": CodeInfo("error", 2, "Code that a decision forbids", waivable=True),
    "forbidden-text": CodeInfo("error", 2, "Text that a decision forbids", waivable=True),
    "forbidden-file": CodeInfo("error", 2, "A file that a decision forbids", waivable=True),
    "required-missing": CodeInfo("error", 2, "A file lacks what a decision requires", waivable=True),
    "protected-deleted": CodeInfo("error", 2, "Protected code is gone"),
    "protected-changed": CodeInfo("warning", 2, "Protected code was changed", amendable=True, waivable=True),
    "protected-duplicated": CodeInfo("warning", 2, "A protected name has a second definition", waivable=True),
    "governed-rewritten": CodeInfo("warning", 3, "Governed code was mostly replaced", amendable=True, waivable=True),
    "governed-deleted": CodeInfo("warning", 4, "Governed code is gone", amendable=True),
    "guard-removed": CodeInfo("warning", 4, "Code that a comment guards is gone"),
    "failure-repeated": CodeInfo("warning", 4, "Code that is recorded as a failure is back", waivable=True),
    "constraint-suspected": CodeInfo("warning", 5, "An import or dependency that an entry's prose rules out", waivable=True),
    "stale-link": CodeInfo("warning", 5, "An entry names something that does not exist", in_code=False),
    "change-together": CodeInfo("warning", 5, "Only part of a group of files changed", amendable=True),
    "decision-weakened": CodeInfo("warning", 5, "A decision lost force", amendable=True, in_code=False),
    "duplicate-id": CodeInfo("warning", 5, "Two entries share an id", in_code=False),
    "bad-waiver": CodeInfo("warning", 5, "A waiver has no reason, hides nothing or is not allowed", in_code=False),
    "stale-citation": CodeInfo("info", 5, "A comment cites an unknown or retired entry", in_code=False),
    "not-checked": CodeInfo("warning", 5, "A rule could not run on a file", in_code=False),
}


class Edit(NamedTuple):
    path: str
    span: Span
    text: str
    """With LF line ends, like the text that `span` refers to."""


class Fix(NamedTuple):
    kind: Literal["restore", "relink", "waive", "amend", "supersede", "make-rule", "renumber", "remove-waiver"]
    title: str
    edits: tuple[Edit, ...]
    """They do not overlap. A path that does not exist is created."""


class Place(NamedTuple):
    path: str
    span: Span


class Finding(NamedTuple):
    code: str
    path: str
    span: Span
    what: str
    """What happened, as a clause that names the entry. It holds no prose from the entry."""
    entry: Entry | None = None
    subject: str = ""
    """What it is about, without positions, for the fingerprint: a module, a symbol, the matched code."""
    quote: str = ""
    """The recorded words to give as the reason, where they are not the entry's usual one."""
    cause: tuple[str, ...] = ()
    """A place, outermost part first: file, class, method. Two findings share a cause if one place holds the other."""
    remedy: tuple[Edit, ...] = ()
    """The edits that restore the code or relink the log, where the check had them at hand."""
    severity: Severity = "warning"
    """Set from the table and the entry, at the end of the pipeline. So is the fingerprint."""
    fingerprint: str = ""

    @property
    def reason(self) -> str:
        if self.quote or self.entry is None:
            return self.quote
        title, reason = self.entry.title, self.entry.reason
        return f"{title.rstrip('.。')}. {reason}" if title and reason and reason != title else title or reason

    def message(self, *, for_agent: bool = False) -> str:
        """Plain text on one line. For an agent, nothing of a private record is in it but its id."""
        if for_agent and self.entry and self.entry.private:
            return f"{CODES[self.code].summary} ({self.entry.id}). That record is private: ask the user about it."
        return f"{self.what}: {self.reason}" if self.reason else f"{self.what}."
