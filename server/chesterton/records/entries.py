"""From a block to an entry: what its fields mean."""

import re
from collections.abc import Iterator

from chesterton.model.entry import Entry, Field, Problem, RecordKind, Severity, Status, Target
from chesterton.model.text import shorten
from chesterton.records.blocks import Block
from chesterton.records.dates import DATE, find_date, readings_of
from chesterton.records.fields import LIST_KEYS, PROSE_KEYS, Labelled
from chesterton.records.ids import id_key
from chesterton.records.items import looks_like_path, read_clauses, targets_of
from chesterton.records.markdown import BULLET, Document, unescape
from chesterton.records.naming import Name, first_line
from chesterton.records.prose import find_mentions, find_prohibitions
from chesterton.records.relations import ids_in, is_only_ids
from chesterton.records.rules import missing_colons, read_rules
from chesterton.records.statuses import says_superseded, status_of

_REASON_KEYS: dict[RecordKind, tuple[str, ...]] = {
    "decision": ("reason", "context", "constraints", "decision", "lesson"),
    "failure": ("lesson", "cause", "reason", "result", "fix", "constraints", "context", "tried"),
}
_REASON_WIDTH = 300
_SEVERITIES: dict[Severity, str] = {"error": "error|错误", "warning": "warn|警告", "info": "info|hint|提示|信息"}
_YES = re.compile(r"(?i)\W*(?:(?:yes|true|y|on|1)\b|是|可|允许|✅|✓)")
_NO = re.compile(r"(?i)\W*(?:(?:no|false|n|never|off|0)\b|否|不|禁止)")


