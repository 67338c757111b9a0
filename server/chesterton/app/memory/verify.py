"""Tests whether an agent has taken in the brief."""

from collections.abc import Iterable, Sequence
from typing import Any

from chesterton.analysis.catalog import identity
from chesterton.app.memory.recall import everything
from chesterton.app.memory.recover import gather
from chesterton.app.memory.shelf import Shelf
from chesterton.app.report import JSON_VERSION
from chesterton.memory.brief_parts import Material
from chesterton.memory.chain import holding, of_session
from chesterton.memory.critical import LATEST_LISTED
from chesterton.memory.marking import QUESTIONS, Expected, Key, Known, Mark, mark, read_answers
from chesterton.memory.recency import newest_first
from chesterton.model.entry import Entry
from chesterton.model.text import shorten
from chesterton.project.project import Project

__all__ = ["Mark", "marks_json", "verify"]

_MOST_REQUIRED = 10


def verify(project: Project, answers: object, *, paths: Sequence[str] = ()) -> list[Mark]:
    """`answers` maps `goal`, `constraints` and `next` each to a string or a list of strings."""
    given = read_answers(answers)
    shelf = Shelf.open(project, for_agent=True)
    material = gather(shelf, shelf.journal(), paths)
    records = everything(shelf)
    ids = [*(hit.id for hit in records), *(checkpoint.id for checkpoint in material.chain)]
    places = [*material.files, *(file for checkpoint in material.chain for file in checkpoint.files)]
    known = Known(ids, [*(f"{hit.path} {hit.text}" for hit in records), *places, "chesterton"])
    keys = _keys(material)
    return [mark(question, given[question], keys[question], known) for question in QUESTIONS]


def _keys(material: Material) -> dict[str, Key]:
    def notes(kind: str) -> list[Entry]:
        return [note for note in material.notes if note.kind == kind and note.status == "active"]

    active = newest_first(entry for entry in material.entries if entry.status == "active")
    pinned = [record for record in (*active, *notes("fact"), *notes("note")) if record.pinned]
    required = list({identity(record): record for record in (*pinned, *notes("excluded"))}.values())
    possible = [*notes("fact"), *material.linked, *active[:LATEST_LISTED]]
    asked = [Expected(item.checkpoint.id, (item.text,)) for item in holding(of_session(material.chain, ""), "messages")]
    return {
        "goal": Key(_expected(notes("goal")) or asked[:1] or _expected(notes("note"))),
        "constraints": Key(_expected(required[:_MOST_REQUIRED] or possible), needs_all=bool(required)),
        "next": Key(_expected(notes("next")) or asked[-1:] or _expected(notes("note"))),
    }


def _expected(records: Iterable[Entry]) -> list[Expected]:
    binding = ("constraints", "decision", "lesson")
    return [Expected(r.id, (r.title, *(field.value for field in r.fields if field.key in binding))) for r in records]


def marks_json(marks: Sequence[Mark]) -> dict[str, Any]:
    answers = {
        one.question: {
            "mark": one.mark,
            "unknown": list(one.unknown),
            "missed": [{"id": id, "title": shorten(wordings[0], 200)} for id, wordings in one.missed[:_MOST_REQUIRED]],
            "recorded": one.recorded,
        }
        for one in marks
    }
    return {"version": JSON_VERSION, "passed": all(one.mark == "right" for one in marks), "answers": answers}
