"""Findings, and the fixes offered for them."""

from typing import Literal, NamedTuple

from chesterton.model.codes import CODES
from chesterton.model.entry import Entry, Severity
from chesterton.model.text import Span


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
    cursor: int | None = None
    """Where the user is to go on typing, in characters of the first edit's text."""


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

    @property
    def advice(self) -> str:
        """The next step for a person, with the ways through that are open."""
        info, entry = CODES[self.code], self.entry
        if entry and info.amendable:
            return f"{info.advice}. If the change is meant, add `Amended: <date> <reason>` to {entry.id}"
        if entry and info.waivable and entry.waivable:
            return f"{info.advice}, or waive it with a comment: `chesterton: allow {entry.id} <reason>`"
        return info.advice

    def message(self, *, for_agent: bool = False) -> str:
        """Plain text on one line. For an agent, nothing of a private record is in it but its id."""
        if for_agent and self.entry and self.entry.private:
            return f"{CODES[self.code].summary} ({self.entry.id}). That record is private: ask the user about it."
        return f"{self.what}: {self.reason}" if self.reason else f"{self.what}."
