"""Records that were written to a file while it was open, and that its buffer does not hold yet.

Saving such a buffer would lose them. So the buffer is read as if it held them, and a save puts them back.
"""

import threading
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from chesterton.lsp.buffers import Buffer
from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.model.finding import Edit
from chesterton.model.text import Span, normalise
from chesterton.records.edits import apply_edits


class Debt(NamedTuple):
    entry: Entry
    before: bytes
    """The file without the record, normalised."""

    def is_in(self, raw: bytes) -> bool:
        """By its whole first line, since the user may have given its id to an entry of their own meanwhile."""
        line = self.entry.text.strip().partition("\n")[0].encode()
        return normalise(raw).count(line) > self.before.count(line)

    def insertion(self, raw: bytes) -> Edit:
        from chesterton.records.writer import insert_entry

        entry, text = self.entry, normalise(raw)
        if entry.kind != "decision" and entry.kind != "failure":
            return self._at(text, _corresponding(self.before, entry.span.start, text), "")
        try:
            edit = insert_entry(entry.path, raw, entry.kind, entry.text).edit
        except UserError:
            # A half-typed log, as with an open fence, must not cost the record.
            return self._at(text, len(text), "\n")
        return edit._replace(span=Span(edit.span.start, edit.span.start))

    def _at(self, text: bytes, offset: int, gap: str) -> Edit:
        line_end = "" if offset == 0 or text[:offset].endswith(b"\n") else "\n"
        return Edit(self.entry.path, Span(offset, offset), line_end + gap + self.entry.text.strip("\n") + "\n")


def _corresponding(old: bytes, offset: int, new: bytes) -> int:
    """The place in `new` just after the last line that it shares with what precedes `offset` in `old`."""
    lines = new.splitlines(keepends=True)
    shared = SequenceMatcher(None, old[:offset].rstrip().splitlines(), new.splitlines(), autojunk=False)
    blocks = shared.get_matching_blocks()[:-1]
    return sum(map(len, lines[: blocks[-1].b + blocks[-1].size])) if blocks else len(new)


def paid(raw: bytes, debts: Iterable[Debt]) -> tuple[bytes, list[Edit]]:
    """The text with the records that it lacks, and their insertions, each into the result of the one before."""
    edits = []
    for debt in debts:
        if not debt.is_in(raw):
            edits.append(debt.insertion(raw))
            raw = apply_edits(raw, edits[-1:])
    return raw, edits


class OwedRecords:
    def __init__(self) -> None:
        self._debts: dict[str, tuple[Debt, ...]] = {}
        self._sent: dict[str, set[Debt]] = {}
        self._lock = threading.Lock()

    def of(self, uri: str) -> tuple[Debt, ...]:
        return self._debts.get(uri, ())

    def add(self, uri: str, debt: Debt) -> None:
        with self._lock:
            self._debts[uri] = (*self.of(uri), debt)

    def unsent(self, uri: str) -> list[Debt]:
        """A client may report an edit late, or make it late, and a second one would then repeat the record."""
        with self._lock:
            return [debt for debt in self.of(uri) if debt not in self._sent.get(uri, ())]

    def mark_sent(self, uri: str, debt: Debt) -> None:
        with self._lock:
            if debt in self.of(uri):
                self._sent.setdefault(uri, set()).add(debt)

    def forget(self, uri: str, debts: Iterable[Debt] | None = None) -> None:
        """Without `debts`, all of the buffer's."""
        with self._lock:
            owed, settled = self._debts.pop(uri, ()), None if debts is None else set(debts)
            sent = self._sent.pop(uri, set())
            if settled is not None and (left := tuple(debt for debt in owed if debt not in settled)):
                self._debts[uri], self._sent[uri] = left, sent - settled

    def complete(self, buffer: Buffer) -> Buffer:
        """Once a buffer has held a record, deleting it there is the user's own doing."""
        if debts := self.of(buffer.uri):
            self.forget(buffer.uri, [debt for debt in debts if debt.is_in(buffer.raw)])
        completed, edits = paid(buffer.raw, self.of(buffer.uri))
        additions = tuple(Span(edit.span.start, edit.span.start + len(edit.text.encode())) for edit in edits)
        return buffer._replace(completed=completed if edits else None, additions=additions)