class EntryReader:
    def __init__(self, document: Document, block: Block, name: Name, kind: RecordKind) -> None:
        self._document = document
        self._block = block
        self._name = name
        self._kind = kind
        self._last = document.last_content(block.first, block.end)
        self._by_key: dict[str, list[Labelled]] = {}
        for field in (*block.fields, *block.lent):
            if field.key == "private" and self._is_detail(field):
                continue
            self._by_key.setdefault(field.key, []).append(field)
        self.problems: list[Problem] = []

    def read(self, path: str) -> Entry:
        document, block, name = self._document, self._block, self._name
        start, end = document.lines[first_line(document, block)].start, document.lines[self._last].end
        rules, self.problems = read_rules(document, block.fields, name.id)
        self.problems += missing_colons(document, block.first, block.end, name.id)
        status, superseded_by = self._status()
        replaced = self._values("supersedes")
        prose = "" if PROSE_KEYS & self._by_key.keys() else self._prose()
        binding = [name.title, prose, *self._values("decision"), *self._values("constraints"), *self._values("lesson")]
        files = self._targets("files") + tuple(t for t in self._targets("scope") if looks_like_path(t.path))
        return Entry(
            id=name.id,
            key=id_key(name.id),
            kind=self._kind,
            title=name.title,
            path=path,
            span=document.span(start, end),
            heading=document.line_span(block.header if block.shape == "file" else block.first),
            text=document.text[start:end],
            status=status,
            id_span=document.span(*name.id_range) if name.id_range else None,
            reason=self._reason(prose),
            date=name.date,
            until=self._until(),
            fields=tuple(self._field(field) for field in block.fields),
            files=files,
            excepts=self._targets("except"),
            mentions=self._mentions(files),
            rules=rules,
            prohibitions=tuple(dict.fromkeys(found for text in binding for found in find_prohibitions(text))),
            supersedes=tuple(found for value in replaced if is_only_ids(value) for found in ids_in(value)),
            see_also=tuple(found for value in replaced if not is_only_ids(value) for found in ids_in(value)),
            superseded_by=superseded_by,
            amendments=tuple(self._amendments()),
            severity=next(
                (s for s, words in _SEVERITIES.items() if re.match(rf"(?i)\W*(?:{words})", self._value("severity"))),
                None,
            ),
            waivable=self._is_yes("waivable", unless_stated=True),
            pinned=bool(_YES.match(self._value("pinned"))),
            private=self._is_yes("private", unless_stated=False),
            source=unescape(self._value("source")),
        )

    def _is_detail(self, field: Labelled) -> bool:
        """`- Private: 10.0.2.0/24` in a list under other labels describes a subnet, and not the entry."""
        value, lines = field.value(self._document), self._document.lines
        if value.isalpha() or _YES.match(value):
            return False
        outer, own = (re.match(rf"\s*{BULLET}", lines[one.line].text) for one in (self._block.fields[0], field))
        return own is not None and (outer is None or outer.end() < own.end())

    def _values(self, key: str) -> list[str]:
        return [field.value(self._document) for field in self._by_key.get(key, ())]

    def _value(self, key: str) -> str:
        return next(iter(self._values(key)), "")

    def _field(self, field: Labelled) -> Field:
        span, value_span = (self._document.span(start, field.end) for start in (field.start, field.value_start))
        return Field(field.key, field.label, field.value(self._document), span, value_span)

    def _complain(self, key: str, complaint: str) -> None:
        field = self._by_key[key][0]
        message = f"“{field.label}: {shorten(self._value(key))}” {complaint}"
        self.problems.append(Problem(self._field(field).span, message, self._name.id))

    def _status(self) -> tuple[Status, tuple[str, ...]]:
        """A heading that retires an entry outranks its field, which people forget. The group is the last resort."""
        title, written = self._block.title, self._value("status")
        written = written or self._bare_notice()
        successors = [value for value in self._values("superseded-by") if is_only_ids(value)]
        status = status_of(written, self._kind) if written else title.flag or self._block.group.status or "active"
        if status in ("active", "proposed") and title.flag not in (None, "active", "proposed"):
            status = title.flag or status
        if successors:
            status = "superseded"
        named = (found for words in (*successors, written, title.flag_words) for found in ids_in(words))
        return status, tuple(dict.fromkeys(named)) if status in ("superseded", "deprecated") else ()

    def _bare_notice(self) -> str:
        lines = self._document.lines[self._block.first + 1 : self._block.end]
        opening = next((line for line in lines if line.kind != "blank"), None)
        return opening.text if opening and opening.kind == "text" and says_superseded(opening.text) else ""

    def _until(self) -> str:
        value = self._value("until")
        written = re.search(DATE, value) if value else None
        readings = readings_of(written[0]) if written else []
        if len(readings) > 1:
            self._complain("until", f"could mean {readings[0]} or {readings[1]}. Write one of those.")
        elif not readings and re.match(r"\W*\d+[-/.年]\d", value):
            self._complain("until", "is not a day. Write it as YYYY-MM-DD.")
        return find_date(value) if readings else ""

    def _is_yes(self, key: str, *, unless_stated: bool) -> bool:
        """A word that is neither yes nor no is reported, and meanwhile taken as meant to change the default."""
        value = self._value(key)
        if value and not _YES.match(value) and not _NO.match(value):
            self._complain(key, "should be yes or no.")
            return not unless_stated
        return bool(_YES.match(value)) if value else unless_stated

    def _amendments(self) -> Iterator[str]:
        for value in self._values("amended"):
            yield from filter(None, (part.strip() for part in re.split(rf"(?m)^[ \t]*{BULLET}", value)))

    def _targets(self, key: str) -> tuple[Target, ...]:
        document = self._document
        ranges = []
        for field in self._by_key.get(key, ()):
            fenced = [line for fence in field.fences for line in document.lines[fence.first + 1 : fence.end]]
            ranges += [(line.start, line.end) for line in fenced] or [(field.value_start, field.end)]
        clauses = [clause for start, end in ranges for clause in read_clauses(document, start, end)]
        return tuple(target for clause in clauses for target in targets_of(document, clause.items + clause.followers))

    def _mentions(self, files: tuple[Target, ...]) -> tuple[Target, ...]:
        document, block = self._document, self._block
        # What a rule names is no mention: it may be a module, or a file that must not exist.
        ruled = [field for field in block.fields if field.key in LIST_KEYS - {"files", "scope"}]
        skipped = {offset for field in ruled for offset in range(field.value_start, field.end)}
        seen = {(target.path, target.symbol) for target in files}
        found = []
        for line in document.lines[block.first : block.end]:
            if line.kind in ("text", "heading", "matter") and ("." in line.text or "`" in line.text):
                for offset, target in find_mentions(document, line.start, line.end):
                    if offset not in skipped and (target.path, target.symbol) not in seen:
                        found.append(target)
        return tuple(found)

    def _prose(self) -> str:
        """The text that is in no field."""
        document, block = self._document, self._block
        known = [field for field in block.fields if field.key]
        spanned = {
            field.line + i for field in known for i in range(document.text.count("\n", field.start, field.end) + 1)
        }
        lines = [document.lines[i] for i in range(block.first + 1, block.end) if i not in spanned]
        body = "\n".join(line.text if line.kind == "text" else "" for line in lines)
        opening = document.text[block.title.start : document.lines[block.first].end] if block.shape == "item" else ""
        after_title = opening.rpartition("**")[2].lstrip(" :：.—–-") if "**" in opening else ""
        return f"{after_title}\n{body}".strip()

    def _reason(self, prose: str) -> str:
        values = (*(self._value(key) for key in _REASON_KEYS[self._kind]), prose)
        paragraph, words = next(((found, value) for value in values if (found := _first_paragraph(value))), ("", ""))
        if "\n" in paragraph or words is prose:
            paragraph = re.sub(rf"(?m)^[ \t>]*{BULLET}?", "", paragraph)
        return shorten(unescape(paragraph), _REASON_WIDTH)


def _first_paragraph(value: str) -> str:
    """The first that is prose, rather than a table, code or a subheading."""
    if "\n" not in value:
        return value
    prose = re.sub(r"(?ms)^[ \t]*(?:```.*?(?:```|\Z)|(?:\||#+ )[^\n]*)", "", value[: 16 * _REASON_WIDTH])
    return prose.strip().split("\n\n")[0]
