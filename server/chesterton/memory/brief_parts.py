"""Sorts what the brief may show into its sections."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from chesterton.analysis.catalog import identity
from chesterton.memory import forms
from chesterton.memory.boot import BootFile
from chesterton.memory.brief_words import headings
from chesterton.memory.budget import Form, Piece, in_turn
from chesterton.memory.chain import Item, folded, holding, of_session
from chesterton.memory.journal import Checkpoint
from chesterton.memory.recency import newest_first
from chesterton.model.entry import Entry
from chesterton.records.notes import is_done

_MOST_NOTICES = 5
_LATEST_FAILURES = 3
_MOST_OTHERS = 30
_BINDING = re.compile(
    r"\b(never|not|don['’]t|no|must|always|avoid|only|instead|stop)\b|不要|不能|不得|不许|不准|别|禁止|必须|务必|千万|请勿",
    re.I,
)
_T = TypeVar("_T")


class Material(NamedTuple):
    """All that the brief may show. Nothing private is left in it."""

    boot: Sequence[BootFile]
    entries: Sequence[Entry]
    notes: Sequence[Entry]
    handover: Sequence[Entry]
    """Notes of no particular kind from further files."""
    conclusions: Sequence[tuple[str, str]]
    """Each with the id to cite, oldest first. So are the questions."""
    questions: Sequence[tuple[str, str]]
    chain: Sequence[Checkpoint]
    session: str
    files: Sequence[str]
    linked: Sequence[Entry]
    notices: Sequence[str]
    set_aside: int
    """Boot files and notes that have expired or are for other modules."""
    language: str


class Parts:
    """Each list has first what should be offered first. The page has an order of its own."""

    def __init__(self, material: Material) -> None:
        make = _Pieces()
        shelves, notes = _sort_entries(material), _sort_notes(material.notes)
        unscoped = [file for file in material.boot if not file.is_scoped]
        self.boot = make.boot("boot", unscoped)
        self.must_read = [piece for piece, file in zip(self.boot, unscoped, strict=True) if file.pinned]
        self.scoped = make.boot("scoped", sorted((f for f in material.boot if f.is_scoped), key=lambda f: not f.pinned))
        self.pins = _ends_first(make.records("pinned", [*shelves.pinned, *notes["pinned"]]))
        kinds = ("goal", "fact", "excluded", "criterion", "note")
        self.task = in_turn(*(make.notes(kind, notes[kind]) for kind in kinds))
        self.steps = make.notes("next", notes["next"])
        self.failures = make.records("failures", shelves.failures)
        self.progress = make.records("progress", notes["progress"])[::-1]
        self.conclusions = _first_then_newest(make.cited("conclusions", material.conclusions), material.conclusions)
        self.questions = make.cited("questions", material.questions)[::-1]
        self.said = _Said(make, material)
        self.files = make.plain("files", material.files)
        self.linked = make.records("linked", shelves.linked)
        in_play = {entry.id for entry in material.linked}
        self.pins_in_play = [piece for piece in self.pins if piece.id in in_play]
        self.handover = make.records("handover", material.handover)
        self.others = make.records("others", shelves.others[:_MOST_OTHERS])
        self.notices = make.plain("notices", material.notices[:_MOST_NOTICES])
        self.all = make.all
        self.never_offered = len(shelves.others[_MOST_OTHERS:]) + shelves.retired + material.set_aside


class _Pieces:
    def __init__(self) -> None:
        self.all: list[Piece] = []

    def make(
        self, section: str, things: Iterable[_T], show: Callable[[_T], tuple[str, tuple[Form, ...]]]
    ) -> list[Piece]:
        made = [Piece(section, len(self.all) + i, shown, id) for i, (id, shown) in enumerate(map(show, things))]
        self.all += made
        return made

    def records(self, section: str, entries: Iterable[Entry]) -> list[Piece]:
        return self.make(section, entries, _record)

    def notes(self, section: str, notes: Sequence[Entry]) -> list[Piece]:
        """Shown in the order of the file. Pinned ones are chosen first, then from both ends."""
        made = self.records(section, notes)
        return [piece for piece, note in zip(made, notes, strict=True) if note.pinned] + _ends_first(made)

    def cited(self, section: str, texts: Iterable[tuple[str, str]]) -> list[Piece]:
        return self.make(section, texts, lambda pair: ("", forms.of_text(pair[1], f"{pair[0]} ")))

    def boot(self, section: str, files: Iterable[BootFile]) -> list[Piece]:
        return self.make(section, files, lambda file: (file.path, forms.of_boot_file(file)))

    def plain(self, section: str, texts: Iterable[str]) -> list[Piece]:
        return self.make(section, texts, lambda text: ("", forms.of_text(text)))


def _record(entry: Entry) -> tuple[str, tuple[Form, ...]]:
    return entry.id, forms.of_entry(entry) if entry.kind in ("decision", "failure") else forms.of_note(entry)


def _ends_first(pieces: Sequence[Piece]) -> list[Piece]:
    """The newest, the oldest, and so inwards: the oldest are what a summary loses, the newest what is needed now."""
    return in_turn(pieces[::-1], pieces)[: len(pieces)]


def _first_then_newest(pieces: list[Piece], cited: Sequence[tuple[str, str]]) -> list[Piece]:
    first = sum(1 for id, _ in cited if id == cited[0][0])
    return pieces[:first] + _ends_first(pieces[first:])


class _Shelves(NamedTuple):
    pinned: list[Entry]
    failures: list[Entry]
    linked: list[Entry]
    others: list[Entry]
    retired: int


def _sort_entries(material: Material) -> _Shelves:
    """Each entry goes on the first shelf that takes it."""
    active = newest_first(entry for entry in material.entries if entry.status == "active")
    pinned = [entry for entry in reversed(active) if entry.pinned]
    failures = [entry for entry in active if entry.kind == "failure" and not entry.pinned][:_LATEST_FAILURES]
    placed = {identity(entry) for entry in (*pinned, *failures)}
    linked = [entry for entry in material.linked if identity(entry) not in placed]
    placed.update(map(identity, linked))
    others = [entry for entry in active if identity(entry) not in placed]
    return _Shelves(pinned, failures, linked, others, len(material.entries) - len(active))


def _sort_notes(notes: Iterable[Entry]) -> dict[str, list[Entry]]:
    sections: dict[str, list[Entry]] = {section: [] for section in headings("")}
    for note in notes:
        kind = "progress" if is_done(note) else note.kind
        sections["pinned" if note.pinned and kind == "progress" else kind].append(note)
    return sections


class _Said:
    """What the checkpoints hold of the conversation. Every list but `ends` has the newest first."""

    def __init__(self, pieces: _Pieces, material: Material) -> None:
        chain = of_session(material.chain, material.session)
        messages = holding(chain, "messages")
        latest = next((Item(c.messages[-1], c) for c in reversed(chain) if c.messages), None)
        if latest and latest.text != messages[-1].text:
            messages = [messages[0], *(item for item in messages[1:] if item.text != latest.text), latest]
        ends = {item.text for item in messages[:1] + messages[-1:]}
        # An instruction such as "never retry a 409" is not folded away, however old it is.
        binding = {item.text for item in messages if _BINDING.search(item.text)} - ends
        kept = ends | binding | {item.text for item in folded(chain, messages)}
        shown = [item for item in messages if item.text in kept]
        made = list(zip(pieces.cited("messages", _cited(shown)), shown, strict=True))
        self.ends = [piece for piece, item in made if item.text in ends]
        self.binding = _ends_first([piece for piece, item in made if item.text in binding])
        self.others = [piece for piece, item in reversed(made) if item.text not in ends and item.text not in binding]
        failures = holding(chain, "failures")
        self.actions = pieces.cited("actions", _cited(folded(chain, failures)))[::-1]
        self.folded_away = len(messages) - len(shown) + len(failures) - len(self.actions)


def _cited(items: Iterable[Item]) -> list[tuple[str, str]]:
    return [(item.checkpoint.id, item.text) for item in items]
