"""Merges a chain of checkpoints into what still holds."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from chesterton.memory.journal import Checkpoint
from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_CHECKPOINT_CHARACTERS, MAX_CHECKPOINT_ITEMS
from chesterton.model.text import shorten

Part = Literal["messages", "failures", "conclusions", "questions"]
PARTS: tuple[Part, ...] = ("conclusions", "questions", "failures", "messages")
MOST_FOLDS = 3


class Item(NamedTuple):
    text: str
    checkpoint: Checkpoint


def sameness(text: str) -> str:
    return " ".join(text.casefold().split())


def of_session(chain: Sequence[Checkpoint], session: str) -> list[Checkpoint]:
    """Those of one conversation, by default the latest, and those taken outside any since it began."""
    if not any(checkpoint.session == session != "" for checkpoint in chain):
        session = next((checkpoint.session for checkpoint in reversed(chain) if checkpoint.session), "")
    first = next((index for index, checkpoint in enumerate(chain) if checkpoint.session == session), 0)
    return [checkpoint for checkpoint in chain[first:] if checkpoint.session in (session, "")]


def holding(chain: Sequence[Checkpoint], part: Part) -> list[Item]:
    """Oldest first, each once, without what a later checkpoint resolved."""
    items: dict[str, Item] = {}
    for checkpoint in chain:
        for text in checkpoint.resolved if part != "messages" else ():
            items.pop(sameness(text), None)
        for text in getattr(checkpoint, part):
            items.setdefault(sameness(text), Item(text, checkpoint))
    return list(items.values())


def folded(chain: Sequence[Checkpoint], items: Sequence[Item]) -> list[Item]:
    """All the items of the latest checkpoint, the later half of its parent's, then a quarter, then an eighth."""
    by_checkpoint: dict[str, list[Item]] = {}
    for item in items:
        by_checkpoint.setdefault(item.checkpoint.id, []).append(item)
    kept: list[Item] = []
    for age, checkpoint in enumerate(reversed(chain)):
        own = by_checkpoint.get(checkpoint.id, [])
        kept += reversed(own[-max(len(own) >> min(age, MOST_FOLDS), 1) :])
    return kept[::-1]


def fresh(texts: Iterable[str], known: Iterable[str]) -> tuple[str, ...]:
    """Those that are not known yet, within the limits. Past them, the beginning and the end are what is kept."""
    seen = set(map(sameness, known))
    unique = {sameness(text): text for text in map(clipped, texts) if text}
    new = [text for key, text in unique.items() if key not in seen]
    head = MAX_CHECKPOINT_ITEMS // 5
    return tuple(new if len(new) <= MAX_CHECKPOINT_ITEMS else new[:head] + new[head - MAX_CHECKPOINT_ITEMS :])


def clipped(text: str) -> str:
    text = text.strip()
    half = MAX_CHECKPOINT_CHARACTERS // 2
    if len(text) > MAX_CHECKPOINT_CHARACTERS:
        text = f"{text[: half - 2]} … {text[1 - half :]}"
    # JSON can carry half of a surrogate pair, which UTF-8 cannot.
    return text.encode(errors="replace").decode()


def resolve(words: str, open_items: Sequence[str]) -> str:
    """The one item that `words` are, or are a part of."""
    wanted = sameness(words)
    found = [text for text in open_items if sameness(text) == wanted]
    found = found[:1] or [text for text in open_items if wanted and wanted in sameness(text)]
    if len(found) != 1:
        count = f"{len(found)} open items hold" if found else "no open question, failed action or conclusion holds"
        raise UserError(f'cannot resolve "{shorten(words)}": {count} those words. The checkpoint was not saved')
    return found[0]
