"""Chooses what an agent reads after its context was lost."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from chesterton.analysis.catalog import identity
from chesterton.memory import forms
from chesterton.memory.boot import BootFile, newest_first
from chesterton.memory.brief_words import headings, phrase
from chesterton.memory.budget import Form, Grade, Page, Piece, in_turn, size
from chesterton.memory.chain import Item, folded, holding, of_session
from chesterton.memory.forms import LINE, PARAGRAPH
from chesterton.memory.journal import Checkpoint
from chesterton.model.entry import Entry
from chesterton.model.errors import UserError
from chesterton.records.notes import is_done

DEFAULT_BUDGET = 8000
LEAST_BUDGET = 500
MOST_FILES = 5
_LATEST_FAILURES = 3
_MOST_OTHERS = 30
_STABLE_SHARE = 0.7
"""What the stable parts may grow to. It is fixed, so that nothing that happens in a session changes them."""
_CORE_SHARE = 0.8
"""What notes and pins leave to the rest when they could fill the whole brief themselves."""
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


class Brief(NamedTuple):
    text: str
    grades: tuple[tuple[str, Grade], ...]
    """Of the records and boot files that are shown."""
    left_out: int
    files: tuple[str, ...]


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


def compose(material: Material, budget: int) -> Brief:
    if budget < LEAST_BUDGET:
        raise UserError(f"a budget of {budget} bytes cannot hold a brief; give at least {LEAST_BUDGET}")
    language = material.language
    title = phrase("title", language)
    room = budget - size(title + phrase("ending", language, records=999_999, items=999_999))
    pieces, page = _Pieces(), Page(headings(language))
    unlisted_records, unlisted_items = _fill(page, pieces, material, room)
    graded = [(piece, page.grade(piece)) for piece in pieces.all]
    missing = [piece for piece, grade in graded if grade == "left-out" and piece.section not in ("files", "notices")]
    records = unlisted_records + material.set_aside + sum(1 for piece in missing if piece.id)
    items = unlisted_items + sum(1 for piece in missing if not piece.id)
    return Brief(
        title + page.text + phrase("ending", language, records=records, items=items),
        tuple((piece.id, grade) for piece, grade in graded if piece.id and grade != "left-out"),
        records,
        tuple(material.files),
    )


def _fill(page: Page, pieces: _Pieces, material: Material, room: int) -> tuple[int, int]:
    """Returns how many records, and how many checkpoint items, were never offered."""
    shelves = _sort_entries(material)
    notes = _sort_notes(material.notes)
    unscoped = [file for file in material.boot if not file.is_scoped]
    boot = pieces.boot("boot", unscoped)
    must_read = [piece for piece, file in zip(boot, unscoped, strict=True) if file.pinned]
    pins = _ends_first(pieces.records("pinned", [*shelves.pinned, *notes["pinned"]]))
    task = in_turn(*(pieces.notes(kind, notes[kind]) for kind in ("goal", "fact", "excluded", "criterion", "note")))
    steps = pieces.notes("next", notes["next"])
    failures = pieces.records("failures", shelves.failures)
    scoped = pieces.boot("scoped", sorted((f for f in material.boot if f.is_scoped), key=lambda f: not f.pinned))

    def offer_core(to: Page, stable_ceiling: float, ceiling: float) -> None:
        for piece in in_turn(task, pins, must_read):
            to.offer([piece], stable_ceiling, 0 if piece.section in ("pinned", "boot") else PARAGRAPH)
        for piece in in_turn(steps, failures):
            to.offer([piece], ceiling, PARAGRAPH if piece.section == "next" else 0)

    trial = Page(headings(material.language))
    offer_core(trial, float("inf"), float("inf"))
    if trial.used > room:
        # In a very small brief, a share would be too small to be of use to anyone.
        shares = (_STABLE_SHARE, _CORE_SHARE) if room > 4 * PARAGRAPH else (_CORE_SHARE, 1)
        offer_core(page, room * shares[0], room * shares[1])
    else:
        offer_core(page, room, room)
    moving = page.size_of("next", "failures")
    stable_ceiling = min(room * _STABLE_SHARE + moving, room)
    page.offer(in_turn(pins, must_read), stable_ceiling, PARAGRAPH)
    page.offer([*task, *must_read, *pins], stable_ceiling)
    # Ordinary boot files are on disk for whoever wants them, and the user's words are not.
    page.offer(boot, min(room / 2 + moving, room), PARAGRAPH)
    page.offer(boot, min(room / 2 + moving, room))

    said = _Said(pieces, material)
    files = pieces.plain("files", material.files)
    linked = pieces.records("linked", shelves.linked)
    # A record that is on the page for another reason still belongs to the files in play.
    linked_ids = {entry.id for entry in material.linked}
    pins_in_play = [piece for piece in pins if piece.id in linked_ids and page.grade(piece) == "left-out"]
    conclusions = _first_then_newest(pieces.cited("conclusions", material.conclusions), material.conclusions)
    questions = pieces.cited("questions", material.questions)[::-1]
    progress = pieces.records("progress", notes["progress"])[::-1]
    page.offer(pieces.plain("notices", material.notices), room, LINE)
    page.offer([*said.ends, *files], room, LINE)
    for piece in in_turn([*pins_in_play, *linked], conclusions, said.binding[:5], scoped):
        page.offer([piece], room, 0 if piece.id else PARAGRAPH)
    offer_core(page, room, room)
    page.offer([*steps, *said.ends, *failures, *linked[:10]], room, PARAGRAPH)
    page.offer(in_turn(questions, said.actions[:3], progress[:3], said.binding, scoped), room, PARAGRAPH)
    page.offer([*steps, *said.ends, *scoped, *linked, *failures, *conclusions], room)
    handover = pieces.records("handover", material.handover)
    others = pieces.records("others", shelves.others[:_MOST_OTHERS])
    page.offer(in_turn(said.others, said.actions, progress, handover), room, PARAGRAPH)
    page.offer([*said.binding, *questions, *said.others, *said.actions, *progress, *handover], room)
    if all(page.grade(piece) != "left-out" for piece in pins):
        page.offer(others, room, 0)
        page.offer(others[:10], room, PARAGRAPH)
    return max(len(shelves.others) - _MOST_OTHERS, 0) + shelves.retired, said.folded_away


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
