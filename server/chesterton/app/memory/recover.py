"""Gathers what the brief may show."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain as chained
from itertools import islice, zip_longest
from typing import Any

from chesterton.analysis.catalog import identity
from chesterton.analysis.links import links_in
from chesterton.app.memory import files
from chesterton.app.memory.shelf import Shelf
from chesterton.app.report import JSON_VERSION
from chesterton.memory.boot import BootFile
from chesterton.memory.brief import DEFAULT_BUDGET, MOST_FILES, Brief, compose
from chesterton.memory.brief_parts import Material
from chesterton.memory.brief_words import phrase
from chesterton.memory.chain import Part, holding, of_session, sameness
from chesterton.memory.journal import Checkpoint, Journal
from chesterton.model.entry import Entry
from chesterton.project.project import Project
from chesterton.records.archives import SESSION_ARCHIVE, archive_of, is_archive
from chesterton.records.notes import ticked_ids

_MOST_IN_A_FOLDER = 50


def recover(project: Project, *, paths: Sequence[str] = (), budget: int = DEFAULT_BUDGET, session: str = "") -> Brief:
    """`session` chooses whose messages are shown. By default they are those of the latest conversation."""
    shelf = Shelf.open(project, for_agent=True)
    return compose(gather(shelf, shelf.journal(), paths, session), budget)


def gather(shelf: Shelf, journal: Journal | None, paths: Sequence[str] = (), session: str = "") -> Material:
    """Without a journal, the result holds nothing that is particular to this checkout."""
    chain = shelf.chain(journal.checkpoints) if journal else []
    task_notes = [note for note in shelf.notes if note.path != SESSION_ARCHIVE]
    guesses = _files_in_play(shelf, of_session(chain, session), task_notes) if journal else ()
    given = (files.within_project(shelf.project, path) for path in paths)
    in_play = list(islice(dict.fromkeys(filter(None, chained(given, guesses))), MOST_FILES))
    inside = [path for one in in_play for path in _expanded(shelf, one)]
    boot = [file for file in shelf.boot if not is_archive(file.path)]
    apart = {file.path for file in boot if file.is_expired(shelf.today) or not file.applies_to(inside)}
    current = (n for n in task_notes if n.path not in apart and not n.is_expired(shelf.today))
    notes = list({(note.id, note.status): note for note in current}.values())
    is_handover = {identity(n) for n in notes if n.kind == "note" and not n.pinned and not shelf.is_task_file(n.path)}
    return Material(
        boot=[file for file in boot if file.text and file.path not in apart],
        entries=[entry for entry in shelf.entries if not is_archive(entry.path)],
        notes=[note for note in notes if identity(note) not in is_handover],
        handover=[note for note in notes if identity(note) in is_handover],
        conclusions=_still_open(shelf, chain, "conclusions"),
        questions=_still_open(shelf, chain, "questions"),
        chain=chain,
        session=session,
        files=in_play,
        linked=_linked(shelf, inside),
        notices=list(_notices(shelf, boot, journal, chain)),
        set_aside=len(task_notes) - len(notes) + sum(1 for file in boot if file.text and file.path in apart),
        language=shelf.language,
    )


def _files_in_play(shelf: Shelf, chain: Sequence[Checkpoint], notes: Iterable[Entry]) -> list[str]:
    """Those of the checkpoints, then those that open tasks name, then those that were changed last."""
    snapshot, resolver = shelf.analysis.snapshot, shelf.analysis.records.resolver
    touched = [path for checkpoint in reversed(chain) for path in reversed(checkpoint.files)]
    tasks = (note for note in notes if note.kind in ("goal", "next") and note.status == "active")
    named = (resolver.mentioned(target, note.path) for note in tasks for target in (*note.files, *note.mentions))

    def age(path: str) -> tuple[float, str]:
        try:
            return -(shelf.project.root / path).stat().st_mtime, path
        except OSError:
            return 0, path

    found = [*touched, *(locator.path for locator in named if locator), *sorted(snapshot.changed, key=age)]
    return [path for path in found if not shelf.analysis.catalog.is_record_file(path) and path not in shelf.note_files]


def _expanded(shelf: Shelf, path: str) -> list[str]:
    if not (shelf.project.root / path).is_dir():
        return [path]
    under = sorted(one for one in shelf.analysis.snapshot.now.paths if one.startswith(path + "/"))
    return under[:_MOST_IN_A_FOLDER] or [path + "/"]


def _linked(shelf: Shelf, paths: Sequence[str]) -> list[Entry]:
    """The most specific of each file, then the next of each."""
    active = {identity(entry): entry for entry in shelf.entries if entry.status == "active"}
    by_file = ([identity(link.entry) for link in links_in(shelf.analysis, path)] for path in paths)
    ranked = dict.fromkeys(chained.from_iterable(zip_longest(*by_file)))
    return [active[key] for key in ranked if key in active]


def _still_open(shelf: Shelf, chain: Sequence[Checkpoint], part: Part) -> list[tuple[str, str]]:
    """Those of the session archive, which a new clone has too, and those of the journal."""
    notes = [note for note in shelf.notes if note.path == SESSION_ARCHIVE]
    live = [note for note in notes if note.status == "active"]
    put_away = (note for note in shelf.archived_notes if note.path == archive_of(SESSION_ARCHIVE))
    closed = {sameness(note.title) for note in (*notes, *put_away)} - {sameness(note.title) for note in live}
    held = {sameness(item.text): (item.checkpoint.id, item.text) for item in holding(chain, part)}
    written = (note for note in live if (note.kind == "fact") == (part == "conclusions"))
    older = [(note.id, note.title) for note in written if sameness(note.title) not in held]
    return older + [cited for key, cited in held.items() if key not in closed]


def _notices(
    shelf: Shelf, boot: Sequence[BootFile], journal: Journal | None, chain: Sequence[Checkpoint]
) -> Iterator[str]:
    language = shelf.language
    for cause in sorted(shelf.unreadable):
        yield phrase("unreadable", language, cause=cause)
    for file in boot:
        if file.has_unclear_expiry:
            yield phrase("unclear", language, path=file.path)
        if file.pinned and file.is_expired(shelf.today):
            yield phrase("expired", language, path=file.path, date=file.until)
    if journal and journal.torn:
        yield phrase("torn", language)
    ticked = set(ticked_ids(note for note in shelf.notes if note.path == shelf.staging))
    if journal and ticked.difference(chain[-1].done if chain else ()):
        yield phrase("ticked", language)


def brief_json(brief: Brief) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "text": brief.text,
        "bytes": len(brief.text.encode()),
        "files": list(brief.files),
        "records": [{"id": id, "grade": grade} for id, grade in brief.grades],
        "left_out": brief.left_out,
    }
