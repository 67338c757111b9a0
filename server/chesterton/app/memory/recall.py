"""Searches records, notes, boot files and checkpoints."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from chesterton.app.memory import files
from chesterton.app.memory.shelf import Shelf
from chesterton.app.memory.usage import note_recalled
from chesterton.app.report import JSON_VERSION
from chesterton.memory import journal
from chesterton.memory.chain import PARTS, sameness
from chesterton.memory.search import Hit, rank
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_QUERY_CHARACTERS
from chesterton.model.text import LineIndex, normalise, shorten
from chesterton.project.project import Project
from chesterton.records.archives import SESSION_ARCHIVE, original_of

__all__ = ["Hit", "hits_json", "recall"]

_COUNTS_AS_USE = 3
_ID_LIKE = re.compile(r"[§#.]?[A-Za-z0-9]+(?:[-./][A-Za-z0-9]+)*")


def recall(project: Project, query: str, *, limit: int = 10, for_agent: bool = False) -> list[Hit]:
    """Best first. A record whose id the query holds comes before those that only cite it."""
    if limit < 1:
        raise UserError("the limit must be at least 1")
    if len(query) > MAX_QUERY_CHARACTERS:
        raise UserError(f"the query is longer than {MAX_QUERY_CHARACTERS} characters")
    if not query.strip():
        raise UserError("the query is empty")
    shelf = Shelf.open(project, for_agent=for_agent)
    candidates = everything(shelf)
    ids = _ids_in(query, shelf, candidates)
    wanted = {id for meant in ids.values() for id in meant}
    ranked = rank(candidates, _ID_LIKE.sub(lambda word: " " if word[0] in ids else word[0], query), sorted(wanted))
    hits = list(dict.fromkeys([*(hit for hit in candidates if hit.id in wanted), *ranked]))[:limit]
    note_recalled(project, (hit.id for hit in hits[:_COUNTS_AS_USE]), shelf.today)
    return hits


def _ids_in(query: str, shelf: Shelf, candidates: Sequence[Hit]) -> dict[str, list[str]]:
    """For each word that is an id, however it is spelt, the ids as the records spell them. A bare number is a word."""
    own = {hit.id.casefold(): [hit.id] for hit in candidates}
    words = (word for word in _ID_LIKE.findall(query) if not word.isalpha() and not word.isdigit())
    find_all = shelf.analysis.catalog.find_all
    return {w: ids for w in words if (ids := [entry.id for entry in find_all(w)] or own.get(w.casefold()))}


def everything(shelf: Shelf) -> list[Hit]:
    records = [*shelf.entries, *shelf.notes, *shelf.archived_notes]
    raws = shelf.analysis.catalog.raws
    lines = {path: LineIndex(normalise(raws.get(path) or shelf.read(path))) for path in {r.path for r in records}}
    hits = [
        Hit(
            r.id,
            r.kind,
            r.title,
            r.status,
            r.path,
            lines[r.path].position(r.heading.start)[0] + 1,
            r.text,
            r.date,
            r.source,
        )
        for r in records
    ]
    for file in shelf.boot:
        if file.text:
            status = "expired" if file.is_expired(shelf.today) else "active"
            hits.append(
                Hit(
                    file.path,
                    "boot",
                    shorten(file.text.partition("\n")[0].lstrip("# ")),
                    status,
                    file.path,
                    1,
                    file.text,
                    "",
                    "",
                )
            )
    copied = {sameness(hit.title) for hit in hits if original_of(hit.path) == SESSION_ARCHIVE}
    return hits + [hit for hit in _said(shelf) if sameness(hit.text) not in copied]


def _said(shelf: Shelf) -> Iterator[Hit]:
    """Each text once, from the first checkpoint that holds it."""
    first: dict[str, Hit] = {}
    holders: dict[str, set[str]] = {}
    for name in (journal.ARCHIVE, journal.FILE):
        read, path = shelf.journal(name), files.local_path(shelf.project, name)
        for one in read.checkpoints:
            for key in first.keys() & map(sameness, one.resolved):
                first[key] = first[key]._replace(status="expired")
            for text in (text for part in PARTS for text in getattr(one, part)):
                hit = Hit(
                    one.id, "checkpoint", shorten(text), "active", path, read.lines[one.id], text, one.date, one.source
                )
                first[sameness(text)] = first.get(sameness(text), hit)._replace(status="active")
                holders.setdefault(sameness(text), set()).add(one.id)
    return (hit._replace(repeats=len(holders[key])) for key, hit in first.items())


def hits_json(hits: Sequence[Hit]) -> dict[str, Any]:
    return {"version": JSON_VERSION, "entries": [hit._asdict() for hit in hits]}
