"""Chooses what an agent reads after its context was lost."""

from math import inf
from typing import NamedTuple

from chesterton.memory.brief_parts import Material, Parts
from chesterton.memory.brief_words import headings, phrase
from chesterton.memory.budget import Grade, Page, in_turn, size
from chesterton.memory.forms import LINE, PARAGRAPH
from chesterton.model.errors import UserError

DEFAULT_BUDGET = 8000
LEAST_BUDGET = 500
MOST_FILES = 5
_DETAIL_SHARE = 0.6
"""What the stable parts may grow to with detail. It is fixed, so that nothing in a session changes them."""
_BOOT_SHARE = 0.4
"""Ordinary boot files are on disk for whoever wants them, and the user's words are not."""
_CROWDED_SHARES = (0.7, 0.8)
"""Where notes and pins could fill the whole brief: what they get, and what with next steps and failures."""
_FIRST_LINKED = 25


class Brief(NamedTuple):
    text: str
    grades: tuple[tuple[str, Grade], ...]
    """Of the records and boot files that are shown."""
    left_out: int
    files: tuple[str, ...]


def compose(material: Material, budget: int) -> Brief:
    if budget < LEAST_BUDGET:
        raise UserError(f"a budget of {budget} bytes cannot hold a brief; give at least {LEAST_BUDGET}")
    language = material.language
    title = phrase("title", language)
    room = budget - size(title + phrase("ending", language, records=999_999, items=999_999))
    parts, page = Parts(material), Page(headings(language))
    _fill(page, parts, room)
    graded = [(piece, page.grade(piece)) for piece in parts.all]
    missing = [piece for piece, grade in graded if grade == "left-out" and piece.section not in ("files", "notices")]
    records = parts.never_offered + sum(1 for piece in missing if piece.id)
    items = parts.said.folded_away + sum(1 for piece in missing if not piece.id)
    return Brief(
        title + page.text + phrase("ending", language, records=records, items=items),
        tuple((piece.id, grade) for piece, grade in graded if piece.id and grade != "left-out"),
        records,
        tuple(material.files),
    )


def _fill(page: Page, parts: Parts, room: int) -> None:
    """Offers everything at its shortest before anything of the same rank at length."""
    _offer_stable(page, parts, room)
    said, linked = parts.said, parts.linked
    page.offer(parts.notices, room, PARAGRAPH)
    page.offer([*said.ends, *parts.files, *in_turn(parts.conclusions[:5], said.binding[:2])], room, LINE)
    # A pin that found no room is still a record of the files in play.
    page.offer([p for p in (*parts.pins_in_play, *linked) if page.grade(p) == "left-out"][:_FIRST_LINKED], room, 0)
    for piece in in_turn(linked, parts.conclusions, said.binding[:5], parts.scoped):
        page.offer([piece], room, 0 if piece.id else PARAGRAPH)
    _offer_core(page, parts, room, room)
    page.offer([*parts.steps, *said.ends, *parts.failures, *linked[:10]], room, PARAGRAPH)
    latest = in_turn(parts.questions, said.actions[:3], parts.progress[:3], said.binding, parts.scoped)
    page.offer(latest, room, PARAGRAPH)
    page.offer([*parts.steps, *said.ends, *parts.scoped, *linked, *parts.failures, *parts.conclusions], room)
    rest = in_turn(said.others, said.actions, parts.progress, parts.handover)
    page.offer(rest, room, PARAGRAPH)
    page.offer([*said.binding, *parts.questions, *rest], room)
    if all(page.grade(piece) != "left-out" for piece in parts.pins):
        page.offer(parts.others, room, 0)
        page.offer(parts.others[:10], room, PARAGRAPH)


def _offer_stable(page: Page, parts: Parts, room: int) -> None:
    trial = page.blank()
    _offer_core(trial, parts, inf, inf)
    stable, core = _CROWDED_SHARES if trial.used > room else (1, 1)
    if room < 4 * PARAGRAPH:
        # What a small brief could leave to the rest would be of no use.
        stable, core = core, 1
    _offer_core(page, parts, room * stable, room * core)
    moving = page.size_of("next", "failures")
    detail, boot = (min(room * share + moving, room) for share in (_DETAIL_SHARE, _BOOT_SHARE))
    page.offer(in_turn(parts.pins, parts.must_read), detail, PARAGRAPH)
    page.offer([*parts.task, *parts.must_read, *parts.pins], detail)
    page.offer(parts.boot, boot, PARAGRAPH)
    page.offer(parts.boot, boot)


def _offer_core(page: Page, parts: Parts, stable_ceiling: float, ceiling: float) -> None:
    """Notes in their own words, and records by their titles."""
    for piece in in_turn(parts.task, parts.pins, parts.must_read):
        page.offer([piece], stable_ceiling, 0 if piece.section in ("pinned", "boot") else PARAGRAPH)
    for piece in in_turn(parts.steps, parts.failures):
        page.offer([piece], ceiling, PARAGRAPH if piece.section == "next" else 0)
