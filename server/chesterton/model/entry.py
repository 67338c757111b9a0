"""Records: what a log says, with the place of each part."""

from typing import Literal, NamedTuple

from chesterton.model.text import Span

RecordKind = Literal["decision", "failure"]
FileKind = RecordKind | Literal["notes"]
NoteKind = Literal["goal", "fact", "excluded", "criterion", "progress", "next", "note"]
Status = Literal["active", "proposed", "superseded", "deprecated", "rejected", "expired"]
Severity = Literal["error", "warning", "info"]

RuleKind = Literal[
    "protect",
    "protect-code",
    "forbid-import",
    "forbid-static-import",
    "forbid-dependency",
    "allow-only-dependency",
    "forbid-code",
    "require-code",
    "forbid-text",
    "require-text",
    "forbid-file",
    "change-together",
    "failed-code",
]


class Target(NamedTuple):
    """A file, folder, glob or symbol as a record names it, not yet resolved against any files."""

    path: str
    """With `/` and no leading `./`. A folder keeps its trailing `/` if it was written with one."""
    symbol: str
    """Dotted (`Class.method`), however it was written. Empty for a whole file."""
    span: Span
    """The item in the log, without its quotes: replacing it relinks the item."""

    @property
    def item(self) -> str:
        return f"{self.path}::{self.symbol}" if self.symbol else self.path


class Rule(NamedTuple):
    """One item of a rule field: ``Forbid import: `a`, `b` `` is two rules."""

    kind: RuleKind
    value: str
    """The module, package, pattern, expression or (dedented) code. Empty where the fields below say it all."""
    span: Span
    """The item in the log; for a fenced value, its label."""
    scope: tuple[Target, ...] = ()
    """From a closing ``in `…` ``. Empty means the entry's `Files`."""
    targets: tuple[Target, ...] = ()
    """The one item of `Protect` or `Forbid file`; the group, or the left of `->`, of `Change together`."""
    followers: tuple[Target, ...] = ()
    """The right of `->` in `Change together`."""
    allowed: tuple[str, ...] = ()
    """Everything that the entry's `Allow only dependency` lists for this scope."""
    language: str = ""
    """The info string of a fenced value, in lower case."""


class Field(NamedTuple):
    key: str
    """A rule kind, or the label's meaning: `status`, `date`, `context`, `decision`, `reason`, `constraints`,
    `files`, `tried`, `result`, `lesson`, `amended`, `source` and so on. Empty for a label that is not known."""
    label: str
    value: str
    span: Span
    """From the start of the label's line to the end of the value."""
    value_span: Span


class Prohibition(NamedTuple):
    """A clause of prose that rules something out."""

    clause: str
    """Verbatim, from the word that negates."""
    names: tuple[str, ...]
    """The words in it that could name a module or package, in lower case."""


class Entry(NamedTuple):
    id: str
    """As the log spells it, or a stable one made from the date or title."""
    key: str
    """The same for every spelling of one id: `DEC-7`, `dec-0007`."""
    kind: RecordKind | NoteKind
    title: str
    path: str
    span: Span
    heading: Span
    """The first line, without its line end."""
    text: str
    """The whole entry, verbatim."""
    status: Status = "active"
    """As written when a log is read. The catalog then applies `Until` and `Supersedes`."""
    id_span: Span | None = None
    """None when the id is not written in the text."""
    reason: str = ""
    """The entry's own words that best say why, on one line, for messages."""
    date: str = ""
    """ISO, or empty."""
    until: str = ""
    """ISO, or empty."""
    fields: tuple[Field, ...] = ()
    files: tuple[Target, ...] = ()
    excepts: tuple[Target, ...] = ()
    mentions: tuple[Target, ...] = ()
    """Words of the prose that look like a file's path. Those that resolve to no file mean nothing."""
    rules: tuple[Rule, ...] = ()
    prohibitions: tuple[Prohibition, ...] = ()
    supersedes: tuple[str, ...] = ()
    """Ids, as written, of the entries that this one retires."""
    see_also: tuple[str, ...] = ()
    """Ids that `Supersedes` names among other words."""
    superseded_by: tuple[str, ...] = ()
    """Ids that the status names as successors."""
    amendments: tuple[str, ...] = ()
    severity: Severity | None = None
    waivable: bool = True
    pinned: bool = False
    private: bool = False
    source: str = ""

    def is_expired(self, today: str) -> bool:
        return "" < self.until < today

    def field(self, key: str) -> Field | None:
        return next((field for field in self.fields if field.key == key), None)


class Problem(NamedTuple):
    """Something in a log that cannot work as written."""

    span: Span
    message: str
    entry: str | None = None
    """The id of the entry that it stands in."""
    hides_entries: bool = False
    """Whether entries may be missing from the log because of it."""


class Log(NamedTuple):
    path: str
    entries: tuple[Entry, ...]
    problems: tuple[Problem, ...] = ()
    unrecognised: bool = False
    """The file has content beyond a title, an introduction or a template, and none of it reads as an entry."""


class Draft(NamedTuple):
    """A record that is about to be written. All its text is the user's, and must stay text."""

    kind: RecordKind
    title: str
    date: str
    source: str
    reason: str = ""
    """Written as a decision's context, or a failure's lesson."""
    status: Status = "active"
    files: tuple[str, ...] = ()
    """Root-relative `path` or `path::symbol` items."""
    protect: tuple[str, ...] = ()
    code: str = ""
    """Written as a decision's `Protect code`, or a failure's `Failed code`."""
    code_language: str = ""
    supersedes: tuple[str, ...] = ()
    fields: tuple[tuple[str, str], ...] = ()
    """Further (label, value) pairs, written with the label as given."""
    pinned: bool = False
    private: bool = False
